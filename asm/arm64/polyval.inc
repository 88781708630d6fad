/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * POLYVAL, GHASH and NMH's sum, for hash.S and to weave into a cipher's steps.
 *
 * A sum of products is kept unreduced, as lo + mid x^64 + hi x^128.  A chunk of
 * eight blocks is multiplied by eight powers of the key and reduced once.
 *
 * A chunk is taken a pair of blocks at a time.  One TBL gathers the pair's low
 * halves and another its high halves, in GHASH's byte order if need be, so one
 * XOR makes both blocks' middle Karatsuba operands.  PMULL then serves the
 * first block and PMULL2 the second.  The powers are paired in the same way,
 * in a table on the stack, since no cipher leaves room for twelve registers.
 */
#include "generic/polyval.h"

#define HASH		x4
#define HASH_SRC	x5
#define HASH_CONSTANTS	x14

#define CHUNK_BLOCKS	8
#define CHUNK		(16*CHUNK_BLOCKS)
#define KEY_POWER(n)	(SC_POLYVAL_ACC - 16 * (n))

/* For each pair of powers: the low halves, the high halves, and their sums */
#define PAIR_KEYS	48
#define KEY_TABLE	(PAIR_KEYS * CHUNK_BLOCKS / 2)

	name_vectors	22, lo, mid, hi, pick_lows, pick_highs
	name_vectors	27, in0, in1, lows, highs, key

	.section	.rodata
	.balign		16
.Lhash_constants:
	.quad		0xc200000000000000, 0
	.byte		0, 1, 2, 3, 4, 5, 6, 7, 16, 17, 18, 19, 20, 21, 22, 23
	.byte		8, 9, 10, 11, 12, 13, 14, 15, 24, 25, 26, 27, 28, 29, 30, 31

.macro clmul_low d, a, b
	pmull		\d\().1q, \a\().1d, \b\().1d
.endm

.macro clmul_high d, a, b
	pmull2		\d\().1q, \a\().2d, \b\().2d
.endm

.macro product_part part
.if \part == 0
	vext		key, in1, in1, 8
	clmul_low	lows, in0, in1
	clmul_high	highs, in0, in1
.elseif \part == 1
	xor		lo, lo, lows
	clmul_low	in1, in0, key
	clmul_high	in0, in0, key
.else
	xor		hi, hi, highs
	xor3		mid, mid, in1, in0
.endif
.endm

#define PRODUCT_PARTS	3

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
	vext		in0, key, mid, 8
	vext		in1, mid, key, 8
	xor		lo, lo, in0
	xor		hi, hi, in1
	vstore		\address, 0, lo, hi
.endm

/*
 * Montgomery reduction by x^128 + x^127 + x^126 + x^121 + 1, one word at a
 * time.  Adding that times the low word of \x clears the word, and leaves in0 +
 * in1 to be added 64 bits further up.  key holds the three middle terms.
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
	vload		HASH_CONSTANTS, 0, key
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

.macro begin_hash
	address		HASH_CONSTANTS, .Lhash_constants
	ldr		w6, [HASH, #SC_POLYVAL_GHASH]
	vload		HASH_CONSTANTS, 16, pick_lows, pick_highs
	/* Byte i of a reversed block is byte i ^ 15. */
	neg		w6, w6
	and		w6, w6, #15
	dup		key.16b, w6
	xor		pick_lows, pick_lows, key
	xor		pick_highs, pick_highs, key
.endm

/* Make the powers that the hash lacks, and push their table. */
.macro push_key_table
	ldr		w6, [HASH, #SC_POLYVAL_NPOWERS]
	cmp		w6, #CHUNK_BLOCKS
	b.hs		.Lhave_powers\@
	add		x7, HASH, #KEY_POWER(0)
.Lpower\@:
	/* Power n comes from the two nearest n / 2, so that products overlap. */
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
	sub		sp, sp, #KEY_TABLE
.irp pair, 0, 1, 2, 3
	ldp		in0_q, in1_q, [HASH, #KEY_POWER(CHUNK_BLOCKS - 2 * \pair)]
	vop		zip1, 2d, lows, in0, in1
	vop		zip2, 2d, highs, in0, in1
	xor		key, lows, highs
	vstore		sp, (PAIR_KEYS*\pair), lows, highs, key
.endr
.endm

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
 */
.macro pair_part part, pair, first, acc, a=in0, b=in1, lows=lows, highs=highs, key=key
.if \part == 0
	vload		HASH_SRC, (32*\pair), \a, \b
.elseif \part == 1
	vtbl2		\lows, \a, \b, pick_lows
	vtbl2		\highs, \a, \b, pick_highs
	vload		sp, (PAIR_KEYS*\pair), \key
.elseif \part == 2
.if \pair == 0
	add_to_first_block \lows, \highs, \acc, \a, \b
.endif
	clmul_low	\a, \lows, \key
	clmul_high	\b, \lows, \key
	vload		sp, (PAIR_KEYS*\pair+16), \key
	xor		\lows, \lows, \highs
.elseif \part == 3
	accumulate	\first, lo, \a, \b
	clmul_low	\a, \highs, \key
	clmul_high	\b, \highs, \key
	vload		sp, (PAIR_KEYS*\pair+32), \key
.elseif \part == 4
	accumulate	\first, hi, \a, \b
	clmul_low	\a, \lows, \key
	clmul_high	\b, \lows, \key
.else
	accumulate	\first, mid, \a, \b
.endif
.endm

/*
 * Slice 0 to 23 of hashing a chunk into hi.  Slice 5 n reads pair n, which is
 * before a cipher that runs six slices per 32 bytes can overwrite it.
 */
#define CHUNK_SLICES	24

.macro chunk_slice n
.if \n > 0 && \n <= 20 && \n % 5 == 0
	pair_part	5, (\n/5-1), (\n==5)
.endif
.if \n < 20
	pair_part	(\n%5), (\n/5), (\n<5), hi
.else
	reduce_part	(\n-20)
.endif
.if \n == 21
	xor3		mid, mid, lo, hi
.endif
.endm
