/* SPDX-License-Identifier: GPL-2.0-only */
/* The loops that run a stream in each block of a register, for batches. */
#include "asm/x86/stream.inc"

#define LANE_LEN	%rsi
#define LANE_POS	%rdx

/* Turns a register for each step into a register for each lane. */
.macro	transpose a, b, c, d
	vunzip	\a, \b, T0, T1
	vunzip	\c, \d, T2, T3
	vunzip	T0, T2, \a, \c
	vunzip	T1, T3, \b, \d
.endm

.macro	_lane_read w, reg
.if VL == 64
	vpxord	OFFSET-VL(%rax, LANE_POS), %\w\reg, %\w\reg
.else
	vpxor	OFFSET-VL(%rax, LANE_POS), %\w\reg, %\w\reg
.endif
.endm

.macro	_lane_write w, reg
.if VL == 64
	vmovdqu64 %\w\reg, OFFSET-VL(%rax, LANE_POS)
.else
	vmovdqu	%\w\reg, OFFSET-VL(%rax, LANE_POS)
.endif
.endm

.macro	each_lane action, field, regs:vararg
	.set	.Llane, 0
.irp reg, \regs
.if .Llane < LANES
	mov	\field + .Llane * SC_LANE_SIZE(LANE_ARRAY), %rax
	sized	\action, \reg
.endif
	.set	.Llane, .Llane + 1
.endr
.endm

/* XORs the VL bytes before OFFSET in every lane. */
.macro	lanes_xor_text
.if VL == 32
	vunzip	3, 4, T0, T1
	each_lane _lane_read, SC_LANE_SRC, T0, T1
	each_lane _lane_write, SC_LANE_DST, T0, T1
.else
	transpose 16, 17, 18, 19
.if LANES == 8
	transpose 20, 21, 22, 23
.endif
	each_lane _lane_read, SC_LANE_SRC, 16, 17, 18, 19, 20, 21, 22, 23
	each_lane _lane_write, SC_LANE_DST, 16, 17, 18, 19, 20, 21, 22, 23
.endif
.endm

.macro	lanes_rounds cipher
	xor	%edx, %edx
	.balign	32
.Lround\@:
.rept SC_LANE_ROUND / VL
	.set	.Lend, OFFSET + VL
	steps	\cipher, .Lend
	lanes_xor_text
.endr
	add	$SC_LANE_ROUND, LANE_POS
	cmp	LANE_LEN, LANE_POS
	jb	.Lround\@
.endm

/* sc_xor_lanes_fn */
.macro	stream_xor_lanes cipher, level, lanes
	begin	\cipher, \level, \lanes, TO_LANES
	\cipher\()_load
	lanes_rounds \cipher
	finish	\cipher
.endm

/* sc_whole_lanes_fn */
.macro	stream_whole_lanes cipher, level, lanes
	begin	\cipher, \level, \lanes, TO_INIT
	\cipher\()_init
	.set	SINK, TO_LANES
	.set	OFFSET, 0
	.set	PHASE, 0
	lanes_rounds \cipher
	vreturn
.endm

/* The powers of each lane's key; its hash so far is in HI. */
#define KEY1	20
#define KEY2	21
#define KEY3	22
#define KEY4	23

/* Leaves the lane's output in \z and its ciphertext in \text; %k3 is "sealing". */
.macro	lane_crypt lane, z, text
	mov	SC_LANE_SRC + \lane * SC_LANE_SIZE(LANE_ARRAY), %rax
	vmovdqu64 (%rax, LANE_POS), %zmm\text
	vxor	\text, \z, \z
	vmovdqa64 %zmm\z, %zmm\text{%k3}
.endm

/* Hashes one block of every lane, which frees \reg for the next keystream. */
.macro	lanes_hash_block reg, key
	vmem	pshufb, (ORDER), \reg, T0
.if \key == KEY4
	vxor	HI, T0, T0
	clmul_first T0, \key
.else
	clmul_add \key
.endif
.endm

/* Hashes the last round, between the steps of the next if there is one. */
.macro	lanes_hash_round cipher, end
	.set	OFFSET, 0
	lanes_hash_block 16, KEY4
	lanes_steps \cipher, 16, \end
	lanes_hash_block 17, KEY3
	lanes_steps \cipher, 32, \end
	lanes_hash_block 18, KEY2
	lanes_steps \cipher, 48, \end
	lanes_hash_block 19, KEY1
	reduce
	lanes_steps \cipher, 64, \end
.endm

.macro	lanes_steps cipher, until, end
.if \until <= \end
	steps	\cipher, \until
.endif
.endm

/*
 * sc_xor_hash_lanes_fn, for four lanes of AVX-512. Each block of a register has
 * its own key too, so one multiplication serves four messages and nothing is
 * summed across a register.
 */
.macro	stream_xor_hash_lanes cipher
	begin	\cipher, AVX512, 4, TO_LANES
	movzbl	%dl, %eax
	dec	%eax
	kmovw	%eax, %k3
	mov	SC_LANE_HASH(LANE_ARRAY), %rcx
	hash_order %rcx
	\cipher\()_load
	fetch	SC_LANE_HASH, POWERS_END-16, KEY1
	multiply KEY1, KEY1
	vmov	HI, KEY2
	steps	\cipher, SC_LANE_ROUND
	multiply KEY1, KEY2
	vmov	HI, KEY3
	multiply KEY2, KEY2
	vmov	HI, KEY4
	fetch	SC_LANE_HASH, SC_POLYVAL_ACC, HI
	xor	%edx, %edx
	jmp	.Ltext\@
	.balign	32
.Lround\@:
	lanes_hash_round \cipher, SC_LANE_ROUND
.Ltext\@:
	transpose 16, 17, 18, 19
	lane_crypt 0, 16, T0
	lane_crypt 1, 17, T1
	lane_crypt 2, 18, T2
	lane_crypt 3, 19, T3
	each_lane _lane_write, SC_LANE_DST, 16, 17, 18, 19
	vunzip	T0, T1, LO, MID
	vunzip	T2, T3, T0, T1
	vunzip	LO, T0, 16, 18
	vunzip	MID, T1, 17, 19
	add	$SC_LANE_ROUND, LANE_POS
	cmp	LANE_LEN, LANE_POS
	jb	.Lround\@

	lanes_hash_round \cipher, 0
	save	SC_LANE_HASH, SC_POLYVAL_ACC, HI
	finish	\cipher
.endm

#define LANES_FUNCS(name, lanes, level, cipher)					\
	SC_FUNC(name##_init_x##lanes, stream_init cipher, level, lanes);	\
	SC_FUNC(name##_whole_x##lanes, stream_whole_lanes cipher, level, lanes);	\
	SC_FUNC(name##_xor_x##lanes, stream_xor_lanes cipher, level, lanes)

#define HASH_LANES_FUNC(name, cipher) \
	SC_FUNC(name##_xor_hash_x4, stream_xor_hash_lanes cipher)
