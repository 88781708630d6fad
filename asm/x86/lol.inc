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
 * trade registers at every step. A macro's \n counts the steps since both were in
 * their own registers. Include vector.inc first.
 */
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
 * from L's other block, and \t is scratch. \near and \poly are constants. The
 * initialisation also adds a block \z.
 */
.macro	double_half near, near_reg, poly, poly_reg, far, t, h, l, z
	vconst	pshufb, \near, \near_reg, \l, \l
	vreg	paddw, \h, \h, \t
.ifb \z
	vxor3	\far, \t, \l			// P(L) ^ H << 1
.else
	vxor	\far, \l, \l
	vxor3	\z, \t, \l			// P(L) ^ Z ^ H << 1
.endif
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

/* Calls the macro \name with H's registers, L's, and then \args. */
.macro	with_lfsr n, name, args:vararg
.if (\n) % 2
	\name	L0, L1, H0, H1, \args
.else
	\name	H0, H1, L0, L1, \args
.endif
.endm

.macro	double_step_on h0, h1, l0, l1, out, at0, at1
	vconst	aesenc, ZERO, S1, T1		// G0 = R(S1)
	vreg	aesenc, S1, S0, S1		// S1 ^= R(S0)
	vconst	aesenc, ZERO, S3, T0		// G1 = R(S3)
	\out	T0, N1, \at0			// Z0 = G1 ^ N1
	\out	T1, N0, \at1			// Z1 = G0 ^ N0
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
.endm

/* One step. It hands Z's blocks to \out, as text.inc describes, \gap bytes apart. */
.macro	double_step n, out, gap
	with_lfsr \n, double_step_on, \out, (2*\gap*(\n)), (2*\gap*(\n)+\gap)
.endm

/*
 * A step of the initialisation, after which H' = F ^ Z and N' = R(N) ^ L ^ Z.
 * Neither G nor F is formed: S0 takes F0 ^ G1, which is H0' ^ N1, and S2 likewise.
 */
.macro	double_mix h0, h1, l0, l1, unused
	vreg	aesenc, N1, S3, Z0		// Z0 = R(S3) ^ N1
	vreg	aesenc, N0, S1, Z1		// Z1 = R(S1) ^ N0
	vreg	aesenc, S1, S0, S1		// S1 ^= R(S0)
	vreg	aesenc, S3, S2, S3		// S3 ^= R(S2)
	vxor	N1, S0, S0
	vxor	N0, S2, S2
	vreg	aesenc, \l0, N0, N0
	vreg	aesenc, \l1, N1, N1
	vconst	pshufb, PERM_LOW_HIGH, \l1, T0
	vconst	pshufb, PERM_HIGH_LOW, \l0, T1
	vxor	Z0, N0, N0			// N' = R(N) ^ L ^ Z
	vxor	Z1, N1, N1
	double_half PERM_LOW_LOW, POLY_LOW, T0, T2, \h0, \l0, Z0
	double_half PERM_HIGH_HIGH, POLY_HIGH, T1, T2, \h1, \l1, Z1
	vxor	\l0, S0, S0			// S0 ^= N1 ^ H0'
	vxor	\l1, S2, S2			// S2 ^= N0 ^ H1'
.endm

/* Runs the initialisation's steps, each as the macro \mix. Destroys %eax. */
.macro	double_mix_all mix
.irp reg, H0, H1, L0, L1, N0, N1
	vxor	\reg, \reg, \reg		// H = L = N = 0
.endr
	mov	$LOL_INIT_STEPS / 2, %eax
.Lmix\@:
	with_lfsr 0, \mix
	with_lfsr 1, \mix
	dec	%eax
	jnz	.Lmix\@
.endm

/* Puts H and L back in their own registers. Destroys T0. */
.macro	double_realign n
.if (\n) % 2
	vswap	H0, L0
	vswap	H1, L1
.endif
.endm
