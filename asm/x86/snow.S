/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * SNOW-V, SNOW-Vi and SNOW 5G, in the names of generic/snow.c. stream.inc and
 * lanes.inc have the entry points. With R the AES round, a step is:
 *
 *	Z   = (R1 + B1) ^ R2
 *	R1' = sigma(R2 + U)	R2' = R(R1)	R3' = R(R2)
 *	A0' = A1		A1' = B0 ^ mul(A0) ^ tap(A) [^ div(A1)]
 *	B0' = B1		B1' = A0 ^ mul(B0) ^ tap(B) [^ div(B1)]
 *
 * Only SNOW-V has the terms in brackets. tap() is eight 16-bit cells in a row,
 * from a fixed place in an LFSR. U is R3 ^ A0 in SNOW-V, and R3 ^ A1 otherwise.
 * R3 has no other use, and AESENC's round key does that XOR for nothing, so a
 * register holds U in its place.
 *
 * There are two layouts. "Split" has a register for each block, and serves SSE,
 * initialisation and lanes. "Paired" runs one stream with both LFSRs in ymm
 * registers, which halves their instructions. In both, a step writes the new
 * halves over A0 and B0, so the halves trade registers at every step.
 *
 *	register	split		paired
 *	6		A0		AB0 = (A0, B0)
 *	7		B0
 *	8		A1		AB1 = (A1, B1)
 *	9		B1		FLIPPED = (B0, A0)
 *	10, 11, 12	R1, R2, U	the same
 *	13		NEW_A1
 */
#include "asm/x86/lanes.inc"
#include "generic/snow.h"

#define A0	6
#define B0	7
#define A1	8
#define B1	9
#define R1	10
#define R2	11
#define U	12
#define NEW_A1	13

#define AB0	A0
#define AB1	A1
#define FLIPPED	B1

#define PAIRED	(LEVEL != AESNI && LANES == 1 && SINK != TO_INIT)

/* Values of VARIANT */
#define SNOW_V	0
#define SNOW_VI	1
#define SNOW_5G	2

/* Where the state keeps each block */
#define STATE_A0	0
#define STATE_B0	16
#define STATE_A1	32
#define STATE_B1	48
#define STATE_R1	64
#define STATE_R2	80
#define STATE_R3	96

/* A value for every cell of LFSR A, one for B, and both for a paired register */
.macro	per_lfsr name, a, b
	constant .L\name\()_a, .fill, 8, 2, \a
	constant .L\name\()_b, .fill, 8, 2, \b
.L\name\()_ab:
	.fill	8, 2, \a
	.fill	8, 2, \b
.endm

/*
 * A PSHUFB control that takes, of the eight cells from \first on, those that lie
 * in the LFSR's half \half. The others become zero.
 */
.macro	tap_part first, half
.irp i, 0, 1, 2, 3, 4, 5, 6, 7
.if (\first + \i) / 8 == \half
	.byte	2 * ((\first + \i) % 8), 2 * ((\first + \i) % 8) + 1
.else
	.byte	0x80, 0x80
.endif
.endr
.endm

	.section .rodata
	constant .Lsigma, .byte, 0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15
	per_lfsr v_mul, SNOWV_ALPHA, SNOWV_BETA
	per_lfsr v_div, SNOWV_ALPHA_INV, SNOWV_BETA_INV
	per_lfsr vi_mul, SNOWVI_ALPHA, SNOWVI_BETA
.Lv_tap0:
	tap_part SNOWV_TAP_A, 0
	tap_part SNOWV_TAP_B, 0
.Lv_tap1:
	tap_part SNOWV_TAP_A, 1
	tap_part SNOWV_TAP_B, 1

/* A function has one variant and one layout, so their constants share registers. */
#define SIGMA		.Lsigma, 30
#define V_MUL_A		.Lv_mul_a, 29
#define V_MUL_B		.Lv_mul_b, 28
#define V_DIV_A		.Lv_div_a, 27
#define V_DIV_B		.Lv_div_b, 26
#define VI_MUL_A	.Lvi_mul_a, 29
#define VI_MUL_B	.Lvi_mul_b, 28
#define V_MUL_AB	.Lv_mul_ab, 29
#define V_DIV_AB	.Lv_div_ab, 28
#define V_TAP0		.Lv_tap0, 27
#define V_TAP1		.Lv_tap1, 26
#define VI_MUL_AB	.Lvi_mul_ab, 29
#define LOW_BLOCK	%k2	/* selects the first 16 bytes */

	.text

