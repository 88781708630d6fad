/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * The NMH mode, in C. The AAD and the plaintext are each padded with zeros and
 * their length to whole pairs of blocks, and hashed under keystream that is used
 * only once.
 */
#ifndef _SC_MODES_NMH_H
#define _SC_MODES_NMH_H

#include <linux/unaligned.h>

#include "generic/nmh.h"
#include "modes/bare.h"

/* The &sc_stream.hash of NMH */
struct sc_nmh_hash {
	struct sc_nmh nmh;
	u8 masks[32];
	u8 padded[2 * SC_NMH_PAIR];
} __aligned(8);

static_assert(sizeof_field(struct sc_nmh, keys) <= SC_ZEROS);

/**
 * struct sc_nmh_parts - what NMH is made of at one level
 * @bare: the cipher
 * @hash: hashes associated data
 * @crypt: encrypts or decrypts text, and hashes it
 * @woven: does both @bare and @crypt in one loop
 * @unit: what @woven's length is a multiple of; 0 if the level has no such loop
 */
struct sc_nmh_parts {
	sc_crypt_fn *bare;
	sc_nmh_hash_fn *hash;
	sc_nmh_crypt_fn *crypt;
	sc_xor_nmh_fn *woven;
	size_t unit;
};

/* Pads what whole pairs leave of @len bytes, which end a string of @bits. Returns the size. */
static __always_inline size_t sc_nmh_pad(struct sc_nmh_hash *h, const u8 *src, size_t len,
					 u64 bits)
{
	size_t tail = len % SC_NMH_PAIR, size = round_up(tail + sizeof(__be64), SC_NMH_PAIR);

	memset(h->padded, 0, sizeof(h->padded));
	if (tail)
		memcpy(h->padded, src + len - tail, tail);
	put_unaligned_be64(bits, h->padded + size - sizeof(__be64));
	return size;
}

static __always_inline void sc_nmh_aad(struct sc_progress *p, const u8 *src, size_t len,
				       const struct sc_nmh_parts with)
{
	struct sc_nmh *nmh = p->stream.hash;

	for (size_t i = 0, n; i < len; i += n) {
		n = min(len - i, sizeof(nmh->keys));
		sc_bare_call(with.bare, p, 0, nmh->keys, sc_zeros, n);
		with.hash(nmh->sum, src + i, nmh->keys, n);
	}
}

/* An sc_crypt_fn */
static __always_inline void sc_nmh_crypt(struct sc_progress *p, u8 *dst, const u8 *src,
					 size_t len, const struct sc_nmh_parts with)
{
	size_t pairs = round_down(p->aad_len, SC_NMH_PAIR), done = 0, size;
	struct sc_nmh_hash *h = p->stream.hash;
	u8 *keys = h->nmh.keys, *out = keys + 2 * sizeof(h->padded);
	unsigned long flags = p->flags;
	bool decrypt = flags & SC_DECRYPT;

	if (flags & SC_HEADER) {
		memset(h->nmh.sum, 0, sizeof(h->nmh.sum));
		sc_bare_call(with.bare, p, flags & SC_START, h->masks, sc_zeros, sizeof(h->masks));
	}
	sc_nmh_aad(p, p->aad, pairs, with);
	if (flags & SC_AAD_END)
		sc_nmh_aad(p, h->padded, sc_nmh_pad(h, p->aad, p->aad_len, p->aad_bits), with);

	if (with.unit && len >= with.unit) {
		done = round_down(len, with.unit);
		with.woven(p->stream.state, dst, src, done, &h->nmh, decrypt);
	}
	for (pairs = round_down(len, SC_NMH_PAIR); done < pairs; done += size) {
		size = min(pairs - done, sizeof(h->nmh.keys) / 2);
		sc_bare_call(with.bare, p, 0, keys, sc_zeros, 2 * size);
		with.crypt(h->nmh.sum, src + done, keys, size, dst + done, decrypt);
	}
	if (!(flags & SC_FINISH))
		return;

	size = sc_nmh_pad(h, src, len, p->text_bits);
	len -= done;
	sc_bare_call(with.bare, p, SC_FINISH, keys, sc_zeros, 2 * size);
	/* The padding is never encrypted, so it must not be decrypted. */
	for (size_t i = round_down(len, 16); i < size; i += 16) {
		size_t text = len > i ? len - i : 0;

		memset(keys + 2 * i + text, 0, 16 - text);
	}
	with.crypt(h->nmh.sum, h->padded, keys, size, out, decrypt);
	if (len)
		memcpy(dst + done, out, len);
	sc_nmh_final(h->nmh.sum, h->masks, p->tag);
	memzero_explicit(h, sizeof(*h));
}

#endif
