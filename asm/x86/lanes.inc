/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * The functions of generic/stream.h that run a batch's messages side by side,
 * with lane i in block i of every register.
 *
 * A round is one turn of a loop, which takes SC_LANE_ROUND bytes of each lane.
 * A spare lane is a copy of a busy one and may work in place, so every lane's
 * input is read before any lane's output is written.
 *
 *	PENDING0 to 7	keystream, then output: see stream.inc
 *	KEY1 to KEY4	with a hash, h to h^4 for each lane's own key h. There is
 *			one group then, so they take the second one's registers.
 *	HI		with a hash, each lane's Y between rounds
 */
#include "asm/x86/stream.inc"

#define LANE_LEN	%rsi
#define LANE_DECRYPT	%dl
#define LANE_POS	%rdx	/* the round's offset in every lane's text */
#define LANE_POS_32	%edx
#define FIRST_HASH	%rcx	/* lane 0's struct sc_polyval */
#define SEALING		%k3	/* all ones when encrypting, else zero */

#define KEY1		PENDING4
#define KEY2		PENDING5
#define KEY3		PENDING6
#define KEY4		PENDING7

/* Transposes the 4 by 4 blocks of four zmm registers. Destroys T0 to T3. */
.macro	transpose a, b, c, d
	vunzip	\a, \b, T0, T1			// a0 a2 b0 b2, a1 a3 b1 b3
	vunzip	\c, \d, T2, T3			// c0 c2 d0 d2, c1 c3 d1 d3
	vunzip	T0, T2, \a, \c			// a0 b0 c0 d0, a2 b2 c2 d2
	vunzip	T1, T3, \b, \d			// a1 b1 c1 d1, a3 b3 c3 d3
.endm

/*
 * Takes one of \regs for each lane, and the lane's vector of text that ends at
 * OFFSET. SC_LANE_SRC XORs the input onto the register, and SC_LANE_DST writes
 * the register as output.
 */
.macro	lanes_text field, regs:vararg
	.set	.Llane, 0
.irp reg, \regs
.if .Llane < LANES
	mov	\field + .Llane * SC_LANE_SIZE(LANE_ARRAY), %rax
.if \field == SC_LANE_SRC && VL == 32
	vpxor	OFFSET-VL(%rax, LANE_POS), %ymm\reg, %ymm\reg
.elseif \field == SC_LANE_SRC
	vpxord	OFFSET-VL(%rax, LANE_POS), %zmm\reg, %zmm\reg
.elseif VL == 32
	vmovdqu	%ymm\reg, OFFSET-VL(%rax, LANE_POS)
.else
	vmovdqu64 %zmm\reg, OFFSET-VL(%rax, LANE_POS)
.endif
.endif
	.set	.Llane, .Llane + 1
.endr
.endm

/* XORs LANE_LEN bytes of every lane with its keystream. */
.macro	lanes_rounds cipher
	xor	LANE_POS_32, LANE_POS_32
	.balign	32
.Lround\@:
.rept SC_LANE_ROUND / VL
	.set	.Lend, OFFSET + VL
	steps	\cipher, .Lend
.if VL == 32
	vunzip	AVX2_PENDING0, AVX2_PENDING1, T0, T1
.irp field, SC_LANE_SRC, SC_LANE_DST
	lanes_text \field, T0, T1
.endr
.else
	transpose PENDING0, PENDING1, PENDING2, PENDING3
.if LANES == 8
	transpose PENDING4, PENDING5, PENDING6, PENDING7
.endif
.irp field, SC_LANE_SRC, SC_LANE_DST
	lanes_text \field, PENDING0, PENDING1, PENDING2, PENDING3, \
		   PENDING4, PENDING5, PENDING6, PENDING7
.endr
.endif
.endr
	add	$SC_LANE_ROUND, LANE_POS
	cmp	LANE_LEN, LANE_POS
	jb	.Lround\@
.endm

/*
 * void C_xor_xLANES(const struct sc_lane *lanes, size_t len);
 *
 * XORs len bytes of each lane, a nonzero multiple of SC_LANE_ROUND, and updates
 * its state. The array itself is not changed.
 */
.macro	stream_xor_lanes cipher, level, lanes
	begin	\cipher, \level, \lanes, TO_LANES
	\cipher\()_load
	lanes_rounds \cipher
	finish	\cipher
.endm

/*
 * void C_whole_xLANES(const struct sc_lane *lanes, size_t len);
 *
 * The same for whole messages, from each lane's key and IV. No state is read or
 * written, which saves gathering and scattering it.
 */
