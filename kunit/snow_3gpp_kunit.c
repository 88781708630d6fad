// SPDX-License-Identifier: GPL-2.0-only
/* The library's calls that build an IV from a 3GPP packet's parameters. */
#include <linux/sizes.h>
#include <linux/unaligned.h>

#include "kunit/library.h"
#include "vectors/snow-5g-bits.gen.h"

static const struct streamcrypt_3gpp packet = {
	.count = 0x0a0b0c0d, .bearer = 0x15, .direction = 1, .extra_iv = { 1, 2, 3, 4, 5, 6 },
};

/* The IV of that packet, but for byte 0 */
static const u8 packet_iv[] = { 0, 0x2b, 1, 2, 3, 4, 5, 6, 0x0a, 0x0b, 0x0c, 0x0d, 0, 0, 0, 0 };

static void expect_iv(struct kunit *test, u8 *iv, u8 first)
{
	KUNIT_EXPECT_EQ(test, iv[0], first);
	KUNIT_EXPECT_EQ(test, memcmp(iv + 1, packet_iv + 1, SNOW_IV_SIZE - 1), 0);
	memset(iv, POISON, SNOW_IV_SIZE);
}

static void iv_bytes(struct kunit *test)
{
	static const struct {
		u8 tag_len, nia4, nca4;
	} firsts[] = {
		{ 4, 0x20, 0x24 }, { 5, 0x28, 0x2c }, { 8, 0x40, 0x44 }, { 16, 0x80, 0x84 },
	};
	u8 iv[SNOW_IV_SIZE];

	memset(iv, POISON, sizeof(iv));
	KUNIT_EXPECT_EQ(test, streamcrypt_nea4_iv(iv, &packet), 0);
	expect_iv(test, iv, 0x00);
	for (size_t i = 0; i < ARRAY_SIZE(firsts); i++) {
		KUNIT_EXPECT_EQ(test, streamcrypt_nia4_iv(iv, &packet, firsts[i].tag_len), 0);
		expect_iv(test, iv, firsts[i].nia4);
		KUNIT_EXPECT_EQ(test, streamcrypt_nca4_iv(iv, &packet, firsts[i].tag_len), 0);
		expect_iv(test, iv, firsts[i].nca4);
	}
}

typedef int packet_fn(const struct streamcrypt_3gpp *packet, const struct streamcrypt_msg *msg);

static const struct packet_mode {
	const struct streamcrypt_alg *alg;
	packet_fn *seal, *open, *seal_bits, *open_bits;
	u8 flag;
} packet_modes[] = {
	{ &streamcrypt_snow5g, streamcrypt_nea4, streamcrypt_nea4,
	  streamcrypt_nea4_bits, streamcrypt_nea4_bits },
	{ &streamcrypt_snow5g_nia4, streamcrypt_nia4_sign, streamcrypt_nia4_verify,
	  streamcrypt_nia4_sign_bits, streamcrypt_nia4_verify_bits },
	{ &streamcrypt_snow5g_nca4, streamcrypt_nca4_seal, streamcrypt_nca4_open,
	  streamcrypt_nca4_seal_bits, streamcrypt_nca4_open_bits, 4 },
};

static void describe_mode(const struct packet_mode *mode, char *desc)
{
	strscpy(desc, mode->alg->name, KUNIT_PARAM_DESC_SIZE);
}

KUNIT_ARRAY_PARAM(packet_mode, packet_modes, describe_mode);

static void packets_use_that_iv(struct kunit *test)
{
	const struct packet_mode *mode = test->param_value;
	const struct sc_vector *v = mode->alg->kat;
	struct streamcrypt_3gpp next = packet;
	u8 iv[SNOW_IV_SIZE];

	next.count++;
	memcpy(iv, packet_iv, sizeof(iv));
	for (size_t tag_len = min_t(size_t, v->tag_len, 4); tag_len <= v->tag_len; tag_len++) {
		struct streamcrypt_msg want = known_msg(test, v), msg = known_msg(test, v);

		iv[0] = 8 * tag_len + mode->flag;
		want.iv = iv;
		want.tag_len = tag_len;
		msg.iv = NULL;
		msg.iv_len = 0;
		msg.tag_len = tag_len;
		KUNIT_ASSERT_EQ(test, run_single(mode->alg, &want, false), 0);
		KUNIT_ASSERT_EQ(test, mode->seal(&packet, &msg), 0);
		KUNIT_ASSERT_EQ(test, memcmp(msg.dst, want.dst, msg.len + STREAMCRYPT_TAG_SIZE), 0);

		msg.src = want.dst;
		KUNIT_ASSERT_EQ(test, mode->open(&packet, &msg), 0);
		KUNIT_ASSERT_EQ(test, memcmp(msg.dst, v->plaintext, msg.len), 0);
		if (!tag_len)
			continue;
		KUNIT_EXPECT_EQ(test, mode->open(&next, &msg), -EBADMSG);
		/* A shorter tag is another tag, not a part of this one. */
		msg.tag_len--;
		KUNIT_EXPECT_EQ(test, mode->open(&packet, &msg), tag_len > 4 ? -EBADMSG : -EINVAL);
	}
}

