// SPDX-License-Identifier: GPL-2.0-only
/* hbsh(loldouble_x4): its drivers, its AES, what makes it safe for disks, and its library. */
#include <linux/bitops.h>
#include <linux/scatterlist.h>

#include "kunit/streams.h"
#include "modes/hbsh.h"
#include "vectors/hbsh-loldouble-x4.gen.h"

#define SECTOR	4096
#define TWEAK	STREAMCRYPT_HBSH_TWEAK_SIZE
#define POISON	0xa5

static const struct sc_test_alg hbsh_algs[] = {
	STREAM("hbsh(loldouble_x4)", TWEAK, hbsh_loldouble_x4_vectors, .len = { 16, UINT_MAX }),
};

SC_TEST_SUITE(hbsh, hbsh_algs, SC_NO_CASES, SC_NO_CASES);

/* One driver with a random key, and a random message with its tweak behind it */
struct probe {
	struct kunit *test;
	struct crypto_skcipher *tfm;
	struct skcipher_request *req;
	struct rnd_state rng;
	u8 key[STREAMCRYPT_KEY_SIZE];
	u8 in[2][SECTOR + TWEAK], out[2][SECTOR];
};

static enum sc_level level_of(struct kunit *test)
{
	const struct sc_test_driver *driver = test->param_value;
	const char *lacks = sc_test_cpu_lacks(driver->level, true);

	if (lacks)
		kunit_skip(test, "the CPU lacks %s", lacks);
	return driver->level;
}

static struct probe *open_probe(struct kunit *test)
{
	struct probe *p = kunit_kzalloc(test, sizeof(*p), GFP_KERNEL);
	char name[CRYPTO_MAX_ALG_NAME];

	KUNIT_ASSERT_NOT_NULL(test, p);
	snprintf(name, sizeof(name), "hbsh-loldouble_x4-%s", sc_level_name(level_of(test)));
	p->test = test;
	p->tfm = crypto_alloc_skcipher(name, 0, CRYPTO_ALG_ASYNC);
	KUNIT_ASSERT_NOT_ERR_OR_NULL(test, p->tfm);
	test->priv = p;
	p->req = skcipher_request_alloc(p->tfm, GFP_KERNEL);
	KUNIT_ASSERT_NOT_NULL(test, p->req);
	prandom_seed_state(&p->rng, 1);
	prandom_bytes_state(&p->rng, p->key, sizeof(p->key));
	prandom_bytes_state(&p->rng, p->in, sizeof(p->in));
	KUNIT_ASSERT_EQ(test, crypto_skcipher_setkey(p->tfm, p->key, sizeof(p->key)), 0);
	return p;
}

static void close_probe(struct kunit *test)
{
	struct probe *p = test->priv;

	if (!p)
		return;
	skcipher_request_free(p->req);
	crypto_free_skcipher(p->tfm);
	test->priv = NULL;
}

/* From the text and tweak of in[@i] to out[@i] */
static int request(struct probe *p, int i, size_t len, bool decrypt, u32 flags)
{
	struct scatterlist src, dst;

	cond_resched();
	sg_init_one(&src, p->in[i], len);
	sg_init_one(&dst, p->out[i], len);
	skcipher_request_set_callback(p->req, flags, NULL, NULL);
	skcipher_request_set_crypt(p->req, &src, &dst, len, p->in[i] + len);
	return decrypt ? crypto_skcipher_decrypt(p->req) : crypto_skcipher_encrypt(p->req);
}

static void run(struct probe *p, int i, size_t len, bool decrypt)
{
	KUNIT_ASSERT_EQ(p->test, request(p, i, len, decrypt, 0), 0);
}

/*
 * Whether @a and @b differ as random strings do: in every whole block, and in half
 * their bits, to within six standard deviations.
 */
static bool unrelated(const u8 *a, const u8 *b, size_t len)
{
	long excess = -4 * (long)len;

	for (size_t at = 0; at + 16 <= len; at += 16)
		if (!memcmp(a + at, b + at, 16))
			return false;
	for (size_t at = 0; at < len; at++)
		excess += hweight8(a[at] ^ b[at]);
	return excess * excess <= 6 * 6 * 2 * len;
}

#define AES(level)	{ sc_aes256_encrypt_##level, sc_aes256_decrypt_##level }

static const struct {
	sc_aes256_fn *encrypt, *decrypt;
} aes_code[SC_LEVELS] = {
	[SC_GENERIC] = AES(generic),
#if defined(SC_X86)
	[SC_AESNI ... SC_AVX512] = AES(aesni),
#elif defined(SC_ARM64)
	[SC_NEON] = AES(neon),
	[SC_CE] = AES(ce),
#endif
};

