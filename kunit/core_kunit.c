// SPDX-License-Identifier: GPL-2.0-only
/* What no honest driver shows: failed self-tests, and the inside of a ticket table. */
#include <linux/delay.h>
#include <linux/kmsg_dump.h>
#include <linux/sizes.h>

#include "modes/stream.h"
#include "core/ticket.h"
#include "kunit/library.h"

#define NAME	"streamcrypt_faulty"

/* LOL-MINI under another name, with the generic code at every level that runs */
static struct streamcrypt_alg alg, sound;
static struct sc_stream_cipher cipher;
static const struct sc_stream_impl *impls[SC_LEVELS];
static struct streamcrypt_alg *const algs[] = { &sound, &alg };
static SC_MODULE(faulty_module, algs);

static const struct sc_stream_impl *generic(void)
{
	const struct sc_stream_cipher *real = streamcrypt_lolmini.cipher;

	return real->impl[SC_GENERIC];
}

static void wrong_xor(struct streamcrypt_state *state, u8 *dst, const u8 *src, size_t len)
{
	generic()->xor(state, dst, src, len);
	dst[len - 1] ^= 1;
}

static void init_lanes(const struct sc_lane *lanes)
{
	for (int i = 0; i < 2; i++)
		generic()->init(lanes[i].state, lanes[i].key, lanes[i].iv, lanes[i].iv_tail);
}

static void wrong_xor_lanes(const struct sc_lane *lanes, size_t len)
{
	generic()->xor(lanes[0].state, lanes[0].dst, lanes[0].src, len);
	wrong_xor(lanes[1].state, lanes[1].dst, lanes[1].src, len);
}

static void copy_algorithm(const struct streamcrypt_alg *real)
{
	cipher = *(const struct sc_stream_cipher *)real->cipher;
	cipher.impl = impls;
	memset(impls, 0, sizeof(impls));
	impls[SC_GENERIC] = generic();
	alg = *real;
	alg.name = NAME;
	alg.cipher = &cipher;
	sound = streamcrypt_lolmini;
	sound.name = "streamcrypt_sound";
}

static bool registered(const char *name)
{
	return crypto_has_alg(name, 0, CRYPTO_NOLOAD);
}

/* The crypto API's own test of a new driver holds it for a moment. */
static void unregister(void)
{
	struct sc_driver *driver;

	list_for_each_entry(driver, &faulty_module.drivers, node) {
		struct crypto_alg *base = driver->alg.mode->type == SC_AEAD ?
					  &driver->aead.base : &driver->skcipher.base;

		while (refcount_read(&base->cra_refcnt) > 1)
			msleep(20);
	}
	sc_unregister(&faulty_module);
}

static unsigned int log_lines_with(const char *text)
{
	struct kmsg_dump_iter iter;
	unsigned int count = 0;
	char line[160];
	size_t len;

	kmsg_dump_rewind(&iter);
	iter.cur_seq = max_t(s64, iter.next_seq - 20, iter.cur_seq);
	while (kmsg_dump_get_line(&iter, false, line, sizeof(line), &len))
		count += !!strnstr(line, text, len);
	return count;
}

static void expect_left_out(struct kunit *test, const struct sc_stream_impl *wrong)
{
	enum sc_level level = SC_GENERIC + 1;
	char name[CRYPTO_MAX_ALG_NAME];

	while (level < SC_LEVELS && sc_test_cpu_lacks(level, true))
		level++;
	if (level == SC_LEVELS)
		kunit_skip(test, "the CPU runs only generic drivers");
	sprintf(name, NAME "-%s", sc_level_name(level));
	copy_algorithm(&streamcrypt_lolmini);

	impls[level] = generic();
	KUNIT_ASSERT_EQ(test, sc_register(&faulty_module), 0);
	KUNIT_EXPECT_TRUE(test, registered(name));
	KUNIT_EXPECT_EQ(test, alg.level, level);
	unregister();

	impls[level] = wrong;
	KUNIT_ASSERT_EQ(test, sc_register(&faulty_module), 0);
	KUNIT_EXPECT_FALSE(test, registered(name));
	KUNIT_EXPECT_TRUE(test, registered(NAME "-generic"));
	KUNIT_EXPECT_EQ_MSG(test, alg.level, SC_GENERIC, "the library would use it");
	KUNIT_EXPECT_GE(test, log_lines_with(strcat(name, " failed its self-test")), 1);
	unregister();
	KUNIT_EXPECT_FALSE(test, registered(NAME));
}

static void wrong_driver_is_left_out(struct kunit *test)
{
	expect_left_out(test, &(struct sc_stream_impl){ generic()->init, wrong_xor });
}