.macro	stream_whole_lanes cipher, level, lanes
	begin	\cipher, \level, \lanes, TO_INIT
	\cipher\()_init
	.set	SINK, TO_LANES
	.set	OFFSET, 0
	.set	PHASE, 0
	lanes_rounds \cipher
	vreturn
.endm

/* Turns one lane's keystream \z into its output, and leaves its ciphertext in \text. */
.macro	lane_crypt lane, z, text
	mov	SC_LANE_SRC + \lane * SC_LANE_SIZE(LANE_ARRAY), %rax
	vmovdqu64 (%rax, LANE_POS), %zmm\text
	vxor	\text, \z, \z
	vmovdqa64 %zmm\z, %zmm\text{SEALING}	// when opening, it is the input
.endm

/*
 * Hashes the last round's ciphertext, which is in PENDING0 to 3:
 *
 *	Y = dot(Y ^ B0, h^4) ^ dot(B1, h^3) ^ dot(B2, h^2) ^ dot(B3, h)
 *
 * If \more is set, the next round's steps go in between. Each block is hashed
 * just before a step needs its register for keystream.
 */
.macro	lanes_hash_round cipher, more
	.set	OFFSET, 0
	.set	.Lend, 0
.irp block, PENDING0, PENDING1, PENDING2, PENDING3
	vmem	pshufb, (ORDER), \block, T0
.if \block == PENDING0
	vxor	HI, T0, T0
	clmul_first T0, KEY4
.elseif \block == PENDING1
	clmul_add KEY3
.elseif \block == PENDING2
	clmul_add KEY2
.else
	clmul_add KEY1
	reduce
.endif
.if \more
	.set	.Lend, .Lend + 16
	steps	\cipher, .Lend
.endif
.endr
.endm

/*
 * void C_xor_hash_x4(const struct sc_lane *lanes, size_t len, bool decrypt);
 *
 * As C_xor_x4, and hashes each lane's ciphertext. All four hashes are GHASH, or
 * none is. AVX-512 only.
 *
 * Each block of a register has its own hash key as well as its own stream, so
 * one multiplication serves four messages and nothing is summed across blocks.
 */
.macro	stream_xor_hash_lanes cipher
	begin	\cipher, AVX512, 4, TO_LANES
	movzbl	LANE_DECRYPT, %eax
	dec	%eax
	kmovw	%eax, SEALING
	mov	SC_LANE_HASH(LANE_ARRAY), FIRST_HASH
	hash_order FIRST_HASH
	\cipher\()_load

	/* The first round has nothing to hash, so the powers fill its idle ports. */
	fetch	SC_LANE_HASH, POWERS_END-16, KEY1
	multiply KEY1, KEY1
	vmov	HI, KEY2
	steps	\cipher, SC_LANE_ROUND
	multiply KEY1, KEY2
	vmov	HI, KEY3
	multiply KEY2, KEY2
	vmov	HI, KEY4
	fetch	SC_LANE_HASH, SC_POLYVAL_ACC, HI
	xor	LANE_POS_32, LANE_POS_32
	jmp	.Ltext\@

	.balign	32
.Lround\@:
	lanes_hash_round \cipher, more=1
.Ltext\@:
	transpose PENDING0, PENDING1, PENDING2, PENDING3
	lane_crypt 0, PENDING0, T0
	lane_crypt 1, PENDING1, T1
	lane_crypt 2, PENDING2, T2
	lane_crypt 3, PENDING3, T3
	lanes_text SC_LANE_DST, PENDING0, PENDING1, PENDING2, PENDING3
	/* Transpose the ciphertext back, by way of LO and MID, which are free. */
	vunzip	T0, T1, LO, MID
	vunzip	T2, T3, T0, T1
	vunzip	LO, T0, PENDING0, PENDING2
	vunzip	MID, T1, PENDING1, PENDING3
	add	$SC_LANE_ROUND, LANE_POS
	cmp	LANE_LEN, LANE_POS
	jb	.Lround\@

	lanes_hash_round \cipher, more=0
	save	HI, SC_LANE_HASH, SC_POLYVAL_ACC
	finish	\cipher
.endm

#define LANES_FUNCS(name, lanes, level, cipher)					\
	SC_FUNC(name##_init_x##lanes, stream_init cipher, level, lanes);	\
	SC_FUNC(name##_whole_x##lanes, stream_whole_lanes cipher, level, lanes);	\
	SC_FUNC(name##_xor_x##lanes, stream_xor_lanes cipher, level, lanes)

#define HASH_LANES_FUNC(name, cipher) \
	SC_FUNC(name##_xor_hash_x4, stream_xor_hash_lanes cipher)
