/* SPDX-License-Identifier: GPL-2.0-only */
/* Assembly. */
/* checkpatch-ignore: SPACING MULTISTATEMENT_MACRO_USE_DO_WHILE TRAILING_SEMICOLON */
/*
 * Twinkle on many states at once, for any vector unit with 16 registers.
 *
 * Every 128 bits of a vector work on their own group of eight states. One
 * state bit of a group is a byte, whose bit s belongs to state s. A lane is
 * then 80 bytes, or five vectors, called its columns. Sub and Mix are plain
 * logic on columns, and a rotation by any count is one two-register byte shift
 * per column.
 *
 * The 80 vectors do not fit in registers, so a round is two passes between the
 * halves of the scratch buffer, each rotating what it loads:
 *
 *	sub_pass:  Rotate(ROT1), the constant, Sub	MIXED -> SUBBED
 *	mix_pass:  Rotate(ROT0), Mix			SUBBED -> MIXED
 *
 * Beyond what twinkle-macros.h needs, the includer supplies:
 *
 *	vload, vstore r, i		vector i of the scratch buffer
 *	vload_shifted r, t, lo, hi, n	bytes n..n+15 of scratch vectors lo, hi
 *	vload_halves r, t, lo, hi	two 64-bit halves of scratch vectors
 *	vconst r, base, i		16 bytes at base + 16 * i, in every group
 *	vshift r, lo, hi, n		bytes n..n+15 of registers lo, hi
 *	vshuffle, vzip_lo, vzip_hi	byte shuffle and interleaving
 *	vxor3 r, x, y			r ^= x ^ y
 *	vmove, sbox, swapbits_masks
 *	vstore_output r, i		piece i of each group's output block
 *
 * where t is a spare register, and the pointers KEY, RC and TABLES.
 */

#define SUBBED	0
#define MIXED	80

/* Load column k of lane p of SUBBED, rotated by ROT0. */
.macro load_rot0 r, p, k
	rotations \p
	.set	.Llo, SUBBED + 5 * \p + (\k + (.Lrot0 >> 4)) % 5
	.set	.Lhi, SUBBED + 5 * \p + (\k + (.Lrot0 >> 4) + 1) % 5
	.set	.Lbytes, .Lrot0 & 15
	vload_shifted \r, 12, .Llo, .Lhi, .Lbytes
.endm

/* Load the column of lane p of MIXED in which column k begins after ROT1. */
.macro load_for_rot1 r, p, k
	rotations \p
	.set	.Lcolumn, MIXED + 5 * \p + (\k + (.Lrot1 >> 4)) % 5
	vload	\r, .Lcolumn
.endm

/* XOR column k of lane p of a bit-per-byte constant onto r. */
.macro add_constant r, t, base, start, p, k
	.set	.Lcolumn, \start / 16 + 5 * TWINKLE_SLOT(\p) + \k
	vconst	\t, \base, .Lcolumn
	vxor	\r, \r, \t
.endm

/* Apply Sub to registers 0..3, which are column k of lanes 4y..4y+3. */
.macro sub_and_store y, k
	sbox	4, 5, 6, 7, 0, 1, 2, 3
	.set	.Lcolumn, SUBBED + 20 * \y + \k
.irp r, 4, 5, 6, 7
	vstore	\r, .Lcolumn
	.set	.Lcolumn, .Lcolumn + 5
.endr
.endm

/*
 * Transpose the IVs into the start of MIXED, so that half j / 8 of vector
 * j % 8 holds IV bits j, j + 16, ..., j + 112.
 */
.macro transpose_ivs
	swapbits_masks
	vconst	8, TABLES, 80
.irp s, 0, 1, 2, 3, 4, 5, 6, 7
	vload	\s, \s
	vshuffle \s, \s, 8
.endr
	transpose8 0, 1, 2, 3, 4, 5, 6, 7
.irp j, 0, 1, 2, 3, 4, 5, 6, 7
	vstore	\j, (MIXED+\j)
.endr
.endm

/* Set sym to the half vector that byte m of lane p of Expand(IV) comes from. */
.macro expand_half sym, p, m
	expand_byte \p, \m
	.set	\sym, 2 * (MIXED + (.Lfirst & 7)) + ((.Lfirst >> 3) & 1)
.endm

/* Expand, the key and the first Sub. */
.macro first_pass
.irp y, 0, 1, 2, 3
.irp k, 0, 1, 2, 3, 4
.irp x, 0, 1, 2, 3
	.set	.Lp, 4 * \y + \x
	expand_half .Llo, .Lp, (2*\k)
	expand_half .Lhi, .Lp, (2*\k+1)
	vload_halves \x, 8, .Llo, .Lhi
	vconst	9, TABLES, (5*.Lp+\k)
	vshuffle \x, \x, 9
	add_constant \x, 10, KEY, TWINKLE_KEY_SPREAD, .Lp, \k
.endr
	sub_and_store \y, \k
.endr
.endr
.endm

/* Register lo holds the column loaded last time; hi takes the next. */
.macro sub_input x, y, k, lo, hi
	.set	.Lp, 4 * \y + \x
.if \k == 0
	load_for_rot1 \lo, .Lp, 0
