/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * sc_xor_rows_fn of generic/hbsh.h, for loldouble_x4 with the Crypto Extensions.
 * Plain NEON has no registers to spare, and so hashes in a pass of its own.
 *
 * Each lane in turn runs across the text. A lane's step writes
 * one column of a row of the hash, whose products are woven into the next step.
 * The first step carries the lead's, since the lead is the row before the first.
 */
#include "asm/arm64/lol_x4.inc"
#include "asm/arm64/polyval_table.inc"

#define TABLE		x4
#define LEAD		x5
#define POWERS		x13	/* those of the column that waits to be hashed */

#define COLUMN_SLICES	6

	/* That column, as Karatsuba's operands */
	name_vectors	25, low_words, high_words

.macro gather_column first, second
	vop		zip1, 2d, low_words, \first, \second
	vop		zip2, 2d, high_words, \first, \second
	vload		POWERS, SC_POWERS_LOWS, key
	begin_weaving	COLUMN_SLICES
.endm

.macro multiply_words words
	clmul_low	in0, \words, key
	clmul_high	in1, \words, key
.endm

/* The steps carry this hash in place of stream.inc's. */
.purgem weave
.macro weave
.if .Lslice == 0
	multiply_words	low_words
	vload		POWERS, SC_POWERS_HIGHS, key
.elseif .Lslice == 1
	xor3		lo, lo, in0, in1
	xor		low_words, low_words, high_words
.elseif .Lslice == 2
	multiply_words	high_words
	vload		POWERS, SC_POWERS_SUMS, key
.elseif .Lslice == 3
	xor3		hi, hi, in0, in1
.elseif .Lslice == 4
	multiply_words	low_words
	add		POWERS, POWERS, #SC_POWERS_SIZE
.else
	xor3		mid, mid, in0, in1
.endif
	.set		.Lslice, .Lslice + 1
.endm

.macro crypt_row odd
	move_text	ldr, src_0, 0, 0
	step		\odd, 0
	end_weaving
	move_text	str, dst_0, 0, 0
	gather_column	z0_0, z1_0
	add		src_0, src_0, #SC_POLYVAL_ROW
	add		dst_0, dst_0, #SC_POLYVAL_ROW
	subs		LEN, LEN, #SC_POLYVAL_ROW
.endm

.macro xor_rows
	begin_cipher	TO_TEXT
	find_lead_powers TABLE, LEN, COLUMN
	vzero		lo, mid, hi
	each_lane	.Llane\@
	add		POWERS, TABLE, COLUMN
	vzero		z0_0
	ldr		z1_0_q, [LEAD, COLUMN]
	gather_column	z0_0, z1_0
.Ltwo\@:
	crypt_row	0
	b.eq		.Lodd\@
	crypt_row	1
	b.ne		.Ltwo\@
	store_state	0, 0
	b		.Llast\@
.Lodd\@:
	store_state	1, 0
.Llast\@:
.rept COLUMN_SLICES
	weave
.endr
	add		state_0, state_0, #16
	next_column	.Llane\@
	finish_rows	LEAD
	ret
.endm

	.text

	set_level	LEVEL_CE
SYM_TYPED_FUNC_START(loldouble_x4_xor_rows_ce)
	xor_rows
SYM_FUNC_END(loldouble_x4_xor_rows_ce)

	set_level	LEVEL_SHA3
SYM_TYPED_FUNC_START(loldouble_x4_xor_rows_sha3)
	xor_rows
SYM_FUNC_END(loldouble_x4_xor_rows_sha3)
