// SPDX-License-Identifier: GPL-2.0-only
/*
 * Associated data of more than 2^32 bits, from a list that repeats one buffer,
 * against models of the hashes that take only their keystream from the product.
 *
 * targets: uml
 */
#include <linux/scatterlist.h>
#include <linux/sizes.h>

#include "core/stream.h"
#include "generic/clmul.h"
#include "kunit/library.h"

#define CHUNK	SZ_64K
#define REPEATS	(SZ_512M / CHUNK)
#define AAD_LEN	(SZ_512M + 1)

/* The AAD is @chunk over and over, and then its first byte once more. */
struct probe {
	u8 chunk[CHUNK], keys[CHUNK];
	u8 key[STREAMCRYPT_KEY_SIZE], iv[32], tag[16], want[16];
	struct streamcrypt_alg bare;
	struct sc_stream_cipher cipher;
	struct streamcrypt_stream stream;
};

static void draw(struct kunit *test, struct probe *p, size_t len)
{
	memset(p->keys, 0, len);
	KUNIT_ASSERT_EQ(test, streamcrypt_crypt(&p->stream, p->keys, p->keys, len), 0);
	cond_resched();
}

static struct sc_block load_be(const u8 *p)
{
	return (struct sc_block){ get_unaligned_be64(p + 8), get_unaligned_be64(p) };
}

/* Algorithm 1 of NIST SP 800-38D */
static struct sc_block ghash_mul(struct sc_block x, struct sc_block v)
{
	struct sc_block z = {};

	for (int i = 127; i >= 0; i--) {
		if ((i < 64 ? x.lo : x.hi) >> i % 64 & 1)
			z = sc_xor(z, v);
		v = (struct sc_block){ v.lo >> 1 | v.hi << 63,
				       v.hi >> 1 ^ (v.lo & 1 ? 0xe1ULL << 56 : 0) };
	}
	return z;
}

static void gcm_model(struct kunit *test, struct probe *p)
{
	struct sc_block h, once = {}, shift = { 0, BIT_ULL(63) }, sum = {};

	draw(test, p, 32);
	h = load_be(p->keys);
	for (size_t i = 0; i < CHUNK; i += 16) {
		once = ghash_mul(sc_xor(once, load_be(p->chunk + i)), h);
		shift = ghash_mul(shift, h);
	}
	for (size_t i = 0; i < REPEATS; i++)
		sum = sc_xor(ghash_mul(sum, shift), once);
	sum.hi ^= (u64)p->chunk[0] << 56;
	sum = ghash_mul(sum, h);
	sum.hi ^= 8ULL * AAD_LEN;
	sum = sc_xor(ghash_mul(sum, h), load_be(p->keys + 16));
	put_unaligned_be64(sum.hi, p->want);
	put_unaligned_be64(sum.lo, p->want + 8);
}

static void add_product(struct sc_block sum[2], const u8 *x, const u8 *y)
{
	struct sc_block product[2];

	sc_clmul128(product, sc_load(x), sc_load(y));
	sum[0] = sc_xor(sum[0], product[0]);
	sum[1] = sc_xor(sum[1], product[1]);
}

static void nmh_model(struct kunit *test, struct probe *p)
{
	struct sc_block sum[2] = {};
	u8 last[32] = { p->chunk[0] };

	draw(test, p, 32);
	sum[0] = sc_xor(sc_load(p->keys), sc_load(p->keys + 16));
	for (size_t i = 0; i < REPEATS; i++) {
		KUNIT_ASSERT_EQ(test, streamcrypt_crypt(&p->stream, p->keys, p->chunk, CHUNK), 0);
		for (size_t k = 0; k < CHUNK; k += 32)
			add_product(sum, p->keys + k, p->keys + k + 16);
		cond_resched();
	}
	/* The AAD's padded end, then the empty text's padding */
	put_unaligned_be64(8ULL * AAD_LEN, last + 24);
	draw(test, p, 96);
	crypto_xor(last, p->keys, 32);
	add_product(sum, last, last + 16);
	add_product(sum, p->keys + 48, p->keys + 80);

	/* x^128 is x^7 + x^2 + x + 1. */
	while (sum[1].lo | sum[1].hi) {
		struct sc_block low = sum[0];

		sc_clmul128(sum, sum[1], (struct sc_block){ 0x87 });
		sum[0] = sc_xor(sum[0], low);
	}
	sc_store(p->want, sum[0]);
}

