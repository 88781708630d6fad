/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * LOL-MINI and LOL-DOUBLE for x86-64. lol.inc explains the notation.
 *
 * Three ciphers are defined, each as the macros that stream.inc asks for, and
 * the end of this file makes functions of them:
 *
 *	lolmini		one stream in xmm registers, or a batch's 2, 4 or 8
 *	loldouble	one stream in xmm registers, or a batch's 2 or 4 (lol.inc)
 *	lolwide		LOL-DOUBLE again: one stream in ymm registers
 *
 * Their registers, beside the scratch T0 to T2 in 0 to 2 and the hash's 3 to 5:
 *
 *		lolmini				lolwide
 *	6, 7	H_A, L_A			WH, WL
 *	8	N_A				WN
 *	9 to 11	S0_A, S1_A, S2_A		SA, SB
 *	12, 13	H_B, L_B  \
 *	14, 15	N_B, S0_B  | lanes 4 to 7 of eight, which run without a hash
 *	3, 4	S1_B, S2_B /
 *
 * and on AVX-512:
 *
 *	16 to 18	AHEAD, POLY_SHIFTED, MOVED: a lone stream's look-ahead
 *	16 to 23	a batch's keystream and hash keys instead (lanes.inc)
 *	28		PERM_MINI			PERM_FLIPPED
 *	30		POLY_LOW			POLY_FLIPPED
 *	31		ZERO				ZERO
 */
#include "asm/x86/lol.inc"

#define H_A	6
#define L_A	7
#define N_A	8
#define S0_A	9
#define S1_A	10
#define S2_A	11

#define H_B	12
#define L_B	13
#define N_B	14
#define S0_B	15
#define S1_B	3
#define S2_B	4

#define WH	6
#define WL	7
#define WN	8
#define SA	9
#define SB	10

#define AHEAD		16
#define POLY_SHIFTED	17
#define MOVED		18
#define PERM		28
#define POLY		30

#define PERM_MINI	.Lp_mini, PERM
#define PERM_FLIPPED	.Lp_flipped, PERM
#define POLY_FLIPPED	.Lc_flipped, POLY

	.section .rodata
	/* LOL-MINI's P. Its C is LOL-DOUBLE's low block. */
	constant .Lp_mini, pick, 0, 1, 2, 7, 4, 6, 3, 0, 5

	/* LOL-DOUBLE's, for a ymm register that holds the high block first */
.Lc_flipped:
	.short	C_HIGH, C_LOW
.Lp_near:					// cells that stay in their block
	pick	1, P_HIGH
	pick	0, P_LOW
.Lp_far:					// cells that cross to the other
	pick	0, P_HIGH
	pick	1, P_LOW
.Lp_flipped:					// all of them, for VPERMB
.irp cell, P_HIGH, P_LOW
	.byte	2 * (\cell ^ 8), 2 * (\cell ^ 8) + 1
.endr

	.text

/*
 * The feedback where H is one register. \permute is a macro that applies P.
 *
 * From H to F is three instructions deep, which bounds a lone stream where each
 * takes two cycles (Zen 5). So AVX-512 carries the part of the next F that does
 * not depend on H's top bits, AHEAD = H << 1 ^ P(L), and is two deep. With M for
 * the mask of those bits:
 *
 *	F	= AHEAD ^ (C & M)
 *	AHEAD'	= F << 1 ^ P(H) = AHEAD << 1 ^ (C << 1 & M) ^ P(H)
 *
 * That is an instruction more, which batches could not spare, and it does not
 * hold during initialisation, when Z is added to H.
 */
#define LOOK_AHEAD	(LEVEL == AVX512 && LANES == 1 && SINK != TO_INIT)

/* Follows the loading of a state. Destroys T0. */
.macro	feedback_start permute, h, l
.if LOOK_AHEAD
	vreg	paddw, POLY, POLY, POLY_SHIFTED	// C << 1
	vreg	paddw, \h, \h, T0
	\permute \l, AHEAD
	vxor	T0, AHEAD, AHEAD		// H << 1 ^ P(L)
.endif
.endm

