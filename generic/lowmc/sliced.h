/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * LowMC on many blocks at once, for the instances with one S-box a round.
 *
 * A compact layer touches the whole state to move three bits, which leaves a
 * vector unit waiting. The kernels therefore take the freedom of basis a step
 * further. With P_i = L_i ... L_1, they hold y = P_i^-1 x instead of x. Then
 * the layers vanish, and round i is
 *
 *	v = T_i y + k_i;  y = y + E_i (Sub(v) + v)
 *
 * where T_i is the top three rows of P_(i-1) and E_i the left three columns of
 * its inverse. The ciphertext is P_r y + w. The key enters only through k_i
 * and w, which are what the cipher would feed to its S-boxes and what it would
 * output, on a zero block, if Sub were the identity. As T_i E_i = I, decryption
 * runs the same rounds backwards, with Sub^-1.
 *
 * Ten rounds make a group, which passes over the state just twice:
 *
 *	V = T y + k		32 x n: the inputs of all ten, but for their
 *				effect on one another
 *	for each S-box j:
 *		D_j = Sub(V_j) + V_j
 *		V = V + C_j D_j		C_j = T E_j is that effect
 *	y = y + E D		n x 32
 *
 * The tables are P_r, its inverse, and for each group T, C and E, all in the
 * panels of generic/lowmc/lowmc.h. The last group is padded with zeros.
 *
 * Each half of V and D holds five S-boxes. Four sit in the low six bits of a
 * byte, where a byte permutation can take them as its index:
 *
 *	a4 b4 a0 b0 c0 a1 b1 c1   c4 -- a2 b2 c2 a3 b3 c3
 *
 * The rows of C are five bytes long. In the first four, the bits of S-boxes 0
 * to 3 are where they are in D. The last holds S-box 4 of the first half in
 * the place of a0 b0 c0, and that of the second half in the place of a1 b1 c1.
 */
#ifndef _SC_GENERIC_LOWMC_SLICED_H
#define _SC_GENERIC_LOWMC_SLICED_H

#define LOWMC_GROUP_ROUNDS	10
#define LOWMC_COUPLING_SIZE	160	/* C */

#ifndef __ASSEMBLER__
#include <linux/kernel.h>

#include "generic/lowmc/lowmc.h"

#define LOWMC_MAX_LANES		128
#define LOWMC_SCRATCH_SIZE	(2 * LOWMC_MAX_LANES * LOWMC_MAX_BYTES)
#define LOWMC_SCRATCH_ALIGN	64

/*
 * Turns a 64-bit word of each block into eight slices, in place, or the slices
 * back into words. The order of the blocks within a slice is the kernel's own.
 */
typedef void lowmc_transpose_t(u8 *state);

/* Sets @out to the product of an n x n @matrix and @in; @bytes is n / 8. */
typedef void lowmc_sliced_mul_t(u8 *out, const u8 *in, const u8 *matrix,
				unsigned int bytes);

/*
 * Runs @count groups on @state. @group and @key point to the first of them to
 * run, which in decryption is the last in memory.
 */
typedef void lowmc_sliced_rounds_t(u8 *state, const u8 *group, const u8 *key,
				   unsigned int bytes, unsigned int count);

/**
 * struct lowmc_kernel - code that works on a fixed number of blocks
 * @lanes: that number, a multiple of 8
 * @min_blocks: for fewer than this, @narrower is faster
 * @transpose: for a byte-sliced kernel, see lowmc_transpose_t; otherwise NULL
 * @mul: see lowmc_sliced_mul_t
 * @encrypt: see lowmc_sliced_rounds_t
 * @decrypt: likewise
 * @narrower: another kernel, or NULL for one block at a time
 *
 * A byte-sliced state is byte 0 of every block, then byte 1, and so on. In a
 * bit-sliced one a byte holds the same bit of eight blocks; it is bits 0 to 15
 * of each set of eight in turn, then bits 16 to 31, and so on.
 */
struct lowmc_kernel {
	unsigned int lanes;
	unsigned int min_blocks;
	lowmc_transpose_t *transpose;
	lowmc_sliced_mul_t *mul;
	lowmc_sliced_rounds_t *encrypt;
	lowmc_sliced_rounds_t *decrypt;
	const struct lowmc_kernel *narrower;
};

static inline unsigned int lowmc_groups(const struct lowmc_instance *inst)
{
	return DIV_ROUND_UP(inst->r, LOWMC_GROUP_ROUNDS);
}

static inline unsigned int lowmc_group_size(unsigned int n)
{
	return 2 * LOWMC_PANEL_ROWS * n / 8 + LOWMC_COUPLING_SIZE;
}

/* Where in V and D bit @bit (0 for a) of a group's S-box @j is. */
static inline unsigned int lowmc_slot(unsigned int j, unsigned int bit)
{
	static const u8 slots[5][3] = {
		{ 2, 3, 4 }, { 5, 6, 7 }, { 10, 11, 12 }, { 13, 14, 15 },
		{ 0, 1, 8 },
	};

	return j / 5 * 16 + slots[j % 5][bit];
}

void lowmc_impl_setkey(const struct lowmc_impl *impl, struct lowmc_key *key,
		       const struct lowmc_instance *inst, const u8 *raw);
void lowmc_impl_crypt(const struct lowmc_impl *impl,
		      const struct lowmc_key *key, u8 *dst, const u8 *src,
		      size_t nblocks, bool decrypt, u8 *scratch);

#endif /* __ASSEMBLER__ */
#endif /* _SC_GENERIC_LOWMC_SLICED_H */