/* FIPS 197, appendix C.3. Going on for 256 blocks reaches every entry of the S-boxes. */
static void aes_is_fips_197(struct kunit *test)
{
	static const u8 plain[] =
		"\x00\x11\x22\x33\x44\x55\x66\x77\x88\x99\xaa\xbb\xcc\xdd\xee\xff";
	static const u8 once[] =
		"\x8e\xa2\xb7\xca\x51\x67\x45\xbf\xea\xfc\x49\x90\x4b\x49\x60\x89";
	/* The last block of "openssl enc -aes-256-cbc" on 4096 zeros, with the IV "plain" */
	static const u8 last[] =
		"\x0b\x6d\x78\xcf\x43\x02\xe1\x09\x54\xf1\x80\x22\x43\x8a\x53\x1e";
	struct sc_aes256 *aes = kunit_kzalloc(test, sizeof(*aes), GFP_KERNEL);
	enum sc_level level = level_of(test);
	u8 key[32], first[16], block[16], back[16];
	struct sc_simd simd;

	KUNIT_ASSERT_NOT_NULL(test, aes);
	for (int i = 0; i < sizeof(key); i++)
		key[i] = i;
	sc_aes256_setkey(aes, key);

	sc_simd_begin(&simd, level, false);
	aes_code[simd.level].encrypt(aes, first, plain);
	memcpy(block, first, 16);
	for (int i = 1; i < 256; i++)
		aes_code[simd.level].encrypt(aes, block, block);
	aes_code[simd.level].decrypt(aes, back, last);
	for (int i = 1; i < 256; i++)
		aes_code[simd.level].decrypt(aes, back, back);
	sc_simd_end(&simd);

	KUNIT_EXPECT_EQ(test, simd.level, level);
	KUNIT_EXPECT_EQ(test, memcmp(first, once, 16), 0);
	KUNIT_EXPECT_EQ(test, memcmp(block, last, 16), 0);
	KUNIT_EXPECT_EQ(test, memcmp(back, plain, 16), 0);
}

static void flip_each_bit(struct probe *p, size_t len, bool decrypt, size_t stride)
{
	run(p, 0, len, decrypt);
	memcpy(p->in[1], p->in[0], len + TWEAK);
	for (size_t bit = 0; bit < 8 * (len + TWEAK); bit += stride) {
		p->in[1][bit / 8] ^= BIT(bit % 8);
		run(p, 1, len, decrypt);
		p->in[1][bit / 8] ^= BIT(bit % 8);
		KUNIT_ASSERT_TRUE_MSG(p->test, unrelated(p->out[0], p->out[1], len),
				      "%scrypting %zu bytes, bit %zu of text and tweak",
				      decrypt ? "de" : "en", len, bit);
	}
}

/* Natively that is every bit up to a small sector, and one in each block of a large one. */
static void one_bit_changes_half(struct kunit *test)
{
	size_t thinning = 2 * (1000 / sc_test_trials(1000)) - 1;
	struct probe *p = open_probe(test);

	for (int decrypt = 0; decrypt < 2; decrypt++) {
		flip_each_bit(p, 16, decrypt, thinning);
		flip_each_bit(p, 33, decrypt, thinning);
		flip_each_bit(p, 512, decrypt, thinning);
		flip_each_bit(p, SECTOR, decrypt, 127 * thinning);
	}
}

/* Under a stream cipher, the XOR of two ciphertexts would be that of the plaintexts. */
static void rewrites_have_no_xor_relation(struct kunit *test)
{
	struct probe *p = open_probe(test);

	for (size_t len = 512; len <= SECTOR; len *= 2) {
		/* New data in the whole sector, then in all but the last block, and so on */
		for (size_t kept = 0; kept < len; kept = 4 * kept + 16) {
			memcpy(p->in[1], p->in[0], len + TWEAK);
			prandom_bytes_state(&p->rng, p->in[1], len - kept);
			for (int i = 0; i < 2; i++) {
				run(p, i, len, false);
				crypto_xor(p->out[i], p->in[i], len);
			}
			KUNIT_ASSERT_TRUE_MSG(test, unrelated(p->out[0], p->out[1], len),
					      "%zu bytes, of which %zu stay", len, kept);
		}
	}
}

