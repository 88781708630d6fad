/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * SNOW-V, SNOW-Vi and SNOW 5G, in the names of generic/snow.c.
 *
 * A step writes the LFSRs' new halves over the old ones, so the halves trade
 * registers at every step. R3's register holds R3 ^ T2, because AESENC's round
 * key does that XOR for free.
 */
#include "asm/x86/lanes.inc"
#include "generic/snow.h"

#define SNOW_V	0
#define SNOW_VI	1
#define SNOW_5G	2

.macro	cells value
	.fill	8, 2, \value
.endm

/* A PSHUFB control for the part of a tap that comes from half \half */
.macro	tap_part first, half
.irp i, 0, 1, 2, 3, 4, 5, 6, 7
.if (\first + \i) / 8 == \half
	.byte	2 * ((\first + \i) % 8), 2 * ((\first + \i) % 8) + 1
.else
	.byte	0x80, 0x80
.endif
.endr
.endm

/* A constant for LFSR A, for B, and for one ymm register that holds both */
.macro	per_lfsr name, a, b
	constant .L\name\()_a, cells, \a
	constant .L\name\()_b, cells, \b
.L\name\()_ab:
	cells	\a
	cells	\b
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

#define A0	6
#define B0	7
#define A1	8
#define B1	9
#define R1	10
#define R2	11
#define R3	12
#define NEW	13

	.text

.macro	add_lanes a, b, d
.if VARIANT == SNOW_5G
	vreg	paddw, \a, \b, \d
.else
	vreg	paddd, \a, \b, \d
.endif
.endm

/* d = mul(x); destroys T0. */
.macro	mul_cells poly, poly_reg, x, d
	vmem	psraw, $15, \x, T0
	vreg	paddw, \x, \x, \d
	vxor_masked \poly, \poly_reg, T0, \d
.endm

/* d ^= div(x) ^ T1; destroys T0. */
.macro	add_div poly, poly_reg, x, d
	vmem	psrlw, $1, \x, T0
	vxor3	T1, T0, \d
	vmem	psllw, $15, \x, T0
	vmem	psraw, $15, T0, T0
	vxor_masked \poly, \poly_reg, T0, \d
.endm

.macro	output b1
	add_lanes \b1, R1, T1
	emit	T1, R2
.endm

/* \a0 and \a1 are the halves of A after this step. */
.macro	update_fsm a0, a1
	add_lanes R2, R3, T1
.if VARIANT == SNOW_V
	vreg	aesenc, \a0, R2, R3
.else
	vreg	aesenc, \a1, R2, R3
.endif
	vconst	aesenc, ZERO, R1, R2
	vconst	pshufb, SIGMA, T1, R1
.endm

/* Between R3 and R3 ^ T2, either way */
.macro	toggle_t2 a0, a1
.if VARIANT == SNOW_V
	vxor	\a0, R3, R3
.else
	vxor	\a1, R3, R3
.endif
.endm

/* With a register for each block: for SSE, for initialisation and for lanes */
.macro	split_step a0, b0, a1, b1
	output	\b1
.if VARIANT == SNOW_V
	mul_cells V_MUL_A, \a0, NEW
	vxor	\b0, NEW, NEW
	vreg	palignr, \a0, \a1, T1, 2*SNOWV_TAP_A
	add_div	V_DIV_A, \a1, NEW
	vreg	palignr, \b0, \b1, T1, 2*SNOWV_TAP_B
	mul_cells V_MUL_B, \b0, \b0
	vxor	\a0, \b0, \b0
	add_div	V_DIV_B, \b1, \b0
.else
	mul_cells VI_MUL_A, \a0, NEW
	vreg	palignr, \a0, \a1, T1, 2*SNOWVI_TAP_A
	vxor3	\b0, T1, NEW
	mul_cells VI_MUL_B, \b0, \b0
	vxor3	\a0, \b1, \b0
.endif
.if SINK == TO_INIT
	vxor	T2, NEW, \a0
.else
	vmov	NEW, \a0
.endif
	update_fsm \a1, \a0
.endm

.macro	split_setup
	use_const ZERO
	use_const SIGMA
.if VARIANT == SNOW_V
	use_const V_MUL_A
	use_const V_MUL_B
	use_const V_DIV_A
	use_const V_DIV_B
