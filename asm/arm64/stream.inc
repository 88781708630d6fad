/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * The functions of generic/stream.h, for any cipher.
 *
 * A step leaves a register's new value wherever an old one has died, so nothing
 * is ever moved, and after two steps all are back in place.  \odd says that an
 * odd number of steps has gone before.  \lane picks one of two streams that run
 * side by side, and a register's name ends in its lane; a lone stream is lane 0.
 * A cipher sets .Lstep, its bytes per step, and .Linit_steps, and defines:
 *
 *	load_constants			for the Crypto Extensions
 *	with_state			runs a macro with the state's registers
 *	load_state, store_registers	from and to state_\lane
 *	load_key			from key_\lane, iv_\lane and iv_tail_\lane
 *	step				hands its output to "emit", and calls
 *					"weave" three times per 16 bytes
 *	feed_back			what follows each initialisation step
 *	finish_init			what follows the last
 *
 * Text passes through z0_\lane, and z1_\lane if a step has 32 bytes.  Each cipher
 * has a map of v0 to v21.  The hash has v22 to v31 (see polyval.inc), which
 * otherwise hold the second lane.
 */
#include "generic/nmh.h"
#include "generic/stream.h"
#include "asm/arm64/common.inc"
#include "asm/arm64/polyval.inc"
#include "asm/arm64/round.inc"

	/* The arguments, by the prototypes below */
	state_0		.req x0
	dst_0		.req x1
	src_0		.req x2
	key_0		.req x1
	iv_0		.req x2
	iv_tail_0	.req x3

	/* The same for a second lane */
	state_1		.req x8
	dst_1		.req x9
	src_1		.req x10
	key_1		.req x9
	iv_1		.req x10
	iv_tail_1	.req x11

#define LEN		x3
#define TURNS_LEFT	w4	/* of initialisation, two steps each, with this one */
#define LAST		x6	/* the next unused byte of a step's output */
#define NMH		x4
#define NMH_DECRYPT	w5

	/* NMH needs no TBL indices, so its text has their registers. */
	name_vectors	25, text_in, text_out

/* Values of .Lsink, which says what becomes of a step's output */
#define TO_INIT		0	/* it is left in z, and fed back */
#define TO_TEXT		1	/* it is XORed onto the text in z */
#define TO_REGISTERS	2	/* it is left in z */

/*
 * A step's instructions wait for one another, and an in-order core fills such a
 * gap only with what comes next.  So a hash is cut into slices, and a step calls
 * "weave" wherever one fits.  This has the steps that follow carry \count slices:
 * those of a chunk, or of one product.
 */
.macro begin_weaving count
	.set		.Lslice, 0
	.set		.Lslices, \count
.endm

	begin_weaving	0

/* Assemble the next slice of the hash, if there is one. */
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
.macro emit z, a, b
.if .Lsink == TO_TEXT
	xor3		\z, \z, \a, \b
.else
	xor		\z, \a, \b
.endif
.endm

/* LDR or STR, by \insn, the text of step number \n. */
.macro move_text insn, base, n, lane
.if .Lstep == 32
	move_blocks	\insn, \base, (2*\n), z0_\lane, z1_\lane
.else
	move_blocks	\insn, \base, \n, z0_\lane
.endif
.endm

.macro store_state odd, lane
	with_state	store_registers, \odd, \lane
.endm

.macro begin_cipher sink
	.set		.Lsink, \sink
	address		CONSTANTS, .Lconstants
.if IS_NEON
	load_sbox
.else
	load_constants
.endif
.endm

/*
 * XOR the next \bytes of each lane, starting with an even step.  A spare lane is
 * a copy of a busy one, so each step's input is read before any output is written.
 */
.macro crypt bytes, lanes:vararg
	.set		.Lsteps, 0
.rept \bytes / .Lstep
.irp lane, \lanes
	move_text	ldr, src_\lane, .Lsteps, \lane
.endr
.irp lane, \lanes
	step		(.Lsteps%2), \lane
	move_text	str, dst_\lane, .Lsteps, \lane
.endr
	.set		.Lsteps, .Lsteps + 1
.endr
.irp lane, \lanes
	add		src_\lane, src_\lane, #\bytes
	add		dst_\lane, dst_\lane, #\bytes
.endr
.endm

/* Take each lane from what load_key gave it to its first state, and store that. */
.macro initialize lanes:vararg
	mov		TURNS_LEFT, #.Linit_steps / 2