/* \l = f(\h, \l). Destroys T0. */
.macro	feedback permute, poly, poly_reg, h, l
.if LOOK_AHEAD
	vmem	psraw, $15, \h, T0		// M
	vmov	AHEAD, \l
	vxor_masked \poly, \poly_reg, T0, \l	// F
	\permute \h, MOVED
	vreg	paddw, AHEAD, AHEAD, AHEAD
	vreg	pandd, POLY_SHIFTED, T0, T0
	vxor3	T0, MOVED, AHEAD		// AHEAD'
.else
	\permute \l, \l
	vreg	paddw, \h, \h, T0
	vxor	T0, \l, \l			// P(L) ^ H << 1
	vmem	psraw, $15, \h, T0		// M
	vxor_masked \poly, \poly_reg, T0, \l	// ^ (C & M)
.endif
.endm

/*
 * LOL-MINI
 *
 * Calls the macro \name with the state's registers. One register of lanes waits
 * on itself for longer than its instructions take, so eight lanes run as two
 * groups of four, A and B.
 */
.macro	mini_groups name
.if PHASE % 2
	\name	L_A, H_A, N_A, S0_A, S1_A, S2_A
.else
	\name	H_A, L_A, N_A, S0_A, S1_A, S2_A
.endif
.if LANES == 8
	.set	GROUP, 1
.if PHASE % 2
	\name	L_B, H_B, N_B, S0_B, S1_B, S2_B
.else
	\name	H_B, L_B, N_B, S0_B, S1_B, S2_B
.endif
	.set	GROUP, 0
.endif
.endm

/* \d = P(\a) */
.macro	mini_permute a, d
	vconst	pshufb, PERM_MINI, \a, \d
.endm

.macro	mini_step h, l, n, s0, s1, s2
	vconst	aesenc, ZERO, \s2, T1		// G = R(S2)
	vreg	aesenc, \s2, \s1, \s2		// S2 ^= R(S1)
	vreg	aesenc, \s1, \s0, \s1		// S1 ^= R(S0)
	emit	T1, \n, z=T2			// Z = G ^ N
	vreg	aesenc, \l, \n, \n		// N = R(N) ^ L
	feedback mini_permute, POLY_LOW, \h, \l	// F = f(H, L)
	vxor3	\l, T1, \s0			// S0 ^= F ^ G
.if SINK == TO_INIT
	vxor	T2, \l, \l			// H = F ^ Z
	vxor	T2, \n, \n			// N ^= Z
.endif
.endm

.macro	mini_start h, l, n, s0, s1, s2
.irp reg, \h, \l, \n
	vxor	\reg, \reg, \reg		// H = L = N = 0
.endr
	fetch	SC_LANE_IV, 0, \s0		// S0 = IV
	fetch	SC_LANE_KEY, 16, \s1		// (S2, S1) = key
	fetch	SC_LANE_KEY, 0, \s2
.endm

.macro	mini_add_key h, l, n, s0, s1, s2
	add_key	0, \h				// (H, S0) ^= key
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
	feedback_start mini_permute, H_A, L_A
.endm

.macro	lolmini_store
	.set	PHASE, 0
	mini_groups store_state
.endm

.macro	lolmini_step
	mini_groups mini_step
.endm

.macro	lolmini_realign
	vswap	H_A, L_A
.endm

/*
 * LOL-DOUBLE in ymm registers, where one instruction serves both halves of the
 * cipher: SA = (S0, S2) and SB = (S1, S3). A register is "flipped" when its two
 * blocks have changed places.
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

/* \d = P(\a), both flipped. Destroys T0. */
.macro	wide_permute a, d
.if LEVEL == AVX512
	vreg	permb, \a, PERM, \d
.else
	vflip	\a, T0
	vmem	pshufb, .Lp_far(%rip), T0, T0
	vmem	pshufb, .Lp_near(%rip), \a, \d
	vxor	T0, \d, \d
.endif
.endm

.macro	wide_step h, l
	vconst	aesenc, ZERO, SB, T1		// (G0, G1) = R(S1, S3)
.if PHASE % 2
	vflip	SB, SB
	vreg	aesenc, SB, SA, SB		// (S1, S3) ^= R(S0, S2)
