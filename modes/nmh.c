// SPDX-License-Identifier: GPL-2.0-only
/*
 * The NMH mode. AAD and plaintext are each padded with zeros and their length
 * to whole pairs of blocks, and hashed under keystream that is used once.
 */
#include <linux/unaligned.h>

#include "modes/hash.h"
#include "modes/stream.h"

struct nmh {
	struct streamcrypt_state state;
	u8 masks[32];
	u8 padded[2 * SC_NMH_PAIR];
	struct sc_nmh hash;
	const struct sc_stream_cipher *cipher;
	bool decrypt;
};

static_assert(sizeof_field(struct sc_nmh, keys) <= SC_ZEROS);

static void draw_keys(struct nmh *n, enum sc_level level, size_t len)
{
	n->cipher->impl[level]->xor(&n->state, n->hash.keys, sc_zeros, len);
}

static void aad_piece(void *ctx, enum sc_level level, u8 *dst, const u8 *src,
		      size_t len)
{
	struct nmh *n = ctx;

	for (size_t i = 0, step; i < len; i += step) {
		step = min(len - i, sizeof(n->hash.keys));
		draw_keys(n, level, step);
		sc_hashes[level].nmh_hash(n->hash.sum, src + i, n->hash.keys, step);
	}
}

static void text_piece(void *ctx, enum sc_level level, u8 *dst, const u8 *src,
		       size_t len)
{
	struct nmh *n = ctx;
	const struct sc_stream_impl *impl = n->cipher->impl[level];
	size_t done = impl->xor_nmh ? round_down(len, impl->chunk) : 0;

	if (done)
		impl->xor_nmh(&n->state, dst, src, done, &n->hash, n->decrypt);
	for (size_t i = done, step; i < len; i += step) {
		step = min(len - i, sizeof(n->hash.keys) / 2);
		draw_keys(n, level, 2 * step);
		sc_hashes[level].nmh_crypt(n->hash.sum, src + i, n->hash.keys, step,
					   dst + i, n->decrypt);
	}
}

/* Pads what whole pairs leave of @len bytes at @src; returns the padded size. */
static size_t read_tail(struct nmh *n, struct sc_cursor *src, u64 len)
{
	size_t tail = len % SC_NMH_PAIR;
	size_t size = round_up(tail + sizeof(__be64), SC_NMH_PAIR);

	memset(n->padded, 0, sizeof(n->padded));
	sc_cursor_read(src, n->padded, tail);
	put_unaligned_be64(8 * len, n->padded + size - sizeof(__be64));
	return size;
}

static void text_tail(struct nmh *n, struct sc_message *m)
{
	size_t size = read_tail(n, &m->src, m->len), tail = m->len % SC_NMH_PAIR;
	u8 *out = n->hash.keys + 2 * sizeof(n->padded);

	draw_keys(n, m->simd.level, 2 * size);
	/* The padding is never encrypted, so it must not be decrypted. */
	for (size_t i = round_down(tail, 16); i < size; i += 16) {
		size_t text = tail > i ? tail - i : 0;

		memset(n->hash.keys + 2 * i + text, 0, 16 - text);
	}
	sc_hashes[m->simd.level].nmh_crypt(n->hash.sum, n->padded, n->hash.keys, size,
					   out, n->decrypt);
	sc_cursor_write(&m->dst, out, tail);
}

static void nmh_crypt(const struct streamcrypt_alg *alg, struct sc_message *m)
{
	struct nmh n __uninitialized;

	n.cipher = alg->cipher;
	n.decrypt = m->decrypt;
	memset(n.hash.sum, 0, sizeof(n.hash.sum));
	sc_stream_start(n.cipher, m->simd.level, &n.state, m->key, m->iv);
	n.cipher->impl[m->simd.level]->xor(&n.state, n.masks, sc_zeros,
					   sizeof(n.masks));

	sc_walk(&m->simd, NULL, &m->aad, round_down(m->aad_len, SC_NMH_PAIR),
		SC_NMH_PAIR, aad_piece, &n);
	aad_piece(&n, m->simd.level, NULL, n.padded,
		  read_tail(&n, &m->aad, m->aad_len));

	sc_walk(&m->simd, &m->dst, &m->src, round_down(m->len, SC_NMH_PAIR),
		SC_NMH_PAIR, text_piece, &n);
	text_tail(&n, m);

	sc_nmh_final(n.hash.sum, n.masks, m->tag);
	memzero_explicit(&n, sizeof(n));
}

/* Text costs twice its length in keystream; these limits leave room for both. */
const struct sc_stream_mode sc_nmh = {
	.mode = SC_STREAM_MODE(SC_AEAD),
	.min_tag = STREAMCRYPT_TAG_SIZE,
	.max_aad = SC_MAX_KEYSTREAM / 4,
	.max_len = SC_MAX_KEYSTREAM / 4,
	.crypt = nmh_crypt,
};
EXPORT_SYMBOL_GPL(sc_nmh);
