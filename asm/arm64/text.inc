/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * How the stream ciphers and their hashes move through memory.
 *
 * A message has one lane, or the four of generic/x4.h, whose blocks alternate in
 * the text and in the state.  One cipher and its hash fill the registers and the
 * vector pipes, so each lane in turn runs across all of a call's text.  The kernel
 * passes about a page at most, which stays in the first-level cache meanwhile.
 *
 * LEN counts the bytes from SRC to the text's end, those of other lanes included.
 * So it is signed: a lane's next block is whole from 16 up, and absent from 0 down.
 * x9 to x11 are scratch.
 */
#include "asm/common/unwind.inc"

/* Where this lane has come to.  They begin as arguments of an sc_crypt_fn. */
#define DST		x1
#define SRC		x2
#define LEN		x3

/* The same as the caller gave them */
#define ALL_DST		x4
#define ALL_SRC		x5
#define ALL_LEN		x6

#define COLUMN		x12	/* the lane's offset in a row: 16 times its number */

/* The least LEN with which a lane has this many whole blocks */
#define SPAN(blocks, lanes)	(16 * (lanes) * ((blocks) - 1) + 16)

.macro first_lane
	mov		ALL_DST, DST
	mov		ALL_SRC, SRC
	mov		ALL_LEN, LEN
	mov		COLUMN, #0
.endm

/* Go on to the next lane, and if there is one, to \loop. */
.macro next_lane lanes, loop
.if \lanes > 1
	add		COLUMN, COLUMN, #16
	cmp		COLUMN, #16 * \lanes
	b.ne		\loop
.endif
.endm

/* LDR or STR, by \insn, a lane's blocks at \base, from its block number \first on. */
.macro move_blocks insn, base, lanes, first, v, more:vararg
	\insn		\v\()_q, [\base, #16 * \lanes * \first]
.ifnb \more
	move_blocks	\insn, \base, \lanes, (\first+1), \more
.endif
.endm

/*
 * \v = the LEN bytes at SRC, 1 to 15, and zeros.  They may end at a page's end, so
 * they are read backwards, in pieces.  Destroys SRC, x9 and x10.
 */
.macro load_partial_block v
	add		SRC, SRC, LEN
	mov		x9, #0			// the last LEN % 8 bytes
	tbz		LEN, #0, 1f
	ldrb		w9, [SRC, #-1]!
1:	tbz		LEN, #1, 2f
	ldrh		w10, [SRC, #-2]!
	orr		x9, x10, x9, lsl #16
2:	tbz		LEN, #2, 3f
	ldr		w10, [SRC, #-4]!
	orr		x9, x10, x9, lsl #32
3:	fmov		\v\()_d, x9
	tbz		LEN, #3, 4f
	ldur		\v\()_d, [SRC, #-8]	// a whole word comes before them
	mov		\v\().d[1], x9
4:
.endm

/* Write the first LEN bytes of \v, 1 to 15, at DST.  Destroys DST and x9. */
.macro store_partial_block v
	fmov		x9, \v\()_d
	tbz		LEN, #3, 1f
	str		x9, [DST], #8
	mov		x9, \v\().d[1]
1:	tbz		LEN, #2, 2f
	str		w9, [DST], #4
	lsr		x9, x9, #32
2:	tbz		LEN, #1, 3f
	strh		w9, [DST], #2
	lsr		x9, x9, #16
3:	tbz		LEN, #0, 4f
	strb		w9, [DST]
4:
.endm

/* \v = the lane's next block, padded with zeros.  Advances SRC, but not LEN. */
.macro load_block v, lanes
	cmp		LEN, #16
	b.ge		.Lwhole\@
	load_partial_block \v
	b		.Lloaded\@
.Lwhole\@:
	ldr		\v\()_q, [SRC], #16 * \lanes
.Lloaded\@:
.endm

.macro open_frame bytes
	sub		sp, sp, #\bytes
	CFI_STACK(\bytes)
.endm

.macro close_frame bytes
	add		sp, sp, #\bytes
	CFI_STACK(-\bytes)
.endm

/* Zero \bytes, a multiple of 8, at \base.  STP reaches 512 bytes; more advance \base. */
.macro wipe base, bytes
	.set		.Lwiped, 0
.rept (\bytes + 15) / 16
.if .Lwiped == 512
	add		\base, \base, #512
.endif
.if \bytes - .Lwiped == 8
	str		xzr, [\base, #.Lwiped % 512]
.else
	stp		xzr, xzr, [\base, #.Lwiped % 512]
.endif
	.set		.Lwiped, .Lwiped + 16
.endr
.endm
