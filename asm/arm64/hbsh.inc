/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * The second pass of modes/hbsh.h, for a cipher of stream.inc with four lanes and
 * steps of 32 bytes.  It needs the Crypto Extensions: plain NEON has no registers to
 * spare, and so hashes in a pass of its own.
 *
 * A lane's step writes one column of a row of the hash, whose products are woven into
 * the next step.  The first step carries the lead's, since the lead is the row before
 * the first.
 */
#define ROWS_STATE	x0
#define TABLE		x7
#define LEAD		x8
#define POWERS		x13	/* those of the column that waits to be hashed */

/* Make that column, in out0 and out1, into Karatsuba's operands. */
.macro gather_column
	gather_pair	0, lows, highs, out0, out1
	vload		POWERS, SC_POWERS_LOWS, key
.endm

.macro multiply_words words
	clmul_low	in0, \words, key
	clmul_high	in1, \words, key
.endm

.macro column_slot n
.if \n == 0
	multiply_words	lows
	vload		POWERS, SC_POWERS_HIGHS, key
.elseif \n == 1
	xor3		lo, lo, in0, in1
	xor		lows, lows, highs
.elseif \n == 2
	multiply_words	highs
	vload		POWERS, SC_POWERS_SUMS, key
.elseif \n == 3
	xor3		hi, hi, in0, in1
.elseif \n == 4
	multiply_words	lows
	add		POWERS, POWERS, #SC_POWERS_SIZE
.else
	xor3		mid, mid, in0, in1
.endif
.endm

.macro crypt_row odd
	move_blocks	ldr, SRC, SC_X4_LANES, 0, out0, out1
	run_step	\odd, onto_text, out0, column_slot
	move_blocks	str, DST, SC_X4_LANES, 0, out0, out1
	gather_column
	add		SRC, SRC, #SC_POLYVAL_ROW
	add		DST, DST, #SC_POLYVAL_ROW
	subs		LEN, LEN, #SC_POLYVAL_ROW
.endm

/* An sc_xor_rows_fn */
.macro define_xor_rows name
SYM_TYPED_FUNC_START(\name)
	mov		TABLE, x4
	mov		LEAD, x5
	begin_cipher
	find_lead_powers TABLE
	vzero		lo, mid, hi
	first_lane
.Llane\@:
	add		DST, ALL_DST, COLUMN
	add		SRC, ALL_SRC, COLUMN
	mov		LEN, ALL_LEN
	with_state	0, 0, load_state, ROWS_STATE, SC_X4_LANES
	add		POWERS, TABLE, COLUMN
	vzero		out0
	ldr		out1_q, [LEAD, COLUMN]
	gather_column
.Ltwo\@:
	crypt_row	0
	b.eq		.Lodd\@
	crypt_row	1
	b.ne		.Ltwo\@
	with_state	0, 0, store_state, ROWS_STATE, SC_X4_LANES
	b		.Llast\@
.Lodd\@:
	with_state	0, 1, store_state, ROWS_STATE, SC_X4_LANES
.Llast\@:
.irp n, 0, 1, 2, 3, 4, 5
	column_slot	\n
.endr
	add		ROWS_STATE, ROWS_STATE, #16
	next_lane	SC_X4_LANES, .Llane\@
	finish_rows	LEAD
	ret
SYM_FUNC_END(\name)
.endm
