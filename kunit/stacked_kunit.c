// SPDX-License-Identifier: GPL-2.0-only
/*
 * Our algorithms under the kernel's templates. A template may let a request sleep
 * that its caller did not, and may pass its caller's IV buffer down. So each
 * message here sets its IV anew, which is the rule that the manual gives.
 *
 * targets: uml x86_64 x86_64-6.1 x86_64-latest debug
 */
#include <crypto/authenc.h>
#include <linux/rtnetlink.h>

#include "kunit/library.h"

#define AAD_LEN	16
#define ROOM	256

/**
 * struct stack - a name with a template in it
 * @configured: whether this kernel was built with the templates. If it was, the
 *	name must work, so a template that stops taking our driver fails the test.
 * @name: the name
 * @key_len: its key size; for authenc(), that of the cipher
 * @same_as: for a wrapper, the name inside it; else NULL
 * @aead: whether it is an AEAD
 * @len: the text's size, if 77 bytes, which end inside any block, will not do
 */
struct stack {
	bool configured;
	const char *name;
	unsigned int key_len;
	const char *same_as;
	bool aead;
	unsigned int len;
};

#define HAS(option)	IS_ENABLED(CONFIG_CRYPTO_##option)
#define HAS_AUTHENC	(HAS(AUTHENC) && HAS(HMAC) && HAS(SHA256))

#define CRYPTD(inner, key_len, ...) \
	{ HAS(CRYPTD), "cryptd(" inner ")", key_len, inner, __VA_ARGS__ }
#define PCRYPT(inner, key_len) \
	{ HAS(PCRYPT), "pcrypt(" inner ")", key_len, inner, true }

static const struct stack stacks[] = {
	CRYPTD("lolmini", 32),
	CRYPTD("loldouble", 32),
	CRYPTD("loldouble_x4", 32),
	CRYPTD("hbsh(loldouble_x4)", 32),
	CRYPTD("snow5g", 32),
	CRYPTD("lolmini_gcm", 32, true),
	CRYPTD("snowv_nmh", 32, true),
	CRYPTD("esp(snowv_gcm)", 40, true),
	PCRYPT("loldouble_gcm", 32),
	PCRYPT("loldouble_x4_gcm", 32),
	PCRYPT("esp(snowvi_gcm)", 40),
	{ HAS(CTR), "rfc3686(lolmini)", 36 },
	{ HAS(CTR), "rfc3686(snowvi)", 36 },
	{ HAS(CHACHA20POLY1305), "rfc7539(snowv,poly1305)", 32, NULL, true },
	{ HAS_AUTHENC, "authenc(hmac(sha256),lolmini)", 32, NULL, true },
	{ HAS_AUTHENC, "authenc(hmac(sha256),loldouble)", 32, NULL, true },
#if IS_ENABLED(CONFIG_STREAMCRYPT_TWINKLE)
	CRYPTD("ctr(twinkle128)", 160),
	{ HAS(CTR), "rfc3686(ctr(twinkle256))", 164 },
	{ HAS(GCM), "gcm(twinkle128)", 160, NULL, true },
#endif
#if IS_ENABLED(CONFIG_STREAMCRYPT_LOWMC)
	CRYPTD("ctr(lowmc_128_3_287)", 16),
	{ HAS(CTR), "rfc3686(ctr(lowmc_128_3_287))", 20 },
	{ HAS(CBC), "cbc(lowmc_128_3_287)", 16, .len = 80 },
	{ HAS(CTS) && HAS(CBC), "cts(cbc(lowmc_128_3_287))", 16 },
	{ HAS(XTS), "xts(lowmc_128_3_287)", 32 },
	{ HAS(LRW), "lrw(lowmc_128_3_287)", 32, .len = 80 },
	{ HAS(GCM), "gcm(lowmc_128_3_287)", 16, NULL, true },
	{ HAS(CCM), "ccm(lowmc_128_3_287)", 16, NULL, true },
	{ HAS(GCM), "rfc4106(gcm(lowmc_128_3_287))", 20, NULL, true },
	{ HAS(CCM), "rfc4309(ccm(lowmc_128_3_287))", 19, NULL, true },
#endif
};

