/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * LOL-DOUBLE's four lanes on AVX-512, as generic/lol_x4.h defines them. Each of
 * lol.inc's state registers holds a row: one block of all four lanes. A step's
 * two output rows are then 128 bytes of keystream as they stand.
 *
 * Uses the scratch registers T0 to T3, the state in 6 to 15 and the constants in
 * 27 to 31; x4_init also uses Z0 and Z1. The rest are the caller's.
 */
#include "asm/x86/lol.inc"
#include "generic/lol_x4.h"

/* VPERMT2B controls that give a block of P(L) from both blocks of L */
#define X4_PERM_HIGH	27
#define X4_PERM_LOW	28

/* The control for the \cells of block \own, whose register is the first table */
.macro	x4_control own, cells:vararg
.irp lane, 0, 1, 2, 3
.irp cell, \cells
	.set	.Lbyte, ((\cell / 8) ^ \own) * 64 + 16 * \lane + 2 * (\cell % 8)
	.byte	.Lbyte, .Lbyte + 1
.endr
.endr
.endm

	.section .rodata
	.balign	64
.Lx4_perm_low:
	x4_control 0, P_LOW
.Lx4_perm_high:
	x4_control 1, P_HIGH
.Lx4_lane_numbers:
	.octa	0, 1, 2, 3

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

/* (\l0, \l1) = P(L). Destroys T3. */
.macro	x4_permute l0, l1
	vmov	\l0, T3
	vreg	permt2b, \l1, X4_PERM_LOW, \l0
	vreg	permt2b, T3, X4_PERM_HIGH, \l1
.endm

/* Leaves G1 in T0 and G0 in T1, and updates S1 and S3. */
.macro	x4_rounds
	vconst	aesenc, ZERO, S3, T0		// G1 = R(S3)
	vconst	aesenc, ZERO, S1, T1		// G0 = R(S1)
	vreg	aesenc, S1, S0, S1		// S1 ^= R(S0)
	vreg	aesenc, S3, S2, S3		// S3 ^= R(S2)
.endm

/* \l ^= C where \h's top bit is set, and T2 = \h << 1. Destroys T3. */
.macro	x4_times_x poly, poly_reg, h, l
	vmem	psraw, $15, \h, T3
	vreg	paddw, \h, \h, T2
	vxor_masked \poly, \poly_reg, T3, \l
.endm

.macro	x4_step_on h0, h1, l0, l1, out, args:vararg
	x4_rounds
	\out	T0, N1, 0, \args		// Z0 = G1 ^ N1
	\out	T1, N0, 1, \args		// Z1 = G0 ^ N0
	vreg	aesenc, \l0, N0, N0		// N0 = R(N0) ^ L0
	vreg	aesenc, \l1, N1, N1		// N1 = R(N1) ^ L1
	x4_permute \l0, \l1
	x4_times_x POLY_LOW, \h0, \l0
	vxor	T2, \l0, \l0			// F0
	x4_times_x POLY_HIGH, \h1, \l1
	vxor	T2, \l1, \l1			// F1
	vxor3	\l0, T0, S0			// S0 ^= F0 ^ G1
	vxor3	\l1, T1, S2			// S2 ^= F1 ^ G0
.endm

/*
 * One step. For its rows 0 and 1 it calls the macro "\out g, n, row, \args",
 * which may use T2 and T3. That row of keystream is g ^ n.
 */
.macro	x4_step out, args:vararg
	x4_phase x4_step_on, \out, \args
.endm

/*
 * F is added to S and to H as its two terms, and never formed: that would make
 * the way from one H to the next four instructions deep, where this is three.
 */
.macro	x4_mix h0, h1, l0, l1, unused
	x4_rounds
	vxor	T0, N1, Z0			// Z0 = G1 ^ N1
	vxor	T1, N0, Z1			// Z1 = G0 ^ N0
	vreg	aesenc, \l0, N0, N0
	vreg	aesenc, \l1, N1, N1
	vxor	T0, S0, S0
	vxor	T1, S2, S2
	x4_permute \l0, \l1
	x4_times_x POLY_LOW, \h0, \l0
	vxor3	T2, \l0, S0			// S0 ^= G1 ^ F0
	vxor3	T2, Z0, \l0			// H0 = F0 ^ Z0
	x4_times_x POLY_HIGH, \h1, \l1
	vxor3	T2, \l1, S2			// S2 ^= G0 ^ F1
	vxor3	T2, Z1, \l1			// H1 = F1 ^ Z1
	vxor	Z0, N0, N0			// N0 = R(N0) ^ L0 ^ Z0
	vxor	Z1, N1, N1			// N1 = R(N1) ^ L1 ^ Z1
.endm

/*
 * S0 = the 16 bytes at the pointer \iv, in every lane. Callers have mostly just
 * written them in words, and one wider load would wait for those stores to retire.
 */
.macro	x4_iv iv
	vpbroadcastq (\iv), %zmm0
	vpbroadcastq 8(\iv), %zmm1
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
