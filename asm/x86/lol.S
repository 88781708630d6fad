/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * LOL-MINI and LOL-DOUBLE for x86-64. lol.inc explains the notation.
 *
 * Three ciphers are defined, each as the macros that stream.inc asks for, and
 * the end of this file makes functions of them:
 *
 *	lolmini		one stream in xmm registers, or a batch's 2, 4 or 8
 *	loldouble	one stream in xmm registers, or a batch's 2 or 4
 *	lolwide		LOL-DOUBLE again: one stream in ymm registers
 *
 * Their registers, beside the scratch T0 to T2 in 0 to 2 and the hash's 3 to 5:
 *
 *		lolmini				lolwide
 *	6, 7	H_A, L_A			WH, WL
 *	8	N_A				WN
 *	9 to 11	S0_A, S1_A, S2_A		SA, SB
 *	12, 13	H_B, L_B  \
 *	14, 15	N_B, S0_B  | streams 4 to 7 of eight, which run without a hash
 *	3, 4	S1_B, S2_B /
 *
 * and on AVX-512:
 *
 *	16 to 18	AHEAD, POLY_SHIFTED, MOVED: a lone stream's look-ahead
 *	16 to 23	a batch's keystream and hash keys instead (batch.inc)
 *	28		PERM_MINI			PERM_FLIPPED
 *	30		POLY_LOW			POLY_FLIPPED
 *	31		ZERO				ZERO
 */
#include "asm/x86/vector.inc"
#include "asm/x86/text.inc"
#include "asm/x86/polyval.inc"
#include "asm/x86/nmh.inc"
#include "asm/x86/stream.inc"
#include "asm/x86/gcm.inc"
#include "asm/x86/batch.inc"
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
#define LOOK_AHEAD	(LEVEL == AVX512 && STREAMS == 1)

/* Comes before the first step of keystream. Destroys T0. */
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
 * Calls the macro \name with the number of the first stream, the state's registers
 * and \args. One register of streams waits on itself for longer than its
 * instructions take, so eight streams run as two groups of four, A and B.
 */
.macro	mini_groups n, name, args:vararg
	.set	VL, BLOCK_OF_EACH
.if (\n) % 2
	\name	0, L_A, H_A, N_A, S0_A, S1_A, S2_A, \args
.else
	\name	0, H_A, L_A, N_A, S0_A, S1_A, S2_A, \args
.endif
.if STREAMS == 8 && (\n) % 2
	\name	4, L_B, H_B, N_B, S0_B, S1_B, S2_B, \args
.elseif STREAMS == 8
	\name	4, H_B, L_B, N_B, S0_B, S1_B, S2_B, \args
.endif
.endm

/* \d = P(\a) */
.macro	mini_permute a, d
	vconst	pshufb, PERM_MINI, \a, \d
.endm

.macro	mini_step first, h, l, n, s0, s1, s2, out, at
	vconst	aesenc, ZERO, \s2, T1		// G = R(S2)
	vreg	aesenc, \s2, \s1, \s2		// S2 ^= R(S1)
	vreg	aesenc, \s1, \s0, \s1		// S1 ^= R(S0)
	\out	T1, \n, (\at+16*\first)		// Z = G ^ N
	vreg	aesenc, \l, \n, \n		// N = R(N) ^ L
	feedback mini_permute, POLY_LOW, \h, \l	// F = f(H, L)
	vxor3	\l, T1, \s0			// S0 ^= F ^ G
.endm

/* A step of the initialisation, by the method of lol.inc's double_mix */
.macro	mini_mix first, h, l, n, s0, s1, s2, unused
	vreg	aesenc, \n, \s2, T1		// Z = R(S2) ^ N
	vreg	aesenc, \s2, \s1, \s2		// S2 ^= R(S1)
	vreg	aesenc, \s1, \s0, \s1		// S1 ^= R(S0)
	vxor	\n, \s0, \s0
	vreg	aesenc, \l, \n, \n
	mini_permute \l, \l
	vxor	T1, \n, \n			// N' = R(N) ^ L ^ Z
	vreg	paddw, \h, \h, T0
	vxor3	T1, T0, \l
	vmem	psraw, $15, \h, T0
	vxor_masked POLY_LOW, T0, \l		// H' = F ^ Z
	vxor	\l, \s0, \s0			// S0 ^= N ^ H'
.endm

.macro	mini_start first, h, l, n, s0, s1, s2, unused
.irp reg, \h, \l, \n
	vxor	\reg, \reg, \reg		// H = L = N = 0
.endr
	fetch	SC_STREAM_IV, 0, \s0, \first	// S0 = IV
	fetch	SC_STREAM_KEY, 16, \s1, \first	// (S2, S1) = key
	fetch	SC_STREAM_KEY, 0, \s2, \first
.endm

.macro	mini_add_key first, h, l, n, s0, s1, s2, unused
	add_key	0, \h, \first			// (H, S0) ^= key
	add_key	16, \s0, \first
.endm

.macro	mini_move first, h, l, n, s0, s1, s2, move
	\move	\first, \h, \l, \n, \s0, \s1, \s2
.endm

.macro	lolmini_constants
	.set	STEP, 16
	use_const ZERO
	use_const POLY_LOW
	use_const PERM_MINI
.endm

.macro	lolmini_init
	mini_groups 0, mini_start
	mov	$LOL_INIT_STEPS / 2, %eax
.Lmix\@:
	mini_groups 0, mini_mix
	mini_groups 1, mini_mix
	dec	%eax
	jnz	.Lmix\@
	mini_groups 0, mini_add_key
.endm

.macro	lolmini_load
	mini_groups 0, mini_move, load_state
.endm

