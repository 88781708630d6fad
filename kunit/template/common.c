// SPDX-License-Identifier: GPL-2.0-only
/* The cases for every driver. */
#include "modes/simd.h"
#include "fixture.h"

#define SWEEP_END		1100
#define MAX_REQUEST_CONTEXT	384

/* The best of the levels that this CPU can run */
static enum sc_level best_level(const struct sc_test_alg *alg)
{
	enum sc_level level = SC_LEVELS - 1;

	while (level != SC_GENERIC &&
	       (!(alg->levels & BIT(level)) || sc_test_cpu_lacks(level, alg->aes_based) ||
		(level == SC_AVX512 && !alg->no_zmm && sc_cpu_avoids_zmm())))
		level--;
	return level;
}

DEFINE_CASE(registered)
{
	struct crypto_skcipher *skcipher = f->tfm.skcipher;
	const struct sc_test_alg *alg = f->alg;
	struct crypto_aead *aead = f->tfm.aead;
	/* A wide-block cipher gives its shortest message as its block. */
	unsigned int block = max(range_step(&alg->len), skcipher ? alg->len.min : 0);
	struct kunit *test = f->test;

	KUNIT_EXPECT_STREQ(test, crypto_tfm_alg_name(f->tfm.base), alg->name);
	KUNIT_EXPECT_STREQ(test, crypto_tfm_alg_driver_name(f->tfm.base), f->name);
	KUNIT_EXPECT_EQ(test, crypto_tfm_alg_blocksize(f->tfm.base), block);
	if (aead) {
		KUNIT_EXPECT_EQ(test, crypto_aead_ivsize(aead), alg->iv_len);
		KUNIT_EXPECT_EQ(test, crypto_aead_maxauthsize(aead), alg->tag.max);
		KUNIT_EXPECT_LE(test, crypto_aead_reqsize(aead), MAX_REQUEST_CONTEXT);
	} else {
		KUNIT_EXPECT_EQ(test, crypto_skcipher_ivsize(skcipher), alg->iv_len);
		KUNIT_EXPECT_EQ(test, crypto_skcipher_chunksize(skcipher), block);
		KUNIT_EXPECT_LE(test, crypto_skcipher_reqsize(skcipher), MAX_REQUEST_CONTEXT);
	}

	/* An instance competes only with those that happen to exist already. */
	if (alg->instance || f->level != best_level(alg))
		return;
	KUNIT_ASSERT_EQ(test, sc_transform_alloc(&f->spare, alg, alg->name), 0);
	KUNIT_EXPECT_STREQ_MSG(test, crypto_tfm_alg_driver_name(f->spare.base), f->name,
			       "the name does not lead to the best driver in the table");
}

DEFINE_CASE(known_answers)
{
	struct message *msg = &f->msg;

	KUNIT_ASSERT_GT(f->test, f->alg->vector_count, 0);
	for (size_t i = 0; i < f->alg->vector_count; i++) {
		const struct sc_vector *v = &f->alg->vectors[i];

		KUNIT_ASSERT_EQ(f->test, v->iv_len, f->alg->iv_len);
		KUNIT_ASSERT_LE(f->test, v->aad_len + v->plaintext_len + v->tag_len, MAX_MESSAGE);
		msg->key_len = v->key_len;
		msg->aad_len = v->aad_len;
		msg->len = v->plaintext_len;
		msg->tag_len = v->tag_len;
		memcpy(msg->key, v->key, v->key_len);
		memcpy(msg->iv, v->iv, v->iv_len);
		memcpy(msg->plain, v->aad, v->aad_len);
		memcpy(msg->plain + v->aad_len, v->plaintext, msg->len);
		memcpy(msg->sealed, v->aad, v->aad_len);
		memcpy(msg->sealed + v->aad_len, v->ciphertext, msg->len);
		memcpy(msg->sealed + v->aad_len + msg->len, v->tag, v->tag_len);
		sc_use_key(f, &f->tfm);
		sc_check_both_ways(f, (struct plan){ FLAT });
		sc_check_both_ways(f, (struct plan){ RANDOM, .may_sleep = true });
	}
}

