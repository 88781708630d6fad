/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * HBSH, a cipher whose block is the whole message. It is the construction of
 * Adiantum (Crowley and Biggers, 2018), with the hash of HCTR2 (Crowley,
 * Huckleberry and Biggers, 2021). Call a message's last block R and the rest L.
 * Both directions have one shape:
 *
 *	A  = R ^ H(tweak, L)
 *	B  = AES-256 of A, forwards or backwards
 *	L' = L ^ the keystream whose IV is B when encrypting, and A when decrypting
 *	R' = B ^ H(tweak, L')
 *
 * H is POLYVAL of a header block, the tweak and the text. A text that ends inside
 * a block is padded with a one and then zeros.
 *
 * The first pass finds A, and copies the source to the destination as it goes. The
 * second pass works there in place, so a source that changes does no more harm.
 */
#ifndef _SC_MODES_HBSH_H
#define _SC_MODES_HBSH_H

#include <streamcrypt/hbsh.h>

#include "generic/block.h"
#include "generic/hbsh.h"
#include "modes/bare.h"
#include "modes/message.h"

/* The last block, which is also the shortest message */
#define SC_HBSH_BLOCK		16

/* HBSH has no header and no AAD, and uses those two flags for its own stages. */
#define SC_HBSH_FIRST_PASS	SC_HEADER	/* the piece belongs to the first pass */
#define SC_HBSH_TURN		SC_AAD_END	/* and is the last of that pass */

/* What &struct streamcrypt_hbsh_key holds. The &sc_stream.key is its @keys. */
struct sc_hbsh_key {
	struct sc_hbsh_keys keys;
	const struct streamcrypt_alg *alg;
};

/* The &streamcrypt_alg.cipher of HBSH. The other two members derive the subkeys. */
struct sc_hbsh_cipher {
	struct sc_stream_cipher stream;
	sc_crypt_fn *bare;
	u8 subkey_tail[16];
};

/* The &sc_stream.hash of HBSH. @window is the hash's lead, and then room for one row. */
struct sc_hbsh_hash {
	u8 window[SC_POLYVAL_LEAD + SC_POLYVAL_ROW];
	u8 a[SC_HBSH_BLOCK], b[SC_HBSH_BLOCK];
} __aligned(8);

/*
 * What HBSH is made of at one level. The cipher's step is one row of the hash.
 * Without @xor_rows, the second pass is @bare and then @rows.
 */
struct sc_hbsh_parts {
	sc_crypt_fn *bare;
	sc_polyval_rows_fn *rows;
	sc_xor_rows_fn *xor_rows;
	sc_aes256_fn *encrypt, *decrypt;
};

extern const struct sc_stream_mode sc_hbsh;

void sc_hbsh_setkey(struct sc_hbsh_key *key, const struct streamcrypt_alg *alg,
		    const u8 raw[STREAMCRYPT_KEY_SIZE]);
sc_crypt_fn sc_hbsh_walk;
void sc_hbsh_place_tail(struct sc_hbsh_hash *h, const u8 *tail, size_t len);

/* Runs a message whose @m->src and @m->dst are set. Returns -EINVAL for a wrong @len. */
static __always_inline int sc_hbsh_run(const struct sc_hbsh_key *key, struct sc_message *m,
				       size_t len, const u8 *tweak, bool decrypt, bool may_sleep)
{
	if (len < SC_HBSH_BLOCK || !sc_lengths_valid(key->alg, 0, len))
		return -EINVAL;
	sc_message_init(m, key->alg, (const u8 *)&key->keys, tweak, 0, len, decrypt);
	m->aad = sc_cursor_flat(NULL);
	return sc_message_run(m, NULL, 0, may_sleep);
}

/* The bytes at the end of a message that follow the whole rows of L, R included */
static inline size_t sc_hbsh_tail(size_t len)
{
	return (len - SC_HBSH_BLOCK) % SC_POLYVAL_ROW + SC_HBSH_BLOCK;
}

/* Starts H. Its lead is a block of zeros, the header and the tweak. */
static __always_inline void sc_hbsh_lead(const struct sc_progress *p, u8 *lead)
{
	sc_store(lead, (struct sc_block){});
	sc_store(lead + 16, (struct sc_block){ SC_HBSH_HEADER + !!(p->text_bits % 128) });
	for (int i = 0; i < STREAMCRYPT_HBSH_TWEAK_SIZE; i += 16)
		sc_store(lead + 32 + i, sc_load(p->stream.iv + i));
}

/*
 * An sc_crypt_fn. The hash XORs its last block onto its result. So each pass
 * hashes the whole message, and what stood in R's place is XORed out afterwards.
 */
static __always_inline void sc_hbsh_crypt(struct sc_progress *p, u8 *dst, const u8 *src,
					  size_t len, const struct sc_hbsh_parts with)
{
	const size_t most = SC_POLYVAL_MAX_ROWS * SC_POLYVAL_ROW;
	const struct sc_hbsh_keys *keys = (const void *)p->stream.key;
	size_t tail = len % SC_POLYVAL_ROW ? sc_hbsh_tail(len) : 0, rows = len - tail;
	struct sc_hbsh_hash *h = p->stream.hash;
	u8 *row = h->window + SC_POLYVAL_LEAD, *result = h->window + SC_POLYVAL_RESULT;
	unsigned long flags = p->flags;

	if (flags & SC_START)
		sc_hbsh_lead(p, h->window);
	if (flags & SC_HBSH_FIRST_PASS) {
		for (size_t at = 0; at < rows; at += most)
			with.rows(&keys->table, dst + at, src + at, min(rows - at, most), h->window);
		if (tail) {
			sc_hbsh_place_tail(h, sc_steady_copy(dst + rows, src + rows, tail), tail);
			with.rows(&keys->table, row, row, SC_POLYVAL_ROW, h->window);
		}
		if (!(flags & SC_HBSH_TURN))
			return;

		memcpy(h->a, result, sizeof(h->a));
		if (flags & SC_DECRYPT)
			with.decrypt(&keys->aes, h->b, h->a);
		else
			with.encrypt(&keys->aes, h->b, h->a);
		sc_hbsh_lead(p, h->window);
		p->stream.key = keys->stream;
		p->stream.iv = flags & SC_DECRYPT ? h->a : h->b;
		sc_bare_call(with.bare, p, SC_START, NULL, NULL, 0);
		p->stream.key = (const u8 *)keys;
		if (!(flags & SC_FINISH))
			return;
	}

	for (size_t at = 0, n; at < rows; at += n) {
		n = min(rows - at, most);
		if (with.xor_rows) {
			with.xor_rows(p->stream.state, dst + at, dst + at, n, &keys->table,
				      h->window);
		} else {
			sc_bare_call(with.bare, p, 0, dst + at, dst + at, n);
			with.rows(&keys->table, dst + at, dst + at, n, h->window);
		}
	}
	if (!(flags & SC_FINISH))
		return;
	sc_bare_call(with.bare, p, SC_FINISH, dst + rows, dst + rows, tail);
	if (tail) {
		sc_hbsh_place_tail(h, dst + rows, tail);
		with.rows(&keys->table, row, row, SC_POLYVAL_ROW, h->window);
	}
	dst += len - SC_HBSH_BLOCK;
	sc_store(dst, sc_xor(sc_xor(sc_load(dst), sc_load(result)), sc_load(h->b)));
	sc_wipe(h);
}

#endif
