/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * POLYVAL, GHASH and NMH's sum, for a pass of their own and to weave into a
 * cipher's steps.  POLYVAL takes in a block B as Y = dot(Y ^ B, h), where
 *
 *	dot(a, b) = a * b / x^128  mod  x^128 + x^127 + x^126 + x^121 + 1
 *
 * So a chunk of n blocks, with h^n for n copies of h joined by dot, comes to
 *
 *	Y = dot(Y ^ B[0], h^n) ^ dot(B[1], h^(n-1)) ^ ... ^ dot(B[n-1], h)
 *
 * whose products are summed first and reduced once.  GHASH is the same with each
 * block's bytes reversed: see generic/polyval.h.
 *
 * A chunk is taken a pair of blocks at a time.  One instruction gathers the
 * pair's low words and another its high words, so one XOR makes both blocks'
 * middle Karatsuba operands.  PMULL then serves the first block and PMULL2 the
 * second.  The powers are paired in the same way, in a table on the stack, since
 * no cipher leaves room for twelve registers.
 *
 *	v22 to v24	lo, mid, hi	the sum, lo + mid x^64 + hi x^128
 *	v25, v26	pick_*		TBL indices that gather GHASH's words
 *	v27, v28	in0, in1	operands, and then their products
 *	v29, v30	lows, highs	a pair's words, or products of words
 *	v31		key		what is multiplied by next
 *
 * Include common.inc and text.inc first.
 */
#include "generic/polyval.h"
#include "generic/polyval_table.h"
#include "generic/x4.h"

#define ACC		x8	/* the address of the lane's Y */
#define POWERS_END	x13	/* its h^n is n blocks below this address */
#define HASH_CONSTANTS	x14
#define NPOWERS		x16	/* how many of those powers are valid */
#define NPOWERS_32	w16
#define POWER		x17	/* the address of the next block's power */

/* The blocks in a chunk, which is also how many powers a lane has room for */
#define CHUNK_BLOCKS	8

/* The table has, for each pair of powers, these three blocks. */
#define KEY_LOWS	0
#define KEY_HIGHS	16
#define KEY_SUMS	32
#define PAIR_KEYS	48

	name_vectors	22, lo, mid, hi, pick_lows, pick_highs
	name_vectors	27, in0, in1, lows, highs, key

	.section	.rodata
	.balign		16
.Lhash_constants:
.Lmodulus:
	.quad		0xc200000000000000, 0	// the modulus's middle terms, over x^64
.Lmiddle_terms:
	.quad		0, 0xc200000000000000
.Lreversal:
	.byte		15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0
.Lpick_lows:
	.byte		15, 14, 13, 12, 11, 10, 9, 8, 31, 30, 29, 28, 27, 26, 25, 24
.Lpick_highs:
	.byte		7, 6, 5, 4, 3, 2, 1, 0, 23, 22, 21, 20, 19, 18, 17, 16
	.fill		16, 1, 0xff
.Lafter_ones:
	.fill		16, 1, 0

