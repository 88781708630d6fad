/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * LOL-DOUBLE's four lanes on AVX-512, as generic/lol_x4.h defines them. Each of
 * lol.inc's state registers holds a row: one block of all four lanes. A step's
 * two output rows are then 128 bytes of keystream as they stand.
 *
 * Uses the scratch registers T0 to T3, the state in 6 to 15, the constants in 27
 * to 31, and %k6 and %k7; x4_init also uses Z0 and Z1. The rest are the caller's.
 *
 * The last macros also serve narrower vectors, which take VL bytes of each row.
 * Include lol.inc first.
 */
#include "generic/lol_x4.h"

/*
 * A block of P(L) is one shuffle applied to both blocks of L, and a mask that has
 * the bytes to take from the block's own. VPERMT2B would do it in one instruction,
 * but is slower: its five cycles lie on the way from one F to the next but one.
 */
#define X4_PERM_HIGH	27
#define X4_PERM_LOW	28
#define OWN_LOW		%k6
#define OWN_HIGH	%k7

.macro	x4_shuffle cells:vararg
.irp cell, \cells
	.byte	2 * (\cell % 8), 2 * (\cell % 8) + 1
.endr
.endm

.macro	x4_mask own, cells:vararg
	.set	.Lmask, 0
.irp cell, \cells
	.set	.Lmask, .Lmask >> 2 | (1 ^ \own ^ (\cell / 8)) * 0xc000
.endr
	.fill	SC_X4_LANES, 2, .Lmask
.endm

	.section .rodata
	constant .Lx4_perm_low, x4_shuffle, P_LOW
	constant .Lx4_perm_high, x4_shuffle, P_HIGH
.Lx4_lane_numbers:
	.octa	0, 1, 2, 3
.Lx4_own_low:
	x4_mask	0, P_LOW
.Lx4_own_high:
	x4_mask	1, P_HIGH

	.text

.macro	x4_setup
	.set	LEVEL, AVX512
	.set	VL, SC_X4_ROW
	use_const ZERO
	use_const POLY_LOW
	use_const POLY_HIGH
	use_const .Lx4_perm_low, X4_PERM_LOW
	use_const .Lx4_perm_high, X4_PERM_HIGH
	kmovq	.Lx4_own_low(%rip), OWN_LOW
	kmovq	.Lx4_own_high(%rip), OWN_HIGH
.endm

/* (T2, T3) = P(L) */
.macro	x4_permute l0, l1
	vreg	pshufb, X4_PERM_HIGH, \l0, T3
	vreg	pshufb, X4_PERM_LOW, \l1, T2
	vpshufb	ZMM(X4_PERM_HIGH), %zmm\l1, ZMM(T3){OWN_HIGH}
	vpshufb	ZMM(X4_PERM_LOW), %zmm\l0, ZMM(T2){OWN_LOW}
.endm

/*
 * From H to F is three instructions, of two cycles each on Zen 5, and that bounds
 * the step. This order, found by measuring, delays them least.
 */
.macro	x4_step_on h0, h1, l0, l1, between, out, args:vararg
	\between 0
	vconst	aesenc, ZERO, S1, T1		// G0 = R(S1)
	vconst	aesenc, ZERO, S3, T0		// G1 = R(S3)
	\out	T0, N1, 0, \args		// Z0 = G1 ^ N1
	vreg	aesenc, S1, S0, S1		// S1 ^= R(S0)
	\out	T1, N0, 1, \args		// Z1 = G0 ^ N0
	\between 1
	x4_permute \l0, \l1
	vreg	aesenc, \l0, N0, N0		// N0 = R(N0) ^ L0
	vreg	aesenc, S3, S2, S3		// S3 ^= R(S2)
	vreg	aesenc, \l1, N1, N1		// N1 = R(N1) ^ L1
	\between 2
	vreg	paddw, \h1, \h1, \l1		// F = H << 1
	vreg	paddw, \h0, \h0, \l0
	vxor	T3, \l1, \l1			// F ^= P(L)
	vmem	psraw, $15, \h1, T3
	vxor	T2, \l0, \l0
	vmem	psraw, $15, \h0, T2
	vxor_masked POLY_HIGH, T3, \l1		// F ^= C, where H's top bit is set
	vxor3	\l1, T1, S2			// S2 ^= F1 ^ G0
	vxor_masked POLY_LOW, T2, \l0
	vxor3	\l0, T0, S0			// S0 ^= F0 ^ G1
.endm

.macro	x4_nothing part
.endm

/*
 * Step \n, counted as in lol.inc. For its rows 0 and 1 it calls the macro
 * "\out g, n, row, \args", which may use T2 and T3. That row of keystream is g ^ n.
 */
.macro	x4_step n, out, args:vararg
	x4_woven_step \n, x4_nothing, \out, \args
.endm

/*
 * The same, with other work spread through it by "\between part". Part 0 comes
 * first and may use T0 to T3, part 1 may use T2 and T3, and part 2 none of them.
 */
.macro	x4_woven_step n, between, out, args:vararg
	with_lfsr \n, x4_step_on, \between, \out, \args
.endm

