// SPDX-License-Identifier: GPL-2.0-only
/* The drivers of twinkle.ko. */
#include "kunit/twinkle_common.h"

#define LEVELS	(BIT(SC_AVX2) | BIT(SC_AVX512) | BIT(SC_NEON))

/* Emulated guests run thinner sweeps. */
#define COST(native)	((native) * (IS_ENABLED(CONFIG_UML) ? 1 : 4))

#define AEAD(variant, line, tag_len) {						\
	.name = "twinkle" #variant, .levels = LEVELS, .cost = COST(2),	\
	.key = SC_ONLY(160 + (line)), .iv_len = 16,				\
	.tag = SC_ONLY(tag_len), .len = SC_ONLY(line),				\
	SC_VECTORS(twinkle_ae_##variant##_vectors) }

#define CTR(bits, alg_cost) {							\
	.name = "ctr(twinkle" #bits ")", .levels = LEVELS, .cost = alg_cost,	\
	.key = SC_ONLY(160), .iv_len = 16, .len = SC_ANY,			\
	.chaining = SC_COUNTER, .counter_block = 144,				\
	SC_VECTORS(ctr_twinkle##bits##_vectors) }

static const struct sc_test_alg algs[] = {
	AEAD(512a, 64, 8), AEAD(512b, 64, 16), AEAD(512c, 64, 16),
	AEAD(1024a, 128, 8), AEAD(1024b, 128, 16), AEAD(1024c, 128, 16),
	CTR(128, COST(1)), CTR(256, COST(2)),
};

SC_TEST_SUITE(twinkle, algs, SC_AEAD_CASES, SC_CHAINING_CASES);

/* The template has no hashes, so twinkle_pa gets its own cases. */
static struct shash_desc *pa_open(struct kunit *test)
{
	char name[CRYPTO_MAX_ALG_NAME];
	struct crypto_shash *tfm;
	struct shash_desc *desc;

	snprintf(name, sizeof(name), "twinkle_pa-%s", sc_level_name(level_of(test)));
	tfm = crypto_alloc_shash(name, 0, 0);
	KUNIT_ASSERT_NOT_ERR_OR_NULL(test, tfm);
	test->priv = tfm;
	desc = zeros(test, sizeof(*desc) + crypto_shash_descsize(tfm));
	desc->tfm = tfm;
	return desc;
}

static void pa_close(struct kunit *test)
{
	crypto_free_shash(test->priv);
	test->priv = NULL;
}

static void pa_known_answers(struct kunit *test)
{
	struct shash_desc *desc = pa_open(test);
	u8 *state = zeros(test, crypto_shash_statesize(desc->tfm));
	u8 tag[5];

	KUNIT_ASSERT_EQ(test, crypto_shash_digestsize(desc->tfm), 4);
	for_each_vector(v, VECTORS(twinkle_pa)) {
		KUNIT_ASSERT_EQ(test, crypto_shash_setkey(desc->tfm, v->key, v->key_len), 0);
		memset(tag, POISON, sizeof(tag));
		KUNIT_EXPECT_EQ(test, crypto_shash_digest(desc, v->plaintext, 16, tag), 0);
		KUNIT_EXPECT_TRUE(test, holds(tag, sizeof(tag), v->tag, 4));

		/* In two pieces, with the state saved and lost in between */
		for (unsigned int cut = 0; cut <= 16; cut++) {
			memset(tag, POISON, sizeof(tag));
			KUNIT_EXPECT_EQ(test, crypto_shash_init(desc) ?:
					crypto_shash_update(desc, v->plaintext, cut) ?:
					crypto_shash_export(desc, state) ?:
					crypto_shash_init(desc) ?:
					crypto_shash_import(desc, state) ?:
					crypto_shash_finup(desc, v->plaintext + cut, 16 - cut, tag),
					0);
			KUNIT_EXPECT_TRUE_MSG(test, holds(tag, sizeof(tag), v->tag, 4),
					      "cut at %u", cut);
		}
	}
}

static void pa_bad_lengths(struct kunit *test)
{
	struct shash_desc *desc = pa_open(test);
	const u8 *data = zeros(test, 300);
	u8 tag[4];

	memset(tag, POISON, sizeof(tag));
	for (unsigned int len = 0; len < 300; len++)
		KUNIT_EXPECT_EQ(test, crypto_shash_setkey(desc->tfm, data, len),
				len == 160 ? 0 : -EINVAL);
	KUNIT_ASSERT_EQ(test, crypto_shash_setkey(desc->tfm, data, 160), 0);

	for (unsigned int len = 0; len < 300; len++) {
		if (len == 16)
			continue;
		KUNIT_EXPECT_EQ(test, crypto_shash_digest(desc, data, len, tag), -EINVAL);
		KUNIT_EXPECT_EQ(test, crypto_shash_init(desc), 0);
		KUNIT_EXPECT_EQ(test, crypto_shash_update(desc, data, len), len < 16 ? 0 : -EINVAL);
		KUNIT_EXPECT_EQ(test, crypto_shash_final(desc, tag), -EINVAL);
	}

	/* A caller that ignores the refusal of a 17th byte gets no tag for the first 16. */
	KUNIT_EXPECT_EQ(test, crypto_shash_init(desc) ?: crypto_shash_update(desc, data, 16), 0);
	KUNIT_EXPECT_EQ(test, crypto_shash_update(desc, data, 1), -EINVAL);
	KUNIT_EXPECT_EQ(test, crypto_shash_final(desc, tag), -EINVAL);
	KUNIT_EXPECT_NULL(test, memchr_inv(tag, POISON, sizeof(tag)));
}

static struct kunit_case pa_cases[] = {
	LEVEL_CASE(pa_known_answers),
	LEVEL_CASE(pa_bad_lengths),
	{}
};

static struct kunit_suite pa_suite = {
	.name = "twinkle_pa",
	.exit = pa_close,
	.test_cases = pa_cases,
};

kunit_test_suites(&twinkle_drivers, &pa_suite);

MODULE_DESCRIPTION("KUnit tests for the Twinkle drivers");
MODULE_LICENSE("GPL");
