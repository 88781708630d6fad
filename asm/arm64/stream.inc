/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * What every mode does with a cipher: start it, step it, and keep its state between
 * the pieces of a message.  bare.inc, gcm.inc, nmh.inc and hbsh.inc build the
 * functions of generic/stream.h from this, and each cipher's .S file includes them.
 *
 * A step leaves a register's new value wherever an old one has died, so nothing is
 * ever moved, and after two steps all are back in place.  \odd says that they are
 * out of place.  \i is 0, or 1 for the second message of a batch.
 *
 * A cipher sets .Lstep, its bytes per step; .Linit_steps; and .Lspill, the bytes at
 * sp that its step needs with plain NEON.  It defines these two macros:
 *
 *	load_constants			for the Crypto Extensions
 *	with_state i, odd, do, args	runs "do args, REGISTERS"
 *
 * and these, which take the state's REGISTERS after the arguments shown:
 *
 *	load_state state, lanes		from the layout that C shares
 *	store_state state, lanes	to it; may destroy the registers
 *	load_key key, iv, iv_tail	the state before initialisation
 *	feed_back z, key, first		follows each step of that; \first is 1, 0, 1 ...
 *	finish_init key			follows the last
 *	step emit, z, weave, slot
 *
 * A step hands its output to the macro \emit, which puts it in \z.  A step of 32
 * bytes uses out0 and out1 instead.
 *
 * A step's instructions wait for one another, and an in-order core fills such a gap
 * only with what comes next.  So a hash is cut into numbered slots, and a step runs
 * "\weave N" three times for each 16 bytes, with N counting up from \slot.  The first
 * of those comes before any \emit.
 *
 * The cipher has v0 to v21, and the hash v22 to v31.  The cipher names out0 and its
 * neighbour out1; y0 and y1, which are free between steps; and spare0 and spare1,
 * which are free too provided that load_constants follows.
 */
#include "generic/stream.h"

#define PROGRESS	x0	/* the struct sc_progress, or a batch's array */
#define FLAGS		x7
#define TURNS_LEFT	w11	/* of initialisation, two steps each, with this one */

.macro if_flag flag, label
	tst		FLAGS, #\flag
	b.ne		\label
.endm

.macro unless_flag flag, label
	tst		FLAGS, #\flag
	b.eq		\label
.endm

/* The choices for \emit.  A step's output is \a ^ \b, of which \b is ready last. */
.macro onto_text z, a, b
	xor3		\z, \z, \a, \b
.endm

.macro as_keystream z, a, b
	xor		\z, \a, \b
.endm

/* The same, but a cipher may feed it back within the step. */
.macro for_init z, a, b
	xor		\z, \a, \b
.endm

.macro no_weave slot
.endm

.macro run_step odd, emit, z=out0, weave=no_weave, slot=0, i=0
	with_state	\i, \odd, step, \emit, \z, \weave, \slot
.endm

/* Step for the two blocks out0 and out1, which are pair number \pair since an even step. */
.macro run_pair pair, emit, weave=no_weave, slot=0
.if .Lstep == 32
	run_step	(\pair%2), \emit, out0, \weave, \slot
.else
	run_step	0, \emit, out0, \weave, \slot
	run_step	1, \emit, out1, \weave, (\slot+3)
.endif
.endm

.macro begin_cipher
	address		CONSTANTS, .Lconstants
.if IS_NEON
	load_sbox
.else
	load_constants
.endif
.endm

/* \d = the pointer at \offset in the struct sc_stream or sc_batched of message \i */
.macro load_member d, offset, i=0
	ldr		\d, [PROGRESS, #SC_BATCHED_SIZE * \i + \offset]
.endm

/* Make this lane's first state for each of \messages, in the places that \odd says. */
.macro start_cipher lanes, odd, messages:vararg
.irp i, \messages
	load_member	x9, SC_STREAM_KEY, \i
	load_member	x10, SC_STREAM_IV, \i
	load_member	x11, SC_STREAM_IV_TAIL, \i
	with_state	\i, \odd, load_key, x9, x10, x11
.endr
.if \lanes > 1
	lsr		x10, COLUMN, #4
	with_state	0, \odd, number_lane, w10
.endif
	mov		TURNS_LEFT, #.Linit_steps / 2
.Lturn\@:
.irp first, 1, 0
.irp i, \messages
	run_step	(\odd^\first^1), for_init, out\i, no_weave, 0, \i
	with_state	\i, (\odd^\first), feed_back, out\i, x9, \first
.endr
.endr
	subs		TURNS_LEFT, TURNS_LEFT, #1
	b.ne		.Lturn\@
.irp i, \messages
	load_member	x9, SC_STREAM_KEY, \i
	with_state	\i, \odd, finish_init, x9
.endr
.endm

/* x9 = the address of this lane's state */
.macro find_state lanes
	load_member	x9, SC_STREAM_STATE
.if \lanes > 1
	add		x9, x9, COLUMN
.endif
.endm

.macro resume_cipher lanes
	find_state	\lanes
	with_state	0, 0, load_state, x9, \lanes
.endm

/* Store this lane's state, after the steps that ALL_LEN bytes of text took. */
.macro suspend_cipher lanes
	find_state	\lanes
	add		x10, ALL_LEN, #.Lstep * \lanes - 1
	tst		x10, #.Lstep * \lanes
	b.ne		.Lodd\@
	with_state	0, 0, store_state, x9, \lanes
	b		.Lstored\@
.Lodd\@:
	with_state	0, 1, store_state, x9, \lanes
.Lstored\@:
.endm

/* Wipe the state as a message ends.  One that began in this call never stored it. */
.macro forget_cipher lanes
	if_flag		SC_START, .Lclean\@
	load_member	x9, SC_STREAM_STATE
	wipe		x9, ((SC_STATE_LAST+.Lstep)*\lanes)
.Lclean\@:
.endm
