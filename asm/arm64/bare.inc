/* SPDX-License-Identifier: GPL-2.0-only */
/* The bare cipher of modes/bare.h, for any cipher of stream.inc. */

/* LDR or STR, by \insn, the text of the lane's step number \n. */
.macro move_step insn, base, lanes, n
.if .Lstep == 32
	move_blocks	\insn, \base, \lanes, (2*\n), out0, out1
.else
	move_blocks	\insn, \base, \lanes, \n, out0
.endif
.endm

/* XOR the lane's share of \count steps, one or two, starting with an even one. */
.macro crypt_steps lanes, count
.irp n, 0, 1
.if \n < \count
	move_step	ldr, SRC, \lanes, \n
	run_step	\n, onto_text
	move_step	str, DST, \lanes, \n
.endif
.endr
	add		SRC, SRC, #\count * .Lstep * \lanes
	add		DST, DST, #\count * .Lstep * \lanes
.endm

/* If the lane's next block is whole, XOR it with out0.  Otherwise go to \short. */
.macro xor_whole_block lanes, short
	cmp		LEN, #16
	b.lt		\short
	ldr		y0_q, [SRC], #16 * \lanes
	sub		LEN, LEN, #16 * \lanes
	xor		y0, y0, out0
	str		y0_q, [DST], #16 * \lanes
.endm

/* XOR the lane's share of a last step's LEN bytes with that step's output. */
.macro xor_partial_step lanes
.if .Lstep == 32
	xor_whole_block	\lanes, .Lshort\@
	vop		mov, 16b, out0, out1
.if \lanes > 1
	xor_whole_block	\lanes, .Lshort\@
.endif
.endif
.Lshort\@:
	cmp		LEN, #0
	b.le		.Ldone\@
	load_partial_block y0
	xor		y0, y0, out0
	store_partial_block y0
.Ldone\@:
.endm

/* The sc_crypt_fn of a bare cipher with \lanes lanes */
.macro define_bare name, lanes
	.set		.Lrow_step, .Lstep * \lanes
SYM_TYPED_FUNC_START(\name)
	ldr		FLAGS, [PROGRESS, #SC_PROGRESS_FLAGS]
.if IS_NEON && .Lspill
	open_frame	.Lspill
.endif
	begin_cipher
	first_lane
.Llane\@:
	unless_flag	SC_START, .Lresume\@
	start_cipher	\lanes, 0, 0
	b		.Ltext\@
.Lresume\@:
	resume_cipher	\lanes

	/* Every lane makes the same steps, so the loop counts the whole text. */
.Ltext\@:
	add		DST, ALL_DST, COLUMN
	add		SRC, ALL_SRC, COLUMN
	subs		LEN, ALL_LEN, #2 * .Lrow_step
	b.lo		.Lrest\@
.Lturn\@:
	crypt_steps	\lanes, 2
	subs		LEN, LEN, #2 * .Lrow_step
	b.hs		.Lturn\@

	/* What is left is part of a step, a whole one, both or neither. */
.Lrest\@:
	and		LEN, ALL_LEN, #.Lrow_step - 1
	tst		ALL_LEN, #.Lrow_step
	b.eq		.Leven\@
	crypt_steps	\lanes, 1
	cbz		LEN, .Ldone\@
	run_step	1, as_keystream
	b		.Lpartial\@
.Leven\@:
	cbz		LEN, .Ldone\@
	run_step	0, as_keystream
.Lpartial\@:
	if_flag		SC_FINISH, .Lkept\@
	find_state	\lanes
	move_step	str, x9, \lanes, (SC_STATE_LAST/.Lstep)
.Lkept\@:
	sub		LEN, LEN, COLUMN
	xor_partial_step \lanes

.Ldone\@:
	if_flag		SC_FINISH, .Lfinish\@
	suspend_cipher	\lanes
	next_lane	\lanes, .Llane\@
	b		.Lreturn\@
.Lfinish\@:
	next_lane	\lanes, .Llane\@
	forget_cipher	\lanes
.Lreturn\@:
.if IS_NEON && .Lspill
	wipe		sp, .Lspill
	close_frame	.Lspill
.endif
	ret
SYM_FUNC_END(\name)
.endm

/* A batch's first message has DST and SRC, and its second these. */
#define SECOND_DST	x4
#define SECOND_SRC	x5

/*
 * An sc_batch_fn for two messages, if steps have 16 bytes and the cipher has room for
 * a second state.  A spare entry is a copy of a busy one, so each step's input is read
 * before any output is written.
 */
.macro define_batch2 name
SYM_TYPED_FUNC_START(\name)
	mov		LEN, x1
	mov		FLAGS, x2
	begin_cipher
	unless_flag	SC_START, .Lresume\@
	start_cipher	1, 0, 0, 1
	b		.Ltext\@
.Lresume\@:
.irp i, 0, 1
	load_member	x9, SC_STREAM_STATE, \i
	with_state	\i, 0, load_state, x9, 1
.endr
.Ltext\@:
	cbz		LEN, .Ldone\@
	load_member	DST, SC_BATCHED_DST, 0
	load_member	SRC, SC_BATCHED_SRC, 0
	load_member	SECOND_DST, SC_BATCHED_DST, 1
	load_member	SECOND_SRC, SC_BATCHED_SRC, 1
.Lturn\@:
.irp n, 0, 1
	vload		SRC, (16*\n), out0
	vload		SECOND_SRC, (16*\n), out1
	run_step	\n, onto_text, out0, i=0
	vstore		DST, (16*\n), out0
	run_step	\n, onto_text, out1, i=1
	vstore		SECOND_DST, (16*\n), out1
.endr
.irp pointer, SRC, DST, SECOND_SRC, SECOND_DST
	add		\pointer, \pointer, #32
.endr
	subs		LEN, LEN, #32
	b.ne		.Lturn\@
.Ldone\@:
	if_flag		SC_FINISH, .Lreturn\@
.irp i, 0, 1
	load_member	x9, SC_STREAM_STATE, \i
	with_state	\i, 0, store_state, x9, 1
.endr
.Lreturn\@:
	ret
SYM_FUNC_END(\name)
.endm