/* \l = a block of F ^ Z, where \moved is that block of P(L). Destroys \moved. */
.macro	x4_mix_half poly, poly_reg, h, l, moved, z
	vreg	paddw, \h, \h, \l
	vxor3	\moved, \z, \l
	vmem	psraw, $15, \h, \moved
	vxor_masked \poly, \poly_reg, \moved, \l
.endm

/* lol.inc's double_mix, with these shuffles */
.macro	x4_mix h0, h1, l0, l1, unused
	vreg	aesenc, N1, S3, Z0		// Z0 = R(S3) ^ N1
	vreg	aesenc, N0, S1, Z1		// Z1 = R(S1) ^ N0
	x4_permute \l0, \l1
	vreg	aesenc, \l0, N0, T0		// R(N) ^ L
	vreg	aesenc, \l1, N1, T1
	x4_mix_half POLY_HIGH, \h1, \l1, T3, Z1	// H'
	vreg	aesenc, S3, S2, S3		// S3 ^= R(S2)
	x4_mix_half POLY_LOW, \h0, \l0, T2, Z0
	vreg	aesenc, S1, S0, S1		// S1 ^= R(S0)
	vxor3	\l1, N0, S2			// S2 ^= H1' ^ N0
	vxor3	\l0, N1, S0			// S0 ^= H0' ^ N1
	vxor	Z0, T0, N0			// N'
	vxor	Z1, T1, N1
.endm

/*
 * From the IV in S0, the lanes' numbers in S1 and the pointers \key and \tail to
 * the first state. Destroys %eax.
 */
.macro	x4_init key, tail
	broadcast (\tail), T0
	vxor	T0, S1, S1			// (S0, S1) = the lanes' IVs
	broadcast (\key), S2			// (S2, S3) = key
	broadcast 16(\key), S3
.if LEVEL == AVX512
	double_mix_all x4_mix
.else
	double_mix_all double_mix
.endif
	broadcast (\key), T0
	broadcast 16(\key), T1
	vxor	T0, H0, H0			// H ^= key
	vxor	T1, H1, H1
.endm

/* Reads or writes the rows at the pointer \state, or VL bytes of each. */
.macro	x4_load state
	.set	.Lrow, 0
.irp reg, DOUBLE_STATE
	vload	.Lrow(\state), \reg
	.set	.Lrow, .Lrow + SC_X4_ROW
.endr
.endm

.macro	x4_store state
	.set	.Lrow, 0
.irp reg, DOUBLE_STATE
	vstore	\reg, .Lrow(\state)
	.set	.Lrow, .Lrow + SC_X4_ROW
.endr
.endm

/*
 * Starts an sc_crypt_fn, with the state in registers and \state pointing to its room.
 * If this is a message's last call, that room is wiped at once. Narrow vectors
 * begin \column bytes into each row. Destroys %rax, %r10 and %r11.
 */
.macro	x4_take_state state, column
	mov	SC_STREAM_STATE(PROGRESS), \state
	lea	.Lx4_lane_numbers(%rip), %rax
.ifnb \column
	add	\column, \state
	add	\column, %rax
.endif
	testb	$SC_START, FLAGS
	jnz	.Lstart\@
	x4_load	\state
	testb	$SC_FINISH, FLAGS
	jz	.Lready\@
	wipe	\state, 0, LOL_X4_STATE_SIZE+SC_X4_STEP, pitch=SC_X4_ROW
	jmp	.Lready\@
.Lstart\@:
	vload	(%rax), S1
	mov	SC_STREAM_IV(PROGRESS), %rax
	load_words 0, %rax, S0
	spread	S0, S0
	mov	SC_STREAM_KEY(PROGRESS), %r10
	mov	SC_STREAM_IV_TAIL(PROGRESS), %r11
	x4_init	key=%r10, tail=%r11
.Lready\@:
.endm

	.section .rodata
	.balign	64
.Llane_start_bits:
	.quad	0, 0, 128, 128, 256, 256, 384, 384
	constant .Lblock_bits, .quad, 128, 128
	constant .Lrow_bits_mask, .quad, 8 * SC_X4_ROW - 1, 8 * SC_X4_ROW - 1

	.text

/*
 * T0 = sc_x4_lengths(), reversed: the bits in each lane's share of the text, then of
 * the AAD. Of n bits, lane i has n / 512 * 128, and up to 128 of n % 512 - 128 * i.
 * \starts points to these lanes' part of .Llane_start_bits. Destroys T1.
 */
.macro	lengths_row starts
	load_words SC_PROGRESS_TEXT_BITS, PROGRESS, T0
	spread	T0, T0					// n
	vmov	T0, T1
.if LEVEL == AVX512
	vmem	pandq, .Lrow_bits_mask(%rip), T1, T1	// n % 512
.else
	vmem	pand, .Lrow_bits_mask(%rip), T1, T1
.endif
	vxor	T1, T0, T0
	vmem	psrlq, $2, T0, T0			// the bits of whole rows
	vmem	psubusw, \starts, T1, T1
	vmem	pminuw, .Lblock_bits(%rip), T1, T1	// the bits of the last
	vreg	paddq, T1, T0, T0
.endm
