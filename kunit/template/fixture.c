// SPDX-License-Identifier: GPL-2.0-only
/* Makes messages, and checks every byte that a driver does or does not write. */
#include <linux/sched.h>

#include "fixture.h"

/* Opens the case's driver and the generic one, and gives them a key. */
struct fixture *sc_fixture(struct kunit *test)
{
	const struct sc_test_driver *driver = test->param_value;
	const char *lacks;
	struct fixture *f;

	if (!driver->alg)
		kunit_skip(test, "this case is for no driver that the family has on this CPU");
	lacks = sc_test_cpu_lacks(driver->level, driver->alg->aes_based);
	if (lacks)
		kunit_skip(test, "the CPU lacks %s", lacks);
	f = kunit_kzalloc(test, sizeof(*f), GFP_KERNEL);
	KUNIT_ASSERT_NOT_NULL(test, f);
	test->priv = f;
	f->test = test;
	f->alg = driver->alg;
	f->level = driver->level;
	prandom_seed_state(&f->rng, test->param_index);

	f->msg.plain = kunit_kzalloc(test, MAX_MESSAGE, GFP_KERNEL);
	f->msg.sealed = kunit_kzalloc(test, MAX_MESSAGE, GFP_KERNEL);
	KUNIT_ASSERT_TRUE(test, f->msg.plain && f->msg.sealed && !sc_buffers_alloc(f));

	sc_driver_name(f->name, f->alg, SC_GENERIC);
	KUNIT_ASSERT_EQ_MSG(test, sc_transform_alloc(&f->generic, f->alg, f->name), 0,
			    "%s is missing", f->name);
	sc_driver_name(f->name, f->alg, f->level);
	KUNIT_ASSERT_EQ_MSG(test, sc_transform_alloc(&f->tfm, f->alg, f->name), 0,
			    "%s is missing, although the CPU can run it", f->name);
	sc_new_key(f);
	return f;
}

void sc_test_exit(struct kunit *test)
{
	struct fixture *f = test->priv;

	sc_test_veto_end();
	if (!f)
		return;
	sc_transform_free(&f->tfm);
	sc_transform_free(&f->generic);
	sc_transform_free(&f->spare);
	sc_buffers_free(f);
	/* On older kernels the next parameter would inherit it. */
	test->priv = NULL;
}
EXPORT_SYMBOL_GPL(sc_test_exit);

/* Gives @tfm the message's key and tag size. */
void sc_use_key(struct fixture *f, struct transform *tfm)
{
	const struct message *msg = &f->msg;
	u8 *key = f->guarded ? f->guarded + PAGE_SIZE - msg->key_len :
			       f->src.memory + upto(f, 15);

	memcpy(key, msg->key, msg->key_len);
	KUNIT_ASSERT_EQ(f->test, sc_transform_setkey(tfm, key, msg->key_len), 0);
	memset(key, 0, msg->key_len);
	if (tfm->aead)
		KUNIT_ASSERT_EQ(f->test, crypto_aead_setauthsize(tfm->aead, msg->tag_len), 0);
}

static unsigned int any_of(struct fixture *f, const struct sc_test_range *range)
{
	return range->min +
	       range_step(range) * upto(f, (range->max - range->min) / range_step(range));
}

/* Also picks a tag size. */
void sc_new_key(struct fixture *f)
{
	f->msg.key_len = any_of(f, &f->alg->key);
	f->msg.tag_len = any_of(f, &f->alg->tag);
	prandom_bytes_state(&f->rng, f->msg.key, f->msg.key_len);
	sc_use_key(f, &f->tfm);
	sc_use_key(f, &f->generic);
}

/* The generic driver's answer is the one to match. */
void sc_seal_message(struct fixture *f)
{
	struct message *msg = &f->msg;
	struct scatterlist sg;
	struct call call = {
		.src = &sg, .dst = &sg, .iv = f->iv,
		.aad_len = msg->aad_len, .crypt_len = msg->len,
	};

	memcpy(f->iv, msg->iv, f->alg->iv_len);
	memcpy(msg->sealed, msg->plain, msg->aad_len + msg->len);
	sg_init_one(&sg, msg->sealed, msg->aad_len + msg->len + msg->tag_len);
	KUNIT_ASSERT_EQ_MSG(f->test, sc_transform_call(&f->generic, &call), 0,
			    "the generic driver refused %u bytes with %u of AAD",
			    msg->len, msg->aad_len);
}

/* A random message, as near these lengths as is valid */
void sc_new_message(struct fixture *f, unsigned int aad_len, unsigned int len)
{
	struct message *msg = &f->msg;

	msg->aad_len = range_fit(&f->alg->aad, aad_len);
	msg->len = range_fit(&f->alg->len, len);
	len = msg->aad_len + msg->len;
	KUNIT_ASSERT_LE(f->test, len + MAX_TAG, MAX_MESSAGE);
	prandom_bytes_state(&f->rng, msg->plain, len);
	prandom_bytes_state(&f->rng, msg->iv, f->alg->iv_len);
	/* A counter that is about to carry into any of its bytes, or to wrap */
	if (f->alg->chaining == SC_COUNTER && upto(f, 1)) {
		unsigned int keep = upto(f, f->alg->iv_len - 1);

		memset(msg->iv + keep, 0xff, f->alg->iv_len - keep);
		msg->iv[f->alg->iv_len - 1] -= upto(f, msg->len / f->alg->counter_block);
	}
	sc_seal_message(f);
}