static void describe_stack(const struct stack *stack, char *desc)
{
	strscpy(desc, stack->name, KUNIT_PARAM_DESC_SIZE);
}

KUNIT_ARRAY_PARAM(stack, stacks, describe_stack);

struct trial {
	struct crypto_skcipher *skcipher;
	struct crypto_aead *aead;
	u8 key[ROOM], iv[32], plain[ROOM], sealed[ROOM], buf[ROOM];
};

static void close_transform(struct trial *t)
{
	if (!IS_ERR_OR_NULL(t->aead))
		crypto_free_aead(t->aead);
	if (!IS_ERR_OR_NULL(t->skcipher))
		crypto_free_skcipher(t->skcipher);
	t->aead = NULL;
	t->skcipher = NULL;
}

static int open_transform(struct trial *t, const struct stack *stack, const char *name,
			  u32 mask)
{
	unsigned int key_len = stack->key_len;

	close_transform(t);
	if (strstarts(name, "authenc")) {
		struct crypto_authenc_key_param param = { cpu_to_be32(key_len) };
		struct rtattr head = { RTA_LENGTH(sizeof(param)), CRYPTO_AUTHENC_KEYA_PARAM };

		memcpy(t->key, &head, sizeof(head));
		memcpy(t->key + sizeof(head), &param, sizeof(param));
		key_len += head.rta_len + 32;
	}
	if (stack->aead) {
		t->aead = crypto_alloc_aead(name, 0, mask);
		return PTR_ERR_OR_ZERO(t->aead) ?: crypto_aead_setkey(t->aead, t->key, key_len);
	}
	t->skcipher = crypto_alloc_skcipher(name, 0, mask);
	return PTR_ERR_OR_ZERO(t->skcipher) ?:
	       crypto_skcipher_setkey(t->skcipher, t->key, key_len);
}

static bool is_async(struct trial *t)
{
	struct crypto_tfm *tfm = t->aead ? crypto_aead_tfm(t->aead) :
					   crypto_skcipher_tfm(t->skcipher);

	return tfm->__crt_alg->cra_flags & CRYPTO_ALG_ASYNC;
}

/* Runs a copy of @in through the transform, in place, in two segments. */
static int run(struct trial *t, const u8 *in, unsigned int len, u32 flags, bool decrypt)
{
	struct scatterlist sg[2];
	DECLARE_CRYPTO_WAIT(wait);
	int err = -ENOMEM;

	memcpy(t->buf, in, ROOM);
	sg_init_table(sg, 2);
	sg_set_buf(&sg[0], t->buf, 37);
	sg_set_buf(&sg[1], t->buf + 37, ROOM - 37);
	/* CCM takes the first byte for the size of its counter. */
	memset(t->iv, 3, sizeof(t->iv));
	if (t->aead) {
		struct aead_request *req = aead_request_alloc(t->aead, GFP_KERNEL);

		if (!req)
			return err;
		aead_request_set_callback(req, flags, crypto_req_done, &wait);
		aead_request_set_ad(req, AAD_LEN);
		aead_request_set_crypt(req, sg, sg,
				       len + decrypt * crypto_aead_authsize(t->aead), t->iv);
		err = crypto_wait_req(decrypt ? crypto_aead_decrypt(req) :
						crypto_aead_encrypt(req), &wait);
		aead_request_free(req);
	} else {
		struct skcipher_request *req = skcipher_request_alloc(t->skcipher, GFP_KERNEL);

		if (!req)
			return err;
		skcipher_request_set_callback(req, flags, crypto_req_done, &wait);
		skcipher_request_set_crypt(req, sg, sg, len, t->iv);
		err = crypto_wait_req(decrypt ? crypto_skcipher_decrypt(req) :
						crypto_skcipher_encrypt(req), &wait);
		skcipher_request_free(req);
	}
	return err;
}

