/* SPDX-License-Identifier: GPL-2.0-only */
/* Assembly, not C. */
/* checkpatch-ignore: SPACING */
/*
 * What Twinkle's assembly shares between architectures: the S-box circuit, bit
 * transposition, and the index arithmetic behind the shuffle tables.
 *
 * Vector registers are passed by number, destination first. The includer
 * supplies vxor, vor, vand, vandn (x & ~y) and vswapbits.
 */
#include "generic/twinkle/twinkle.h"

/* Set sym to entry i of a list. */
.macro pick sym, i, list:vararg
	.set	.Lpick, 0
.irp value, \list
.if .Lpick == \i
	.set	\sym, \value
.endif
	.set	.Lpick, .Lpick + 1
.endr
.endm

/* Set .Lrot0 and .Lrot1 to the rotation counts of lane p. */
.macro rotations p
	pick	.Lrot0, \p, TWINKLE_ROT0
	pick	.Lrot1, \p, TWINKLE_ROT1
.endm

/*
 * Describe byte m of lane p of Expand(IV); see twinkle_expand(). Its bit u is
 * IV bit (.Lfirst + 16 * .Lstep * u) % 128. Equally, it is byte .Lsource of
 * the four transposed IVs, rotated right by .Lturn.
 */
.macro expand_byte p, m
	pick	.Linverse, \m, TWINKLE_EXPAND_INVERSES
	.set	.Lfirst, (.Linverse * (128 + \p - \m)) & 127
	.set	.Lstep, .Linverse & 7
	.set	.Lsource, 16 * (.Lstep >> 1) + (.Lfirst & 15)
	.set	.Lturn, (.Lstep * (.Lfirst >> 4)) & 7
.endm

/* Shuffle indices that, with an 8x8 transposition, give a transposed IV. */
.macro iv_order step
.irp half, 0, 1
.irp u, 0, 1, 2, 3, 4, 5, 6, 7
	.byte	2 * ((\step * \u) & 7) + \half
.endr
.endr
.endm

/* A table that turns a nibble of the step-1 transposed IV into its share of another. */
.macro iv_nibble_table step, low_bit
	.set	.Lnibble, 0
.rept 16
	.set	.Lbyte, 0
.irp u, 0, 1, 2, 3, 4, 5, 6, 7
	.set	.Lbyte, .Lbyte | ((((.Lnibble << \low_bit) >> ((\step * \u) & 7)) & 1) << \u)
.endr
	.byte	.Lbyte
	.set	.Lnibble, .Lnibble + 1
.endr
.endm

/*
 * The one-state kernels keep a lane in 128 bits: five bytes in the low end of
 * each 64-bit half, and anything above them. A rotation then takes two
 * instructions. A byte shuffle fills each half with eight consecutive bytes of
 * the lane, and a 64-bit right shift does the last count % 8 bits.
 */
#define LANE_BYTE(m)	((m) + 3 * ((m) / 5))

/* That shuffle's indices, for the lane that starts at byte base of its register. */
.macro rotation_shuffle count, base=0
.irp i, 0, 1, 2, 3, 4, 5, 6, 7, 5, 6, 7, 8, 9, 10, 11, 12
	.byte	\base + LANE_BYTE(((\count >> 3) + \i) % 10)
.endr
.endm

/* (w, x, y, z) = Sub(a, b, c, d) in 13 gates, as in twinkle_sub(). Clobbers a and b. */
.macro sbox_gates w, x, y, z, a, b, c, d
	vxor	\y, \d, \b
	vxor	\b, \a, \b
	vandn	\w, \y, \a
	vor	\z, \y, \c
	vandn	\a, \a, \c
	vxor	\w, \w, \c
	vxor	\z, \z, \b
	vxor	\y, \y, \a
	vxor	\x, \d, \w
	vor	\a, \y, \z
	vxor	\w, \w, \a
	vand	\a, \w, \x
	vxor	\y, \y, \a
.endm

/*
 * In every byte position, bit i of register j trades places with bit j of
 * register i. vswapbits x, y, n exchanges the odd n-bit fields of x with the
 * even ones of y.
 */
.macro transpose8 r0, r1, r2, r3, r4, r5, r6, r7
	vswapbits \r0, \r1, 1
	vswapbits \r2, \r3, 1
	vswapbits \r4, \r5, 1
	vswapbits \r6, \r7, 1
	vswapbits \r0, \r2, 2
	vswapbits \r1, \r3, 2
	vswapbits \r4, \r6, 2
	vswapbits \r5, \r7, 2
	vswapbits \r0, \r4, 4
	vswapbits \r1, \r5, 4
	vswapbits \r2, \r6, 4
	vswapbits \r3, \r7, 4
.endm
