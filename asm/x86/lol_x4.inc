/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * LOL-DOUBLE's four lanes on AVX-512, as generic/lol_x4.h defines them. Each of
 * lol.inc's state registers holds a row: one block of all four lanes. A step's
 * two output rows are then 128 bytes of keystream as they stand.
 *
 * Uses the scratch registers T0 to T3, the state in 6 to 15, the constants in 27
 * to 31, and %k6 and %k7; x4_init also uses Z0 and Z1. The rest are the caller's.
 */
#include "asm/x86/lol.inc"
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
	.set	PHASE, 0
	use_const ZERO
	use_const POLY_LOW
	use_const POLY_HIGH
	use_const .Lx4_perm_low, X4_PERM_LOW
	use_const .Lx4_perm_high, X4_PERM_HIGH
	kmovq	.Lx4_own_low(%rip), OWN_LOW
	kmovq	.Lx4_own_high(%rip), OWN_HIGH
.endm

/* Calls \name with H's registers, L's, and then \args. Afterwards they trade. */
.macro	x4_phase name, args:vararg
.if PHASE % 2
	\name	L0, L1, H0, H1, \args
.else
	\name	H0, H1, L0, L1, \args
.endif
	.set	PHASE, (PHASE + 1) % 2
.endm

/* Puts H and L back in their own registers, after an odd number of steps. */
.macro	x4_realign
	loldouble_realign
	.set	PHASE, 0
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
 * One step. For its rows 0 and 1 it calls the macro "\out g, n, row, \args",
 * which may use T2 and T3. That row of keystream is g ^ n.
 */
.macro	x4_step out, args:vararg
	x4_woven_step x4_nothing, \out, \args
.endm

/*
 * The same, with other work spread through it by "\between part". Part 0 comes
 * first and may use T0 to T3, part 1 may use T2 and T3, and part 2 none of them.
 */
.macro	x4_woven_step between, out, args:vararg
	x4_phase x4_step_on, \between, \out, \args
.endm

/* \l = a block of F ^ Z, where \moved is that block of P(L). Destroys \moved. */
.macro	x4_mix_half poly, poly_reg, h, l, moved, z
	vreg	paddw, \h, \h, \l
	vxor3	\moved, \z, \l
	vmem	psraw, $15, \h, \moved
	vxor_masked \poly, \poly_reg, \moved, \l
.endm

/*
 * A step of the initialisation, after which H' = F ^ Z and N' = R(N) ^ L ^ Z.
 * Neither G nor F is formed: S0 takes F0 ^ G1, which is H0' ^ N1, and S2 likewise.
 */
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
 * S0 = the 16 bytes at the pointer \iv, in every lane. Callers have mostly just
 * written them in words, and one wider load would wait for those stores to retire.
 */
.macro	x4_iv iv
	vpbroadcastq (\iv), ZMM(T0)
	vpbroadcastq 8(\iv), ZMM(T1)
	vreg	punpcklqdq, T1, T0, S0
.endm

/* From S0 and the pointers \key and \tail to the first state. Destroys %eax. */
.macro	x4_init key, tail
.irp reg, H0, H1, L0, L1, N0, N1
	vxor	\reg, \reg, \reg		// H = L = N = 0
.endr
	broadcast (\tail), S1
	vmem	pxord, .Lx4_lane_numbers(%rip), S1, S1
	broadcast (\key), S2			// (S2, S3) = key
	broadcast 16(\key), S3
	mov	$LOL_INIT_STEPS / 2, %eax
.Lmix\@:
	x4_phase x4_mix
	x4_phase x4_mix
	dec	%eax
	jnz	.Lmix\@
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