static void bad_packets(struct kunit *test)
{
	static const struct streamcrypt_3gpp bad[] = { { .bearer = 32 }, { .direction = 2 } };
	static const struct streamcrypt_3gpp highest = { U32_MAX, 31, 1 };
	const struct packet_mode *mode = test->param_value;
	struct streamcrypt_msg good = known_msg(test, mode->alg->kat), msgs[5];

	good.iv_len = 0;
	for (size_t i = 0; i < ARRAY_SIZE(msgs); i++)
		msgs[i] = good;
	msgs[0].iv_len = SNOW_IV_SIZE;
	msgs[1].len = SZ_512M;
	msgs[2].aad_len = SZ_512M;
	msgs[3].tag_len = 3;
	msgs[4].tag_len = 17;
	for (int open = 0; open < 2; open++) {
		packet_fn *call = open ? mode->open : mode->seal;

		for (size_t i = 0; i < ARRAY_SIZE(bad); i++)
			KUNIT_EXPECT_EQ(test, call(&bad[i], &good), -EINVAL);
		for (size_t i = 0; i < ARRAY_SIZE(msgs); i++)
			KUNIT_EXPECT_EQ_MSG(test, call(&packet, &msgs[i]), -EINVAL,
					    "message %zu", i);
	}
	KUNIT_EXPECT_NULL(test, memchr_inv(good.dst, POISON, good.len + 2 * STREAMCRYPT_TAG_SIZE));
	KUNIT_EXPECT_EQ(test, mode->seal(&highest, &good), 0);
}

static const struct {
	size_t aad, text;
} bits[ARRAY_SIZE(snow_5g_bits_vectors)] = {
#include "vectors/snow-5g-lengths.gen.h"
};

static void check_bits(struct kunit *test, size_t index)
{
	const struct sc_vector *v = &snow_5g_bits_vectors[index];
	const struct packet_mode *mode = &packet_modes[v->iv[0] & 4 ? 2 : 1];
	const struct streamcrypt_3gpp p = {
		get_unaligned_be32(v->iv + 8), v->iv[1] >> 1, v->iv[1] & 1,
	};
	struct streamcrypt_msg msg = known_msg(test, v);
	size_t len = v->plaintext_len;
	u8 used = 0xff << (-bits[index].text % 8);

	msg.iv_len = 0;
	msg.aad_len = bits[index].aad;
	msg.len = bits[index].text;
	KUNIT_ASSERT_EQ(test, mode->seal_bits(&p, &msg), 0);
	KUNIT_ASSERT_EQ_MSG(test, memcmp(msg.dst, v->ciphertext, len), 0, "vector %zu", index);
	KUNIT_ASSERT_EQ_MSG(test, memcmp(msg.tag, v->tag, v->tag_len), 0, "vector %zu", index);

	/* The unused bits count for nothing, and the last used one does. */
	msg.src = msg.dst;
	if (len)
		msg.dst[len - 1] |= ~used;
	KUNIT_ASSERT_EQ(test, mode->open_bits(&p, &msg), 0);
	if (len) {
		KUNIT_EXPECT_EQ(test, memcmp(msg.dst, v->plaintext, len - 1), 0);
		KUNIT_EXPECT_EQ(test, msg.dst[len - 1], v->plaintext[len - 1] & used);
		memcpy(msg.dst, v->ciphertext, len);
		msg.dst[len - 1] ^= used & -used;
	} else {
		msg.aad_len--;
	}
	KUNIT_EXPECT_EQ(test, mode->open_bits(&p, &msg), -EBADMSG);
	KUNIT_EXPECT_NULL(test, memchr_inv(msg.dst, 0, len));
}

static void known_answers_in_bits(struct kunit *test)
{
	for (size_t i = 0; i < ARRAY_SIZE(bits); i++)
		check_bits(test, i);
}

/* Whole bytes give the same either way, and fewer bits the start of that text. */
static void bits_agree_with_bytes(struct kunit *test)
{
	const struct packet_mode *mode = test->param_value;
	const struct sc_vector *v = mode->alg->kat;
	struct streamcrypt_msg want = known_msg(test, v), msg = known_msg(test, v);
	size_t len = v->plaintext_len;

	want.iv_len = 0;
	msg.iv_len = 0;
	msg.aad_len *= 8;
	msg.len *= 8;
	KUNIT_ASSERT_EQ(test, mode->seal(&packet, &want), 0);
	KUNIT_ASSERT_EQ(test, mode->seal_bits(&packet, &msg), 0);
	KUNIT_EXPECT_EQ(test, memcmp(msg.dst, want.dst, len + 2 * STREAMCRYPT_TAG_SIZE), 0);
	for (unsigned int spare = 1; len && spare < 8; spare++) {
		msg.len--;
		want.dst[len - 1] &= 0xff << spare;
		KUNIT_ASSERT_EQ(test, mode->seal_bits(&packet, &msg), 0);
		KUNIT_EXPECT_EQ(test, memcmp(msg.dst, want.dst, len), 0);
	}

	/* NIA4 has no text at all, and the others less than 2^32 bits. */
	msg.len = len ? (size_t)SZ_4G : 1;
	if (msg.len)
		KUNIT_EXPECT_EQ(test, mode->seal_bits(&packet, &msg), -EINVAL);
}

static struct kunit_case packet_cases[] = {
	KUNIT_CASE(iv_bytes),
	KUNIT_CASE_PARAM(packets_use_that_iv, packet_mode_gen_params),
	KUNIT_CASE_PARAM(bad_packets, packet_mode_gen_params),
	KUNIT_CASE(known_answers_in_bits),
	KUNIT_CASE_PARAM(bits_agree_with_bytes, packet_mode_gen_params),
	{}
};

static struct kunit_suite packet_suite = {
	.name = "3gpp",
	.test_cases = packet_cases,
};

kunit_test_suites(&packet_suite);

MODULE_DESCRIPTION("KUnit tests for 256-NEA4, 256-NIA4 and 256-NCA4");
MODULE_LICENSE("GPL");
