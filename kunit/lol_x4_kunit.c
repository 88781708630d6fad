// SPDX-License-Identifier: GPL-2.0-only
/*
 * The four-lane algorithms are four calls of loldouble or loldouble_gcm under
 * distinct IVs, and nothing else. That equality is their security argument, so
 * the dealing and the IVs are written out here, and not taken from the product.
 */
#include <crypto/utils.h>
#include <linux/scatterlist.h>
#include <linux/sizes.h>

#include "kunit/library.h"

#define LANES		4
#define MAX_LEN		(3 * SZ_4K)

struct message {
	u8 key[STREAMCRYPT_KEY_SIZE], iv[LOLDOUBLE_X4_IV_SIZE];
	u8 aad[MAX_LEN], plain[MAX_LEN];
	u8 want[MAX_LEN], want_tag[16], got[MAX_LEN], got_tag[16];
	u8 lane_aad[MAX_LEN / LANES], lane_text[MAX_LEN / LANES];
};

/* Copies @lane's blocks of @string to @share, or back. Returns the share's length. */
static size_t deal(u8 *share, u8 *string, size_t len, int lane, bool back)
{
	size_t done = 0;

	for (size_t at = 16 * lane; at < len; at += 16 * LANES) {
		size_t n = min_t(size_t, len - at, 16);

		if (back)
			memcpy(string + at, share + done, n);
		else
			memcpy(share + done, string + at, n);
		done += n;
	}
	return done;
}

static void lane_iv(u8 iv[LOLDOUBLE_IV_SIZE], const struct message *m, int lane, bool gcm)
{
	memset(iv, 0, LOLDOUBLE_IV_SIZE);
	memcpy(iv, m->iv, 16);
	iv[16] = lane;
	iv[17] = LANES;
	iv[18] = gcm;
}

/* Fills m->want and m->want_tag. */
static void four_calls(struct kunit *test, struct message *m, size_t aad_len, size_t len,
		       bool gcm)
{
	memset(m->want_tag, 0, sizeof(m->want_tag));
	for (int lane = 0; lane < LANES; lane++) {
		u8 iv[LOLDOUBLE_IV_SIZE], tag[16];
		struct streamcrypt_msg msg = {
			.key = m->key, .key_len = sizeof(m->key), .iv = iv, .iv_len = sizeof(iv),
			.aad = m->lane_aad, .src = m->lane_text, .dst = m->lane_text,
			.aad_len = deal(m->lane_aad, m->aad, aad_len, lane, false),
			.len = deal(m->lane_text, m->plain, len, lane, false),
			.tag = tag, .tag_len = gcm ? sizeof(tag) : 0,
		};

		lane_iv(iv, m, lane, gcm);
		KUNIT_ASSERT_EQ(test, run_single(gcm ? &streamcrypt_loldouble_gcm :
						       &streamcrypt_loldouble, &msg, false), 0);
		deal(m->lane_text, m->want, len, lane, true);
		crypto_xor(m->want_tag, tag, msg.tag_len);
	}
}

static void expect_equal(struct kunit *test, const struct streamcrypt_alg *handle,
			 struct message *m, size_t aad_len, size_t len)
{
	struct streamcrypt_alg alg = *handle;
	struct streamcrypt_msg msg = {
		.key = m->key, .key_len = sizeof(m->key), .iv = m->iv, .iv_len = sizeof(m->iv),
		.aad = m->aad, .aad_len = aad_len, .dst = m->got, .len = len,
		.tag = m->got_tag, .tag_len = handle->kat->tag_len,
	};

	four_calls(test, m, aad_len, len, is_aead(&alg));
	for (alg.level = 0; alg.level < SC_LEVELS; alg.level++) {
		bool sealed, opened;

		if (!level_runs(alg.level))
			continue;
		msg.src = m->plain;
		sealed = !run_single(&alg, &msg, false) && !memcmp(m->got, m->want, len) &&
			 !memcmp(m->got_tag, m->want_tag, msg.tag_len);
		msg.src = m->got;
		opened = !run_single(&alg, &msg, true) && !memcmp(m->got, m->plain, len);
		KUNIT_ASSERT_TRUE_MSG(test, sealed && opened, "%s-%s %s: AAD %zu, text %zu",
				      alg.name, sc_level_name(alg.level),
				      sealed ? "opening" : "sealing", aad_len, len);
	}
	cond_resched();
}

/* A length that is near the end of a block, a row, a step or a piece, or anywhere */
static size_t some_length(struct rnd_state *rng, size_t most)
{
	size_t unit = 16 << sc_test_upto(rng, 8), len = sc_test_upto(rng, most);

	if (sc_test_upto(rng, 2) && len > unit)
		len = round_down(len - 1, unit) + sc_test_upto(rng, 2) - 1;
	return len;
}

