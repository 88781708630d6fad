// SPDX-License-Identifier: GPL-2.0-only
/* How many blocks Twinkle computes, in all and in one SIMD section. */
#include "families/twinkle/impls.h"
#include "kunit/sliced_levels.h"
#include "kunit/work.h"

static const struct twinkle_impl *real;

static void count_one(const struct twinkle_key *key, const u8 *iv, u8 *out,
		      unsigned int half_rounds)
{
	note_work(1);
	real->prf(key, iv, out, half_rounds);
}

static void count_many(const struct twinkle_key *key, u8 *scratch, unsigned int half_rounds)
{
	note_work(real->wide_blocks);
	real->prf_wide(key, scratch, half_rounds);
}

static void counter_mode_is_bounded_however_it_is_cut(struct kunit *test)
{
	static const u16 cuts[] = { 1, 31, 33, 143, 145, 1000, WORK_BYTES };
	enum sc_level level = level_of(test);
	struct twinkle_impl counting = *twinkle_impls[level];

	real = twinkle_impls[level];
	counting.prf = count_one;
	counting.prf_wide = real->prf_wide ? count_many : NULL;
	twinkle_impls[level] = &counting;
	for (int i = 0; i < ARRAY_SIZE(cuts); i++) {
		tally_request(test, "ctr-twinkle256", level, TWINKLE_KEY_SIZE, WORK_BYTES, cuts[i],
			      false);
		/* Longer segments go in batches, whose spare lanes count too. */
		if (cuts[i] < 2 * TWINKLE_BLOCK_SIZE)
			KUNIT_EXPECT_EQ_MSG(test, tally.total,
					    DIV_ROUND_UP(WORK_BYTES, TWINKLE_BLOCK_SIZE),
					    "segments of %u", cuts[i]);
		/* A block of twinkle256 takes under a microsecond. */
		if (level != SC_GENERIC)
			KUNIT_EXPECT_LE_MSG(test, tally.most_in_section, 100, "segments of %u",
					    cuts[i]);
	}
	twinkle_impls[level] = real;
}

static struct kunit_case cases[] = {
	LEVEL_CASE(counter_mode_is_bounded_however_it_is_cut),
	{}
};

static struct kunit_suite suite = { .name = "twinkle_work", .test_cases = cases };
kunit_test_suite(suite);

MODULE_DESCRIPTION("KUnit tests of how much work Twinkle does");
MODULE_LICENSE("GPL");
