/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * LowMC, one block at a time, with reduced round keys and compact layers.
 *
 * Bit 0 of a vector is the most significant bit of its first byte, so in a
 * big-endian word lo(x) is the top s bits.
 *
 * A matrix is stored as panels of 32 rows. A panel holds byte 0 of each of its
 * rows, then byte 1 of each, and so on. A product can then mask many rows with
 * one byte of the vector and take their parities side by side.
 *
 * A compact layer takes 2sn bits, in two parts:
 *
 *	top	s x n	(G + T E | T), which gives lo of the output straight
 *			from the input, without waiting for hi of the output
 *	left	n x s	G^-1 above E
 *
 * For s = 3 they are three rows and three columns, and the rows have the swaps
 * applied, so that the next S-box need not wait for those either. Otherwise the
 * parts are padded to 32 rows and 32 columns, and stored as panels.
 */
#ifndef _SC_GENERIC_LOWMC_LOWMC_H
#define _SC_GENERIC_LOWMC_LOWMC_H

#include <linux/unaligned.h>
#include <streamcrypt/lowmc.h>

#define LOWMC_MAX_WORDS		(LOWMC_MAX_BITS / 64)
#define LOWMC_PANEL_ROWS	32

/**
 * typedef lowmc_mul_t - add the product of a matrix and a vector to a vector
 * @sum: 4 * @panels bytes, apart from @x
 * @matrix: in panels
 * @x: the vector
 * @bytes: the length of @x and of a row; a positive multiple of 4, up to 32
 * @panels: at least 1
 */
typedef void lowmc_mul_t(u8 *sum, const u8 *matrix, const u8 *x,
			 unsigned int bytes, unsigned int panels);

/* Runs or undoes rounds 1 .. r - 1 of an instance with s = 3, in place. */
typedef void lowmc_narrow_t(const struct lowmc_key *key, u8 *state,
			    bool decrypt);

/**
 * struct lowmc_impl - LowMC for one instruction set
 * @mul: for the key schedule, the last layer, and every layer if s > 3
 * @narrow: for the layers that are too narrow to gain from SIMD
 * @kernel: for many blocks at once, or NULL; see sliced.h
 */
struct lowmc_impl {
	lowmc_mul_t *mul;
	lowmc_narrow_t *narrow;
	const struct lowmc_kernel *kernel;
};

extern const struct lowmc_impl lowmc_generic;

lowmc_mul_t lowmc_mul_generic;
lowmc_narrow_t lowmc_narrow_generic;

static inline unsigned int lowmc_layer_size(unsigned int n, unsigned int s)
{
	return 2 * (s == 3 ? 3 : LOWMC_PANEL_ROWS) * n / 8;
}

static inline unsigned int lowmc_key_panels(const struct lowmc_instance *inst)
{
	return (inst->n + inst->r * inst->s + LOWMC_PANEL_ROWS - 1) /
	       LOWMC_PANEL_ROWS;
}

/* The bits of a vector's first word that make up lo(x). */
static inline u64 lowmc_lo_mask(unsigned int s)
{
	return ~(~0ULL >> s);
}

/* Sub or its inverse, on the first word of a vector. */
static __always_inline u64 lowmc_sub(u64 x, unsigned int s, bool inverse)
{
	const u64 first = 0x9249249249249249ULL & lowmc_lo_mask(s);
	u64 a = x & first, b = x << 1 & first, c = x << 2 & first;

	if (inverse)
		return x ^ (b | c) ^ (a & c) >> 1 ^ (~a & b) >> 2;
	return x ^ (b | c) ^ (~a & c) >> 1 ^ (a & b) >> 2;
}

/* The first word of (rk_i, 0), for i = 1 .. r. */
static __always_inline u64 lowmc_round_key(const struct lowmc_key *key,
					   unsigned int n, unsigned int s,
					   unsigned int i)
{
	unsigned int bit = n + (i - 1) * s;

	return get_unaligned_be64(key->rk + bit / 8) << bit % 8 &
	       lowmc_lo_mask(s);
}

/*
 * The first word of a product. Products are stored four bytes at a time, and a
 * wider load would have to wait for the stores to reach the cache.
 */
static inline u64 lowmc_load_halves(const u8 *x)
{
	u64 first = get_unaligned_be32(x);

	OPTIMIZER_HIDE_VAR(first);
	return first << 32 | get_unaligned_be32(x + 4);
}

static inline void lowmc_add(u8 *sum, const u8 *x, const u8 *y, unsigned int n)
{
	unsigned int i;

	for (i = 0; i < n / 8; i += 8)
		put_unaligned_le64(get_unaligned_le64(x + i) ^
				   get_unaligned_le64(y + i), sum + i);
}

void lowmc_expand_key(struct lowmc_key *key, const struct lowmc_instance *inst,
		      const u8 *raw, lowmc_mul_t *mul);
void lowmc_encrypt_block(const struct lowmc_key *key, u8 *dst, const u8 *src,
			 const struct lowmc_impl *impl);
void lowmc_decrypt_block(const struct lowmc_key *key, u8 *dst, const u8 *src,
			 const struct lowmc_impl *impl);

#endif /* _SC_GENERIC_LOWMC_LOWMC_H */
