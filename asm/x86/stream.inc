/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * The functions of generic/stream.h, for any cipher that has these macros:
 *
 * C_setup	sets STEP and VL, and loads the constants
 * C_init	takes the key and IV through to the first state, in registers
 * C_load	reads the state, and C_store writes it
 * C_step	does one step and hands each part of its output to "emit". Steps
 *		rename registers rather than move them, by PHASE, and all is
 *		back in place after four.
 * C_realign	puts the registers back in place after a step of phase 0
 *
 * Code that treats each block of a register alike serves one stream when VL is
 * 16, and a stream per block when LANES is more than 1.
 */
#include "asm/x86/vector.inc"
#include "asm/x86/polyval.inc"
#include "asm/x86/nmh.inc"
#include "generic/stream.h"

#define STATE		%rdi
#define DST		%rsi
#define SRC		%rdx
#define LEN		%rcx
#define HASH		%r8
#define HASH_SRC	%r9

/* The first argument of the functions in lanes.inc */
#define LANE_ARRAY	%rdi

/* Where emit sends the keystream */
#define TO_TEXT		0
#define TO_LAST		1
#define TO_LANES	2
#define TO_INIT		3
#define TO_KEYS		4

/* Loads from behind a pointer of struct sc_lane, or its like among the arguments. */
.macro	fetch field, offset, d
.if LANES > 1
	mov	\field + GROUP * 4 * SC_LANE_SIZE(LANE_ARRAY), %rax
	_move	u, \offset(%rax), %xmm\d
.irp i, 1, 2, 3
.if \i < VL / 16
	mov	\field + (GROUP * 4 + \i) * SC_LANE_SIZE(LANE_ARRAY), %rax
.if VL == 32
	vinserti128 $\i, \offset(%rax), %ymm\d, %ymm\d
.else
	vinserti32x4 $\i, \offset(%rax), %zmm\d, %zmm\d
.endif
.endif
.endr
.elseif \field == SC_LANE_STATE
	vload	\offset(STATE), \d
.elseif \field == SC_LANE_KEY
	vload	\offset(%rsi), \d
.elseif \field == SC_LANE_IV
	vload	\offset(%rdx), \d
.else
	vload	\offset(%rcx), \d
.endif
.endm

.macro	save field, offset, a
.if LANES > 1
	mov	\field + GROUP * 4 * SC_LANE_SIZE(LANE_ARRAY), %rax
	_move	u, %xmm\a, \offset(%rax)
.irp i, 1, 2, 3
.if \i < VL / 16
	mov	\field + (GROUP * 4 + \i) * SC_LANE_SIZE(LANE_ARRAY), %rax
.if VL == 32
	vextracti128 $\i, %ymm\a, \offset(%rax)
.else
	vextracti32x4 $\i, %zmm\a, \offset(%rax)
.endif
.endif
.endr
.else
	vstore	\a, \offset(STATE)
.endif
.endm

/* Reads or writes the state's blocks, in order. */
.macro	load_state regs:vararg
	.set	.Loffset, 0
.irp reg, \regs
	fetch	SC_LANE_STATE, .Loffset, \reg
	.set	.Loffset, .Loffset + 16
.endr
.endm

.macro	store_state regs:vararg
	.set	.Loffset, 0
.irp reg, \regs
	save	SC_LANE_STATE, .Loffset, \reg
	.set	.Loffset, .Loffset + 16
.endr
.endm

/* Two blocks in one ymm register; one wide load would stall on narrow stores. */
.macro	wide_load low, high, d
	vmovdqu	\low(STATE), %xmm\d
	vinserti128 $1, \high(STATE), %ymm\d, %ymm\d
.endm

.macro	wide_store a, low, high
	vmovdqu	%xmm\a, \low(STATE)
	vextracti128 $1, %ymm\a, \high(STATE)
.endm

/* XORs 16 bytes of the key onto \d. Destroys T0. */
.macro	add_key offset, d
	fetch	SC_LANE_KEY, \offset, T0
	vxor	T0, \d, \d
.endm