.macro	lolmini_ready
	feedback_start mini_permute, H_A, L_A
.endm

.macro	lolmini_store
	mini_groups 0, mini_move, store_state
.endm

.macro	lolmini_step n, out
	mini_groups \n, mini_step, \out, (16*(\n))
.endm

.macro	lolmini_realign n
.if (\n) % 2
	.set	VL, 16
	vswap	H_A, L_A
.endif
.endm

/* LOL-DOUBLE with a register for each block; lol.inc has its steps. */

.macro	loldouble_constants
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
	fetch	SC_STREAM_IV, 0, S0		// (S0, S1) = IV
	fetch	SC_STREAM_IV_TAIL, 0, S1
	fetch	SC_STREAM_KEY, 0, S2		// (S2, S3) = key
	fetch	SC_STREAM_KEY, 16, S3
	double_mix_all double_mix
	add_key	0, H0				// H ^= key
	add_key	16, H1
.endm

.macro	loldouble_load
	load_state 0, DOUBLE_STATE
.endm

.macro	loldouble_ready
.endm

.macro	loldouble_store
	.set	VL, BLOCK_OF_EACH
	store_state 0, DOUBLE_STATE
.endm

.macro	loldouble_step n, out
	.set	VL, BLOCK_OF_EACH
	double_step \n, \out, gap=16
.endm

.macro	loldouble_realign n
	.set	VL, 16
	double_realign \n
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
 *	step % 4	0	1	2	3
 *	SA flipped	no	yes	yes	no
 *	SB flipped	no	no	yes	yes
 *
 * H, L and N are always flipped, which is the order of the output. The
 * initialisation adds Z to N, which would put a flip on a cycle. So it runs in
 * xmm registers, and the state moves to these afterwards.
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

.macro	wide_step n, out, h, l
	vconst	aesenc, ZERO, SB, T1		// (G0, G1) = R(S1, S3)
.if (\n) % 2
	vflip	SB, SB
	vreg	aesenc, SB, SA, SB		// (S1, S3) ^= R(S0, S2)
.else
	vreg	aesenc, SB, SA, SB
	vflip	SA, SA
.endif
.if (\n) % 4 < 2
	vflip	T1, T0
	\out	T0, WN, (32*(\n))		// Z = (G1, G0) ^ (N1, N0)
.else
	\out	T1, WN, (32*(\n))
.endif
	vreg	aesenc, \l, WN, WN		// N = R(N) ^ L
	feedback wide_permute, POLY_FLIPPED, \h, \l	// F = f(H, L)
.if (\n) % 4 < 2
	vxor3	\l, T1, SA			// (S0, S2) ^= F ^ (G1, G0)
.else
	vflip	\l, T0
	vxor3	T0, T1, SA
.endif
.endm

.macro	lolwide_constants
	loldouble_constants
.endm

.macro	lolwide_init
	loldouble_init
.endm

.macro	lolwide_load
	loldouble_load
.endm

.macro	lolwide_ready
	.set	VL, 32
	join	H1, H0, WH
	join	L1, L0, WL
	join	N1, N0, WN
	join	S0, S2, SA
	join	S1, S3, SB
	use_const POLY_FLIPPED
	use_const PERM_FLIPPED
	feedback_start wide_permute, WH, WL
.endm

/* Stores the two blocks of \a, as numbers \low and \high in generic/lol.h's order. */
.macro	wide_store a, low, high
	vmovdqu	%xmm\a, 16*\low(STATE)
	vextracti128 $1, %ymm\a, 16*\high(STATE)
.endm

.macro	lolwide_store
	wide_store WH, 1, 0			// (H1, H0)
	wide_store WL, 3, 2			// (L1, L0)
	wide_store WN, 5, 4			// (N1, N0)
	wide_store SA, 6, 7			// (S0, S2)
	wide_store SB, 8, 9			// (S1, S3)
.endm

.macro	lolwide_step n, out
	.set	VL, 32
.if (\n) % 2
	wide_step \n, \out, h=WL, l=WH
.else
	wide_step \n, \out, h=WH, l=WL
.endif
.endm

/* Only one step or two are ever left over. */
.macro	lolwide_realign n
	.set	VL, 32
	vflip	SA, SA
.if \n == 1
	vswap	WH, WL
.else
	vflip	SB, SB
.endif
.endm

/* The entry points. generic/stream.h and generic/nmh.h have their contracts. */
#define LOL_FUNCS(name, wide)							\
	SC_FUNC(name##_aesni, bare name, AESNI);				\
	SC_FUNC(name##_avx2, bare wide, AVX2);					\
	SC_FUNC(name##_avx512, bare wide, AVX512);				\
	SC_FUNC(name##_gcm_aesni, gcm name, AESNI, ghash=1);			\
	SC_FUNC(name##_gcm_avx2, gcm wide, AVX2, ghash=1);			\
	SC_FUNC(name##_gcm_avx512, gcm wide, AVX512, ghash=1);			\
	SC_FUNC(name##_xor_nmh_avx2, xor_nmh wide, AVX2);			\
	SC_FUNC(name##_xor_nmh_avx512, xor_nmh wide, AVX512);			\
	SC_FUNC(name##_batch2_avx2, bare_batch name, AVX2, streams=2);		\
	SC_FUNC(name##_batch4_avx512, bare_batch name, AVX512, streams=4);	\
	SC_FUNC(name##_gcm_batch4_avx512, gcm_batch name, ghash=1)

LOL_FUNCS(lolmini, lolmini)
LOL_FUNCS(loldouble, lolwide)
SC_FUNC(lolmini_batch8_avx512, bare_batch lolmini, AVX512, streams=8)
