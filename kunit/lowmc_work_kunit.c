// SPDX-License-Identifier: GPL-2.0-only
/* targets: uml x86_64* arm64* i386 debug */
/* Bochs gets GFNI wrong, so the -avx512 drivers fail their self-test there. */

/* How many steps LowMC takes, in all and in one SIMD section. */
#include <crypto/internal/cipher.h>

#include "families/lowmc/impls.h"
#include "kunit/sliced_levels.h"
#include "kunit/work.h"

/* A step is one block, or one run of a kernel. Each has one product with the last layer. */
static const struct lowmc_instance *instance;
static const struct lowmc_impl *real, *saved[SC_LEVELS];
static struct lowmc_kernel counting_kernels[2];
static struct lowmc_impl counting;

static void count_block(u8 *sum, const u8 *matrix, const u8 *x, unsigned int bytes,
			unsigned int panels)
{
	note_work(matrix == instance->last || matrix == instance->last + instance->n * bytes);
	real->mul(sum, matrix, x, bytes, panels);
}

static void count_widest(u8 *out, const u8 *in, const u8 *matrix, unsigned int bytes)
{
	note_work(1);
	real->kernel->mul(out, in, matrix, bytes);
}

static void count_narrower(u8 *out, const u8 *in, const u8 *matrix, unsigned int bytes)
{
	note_work(1);
	real->kernel->narrower->mul(out, in, matrix, bytes);
}

static void count_steps_at(enum sc_level level)
{
	real = saved[level];
	counting = *real;
	counting.mul = count_block;
	if (real->kernel) {
		counting_kernels[0] = *real->kernel;
		counting_kernels[0].mul = count_widest;
		counting.kernel = &counting_kernels[0];
	}
	if (real->kernel && real->kernel->narrower) {
		counting_kernels[1] = *real->kernel->narrower;
		counting_kernels[1].mul = count_narrower;
		counting_kernels[0].narrower = &counting_kernels[1];
	}
	lowmc_impls[level] = &counting;
}

static int save_impls(struct kunit *test)
{
	memcpy(saved, lowmc_impls, sizeof(saved));
	return 0;
}

static void restore_impls(struct kunit *test)
{
	memcpy(lowmc_impls, saved, sizeof(saved));
}

/* At most 100 microseconds, at the nanoseconds that a round of a step takes on Zen 5 */
static void expect_short_sections(struct kunit *test, unsigned int cut)
{
	unsigned int step_ns = (instance->r + 2) * (instance->s == 3 ? 17 : 53);

	KUNIT_EXPECT_GT(test, tally.total, 0);
	if (tally.sections)
		KUNIT_EXPECT_LE_MSG(test, tally.most_in_section, max(1U, 100000 / step_ns),
				    "%u-%u-%u in segments of %u", instance->n, instance->s,
				    instance->r, cut);
}

static void check_driver(struct kunit *test, const char *mode, const struct lowmc_instance *inst)
{
	static const u16 cuts[] = { 1, 33, SC_PIECE };
	const unsigned int bytes = inst->n / 8, blocks = SC_PIECE / bytes;
	enum sc_level level = level_of(test);
	char stem[32];

	snprintf(stem, sizeof(stem), "%s-lowmc_%u_%u_%u", mode, inst->n, inst->s, inst->r);
	instance = inst;
	count_steps_at(level);
	for (int i = 0; i < ARRAY_SIZE(cuts); i++) {
		tally_request(test, stem, level, bytes, blocks * bytes, cuts[i], i & 1);
		expect_short_sections(test, cuts[i]);
		KUNIT_EXPECT_LE_MSG(test, tally.total, blocks, "%s in segments of %u", stem,
				    cuts[i]);
	}
}

static void counter_mode_is_bounded_however_it_is_cut(struct kunit *test)
{
	check_driver(test, "ctr", &lowmc_192_3_413);
	check_driver(test, "ctr", &lowmc_256_3_537);
}