/*
 * The keystream from byte \at of this step is a ^ b. Destroys T2, except that
 * during initialisation the keystream is left in \z.
 */
.macro	emit a, b, at=0, z=T2
.if SINK == TO_TEXT
	vload	OFFSET+\at(SRC), T2
	vxor3	\b, \a, T2
	vstore	T2, OFFSET+\at(DST)
.elseif SINK == TO_LAST
	vxor	\a, \b, T2
	vstore	T2, SC_STATE_LAST+\at(STATE)
.elseif SINK == TO_KEYS
	vxor	\a, \b, T2
	vstore	T2, SC_NMH_KEYS+OFFSET+\at(HASH)
.elseif SINK == TO_INIT
	vxor	\a, \b, \z
.else
	/* A vector of blocks waits for transposition: see lanes.inc. */
	.set	.Lwait, (OFFSET + \at) % VL / 16 + 4 * GROUP + 3 + 13 * (VL / 64)
.irp reg, 3, 4, 16, 17, 18, 19, 20, 21, 22, 23
.if \reg == .Lwait
	vxor	\a, \b, \reg
.endif
.endr
.endif
.endm

.macro	begin cipher, level, lanes, sink
	.set	LEVEL, \level
	.set	LANES, \lanes
	.set	SINK, \sink
	.set	GROUP, 0
	.set	OFFSET, 0
	.set	PHASE, 0
	.set	VL, 16
.if LANES > 1
	.set	VL, WIDEST
.endif
	\cipher\()_setup
	.set	CIPHER_VL, VL
.endm

/* Steps on until OFFSET reaches \end. */
.macro	steps cipher, end
.rept (\end - OFFSET) / STEP
	.set	VL, CIPHER_VL
	\cipher\()_step
	.set	OFFSET, OFFSET + STEP
	.set	PHASE, (PHASE + 1) % 4
.endr
.endm

/* One step outside the cycle of phases */
.macro	lone_step cipher
	.set	OFFSET, 0
	.set	PHASE, 0
	steps	\cipher, STEP
	.set	VL, CIPHER_VL
	\cipher\()_realign
.endm

/* \count initialisation steps, an even number, as a loop. Destroys %eax. */
.macro	init_steps cipher, count
	mov	$\count / 2, %eax
.Lloop\@:
.irp phase, 0, 1
	.set	PHASE, \phase
	\cipher\()_step
.endr
	dec	%eax
	jnz	.Lloop\@
.endm

.macro	finish cipher
	.set	VL, CIPHER_VL
	\cipher\()_store
	vreturn
.endm

/* sc_init_fn, or with \lanes sc_init_lanes_fn */
.macro	stream_init cipher, level, lanes=1
	begin	\cipher, \level, \lanes, TO_INIT
	\cipher\()_init
	finish	\cipher
.endm

/* XORs LEN bytes, fewer than STEP, with the state's last output. */
.macro	xor_tail
.if LEVEL == AVX512
	.set	VL, STEP
	first_bytes LEN
	sized	_vload_masked, (SRC), T0
	vmem	pxord, SC_STATE_LAST(STATE), T0, T0
	sized	_vstore_masked, T0, (DST)
.else
.Lbyte\@:
	test	$7, %cl
	jz	.Lword\@
	movzbl	-1(SRC, LEN), %eax
	xor	SC_STATE_LAST - 1(STATE, LEN), %al
	mov	%al, -1(DST, LEN)
	dec	LEN
	jmp	.Lbyte\@
.Lnext\@:
	mov	(SRC, LEN), %rax
	xor	SC_STATE_LAST(STATE, LEN), %rax
	mov	%rax, (DST, LEN)
.Lword\@:
	sub	$8, LEN
	jae	.Lnext\@
	xor	%eax, %eax
.endif
.endm

/* sc_xor_fn */
.macro	stream_xor cipher, level
	begin	\cipher, \level, 1, TO_TEXT
	\cipher\()_load
	sub	$4 * STEP, LEN
	jb	.Lrest\@
	.balign	32