static void wrong_lane_is_left_out(struct kunit *test)
{
	static const struct sc_lanes_impl lanes = { 2, init_lanes, wrong_xor_lanes };

	expect_left_out(test, &(struct sc_stream_impl){ generic()->init, generic()->xor,
							 .lanes = &lanes });
}

/* Every driver falls back to the generic code, so none may stay. */
static void wrong_generic_tag_fails_the_module(struct kunit *test)
{
	struct sc_vector kat = *streamcrypt_lolmini_gcm.kat;
	u8 tag[STREAMCRYPT_TAG_SIZE];

	kat.tag = memcpy(tag, kat.tag, sizeof(tag));
	tag[sizeof(tag) - 1] ^= 1;
	copy_algorithm(&streamcrypt_lolmini_gcm);
	alg.kat = &kat;
	KUNIT_EXPECT_EQ(test, sc_register(&faulty_module), -ELIBBAD);
	KUNIT_EXPECT_FALSE(test, registered(NAME));
	KUNIT_EXPECT_FALSE(test, registered(sound.name));
	unregister();
}

static struct kunit_case registration_cases[] = {
	KUNIT_CASE(wrong_driver_is_left_out),
	KUNIT_CASE(wrong_lane_is_left_out),
	KUNIT_CASE(wrong_generic_tag_fails_the_module),
	{}
};

static struct kunit_suite registration_suite = {
	.name = "registration",
	.test_cases = registration_cases,
};

/* The first slot lies within this much of a table's start. */
#define TABLE_HEAD	SZ_4K

struct table_probe {
	u8 copy[TABLE_HEAD];
	u8 state[SC_TICKET_STATE_SIZE], redeemed[SC_TICKET_STATE_SIZE], iv[16];
};

static bool holds_state(struct table_probe *p, const struct sc_tickets *tickets)
{
	sc_test_peek(p->copy, tickets, TABLE_HEAD);
	for (size_t i = 0; i < sizeof(p->state); i += 8)
		if (sc_test_contains(p->copy, TABLE_HEAD, p->state + i, 8))
			return true;
	return false;
}

static void check_table(struct kunit *test, struct table_probe *p, struct skcipher_request *req)
{
	struct sc_tickets *tickets = sc_tickets_alloc();

	KUNIT_ASSERT_NOT_NULL(test, tickets);
	skcipher_request_set_callback(req, CRYPTO_TFM_REQ_MAY_SLEEP, NULL, NULL);
	skcipher_request_set_crypt(req, NULL, NULL, 0, p->iv);

	sc_ticket_issue(tickets, req, p->state, sizeof(p->state));
	KUNIT_EXPECT_TRUE(test, holds_state(p, tickets));
	KUNIT_EXPECT_EQ(test, sc_ticket_redeem(tickets, req, p->redeemed, sizeof(p->state)), 1);
	KUNIT_EXPECT_FALSE_MSG(test, holds_state(p, tickets), "after redeeming");

	sc_ticket_issue(tickets, req, p->state, sizeof(p->state));
	sc_tickets_revoke(tickets);
	KUNIT_EXPECT_FALSE_MSG(test, holds_state(p, tickets), "after a new key");

	/* What a failed request hands back must not pass for a fresh IV. */
	sc_ticket_issue(tickets, req, NULL, 0);
	KUNIT_EXPECT_EQ(test, sc_ticket_redeem(tickets, req, p->redeemed, sizeof(p->state)),
			-ESTALE);

	sc_ticket_issue(tickets, req, p->state, sizeof(p->state));
	sc_tickets_free(tickets);
	KUNIT_EXPECT_FALSE_MSG(test, holds_state(p, tickets), "after freeing");
}

static void table_is_wiped(struct kunit *test)
{
	struct table_probe *p = zalloc(test, sizeof(*p));
	struct crypto_skcipher *tfm = crypto_alloc_skcipher("lolmini", 0, 0);
	struct skcipher_request *req;
	struct rnd_state rng;

	KUNIT_ASSERT_NOT_ERR_OR_NULL(test, tfm);
	prandom_seed_state(&rng, 0);
	prandom_bytes_state(&rng, p->state, sizeof(p->state));
	req = skcipher_request_alloc(tfm, GFP_KERNEL);
	KUNIT_ASSERT_NOT_NULL(test, req);
	check_table(test, p, req);
	skcipher_request_free(req);
	crypto_free_skcipher(tfm);
}

static struct kunit_case ticket_cases[] = {
	KUNIT_CASE(table_is_wiped),
	{}
};

static struct kunit_suite ticket_suite = {
	.name = "tickets",
	.test_cases = ticket_cases,
};

kunit_test_suites(&registration_suite, &ticket_suite);

MODULE_DESCRIPTION("KUnit tests for streamcrypt's self-tests and ticket tables");
MODULE_LICENSE("GPL");
