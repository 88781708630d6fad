// SPDX-License-Identifier: GPL-2.0-only
/* The cases that look for keys, states and plaintext where none should remain. */
#include <linux/uaccess.h>

#include "fixture.h"

struct probe {
	struct fixture *f;
	struct any_request req;
	struct plan plan;
	unsigned int len;
	int err;
};

static void prepare_key(void *ctx, int which)
{
	struct fixture *f = ((struct probe *)ctx)->f;

	prandom_seed_state(&f->rng, which);
	prandom_bytes_state(&f->rng, f->msg.key, f->msg.key_len);
}

static void set_key(void *ctx)
{
	struct probe *p = ctx;

	p->err = sc_transform_setkey(&p->f->tfm, p->f->msg.key, p->f->msg.key_len);
}

/* The key and the plaintext differ; the IV, the AAD and the layout do not. */
static void prepare_request(void *ctx, int which)
{
	struct probe *p = ctx;
	struct fixture *f = p->f;
	struct message *msg = &f->msg;
	struct call call = {
		.src = f->src.sg, .dst = f->src.sg, .iv = f->iv,
		.decrypt = p->plan.decrypt, .may_sleep = p->plan.may_sleep,
	};
	size_t size;

	prepare_key(p, which);
	sc_use_key(f, &f->tfm);
	sc_use_key(f, &f->generic);
	prandom_seed_state(&f->rng, 2);
	sc_new_message(f, 20, p->len);
	size = msg->aad_len + msg->len + msg->tag_len;
	for (unsigned int i = 0; which && i < msg->len; i++)
		msg->plain[msg->aad_len + i] ^= 0xff;
	sc_seal_message(f);
	if (p->plan.error)
		msg->sealed[size - 1] ^= 1;

	sc_buffer_lay_out(f, &f->src, &p->plan, size, true);
	sc_buffer_fill(&f->src, call.decrypt ? msg->sealed : msg->plain, size);
	memcpy(f->iv, msg->iv, f->alg->iv_len);
	call.aad_len = msg->aad_len;
	call.crypt_len = msg->len + (call.decrypt ? msg->tag_len : 0);
	sc_request_set(&p->req, &call);
}

static void run_request(void *ctx)
{
	struct probe *p = ctx;

	p->err = sc_request_run(&p->req);
}

DEFINE_CASE(stack_is_wiped)
{
	static const unsigned int cuts[] = { 7, 40, 0 };
	static const struct {
		const char *what;
		unsigned int len;
		struct plan plan;
	} trials[] = {
		{ "a short encryption", 33, { FLAT } },
		{ "a long encryption", 1420, { FLAT, .may_sleep = true } },
		{ "a long decryption", 1420, { FLAT, .decrypt = true } },
		{ "a scattered decryption", 300, { CUT, cuts, .decrypt = true } },
		{ "a forgery", 100, { FLAT, .decrypt = true, .error = -EBADMSG } },
	};
	struct probe p = { f };
	struct sc_test_secret_call call = { prepare_key, set_key, &p, f->msg.sealed };

	sc_test_expect_clean_stack(f->test, "setkey", &call);
	KUNIT_ASSERT_EQ(f->test, p.err, 0);

	KUNIT_ASSERT_EQ(f->test, sc_request_alloc(&p.req, &f->tfm), 0);
	call.prepare = prepare_request;
	call.run = run_request;
	for (size_t i = 0; i < ARRAY_SIZE(trials) - !f->tfm.aead; i++) {
		p.len = trials[i].len;
		p.plan = trials[i].plan;
		call.public_len = range_fit(&f->alg->len, p.len) + 20 + MAX_TAG;
		sc_test_expect_clean_stack(f->test, trials[i].what, &call);
		KUNIT_EXPECT_EQ(f->test, p.err, p.plan.error);
	}
	sc_request_free(&p.req);
}

/* So no request's secrets stay there, and any number of requests can share it. */
DEFINE_CASE(requests_leave_context_alone)
{
	const u8 *ctx = f->tfm.aead ? crypto_aead_ctx(f->tfm.aead) :
				      crypto_skcipher_ctx(f->tfm.skcipher);
	size_t size = f->tfm.base->__crt_alg->cra_ctxsize;
	u8 *before = kunit_kmalloc(f->test, size, GFP_KERNEL);

	KUNIT_ASSERT_NOT_NULL(f->test, before);
	memcpy(before, ctx, size);
	sc_new_message(f, 20, 300);
	sc_check_both_ways(f, (struct plan){ RANDOM, .may_sleep = true });
	KUNIT_EXPECT_EQ(f->test, memcmp(before, ctx, size), 0);
}

/* Copies memory that may have been freed, without a sanitiser's or a debugger's protest. */
void sc_test_peek(void *copy, const void *memory, size_t size)
{
	const unsigned long *from = memory;
	unsigned long *to = copy;

	memset(copy, 0, size);
	if (IS_ENABLED(CONFIG_KASAN))
		for (size_t i = 0; i < size / sizeof(long); i++)
			to[i] = READ_ONCE_NOCHECK(from[i]);
	else
		copy_from_kernel_nofault(copy, memory, size);
}
EXPORT_SYMBOL_GPL(sc_test_peek);