.macro load_hash_constant v, name
	ldr		\v\()_q, [HASH_CONSTANTS, #.L\name - .Lhash_constants]
.endm

/* Set ACC, POWERS_END and NPOWERS for this lane of the hash at \hash. */
.macro find_hash lanes, hash
.if \lanes == 1
	ldr		NPOWERS_32, [\hash, #SC_POLYVAL_NPOWERS]
	add		POWERS_END, \hash, #SC_POLYVAL_POWERS + 16 * SC_POLYVAL_MAX_POWERS
	add		ACC, \hash, #SC_POLYVAL_ACC
.else
	ldr		NPOWERS, [\hash, #SC_X4_GHASH_NPOWERS]
	add		POWERS_END, \hash, #SC_X4_GHASH_POWERS + 16 * CHUNK_BLOCKS
	add		POWERS_END, POWERS_END, COLUMN, lsl #3	// eight blocks to a lane
	add		ACC, \hash, #SC_X4_GHASH_ACC
	add		ACC, ACC, COLUMN
.endif
.endm

/* The lanes share this count, so it is stored only after the last of them. */
.macro store_npowers lanes, hash
.if \lanes == 1
	str		NPOWERS_32, [\hash, #SC_POLYVAL_NPOWERS]
.else
	str		NPOWERS, [\hash, #SC_X4_GHASH_NPOWERS]
.endif
.endm

/* Make \h the lane's only power. */
.macro set_hash_key h
	stur		\h\()_q, [POWERS_END, #-16]
	mov		NPOWERS, #1
.endm

/* Turn GHASH's key in \h into POLYVAL's: reverse its bytes, and multiply it by x. */
.macro convert_ghash_key h
	load_hash_constant in0, reversal
	load_hash_constant key, middle_terms
	vtbl		\h, \h, in0
	vopi		ushr, 2d, in0, \h, 63
	vopi		sshr, 2d, in1, \h, 63
	vop		add, 2d, \h, \h, \h
	vext		in0, in0, in0, 8	// the top bit comes round as the modulus's 1
	vop		and, 16b, in1, in1, key
	xor3		\h, \h, in1, in0
.endm

/* \d = the product of the low words of \a and \b, or of their high words */
.macro clmul_low d, a, b
	pmull		\d\().1q, \a\().1d, \b\().1d
.endm

.macro clmul_high d, a, b
	pmull2		\d\().1q, \a\().2d, \b\().2d
.endm

/* add_product in parts, each of which waits for the one before */
#define PRODUCT_PARTS	3

.macro product_part part
.if \part == 0
	vext		key, in1, in1, 8
	clmul_low	lows, in0, in1		// in0.lo * in1.lo
	clmul_high	highs, in0, in1		// in0.hi * in1.hi
.elseif \part == 1
	xor		lo, lo, lows
	clmul_low	in1, in0, key		// in0.lo * in1.hi
	clmul_high	in0, in0, key		// in0.hi * in1.lo
.else
	xor		hi, hi, highs
	xor3		mid, mid, in1, in0
.endif
.endm

/* Add in0 times in1 to the sum.  Destroys both, lows, highs and key. */
.macro add_product
.if IS_NEON
	add_product_neon
.else
	product_part	0
	product_part	1
	product_part	2
.endif
.endm

/* NMH keeps the sum, at \address, as 256 bits. */
.macro load_nmh_sum address
	vload		\address, 0, lo, hi
	vzero		mid
.endm

.macro store_nmh_sum address
	vzero		key
	vext		in0, key, mid, 8	// mid << 64
	vext		in1, mid, key, 8	// mid >> 64
	xor		lo, lo, in0
	xor		hi, hi, in1
	vstore		\address, 0, lo, hi
.endm

/*
 * Half of the division by x^128.  The modulus is 1 + key * x^64 + x^128, so adding
 * w times it clears the low word w of \x.  That leaves in0 + in1, which belong 64
 * bits further up: in0 has \x's high word and then w, and in1 is w * key.
 */
.macro fold x
.if IS_NEON
	fold_neon	\x
.else
	clmul_low	in1, \x, key
.endif
	vext		in0, \x, \x, 8
.endm

/* Reduce the sum into \d, in parts 0 to 3. */
.macro reduce_part part, d=hi
.if \part == 0
	load_hash_constant key, modulus
.elseif \part == 1
	fold		lo
.elseif \part == 2
	xor3		mid, mid, in0, in1
	fold		mid
.else
	xor3		\d, hi, in0, in1
.endif
.endm

.macro reduce d=hi
.irp part, 0, 1, 2, 3
	reduce_part	\part, \d
.endr
.endm

/*
 * Blocks that fill no chunk go in groups of as many as there are powers, with one
 * reduction for each.  Set POWER for the group that begins with LEN bytes left.
 */
.macro begin_group lanes
	add		x9, LEN, #16 * \lanes - 1
	lsr		x9, x9, #4 + \lanes / 2		// the lane's blocks
	cmp		x9, NPOWERS
	csel		x9, x9, NPOWERS, lo
	sub		POWER, POWERS_END, x9, lsl #4	// n blocks start at h^n
.endm

/* Make the table's entry number \pair from the powers \first and \second. */
.macro store_pair_keys pair, first, second
	vop		zip1, 2d, lo, \first, \second
	vop		zip2, 2d, hi, \first, \second
	xor		mid, lo, hi
	vstore		sp, (PAIR_KEYS*\pair), lo, hi, mid
.endm

/* Gather the words of \a and \b, which must be neighbouring registers. */
.macro gather_pair ghash, lows, highs, a, b
.if \ghash
	vtbl2		\lows, \a, \b, pick_lows
	vtbl2		\highs, \a, \b, pick_highs
.else
	vop		zip1, 2d, \lows, \a, \b
	vop		zip2, 2d, \highs, \a, \b
.endif
.endm

/* Add \acc to the first block of a gathered pair.  Destroys in0 and in1. */
.macro add_to_first_block lows, highs, acc
	vop		mov, 8b, in0, \acc
	mov		in1_d, \acc\().d[1]
	xor		\lows, \lows, in0
	xor		\highs, \highs, in1
.endm

/* For generic/polyval_table.h: move \table to the powers for the lead of LEN bytes. */
.macro find_lead_powers table
	mov		x9, #SC_POWERS_END - SC_POWERS_SIZE
	add		\table, \table, x9
	add		x9, LEN, LEN, lsr #1		// 192 bytes of powers for 128 of text
	sub		\table, \table, x9
.endm

/* For the same hash: make the new \lead from Karatsuba's three sums. */
.macro finish_rows lead
	address		HASH_CONSTANTS, .Lhash_constants
	xor3		mid, mid, lo, hi
	reduce
	vzero		lo
	vstore		\lead, 0, lo, lo, lo, hi
.endm