/* d = a + b, in the variant's words: 16 bits for SNOW 5G, and otherwise 32 */
.macro	add_words a, b, d
.if VARIANT == SNOW_5G
	vreg	paddw, \a, \b, \d
.else
	vreg	paddd, \a, \b, \d
.endif
.endm

/* d = mul(x): each cell << 1, ^ the constant if its top bit was set. Destroys T0. */
.macro	mul_cells poly, poly_reg, x, d
	vmem	psraw, $15, \x, T0
	vreg	paddw, \x, \x, \d
	vxor_masked \poly, \poly_reg, T0, \d
.endm

/* d ^= T1 ^ div(x): each cell >> 1, ^ the constant if it was odd. Destroys T0. */
.macro	add_div poly, poly_reg, x, d
	vmem	psrlw, $1, \x, T0
	vxor3	T1, T0, \d
	vmem	psllw, $15, \x, T0
	vmem	psraw, $15, T0, T0
	vxor_masked \poly, \poly_reg, T0, \d
.endm

/* The new R1, R2 and U, given the new A0 and A1. Destroys T1. */
.macro	update_fsm a0, a1
	add_words R2, U, T1
.if VARIANT == SNOW_V
	vreg	aesenc, \a0, R2, U		// U' = R(R2) ^ A0'
.else
	vreg	aesenc, \a1, R2, U		// U' = R(R2) ^ A1'
.endif
	vconst	aesenc, ZERO, R1, R2		// R2' = R(R1)
	vconst	pshufb, SIGMA, T1, R1		// R1' = sigma(R2 + U)
.endm

/* Turns R3 into U, or back, while the halves are in their own registers. */
.macro	toggle_u
.if VARIANT == SNOW_V
	vxor	A0, U, U
.else
	vxor	A1, U, U
.endif
.endm

/* Leaves A1' in \a0 and B1' in \b0. B1' needs the old A0, so A1' waits in NEW_A1. */
.macro	split_step a0, b0, a1, b1
	add_words \b1, R1, T1
	emit	T1, R2					// Z = (R1 + B1) ^ R2
.if VARIANT == SNOW_V
	mul_cells V_MUL_A, \a0, NEW_A1			// A1' = mul(A0)
	vxor	\b0, NEW_A1, NEW_A1			//	^ B0
	vreg	palignr, \a0, \a1, T1, 2*SNOWV_TAP_A
	add_div	V_DIV_A, \a1, NEW_A1			//	^ tap(A) ^ div(A1)
	vreg	palignr, \b0, \b1, T1, 2*SNOWV_TAP_B
	mul_cells V_MUL_B, \b0, \b0			// B1' = mul(B0)
	vxor	\a0, \b0, \b0				//	^ A0
	add_div	V_DIV_B, \b1, \b0			//	^ tap(B) ^ div(B1)
.else
	mul_cells VI_MUL_A, \a0, NEW_A1			// A1' = mul(A0)
	vreg	palignr, \a0, \a1, T1, 2*SNOWVI_TAP_A
	vxor3	\b0, T1, NEW_A1				//	^ B0 ^ tap(A)
	mul_cells VI_MUL_B, \b0, \b0			// B1' = mul(B0)
	vxor3	\a0, \b1, \b0				//	^ A0 ^ tap(B), which is B1
.endif
.if SINK == TO_INIT
	vxor	T2, NEW_A1, \a0				// A1' ^= Z
.else
	vmov	NEW_A1, \a0
.endif
	update_fsm \a1, \a0
.endm

/*
 * Leaves (A1', B1') in \ab0. Each LFSR takes in the other's old half, which is
 * FLIPPED. One flip of \ab1 gives the next step that term, and this one its B1.
 */
.macro	paired_step ab0, ab1
.if VARIANT == SNOW_V
	/* The two taps start at different cells, so each half is shuffled. */
	vconst	pshufb, V_TAP0, \ab0, T1
	mul_cells V_MUL_AB, \ab0, \ab0			// mul(A0), mul(B0)
	vxor3	T1, FLIPPED, \ab0			// ^ (B0, A0) ^ the taps' start
	vconst	pshufb, V_TAP1, \ab1, T1
	add_div	V_DIV_AB, \ab1, \ab0			// ^ their end ^ div(A1, B1)
.elseif LEVEL == AVX512
	/* tap(B) is B1 itself, so only the low block is shifted. */
	vmov	\ab1, T1
	vpalignr $2 * SNOWVI_TAP_A, %ymm\ab0, %ymm\ab1, YMM(T1){LOW_BLOCK}
	mul_cells VI_MUL_AB, \ab0, \ab0			// mul(A0), mul(B0)
	vxor3	T1, FLIPPED, \ab0			// ^ (tap(A), B1) ^ (B0, A0)