static int seal(const char *driver, struct probe *p, struct scatterlist *sg)
{
	struct crypto_aead *tfm = crypto_alloc_aead(driver, 0, CRYPTO_ALG_ASYNC);
	struct aead_request *req;
	int err;

	if (IS_ERR(tfm))
		return PTR_ERR(tfm);
	req = aead_request_alloc(tfm, GFP_KERNEL);
	err = req ? crypto_aead_setkey(tfm, p->key, sizeof(p->key)) : -ENOMEM;
	if (!err) {
		aead_request_set_callback(req, CRYPTO_TFM_REQ_MAY_SLEEP, NULL, NULL);
		aead_request_set_ad(req, AAD_LEN);
		aead_request_set_crypt(req, sg, sg, 0, p->iv);
		err = crypto_aead_encrypt(req);
	}
	aead_request_free(req);
	crypto_free_aead(tfm);
	return err;
}

/*
 * NMH's order of events is the same C for every cipher, so its slow model runs once.
 * Generic drivers run only where there is no other.
 */
static const struct long_alg {
	const struct streamcrypt_alg *aead, *bare;
} long_algs[] = {
	{ &streamcrypt_lolmini_gcm, &streamcrypt_lolmini },
	{ &streamcrypt_loldouble_gcm, &streamcrypt_loldouble },
	{ &streamcrypt_loldouble_gcm_iv16, &streamcrypt_loldouble },
	{ &streamcrypt_snowv_gcm, &streamcrypt_snowv },
	{ &streamcrypt_snowvi_gcm, &streamcrypt_snowvi },
	{ &streamcrypt_loldouble_nmh, &streamcrypt_loldouble },
};

static void describe(const struct long_alg *alg, char *desc)
{
	strscpy(desc, alg->aead->name, KUNIT_PARAM_DESC_SIZE);
}

KUNIT_ARRAY_PARAM(long_alg, long_algs, describe);

static void tag_matches_model(struct kunit *test)
{
	const struct long_alg *param = test->param_value;
	const struct streamcrypt_alg *alg = param->aead;
	struct scatterlist *sg = zalloc(test, (REPEATS + 2) * sizeof(*sg));
	struct probe *p = zalloc(test, sizeof(*p));
	struct rnd_state rng;

	prandom_seed_state(&rng, test->param_index);
	prandom_bytes_state(&rng, p, offsetof(struct probe, tag));
	sg_init_table(sg, REPEATS + 2);
	for (size_t i = 0; i <= REPEATS; i++)
		sg_set_buf(&sg[i], p->chunk, i < REPEATS ? CHUNK : 1);
	sg_set_buf(&sg[REPEATS + 1], p->tag, sizeof(p->tag));

	p->bare = *alg;
	p->bare.mode = &sc_bare.mode;
	p->cipher = *(const struct sc_stream_cipher *)alg->cipher;
	p->cipher.code = sc_code_of(param->bare);
	p->bare.cipher = &p->cipher;
	KUNIT_ASSERT_EQ(test, streamcrypt_init(&p->stream, &p->bare, p->key, sizeof(p->key),
					       p->iv, alg->kat->iv_len), 0);
	if (strstr(alg->name, "_nmh"))
		nmh_model(test, p);
	else
		gcm_model(test, p);

	for (enum sc_level level = 0; level < SC_LEVELS; level++) {
		char driver[CRYPTO_MAX_ALG_NAME];

		if (!level_runs(level) || (level == SC_GENERIC && alg->level != SC_GENERIC))
			continue;
		snprintf(driver, sizeof(driver), "%s-%s", alg->name, sc_level_name(level));
		memset(p->tag, 0, sizeof(p->tag));
		KUNIT_EXPECT_EQ(test, seal(driver, p, sg), 0);
		KUNIT_EXPECT_EQ_MSG(test, memcmp(p->tag, p->want, sizeof(p->tag)), 0, "%s", driver);
	}
}

static struct kunit_case long_aad_cases[] = {
	KUNIT_CASE_PARAM(tag_matches_model, long_alg_gen_params),
	{}
};

static struct kunit_suite long_aad_suite = {
	.name = "long_aad",
	.test_cases = long_aad_cases,
};

kunit_test_suites(&long_aad_suite);

MODULE_DESCRIPTION("KUnit test of streamcrypt's AEADs with 2^32 bits of associated data");
MODULE_LICENSE("GPL");
