/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * Twinkle on many states at once, for any vector unit with 16 registers.
 *
 * Every 128 bits of a register work on their own group of eight states. One
 * state bit of a group is a byte, whose bit s belongs to state s. A lane is
 * then 80 bytes, or five registers' worth, called its columns. Sub and Mix are
 * plain logic on columns, and a rotation by any count is one two-register byte
 * shift per column.
 *
 * The 80 columns do not fit in registers, so a round is two passes between the
 * halves of the scratch buffer, each rotating what it loads:
 *
 *	mix_pass:	MIXED = Mix(Rotate(SUBBED, ROT0))
 *	sub_pass:	SUBBED = Sub(Rotate(MIXED, ROT1) ^ RC[i])
 *
 * The includer supplies the pointers KEY, RC and TABLES, the macros that
 * asm/common/twinkle.inc lists, and these, where t is a spare register:
 *
 *	load_column i, d		d = column i of the scratch buffer
 *	store_column a, i		the reverse
 *	load_shifted lo, hi, n, t, d	d = bytes n .. n + 15 of columns lo and hi
 *	load_halves lo, hi, t, d	d = the 64-bit half columns lo and hi
 *	load_constant offset, base, d	d = those 16 bytes, in every group
 *	store_output a, i		piece i of each group's output block = a
 *	vshift n, lo, hi, d		d = bytes n .. n + 15 of registers lo and hi
 *	vshuffle index, a, d		d = the bytes of a that index names
 *	vzip half, a, b, d		d = half 0 or 1 of a and b, interleaved
 *	vxor3 a, b, d			d ^= a ^ b
 *	vmov a, d			d = a
 *	sbox				as sbox_gates
 *	load_swap_masks			what swap_bits needs
 */

/* The register map. Each pass has all sixteen to itself. */
.macro	name_wide_vectors
	/* transpose_ivs and last_pass, beside the registers of swap_bits */
	name_vectors	0, ROW0, ROW1, ROW2, ROW3, ROW4, ROW5, ROW6, ROW7
	name_vectors	8, IV_SHUFFLE
	/* first_pass and sub_pass: a column of lanes 4y .. 4y + 3, before and after Sub */
	name_vectors	0, IN0, IN1, IN2, IN3, SUB0, SUB1, SUB2, SUB3
	/* first_pass */
	name_vectors	8, HALF, BIT_ORDER, KEY_BITS
	/* sub_pass: two neighbouring columns of those lanes, before the rotation */
	name_vectors	8, PING0, PING1, PING2, PING3, PONG0, PONG1, PONG2, PONG3
	/* mix_pass: a column of three sets of lanes x, x + 4, x + 8 and x + 12 */
	name_vectors	0, SET_A0, SET_A1, SET_A2, SET_A3, SET_B0, SET_B1, SET_B2, SET_B3
	name_vectors	8, SET_C0, SET_C1, SET_C2, SET_C3
	/* load_lanes, in mix_pass and last_pass */
	name_vectors	12, NEXT_COLUMN
	/* output_blocks: the two bytes of 16 slices, and 16-byte pieces of the state */
	name_vectors	0, LOW_BYTES, HIGH_BYTES, EVEN_PIECE, ODD_PIECE, OUTPUT
.endm

/* The halves of the scratch buffer, counted in columns */
#define SUBBED	0
#define MIXED	80

/* Where column k of lane p lies in a half. A rotated lane wraps round. */
#define COLUMN(half, p, k)	((half) + 5 * (p) + (k) % 5)

/* The same in bytes, for a key or a constant that has a byte for each bit */
#define SPREAD(p, k)		(16 * (5 * TWINKLE_SLOT(p) + (k)))

/* In TABLES, past a shuffle for each of the 80 columns */
#define IV_SHUFFLE_AT		(16 * 80)

/* Lanes 4y .. 4y + 3 of SUBBED = Sub(IN0 .. IN3), in column \k */
.macro	sub_and_store	y, k
	sbox		IN0, IN1, IN2, IN3, SUB0, SUB1, SUB2, SUB3
.irp x, 0, 1, 2, 3
	store_column	SUB\x, COLUMN(SUBBED, 4 * \y + \x, \k)
.endr
.endm

/*
 * Transposes the IVs, which start the scratch buffer, into the start of MIXED,
 * so that half j / 8 of column j % 8 holds IV bits j, j + 16, ..., j + 112.
 */
.macro	transpose_ivs
	load_swap_masks
	load_constant	IV_SHUFFLE_AT, TABLES, IV_SHUFFLE
