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
 * A chunk is taken a pair of blocks at a time.  One TBL gathers the pair's low
 * words and another its high words, in GHASH's byte order if need be, so one
 * XOR makes both blocks' middle Karatsuba operands.  PMULL then serves the
 * first block and PMULL2 the second.  The powers are paired in the same way,
 * in a table on the stack, since no cipher leaves room for twelve registers.
 *
 *	v22 to v24	lo, mid, hi	the sum, lo + mid x^64 + hi x^128
 *	v25, v26	pick_*		the indices of those two TBLs
 *	v27, v28	in0, in1	operands, and then their products
 *	v29, v30	lows, highs	a pair's words, or products of words
 *	v31		key		what is multiplied by next
 *	x6 to x10			scratch
 */
#include "generic/polyval.h"

#define HASH		x4
#define HASH_SRC	x5
#define HASH_CONSTANTS	x14

/* A file with several hashes, of four powers each, defines these before any #include. */
#ifndef CHUNK_BLOCKS
#define CHUNK_BLOCKS	8
#define TABLE_IN_USE	sp
#endif

#define CHUNK_PAIRS	(CHUNK_BLOCKS/2)
#define CHUNK		(16*CHUNK_BLOCKS)

/* Where struct sc_polyval has h^n */
#define KEY_POWER(n)	(SC_POLYVAL_ACC - 16 * (n))

/* The table has, for each pair of powers, these three blocks. */
#define KEY_LOWS	0
#define KEY_HIGHS	16
#define KEY_SUMS	32
#define PAIR_KEYS	48
#define KEY_TABLE	(PAIR_KEYS * CHUNK_PAIRS)

	name_vectors	22, lo, mid, hi, pick_lows, pick_highs
	name_vectors	27, in0, in1, lows, highs, key

#define MODULUS_AT	0
#define PICKS_AT	16

	.section	.rodata
	.balign		16
.Lhash_constants:
	.quad		0xc200000000000000, 0	// the modulus's middle terms, over x^64
	.byte		0, 1, 2, 3, 4, 5, 6, 7, 16, 17, 18, 19, 20, 21, 22, 23
	.byte		8, 9, 10, 11, 12, 13, 14, 15, 24, 25, 26, 27, 28, 29, 30, 31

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

/* Reduce the sum into hi, in parts 0 to 3. */
.macro reduce_part part
.if \part == 0
	vload		HASH_CONSTANTS, MODULUS_AT, key
.elseif \part == 1
	fold		lo
.elseif \part == 2
	xor3		mid, mid, in0, in1
	fold		mid
.else
	xor3		hi, hi, in0, in1
.endif
.endm

.macro reduce
.irp part, 0, 1, 2, 3
	reduce_part	\part
.endr
.endm

