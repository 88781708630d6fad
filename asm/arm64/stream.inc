/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * The functions of generic/stream.h, for any cipher.
 *
 * A step leaves a register's new value wherever an old one has died, so nothing
 * is ever moved, and after two steps all are back in place.  \odd says that an
 * odd number of steps has gone before, and \lane picks one of two streams.  A
 * cipher sets .Lstep, its bytes per step, and .Linit_steps, and defines:
 *
 *	load_constants			for the Crypto Extensions
 *	load_state, store_state		from and to state_\lane
 *	load_key			from key_\lane, iv_\lane and iv_tail_\lane
 *	step				passes its output to "output", and
 *					calls "weave" three times per 16 bytes
 *	feed_back			what follows each initialisation step
 *	finish_init			what follows the last
 *
 * Text passes through z0_\lane, and z1_\lane if a step has 32 bytes.  The hash
 * has v22 to v31, which otherwise hold the second lane.
 */
#include "generic/nmh.h"
#include "generic/stream.h"
#include "asm/arm64/common.inc"
#include "asm/arm64/polyval.inc"
#include "asm/arm64/round.inc"

	state_0		.req x0
	dst_0		.req x1
	src_0		.req x2
	key_0		.req x1
	iv_0		.req x2
	iv_tail_0	.req x3

	state_1		.req x8
	dst_1		.req x9
	src_1		.req x10
	key_1		.req x9
	iv_1		.req x10
	iv_tail_1	.req x11

#define LEN		x3
#define PAIRS_LEFT	w4	/* of initialisation steps, this pair included */

/* What a step is for */
#define FOR_INIT	0
#define FOR_TEXT	1
#define FOR_KEYSTREAM	2

/* Have the steps that follow carry \count slices of a chunk, or of one product. */
.macro begin_weaving count
	.set		.Lslice, 0
	.set		.Lslices, \count
.endm

	begin_weaving	0

/* Emit the next slice of the hash, if there is one. */
.macro weave
.if .Lslice < .Lslices
.if .Lslices == CHUNK_SLICES
	chunk_slice	.Lslice
.else
	product_part	.Lslice
.endif
	.set		.Lslice, .Lslice + 1
.endif
.endm

.macro end_weaving
.if .Lslice != .Lslices
	.error		"the step calls weave too seldom"
.endif
.endm

/* A step's output is \a ^ \b, of which \b is ready last. */
.macro output z, a, b
.if .Lpurpose == FOR_TEXT
	xor3		\z, \z, \a, \b
.else
	xor		\z, \a, \b
.endif
.endm

/* vload or vstore a step's text. */
.macro move_text how, base, offset, lane
.if .Lstep == 32
	\how		\base, \offset, z0_\lane, z1_\lane
.else
	\how		\base, \offset, z0_\lane
.endif
.endm

.macro begin_cipher purpose
	.set		.Lpurpose, \purpose
	address		CONSTANTS, .Lconstants
.if IS_NEON
	load_sbox
.else
	load_constants
.endif
.endm

/* Encrypt the next \bytes of each lane, starting with an even step. */
.macro crypt bytes, lanes:vararg
	.set		.Loffset, 0
.rept \bytes / .Lstep
.irp lane, \lanes
	move_text	vload, src_\lane, .Loffset, \lane
.endr
.irp lane, \lanes
	step		(.Loffset/.Lstep%2), \lane
	move_text	vstore, dst_\lane, .Loffset, \lane
.endr
	.set		.Loffset, .Loffset + .Lstep
.endr
.irp lane, \lanes
	add		src_\lane, src_\lane, #\bytes
	add		dst_\lane, dst_\lane, #\bytes
.endr
.endm

.macro initialize lanes:vararg
	begin_cipher	FOR_INIT
.irp lane, \lanes
	load_key	\lane
.endr
	mov		PAIRS_LEFT, #.Linit_steps / 2
.Lpair\@:
.irp odd, 0, 1
.irp lane, \lanes
	step		\odd, \lane
	feed_back	\odd, \lane
