// SPDX-License-Identifier: GPL-2.0-only
/* The AEADs of LOL and SNOW over AF_ALG. The generic driver says what is right. */
#include <errno.h>
#include <sys/uio.h>

#include "fixture.h"

#define KEY_LEN	32
#define TAG_LEN	16
#define ROOM	AFALG_CHUNK
#define POISON	0xa5

static uint8_t key[AFALG_MAX_KEY], iv[AFALG_MAX_IV], plain[ROOM], sealed[ROOM], out[ROOM];

static bool is_aead(const struct driver *d)
{
	return !strcmp(d->type, "aead") && d->stream;
}

static bool is_mac(const struct driver *d)
{
	return !strcmp(d->algorithm, "snow5g_nia4");
}

static bool takes_text(const struct driver *d)
{
	return is_aead(d) && !is_mac(d);
}

static bool all_are(const uint8_t *data, size_t len, uint8_t value)
{
	return !len || (*data == value && !memcmp(data, data + 1, len - 1));
}

static struct afalg open_driver(struct __test_metadata *_metadata, const char *name)
{
	struct afalg alg;

	ASSERT_EQ(0, afalg_open(&alg, "aead", name, key, KEY_LEN, TAG_LEN));
	return alg;
}

/* Chooses a message of @len bytes, the AAD included, and fills @plain and @sealed. */
static struct afalg_header prepare(struct __test_metadata *_metadata, const struct driver *d,
				   size_t aad_len, size_t len)
{
	struct afalg_header header = { .iv = iv, .iv_len = d->iv_len, .aad_len = aad_len };
	struct afalg generic;

	seeded_fill(&seed, key, KEY_LEN);
	seeded_fill(&seed, iv, sizeof(iv));
	seeded_fill(&seed, plain, len);
	generic = open_driver(_metadata, driver_generic(d));
	ASSERT_EQ(len + TAG_LEN, afalg_crypt(&generic, &header, plain, len, sealed));
	afalg_close(&generic);
	memset(out, POISON, len + TAG_LEN + 1);
	return header;
}

DRIVER_TEST(round_trip, is_aead)
{
	static const size_t sizes[][2] = {
		{ 0, 0 }, { 13, 0 }, { 0, 1 }, { 20, 40 }, { 16, 1420 }, { 4097, 4099 }, { 1, 60000 },
	};

	for (size_t i = 0; i < ARRAY_SIZE(sizes) - guest_is_slow(); i++) {
		size_t len = sizes[i][0] + sizes[i][1];
		struct afalg_header header = prepare(_metadata, d, is_mac(d) ? len : sizes[i][0], len);
		struct afalg alg = open_driver(_metadata, d->name);

		ASSERT_EQ(len + TAG_LEN, afalg_crypt(&alg, &header, plain, len, out));
		ASSERT_EQ(0, memcmp(out, sealed, len + TAG_LEN));
		ASSERT_EQ(POISON, out[len + TAG_LEN]);

		header.decrypt = true;
		memset(out, POISON, len + 1);
		ASSERT_EQ(len, afalg_crypt(&alg, &header, sealed, len + TAG_LEN, out));
		ASSERT_EQ(0, memcmp(out, plain, len));
		ASSERT_EQ(POISON, out[len]);
		ASSERT_EQ(len, afalg_crypt(&alg, &header, sealed, len + TAG_LEN, sealed));
		ASSERT_EQ(0, memcmp(sealed, plain, len));
		afalg_close(&alg);
	}
}

DRIVER_TEST(msg_more_and_scattered_read, takes_text)
{
	struct afalg_header header = prepare(_metadata, d, 21, 121);
	struct afalg alg = open_driver(_metadata, d->name);
	struct iovec pieces[] = {
		{ out, 3 }, { out + 3, 35 }, { out + 38, 1 }, { out + 39, 90 }, { out + 129, 8 },
	};

	ASSERT_EQ(5, afalg_send(alg.op, &header, plain, 5, MSG_MORE));
	ASSERT_EQ(60, afalg_send(alg.op, NULL, plain + 5, 60, MSG_MORE));
	ASSERT_EQ(-EAGAIN, afalg_recv(alg.op, out, 137));
	ASSERT_EQ(56, afalg_send(alg.op, NULL, plain + 65, 56, 0));
	ASSERT_EQ(137, readv(alg.op, pieces, ARRAY_SIZE(pieces)));
	ASSERT_EQ(0, memcmp(out, sealed, 137));
	afalg_close(&alg);
}