/* Set HASH_CONSTANTS, and the TBL indices for the byte order of HASH. */
.macro begin_hash
	address		HASH_CONSTANTS, .Lhash_constants
	ldr		w6, [HASH, #SC_POLYVAL_GHASH]
	vload		HASH_CONSTANTS, PICKS_AT, pick_lows, pick_highs
	/* Byte i of a reversed block is byte i ^ 15. */
	neg		w6, w6
	and		w6, w6, #15
	dup		key.16b, w6
	xor		pick_lows, pick_lows, key
	xor		pick_highs, pick_highs, key
.endm

/* Make those of a chunk's powers that HASH lacks, and leave their number in w6. */
.macro make_powers
	ldr		w6, [HASH, #SC_POLYVAL_NPOWERS]
	cmp		w6, #CHUNK_BLOCKS
	b.hs		.Lhave_powers\@
	add		x7, HASH, #KEY_POWER(0)
.Lpower\@:
	/*
	 * h^n = dot(h^ceil(n/2), h^floor(n/2)).  Unlike dot(h^(n-1), h), that
	 * seldom waits for the last product.  The powers descend, so index by -n.
	 */
	add		w6, w6, #1
	neg		x8, x6
	asr		x9, x8, #1
	sub		x10, x8, x9
	ldr		in0_q, [x7, x9, lsl #4]
	ldr		in1_q, [x7, x10, lsl #4]
	vzero		lo, mid, hi
	add_product
	reduce
	str		hi_q, [x7, x8, lsl #4]
	cmp		w6, #CHUNK_BLOCKS
	b.lo		.Lpower\@
	str		w6, [HASH, #SC_POLYVAL_NPOWERS]
.Lhave_powers\@:
.endm

/* Push the table of a chunk's powers, which descend from \base + \offset. */
.macro push_key_table base=HASH, offset=(SC_POLYVAL_ACC-CHUNK)
	sub		sp, sp, #KEY_TABLE
	.set		.Lpair, 0
.rept CHUNK_PAIRS
	ldp		in0_q, in1_q, [\base, #\offset + 32 * .Lpair]
	vop		zip1, 2d, lows, in0, in1
	vop		zip2, 2d, highs, in0, in1
	xor		key, lows, highs
	vstore		sp, (PAIR_KEYS*.Lpair), lows, highs, key
	.set		.Lpair, .Lpair + 1
.endr
.endm

/* The powers are secret, so the table is wiped as it goes. */
.macro pop_key_table
	vzero		key
.rept KEY_TABLE / 32
	stp		key_q, key_q, [sp], #32
.endr
.endm

/* Add \acc to the first block of a gathered pair.  Destroys \a and \b. */
.macro add_to_first_block lows, highs, acc, a, b
	vop		mov, 8b, \a, \acc
	mov		\b\()_d, \acc\().d[1]
	xor		\lows, \lows, \a
	xor		\highs, \highs, \b
.endm

/* \sum ^= \a ^ \b, where \sum counts as zero if \first */
.macro accumulate first, sum, a, b
.if \first
	xor		\sum, \a, \b
.else
	xor3		\sum, \sum, \a, \b
.endif
.endm

/*
 * Part 0 to 5 of adding the products of pair \pair at HASH_SRC to the sum, or
 * of starting the sum if \first.  Each part needs the results of the last, so
 * other work belongs between them.  Pair 0 takes in the hash so far, \acc.
 *
 * These are Karatsuba's products, so mid ^= lo ^ hi must precede the reduction.
 */
.macro pair_part part, pair, first, acc, a=in0, b=in1, lows=lows, highs=highs, key=key
.if \part == 0
	move_blocks	ldr, HASH_SRC, (2*\pair), \a, \b
.elseif \part == 1
	vtbl2		\lows, \a, \b, pick_lows
	vtbl2		\highs, \a, \b, pick_highs
	vload		TABLE_IN_USE, (PAIR_KEYS*\pair+KEY_LOWS), \key
.elseif \part == 2
.if \pair == 0
	add_to_first_block \lows, \highs, \acc, \a, \b
.endif
	clmul_low	\a, \lows, \key
	clmul_high	\b, \lows, \key
	vload		TABLE_IN_USE, (PAIR_KEYS*\pair+KEY_HIGHS), \key
	xor		\lows, \lows, \highs
.elseif \part == 3
	accumulate	\first, lo, \a, \b	// B.lo * h.lo
	clmul_low	\a, \highs, \key
	clmul_high	\b, \highs, \key
	vload		TABLE_IN_USE, (PAIR_KEYS*\pair+KEY_SUMS), \key
.elseif \part == 4
	accumulate	\first, hi, \a, \b	// B.hi * h.hi
	clmul_low	\a, \lows, \key
	clmul_high	\b, \lows, \key
.else
	accumulate	\first, mid, \a, \b	// (B.lo ^ B.hi) * (h.lo ^ h.hi)
.endif
.endm

/*
 * Slice \n of hashing a chunk, with Y in hi before and after.  A pair has five
 * slices, since its last part shares one with what follows, and the reduction
 * has four.  Opening may be in place: slice 5 p reads pair p, which is before a
 * cipher that runs six slices per 32 bytes can overwrite it.
 */
#define PAIR_SLICES	(5*CHUNK_PAIRS)
#define CHUNK_SLICES	(PAIR_SLICES+4)

.macro chunk_slice n
.if \n > 0 && \n <= PAIR_SLICES && \n % 5 == 0
	pair_part	5, (\n/5-1), (\n==5)
.endif
.if \n < PAIR_SLICES
	pair_part	(\n%5), (\n/5), (\n<5), hi
.else
	reduce_part	(\n-PAIR_SLICES)
.endif
.if \n == PAIR_SLICES + 1
	xor3		mid, mid, lo, hi
.endif
.endm
