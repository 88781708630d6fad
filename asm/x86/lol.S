/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * LOL-MINI and LOL-DOUBLE, in the names of generic/lol.c.
 *
 * A step writes F over L, so H and L trade registers at every step. AESENC's
 * round key does the XOR that follows each R().
 */
#include "asm/x86/lanes.inc"
#include "generic/lol.h"

#define C_LOW	0x35c9, 0x952b, 0xd4b1, 0x4ab5, 0xa291, 0x7eed, 0xa31b, 0x7ca1
#define C_HIGH	0xc553, 0x7dc5, 0x0d83, 0xb2eb, 0xd52f, 0x9fb7, 0x44e1, 0xf069
#define P_MINI	1, 2, 7, 4, 6, 3, 0, 5
#define P_LOW	3, 12, 5, 1, 13, 10, 7, 4
#define P_HIGH	9, 0, 8, 2, 14, 15, 6, 11

/* A PSHUFB control that takes those of the \cells that lie in block \from */
.macro	pick from, cells:vararg
.irp cell, \cells
.if \cell / 8 == \from
	.byte	2 * (\cell % 8), 2 * (\cell % 8) + 1
.else
	.byte	0x80, 0x80
.endif
.endr
.endm

	.section .rodata
	constant .Lc_low, .short, C_LOW
	constant .Lc_high, .short, C_HIGH
	constant .Lp_mini, pick, 0, P_MINI
	constant .Lp_low_low, pick, 0, P_LOW
	constant .Lp_low_high, pick, 1, P_LOW
	constant .Lp_high_low, pick, 0, P_HIGH
	constant .Lp_high_high, pick, 1, P_HIGH

	/* For a ymm register that holds the high block first */
.Lc_flipped:
	.short	C_HIGH, C_LOW
.Lp_near:
	pick	1, P_HIGH
	pick	0, P_LOW
.Lp_far:
	pick	0, P_HIGH
	pick	1, P_LOW
.Lp_flipped:
.irp cell, P_HIGH, P_LOW
	.byte	2 * (\cell ^ 8), 2 * (\cell ^ 8) + 1
.endr

#define POLY_LOW	.Lc_low, 30
#define POLY_HIGH	.Lc_high, 29
#define POLY_FLIPPED	.Lc_flipped, 30
#define PERM_MINI	.Lp_mini, 28
#define PERM_LOW_LOW	.Lp_low_low, 28
#define PERM_LOW_HIGH	.Lp_low_high, 27
#define PERM_HIGH_LOW	.Lp_high_low, 26
#define PERM_HIGH_HIGH	.Lp_high_high, 25
#define PERM_FLIPPED	.Lp_flipped, 28

	.text

/* d ^= each cell of h times x; destroys T0. */
.macro	add_mulx poly, poly_reg, h, d
	vreg	paddw, \h, \h, T0
	vxor	T0, \d, \d
	vmem	psraw, $15, \h, T0
	vxor_masked \poly, \poly_reg, T0, \d
.endm

/*
 * From H to F is three instructions deep, which bounds a lone stream where each
 * takes two cycles (Zen 5). So AVX-512 carries the part of the next F that does
 * not depend on H's top bits, AHEAD = H << 1 ^ P(L), and is two deep.
 */
#define AHEAD		16
#define POLY_SHIFTED	17
#define LOOK_AHEAD	(LEVEL == AVX512 && LANES == 1 && SINK != TO_INIT)

.macro	feedback_start permute, h, l
.if LOOK_AHEAD
	vreg	paddw, 30, 30, POLY_SHIFTED
	vreg	paddw, \h, \h, T0
	\permute \l, AHEAD
	vxor	T0, AHEAD, AHEAD
.endif
.endm

/* l = f(h, l); destroys T0. */
.macro	feedback permute, poly, poly_reg, h, l
.if LOOK_AHEAD
	vmem	psraw, $15, \h, T0
	vmov	AHEAD, \l
	vxor_masked \poly, \poly_reg, T0, \l
	\permute \h, 18
	vreg	paddw, AHEAD, AHEAD, AHEAD
	vreg	pandd, POLY_SHIFTED, T0, T0
	vxor3	T0, 18, AHEAD
.else
	\permute \l, \l
	add_mulx \poly, \poly_reg, \h, \l
.endif
.endm

/*
 * LOL-MINI. One register of lanes waits on itself for longer than its
 * instructions take, so eight lanes run as two groups.
 */