.else
	use_const VI_MUL_A
	use_const VI_MUL_B
.endif
.endm

.macro	split_init cipher
	fetch	SC_LANE_IV, 0, A0
	fetch	SC_LANE_IV_TAIL, 0, B0
	fetch	SC_LANE_KEY, 0, A1
	fetch	SC_LANE_KEY, 16, B1
.irp reg, R1, R2, R3
	vxor	\reg, \reg, \reg
.endr
	toggle_t2 A0, A1
	init_steps \cipher, (SNOW_INIT_STEPS-2)
	split_step A0, B0, A1, B1
	add_key	0, R1
	split_step A1, B1, A0, B0
	add_key	16, R1
.endm

/*
 * One stream with both LFSRs in ymm registers: X0 = (A0, B0), X1 = (A1, B1).
 * Flipping X1 brings B1 down for the output, and next step is the cross term.
 */
#define X0	6
#define X1	8
#define FLIPPED	9

.macro	paired_step x0, x1
.if VARIANT == SNOW_V
	vconst	pshufb, V_TAP0, \x0, T1
	mul_cells V_MUL_AB, \x0, \x0
	vxor3	T1, FLIPPED, \x0
	vconst	pshufb, V_TAP1, \x1, T1
	add_div	V_DIV_AB, \x1, \x0
.elseif LEVEL == AVX512
	/* B's tap is B1 itself, so only the low block is realigned. */
	vmov	\x1, T1
	vpalignr $2 * SNOWVI_TAP_A, %ymm\x0, %ymm\x1, %ymm1{%k2}
	mul_cells VI_MUL_AB, \x0, \x0
	vxor3	T1, FLIPPED, \x0
.else
	vreg	palignr, \x0, \x1, T1, 2*SNOWVI_TAP_A
	vreg	pblendd, \x1, T1, T1, 0xf0
	mul_cells VI_MUL_AB, \x0, \x0
	vxor3	FLIPPED, T1, \x0
.endif
	vflip	\x1, FLIPPED
	.set	VL, 16
	output	FLIPPED
	update_fsm \x1, \x0
.endm

.macro	paired_setup
	use_const ZERO
	use_const SIGMA
	.set	VL, 32
.if VARIANT == SNOW_V
	use_const V_MUL_AB
	use_const V_DIV_AB
	use_const V_TAP0
	use_const V_TAP1
.elseif LEVEL == AVX512
	use_const VI_MUL_AB
	mov	$0xffff, %eax
	kmovd	%eax, %k2
.endif
.endm

.macro	paired_fsm move
	.set	VL, 16
	.set	.Loffset, 64
.irp reg, R1, R2, R3
.ifc \move, load
	vload	.Loffset(STATE), \reg
.else
	vstore	\reg, .Loffset(STATE)
.endif
	.set	.Loffset, .Loffset + 16
.endr
.endm

/* The macros of stream.inc. One stream is paired wherever ymm registers exist. */
#define PAIRED	(LEVEL != AESNI && LANES == 1 && SINK != TO_INIT)

.macro	snow_setup
	.set	STEP, 16
.if PAIRED
	paired_setup
.else
	split_setup
.endif
.endm

.macro	snow_init
	split_init snow
.endm

.macro	snow_load
.if PAIRED
	wide_load 0, 16, X0
	wide_load 32, 48, X1
	vflip	X0, FLIPPED
	paired_fsm load
.else
	load_state A0, B0, A1, B1, R1, R2, R3
.endif
	toggle_t2 A0, A1
.endm

.macro	snow_store
.if PAIRED
	wide_store X0, 0, 16
	wide_store X1, 32, 48
	.set	VL, 16
	toggle_t2 A0, A1
	paired_fsm store
.else
	toggle_t2 A0, A1
	store_state A0, B0, A1, B1, R1, R2, R3
.endif
.endm

.macro	snow_step
.if PAIRED && PHASE % 2
	paired_step X1, X0
.elseif PAIRED
	paired_step X0, X1
.elseif PHASE % 2
	split_step A1, B1, A0, B0
.else
	split_step A0, B0, A1, B1
.endif
.endm

.macro	snow_realign
	vswap	A0, A1
.if PAIRED == 0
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