/* For the generic driver this compares directions, and in place with not. */
DEFINE_CASE(every_length)
{
	const struct sc_test_range *range = &f->alg->len;

	for (unsigned int len = range->min; len <= min(range->max, SWEEP_END + 0U);
	     len = sc_sweep_next(f, len, range)) {
		sc_new_message(f, upto(f, 40), len);
		sc_check_both_ways(f, (struct plan){ FLAT });
	}
}

/* Around the ends of pieces and of SIMD sections */
DEFINE_CASE(long_messages)
{
	static const unsigned int lengths[] = {
		SC_PIECE + 1, 2 * SC_PIECE + 33, SC_PIECE, SC_PIECE - 1, 1420, 2047,
		SC_SECTION, SC_SECTION + 1, 2 * SC_PIECE, SZ_16K, SZ_16K + 1023,
	};

	for (unsigned int i = 0; i < trials(f, 2 * ARRAY_SIZE(lengths)); i++) {
		sc_new_key(f);
		sc_new_message(f, i % 4 == 1 ? SC_PIECE + upto(f, 999) : upto(f, 40),
			       lengths[i % ARRAY_SIZE(lengths)]);
		sc_check_both_ways(f, (struct plan){ i % 2 ? RANDOM : FLAT,
						     .may_sleep = upto(f, 1) });
	}
}

DEFINE_CASE(random_layouts)
{
	for (unsigned int i = 0; i < trials(f, 300); i++) {
		if (i % 8 == 7)
			sc_new_key(f);
		sc_new_message(f, upto(f, i % 3 ? 40 : 400), upto(f, i % 4 ? 400 : 2500));
		sc_check_both_ways(f, (struct plan){ RANDOM, .may_sleep = upto(f, 1) });
	}
}

/* A segment that is shorter than a block is not the end of the message. */
DEFINE_CASE(short_walk_steps)
{
	static const unsigned int cuts[] = { 3, 18, 17, 1, 49, 33, 0 };
	static const unsigned int bytes[] = { 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 0 };

	sc_new_message(f, 21, 100);
	sc_check_all_ways(f, (struct plan){ CUT, f->msg.aad_len ? cuts : cuts + 2,
					    .may_sleep = true });
	sc_check_both_ways(f, (struct plan){ CUT, bytes, .may_sleep = true });
}

static void check_guarded(struct fixture *f, unsigned int aad_len, unsigned int len)
{
	sc_new_message(f, aad_len, len);
	sc_check_both_ways(f, (struct plan){ AFTER_HOLE });
	sc_check(f, (struct plan){ BEFORE_HOLE });
	sc_check(f, (struct plan){ BEFORE_HOLE, .decrypt = true });
	/* On encrypting, the tag would hide an overrun of the text. */
	if (!f->tfm.aead)
		sc_check(f, (struct plan){ BEFORE_HOLE, .in_place = true });
}

/* Text, AAD, key and IV each end at an unmapped page, or start after one. */
DEFINE_CASE(guard_pages)
{
	const struct sc_test_range *range = &f->alg->len;
	unsigned int len, end = min(range->max, 300U);

	if (!sc_buffers_can_guard(f))
		kunit_skip(f->test, "this memory model cannot put a scatterlist in vmalloc space");
	sc_new_key(f);
	for (len = range->min; len <= end;
	     len = len < 33 && !f->alg->cost ? len + range_step(range) :
					       sc_sweep_next(f, len, range))
		check_guarded(f, 0, len);
	for (len = 1; len <= min(f->alg->aad.max, 300U);
	     len = sc_sweep_next(f, len, &f->alg->aad)) {
		sc_new_message(f, len, 0);
		sc_check(f, (struct plan){ BEFORE_HOLE });
	}
}

