/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * sc_polyval_rows_fn of generic/polyval_table.h. Two ZIPs gather the low words
 * and the high words of a column's two blocks, which is how the table holds
 * their powers. PMULL then serves the first block and PMULL2 the second.
 */
#include "asm/arm64/common.inc"
#include "asm/arm64/text.inc"
#include "asm/arm64/polyval.inc"
#include "asm/arm64/clmul8.inc"

/* The arguments are these two, and text.inc's DST, SRC and LEN. */
#define TABLE		x0
#define LEAD		x4
#define POWERS		x10
#define ROW		x11
#define LEFT		x12

	name_vectors	0, first, second, low_words, high_words, sum_words
	/* With the Crypto Extensions, each kind has registers for its powers and products. */
	name_vectors	5, low_powers, high_powers, sum_powers
	name_vectors	8, low0, low1, high0, high1, middle0, middle1

/*
 * Adds Karatsuba's products of the column at \at. An in-order core stalls if an
 * instruction needs the one just before, so the three kinds go side by side.
 */
.macro column_ce at, unused
	vload		POWERS, (SC_POWERS_LOWS+\at), low_powers
	vload		POWERS, (SC_POWERS_HIGHS+\at), high_powers
	vload		POWERS, (SC_POWERS_SUMS+\at), sum_powers
	vop		zip1, 2d, low_words, first, second
	vop		zip2, 2d, high_words, first, second
	clmul_low	low0, low_words, low_powers
	clmul_high	low1, low_words, low_powers
	xor		sum_words, low_words, high_words
	clmul_low	high0, high_words, high_powers
	clmul_high	high1, high_words, high_powers
	clmul_low	middle0, sum_words, sum_powers
	clmul_high	middle1, sum_words, sum_powers
	xor		low0, low0, low1
	xor		high0, high0, high1
	xor		middle0, middle0, middle1
	xor		lo, lo, low0
	xor		hi, hi, high0
	xor		mid, mid, middle0
.endm

/* Adds one kind, whose powers are at \kind, to the byte products in prod0 to prod7. */
.macro column_neon at, kind
.if \kind == SC_POWERS_LOWS
	vop		zip1, 2d, sum_words, first, second
.elseif \kind == SC_POWERS_HIGHS
	vop		zip2, 2d, sum_words, first, second
.else
	vop		zip1, 2d, low_words, first, second
	vop		zip2, 2d, high_words, first, second
	xor		sum_words, low_words, high_words
.endif
	vload		POWERS, (\kind+\at), key
	permute_bytes	sum_words, key
	byte_products	low, sum_words, key, 0
	byte_products	high, sum_words, key, 0
.endm

/*
 * Runs "\column AT, \kind" for every column of the lead and of the rows at \text.
 * If \copy, it also writes those rows to DST, which it advances.
 */
.macro hash_all text, copy, column, kind
	mov		POWERS, TABLE
	mov		ROW, \text
	mov		LEFT, LEN
	vzero		first
.irp at, 0, 16, 32, 48
	vload		LEAD, \at, second
	\column		\at, \kind
.endr
.Lrow\@:
	add		POWERS, POWERS, #SC_POWERS_SIZE
.irp at, 0, 16, 32, 48
	vload		ROW, \at, first
	vload		ROW, (SC_POLYVAL_ROW/2+\at), second
	\column		\at, \kind
.if \copy
	vstore		DST, \at, first
	vstore		DST, (SC_POLYVAL_ROW/2+\at), second
.endif
.endr
	add		ROW, ROW, #SC_POLYVAL_ROW
.if \copy
	add		DST, DST, #SC_POLYVAL_ROW
.endif
	subs		LEFT, LEFT, #SC_POLYVAL_ROW
	b.ne		.Lrow\@
.endm

/* A sum of byte products fills eight registers, so each kind has a pass of its own. */
.macro pass_neon sum, kind, text, copy
	vzero		prod0, prod1, prod2, prod3, prod4, prod5, prod6, prod7
	hash_all	\text, \copy, column_neon, \kind
	join_products	\sum
.endm

	.text

	set_level	LEVEL_NEON
SYM_TYPED_FUNC_START(sc_polyval_rows_neon)
	find_lead_powers TABLE
	pass_neon	lo, SC_POWERS_LOWS, SRC, copy=1
	/* The source may have changed by now, so the other passes read the copy. */
	sub		DST, DST, LEN
	pass_neon	hi, SC_POWERS_HIGHS, DST, copy=0
	pass_neon	mid, SC_POWERS_SUMS, DST, copy=0
	finish_rows	LEAD
	ret
SYM_FUNC_END(sc_polyval_rows_neon)

	set_level	LEVEL_CE
SYM_TYPED_FUNC_START(sc_polyval_rows_ce)
	find_lead_powers TABLE
	vzero		lo, mid, hi
	cmp		DST, SRC
	b.eq		.Lin_place
	hash_all	SRC, 1, column_ce
	b		.Lsummed
.Lin_place:
	hash_all	SRC, 0, column_ce
.Lsummed:
	finish_rows	LEAD
	ret
SYM_FUNC_END(sc_polyval_rows_ce)
