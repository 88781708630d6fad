// SPDX-License-Identifier: GPL-2.0-only
/*
 * LESCA, as docs/lesca.md defines it.  The cipher is broken, and unlike the
 * rest of this directory the code indexes memory with secrets.
 */
#include <linux/bitops.h>
#include <linux/kernel.h>
#include <linux/string.h>
#include <linux/unaligned.h>

#include "generic/lesca.h"

#define SUBKEY_SIZE	12
#define RC4_KEY_SIZE	16

static_assert(offsetof(struct lesca_state, p1) == LESCA_STATE_P1);
static_assert(offsetof(struct lesca_state, p2) == LESCA_STATE_P2);

static void lesca_make_table(u8 p[LESCA_WORDS], const u8 subkey[SUBKEY_SIZE])
{
	unsigned int i, j = 1;

	for (i = 0; i < LESCA_WORDS; i++)
		p[i] = i;
	for (i = 0; i < LESCA_WORDS; i++) {
		j = (j + p[i] + p[j] + subkey[i % SUBKEY_SIZE]) % LESCA_WORDS;
		swap(p[i], p[j]);
	}
}

/* V is the start of RC4's output.  The kernel's RC4 is seldom configured in. */
static void lesca_make_words(u64 v[LESCA_WORDS], const u8 key[RC4_KEY_SIZE])
{
	u8 s[256], out[LESCA_BLOCK_SIZE];
	unsigned int i;
	u8 j, a, b;

	for (i = 0; i < 256; i++)
		s[i] = i;
	for (i = 0, j = 0; i < 256; i++) {
		j += s[i] + key[i % RC4_KEY_SIZE];
		swap(s[i], s[j]);
	}
	for (i = 1, j = 0; i <= LESCA_BLOCK_SIZE; i++) {
		a = s[i];
		j += a;
		b = s[j];
		s[i] = b;
		s[j] = a;
		out[i - 1] = s[(u8)(a + b)];
	}
	for (i = 0; i < LESCA_WORDS; i++)
		v[i] = get_unaligned_le64(&out[8 * i]);

	memzero_explicit(s, sizeof(s));
	memzero_explicit(out, sizeof(out));
}

/**
 * lesca_setup() - start a message
 * @state: the state to fill
 * @dv: SHA-512 of the key, with the IV XORed onto its first bytes
 */
void lesca_setup(struct lesca_state *state, const u8 dv[LESCA_DV_SIZE])
{
	lesca_make_table(state->p1, dv);
	lesca_make_table(state->p2, dv + SUBKEY_SIZE);
	lesca_make_table(state->p3, dv + 2 * SUBKEY_SIZE);
	lesca_make_table(state->p4, dv + 3 * SUBKEY_SIZE);
	lesca_make_words(state->v, dv + 4 * SUBKEY_SIZE);

	/* Blocks count from 1, so the first interval is one short. */
	state->steps_left = LESCA_UPDATE_INTERVAL - 1;
	state->unused = 0;
}

static void lesca_update(struct lesca_state *state)
{
	struct lesca_state old = *state;
	unsigned int w;

	for (w = 0; w < LESCA_WORDS; w++) {
		state->v[w] = (ror64(old.v[w], 8) + old.v[old.p1[w]]) ^
			      old.v[old.p2[w]];
		state->p1[w] = old.p1[old.p3[w]];
		state->p2[w] = old.p2[old.p4[w]];
		state->p3[w] = old.p3[old.p4[w]];
	}
	state->steps_left = LESCA_UPDATE_INTERVAL;
	memzero_explicit(&old, sizeof(old));
}

/* Word @w of the block that follows @v. */
static __always_inline u64 lesca_step_word(const struct lesca_state *state,
					   const u64 *v, unsigned int w)
{
	u64 x = v[w] ^ v[state->p1[w]] ^ v[state->p2[w]];

	x ^= x >> 12;
	x ^= x << 25;
	x ^= x >> 27;
	return ror64(x, state->p1[w]);
}

void lesca_steps_generic(struct lesca_state *state, u8 *dst, const u8 *src,
			 unsigned int nblocks)
{
	u64 spare[LESCA_WORDS], *v = state->v, *next = spare;
	unsigned int w;

	do {
		for (w = 0; w < LESCA_WORDS; w++) {
			u64 z = lesca_step_word(state, v, w);

			next[w] = z;
			put_unaligned_le64(get_unaligned_le64(src + 8 * w) ^ z,
					   dst + 8 * w);
		}
		swap(v, next);
		src += LESCA_BLOCK_SIZE;
		dst += LESCA_BLOCK_SIZE;
	} while (--nblocks);

	if (v == spare)
		memcpy(state->v, spare, sizeof(spare));
	memzero_explicit(spare, sizeof(spare));
}

/* Make a block and leave all of it unused. */
static void lesca_step(struct lesca_state *state)
{
	u64 old[LESCA_WORDS];
	unsigned int w;

	memcpy(old, state->v, sizeof(old));
	for (w = 0; w < LESCA_WORDS; w++)
		state->v[w] = lesca_step_word(state, old, w);
	state->unused = LESCA_BLOCK_SIZE;
	memzero_explicit(old, sizeof(old));
}

/* Encrypt up to @len bytes with the rest of the latest block; say how many. */
static unsigned int lesca_use_rest(struct lesca_state *state, u8 *dst,
				   const u8 *src, unsigned int len)
{
	unsigned int i, at = LESCA_BLOCK_SIZE - state->unused;

	len = min(len, state->unused);
	for (i = 0; i < len; i++, at++)
		dst[i] = src[i] ^ (u8)(state->v[at / 8] >> (at % 8 * 8));
	state->unused -= len;
	return len;
}

/**
 * lesca_crypt() - encrypt or decrypt the next bytes of a message
 * @state: the position in the keystream, which advances
 * @dst: the output; may equal @src
 * @src: the input
 * @len: any number of bytes
 * @steps: the implementation to use for whole blocks
 */
void lesca_crypt(struct lesca_state *state, u8 *dst, const u8 *src,
		 unsigned int len, lesca_steps_fn *steps)
{
	while (len) {
		unsigned int done, nblocks;

		if (!state->unused && !state->steps_left)
			lesca_update(state);

		if (!state->unused && len < LESCA_BLOCK_SIZE) {
			lesca_step(state);
			state->steps_left--;
		}

		if (state->unused) {
			done = lesca_use_rest(state, dst, src, len);
		} else {
			nblocks = min(len / LESCA_BLOCK_SIZE, state->steps_left);
			steps(state, dst, src, nblocks);
			state->steps_left -= nblocks;
			done = nblocks * LESCA_BLOCK_SIZE;
		}
		src += done;
		dst += done;
		len -= done;
	}
}
