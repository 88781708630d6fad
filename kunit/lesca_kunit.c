// SPDX-License-Identifier: GPL-2.0-only
/* The drivers of lesca.ko, which must first be loaded with allow_insecure=1. */
#include <crypto/hash.h>
#include <crypto/sha2.h>
#include <linux/scatterlist.h>

#include "generic/lesca.h"
#include "kunit/work.h"
#include "vectors/lesca.gen.h"

#define UPDATE_BYTES	(LESCA_UPDATE_INTERVAL * LESCA_BLOCK_SIZE)
#define FIRST_UPDATE	(UPDATE_BYTES - LESCA_BLOCK_SIZE)

static const struct sc_test_alg lesca_algs[] = { {
	.name = "lesca",
	.levels = BIT(SC_AVX512) | BIT(SC_NEON),
	.key = { 16, 32, 8 },
	.iv_len = 16,
	.len = SC_ANY,
	.chaining = SC_TICKETS,
	SC_VECTORS(lesca_vectors),
} };

SC_TEST_SUITE(lesca, lesca_algs, SC_NO_CASES, SC_CHAINING_CASES);

/* The ordinary vectors end before the first Update. */
static const struct long_vector {
	u8 key[LESCA_MAX_KEY_SIZE], iv[LESCA_IV_SIZE], sha256[SHA256_DIGEST_SIZE];
	unsigned int key_len, len;
} long_vectors[] = {
#include "vectors/lesca-long.gen.h"
};

/* Requests end at byte @cut and every UPDATE_BYTES after it. */
static int make_keystream(struct crypto_sync_skcipher *tfm,
			  const struct long_vector *v, u8 *out, unsigned int cut)
{
	SYNC_SKCIPHER_REQUEST_ON_STACK(req, tfm);
	int err = crypto_sync_skcipher_setkey(tfm, v->key, v->key_len);
	u8 iv[LESCA_IV_SIZE];
	struct scatterlist sg;

	memcpy(iv, v->iv, sizeof(iv));
	memset(out, 0, v->len);
	skcipher_request_set_sync_tfm(req, tfm);
	skcipher_request_set_callback(req, CRYPTO_TFM_REQ_MAY_SLEEP, NULL, NULL);
	for (unsigned int at = 0; at < v->len && !err; at = cut, cut += UPDATE_BYTES) {
		unsigned int len = min(cut, v->len) - at;

		sg_init_one(&sg, out + at, len);
		skcipher_request_set_crypt(req, &sg, &sg, len, iv);
		err = crypto_skcipher_encrypt(req);
	}
	return err;
}

static void check_long_vector(struct kunit *test, struct crypto_sync_skcipher *tfm,
			      struct crypto_shash *sha256, const struct long_vector *v)
{
	const unsigned int cuts[] = {
		v->len, FIRST_UPDATE - LESCA_BLOCK_SIZE, FIRST_UPDATE - 1,
		FIRST_UPDATE, FIRST_UPDATE + 1, FIRST_UPDATE + LESCA_BLOCK_SIZE,
	};
	u8 *out = kunit_kmalloc(test, v->len, GFP_KERNEL);
	u8 digest[SHA256_DIGEST_SIZE] = {};

	KUNIT_EXPECT_NOT_ERR_OR_NULL(test, out);
	for (size_t i = 0; out && i < ARRAY_SIZE(cuts); i++) {
		KUNIT_EXPECT_EQ(test, make_keystream(tfm, v, out, cuts[i]), 0);
		KUNIT_EXPECT_EQ(test, crypto_shash_tfm_digest(sha256, out, v->len, digest), 0);
		KUNIT_EXPECT_EQ_MSG(test, memcmp(digest, v->sha256, sizeof(digest)), 0,
				    "key of %u bytes, first cut at %u", v->key_len, cuts[i]);
	}
}

static void long_known_answers(struct kunit *test)
{
	const struct sc_test_driver *driver = test->param_value;
	struct crypto_sync_skcipher *tfm;
	struct crypto_shash *sha256;
	char name[32];

	snprintf(name, sizeof(name), "lesca-%s", sc_level_name(driver->level));
	tfm = crypto_alloc_sync_skcipher(name, 0, 0);
	KUNIT_ASSERT_NOT_ERR_OR_NULL(test, tfm);
	sha256 = crypto_alloc_shash("sha256", 0, 0);
	KUNIT_EXPECT_NOT_ERR_OR_NULL(test, sha256);
	if (!IS_ERR(sha256)) {
		for (size_t i = 0; i < ARRAY_SIZE(long_vectors); i++)
			check_long_vector(test, tfm, sha256, &long_vectors[i]);
		crypto_free_shash(sha256);
	}
	crypto_free_sync_skcipher(tfm);
}

/* The state keeps unused keystream, so only the number of segments could lengthen a section. */
static void sections_end_among_short_segments(struct kunit *test)
{
	const struct sc_test_driver *driver = test->param_value;

	tally_request(test, "lesca", driver->level, LESCA_MIN_KEY_SIZE, WORK_BYTES, 1, false);
}

static struct kunit_case lesca_update_cases[] = {
	KUNIT_CASE_PARAM(sections_end_among_short_segments, sc_test_drivers_SIMD),
	KUNIT_CASE_PARAM(long_known_answers, sc_test_drivers_EVERY),
	{}
};

static struct kunit_suite lesca_update = {
	.name = "lesca_update",
	.test_cases = lesca_update_cases,
};

kunit_test_suites(&lesca_drivers, &lesca_update);

MODULE_DESCRIPTION("KUnit tests for the LESCA drivers");
MODULE_LICENSE("GPL");