static void equals_four_calls(struct kunit *test, const struct streamcrypt_alg *alg)
{
	/* Every length to two steps and a block; a slow machine takes a sample. */
	unsigned int short_lens = 273, stride = DIV_ROUND_UP(short_lens, sc_test_trials(short_lens));
	struct message *m = zalloc(test, sizeof(*m));
	bool gcm = is_aead(alg);
	struct rnd_state rng;

	prandom_seed_state(&rng, gcm);
	prandom_bytes_state(&rng, m, offsetof(struct message, want));
	for (size_t len = 0; len < short_lens; len += stride) {
		expect_equal(test, alg, m, gcm ? len * 7 % short_lens : 0, len);
		prandom_bytes_state(&rng, m, offsetof(struct message, aad));
	}
	for (unsigned int i = sc_test_trials(120); i--;) {
		size_t aad_len = some_length(&rng, i % 4 ? 130 : MAX_LEN);

		expect_equal(test, alg, m, gcm ? aad_len : 0,
			     some_length(&rng, i % 2 ? SZ_4K : MAX_LEN));
		prandom_bytes_state(&rng, m, offsetof(struct message, aad));
	}
}

static void bare_is_four_calls(struct kunit *test)
{
	equals_four_calls(test, &streamcrypt_loldouble_x4);
}

static void gcm_is_four_calls(struct kunit *test)
{
	equals_four_calls(test, &streamcrypt_loldouble_x4_gcm);
}

/* Seals no text, and AAD that is @len bytes at @aad @repeats times over. */
static void seal_repeated(struct kunit *test, const char *name, const u8 *key, u8 *iv, u8 *aad,
			  size_t len, unsigned int repeats, u8 *tag)
{
	struct scatterlist *sg = kvmalloc_array(repeats + 1, sizeof(*sg), GFP_KERNEL);
	struct crypto_aead *tfm = crypto_alloc_aead(name, 0, CRYPTO_ALG_ASYNC);
	struct aead_request *req = IS_ERR(tfm) ? NULL : aead_request_alloc(tfm, GFP_KERNEL);
	int err = sg && req ? crypto_aead_setkey(tfm, key, STREAMCRYPT_KEY_SIZE) : -ENOMEM;

	if (!err) {
		sg_init_table(sg, repeats + 1);
		for (unsigned int i = 0; i < repeats; i++)
			sg_set_buf(&sg[i], aad, len);
		sg_set_buf(&sg[repeats], tag, 16);
		aead_request_set_callback(req, CRYPTO_TFM_REQ_MAY_SLEEP, NULL, NULL);
		aead_request_set_ad(req, len * repeats);
		aead_request_set_crypt(req, sg, sg, 0, iv);
		err = crypto_aead_encrypt(req);
	}
	aead_request_free(req);
	if (!IS_ERR(tfm))
		crypto_free_aead(tfm);
	kvfree(sg);
	KUNIT_ASSERT_EQ(test, err, 0);
}

/* Each lane's share has more bits than 32 can count. */
static void long_shares(struct kunit *test)
{
	const unsigned int repeats = SZ_2G / MAX_LEN + 1;
	struct message *m = zalloc(test, sizeof(*m));
	u8 iv[LOLDOUBLE_IV_SIZE];
	struct rnd_state rng;

	if (sc_test_trials(100) < 100 || streamcrypt_loldouble_x4_gcm.level == SC_GENERIC)
		kunit_skip(test, "4 GiB takes too long on this machine");
	prandom_seed_state(&rng, 0);
	prandom_bytes_state(&rng, m, offsetof(struct message, want));
	for (int lane = 0; lane < LANES; lane++) {
		size_t len = deal(m->lane_aad, m->aad, MAX_LEN, lane, false);

		lane_iv(iv, m, lane, true);
		seal_repeated(test, "loldouble_gcm", m->key, iv, m->lane_aad, len, repeats,
			      m->got_tag);
		crypto_xor(m->want_tag, m->got_tag, 16);
	}
	seal_repeated(test, "loldouble_x4_gcm", m->key, m->iv, m->aad, MAX_LEN, repeats,
		      m->got_tag);
	KUNIT_EXPECT_EQ(test, memcmp(m->got_tag, m->want_tag, 16), 0);
}

/* A &struct streamcrypt_stream has room for one lane. */
static void no_stream(struct kunit *test)
{
	const struct sc_vector *v = streamcrypt_loldouble_x4.kat;
	struct streamcrypt_stream stream = {};

	KUNIT_EXPECT_EQ(test, streamcrypt_init(&stream, &streamcrypt_loldouble_x4, v->key,
					       v->key_len, v->iv, v->iv_len), -EINVAL);
	KUNIT_EXPECT_NULL(test, memchr_inv(&stream, 0, sizeof(stream)));
}

static struct kunit_case lol_x4_cases[] = {
	KUNIT_CASE(bare_is_four_calls),
	KUNIT_CASE(gcm_is_four_calls),
	KUNIT_CASE(long_shares),
	KUNIT_CASE(no_stream),
	{}
};

static struct kunit_suite lol_x4_suite = {
	.name = "lol_x4",
	.test_cases = lol_x4_cases,
};

kunit_test_suites(&lol_x4_suite);

MODULE_DESCRIPTION("KUnit tests that the four lanes are four plain calls");
MODULE_LICENSE("GPL");
