// SPDX-License-Identifier: GPL-2.0-only
/* The parts of HBSH that are the same at every level; hbsh.h describes the mode. */
#include "modes/hbsh.h"

#define BLOCK		SC_HBSH_BLOCK
#define ROW		SC_POLYVAL_ROW

/* A lead's first block is always zero; the header and the tweak fill the rest. */
#define LEAD_USED	(BLOCK + STREAMCRYPT_HBSH_TWEAK_SIZE)

static_assert(ROW <= SC_MAX_STRIDE && BLOCK + LEAD_USED == SC_POLYVAL_LEAD);

/**
 * sc_hbsh_place_tail() - make one row of the bytes at the end of a message
 * @h: the hash, whose window gets that row
 * @tail: the end of L, which is less than a row, and then R
 * @len: the length of both
 *
 * The hash takes whole rows, and zeros in front do not change it. So the lead, the
 * padded end of L and R are all moved up against the end of the window.
 */
void sc_hbsh_place_tail(struct sc_hbsh_hash *h, const u8 *tail, size_t len)
{
	u8 *last = h->window + sizeof(h->window) - BLOCK;
	u8 *rest = last - round_up(len - BLOCK, BLOCK), *lead = rest - LEAD_USED;

	if (lead != h->window + BLOCK) {
		memmove(lead, h->window + BLOCK, LEAD_USED);
		memset(h->window, 0, lead - h->window);
	}
	len -= BLOCK;
	if (len % BLOCK) {
		memset(last - BLOCK, 0, BLOCK);
		rest[len] = 1;
	}
	memcpy(rest, tail, len);
	memcpy(last, tail + len, BLOCK);
}
EXPORT_SYMBOL_GPL(sc_hbsh_place_tail);

static void second_pass_piece(void *ctx, enum sc_level level, u8 *dst, const u8 *src,
			      size_t len)
{
	struct sc_message *m = ctx;

	sc_crypt(m->alg, level, &m->p, dst, src, len);
}

static void first_pass_piece(void *ctx, enum sc_level level, u8 *dst, const u8 *src,
			     size_t len)
{
	((struct sc_message *)ctx)->p.flags |= SC_HBSH_FIRST_PASS;
	second_pass_piece(ctx, level, dst, src, len);
}

/* Walks over the whole rows twice. The tail waits on the stack in between. */
void sc_hbsh_walk(struct sc_progress *p, u8 *dst, const u8 *src, size_t len)
{
	struct sc_message *m = container_of(p, struct sc_message, p);
	size_t tail = sc_hbsh_tail(len), rows = len - tail;
	struct sc_cursor copy = m->dst, again = m->dst;
	u8 end[ROW + BLOCK] __uninitialized;

	m->p.flags |= SC_START;
	sc_walk_pieces(&m->simd, &copy, &m->src, rows, ROW, first_pass_piece, m);
	sc_cursor_read(&m->src, end, tail);
	m->p.flags |= SC_HBSH_TURN;
	first_pass_piece(m, sc_simd_spend(&m->simd, ROW), end, end, tail);

	sc_walk_pieces(&m->simd, &m->dst, &again, rows, ROW, second_pass_piece, m);
	m->p.flags |= SC_FINISH;
	second_pass_piece(m, sc_simd_spend(&m->simd, ROW), end, end, tail);
	sc_cursor_write(&m->dst, end, tail);
	memzero_explicit(end, sizeof(end));
}

/**
 * sc_hbsh_setkey() - derive the keys of AES and of the hash, and expand them
 * @key: receives them
 * @alg: the algorithm, at the level that @key's messages are to use
 * @raw: the stream cipher's key
 */
void sc_hbsh_setkey(struct sc_hbsh_key *key, const struct streamcrypt_alg *alg,
		    const u8 raw[STREAMCRYPT_KEY_SIZE])
{
	const struct sc_hbsh_cipher *cipher = alg->cipher;
	struct sc_keystream k;
	struct sc_progress p = { { raw, sc_zeros, cipher->subkey_tail, k.state }, SC_WHOLE };
	struct {
		u8 aes[32], hash[16];
	} subkeys;

	cipher->bare(&p, (u8 *)&subkeys, sc_zeros, sizeof(subkeys));
	memcpy(key->keys.stream, raw, sizeof(key->keys.stream));
	sc_aes256_setkey(&key->keys.aes, subkeys.aes);
	sc_polyval_table_setkey(&key->keys.table, subkeys.hash);
	key->alg = alg;
	memzero_explicit(&subkeys, sizeof(subkeys));
}
EXPORT_SYMBOL_GPL(sc_hbsh_setkey);
