/* SPDX-License-Identifier: GPL-2.0-only */
/* The lists also serve the assembler. */
/* checkpatch-ignore: COMPLEX_MACRO */
/* The Twinkle PRF and Twinkle-AE's hash: what the C and the assembly share. */
#ifndef _SC_GENERIC_TWINKLE_TWINKLE_H
#define _SC_GENERIC_TWINKLE_TWINKLE_H

#define TWINKLE_STATE_SIZE	160
#ifdef __ASSEMBLER__
#define TWINKLE_BLOCK_SIZE	144
#endif

#define TWINKLE_ROT0	20, 24, 38, 77, 49, 66, 30, 40, 76, 15, 46, 50, 17, 18, 61, 62
#define TWINKLE_ROT1	63, 45, 34, 39, 32, 43, 60, 66, 54, 26, 55, 36, 61, 12, 15, 35
/* The inverses modulo 128 of Expand's multipliers 1, 3, 5, 7, 11, 13, 17, 19, 23, 29 */
#define TWINKLE_EXPAND_INVERSES	1, 43, 77, 55, 35, 69, 113, 27, 39, 53

/*
 * Where a key or a constant keeps lane p. This order puts side by side the
 * lanes that share a register, both in AVX2 and in AVX-512.
 */
#define TWINKLE_SLOT(p)	(4 * ((p) & 3) + 2 * (((p) >> 2) & 1) + ((p) >> 3))

/* Offsets in struct twinkle_key */
#define TWINKLE_KEY_LANES	0
#define TWINKLE_KEY_MASK	256
#define TWINKLE_KEY_SPREAD	400

#ifndef __ASSEMBLER__
#include <linux/linkage.h>
#include <streamcrypt/twinkle.h>

#define TWINKLE_MAX_WIDE_BLOCKS	32
#define TWINKLE_SCRATCH_SIZE(wide_blocks)	(2 * TWINKLE_STATE_SIZE * (wide_blocks))

/* Computes the whole output for one input; @out may be @iv. @half_rounds is 2 to 37. */
typedef void twinkle_prf_fn(const struct twinkle_key *key, const u8 *iv, u8 *out,
			    unsigned int half_rounds);
/*
 * Replaces the inputs at the start of @scratch, which is aligned to 64 bytes, by
 * their outputs, and leaves secrets in the rest. @half_rounds is odd and at least 3.
 */
typedef void twinkle_prf_wide_fn(const struct twinkle_key *key, u8 *scratch,
				 unsigned int half_rounds);
/* @len is a multiple of 16. */
typedef void twinkle_xor_fn(u8 *dst, const u8 *src, const u8 *stream, unsigned int len);
/*
 * XORs the hash of a line of 64 or 128 bytes onto @tag. Unless @dst is NULL, it also
 * sets @dst, which may be @line, to @line XOR @stream. Each byte of @line is read
 * once, so the tag matches the ciphertext even if the line is being changed.
 */
typedef void twinkle_hash_fn(u8 *tag, const u8 *key, const u8 *line, unsigned int len,
			     u8 *dst, const u8 *stream);

/**
 * struct twinkle_impl - Twinkle for one instruction set
 * @prf: one state
 * @prf_wide: @wide_blocks states at once, or NULL
 * @xor_stream: the XOR with keystream
 * @hash64: the hash in GF(2^64)
 * @hash128: the hash in GF(2^128)
 * @wide_blocks: the number of states in @prf_wide
 * @wide_min: the fewest states for which @prf_wide is faster than @prf
 */
struct twinkle_impl {
	twinkle_prf_fn *prf;
	twinkle_prf_wide_fn *prf_wide;
	twinkle_xor_fn *xor_stream;
	twinkle_hash_fn *hash64;
	twinkle_hash_fn *hash128;
	unsigned int wide_blocks;
	unsigned int wide_min;
};

extern const u64 twinkle_rc[18 * 16][2];
extern const struct twinkle_impl twinkle_generic;

void twinkle_prepare_key(struct twinkle_key *key, const u8 raw[TWINKLE_KEY_SIZE]);

#endif /* !__ASSEMBLER__ */
#endif