static void pieces_are_refused(struct kunit *test)
{
	struct probe *p;

	if (!SC_REQ_PIECE)
		kunit_skip(test, "this kernel does not mark pieces");
	p = open_probe(test);
	memcpy(p->in[1], p->in[0], sizeof(p->in[0]));
	memset(p->out[0], POISON, SECTOR);
	for (u32 flag = 1; flag; flag <<= 1)
		for (int decrypt = 0; decrypt < 2 && flag & SC_REQ_PIECE; decrypt++)
			KUNIT_EXPECT_EQ(test, request(p, 0, SECTOR, decrypt, flag), -EINVAL);
	KUNIT_EXPECT_NULL(test, memchr_inv(p->out[0], POISON, SECTOR));
	KUNIT_EXPECT_EQ(test, memcmp(p->in[0], p->in[1], sizeof(p->in[0])), 0);
}

static struct streamcrypt_hbsh_key *new_key(struct kunit *test)
{
	struct streamcrypt_hbsh_key *key = kunit_kzalloc(test, sizeof(*key), GFP_KERNEL);

	KUNIT_ASSERT_NOT_NULL(test, key);
	return key;
}

/* Sectors may have code of their own, so every driver meets the library at each such length. */
static void library_agrees_on_sectors(struct kunit *test)
{
	struct streamcrypt_hbsh_key *key = new_key(test);
	struct probe *p = open_probe(test);
	const u8 *in = p->in[0];
	u8 *out = p->out[1];

	KUNIT_ASSERT_EQ(test, streamcrypt_hbsh_setkey(key, p->key, sizeof(p->key)), 0);
	for (size_t len = SC_POLYVAL_ROW; len <= SECTOR; len += SC_POLYVAL_ROW) {
		run(p, 0, len, false);
		KUNIT_ASSERT_EQ(test, streamcrypt_hbsh_encrypt(key, out, in, len, in + len), 0);
		KUNIT_ASSERT_EQ_MSG(test, memcmp(out, p->out[0], len), 0, "%zu bytes", len);
		KUNIT_ASSERT_EQ(test, streamcrypt_hbsh_decrypt(key, out, out, len, in + len), 0);
		KUNIT_ASSERT_EQ_MSG(test, memcmp(out, in, len), 0, "%zu bytes", len);
	}
}

static void library_refuses_bad_input(struct kunit *test)
{
	struct streamcrypt_hbsh_key *key = new_key(test);
	const u8 *zeros = sc_zeros;
	u8 out[16];

	memset(out, POISON, sizeof(out));
	for (size_t len = 0; len <= 64; len++)
		if (len != STREAMCRYPT_KEY_SIZE)
			KUNIT_EXPECT_EQ(test, streamcrypt_hbsh_setkey(key, zeros, len), -EINVAL);
	KUNIT_EXPECT_NULL(test, memchr_inv(key, 0, sizeof(*key)));
	KUNIT_EXPECT_EQ(test, streamcrypt_hbsh_encrypt(key, out, zeros, 16, zeros), -EINVAL);
	KUNIT_EXPECT_EQ(test, streamcrypt_hbsh_decrypt(key, out, zeros, 16, zeros), -EINVAL);

	KUNIT_ASSERT_EQ(test, streamcrypt_hbsh_setkey(key, zeros, STREAMCRYPT_KEY_SIZE), 0);
	for (size_t n = 0; n < 16; n++) {
		KUNIT_EXPECT_EQ(test, streamcrypt_hbsh_encrypt(key, out, zeros, n, zeros), -EINVAL);
		KUNIT_EXPECT_EQ(test, streamcrypt_hbsh_decrypt(key, out, zeros, n, zeros), -EINVAL);
	}
	KUNIT_EXPECT_EQ(test, streamcrypt_hbsh_encrypt(key, out + 1, out, 16, zeros), -EINVAL);
	KUNIT_EXPECT_NULL(test, memchr_inv(out, POISON, sizeof(out)));
}

static struct kunit_case hbsh_cases[] = {
	KUNIT_CASE_PARAM(aes_is_fips_197, sc_test_drivers_EVERY),
	KUNIT_CASE_PARAM(one_bit_changes_half, sc_test_drivers_EVERY),
	KUNIT_CASE_PARAM(rewrites_have_no_xor_relation, sc_test_drivers_EVERY),
	KUNIT_CASE_PARAM(pieces_are_refused, sc_test_drivers_EVERY),
	KUNIT_CASE_PARAM(library_agrees_on_sectors, sc_test_drivers_EVERY),
	KUNIT_CASE(library_refuses_bad_input),
	{}
};

static struct kunit_suite hbsh_suite = {
	.name = "hbsh",
	.exit = close_probe,
	.test_cases = hbsh_cases,
};

kunit_test_suites(&hbsh_drivers, &hbsh_suite);

MODULE_DESCRIPTION("KUnit tests for HBSH");
MODULE_LICENSE("GPL");
