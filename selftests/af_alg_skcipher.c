// SPDX-License-Identifier: GPL-2.0-only
/*
 * However AF_ALG cuts a message, a stream cipher gives the right keystream or an error.
 * The right one is what the generic driver makes in a single request.
 */
#include <errno.h>
#include <sys/param.h>

#include "fixture.h"

/* Past the first of LESCA's updates, and several SIMD sections */
#define LEN	9000
#define SLOTS	128

static uint8_t key[AFALG_MAX_KEY], iv[AFALG_MAX_IV], text[LEN], expected[LEN], out[LEN];
static const uint8_t zeros[100];

static bool is_stream(const struct driver *d)
{
	return !strcmp(d->type, "skcipher") && d->block_len == 1;
}

static struct afalg_header header_for(const struct driver *d)
{
	return (struct afalg_header){ .iv = iv, .iv_len = d->iv_len };
}

static void one_request(struct __test_metadata *_metadata, const struct driver *d, size_t len,
			uint8_t *result)
{
	struct afalg_header header = header_for(d);
	struct afalg alg;

	ASSERT_EQ(0, afalg_open(&alg, d->type, driver_generic(d), key, d->max_key_len, 0));
	ASSERT_EQ(len, afalg_crypt(&alg, &header, text, len, result));
	afalg_close(&alg);
}

/* Chooses the inputs, fills @expected and opens the driver. */
static struct afalg prepare(struct __test_metadata *_metadata, const struct driver *d, size_t len)
{
	struct afalg alg;

	seeded_fill(&seed, key, sizeof(key));
	seeded_fill(&seed, iv, sizeof(iv));
	seeded_fill(&seed, text, len);
	memset(out, 0, len);
	one_request(_metadata, d, len, expected);
	ASSERT_NE(0, memcmp(expected, text, len));
	ASSERT_EQ(0, afalg_open(&alg, d->type, d->name, key, d->max_key_len, 0));
	return alg;
}

/* Sends @len bytes of @text from @offset, and reads the answer into @out. */
static ssize_t piece(int op, const struct afalg_header *header, size_t offset, size_t len, int flags)
{
	ssize_t ret = afalg_send(op, header, text + offset, len, flags);

	return ret < 0 ? ret : afalg_recv(op, out + offset, len);
}

DRIVER_TEST(round_trip, is_stream)
{
	struct afalg alg = prepare(_metadata, d, LEN);
	struct afalg_header header = header_for(d);

	ASSERT_EQ(LEN, afalg_crypt(&alg, &header, text, LEN, out));
	ASSERT_EQ(0, memcmp(out, expected, LEN));
	header.decrypt = true;
	ASSERT_EQ(LEN, afalg_crypt(&alg, &header, out, LEN, out));
	ASSERT_EQ(0, memcmp(out, text, LEN));
	afalg_close(&alg);
}

/* The first read has every size in turn. 64 is the one that caught Linux before 99bd99d3e3a7. */
DRIVER_TEST(two_reads, is_stream)
{
	const size_t len = 256, step = guest_is_slow() ? 21 : 1;
	struct afalg alg = prepare(_metadata, d, len);
	struct afalg_header header = header_for(d);

	for (size_t first = 1; first < len; first += step) {
		memset(out, 0, len);
		ASSERT_EQ(len, afalg_send(alg.op, &header, text, len, 0));
		ASSERT_EQ(first, afalg_recv(alg.op, out, first));
		ASSERT_EQ(len - first, afalg_recv(alg.op, out + first, len - first));
		ASSERT_EQ(0, memcmp(out, expected, len))
			TH_LOG("first read of %zu bytes", first);
	}
	afalg_close(&alg);
}

static size_t random_size(size_t most)
{
	size_t size = 1 + seeded_below(&seed, 2 << seeded_below(&seed, 12));

	return MIN(size, most);
}

DRIVER_TEST(msg_more_and_short_reads, is_stream)
{
	struct afalg alg = prepare(_metadata, d, LEN);
	struct afalg_header header = header_for(d);

	for (size_t sent = 0, got = 0, n; got < LEN;) {
		if (sent == got || (sent < LEN && !seeded_below(&seed, 3))) {
			n = random_size(LEN - sent);
			ASSERT_EQ(n, afalg_send(alg.op, sent ? NULL : &header, text + sent, n,
						sent + n < LEN ? MSG_MORE : 0));
			sent += n;
		} else {
			n = random_size(sent - got);
			ASSERT_EQ(n, afalg_recv(alg.op, out + got, n));
			got += n;
		}
	}
	ASSERT_EQ(0, memcmp(out, expected, LEN));
	afalg_close(&alg);
}

/* The kernel cuts a single read where its receive buffer is full. */
DRIVER_TEST(small_receive_buffer, is_stream)
{
	struct afalg alg = prepare(_metadata, d, LEN);
	int size = 2048;
	struct afalg_header header = header_for(d);

	ASSERT_EQ(0, setsockopt(alg.op, SOL_SOCKET, SO_RCVBUF, &size, sizeof(size)));
	ASSERT_EQ(LEN, piece(alg.op, &header, 0, LEN, 0));
	ASSERT_EQ(0, memcmp(out, expected, LEN));
	afalg_close(&alg);
}

