// SPDX-License-Identifier: GPL-2.0-only
/* The inside of a ticket table: what it keeps, and what it does without memory. */
#include <linux/mm.h>
#include <linux/slab.h>
/* After those, since on 6.1 it includes nothing itself */
#include <linux/fault-inject.h>

#include "core/ticket.h"
#include "kunit/library.h"

#define STATE_SIZE	200
#define SLOT_SIZE	256

struct probe {
	struct crypto_skcipher *tfm;
	struct skcipher_request *req;
	struct sc_tickets *tickets;
	const void *slot;
	u8 copy[SLOT_SIZE], state[STATE_SIZE], redeemed[STATE_SIZE], iv[16];
};

static bool holds_state(struct probe *p, const void *memory)
{
	sc_test_peek(p->copy, memory, SLOT_SIZE);
	for (size_t i = 0; i < STATE_SIZE; i += 8)
		if (sc_test_contains(p->copy, SLOT_SIZE, p->state + i, 8))
			return true;
	return false;
}

/* The table is opaque, so this tries each of its words as the address of the slot. */
static const void *find_slot(struct probe *p)
{
	void *const *words = (void *)p->tickets;

	for (size_t i = 0; i < ksize(words) / sizeof(*words); i++) {
		void *word;

		sc_test_peek(&word, &words[i], sizeof(word));
		if (IS_ALIGNED((unsigned long)word, SLOT_SIZE / 4) && virt_addr_valid(word) &&
		    holds_state(p, word))
			return word;
	}
	return NULL;
}

static void issue(struct probe *p)
{
	sc_ticket_issue(p->tickets, p->req, p->state, STATE_SIZE, STATE_SIZE);
}

static int redeem(struct probe *p)
{
	return sc_ticket_redeem(p->tickets, p->req, p->redeemed);
}

static void slots_are_wiped(struct kunit *test)
{
	struct probe *p = test->priv;

	issue(p);
	p->slot = find_slot(p);
	KUNIT_ASSERT_NOT_NULL(test, p->slot);
	KUNIT_EXPECT_EQ(test, redeem(p), 1);
	KUNIT_EXPECT_FALSE_MSG(test, holds_state(p, p->slot), "after redeeming");

	issue(p);
	KUNIT_EXPECT_TRUE(test, holds_state(p, p->slot));
	sc_tickets_revoke(p->tickets);
	KUNIT_EXPECT_FALSE_MSG(test, holds_state(p, p->slot), "after a new key");

	issue(p);
	sc_tickets_free(p->tickets);
	p->tickets = NULL;
	KUNIT_EXPECT_FALSE_MSG(test, holds_state(p, p->slot), "after freeing");
}

/* What a failed request hands back must not pass for a fresh IV. */
static void failure_leaves_a_stale_ticket(struct kunit *test)
{
	struct probe *p = test->priv;

	KUNIT_EXPECT_EQ(test, redeem(p), 0);
	sc_ticket_issue(p->tickets, p->req, NULL, 0, STATE_SIZE);
	KUNIT_EXPECT_EQ(test, redeem(p), -ESTALE);
}

#ifdef CONFIG_FAILSLAB
/* Needs failslab.ignore-gfp-wait off, which selftests/failed_load.sh sees to. */
static void request_succeeds_without_a_slot(struct kunit *test)
{
	const struct sc_vector *v = streamcrypt_lolmini.kat;
	struct probe *p = test->priv;
	struct scatterlist sg;
	int err, left;

	KUNIT_ASSERT_EQ(test, crypto_skcipher_setkey(p->tfm, v->key, v->key_len), 0);
	memcpy(p->iv, v->iv, sizeof(p->iv));
	memcpy(p->copy, v->plaintext, SLOT_SIZE);
	sg_init_one(&sg, p->copy, SLOT_SIZE);
	skcipher_request_set_crypt(p->req, &sg, &sg, SLOT_SIZE, p->iv);

	current->fail_nth = 1;
	err = crypto_skcipher_encrypt(p->req);
	left = current->fail_nth;
	current->fail_nth = 0;
	if (left)
		kunit_skip(test, "failslab ignores allocations that may sleep");
	KUNIT_EXPECT_EQ(test, err, 0);
	KUNIT_EXPECT_EQ(test, crypto_skcipher_encrypt(p->req), -ESTALE);
	KUNIT_EXPECT_EQ(test, memcmp(p->copy, v->ciphertext, SLOT_SIZE), 0);
}
#endif

static int ticket_init(struct kunit *test)
{
	struct probe *p = zalloc(test, sizeof(*p));
	struct crypto_skcipher *tfm = crypto_alloc_skcipher("lolmini", 0, 0);
	struct rnd_state rng;

	test->priv = p;
	KUNIT_ASSERT_NOT_ERR_OR_NULL(test, tfm);
	p->tfm = tfm;
	p->req = skcipher_request_alloc(tfm, GFP_KERNEL);
	p->tickets = sc_tickets_alloc();
	KUNIT_ASSERT_TRUE(test, p->req && p->tickets);
	prandom_seed_state(&rng, 0);
	prandom_bytes_state(&rng, p->state, STATE_SIZE);
	skcipher_request_set_callback(p->req, CRYPTO_TFM_REQ_MAY_SLEEP, NULL, NULL);
	skcipher_request_set_crypt(p->req, NULL, NULL, 0, p->iv);
	return 0;
}

static void ticket_exit(struct kunit *test)
{
	struct probe *p = test->priv;

	if (p->tickets)
		sc_tickets_free(p->tickets);
	skcipher_request_free(p->req);
	crypto_free_skcipher(p->tfm);
}

static struct kunit_case ticket_cases[] = {
	KUNIT_CASE(slots_are_wiped),
	KUNIT_CASE(failure_leaves_a_stale_ticket),
#ifdef CONFIG_FAILSLAB
	KUNIT_CASE(request_succeeds_without_a_slot),
#endif
	{}
};

static struct kunit_suite ticket_suite = {
	.name = "tickets",
	.init = ticket_init,
	.exit = ticket_exit,
	.test_cases = ticket_cases,
};

kunit_test_suite(ticket_suite);

MODULE_DESCRIPTION("KUnit tests for streamcrypt's ticket tables");
MODULE_LICENSE("GPL");