.Lturn\@:
.irp odd, 0, 1
.irp lane, \lanes
	step		\odd, \lane
	feed_back	\odd, \lane
.endr
.endr
	subs		TURNS_LEFT, TURNS_LEFT, #1
	b.ne		.Lturn\@
.irp lane, \lanes
	finish_init	\lane
	store_state	0, \lane
.endr
.endm

/*
 * void C_init_SUFFIX(void *state, const u8 *key, const u8 *iv, const u8 *iv_tail);
 *
 * Writes the first state.  The key has 32 bytes, and iv and iv_tail 16 each.
 */
.macro define_init name
SYM_TYPED_FUNC_START(\name)
	begin_cipher	TO_INIT
	load_key	0
	initialize	0
	ret
SYM_FUNC_END(\name)
.endm

/* If LEN has \bit set, XOR that many bytes with those at LAST, in \a and \b. */
.macro xor_piece bit, load, store, a, b
	tbz		LEN, #\bit, .Lskip\@
	\load		\a, [src_0], #1 << \bit
	\load		\b, [LAST], #1 << \bit
	eor		\a, \a, \b
	\store		\a, [dst_0], #1 << \bit
.Lskip\@:
.endm

/* XOR LEN % 16 bytes with those at LAST.  Touches no text past them. */
.macro xor_short_block
	xor_piece	3, ldr, str, x4, x5
	xor_piece	2, ldr, str, w4, w5
	xor_piece	1, ldrh, strh, w4, w5
	xor_piece	0, ldrb, strb, w4, w5
.endm

/*
 * void C_xor_SUFFIX(void *state, u8 *dst, const u8 *src, size_t len);
 *
 * XORs len bytes, at least one, with the output of fresh steps.  If len ends
 * inside a step, that step's whole output is left at SC_STATE_LAST.  dst is src
 * or does not overlap it.
 */
.macro define_xor name
SYM_TYPED_FUNC_START(\name)
	begin_cipher	TO_TEXT
	load_state	0
	/*
	 * LEN is one turn short in the loop, so that a borrow ends it.  A turn is
	 * a power of two, so LEN's low bits still tell what is left afterwards.
	 */
	subs		LEN, LEN, #2 * .Lstep
	b.lo		.Lrest\@
.Lturn\@:
	crypt		(2*.Lstep), 0
	subs		LEN, LEN, #2 * .Lstep
	b.hs		.Lturn\@
	tst		LEN, #2 * .Lstep - 1
	b.ne		.Lrest\@
	store_state	0, 0
	ret

	/* What is left is part of a step, a whole one, or both. */
.Lrest\@:
	.set		.Lsink, TO_REGISTERS
	step		0, 0
	tst		LEN, #.Lstep
	b.ne		.Lwhole\@
	store_state	1, 0
	b		.Lpartial\@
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
	b.ne		.Lboth\@
	store_state	1, 0
	ret
.Lboth\@:
	step		1, 0
	store_state	0, 0

	/* Keep the last step's output, and use LEN % .Lstep bytes of it. */
.Lpartial\@:
	add		LAST, state_0, #SC_STATE_LAST
	move_text	str, LAST, 0, 0
.if .Lstep == 32
	tbz		LEN, #4, .Lshort\@
	ldr		y0_q, [src_0], #16
	add		LAST, LAST, #16
	xor		y0, y0, z0_0
	str		y0_q, [dst_0], #16
.Lshort\@:
.endif
	xor_short_block
	ret
SYM_FUNC_END(\name)
.endm

/*
 * void C_xor_hash_SUFFIX(struct streamcrypt_state *state, u8 *dst, const u8 *src,
 *			  size_t len, struct sc_polyval *hash, const u8 *hash_src);
 *
 * XORs len bytes, a nonzero multiple of CHUNK, and hashes as many at hash_src.
 * That is src when opening, and one chunk behind dst when sealing.  Needs the
 * Crypto Extensions.
 */
.macro define_xor_hash name
SYM_TYPED_FUNC_START(\name)
	begin_hash
	make_powers
	push_key_table
	vload		HASH, SC_POLYVAL_ACC, hi
	begin_cipher	TO_TEXT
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

/*
 * NMH adds (M0 ^ K0) * (M1 ^ K1) to its sum for each pair of plaintext blocks.
 * Each block takes 32 bytes of keystream: a pad to XOR it with, and then its K.
 * \plaintext is text_in or text_out.  A pair's product is woven into the next
 * pair's first step, so the last one is left to the caller.
 */