.macro	mini_groups name
.if PHASE % 2
	\name	7, 6, 8, 9, 10, 11
.else
	\name	6, 7, 8, 9, 10, 11
.endif
.if LANES == 8
	.set	GROUP, 1
.if PHASE % 2
	\name	13, 12, 14, 15, 3, 4
.else
	\name	12, 13, 14, 15, 3, 4
.endif
	.set	GROUP, 0
.endif
.endm

.macro	mini_permute a, d
	vconst	pshufb, PERM_MINI, \a, \d
.endm

.macro	mini_step h, l, n, s0, s1, s2
	vconst	aesenc, ZERO, \s2, T1			/* G */
	vreg	aesenc, \s2, \s1, \s2
	vreg	aesenc, \s1, \s0, \s1
	emit	T1, \n
	vreg	aesenc, \l, \n, \n
	feedback mini_permute, POLY_LOW, \h, \l
	vxor3	\l, T1, \s0
.if SINK == TO_INIT
	vxor	T2, \l, \l
	vxor	T2, \n, \n
.endif
.endm

.macro	mini_start h, l, n, s0, s1, s2
.irp reg, \h, \l, \n
	vxor	\reg, \reg, \reg
.endr
	fetch	SC_LANE_IV, 0, \s0
	fetch	SC_LANE_KEY, 16, \s1
	fetch	SC_LANE_KEY, 0, \s2
.endm

.macro	mini_add_key h, l, n, s0, s1, s2
	add_key	0, \h
	add_key	16, \s0
.endm

.macro	lolmini_setup
	.set	STEP, 16
	use_const ZERO
	use_const POLY_LOW
	use_const PERM_MINI
.endm

.macro	lolmini_init
	mini_groups mini_start
	init_steps lolmini, LOL_INIT_STEPS
	.set	PHASE, 0
	mini_groups mini_add_key
.endm

.macro	lolmini_load
	mini_groups load_state
	feedback_start mini_permute, 6, 7
.endm

.macro	lolmini_store
	.set	PHASE, 0
	mini_groups store_state
.endm

.macro	lolmini_step
	mini_groups mini_step
.endm

.macro	lolmini_realign
	vswap	6, 7
.endm

/* LOL-DOUBLE with a register for each block: for SSE, and for lanes */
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

.macro	double_step h0, h1, l0, l1
	vconst	aesenc, ZERO, S1, T1			/* G0 */
	vreg	aesenc, S1, S0, S1
	vconst	aesenc, ZERO, S3, T0			/* G1 */
	emit	T0, N1, 0, 3
	emit	T1, N0, 16, 4
	vreg	aesenc, \l0, N0, N0
	vreg	aesenc, \l1, N1, N1
	vxor	T0, S0, S0
	vreg	aesenc, S3, S2, S3
.if LEVEL == AVX512
	double_feedback T0, T2, T3, \h0, \h1, \l0, \l1
	vxor3	\l1, T1, S2
.else
	/* Too few registers to hold G until F is ready */
	vxor	T1, S2, S2
	double_feedback T0, T1, T2, \h0, \h1, \l0, \l1
	vxor	\l1, S2, S2
.endif
	vxor	\l0, S0, S0
.if SINK == TO_INIT
	vxor	3, \l0, \l0
	vxor	4, \l1, \l1
	vxor	3, N0, N0
	vxor	4, N1, N1
.endif
.endm

.macro	double_half near, near_reg, poly, poly_reg, far, t, h, l
	vconst	pshufb, \near, \near_reg, \l, \l
	vreg	paddw, \h, \h, \t
	vxor3	\far, \t, \l
	vmem	psraw, $15, \h, \t
	vxor_masked \poly, \poly_reg, \t, \l
.endm

.macro	double_feedback far0, far1, t, h0, h1, l0, l1
	vconst	pshufb, PERM_LOW_HIGH, \l1, \far0
	vconst	pshufb, PERM_HIGH_LOW, \l0, \far1
	double_half PERM_LOW_LOW, POLY_LOW, \far0, \t, \h0, \l0
	double_half PERM_HIGH_HIGH, POLY_HIGH, \far1, \t, \h1, \l1
.endm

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
	vxor	\reg, \reg, \reg
.endr
	fetch	SC_LANE_IV, 0, S0
	fetch	SC_LANE_IV_TAIL, 0, S1
	fetch	SC_LANE_KEY, 0, S2
	fetch	SC_LANE_KEY, 16, S3
	init_steps loldouble, LOL_INIT_STEPS
	add_key	0, H0
	add_key	16, H1
