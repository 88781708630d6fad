/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * sc_polyval_rows_fn of generic/polyval_table.h. Two ZIPs gather the low words
 * and the high words of a column's two blocks, which is how the table holds
 * their powers. PMULL then serves the first block and PMULL2 the second.
 */
#include "asm/arm64/common.inc"
#include "asm/arm64/polyval.inc"
#include "asm/arm64/clmul8.inc"
#include "asm/arm64/polyval_table.inc"

#define TABLE		x0
#define LEAD		x1
#define TEXT		x2
#define TEXT_LEN	x3
#define POWERS		x10
#define ROW		x11
#define LEFT		x12

	name_vectors	0, first, second, low_words, high_words, sum_words

/* Adds the products of \words and the powers at \offset. NEON sums in prod0 to prod7. */
.macro add_products words, offset, sum
	vload		POWERS, \offset, key
.if IS_NEON
	permute_bytes	\words, key
	byte_products	low, \words, key, 0
	byte_products	high, \words, key, 0
.else
	clmul_low	in0, \words, key
	clmul_high	in1, \words, key
	xor		in0, in0, in1
	xor		\sum, \sum, in0
.endif
.endm

/* Adds those of Karatsuba's products that are asked for, of the column at \at. */
.macro hash_column at, do_lo, do_hi, do_mid
.if \do_lo || \do_mid
	vop		zip1, 2d, low_words, first, second
.endif
.if \do_hi || \do_mid
	vop		zip2, 2d, high_words, first, second
.endif
.if \do_lo
	add_products	low_words, (SC_POWERS_LOWS+\at), lo
.endif
.if \do_hi
	add_products	high_words, (SC_POWERS_HIGHS+\at), hi
.endif
.if \do_mid
	xor		sum_words, low_words, high_words
	add_products	sum_words, (SC_POWERS_SUMS+\at), mid
.endif
.endm

.macro hash_all do_lo=0, do_hi=0, do_mid=0
	mov		POWERS, TABLE
	mov		ROW, TEXT
	mov		LEFT, TEXT_LEN
	vzero		first
.irp at, 0, 16, 32, 48
	vload		LEAD, \at, second
	hash_column	\at, \do_lo, \do_hi, \do_mid
.endr
.Lrow\@:
	add		POWERS, POWERS, #SC_POWERS_SIZE
.irp at, 0, 16, 32, 48
	vload		ROW, \at, first
	vload		ROW, (SC_POLYVAL_ROW/2+\at), second
	hash_column	\at, \do_lo, \do_hi, \do_mid
.endr
	add		ROW, ROW, #SC_POLYVAL_ROW
	subs		LEFT, LEFT, #SC_POLYVAL_ROW
	b.ne		.Lrow\@
.endm

.macro sum_ce
	vzero		lo, mid, hi
	hash_all	1, 1, 1
.endm

/* A sum of byte products fills eight registers, so each kind has a pass of its own. */
.macro sum_neon
.irp sum, lo, hi, mid
	vzero		prod0, prod1, prod2, prod3, prod4, prod5, prod6, prod7
	hash_all	do_\sum=1
	join_products	\sum
.endr
.endm

.macro polyval_rows sum
	find_lead_powers TABLE, TEXT_LEN, POWERS
	\sum
	finish_rows	LEAD
	ret
.endm

	.text

	set_level	LEVEL_NEON
SYM_TYPED_FUNC_START(sc_polyval_rows_neon)
	polyval_rows	sum_neon
SYM_FUNC_END(sc_polyval_rows_neon)

	set_level	LEVEL_CE
SYM_TYPED_FUNC_START(sc_polyval_rows_ce)
	polyval_rows	sum_ce
SYM_FUNC_END(sc_polyval_rows_ce)