/* Whether the request left in @iv what it should, unless that is a ticket */
static bool iv_is_right(struct fixture *f, const struct plan *plan, const u8 *iv)
{
	const struct sc_test_alg *alg = f->alg;
	unsigned int carry = 0;

	if (!plan->error && alg->chaining == SC_COUNTER) {
		if (plan->may_sleep && f->msg.len % alg->counter_block)
			return true;
		carry = DIV_ROUND_UP(f->msg.len, alg->counter_block);
	} else if (!plan->error && alg->chaining && plan->may_sleep) {
		return true;
	}
	for (unsigned int i = alg->iv_len; i--; carry >>= 8) {
		carry += f->msg.iv[i];
		if (iv[i] != (u8)carry)
			return false;
	}
	return true;
}

static noinline_for_stack void fail(struct fixture *f, const struct plan *plan,
				    const char *what, long value)
{
	char cuts[2][MAX_SEGMENTS * 6 + 1] = {};

	for (int i = 0; i < 2 - plan->in_place; i++)
		for (struct scatterlist *sg = i ? f->dst.sg : f->src.sg; sg; sg = sg_next(sg))
			sprintf(cuts[i] + strlen(cuts[i]), " %u", sg->length);
	KUNIT_ASSERT_TRUE_MSG(f->test, false,
			      "%s: %s %ld, %scrypting %u bytes with AAD %u, tag %u, key %u, may_sleep %d, from segments%s to%s",
			      f->name, what, value, plan->decrypt ? "de" : "en",
			      f->msg.len, f->msg.aad_len, f->msg.tag_len, f->msg.key_len,
			      plan->may_sleep, cuts[0], plan->in_place ? " the same" : cuts[1]);
}

static void compare(struct fixture *f, const struct plan *plan,
		    const struct buffer *buf, const char *what)
{
	size_t at = 0;

	if (!memcmp(buf->start, buf->image, buf->used))
		return;
	while (buf->start[at] == buf->image[at])
		at++;
	fail(f, plan, what, buf->start + at - sc_buffer_address(buf, buf->sg));
}

/*
 * Puts the message through the driver. Its text and tag must come out, or zeros
 * after EBADMSG, and no other byte in or near either list may change.
 */
void sc_check(struct fixture *f, struct plan plan)
{
	const struct message *msg = &f->msg;
	struct buffer *dst = plan.in_place ? &f->src : &f->dst;
	unsigned int in = msg->len + (plan.decrypt ? msg->tag_len : 0);
	unsigned int out = msg->len + (plan.decrypt ? 0 : msg->tag_len);
	struct call call = {
		.src = f->src.sg, .dst = dst->sg,
		.aad_len = msg->aad_len, .crypt_len = in,
		.decrypt = plan.decrypt, .may_sleep = plan.may_sleep,
		.iv = f->guarded ? f->guarded + PAGE_SIZE - f->alg->iv_len :
				   f->iv + upto(f, 15),
	};
	int err;

	sc_buffer_lay_out(f, &f->src, &plan,
			  msg->aad_len + (plan.in_place ? max(in, out) : in), plan.in_place);
	if (!plan.in_place)
		sc_buffer_lay_out(f, dst, &plan, msg->aad_len + out, true);
	sc_buffer_fill(&f->src, plan.decrypt ? msg->sealed : msg->plain, msg->aad_len + in);
	memcpy(call.iv, msg->iv, f->alg->iv_len);

	err = sc_transform_call(&f->tfm, &call);
	if (err != plan.error)
		fail(f, &plan, "returned", err);

	if (!err)
		sc_buffer_expect(dst, msg->aad_len,
				 (plan.decrypt ? msg->plain : msg->sealed) + msg->aad_len, out);
	else if (err == -EBADMSG)
		sc_buffer_expect(dst, msg->aad_len, NULL, out);
	compare(f, &plan, dst, "the destination is wrong at address");
	if (!plan.in_place)
		compare(f, &plan, &f->src, "the source changed at address");
	if (!iv_is_right(f, &plan, call.iv))
		fail(f, &plan, "left a wrong IV of size", f->alg->iv_len);
	cond_resched();
}

/* In each direction, once in place and once not */
void sc_check_both_ways(struct fixture *f, struct plan plan)
{
	plan.in_place = upto(f, 1);
	plan.decrypt = false;
	sc_check(f, plan);
	plan.in_place = !plan.in_place;
	plan.decrypt = true;
	sc_check(f, plan);
}

void sc_check_all_ways(struct fixture *f, struct plan plan)
{
	for (int way = 0; way < 4; way++) {
		plan.decrypt = way & 2;
		plan.in_place = way & 1;
		sc_check(f, plan);
	}
}
