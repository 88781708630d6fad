/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * LESCA's Step with plain NEON:
 *
 *	x = V[w] ^ V[P1[w]] ^ V[P2[w]]
 *	x ^= x >> 12;  x ^= x << 25;  x ^= x >> 27
 *	the next V[w] = ror(x, P1[w])
 *
 * V is twice what one TBL can reach, and four-register TBL and TBX are slow on
 * the small cores that LESCA is meant for.  So V[P1[w]] and V[P2[w]] are loaded
 * from the state, to which V goes back after every block.  The tables hold
 * still for a whole call, so the 32 addresses are worked out once.
 */
#include "asm/arm64/common.inc"
#include "asm/common/unwind.inc"
#include "generic/lesca.h"

#define STATE		x0
#define DST		x1
#define SRC		x2
#define NBLOCKS		w3
#define STATE_HIGH	x4		/* words 8 to 15 */

/* For a pair's even and odd word: P1[w] and P2[w], then the addresses that they give */
#define P1_EVEN		x5
#define P1_ODD		x6
#define P2_EVEN		x7
#define P2_ODD		x8
#define P1_EVEN_w	w5
#define P1_ODD_w	w6
#define P2_EVEN_w	w7
#define P2_ODD_w	w8

/* During a gather: the address for a pair's even word, and x10 to x17 for each odd one */
#define EVEN_AT		x5
#define PAIRS		0, 1, 2, 3, 4, 5, 6, 7
.irp i, PAIRS
	ODD_AT\i	.req x1\i
.endr

/* Register i of each kind is for words 2i and 2i + 1. PAIR is V, and x during a Step. */
	name_vectors	0, PAIR0, PAIR1, PAIR2, PAIR3, PAIR4, PAIR5, PAIR6, PAIR7
/* USHL's counts for the rotation: -P1[w], and 64 - P1[w]. A shift by 64 gives 0, as it must. */
	name_vectors	8, RIGHT0, RIGHT1, RIGHT2, RIGHT3, RIGHT4, RIGHT5, RIGHT6, RIGHT7
	name_vectors	16, LEFT0, LEFT1, LEFT2, LEFT3, LEFT4, LEFT5, LEFT6, LEFT7
	name_vectors	24, TMP0, TMP1, TMP2, TMP3, TMP4, TMP5, TMP6, TMP7
	name_vectors	24, COUNTS, SIXTY_FOUR, ZERO		// before the first block
	name_vectors	28, TEXT0, TEXT1, TEXT2, TEXT3		// after each

/* The frame holds &V[P1[w]] for each w, then &V[P2[w]]. */
#define FRAME_P1	0
#define FRAME_P2	(8 * LESCA_WORDS)
#define FRAME_SIZE	(16 * LESCA_WORDS)

/*
 * The stages of Step.  An in-order core needs independent work, so each goes
 * over all the pairs before the next begins.
 */
.macro	xor_temporaries
.irp i, PAIRS
	xor		PAIR\i, PAIR\i, TMP\i
.endr
.endm

/* x ^= V[P[w]], for the addresses at offset \table in the frame */
.macro	xor_gathered	table
.irp i, PAIRS
	ldp		EVEN_AT, ODD_AT\i, [sp, #\table + 16 * \i]
	load_word	TMP\i, 0, EVEN_AT
.endr
.irp i, PAIRS
	load_word	TMP\i, 1, ODD_AT\i
.endr
	xor_temporaries
.endm

/* Loading the even word clears the odd one, so it does not wait for the register. */
.macro	load_word	pair, odd, from
.if \odd
	ld1		{\pair\().d}[1], [\from]
.else
	ldr		\pair\()_d, [\from]
.endif
.endm

/* x ^= x shifted by \count */
.macro	xor_shifted	op, count
.irp i, PAIRS
	vopi		\op, 2d, TMP\i, PAIR\i, \count
.endr
	xor_temporaries
.endm

/* Encrypts half a block. */
.macro	xor_text	a, b, c, d
	ld1		{TEXT0.16b-TEXT3.16b}, [SRC], #64
	xor		TEXT0, TEXT0, \a
	xor		TEXT1, TEXT1, \b
	xor		TEXT2, TEXT2, \c
	xor		TEXT3, TEXT3, \d
	st1		{TEXT0.16b-TEXT3.16b}, [DST], #64
.endm

	.text

/*
 * void lesca_steps_neon(struct lesca_state *state, u8 *dst, const u8 *src,
 *			 unsigned int nblocks);
 *
 * Runs Step nblocks times, at least once, and XORs each new V onto the next 128
 * bytes of src.  dst may be src.  Of the state, only V changes.
 */
SYM_TYPED_FUNC_START(lesca_steps_neon)
	sub		sp, sp, #FRAME_SIZE
	CFI_STACK(FRAME_SIZE)
	add		STATE_HIGH, STATE, #64

	/* The rotation counts and the addresses */
	mov		P1_EVEN, #64
	dup		SIXTY_FOUR.2d, P1_EVEN
	movi		ZERO.2d, #0
.irp i, PAIRS
	ldrb		P1_EVEN_w, [STATE, #LESCA_STATE_P1 + 2 * \i]
	ldrb		P1_ODD_w, [STATE, #LESCA_STATE_P1 + 2 * \i + 1]
	ldrb		P2_EVEN_w, [STATE, #LESCA_STATE_P2 + 2 * \i]
	ldrb		P2_ODD_w, [STATE, #LESCA_STATE_P2 + 2 * \i + 1]
	fmov		COUNTS_d, P1_EVEN
	mov		COUNTS.d[1], P1_ODD
	vop		sub, 2d, RIGHT\i, ZERO, COUNTS
	vop		sub, 2d, LEFT\i, SIXTY_FOUR, COUNTS
.irp index, P1_EVEN, P1_ODD, P2_EVEN, P2_ODD
	add		\index, STATE, \index, lsl #3
.endr
	stp		P1_EVEN, P1_ODD, [sp, #FRAME_P1 + 16 * \i]
	stp		P2_EVEN, P2_ODD, [sp, #FRAME_P2 + 16 * \i]
.endr
	ld1		{PAIR0.2d-PAIR3.2d}, [STATE]
	ld1		{PAIR4.2d-PAIR7.2d}, [STATE_HIGH]

.Lblock:
	xor_gathered	FRAME_P1			// x = V[w] ^ V[P1[w]]
	xor_gathered	FRAME_P2			// x ^= V[P2[w]]
	xor_shifted	ushr, 12			// x ^= x >> 12
	xor_shifted	shl, 25				// x ^= x << 25
	xor_shifted	ushr, 27			// x ^= x >> 27
.irp i, PAIRS
	vop		ushl, 2d, TMP\i, PAIR\i, LEFT\i
	vop		ushl, 2d, PAIR\i, PAIR\i, RIGHT\i
.endr
	xor_temporaries					// V[w] = ror(x, P1[w])
	st1		{PAIR0.2d-PAIR3.2d}, [STATE]
	st1		{PAIR4.2d-PAIR7.2d}, [STATE_HIGH]
	xor_text	PAIR0, PAIR1, PAIR2, PAIR3
	xor_text	PAIR4, PAIR5, PAIR6, PAIR7
	subs		NBLOCKS, NBLOCKS, #1
	b.ne		.Lblock

	/* The addresses give away P1 and P2, so the frame is wiped as it is popped. */
.rept FRAME_SIZE / 16
	stp		xzr, xzr, [sp], #16
	CFI_STACK(-16)
.endr
	ret
SYM_FUNC_END(lesca_steps_neon)
