/* SPDX-License-Identifier: GPL-2.0-only */
/* checkpatch-ignore: COMPLEX_MACRO TRAILING_STATEMENTS */
/* The parts of a compact LowMC layer that work on words in registers. */
#ifndef _SC_GENERIC_LOWMC_LAYER_H
#define _SC_GENERIC_LOWMC_LAYER_H

#include "generic/lowmc/lowmc.h"

/* A round's swaps: pairs of positions in the first word. They are public. */
struct swaps {
	const u8 *pairs;
	unsigned int count;
};

static __always_inline struct swaps next_swaps(const u8 **cursor)
{
	struct swaps swaps = { *cursor + 1, **cursor };

	*cursor += 2 * swaps.count + 2;
	return swaps;
}

static __always_inline struct swaps previous_swaps(const u8 **cursor)
{
	unsigned int count = (*cursor)[-1];

	*cursor -= 2 * count + 2;
	return (struct swaps){ *cursor + 1, count };
}

/* The pairs are disjoint, so this is its own inverse. */
static __always_inline u64 apply_swaps(u64 x, struct swaps swaps)
{
	u64 swapped = x;

	for (; swaps.count; swaps.count--, swaps.pairs += 2) {
		unsigned int p = swaps.pairs[0], q = swaps.pairs[1];
		u64 differ = (x << p ^ x << q) & 1ULL << 63;

		swapped ^= differ >> p ^ differ >> q;
	}
	return swapped;
}

/*
 * The rest is for s = 3, where the state stays in registers. @words is n / 64,
 * and should be a constant so that the loops unroll.
 */
#define for_each_word(w, words) \
	_Pragma("GCC unroll 4") for (w = 0; w < (words); w++)

/*
 * Only in the first word does it matter where a bit is. The others need no
 * byte swap on the usual machines, so long as state and tables agree.
 */
static __always_inline u64 load_word(const u8 *vector, unsigned int w)
{
	return w ? get_unaligned_le64(vector + 8 * w) : get_unaligned_be64(vector);
}

static __always_inline void store_word(u64 word, u8 *vector, unsigned int w)
{
	if (w)
		put_unaligned_le64(word, vector + 8 * w);
	else
		put_unaligned_be64(word, vector);
}

/*
 * The parity of @x, in bit @i of a first word. Each nibble is folded into its
 * own bit @i, and a multiplication adds those up. An includer whose CPU can
 * count bits may define this for itself.
 */
#ifndef parity_at
static __always_inline u64 parity_at(u64 x, unsigned int i)
{
	x ^= i & 1 ? x >> 1 : x << 1;
	x ^= i & 2 ? x >> 2 : x << 2;
	x = (x & 0x8888888888888888ULL >> i) * 0x1111111111111111ULL;
	return x & 1ULL << 63 >> i;
}
#endif

/* The product of @x and row @i with @swaps applied, in bit @i of a first word */
static __always_inline u64 dot(const u8 *rows, unsigned int i,
			       struct swaps swaps, const u64 *x,
			       unsigned int words)
{
	const u8 *row = rows + 8 * words * i;
	unsigned int w;
	u64 sum = 0;

	for_each_word(w, words)
		if (w)
			sum ^= load_word(row, w) & x[w];
	sum ^= apply_swaps(load_word(row, 0), swaps) & x[0];
	return parity_at(sum, i);
}

static __always_inline u64 mul_rows(const u8 *rows, struct swaps swaps,
				    const u64 *x, unsigned int words)
{
	return dot(rows, 0, swaps, x, words) | dot(rows, 1, swaps, x, words) |
	       dot(rows, 2, swaps, x, words);
}

/* Word @w of the product of three columns and the top three bits of @lo. */
static __always_inline u64 mul_columns(const u8 *columns, u64 lo,
				       unsigned int w, unsigned int words)
{
	return (load_word(columns, w) & (s64)lo >> 63) ^
	       (load_word(columns + 8 * words, w) & (s64)(lo << 1) >> 63) ^
	       (load_word(columns + 16 * words, w) & (s64)(lo << 2) >> 63);
}

/* Returns lo(A_i x) as a first word, and replaces @x with (0, hi(A_i x)). */
static __always_inline u64 narrow_layer(u64 *x, const u8 *top,
					struct swaps swaps, unsigned int words)
{
	u64 lo = mul_rows(top, (struct swaps){}, x, words);
	u64 u = apply_swaps(x[0], swaps);
	unsigned int w;

