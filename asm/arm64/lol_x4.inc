/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * The loop over the four lanes of generic/lol_x4.h.
 *
 * One LOL-DOUBLE stream and its hash fill the registers and the vector pipes.  So
 * each lane in turn runs across the whole of the text, as loldouble.inc's lone
 * stream, whose blocks now lie a row apart.  Callers pass about a page at most,
 * which stays in the first-level cache from one lane to the next.
 */
#define BLOCK_STRIDE	SC_X4_ROW

#include "generic/lol_x4.h"
#include "asm/arm64/loldouble.inc"

/* state_0, dst_0, src_0 and LEN are one lane's.  These are the whole call's. */
#define ALL_DST		x9
#define ALL_SRC		x10
#define ALL_LEN		x11
#define COLUMN		x12	/* the lane's offset in a row: 16 times its number */
#define COLUMN_32	w12

/* Go on to the next lane's column, and if there is one, to \loop. */
.macro next_column loop
	add		COLUMN, COLUMN, #16
	cmp		COLUMN, #SC_X4_ROW
	b.ne		\loop
.endm

/* Start the loop over the lanes, at \loop, with the arguments of an sc_xor_fn. */
.macro each_lane loop
	mov		ALL_DST, dst_0
	mov		ALL_SRC, src_0
	mov		ALL_LEN, LEN
	mov		COLUMN, #0
\loop:
	add		dst_0, ALL_DST, COLUMN
	add		src_0, ALL_SRC, COLUMN
	mov		LEN, ALL_LEN
	load_state	0
.endm
