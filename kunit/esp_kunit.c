// SPDX-License-Identifier: GPL-2.0-only
/* The esp() template, over every driver that it takes and some that it does not. */
#include "kunit/template.h"
#include "vectors/esp.gen.h"

#define ESP(inner, salt_len) {						\
	.name = "esp(" #inner ")", .instance = "esp(" #inner "-%s)",	\
	.levels = SC_TEST_AES_LEVELS, .aes_based = true,		\
	.key = { 32 + (salt_len), 32 + (salt_len) }, .iv_len = 8,	\
	.aad = { 16, 20, 4 }, .aad_ignored = 8,				\
	.len = SC_ANY, .tag = SC_ONLY(16), .cost = 4,			\
	SC_VECTORS(esp_##inner##_vectors),				\
}

static const struct sc_test_alg esp_algs[] = {
	ESP(lolmini_gcm, 8),
	ESP(loldouble_gcm, 24),
	ESP(loldouble_gcm_iv16, 8),
	ESP(loldouble_x4_gcm, 8),
	ESP(snowv_gcm, 8),
	ESP(snowvi_gcm, 8),
};

SC_TEST_SUITE(esp, esp_algs, SC_AEAD_CASES, SC_NO_CASES);

static int try_alloc(const char *name)
{
	struct crypto_aead *tfm = crypto_alloc_aead(name, 0, 0);

	if (IS_ERR(tfm))
		return PTR_ERR(tfm);
	crypto_free_aead(tfm);
	return 0;
}

static void only_our_gcm(struct kunit *test)
{
	static const char * const others[] = {
		"lolmini_nmh", "snow5g_nca4", "snow5g_nia4", "esp(snowv_gcm)", "gcm(aes)",
	};
	char name[CRYPTO_MAX_ALG_NAME];

	for (size_t i = 0; i < ARRAY_SIZE(others); i++) {
		snprintf(name, sizeof(name), "esp(%s)", others[i]);
		KUNIT_EXPECT_EQ_MSG(test, try_alloc(others[i]), 0, "%s", others[i]);
		KUNIT_EXPECT_NE_MSG(test, try_alloc(name), 0, "%s", name);
	}
	KUNIT_EXPECT_NE(test, try_alloc("esp(lolmini)"), 0);
	KUNIT_EXPECT_NE(test, try_alloc("esp(nothing)"), 0);
}

/* Two mistakes that are easy to make by hand */
static void key_needs_its_salt(struct kunit *test)
{
	struct crypto_aead *tfm = crypto_alloc_aead("esp(loldouble_gcm)", 0, 0);
	static const u8 key[56];

	KUNIT_ASSERT_NOT_ERR_OR_NULL(test, tfm);
	KUNIT_EXPECT_EQ(test, crypto_aead_setkey(tfm, key, 32), -EINVAL);
	KUNIT_EXPECT_EQ(test, crypto_aead_setkey(tfm, key, 40), -EINVAL);
	KUNIT_EXPECT_EQ(test, crypto_aead_setkey(tfm, key, 56), 0);
	crypto_free_aead(tfm);
}

static struct kunit_case esp_template_cases[] = {
	KUNIT_CASE(only_our_gcm),
	KUNIT_CASE(key_needs_its_salt),
	{}
};

static struct kunit_suite esp_template = {
	.name = "esp_template",
	.test_cases = esp_template_cases,
};

kunit_test_suites(&esp_drivers, &esp_template);

MODULE_DESCRIPTION("KUnit tests for the esp() template");
MODULE_LICENSE("GPL");