	x[0] = u;
	for_each_word(w, words)
		x[w] ^= mul_columns(top + 24 * words, u, w, words);
	x[0] &= ~lowmc_lo_mask(3);
	return lo;
}

/* Replaces @x with A_i^-1 x. */
static __always_inline void narrow_layer_inverse(u64 *x, const u8 *top,
						 struct swaps swaps,
						 unsigned int words)
{
	const u64 hi = ~lowmc_lo_mask(3);
	const u8 *left = top + 24 * words;
	u64 lo = x[0];
	unsigned int w;

	x[0] &= hi;
	lo = mul_columns(left, lo ^ mul_rows(top, swaps, x, words), 0, words);
	for_each_word(w, words)
		x[w] ^= mul_columns(left, lo, w, words);
	x[0] = apply_swaps((x[0] & hi) | (lo & ~hi), swaps);
}

/* One S-box is quickest looked up in a register, a nibble for each input. */
static __always_inline u64 narrow_sub(u64 lo)
{
	return 0x0eca826400000000ULL << (lo >> 59) & lowmc_lo_mask(3);
}

static __always_inline void narrow_encrypt(const struct lowmc_key *key,
					   u8 *state, unsigned int words)
{
	const struct lowmc_instance *inst = key->instance;
	const u8 *top = inst->layers, *swaps = inst->swaps;
	u64 x[LOWMC_MAX_WORDS], lo;
	unsigned int i, w;

	for_each_word(w, words)
		x[w] = load_word(state, w);
	lo = x[0] & lowmc_lo_mask(3);
	x[0] ^= lo;
	for (i = 1; i < inst->r; i++, top += 48 * words) {
		x[0] ^= lowmc_round_key(key, 64 * words, 3, i);
		x[0] ^= narrow_sub(lo);
		lo = narrow_layer(x, top, next_swaps(&swaps), words);
	}
	x[0] ^= lo;
	for_each_word(w, words)
		store_word(x[w], state, w);
}

static __always_inline void narrow_decrypt(const struct lowmc_key *key,
					   u8 *state, unsigned int words)
{
	const struct lowmc_instance *inst = key->instance;
	const u8 *swaps = inst->swaps_end;
	u64 x[LOWMC_MAX_WORDS];
	unsigned int i, w;

	for_each_word(w, words)
		x[w] = load_word(state, w);
	for (i = inst->r - 1; i; i--) {
		narrow_layer_inverse(x, inst->layers + (i - 1) * 48 * words,
				     previous_swaps(&swaps), words);
		x[0] = lowmc_sub(x[0] ^ lowmc_round_key(key, 64 * words, 3, i),
				 3, true);
	}
	for_each_word(w, words)
		store_word(x[w], state, w);
}

/*
 * A function for each size and direction. On a 32-bit CPU all six spill, and
 * inlined into one frame they would not share their slots.
 */
#define DEFINE_NARROW(n)							\
static noinline __maybe_unused void						\
narrow_encrypt_##n(const struct lowmc_key *key, u8 *state)			\
{										\
	narrow_encrypt(key, state, (n) / 64);					\
}										\
static noinline __maybe_unused void						\
narrow_decrypt_##n(const struct lowmc_key *key, u8 *state)			\
{										\
	narrow_decrypt(key, state, (n) / 64);					\
}

DEFINE_NARROW(128)
DEFINE_NARROW(192)
DEFINE_NARROW(256)

/* The body of a lowmc_impl's @narrow */
static __always_inline void narrow_rounds(const struct lowmc_key *key,
					  u8 *state, bool decrypt)
{
	const unsigned int n = key->instance->n;

	if (n == 128 && decrypt)
		narrow_decrypt_128(key, state);
	else if (n == 128)
		narrow_encrypt_128(key, state);
	else if (n == 192 && decrypt)
		narrow_decrypt_192(key, state);
	else if (n == 192)
		narrow_encrypt_192(key, state);
	else if (decrypt)
		narrow_decrypt_256(key, state);
	else
		narrow_encrypt_256(key, state);
}

#endif /* _SC_GENERIC_LOWMC_LAYER_H */
