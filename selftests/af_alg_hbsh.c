// SPDX-License-Identifier: GPL-2.0-only
/* Through AF_ALG, HBSH takes whole messages, and refuses a piece of one. */
#include <errno.h>

#include "fixture.h"

/* Many SIMD sections, but few enough bytes that afalg_crypt() sends them at once */
#define LEN	(AFALG_CHUNK - 1001)

static uint8_t key[64], tweak[32], text[LEN], expected[LEN], out[LEN];
static const struct afalg_header forwards = { .iv = tweak, .iv_len = sizeof(tweak) };
static const uint8_t zeros[LEN];

static bool is_hbsh(const struct driver *d)
{
	return !strcmp(d->algorithm, "hbsh(loldouble_x4)");
}

static struct afalg prepare(struct __test_metadata *_metadata, const char *driver)
{
	struct afalg alg;

	seed = 1;
	seeded_fill(&seed, key, sizeof(key));
	seeded_fill(&seed, tweak, sizeof(tweak));
	seeded_fill(&seed, text, LEN);
	memset(out, 0, LEN);
	ASSERT_EQ(0, afalg_open(&alg, "skcipher", driver, key, 32, 0));
	return alg;
}

/* No ticket replaces the tweak, so a message that brings none has the last one's. */
DRIVER_TEST(whole_messages, is_hbsh)
{
	struct afalg generic = prepare(_metadata, driver_generic(d));
	struct afalg alg = prepare(_metadata, d->name);
	struct afalg_header backwards = { .decrypt = true };

	ASSERT_EQ(LEN, afalg_crypt(&generic, &forwards, text, LEN, expected));
	ASSERT_NE(0, memcmp(expected, text, LEN));
	ASSERT_EQ(LEN, afalg_crypt(&alg, &forwards, text, LEN, out));
	ASSERT_EQ(0, memcmp(out, expected, LEN));
	ASSERT_EQ(LEN, afalg_crypt(&alg, &backwards, out, LEN, out));
	ASSERT_EQ(0, memcmp(out, text, LEN));
	afalg_close(&generic);
	afalg_close(&alg);
}

DRIVER_TEST(bad_input, is_hbsh)
{
	struct afalg alg = prepare(_metadata, d->name);
	int tfm = afalg_bind("skcipher", d->name);

	for (size_t len = 1; len < 16; len++)
		ASSERT_EQ(-EINVAL, afalg_crypt(&alg, &forwards, text, len, out));
	ASSERT_EQ(0, memcmp(out, zeros, LEN));
	for (size_t len = 8; len <= sizeof(key); len += 8)
		ASSERT_EQ(len == 32 ? 0 : -EINVAL, afalg_set_key(tfm, key, len));
	close(tfm);
	afalg_close(&alg);
}

/* A message is cut by MSG_MORE, or by a short read. */
DRIVER_TEST(pieces, is_hbsh)
{
	for (int i = 0; i < 4; i++) {
		struct afalg alg = prepare(_metadata, d->name);
		struct afalg_header header = forwards;
		size_t sent = i % 2 ? 512 : 1024;

		header.decrypt = i / 2;
		ASSERT_EQ(sent, afalg_send(alg.op, &header, text, sent, i % 2 ? MSG_MORE : 0));
		ASSERT_EQ(-EINVAL, afalg_recv(alg.op, out, 512));
		ASSERT_EQ(0, memcmp(out, zeros, LEN));
		afalg_close(&alg);
	}
}

DRIVER_TESTS_MAIN