/* C takes over for the middle section of three, for the outer ones, or for any. */
DEFINE_CASE(simd_vetoed)
{
	for (unsigned int i = 0; i < trials(f, 12); i++) {
		u32 pattern = i == 0 ? 0x2 : i == 1 ? ~0x2 : prandom_u32_state(&f->rng);
		struct plan plan = { i % 2 ? RANDOM : FLAT, .in_place = upto(f, 1) };
		unsigned int aad_len = f->alg->len.max ? upto(f, i < 2 ? 40 : 6000) : 9000;

		sc_new_message(f, aad_len, 2 * SC_SECTION + upto(f, 500));
		for (int way = 0; way < 2; way++, plan.decrypt = true) {
			sc_test_veto_begin(pattern);
			sc_check(f, plan);
			KUNIT_ASSERT_GT_MSG(f->test, sc_test_veto_end(),
					    (f->msg.aad_len + f->msg.len) / (SC_SECTION + 1),
					    "too few SIMD sections for %u and %u bytes",
					    f->msg.aad_len, f->msg.len);
		}
	}
}

DEFINE_CASE(bad_keys)
{
	for (unsigned int len = 0; len <= f->alg->key.max + 33; len++) {
		int err = sc_transform_setkey(&f->tfm, f->msg.plain, len);

		KUNIT_ASSERT_EQ_MSG(f->test, err, range_has(&f->alg->key, len) ? 0 : -EINVAL,
				    "for a key of %u bytes", len);
	}
	sc_new_key(f);
	sc_new_message(f, 16, 64);
	sc_check_both_ways(f, (struct plan){ FLAT });
}

/* The lists are far shorter than these lengths claim, and so must go untouched. */
static void check_refused(struct fixture *f, unsigned int aad_len,
			  unsigned int crypt_len, bool decrypt)
{
	struct call call = {
		.src = f->src.sg, .dst = f->src.sg, .iv = f->iv,
		.aad_len = aad_len, .crypt_len = crypt_len, .decrypt = decrypt,
	};

	sc_buffer_lay_out(f, &f->src, &(struct plan){ FLAT }, 512, true);
	KUNIT_ASSERT_EQ_MSG(f->test, sc_transform_call(&f->tfm, &call), -EINVAL,
			    "for %u bytes with %u of AAD", crypt_len, aad_len);
	KUNIT_ASSERT_NULL(f->test, memchr_inv(f->src.start, POISON, f->src.used));
}

DEFINE_CASE(bad_lengths)
{
	const struct sc_test_alg *alg = f->alg;
	unsigned int tag_len = f->msg.tag_len;

	for (unsigned int len = 0; len <= 300; len++) {
		if (!range_has(&alg->len, len)) {
			check_refused(f, alg->aad.min, len, false);
			check_refused(f, alg->aad.min, len + tag_len, true);
		}
		if (f->tfm.aead && !range_has(&alg->aad, len)) {
			check_refused(f, len, alg->len.min, false);
			check_refused(f, len, alg->len.min + tag_len, true);
		}
		if (len < tag_len)
			check_refused(f, alg->aad.min, len, true);
	}
	if (alg->len.max < INT_MAX) {
		unsigned int beyond = alg->len.max + range_step(&alg->len);

		check_refused(f, alg->aad.min, beyond, false);
		check_refused(f, alg->aad.min, beyond + tag_len, true);
		check_refused(f, alg->aad.min, UINT_MAX, false);
		check_refused(f, alg->aad.min, UINT_MAX, true);
	}
	if (f->tfm.aead && alg->aad.max < INT_MAX) {
		check_refused(f, alg->aad.max + 1, alg->len.min, false);
		check_refused(f, UINT_MAX, alg->len.min + tag_len, true);
	}
	sc_new_message(f, 16, 64);
	sc_check_both_ways(f, (struct plan){ FLAT });
}