.Lfour\@:
	steps	\cipher, 4*STEP
	add	$4 * STEP, SRC
	add	$4 * STEP, DST
	sub	$4 * STEP, LEN
	jae	.Lfour\@
.Lrest\@:
	add	$3 * STEP, LEN
	jnc	.Ltail\@
.Lone\@:
	lone_step \cipher
	add	$STEP, SRC
	add	$STEP, DST
	sub	$STEP, LEN
	jae	.Lone\@
.Ltail\@:
	add	$STEP, LEN
	jz	.Ldone\@
	.set	SINK, TO_LAST
	lone_step \cipher
	xor_tail
.Ldone\@:
	finish	\cipher
.endm

/* Moves past \bytes of text, and repeats \loop while any is left. */
.macro	advance bytes, loop
	add	$\bytes, SRC
	add	$\bytes, DST
	sub	$\bytes, LEN
	jnz	\loop
.endm

/*
 * sc_xor_hash_fn. The cipher waits on its own results and leaves ports idle,
 * which the hash fills.
 */
.macro	stream_xor_hash cipher, level
	.set	LEVEL, \level
	powers_for_vector HASH
	powers_for_chunk HASH
	hash_load HASH
	begin	\cipher, \level, 1, TO_TEXT
	\cipher\()_load
	.balign	32
.Lchunk\@:
.irp i, 0, 1, 2, 3
	hash_vector HASH, HASH_SRC, \i
	.set	.Lend, (\i + 1) * WIDEST / STEP * STEP
	steps	\cipher, .Lend
.endr
	.set	.Lbytes, CHUNK
	add	$.Lbytes, HASH_SRC
	advance	.Lbytes, .Lchunk\@
	hash_store HASH
	finish	\cipher
.endm

/* Fills one \half of the keys, each enough for half a chunk of text. */
.macro	nmh_draw cipher, half
	.set	OFFSET, \half * CHUNK
	.set	.Lend, OFFSET + CHUNK
	steps	\cipher, .Lend
.endm

/* Spends that \half on the text that is \at half chunks from SRC. */
.macro	nmh_spend half, at
	.set	VL, WIDEST
	.set	.Ltext, \at * CHUNK / 2
	.set	.Lkeys, SC_NMH_KEYS + \half * CHUNK
	nmh_vectors 1, DST, SRC, .Ltext, HASH, .Lkeys
.endm

/*
 * sc_xor_nmh_fn, at the levels with registers to spare. Wide loads of keys wait
 * for their narrow stores. Ciphers with short steps are slow enough to hide
 * that; for the others the hash runs half a chunk behind.
 */
.macro	stream_xor_nmh cipher, level
	.set	LEVEL, \level
	nmh_start 1, %r9b
	begin	\cipher, \level, 1, TO_KEYS
	\cipher\()_load
.if LEVEL == AVX512 && STEP == 32
	.set	.Lbytes, CHUNK
	nmh_draw \cipher, 0
	jmp	.Lsecond\@
	.balign	32
.Lfirst\@:
	nmh_draw \cipher, 0
	nmh_spend 1, -1
.Lsecond\@:
	nmh_draw \cipher, 1
	nmh_spend 0, 0
	advance	.Lbytes, .Lfirst\@
	nmh_spend 1, -1
.else
	.set	.Lbytes, CHUNK / 2
	.balign	32
.Lhalf\@:
	nmh_draw \cipher, 0
	nmh_spend 0, 0
	advance	.Lbytes, .Lhalf\@
.endif
	nmh_finish HASH
	finish	\cipher
.endm

/* What asm/x86/stream.h declares. Initialisation may use other macros. */
#define STREAM_FUNCS(name, suffix, level, init, cipher)				\
	SC_FUNC(name##_init_##suffix, stream_init init, level);			\
	SC_FUNC(name##_xor_##suffix, stream_xor cipher, level);			\
	SC_FUNC(name##_xor_hash_##suffix, stream_xor_hash cipher, level)

#define NMH_FUNC(name, suffix, level, cipher) \
	SC_FUNC(name##_xor_nmh_##suffix, stream_xor_nmh cipher, level)