/* As kcapi-enc does: each piece is a finished message, and only the first has an IV. */
DRIVER_TEST(message_without_iv_continues, is_stream)
{
	struct afalg alg = prepare(_metadata, d, 300);
	struct afalg_header header = header_for(d), no_iv = {};

	ASSERT_EQ(100, piece(alg.op, &header, 0, 100, 0));
	ASSERT_EQ(100, piece(alg.op, &no_iv, 100, 100, 0));
	ASSERT_EQ(100, piece(alg.op, NULL, 200, 100, 0));
	ASSERT_EQ(0, memcmp(out, expected, 300));
	afalg_close(&alg);
}

DRIVER_TEST(new_iv_abandons_stream, is_stream)
{
	struct afalg alg = prepare(_metadata, d, 100);
	struct afalg_header header = header_for(d);

	iv[0] ^= 1;
	ASSERT_EQ(37, piece(alg.op, &header, 0, 37, MSG_MORE));
	ASSERT_NE(0, memcmp(out, expected, 37));
	iv[0] ^= 1;
	ASSERT_EQ(100, piece(alg.op, &header, 0, 100, 0));
	ASSERT_EQ(0, memcmp(out, expected, 100));
	afalg_close(&alg);
}

/* Meanwhile a 65th socket makes more requests than there are slots. */
DRIVER_TEST(interleaved_streams, is_stream)
{
	enum { STREAMS = 64, EACH = 75, PIECE = 25 };
	struct afalg alg = prepare(_metadata, d, EACH);
	struct afalg_header header = header_for(d);
	static uint8_t whole[STREAMS][EACH];
	int ops[STREAMS];

	for (int i = 0; i < STREAMS; i++) {
		iv[1] = i;
		ops[i] = afalg_accept(alg.tfm);
		ASSERT_EQ(EACH, afalg_crypt(&alg, &header, text, EACH, whole[i]));
	}
	for (size_t at = 0; at < EACH; at += PIECE) {
		for (int i = 0; i < STREAMS; i++) {
			iv[1] = i;
			ASSERT_EQ(PIECE, piece(ops[i], at ? NULL : &header, at, PIECE, MSG_MORE));
			ASSERT_EQ(0, memcmp(out + at, whole[i] + at, PIECE))
				TH_LOG("stream %d at byte %zu", i, at);
		}
		for (int i = 0; !at && i <= SLOTS; i++)
			ASSERT_EQ(1, piece(alg.op, &header, 0, 1, 0));
	}
	for (int i = 0; i < STREAMS; i++)
		close(ops[i]);
	afalg_close(&alg);
}

/* The pieces end inside a block, so that the counter modes need a ticket too. */
DRIVER_TEST(stream_outlives_127_others, is_stream)
{
	struct afalg alg = prepare(_metadata, d, 100);
	struct afalg_header header = header_for(d);
	int others[SLOTS];

	ASSERT_EQ(7, piece(alg.op, &header, 0, 7, MSG_MORE));
	for (int i = 0; i < SLOTS; i++)
		others[i] = afalg_accept(alg.tfm);
	for (int i = 0; i < SLOTS - 1; i++)
		ASSERT_EQ(7, piece(others[i], &header, 0, 7, 0));
	ASSERT_EQ(7, piece(alg.op, NULL, 7, 7, MSG_MORE));
	ASSERT_EQ(0, memcmp(out, expected, 14));

	for (int i = 0; i < SLOTS; i++)
		ASSERT_EQ(7, piece(others[i], &header, 0, 7, 0));
	for (int attempt = 0; attempt < 2; attempt++)
		ASSERT_EQ(-ESTALE, piece(alg.op, NULL, 14, 7, MSG_MORE));
	ASSERT_EQ(0, memcmp(out + 14, zeros, 7));

	ASSERT_EQ(100, piece(alg.op, &header, 0, 100, 0));
	ASSERT_EQ(0, memcmp(out, expected, 100));
	for (int i = 0; i < SLOTS; i++)
		close(others[i]);
	afalg_close(&alg);
}

DRIVER_TEST(bad_input, is_stream)
{
	struct afalg alg = prepare(_metadata, d, 100);
	struct afalg_header header = header_for(d);
	int tfm = afalg_bind(d->type, d->name), op = afalg_accept(tfm);

	ASSERT_EQ(-ENOKEY, piece(op, &header, 0, 100, 0));
	for (size_t len = 0; len <= d->max_key_len + 33; len += guest_is_slow() ? 4 : 1) {
		bool valid = len >= d->min_key_len && len <= d->max_key_len && len % 8 == 0;

		ASSERT_EQ(valid ? 0 : -EINVAL, afalg_set_key(tfm, key, len))
			TH_LOG("key of %zu bytes", len);
	}
	close(op);
	close(tfm);

	for (header.iv_len = 0; header.iv_len <= 40; header.iv_len += 4)
		if (header.iv_len != d->iv_len)
			ASSERT_EQ(-EINVAL, piece(alg.op, &header, 0, 100, 0));
	ASSERT_EQ(0, memcmp(out, zeros, 100));

	/* None of that, nor an empty message, harms the socket. */
	header = header_for(d);
	ASSERT_EQ(0, afalg_crypt(&alg, &header, text, 0, out));
	ASSERT_EQ(100, piece(alg.op, &header, 0, 100, 0));
	ASSERT_EQ(0, memcmp(out, expected, 100));
	afalg_close(&alg);
}

DRIVER_TESTS_MAIN