static void messages_are_right(struct kunit *test)
{
	const struct stack *stack = test->param_value;
	unsigned int len = stack->len ?: 77, start = stack->aead ? AAD_LEN : 0;
	struct trial *t = zalloc(test, sizeof(*t));
	struct rnd_state rng;
	int err;

	if (!stack->configured)
		kunit_skip(test, "this kernel was built without the template");
	/* Its two kinds of list lock share a class, and a report turns lockdep off. */
	if (IS_ENABLED(CONFIG_LOCKDEP) && strstarts(stack->name, "pcrypt"))
		kunit_skip(test, "lockdep reports padata, whatever the algorithm");
	test->priv = t;
	prandom_seed_state(&rng, test->param_index);
	prandom_bytes_state(&rng, t->key, sizeof(t->key));
	prandom_bytes_state(&rng, t->plain, sizeof(t->plain));
	err = open_transform(t, stack, stack->name, 0);
	if (stack->same_as) {
		/* A wrapper takes the name that it wraps, so asking for it fails but makes it. */
		KUNIT_ASSERT_EQ(test, open_transform(t, stack, stack->same_as, 0), 0);
		KUNIT_ASSERT_TRUE_MSG(test, is_async(t), "the wrapper was not made");
	} else {
		KUNIT_ASSERT_EQ(test, err, 0);
	}
	KUNIT_ASSERT_EQ(test, run(t, t->plain, len, 0, false), 0);
	memcpy(t->sealed, t->buf, ROOM);
	KUNIT_ASSERT_NE(test, memcmp(t->sealed + start, t->plain + start, len), 0);

	/* Twice, so that a ticket left by the one before would show. */
	for (int i = 0; i < 4; i++) {
		u32 flags = i / 2 ? 0 : CRYPTO_TFM_REQ_MAY_SLEEP;

		KUNIT_ASSERT_EQ(test, run(t, t->plain, len, flags, false), 0);
		KUNIT_ASSERT_EQ(test, memcmp(t->buf, t->sealed, ROOM), 0);
		KUNIT_ASSERT_EQ(test, run(t, t->sealed, len, flags, true), 0);
		KUNIT_ASSERT_EQ(test, memcmp(t->buf, t->plain, start + len), 0);
	}
	if (stack->aead) {
		t->sealed[start + len - 1] ^= 1;
		KUNIT_ASSERT_EQ(test, run(t, t->sealed, len, 0, true), -EBADMSG);
		t->sealed[start + len - 1] ^= 1;
	}

	/* A caller who wants no asynchronous driver still gets ours. */
	if (stack->same_as) {
		KUNIT_ASSERT_EQ(test, open_transform(t, stack, stack->same_as, CRYPTO_ALG_ASYNC), 0);
		KUNIT_ASSERT_EQ(test, run(t, t->plain, len, 0, false), 0);
		KUNIT_ASSERT_EQ(test, memcmp(t->buf, t->sealed, ROOM), 0);
	}
}

/* Runs after the case above has made wrappers of these two. */
static void esp_ignores_wrappers(struct kunit *test)
{
	static const char *const names[] = {
		"esp(lolmini_gcm)", "esp(loldouble_gcm)",
#if HAS(SEQIV)
		"seqiv(esp(lolmini_gcm))",
#endif
	};

	for (size_t i = 0; i < ARRAY_SIZE(names); i++) {
		struct crypto_aead *tfm = crypto_alloc_aead(names[i], 0, 0);

		KUNIT_ASSERT_NOT_ERR_OR_NULL_MSG(test, tfm, "%s", names[i]);
		crypto_free_aead(tfm);
	}
}

static void stacked_exit(struct kunit *test)
{
	if (test->priv)
		close_transform(test->priv);
	test->priv = NULL;
}

static struct kunit_case stacked_cases[] = {
	KUNIT_CASE_PARAM(messages_are_right, stack_gen_params),
	KUNIT_CASE(esp_ignores_wrappers),
	{}
};

static struct kunit_suite stacked_suite = {
	.name = "stacked",
	.exit = stacked_exit,
	.test_cases = stacked_cases,
};

kunit_test_suite(stacked_suite);

MODULE_DESCRIPTION("KUnit tests for the streamcrypt ciphers under the kernel's templates");
MODULE_LICENSE("GPL");