.else
	vreg	palignr, \ab0, \ab1, T1, 2*SNOWVI_TAP_A
	vreg	pblendd, \ab1, T1, T1, 0xf0
	mul_cells VI_MUL_AB, \ab0, \ab0			// mul(A0), mul(B0)
	vxor3	FLIPPED, T1, \ab0			// ^ (B0, A0) ^ (tap(A), B1)
.endif
	vflip	\ab1, FLIPPED				// (B1, A1)
	.set	VL, 16					// the FSM sees the low blocks
	add_words FLIPPED, R1, T1
	emit	T1, R2					// Z = (R1 + B1) ^ R2
	update_fsm \ab1, \ab0
.endm

/* The macros that stream.inc asks of a cipher */

.macro	snow_setup
	.set	STEP, 16
	use_const ZERO
	use_const SIGMA
.if PAIRED
	.set	VL, 32
.if VARIANT == SNOW_V
	use_const V_MUL_AB
	use_const V_DIV_AB
	use_const V_TAP0
	use_const V_TAP1
.elseif LEVEL == AVX512
	use_const VI_MUL_AB
	mov	$0xffff, %eax
	kmovd	%eax, LOW_BLOCK
.endif
.elseif VARIANT == SNOW_V
	use_const V_MUL_A
	use_const V_MUL_B
	use_const V_DIV_A
	use_const V_DIV_B
.else
	use_const VI_MUL_A
	use_const VI_MUL_B
.endif
.endm

.macro	snow_init
	fetch	SC_LANE_IV, 0, A0
	fetch	SC_LANE_IV_TAIL, 0, B0
	fetch	SC_LANE_KEY, 0, A1
	fetch	SC_LANE_KEY, 16, B1
.irp reg, R1, R2, U
	vxor	\reg, \reg, \reg
.endr
	toggle_u
	init_steps snow, (SNOW_INIT_STEPS-2)
	/* The last two steps are each followed by half of the key. */
	split_step A0, B0, A1, B1
	add_key	0, R1
	split_step A1, B1, A0, B0
	add_key	16, R1
.endm

.macro	snow_load
.if PAIRED
	wide_load STATE_A0, STATE_B0, AB0
	wide_load STATE_A1, STATE_B1, AB1
	vflip	AB0, FLIPPED
	.set	VL, 16
	vload	STATE_R1(STATE), R1
	vload	STATE_R2(STATE), R2
	vload	STATE_R3(STATE), U
.else
	load_state A0, B0, A1, B1, R1, R2, U
.endif
	toggle_u
.endm

.macro	snow_store
.if PAIRED
	wide_store AB0, STATE_A0, STATE_B0
	wide_store AB1, STATE_A1, STATE_B1
	.set	VL, 16
	toggle_u
	vstore	R1, STATE_R1(STATE)
	vstore	R2, STATE_R2(STATE)
	vstore	U, STATE_R3(STATE)
.else
	toggle_u
	store_state A0, B0, A1, B1, R1, R2, U
.endif
.endm

.macro	snow_step
.if PAIRED && PHASE % 2
	paired_step AB1, AB0
.elseif PAIRED
	paired_step AB0, AB1
.elseif PHASE % 2
	split_step A1, B1, A0, B0
.else
	split_step A0, B0, A1, B1
.endif
.endm

.macro	snow_realign
.if PAIRED
	vswap	AB0, AB1
.else
	vswap	A0, A1
	vswap	B0, B1
.endif
.endm

#define SNOW_FUNCS(name, variant)				\
	.set VARIANT, variant;					\
	STREAM_FUNCS(name, aesni, AESNI, snow, snow);		\
	STREAM_FUNCS(name, avx2, AVX2, snow, snow);		\
	STREAM_FUNCS(name, avx512, AVX512, snow, snow);		\
	NMH_FUNC(name, avx2, AVX2, snow);			\
	NMH_FUNC(name, avx512, AVX512, snow);			\
	HASH_LANES_FUNC(name, snow);				\
	LANES_FUNCS(name, 2, AVX2, snow);			\
	LANES_FUNCS(name, 4, AVX512, snow)

SNOW_FUNCS(snowv, SNOW_V)
SNOW_FUNCS(snowvi, SNOW_VI)
SNOW_FUNCS(snow5g, SNOW_5G)