.irp s, 0, 1, 2, 3, 4, 5, 6, 7
	load_column	\s, ROW\s
	vshuffle	IV_SHUFFLE, ROW\s, ROW\s
.endr
	transpose_bits	ROW0, ROW1, ROW2, ROW3, ROW4, ROW5, ROW6, ROW7
.irp j, 0, 1, 2, 3, 4, 5, 6, 7
	store_column	ROW\j, (MIXED + \j)
.endr
.endm

/* The half column in which transpose_ivs leaves IV bit j */
#define IV_HALF(j)	(2 * (MIXED + ((j) & 7)) + (((j) >> 3) & 1))

/*
 * SUBBED = Sub(Expand(IV) ^ K). Column k of a lane is its bytes 2k and 2k + 1.
 * The IV bits of one byte are 16 apart, so one half column has them all.
 */
.macro	first_pass
.irp y, 0, 1, 2, 3
.irp k, 0, 1, 2, 3, 4
.irp x, 0, 1, 2, 3
	.set		.Lp, 4 * \y + \x
	expand_byte	.Lp, (2 * \k)
	.set		.Llo, IV_HALF(.Lfirst)
	expand_byte	.Lp, (2 * \k + 1)
	.set		.Lhi, IV_HALF(.Lfirst)
	load_halves	.Llo, .Lhi, HALF, IN\x
	load_constant	(16 * (5 * .Lp + \k)), TABLES, BIT_ORDER
	vshuffle	BIT_ORDER, IN\x, IN\x				// Expand(IV)
	load_constant	(TWINKLE_KEY_SPREAD + SPREAD(.Lp, \k)), KEY, KEY_BITS
	vxor		KEY_BITS, IN\x, IN\x				// ^ K
.endr
	sub_and_store	\y, \k
.endr
.endr
.endm

/*
 * Column \k of lanes 4y .. 4y + 3 in sub_pass. A rotated column straddles two
 * stored ones. The first is left from the call before, in the registers whose
 * names start with \this; the second goes to those of \next.
 */
.macro	sub_column	y, k, this, next
.irp x, 0, 1, 2, 3
	.set		.Lp, 4 * \y + \x
	rotations	.Lp
.if \k == 0
	load_column	COLUMN(MIXED, .Lp, .Lrot1 >> 4), \this\x
.endif
	load_column	COLUMN(MIXED, .Lp, (.Lrot1 >> 4) + \k + 1), \next\x
	vshift		(.Lrot1 & 15), \this\x, \next\x, IN\x		// Rotate(S, ROT1)
	load_constant	SPREAD(.Lp, \k), RC, \this\x
	vxor		\this\x, IN\x, IN\x				// ^ RC[i]
.endr
	sub_and_store	\y, \k
.endm

/* SUBBED = Sub(Rotate(MIXED, ROT1) ^ RC[i]) */
.macro	sub_pass
.irp y, 0, 1, 2, 3
	sub_column	\y, 0, PING, PONG
	sub_column	\y, 1, PONG, PING
	sub_column	\y, 2, PING, PONG
	sub_column	\y, 3, PONG, PING
	sub_column	\y, 4, PING, PONG
.endr
.endm

/* \regs = column \k of lanes \first, \first + \step, ... of Rotate(SUBBED, ROT0) */
.macro	load_lanes	k, first, step, regs:vararg
	.set		.Lp, \first
.irp d, \regs
	rotations	.Lp
	.set		.Llo, COLUMN(SUBBED, .Lp, (.Lrot0 >> 4) + \k)
	.set		.Lhi, COLUMN(SUBBED, .Lp, (.Lrot0 >> 4) + \k + 1)
	load_shifted	.Llo, .Lhi, (.Lrot0 & 15), NEXT_COLUMN, \d
	.set		.Lp, .Lp + \step
.endr
.endm

/*
 * Lane p of MIXED = lane p ^ lane (p + 4) ^ lane (p + 11), in column \k, for
 * p = x, x + 4, x + 8 and x + 12. Those lanes are in the set \own. The lanes 11
 * further on are in \far0 .. \far3, where the sums replace them.
 */
.macro	mix_lanes	k, x, own, far0, far1, far2, far3
	vxor3		\own\()1, \own\()0, \far0
	vxor3		\own\()2, \own\()1, \far1
	vxor3		\own\()3, \own\()2, \far2
	vxor3		\own\()0, \own\()3, \far3
	store_column	\far0, COLUMN(MIXED, \x, \k)
	store_column	\far1, COLUMN(MIXED, \x + 4, \k)
	store_column	\far2, COLUMN(MIXED, \x + 8, \k)
	store_column	\far3, COLUMN(MIXED, \x + 12, \k)