static void ecb_is_bounded_however_it_is_cut(struct kunit *test)
{
	check_driver(test, "ecb", &lowmc_256_3_537);
}

static void the_bare_cipher_takes_one_block_a_section(struct kunit *test)
{
	enum sc_level level = level_of(test);
	struct crypto_cipher *tfm;
	u8 block[16] = {};
	char driver[32];

	snprintf(driver, sizeof(driver), "lowmc_128_3_287-%s", sc_level_name(level));
	tfm = crypto_alloc_cipher(driver, 0, 0);
	KUNIT_ASSERT_NOT_ERR_OR_NULL(test, tfm);
	KUNIT_EXPECT_EQ(test, crypto_cipher_setkey(tfm, block, sizeof(block)), 0);
	instance = &lowmc_128_3_287;
	count_steps_at(level);
	start_tally();
	crypto_cipher_encrypt_one(tfm, block, block);
	crypto_cipher_decrypt_one(tfm, block, block);
	stop_tally();
	crypto_free_cipher(tfm);
	KUNIT_EXPECT_EQ(test, tally.total, 2);
	KUNIT_EXPECT_EQ(test, tally.sections, level == SC_GENERIC ? 0 : 2);
}

static void check_library(struct kunit *test, const struct lowmc_instance *inst,
			  unsigned int blocks)
{
	struct lowmc_key *key = kunit_kzalloc(test, sizeof(*key), GFP_KERNEL);
	u8 *text = kunit_kzalloc(test, blocks * inst->n / 8, GFP_KERNEL);

	KUNIT_ASSERT_TRUE(test, key && text);
	instance = inst;
	KUNIT_ASSERT_EQ(test, lowmc_setkey(key, inst, text, inst->n / 8), 0);
	start_tally();
	lowmc_encrypt(key, text, text, blocks);
	lowmc_decrypt(key, text, text, blocks);
	stop_tally();
	expect_short_sections(test, 0);
	KUNIT_EXPECT_EQ(test, tally.total, 2 * blocks);
	KUNIT_EXPECT_NULL(test, memchr_inv(text, 0, blocks * inst->n / 8));
}

static void check_sampled(struct kunit *test, unsigned int s, unsigned int r, unsigned int blocks)
{
	struct lowmc_instance *inst = lowmc_sample(128, s, r, NULL);

	KUNIT_ASSERT_NOT_ERR_OR_NULL(test, inst);
	check_library(test, inst, blocks);
	lowmc_free(inst);
}

/* These have no kernel, so the same code can do the counting at whatever level the library has. */
static void single_blocks_are_bounded_in_the_library(struct kunit *test)
{
	count_steps_at(SC_GENERIC);
	for (enum sc_level level = 0; level < SC_LEVELS; level++)
		lowmc_impls[level] = &counting;
	check_library(test, &lowmc_128_30_20, 256);
	check_sampled(test, 6, 500, 8);
	check_sampled(test, 3, 1000, 12);
	if (!tally.sections)
		kunit_skip(test, "the library has only C on this CPU, and so no sections");
}

static struct kunit_case cases[] = {
	LEVEL_CASE(counter_mode_is_bounded_however_it_is_cut),
	LEVEL_CASE(ecb_is_bounded_however_it_is_cut),
	LEVEL_CASE(the_bare_cipher_takes_one_block_a_section),
	KUNIT_CASE(single_blocks_are_bounded_in_the_library),
	{}
};

static struct kunit_suite suite = {
	.name = "lowmc_work",
	.init = save_impls,
	.exit = restore_impls,
	.test_cases = cases,
};

kunit_test_suite(suite);

MODULE_DESCRIPTION("KUnit tests of how much work LowMC does");
/* MODULE_IMPORT_NS() wants quotes from Linux 6.13 on, and refuses them before. */
MODULE_INFO(import_ns, "CRYPTO_INTERNAL");
MODULE_LICENSE("GPL");