.macro nmh_pairs plaintext
.Lpair\@:
	begin_weaving	PRODUCT_PARTS
.irp i, 0, 1
	vload		src_0, (16*\i), text_in
	step		(.Lstep/32*\i), 0	// two short steps start even
	end_weaving
	xor		text_out, text_in, z0_0
	vstore		dst_0, (16*\i), text_out
.if .Lstep == 32
	xor		in\i, \plaintext, z1_0	// M ^ K
.else
	step		1, 0
	xor		in\i, \plaintext, z0_0	// M ^ K
.endif
.endr
	add		src_0, src_0, #32
	add		dst_0, dst_0, #32
	subs		LEN, LEN, #32
	b.ne		.Lpair\@
.endm

/*
 * void C_xor_nmh_SUFFIX(struct streamcrypt_state *state, u8 *dst, const u8 *src,
 *			 size_t len, struct sc_nmh *nmh, bool decrypt);
 *
 * Encrypts or decrypts len bytes, a nonzero multiple of 32, and adds their
 * plaintext to NMH's sum.  Needs the Crypto Extensions.
 */
.macro define_xor_nmh name
SYM_TYPED_FUNC_START(\name)
	begin_cipher	TO_REGISTERS
	load_state	0
	add		NMH, NMH, #SC_NMH_SUM
	load_nmh_sum	NMH
	vzero		in0, in1		// the first pair has no product to carry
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

/*
 * void C_init_lanes_SUFFIX(const struct sc_lane lanes[2]);
 * void C_xor_lanes_SUFFIX(const struct sc_lane lanes[2], size_t len);
 *
 * As C_init and C_xor for each lane; len is a nonzero multiple of SC_LANE_ROUND.
 * They need the Crypto Extensions.  state_0 overwrites the array's address, so it
 * is read last.
 */
.macro define_lanes init_name, xor_name
SYM_TYPED_FUNC_START(\init_name)
.irp lane, 1, 0
	ldr		key_\lane, [x0, #SC_LANE_SIZE * \lane + SC_LANE_KEY]
	ldr		iv_\lane, [x0, #SC_LANE_SIZE * \lane + SC_LANE_IV]
	ldr		iv_tail_\lane, [x0, #SC_LANE_SIZE * \lane + SC_LANE_IV_TAIL]
	ldr		state_\lane, [x0, #SC_LANE_SIZE * \lane + SC_LANE_STATE]
.endr
	begin_cipher	TO_INIT
	load_key	0
	load_key	1
	initialize	0, 1
	ret
SYM_FUNC_END(\init_name)

SYM_TYPED_FUNC_START(\xor_name)
	mov		LEN, x1
	begin_cipher	TO_TEXT
.irp lane, 1, 0
	ldr		dst_\lane, [x0, #SC_LANE_SIZE * \lane + SC_LANE_DST]
	ldr		src_\lane, [x0, #SC_LANE_SIZE * \lane + SC_LANE_SRC]
	ldr		state_\lane, [x0, #SC_LANE_SIZE * \lane + SC_LANE_STATE]
	load_state	\lane
.endr
.Lturn\@:
	crypt		(2*.Lstep), 0, 1
	subs		LEN, LEN, #2 * .Lstep
	b.ne		.Lturn\@
	store_state	0, 0
	store_state	0, 1
	ret
SYM_FUNC_END(\xor_name)
.endm

/* The functions of \cipher at one level; those for two lanes only if \lanes */
.macro define_level cipher, suffix, level, lanes
	.text
	set_level	\level
	define_init	\cipher\()_init_\suffix
	define_xor	\cipher\()_xor_\suffix
.if \level != LEVEL_NEON
	define_xor_hash	\cipher\()_xor_hash_\suffix
	define_xor_nmh	\cipher\()_xor_nmh_\suffix
.if \lanes
	define_lanes	\cipher\()_init_lanes_\suffix, \cipher\()_xor_lanes_\suffix
.endif
.endif
.endm

.macro define_cipher cipher, lanes
	define_level	\cipher, neon, LEVEL_NEON, \lanes
	define_level	\cipher, ce, LEVEL_CE, \lanes
	define_level	\cipher, sha3, LEVEL_SHA3, \lanes
.endm