.endm

.macro	loldouble_load
	load_state H0, H1, L0, L1, N0, N1, S0, S2, S1, S3
.endm

.macro	loldouble_store
	store_state H0, H1, L0, L1, N0, N1, S0, S2, S1, S3
.endm

.macro	loldouble_step
.if PHASE % 2
	double_step L0, L1, H0, H1
.else
	double_step H0, H1, L0, L1
.endif
.endm

.macro	loldouble_realign
	vswap	H0, L0
	vswap	H1, L1
.endm

/*
 * One LOL-DOUBLE stream in ymm registers: SA = (S0, S2) and SB = (S1, S3).
 *
 * G crosses to the other half of SA, and a flip there would lie on the cycle
 * SB, G, SA, SB that bounds the speed. Instead each result keeps the order that
 * the AES round gives it, and the term XORed onto it is flipped to match:
 *
 *	phase		0	1	2	3
 *	SA flipped	no	yes	yes	no
 *	SB flipped	no	no	yes	yes
 *
 * H, L and N are always flipped, which is the order of the output.
 */
#define WH	6
#define WL	7
#define WN	8
#define SA	9
#define SB	10

.macro	wide_permute a, d
.if LEVEL == AVX512
	vreg	permb, \a, 28, \d
.else
	vflip	\a, T0
	vmem	pshufb, .Lp_far(%rip), T0, T0
	vmem	pshufb, .Lp_near(%rip), \a, \d
	vxor	T0, \d, \d
.endif
.endm

.macro	wide_step h, l
	vconst	aesenc, ZERO, SB, T1			/* G */
.if PHASE % 2
	vflip	SB, SB
	vreg	aesenc, SB, SA, SB
.else
	vreg	aesenc, SB, SA, SB
	vflip	SA, SA
.endif
.if PHASE < 2
	vflip	T1, T0
	emit	T0, WN
.else
	emit	T1, WN
.endif
	vreg	aesenc, \l, WN, WN
	feedback wide_permute, POLY_FLIPPED, \h, \l
.if PHASE < 2
	vxor3	\l, T1, SA
.else
	vflip	\l, T0
	vxor3	T0, T1, SA
.endif
.endm

.macro	lolwide_setup
	.set	STEP, 32
	.set	VL, 32
	use_const ZERO
	use_const POLY_FLIPPED
	use_const PERM_FLIPPED
.endm

.macro	lolwide_load
	wide_load 16, 0, WH
	wide_load 48, 32, WL
	wide_load 80, 64, WN
	wide_load 96, 112, SA
	wide_load 128, 144, SB
	feedback_start wide_permute, WH, WL
.endm

.macro	lolwide_store
	wide_store WH, 16, 0
	wide_store WL, 48, 32
	wide_store WN, 80, 64
	wide_store SA, 96, 112
	wide_store SB, 128, 144
.endm

.macro	lolwide_step
.if PHASE % 2
	wide_step WL, WH
.else
	wide_step WH, WL
.endif
.endm

.macro	lolwide_realign
	vswap	WH, WL
	vflip	SA, SA
.endm

STREAM_FUNCS(lolmini, aesni, AESNI, lolmini, lolmini)
STREAM_FUNCS(lolmini, avx2, AVX2, lolmini, lolmini)
STREAM_FUNCS(lolmini, avx512, AVX512, lolmini, lolmini)
NMH_FUNC(lolmini, avx2, AVX2, lolmini)
NMH_FUNC(lolmini, avx512, AVX512, lolmini)
HASH_LANES_FUNC(lolmini, lolmini)
LANES_FUNCS(lolmini, 2, AVX2, lolmini)
LANES_FUNCS(lolmini, 4, AVX512, lolmini)
LANES_FUNCS(lolmini, 8, AVX512, lolmini)

STREAM_FUNCS(loldouble, aesni, AESNI, loldouble, loldouble)
STREAM_FUNCS(loldouble, avx2, AVX2, loldouble, lolwide)
STREAM_FUNCS(loldouble, avx512, AVX512, loldouble, lolwide)
NMH_FUNC(loldouble, avx2, AVX2, lolwide)
NMH_FUNC(loldouble, avx512, AVX512, lolwide)
HASH_LANES_FUNC(loldouble, loldouble)
LANES_FUNCS(loldouble, 2, AVX2, loldouble)
LANES_FUNCS(loldouble, 4, AVX512, loldouble)
