/* SPDX-License-Identifier: GPL-2.0-only */
/* checkpatch-ignore: COMPLEX_MACRO MACRO_ARG_UNUSED TRAILING_SEMICOLON */
/*
 * LowMC as a library: the nine named instances, and fresh ones.
 * docs/lowmc.md defines the cipher and says what it is safe for.
 */
#ifndef _STREAMCRYPT_LOWMC_H
#define _STREAMCRYPT_LOWMC_H

#include <linux/types.h>

#define LOWMC_MAX_BITS		256	/* of a block or key: n */
#define LOWMC_MAX_BYTES		(LOWMC_MAX_BITS / 8)
#define LOWMC_MAX_S		30	/* S-box bits in one round: s */
#define LOWMC_MAX_SBOX_BITS	3000	/* S-box bits in all rounds: r * s */

/*
 * The named instances as X(n, s, r, d). One key may process 2^d blocks, so
 * those with d = 1 are one-way functions and unfit for data.
 */
#define LOWMC_ONE_WAY_INSTANCES(X) \
	X(128, 30, 20, 1) X(192, 30, 30, 1) X(256, 30, 38, 1) \
	X(128, 3, 182, 1) X(192, 3, 284, 1) X(256, 3, 363, 1)
#define LOWMC_DATA_INSTANCES(X) \
	X(128, 3, 287, 128) X(192, 3, 413, 192) X(256, 3, 537, 256)
#define LOWMC_INSTANCES(X) LOWMC_ONE_WAY_INSTANCES(X) LOWMC_DATA_INSTANCES(X)

/**
 * struct lowmc_instance - the public tables of one cipher of the family
 * @n: bits in a block and in a key
 * @s: bits that pass through S-boxes in a round
 * @r: rounds
 * @size: bytes in the tables below, apart from @sliced
 * @sliced_size: bytes in @sliced
 * @key_matrix: Q_0 .. Q_r, stacked
 * @key_constant: q_0 .. q_r, as one string of bits
 * @layers: the compact layers of rounds 1 .. r - 1
 * @swaps: for each of those, a count, that many pairs of positions, and the
 *	count again, so that the list can be read from either end
 * @swaps_end: the end of @swaps
 * @last: the dense layer of round r, then its inverse
 * @sliced: the tables of the many-blocks kernels, or NULL
 */
struct lowmc_instance {
	unsigned int n, s, r;
	unsigned int size, sliced_size;
	/* The layouts are described in generic/lowmc/lowmc.h and sliced.h. */
	const u8 *key_matrix;
	const u8 *key_constant;
	const u8 *layers;
	const u8 *swaps;
	const u8 *swaps_end;
	const u8 *last;
	const u8 *sliced;
};

#define LOWMC_DECLARE(n, s, r, d) \
	extern const struct lowmc_instance lowmc_##n##_##s##_##r;
LOWMC_INSTANCES(LOWMC_DECLARE)
#undef LOWMC_DECLARE

/**
 * struct lowmc_key - an expanded key; wipe it after use
 * @instance: the cipher that it belongs to
 * @rk: the reduced round keys rk_0 .. rk_r as one string of bits, with room
 *	to read a whole word at any position
 * @sliced: the same keys as the many-blocks kernels add them
 * @whitening: what those kernels add to the ciphertext
 */
struct lowmc_key {
	const struct lowmc_instance *instance;
	u8 rk[LOWMC_MAX_BYTES + LOWMC_MAX_SBOX_BITS / 8 + 9];
	u8 sliced[LOWMC_MAX_SBOX_BITS / LOWMC_MAX_S][4];
	u8 whitening[LOWMC_MAX_BYTES];
};

/**
 * struct lowmc_bits - a source of the public bits that make an instance
 * @next: returns 64 more bits, to be used from the most significant down
 * @used: how many bits have been drawn
 * @word: what is left of the last result of @next
 *
 * Set @next and zero the rest.
 */
struct lowmc_bits {
	u64 (*next)(struct lowmc_bits *bits);
	u64 used;
	u64 word;
};

int lowmc_setkey(struct lowmc_key *key, const struct lowmc_instance *instance,
		 const u8 *raw, size_t len);
void lowmc_encrypt(const struct lowmc_key *key, u8 *dst, const u8 *src,
		   size_t nblocks);
void lowmc_decrypt(const struct lowmc_key *key, u8 *dst, const u8 *src,
		   size_t nblocks);

struct lowmc_instance *lowmc_sample(unsigned int n, unsigned int s,
				    unsigned int r, struct lowmc_bits *bits);
void lowmc_free(struct lowmc_instance *instance);

#endif /* _STREAMCRYPT_LOWMC_H */
