/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * What Twinkle's assembly shares between architectures: the S-box circuit, bit
 * transposition, and the index arithmetic behind the shuffle tables.
 *
 * In the words of docs/twinkle.md, the state S is 80 slices of 16 bits, and
 * lane p is bit p of every slice. The PRF is
 *
 *	S = Expand(IV) ^ K
 *	each round i:	S = Rotate(Mix(Rotate(Sub(S), ROT0)), ROT1) ^ RC[i]
 *	the half round:	S = Rotate(Sub(S), ROT0)
 *	output byte j = S byte j ^ S byte (j + 16) ^ the key's mask byte j
 *
 * Shared code has its destinations last on every architecture. It is written
 * in the macros of asm/ARCH/twinkle/vector.inc:
 *
 *	vxor, vor, vand a, b, d		d = a ^ b, a | b, a & b
 *	vandn a, b, d			d = a & ~b
 *	swap_bits n, x, y		the odd n-bit fields of x trade places
 *					with the even ones of y
 */
#include "generic/twinkle/twinkle.h"

/* A key or a round constant as sixteen lanes of 16 bytes, in TWINKLE_SLOT() order */
#define LANES_SIZE	256

/* Sets the assembler's \symbol to entry \i of a list. */
.macro	pick	i, symbol, list:vararg
	.set	.Lpick, 0
.irp value, \list
.if .Lpick == \i
	.set	\symbol, \value
.endif
	.set	.Lpick, .Lpick + 1
.endr
.endm

/* .Lrot0 = ROT0[p] and .Lrot1 = ROT1[p] */
.macro	rotations	p
	pick	\p, .Lrot0, TWINKLE_ROT0
	pick	\p, .Lrot1, TWINKLE_ROT1
.endm

/*
 * Describes byte \m of lane \p of Expand(IV), in two ways that twinkle_expand()
 * derives. Its bit u is IV bit (.Lfirst + 16 * .Lstep * u) % 128. Equally, it is
 * byte .Lsource of the transposed IVs of steps 1, 3, 5 and 7, rotated right by
 * .Lturn. In a transposed IV, bit u of byte j is IV bit j + 16 * step * u.
 */
.macro	expand_byte	p, m
	pick	\m, .Linverse, TWINKLE_EXPAND_INVERSES
	.set	.Lfirst, (.Linverse * (128 + \p - \m)) & 127
	.set	.Lstep, .Linverse & 7
	.set	.Lsource, 16 * (.Lstep >> 1) + (.Lfirst & 15)
	.set	.Lturn, (.Lstep * (.Lfirst >> 4)) & 7
.endm

/* The shuffle that, followed by an 8 x 8 transposition of each half, transposes an IV */
.macro	iv_order	step
.irp half, 0, 1
.irp u, 0, 1, 2, 3, 4, 5, 6, 7
	.byte	2 * ((\step * \u) & 7) + \half
.endr
.endr
.endm

/*
 * The transposed IVs differ only in the order of the bits in each byte. So those
 * of steps 3, 5 and 7 come from that of step 1 by a look-up for each nibble, in
 * these six tables of 16 bytes.
 */
.macro	iv_nibble_tables
.irp step, 3, 5, 7
.irp low_bit, 0, 4
	.set	.Lnibble, 0
.rept 16
	.set	.Lbyte, 0
.irp u, 0, 1, 2, 3, 4, 5, 6, 7
	.set	.Lbyte, .Lbyte | ((((.Lnibble << \low_bit) >> ((\step * \u) & 7)) & 1) << \u)
.endr
	.byte	.Lbyte
	.set	.Lnibble, .Lnibble + 1
.endr
.endr
.endr
.endm

/* The bits that move up by 7, 14 and 28 in the three steps of sc_transpose_bits() */
#define DIAGONAL7	0x00aa00aa00aa00aa
#define DIAGONAL14	0x0000cccc0000cccc
#define DIAGONAL28	0x00000000f0f0f0f0

/*
 * The one-state kernels keep a lane in 128 bits: five bytes in the low end of
 * each 64-bit half, and anything above them. A rotation then takes two
 * instructions. A byte shuffle fills each half with eight consecutive bytes of
 * the lane, and a 64-bit right shift does the last count % 8 bits.
 */
#define LANE_BYTE(m)	((m) + 3 * ((m) / 5))

/* That shuffle's indices, for the lane that starts at byte \base of its register */
.macro	rotation_shuffle	count, base=0
.irp i, 0, 1, 2, 3, 4, 5, 6, 7, 5, 6, 7, 8, 9, 10, 11, 12
	.byte	\base + LANE_BYTE(((\count >> 3) + \i) % 10)
.endr
.endm

/* (w, x, y, z) = Sub(a, b, c, d) in the 13 gates of twinkle_sub(). Destroys \a and \b. */
.macro	sbox_gates	a, b, c, d, w, x, y, z
	vxor	\b, \d, \y		// e = b ^ d
	vxor	\b, \a, \b
	vandn	\y, \a, \w
	vor	\c, \y, \z
	vandn	\a, \c, \a
	vxor	\c, \w, \w		// f = (e & ~a) ^ c
	vxor	\b, \z, \z		// z = (e | c) ^ a ^ b
	vxor	\a, \y, \y		// g = (a & ~c) ^ e
	vxor	\w, \d, \x		// x = f ^ d
	vor	\z, \y, \a
	vxor	\a, \w, \w		// w = f ^ (g | z)
	vand	\x, \w, \a
	vxor	\a, \y, \y		// y = g ^ (w & x)
.endm

/* In every byte position, bit i of register j trades places with bit j of register i. */
.macro	transpose_bits	r0, r1, r2, r3, r4, r5, r6, r7
	swap_bits	1, \r0, \r1
	swap_bits	1, \r2, \r3
	swap_bits	1, \r4, \r5
	swap_bits	1, \r6, \r7
	swap_bits	2, \r0, \r2
	swap_bits	2, \r1, \r3
	swap_bits	2, \r4, \r6
	swap_bits	2, \r5, \r7
	swap_bits	4, \r0, \r4
	swap_bits	4, \r1, \r5
	swap_bits	4, \r2, \r6
	swap_bits	4, \r3, \r7
.endm
