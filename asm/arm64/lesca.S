/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * LESCA's Step with plain NEON.
 *
 * V is twice what one TBL can reach, and four-register TBL and TBX are slow on
 * the small cores that LESCA is meant for.  So V[P1[w]] and V[P2[w]] are loaded
 * from the state, to which V goes back after every block.  The tables hold
 * still for a whole call, so the 32 addresses are worked out once.
 *
 *	v0-v7	V, a pair of words each; x during a Step
 *	v8-v15	-P1[w], as USHL counts: the right half of the rotation
 *	v16-v23	64 - P1[w]: the left half.  A shift by 64 gives 0, as it must.
 *	v24-v31	temporaries
 *	x10-x17	the address of each pair's second word, during a gather
 */
#include <linux/cfi_types.h>
#include <linux/linkage.h>

#include "generic/lesca.h"

#define STATE		x0
#define DST		x1
#define SRC		x2
#define NBLOCKS		w3
#define STATE_HIGH	x4		/* words 8 to 15 */

/* The frame holds &V[P1[w]] for each w, then &V[P2[w]]. */
#define FRAME_P2	(8 * LESCA_WORDS)
#define FRAME_SIZE	(16 * LESCA_WORDS)

#define PAIRS		0, 1, 2, 3, 4, 5, 6, 7

.macro name_pair i, right, left, temporary
	right\i		.req v\right
	left\i		.req v\left
	t\i		.req v\temporary
	t_low\i		.req d\temporary
.endm
	name_pair	0,  8, 16, 24
	name_pair	1,  9, 17, 25
	name_pair	2, 10, 18, 26
	name_pair	3, 11, 19, 27
	name_pair	4, 12, 20, 28
	name_pair	5, 13, 21, 29
	name_pair	6, 14, 22, 30
	name_pair	7, 15, 23, 31

/* An arrangement cannot follow an .irp variable inside a macro; these add it. */
.macro op_2d op, d, n, m
	\op		\d\().2d, \n\().2d, \m\().2d
.endm

.macro shift_2d op, d, n, count
	\op		\d\().2d, \n\().2d, #\count
.endm

.macro xor_into d, m
	eor		\d\().16b, \d\().16b, \m\().16b
.endm

.macro load_high d, address
	ld1		{\d\().d}[1], [\address]
.endm

/* Fill in the addresses and the rotation counts. */
.macro prepare
	mov		x5, #64
	dup		t1.2d, x5
	movi		t2.2d, #0
.irp i, PAIRS
	ldrb		w5, [STATE, #LESCA_STATE_P1 + 2 * \i]
	ldrb		w6, [STATE, #LESCA_STATE_P1 + 2 * \i + 1]
	ldrb		w7, [STATE, #LESCA_STATE_P2 + 2 * \i]
	ldrb		w8, [STATE, #LESCA_STATE_P2 + 2 * \i + 1]
	fmov		t_low0, x5
	mov		t0.d[1], x6
	op_2d		sub, right\i, t2, t0
	op_2d		sub, left\i, t1, t0
.irp r, x5, x6, x7, x8
	add		\r, STATE, \r, lsl #3
.endr
	stp		x5, x6, [sp, #16 * \i]
	stp		x7, x8, [sp, #FRAME_P2 + 16 * \i]
.endr
.endm

/*
 * The stages of Step.  Each goes over all the pairs before the next begins, so
 * that an in-order core has independent work.
 */
.macro xor_temporaries
.irp i, PAIRS
	xor_into	v\i, t\i
.endr
.endm

/* x ^= V[P[w]], for the addresses at offset \table in the frame */
.macro xor_gathered table
.irp i, PAIRS
	ldp		x5, x1\i, [sp, #\table + 16 * \i]
	ldr		t_low\i, [x5]
.endr
.irp i, PAIRS
	load_high	t\i, x1\i
.endr
	xor_temporaries
.endm

.macro xor_shifted op, count
.irp i, PAIRS
	shift_2d	\op, t\i, v\i, \count
.endr
	xor_temporaries
.endm

.macro rotate
.irp i, PAIRS
	op_2d		ushl, t\i, v\i, left\i
	op_2d		ushl, v\i, v\i, right\i
.endr
	xor_temporaries
.endm

/* Encrypt half a block. */
.macro xor_text a, b, c, d
	ld1		{v28.16b-v31.16b}, [SRC], #64
	xor_into	v28, \a
	xor_into	v29, \b
	xor_into	v30, \c
	xor_into	v31, \d
	st1		{v28.16b-v31.16b}, [DST], #64
.endm

	.text

/*
 * void lesca_steps_neon(struct lesca_state *state, u8 *dst, const u8 *src,
 *			 unsigned int nblocks);
 *
 * nblocks is at least 1.  Like any code in a kernel NEON section, this does not
 * preserve v8 to v15.
 */
SYM_TYPED_FUNC_START(lesca_steps_neon)
	sub		sp, sp, #FRAME_SIZE
	add		STATE_HIGH, STATE, #64
	prepare
	ld1		{v0.2d-v3.2d}, [STATE]
	ld1		{v4.2d-v7.2d}, [STATE_HIGH]

.Lblock:
	xor_gathered	0
	xor_gathered	FRAME_P2
	xor_shifted	ushr, 12
	xor_shifted	shl, 25
	xor_shifted	ushr, 27
	rotate
	st1		{v0.2d-v3.2d}, [STATE]
	st1		{v4.2d-v7.2d}, [STATE_HIGH]
	xor_text	v0, v1, v2, v3
	xor_text	v4, v5, v6, v7
	subs		NBLOCKS, NBLOCKS, #1
	b.ne		.Lblock

	/* The addresses give away P1 and P2. */
.rept FRAME_SIZE / 16
	stp		xzr, xzr, [sp], #16
.endr
	ret
SYM_FUNC_END(lesca_steps_neon)