.else
	vreg	aesenc, SB, SA, SB
	vflip	SA, SA
.endif
.if PHASE < 2
	vflip	T1, T0
	emit	T0, WN				// Z = (G1, G0) ^ (N1, N0)
.else
	emit	T1, WN
.endif
	vreg	aesenc, \l, WN, WN		// N = R(N) ^ L
	feedback wide_permute, POLY_FLIPPED, \h, \l	// F = f(H, L)
.if PHASE < 2
	vxor3	\l, T1, SA			// (S0, S2) ^= F ^ (G1, G0)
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

/* Where block \n of generic/lol.h's order lies in the state */
#define AT(n)	(16 * (n))

.macro	lolwide_load
	wide_load AT(1), AT(0), WH		// (H1, H0)
	wide_load AT(3), AT(2), WL		// (L1, L0)
	wide_load AT(5), AT(4), WN		// (N1, N0)
	wide_load AT(6), AT(7), SA		// (S0, S2)
	wide_load AT(8), AT(9), SB		// (S1, S3)
	feedback_start wide_permute, WH, WL
.endm

.macro	lolwide_store
	wide_store WH, AT(1), AT(0)
	wide_store WL, AT(3), AT(2)
	wide_store WN, AT(5), AT(4)
	wide_store SA, AT(6), AT(7)
	wide_store SB, AT(8), AT(9)
.endm

.macro	lolwide_step
.if PHASE % 2
	wide_step h=WL, l=WH
.else
	wide_step h=WH, l=WL
.endif
.endm

.macro	lolwide_realign
	vswap	WH, WL
	vflip	SA, SA
.endm

/*
 * The entry points; generic/stream.h has their contracts in full. Each line
 * gives the functions' name, their suffix or lanes, their level and the macros.
 *
 * STREAM_FUNCS, for one stream:
 *	void NAME_init_SUFFIX(state, key, iv, iv_tail);
 *	void NAME_xor_SUFFIX(state, dst, src, len);		any len but 0
 *	void NAME_xor_hash_SUFFIX(state, dst, src, len, hash, hash_src);
 * NMH_FUNC:
 *	void NAME_xor_nmh_SUFFIX(state, dst, src, len, nmh, decrypt);
 * The last two take whole chunks, of four of the level's vectors.
 *
 * LANES_FUNCS, for a batch's N streams, in whole rounds of SC_LANE_ROUND bytes:
 *	void NAME_init_xN(lanes);
 *	void NAME_xor_xN(lanes, len);
 *	void NAME_whole_xN(lanes, len);				those two in one
 * HASH_LANES_FUNC:
 *	void NAME_xor_hash_x4(lanes, len, decrypt);
 */
STREAM_FUNCS(lolmini, aesni, AESNI, lolmini, lolmini)
STREAM_FUNCS(lolmini, avx2, AVX2, lolmini, lolmini)
STREAM_FUNCS(lolmini, avx512, AVX512, lolmini, lolmini)
NMH_FUNC(lolmini, avx2, AVX2, lolmini)
NMH_FUNC(lolmini, avx512, AVX512, lolmini)
HASH_LANES_FUNC(lolmini, lolmini)
LANES_FUNCS(lolmini, 2, AVX2, lolmini)
LANES_FUNCS(lolmini, 4, AVX512, lolmini)
LANES_FUNCS(lolmini, 8, AVX512, lolmini)

/* A lone stream is initialised in xmm registers, and then moves to ymm. */
STREAM_FUNCS(loldouble, aesni, AESNI, loldouble, loldouble)
STREAM_FUNCS(loldouble, avx2, AVX2, loldouble, lolwide)
STREAM_FUNCS(loldouble, avx512, AVX512, loldouble, lolwide)
NMH_FUNC(loldouble, avx2, AVX2, lolwide)
NMH_FUNC(loldouble, avx512, AVX512, lolwide)
HASH_LANES_FUNC(loldouble, loldouble)
LANES_FUNCS(loldouble, 2, AVX2, loldouble)
LANES_FUNCS(loldouble, 4, AVX512, loldouble)