.endr
.endr
	subs		PAIRS_LEFT, PAIRS_LEFT, #1
	b.ne		.Lpair\@
.irp lane, \lanes
	finish_init	\lane
	store_state	0, \lane
.endr
	ret
.endm

/* If LEN has \bit set, XOR that many bytes with those at x6. */
.macro xor_piece bit, load, store, a, b
	tbz		LEN, #\bit, .Lskip\@
	\load		\a, [src_0], #1 << \bit
	\load		\b, [x6], #1 << \bit
	eor		\a, \a, \b
	\store		\a, [dst_0], #1 << \bit
.Lskip\@:
.endm

/* Keep the step's output, use LEN % .Lstep bytes of it, and return. */
.macro xor_partial_step
	add		x6, state_0, #SC_STATE_LAST
	move_text	vstore, x6, 0, 0
.if .Lstep == 32
	tbz		LEN, #4, .Lshort\@
	ldr		y0_q, [src_0], #16
	add		x6, x6, #16
	xor		y0, y0, z0_0
	str		y0_q, [dst_0], #16
.Lshort\@:
.endif
	xor_piece	3, ldr, str, x4, x5
	xor_piece	2, ldr, str, w4, w5
	xor_piece	1, ldrh, strh, w4, w5
	xor_piece	0, ldrb, strb, w4, w5
	ret
.endm

/* One of the last two steps, which may be the last, and may be partial */
.macro closing_step odd, partial
	step		\odd, 0
.if \odd
	store_state	0, 0
.else
	tst		LEN, #.Lstep
	b.ne		.Lwhole\@
	store_state	1, 0
	b		\partial
.Lwhole\@:
	vload		src_0, 0, y0
	xor		y0, y0, z0_0
	str		y0_q, [dst_0], #16
.if .Lstep == 32
	vload		src_0, 16, y1
	xor		y1, y1, z1_0
	str		y1_q, [dst_0], #16
.endif
	add		src_0, src_0, #.Lstep
	tst		LEN, #.Lstep - 1
	b.ne		.Lmore\@
	store_state	1, 0
	ret
.Lmore\@:
.endif
.endm

/* An sc_init_fn */
.macro define_init name
SYM_TYPED_FUNC_START(\name)
	initialize	0
SYM_FUNC_END(\name)
.endm

/* An sc_xor_fn */
.macro define_xor name
SYM_TYPED_FUNC_START(\name)
	begin_cipher	FOR_TEXT
	load_state	0
	/* Subtracting whole pairs of steps leaves the low bits of LEN alone. */
	subs		LEN, LEN, #2 * .Lstep
	b.lo		.Lrest\@
.Lpair\@:
	crypt		(2*.Lstep), 0
	subs		LEN, LEN, #2 * .Lstep
	b.hs		.Lpair\@
	tst		LEN, #2 * .Lstep - 1
	b.ne		.Lrest\@
	store_state	0, 0
	ret

.Lrest\@:
	.set		.Lpurpose, FOR_KEYSTREAM
	closing_step	0, .Lpartial\@
	closing_step	1
.Lpartial\@:
	xor_partial_step
SYM_FUNC_END(\name)
.endm

/* An sc_xor_hash_fn; needs the Crypto Extensions. */
.macro define_xor_hash name
SYM_TYPED_FUNC_START(\name)
	begin_hash
	push_key_table
	vload		HASH, SC_POLYVAL_ACC, hi
	begin_cipher	FOR_TEXT
	load_state	0
.Lchunk\@:
	begin_weaving	CHUNK_SLICES
	crypt		CHUNK, 0
	end_weaving
	add		HASH_SRC, HASH_SRC, #CHUNK
	subs		LEN, LEN, #CHUNK
	b.ne		.Lchunk\@
	store_state	0, 0
	vstore		HASH, SC_POLYVAL_ACC, hi
	pop_key_table
	ret
SYM_FUNC_END(\name)
.endm

#define NMH		x4
#define NMH_DECRYPT	w5

	name_vectors	25, text_in, text_out

/*
 * Block \i of a pair takes 32 bytes of keystream: half to encrypt it, and half
 * to make its plaintext, which is text_in or text_out, into \operand.
 */
