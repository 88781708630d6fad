/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * What all the LOL code shares: the LFSR's constants, and LOL-DOUBLE with a
 * register for each block of its state. The names are the paper's, as in
 * generic/lol.c, and the destination is always the last operand.
 *
 *	R(X)	an AES round without a key. "vreg aesenc, K, X, D" is
 *		D = R(X) ^ K, so the XOR that follows a round is free.
 *	f(H, L)	the LFSR's feedback F. Its 16-bit cell i is
 *		H[i] << 1  ^  (C[i] if H[i]'s top bit is set)  ^  L[P[i]]
 *
 * A step sets L = H and H = F. To move nothing it writes F over L, so H and L
 * trade registers at every step, and PHASE says which way round they are.
 */
#include "asm/x86/lanes.inc"
#include "generic/lol.h"

/* C and P for cells 0 to 7 (the low block) and 8 to 15 (the high block) */
#define C_LOW	0x35c9, 0x952b, 0xd4b1, 0x4ab5, 0xa291, 0x7eed, 0xa31b, 0x7ca1
#define C_HIGH	0xc553, 0x7dc5, 0x0d83, 0xb2eb, 0xd52f, 0x9fb7, 0x44e1, 0xf069
#define P_LOW	3, 12, 5, 1, 13, 10, 7, 4
#define P_HIGH	9, 0, 8, 2, 14, 15, 6, 11

/*
 * LOL-DOUBLE's registers. A register holds the same block of each of VL / 16
 * independent streams.
 *
 *	0 to 2, 24	T0 to T3: scratch
 *	3, 4		Z0, Z1: the output, during initialisation only
 *	6 to 15		the state, in the order of generic/lol.h
 *	25 to 31	AVX-512's constants; the other levels read their labels
 */
#define Z0	3
#define Z1	4
#define H0	6
#define H1	7
#define L0	8
#define L1	9
#define N0	10
#define N1	11
#define S0	12
#define S2	13
#define S1	14
#define S3	15
#define DOUBLE_STATE	H0, H1, L0, L1, N0, N1, S0, S2, S1, S3

/* PERM_A_B picks the cells that block A of P(L) takes from block B of L. */
#define PERM_HIGH_HIGH	.Lp_high_high, 25
#define PERM_HIGH_LOW	.Lp_high_low, 26
#define PERM_LOW_HIGH	.Lp_low_high, 27
#define PERM_LOW_LOW	.Lp_low_low, 28
#define POLY_HIGH	.Lc_high, 29
#define POLY_LOW	.Lc_low, 30

/* A PSHUFB control that takes those of the \cells that lie in block \from */
.macro	pick from, cells:vararg
.irp cell, \cells
.if \cell / 8 == \from
	.byte	2 * (\cell % 8), 2 * (\cell % 8) + 1
.else
	.byte	0x80, 0x80			// gives zero
.endif
.endr
.endm

	.section .rodata
	constant .Lc_low, .short, C_LOW
	constant .Lc_high, .short, C_HIGH
	constant .Lp_low_low, pick, 0, P_LOW
	constant .Lp_low_high, pick, 1, P_LOW
	constant .Lp_high_low, pick, 0, P_HIGH
	constant .Lp_high_high, pick, 1, P_HIGH

	.text

/*
 * Writes a block of F over the same block \l of L. \far has the cells that come
 * from L's other block, and \t is scratch. \near and \poly are constants.
 */
.macro	double_half near, near_reg, poly, poly_reg, far, t, h, l
	vconst	pshufb, \near, \near_reg, \l, \l
	vreg	paddw, \h, \h, \t
	vxor3	\far, \t, \l			// P(L) ^ H << 1
	vmem	psraw, $15, \h, \t
	vxor_masked \poly, \poly_reg, \t, \l	// ^ C, where H's top bit is set
.endm

/* (\l0, \l1) = f(H, L), with three scratch registers */
.macro	double_feedback far0, far1, t, h0, h1, l0, l1
	vconst	pshufb, PERM_LOW_HIGH, \l1, \far0
	vconst	pshufb, PERM_HIGH_LOW, \l0, \far1
	double_half PERM_LOW_LOW, POLY_LOW, \far0, \t, \h0, \l0
	double_half PERM_HIGH_HIGH, POLY_HIGH, \far1, \t, \h1, \l1
.endm

/* One step, which hands Z to emit in two halves and leaves F in (\l0, \l1) */
.macro	double_step h0, h1, l0, l1
	vconst	aesenc, ZERO, S1, T1		// G0 = R(S1)
	vreg	aesenc, S1, S0, S1		// S1 ^= R(S0)
	vconst	aesenc, ZERO, S3, T0		// G1 = R(S3)
	emit	T0, N1, at=0, z=Z0		// Z0 = G1 ^ N1
	emit	T1, N0, at=STEP/2, z=Z1		// Z1 = G0 ^ N0
	vreg	aesenc, \l0, N0, N0		// N0 = R(N0) ^ L0
	vreg	aesenc, \l1, N1, N1		// N1 = R(N1) ^ L1
	vxor	T0, S0, S0			// S0 ^= G1
	vreg	aesenc, S3, S2, S3		// S3 ^= R(S2)
.if LEVEL == AVX512
	double_feedback T0, T2, T3, \h0, \h1, \l0, \l1
	vxor3	\l1, T1, S2			// S2 ^= F1 ^ G0
.else
	/* Sixteen registers are too few to hold G0 until F is ready. */
	vxor	T1, S2, S2			// S2 ^= G0
	double_feedback T0, T1, T2, \h0, \h1, \l0, \l1
	vxor	\l1, S2, S2			// S2 ^= F1
.endif
	vxor	\l0, S0, S0			// S0 ^= F0
.if SINK == TO_INIT
	vxor	Z0, \l0, \l0			// H = F ^ Z
	vxor	Z1, \l1, \l1
	vxor	Z0, N0, N0			// N ^= Z
	vxor	Z1, N1, N1
.endif
.endm

/* The cipher "loldouble", as stream.inc asks for it */

.macro	loldouble_setup
	.set	STEP, 32
	use_const ZERO
	use_const POLY_LOW
	use_const POLY_HIGH
	use_const PERM_LOW_LOW
	use_const PERM_LOW_HIGH
	use_const PERM_HIGH_LOW
	use_const PERM_HIGH_HIGH
.endm

.macro	loldouble_init
.irp reg, H0, H1, L0, L1, N0, N1
	vxor	\reg, \reg, \reg		// H = L = N = 0
.endr
	fetch	SC_LANE_IV, 0, S0		// (S0, S1) = IV
	fetch	SC_LANE_IV_TAIL, 0, S1
	fetch	SC_LANE_KEY, 0, S2		// (S2, S3) = key
	fetch	SC_LANE_KEY, 16, S3
	init_steps loldouble, LOL_INIT_STEPS
	add_key	0, H0				// H ^= key
	add_key	16, H1
.endm

.macro	loldouble_load
	load_state DOUBLE_STATE
.endm

.macro	loldouble_store
	store_state DOUBLE_STATE
.endm

.macro	loldouble_step
.if PHASE % 2
	double_step h0=L0, h1=L1, l0=H0, l1=H1
.else
	double_step h0=H0, h1=H1, l0=L0, l1=L1
.endif
.endm

.macro	loldouble_realign
	vswap	H0, L0
	vswap	H1, L1
.endm