.endm

/*
 * MIXED = Mix(Rotate(SUBBED, ROT0)). As 11 = -1 modulo 4, set x needs set x - 1
 * and is the last to need it, so two sets of registers take turns. The chain is
 * a cycle, so set 3, which starts it, is also kept for its end.
 */
.macro	mix_pass
.irp k, 0, 1, 2, 3, 4
	load_lanes	\k, 3, 4, SET_A0, SET_A1, SET_A2, SET_A3
.irp y, 0, 1, 2, 3
	vmov		SET_A\y, SET_C\y
.endr
	load_lanes	\k, 0, 4, SET_B0, SET_B1, SET_B2, SET_B3
	mix_lanes	\k, 0, SET_B, SET_A2, SET_A3, SET_A0, SET_A1
	load_lanes	\k, 1, 4, SET_A0, SET_A1, SET_A2, SET_A3
	mix_lanes	\k, 1, SET_A, SET_B3, SET_B0, SET_B1, SET_B2
	load_lanes	\k, 2, 4, SET_B0, SET_B1, SET_B2, SET_B3
	mix_lanes	\k, 2, SET_B, SET_A3, SET_A0, SET_A1, SET_A2
	mix_lanes	\k, 3, SET_C, SET_B3, SET_B0, SET_B1, SET_B2
.endr
.endm

/*
 * The half round's Rotate(SUBBED, ROT0), and the way back to slices. Column
 * 10s + 2k + h of MIXED gets byte h of slices 16k .. 16k + 15 of state s.
 */
.macro	last_pass
	load_swap_masks
.irp k, 0, 1, 2, 3, 4
.irp h, 0, 1
	load_lanes	\k, (8 * \h), 1, ROW0, ROW1, ROW2, ROW3, ROW4, ROW5, ROW6, ROW7
	transpose_bits	ROW0, ROW1, ROW2, ROW3, ROW4, ROW5, ROW6, ROW7
.irp s, 0, 1, 2, 3, 4, 5, 6, 7
	store_column	ROW\s, (MIXED + 10 * \s + 2 * \k + \h)
.endr
.endr
.endr
.endm

/* Piece \i of the output = pieces i and i + 1 of the state ^ the key's mask */
.macro	output_piece	i, this, next
	load_constant	(TWINKLE_KEY_MASK + 16 * \i), KEY, OUTPUT
	vxor3		\next, \this, OUTPUT
	store_output	OUTPUT, \i
.endm

/* Turns the first ten columns of MIXED into one output block for each group. */
.macro	output_blocks
.irp k, 0, 1, 2, 3, 4
	load_column	(MIXED + 2 * \k), LOW_BYTES
	load_column	(MIXED + 2 * \k + 1), HIGH_BYTES
	vzip		0, LOW_BYTES, HIGH_BYTES, EVEN_PIECE
.if \k
	output_piece	(2 * \k - 1), ODD_PIECE, EVEN_PIECE
.endif
	vzip		1, LOW_BYTES, HIGH_BYTES, ODD_PIECE
	output_piece	(2 * \k), EVEN_PIECE, ODD_PIECE
.endr
.endm

/* A byte of 0 or 0xff for each of a lane's 80 bits */
.macro	spread_lane	low, high
.irp half, \low, \high
	.set	.Lbit, 0
.rept 40
	.byte	255 * ((\half >> .Lbit) & 1)
	.set	.Lbit, .Lbit + 1
.endr
.endr
.endm

#define RC_LANE(low, high)	spread_lane low, high;

	.section .rodata
	.p2align 6

/* TABLES points here. For each column of each lane, the BIT_ORDER of first_pass */
.Lwide_tables:
.irp p, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
.irp m, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9
	expand_byte	\p, \m
.irp u, 0, 1, 2, 3, 4, 5, 6, 7
	.byte	8 * (\m & 1) + (((.Lfirst >> 4) + .Lstep * \u) & 7)
.endr
.endr
.endr
/* IV_SHUFFLE_AT */
	iv_order	1

/* RC starts here, and moves on by WIDE_RC_SIZE each round. */
#define WIDE_RC_SIZE	(8 * TWINKLE_STATE_SIZE)
.Lwide_rc:
#include "generic/twinkle/constants.h"