.macro nmh_block i, plaintext, operand
	vload		src_0, (16*\i), text_in
	step		(.Lstep/32*\i), 0
	end_weaving
	xor		text_out, text_in, z0_0
	vstore		dst_0, (16*\i), text_out
.if .Lstep == 32
	xor		\operand, \plaintext, z1_0
.else
	step		1, 0
	xor		\operand, \plaintext, z0_0
.endif
.endm

/* A pair's product is woven into the next pair's first step. */
.macro nmh_pairs plaintext
.Lpair\@:
	begin_weaving	PRODUCT_PARTS
	nmh_block	0, \plaintext, in0
	nmh_block	1, \plaintext, in1
	add		src_0, src_0, #32
	add		dst_0, dst_0, #32
	subs		LEN, LEN, #32
	b.ne		.Lpair\@
.endm

/* An sc_xor_nmh_fn; needs the Crypto Extensions. */
.macro define_xor_nmh name
SYM_TYPED_FUNC_START(\name)
	begin_cipher	FOR_KEYSTREAM
	load_state	0
	add		NMH, NMH, #SC_NMH_SUM
	load_nmh_sum	NMH
	vzero		in0, in1
	tbnz		NMH_DECRYPT, #0, .Ldecrypt\@
	nmh_pairs	text_in
	b		.Ldone\@
.Ldecrypt\@:
	nmh_pairs	text_out
.Ldone\@:
	add_product
	store_state	0, 0
	store_nmh_sum	NMH
	ret
SYM_FUNC_END(\name)
.endm

/* An sc_init_lanes_fn for two lanes; needs the Crypto Extensions. */
.macro define_init_lanes name
SYM_TYPED_FUNC_START(\name)
.irp lane, 1, 0
	ldr		key_\lane, [x0, #SC_LANE_SIZE * \lane + SC_LANE_KEY]
	ldr		iv_\lane, [x0, #SC_LANE_SIZE * \lane + SC_LANE_IV]
	ldr		iv_tail_\lane, [x0, #SC_LANE_SIZE * \lane + SC_LANE_IV_TAIL]
	ldr		state_\lane, [x0, #SC_LANE_SIZE * \lane + SC_LANE_STATE]
.endr
	initialize	0, 1
SYM_FUNC_END(\name)
.endm

/* An sc_xor_lanes_fn, likewise */
.macro define_xor_lanes name
SYM_TYPED_FUNC_START(\name)
	mov		LEN, x1
	begin_cipher	FOR_TEXT
.irp lane, 1, 0
	ldr		dst_\lane, [x0, #SC_LANE_SIZE * \lane + SC_LANE_DST]
	ldr		src_\lane, [x0, #SC_LANE_SIZE * \lane + SC_LANE_SRC]
	ldr		state_\lane, [x0, #SC_LANE_SIZE * \lane + SC_LANE_STATE]
	load_state	\lane
.endr
.Lpair\@:
	crypt		(2*.Lstep), 0, 1
	subs		LEN, LEN, #2 * .Lstep
	b.ne		.Lpair\@
	store_state	0, 0
	store_state	0, 1
	ret
SYM_FUNC_END(\name)
.endm

/* The functions of \cipher at one level */
.macro define_level cipher, suffix, level, lanes
	.text
	set_level	\level
	define_init	\cipher\()_init_\suffix
	define_xor	\cipher\()_xor_\suffix
.if \level != LEVEL_NEON
	define_xor_hash	\cipher\()_xor_hash_\suffix
	define_xor_nmh	\cipher\()_xor_nmh_\suffix
.if \lanes
	define_init_lanes \cipher\()_init_lanes_\suffix
	define_xor_lanes \cipher\()_xor_lanes_\suffix
.endif
.endif
.endm

.macro define_cipher cipher, lanes
	define_level	\cipher, neon, LEVEL_NEON, \lanes
	define_level	\cipher, ce, LEVEL_CE, \lanes
	define_level	\cipher, sha3, LEVEL_SHA3, \lanes
.endm