DRIVER_TEST(forgery_leaves_no_plaintext, is_aead)
{
	const size_t len = 70, aad_len = is_mac(d) ? len : 20;
	struct afalg_header header = prepare(_metadata, d, aad_len, len);
	struct afalg alg = open_driver(_metadata, d->name);

	header.decrypt = true;
	for (size_t i = 0; i < len + TAG_LEN + d->iv_len; i += guest_is_slow() ? 7 : 1) {
		uint8_t *byte = i < len + TAG_LEN ? &sealed[i] : &iv[i - len - TAG_LEN];

		*byte ^= 1 << i % 8;
		memset(out, POISON, len + TAG_LEN);
		ASSERT_EQ(-EBADMSG, afalg_crypt(&alg, &header, sealed, len + TAG_LEN, out))
			TH_LOG("byte %zu", i);
		ASSERT_EQ(0, memcmp(out, sealed, aad_len));
		ASSERT_TRUE(all_are(out + aad_len, len - aad_len, 0));
		ASSERT_TRUE(all_are(out + len, TAG_LEN, POISON));
		*byte ^= 1 << i % 8;
	}
	ASSERT_EQ(len, afalg_crypt(&alg, &header, sealed, len + TAG_LEN, out));
	afalg_close(&alg);
}

DRIVER_TEST(bad_key_and_tag_lengths, is_aead)
{
	size_t shortest_tag = strncmp(d->algorithm, "snow5g", 6) ? TAG_LEN : 4;
	int tfm = afalg_bind("aead", d->name);

	for (size_t len = 0; len <= 65; len++) {
		ASSERT_EQ(len == KEY_LEN ? 0 : -EINVAL, afalg_set_key(tfm, key, len))
			TH_LOG("key of %zu bytes", len);
	}
	for (size_t len = 0; len <= TAG_LEN + 1; len++) {
		ASSERT_EQ(len >= shortest_tag && len <= TAG_LEN ? 0 : -EINVAL,
			  afalg_set_tag_len(tfm, len))
			TH_LOG("tag of %zu bytes", len);
	}
	close(tfm);
}

static void refused(struct __test_metadata *_metadata, const struct driver *d,
		    struct afalg_header header, size_t len)
{
	struct afalg alg = open_driver(_metadata, d->name);

	memset(out, POISON, 100);
	ASSERT_EQ(-EINVAL, afalg_crypt(&alg, &header, plain, len, out));
	/* AF_ALG itself may have copied the AAD. */
	ASSERT_TRUE(all_are(out + header.aad_len, 100 - header.aad_len, POISON));
	afalg_close(&alg);
}

DRIVER_TEST(bad_message_writes_nothing, is_aead)
{
	refused(_metadata, d, (struct afalg_header){ false, iv, d->iv_len - 1, 20 }, 20);
	refused(_metadata, d, (struct afalg_header){ false, iv, d->iv_len + 1, 20 }, 20);
	refused(_metadata, d, (struct afalg_header){ false, iv, d->iv_len, 21 }, 20);
	refused(_metadata, d, (struct afalg_header){ true, iv, d->iv_len, 0 }, TAG_LEN - 1);
	refused(_metadata, d, (struct afalg_header){ true, iv, d->iv_len, 20 }, 20 + TAG_LEN - 1);
	if (is_mac(d))
		refused(_metadata, d, (struct afalg_header){ false, iv, d->iv_len, 20 }, 21);
}

/* AF_ALG would seal the first 40 bytes as if they were the message. */
DRIVER_TEST(short_read_is_refused, takes_text)
{
	struct afalg_header header = prepare(_metadata, d, 0, 40);
	struct afalg alg = open_driver(_metadata, d->name);

	ASSERT_EQ(100, afalg_send(alg.op, &header, plain, 100, 0));
	ASSERT_EQ(-EINVAL, afalg_recv(alg.op, out, 40 + TAG_LEN));
	ASSERT_TRUE(all_are(out, 40 + TAG_LEN, POISON));
	afalg_close(&alg);
}

DRIVER_TESTS_MAIN