.endif
	load_for_rot1 \hi, .Lp, (\k+1)
	.set	.Lbytes, .Lrot1 & 15
	vshift	\x, \lo, \hi, .Lbytes
	add_constant \x, \lo, RC, 0, .Lp, \k
.endm

.macro sub_column y, k, lo0, lo1, lo2, lo3, hi0, hi1, hi2, hi3
	sub_input 0, \y, \k, \lo0, \hi0
	sub_input 1, \y, \k, \lo1, \hi1
	sub_input 2, \y, \k, \lo2, \hi2
	sub_input 3, \y, \k, \lo3, \hi3
	sub_and_store \y, \k
.endm

.macro sub_pass
.irp y, 0, 1, 2, 3
.irp k, 0, 1, 2, 3, 4
.if \k & 1
	sub_column \y, \k, 12, 13, 14, 15, 8, 9, 10, 11
.else
	sub_column \y, \k, 8, 9, 10, 11, 12, 13, 14, 15
.endif
.endr
.endr
.endm

/* Load column k of the lanes first, first + step, ... into the given registers. */
.macro load_lanes k, first, step, regs:vararg
	.set	.Lp, \first
.irp r, \regs
	load_rot0 \r, .Lp, \k
	.set	.Lp, .Lp + \step
.endr
.endm

/* Lanes x, x + 4, ... are in a0..a3, and lanes x + 11, x + 15, ... in b0..b3. */
.macro mix_lanes k, x, a0, a1, a2, a3, b0, b1, b2, b3
	vxor3	\b0, \a0, \a1
	vxor3	\b1, \a1, \a2
	vxor3	\b2, \a2, \a3
	vxor3	\b3, \a3, \a0
	.set	.Lcolumn, MIXED + 5 * \x + \k
.irp r, \b0, \b1, \b2, \b3
	vstore	\r, .Lcolumn
	.set	.Lcolumn, .Lcolumn + 20
.endr
.endm

/*
 * Each sum overwrites the operand that is no longer needed. The chain is a
 * cycle, so the first four lanes are also kept for its end.
 */
.macro mix_pass
.irp k, 0, 1, 2, 3, 4
	load_lanes \k, 3, 4, 0, 1, 2, 3
	vmove	8, 0
	vmove	9, 1
	vmove	10, 2
	vmove	11, 3
	load_lanes \k, 0, 4, 4, 5, 6, 7
	mix_lanes \k, 0, 4, 5, 6, 7, 2, 3, 0, 1
	load_lanes \k, 1, 4, 0, 1, 2, 3
	mix_lanes \k, 1, 0, 1, 2, 3, 7, 4, 5, 6
	load_lanes \k, 2, 4, 4, 5, 6, 7
	mix_lanes \k, 2, 4, 5, 6, 7, 3, 0, 1, 2
	mix_lanes \k, 3, 8, 9, 10, 11, 7, 4, 5, 6
.endr
.endm

/*
 * The last Rotate(ROT0), and the way back from bit slices. Vector
 * 10s + 2k + h of MIXED gets byte h of slices 16k..16k+15 of state s.
 */
.macro last_pass
	swapbits_masks
.irp k, 0, 1, 2, 3, 4
.irp h, 0, 1
	load_lanes \k, (8*\h), 1, 0, 1, 2, 3, 4, 5, 6, 7
	transpose8 0, 1, 2, 3, 4, 5, 6, 7
.irp s, 0, 1, 2, 3, 4, 5, 6, 7
	vstore	\s, (MIXED+10*\s+2*\k+\h)
.endr
.endr
.endr
.endm

/* Output piece i is state pieces i and i + 1 and the key's mask. */
.macro output_piece i, this, next
	vconst	4, KEY, (TWINKLE_KEY_MASK/16+\i)
	vxor3	4, \this, \next
	vstore_output 4, \i
.endm

/* Turn the first ten vectors of MIXED into one output block per group. */
.macro output_blocks
.irp k, 0, 1, 2, 3, 4
	vload	0, (MIXED+2*\k)
	vload	1, (MIXED+2*\k+1)
	vzip_lo	2, 0, 1
.if \k
	output_piece (2*\k-1), 3, 2
.endif
	vzip_hi	3, 0, 1
	output_piece (2*\k), 2, 3
.endr
.endm

/* Define .Lwide_tables, the value of TABLES, and .Lwide_rc. */
.macro wide_tables
.Lwide_tables:
	.set	.Lp, 0
.rept 16
.irp m, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9
	expand_byte .Lp, \m
.irp u, 0, 1, 2, 3, 4, 5, 6, 7
	.byte	8 * (\m & 1) + (((.Lfirst >> 4) + .Lstep * \u) & 7)
.endr
.endr
	.set	.Lp, .Lp + 1
.endr
	iv_order 1
.Lwide_rc:
	spread_round_constants
.endm

.macro spread_bits half
	.set	.Lbit, 0
.rept 40
	.byte	255 * ((\half >> .Lbit) & 1)
	.set	.Lbit, .Lbit + 1
.endr
.endm

.macro spread_round_constants
#define RC_LANE(low, high) spread_bits low; spread_bits high;
#include "generic/twinkle/constants.h"
#undef RC_LANE
.endm
