/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * SNOW-V, SNOW-Vi and SNOW 5G, in the names of generic/snow.c. With R the AES
 * round, a step is:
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
 * initialisation and batches. "Paired" runs one stream with both LFSRs in ymm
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
#include "asm/x86/vector.inc"
#include "asm/x86/text.inc"
#include "asm/x86/polyval.inc"
#include "asm/x86/nmh.inc"
#include "asm/x86/stream.inc"
#include "asm/x86/gcm.inc"
#include "asm/x86/batch.inc"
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

#define PAIRED	(LEVEL != AESNI && STREAMS == 1)

/* Values of VARIANT */
#define SNOW_V	0
#define SNOW_VI	1
#define SNOW_5G	2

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
	constant .Llow_bits, .fill, 8, 2, 1
	per_lfsr v_mul, SNOWV_ALPHA, SNOWV_BETA
	per_lfsr v_div, SNOWV_ALPHA_INV, SNOWV_BETA_INV
	per_lfsr vi_mul, SNOWVI_ALPHA, SNOWVI_BETA
.Lv_tap0:
	tap_part SNOWV_TAP_A, 0
	tap_part SNOWV_TAP_B, 0
.Lv_tap1:
	tap_part SNOWV_TAP_A, 1
	tap_part SNOWV_TAP_B, 1

/* Only one variant and one layout are in use at a time, so their constants share registers. */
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

/* d ^= T1 ^ div(x): each cell >> 1, ^ the constant if it was odd. Destroys T0 and T1. */
.macro	add_div poly, poly_reg, x, d
	vmem	psrlw, $1, \x, T0
	vxor3	T1, T0, \d
.if LEVEL == AVX512
	vmem	psllw, $15, \x, T0
	vmem	psraw, $15, T0, T0
	vxor_masked \poly, \poly_reg, T0, \d
.else
	/* PSIGNW multiplies by the low bit and spares both shifts, but AVX-512 lacks it. */
	vmem	pand, .Llow_bits(%rip), \x, T0
	vload	\poly(%rip), T1
	vreg	psignw, T0, T1, T1
	vxor	T1, \d, \d
.endif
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

/*
 * Leaves A1' in \a0 and B1' in \b0. B1' needs the old A0, so A1' waits in NEW_A1.
 * Without \out it is a step of the initialisation, which adds Z to A1'.
 */
.macro	split_step a0, b0, a1, b1, out, at
.ifb \out
	add_words \b1, R1, T2				// Z = T2 ^ R2
.else
	add_words \b1, R1, T1
	\out	T1, R2, \at				// Z = (R1 + B1) ^ R2
.endif
.if VARIANT == SNOW_V
	mul_cells V_MUL_A, \a0, NEW_A1			// A1' = mul(A0)
	vxor	\b0, NEW_A1, NEW_A1			//	^ B0
.ifb \out
	vxor3	R2, T2, NEW_A1				//	^ Z
.endif
	vreg	palignr, \a0, \a1, T1, 2*SNOWV_TAP_A
	add_div	V_DIV_A, \a1, NEW_A1			//	^ tap(A) ^ div(A1)
	vreg	palignr, \b0, \b1, T1, 2*SNOWV_TAP_B
	mul_cells V_MUL_B, \b0, \b0			// B1' = mul(B0)
	vxor	\a0, \b0, \b0				//	^ A0
	add_div	V_DIV_B, \b1, \b0			//	^ tap(B) ^ div(B1)
.else
	mul_cells VI_MUL_A, \a0, NEW_A1			// A1' = mul(A0)
	vreg	palignr, \a0, \a1, T1, 2*SNOWVI_TAP_A
.ifb \out
	vxor3	\b0, R2, NEW_A1				// the two that are ready first
	vxor3	T1, T2, NEW_A1				//	^ B0 ^ tap(A) ^ Z
.else
	vxor3	\b0, T1, NEW_A1				//	^ B0 ^ tap(A)
.endif
	mul_cells VI_MUL_B, \b0, \b0			// B1' = mul(B0)
	vxor3	\a0, \b1, \b0				//	^ A0 ^ tap(B), which is B1
.endif
	vmov	NEW_A1, \a0
	update_fsm \a1, \a0
.endm

/*
 * Leaves (A1', B1') in \ab0. Each LFSR takes in the other's old half, which is
 * FLIPPED. One flip of \ab1 gives the next step that term, and this one its B1.
 */
.macro	paired_step ab0, ab1, out, at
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
	\out	T1, R2, \at				// Z = (R1 + B1) ^ R2
	update_fsm \ab1, \ab0
.endm

/* The macros that stream.inc asks of a cipher */

.macro	snow_constants
	.set	STEP, 16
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

.macro	snow_init
	fetch	SC_STREAM_IV, 0, A0
	fetch	SC_STREAM_IV_TAIL, 0, B0
	fetch	SC_STREAM_KEY, 0, A1
	fetch	SC_STREAM_KEY, 16, B1
.irp reg, R1, R2, U
	vxor	\reg, \reg, \reg
.endr
	toggle_u
	mov	$(SNOW_INIT_STEPS - 2) / 2, %eax
.Lmix\@:
	split_step A0, B0, A1, B1
	split_step A1, B1, A0, B0
	dec	%eax
	jnz	.Lmix\@
	/* The last two steps are each followed by half of the key. */
	split_step A0, B0, A1, B1
	add_key	0, R1
	split_step A1, B1, A0, B0
	add_key	16, R1
.endm

.macro	snow_load
	load_state 0, A0, B0, A1, B1, R1, R2, U
	toggle_u
.endm

.macro	snow_ready
.if PAIRED
	.set	VL, 32
	join	A1, B1, AB1
	join	B0, A0, FLIPPED
	join	A0, B0, AB0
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
.endif
.endm

.macro	snow_store
	.set	VL, BLOCK_OF_EACH
.if PAIRED
	vextracti128 $1, YMM(AB0), XMM(B0)
	vextracti128 $1, YMM(AB1), XMM(B1)
.endif
	toggle_u
	store_state 0, A0, B0, A1, B1, R1, R2, U
.endm

.macro	snow_step n, out
.if PAIRED
	.set	VL, 32
.if (\n) % 2
	paired_step AB1, AB0, \out, (16*(\n))
.else
	paired_step AB0, AB1, \out, (16*(\n))
.endif
.else
	.set	VL, BLOCK_OF_EACH
.if (\n) % 2
	split_step A1, B1, A0, B0, \out, (16*(\n))
.else
	split_step A0, B0, A1, B1, \out, (16*(\n))
.endif
.endif
.endm

.macro	snow_realign n
.if (\n) % 2 && PAIRED
	.set	VL, 32
	vswap	AB0, AB1
.elseif (\n) % 2
	.set	VL, 16
	vswap	A0, A1
	vswap	B0, B1
.endif
.endm

/* The entry points. generic/stream.h and generic/nmh.h have their contracts. */
#define SNOW_FUNCS(name, aead, is_ghash)					\
	SC_FUNC(name##_aesni, bare snow, AESNI);				\
	SC_FUNC(name##_avx2, bare snow, AVX2);					\
	SC_FUNC(name##_avx512, bare snow, AVX512);				\
	SC_FUNC(aead##_aesni, gcm snow, AESNI, is_ghash);			\
	SC_FUNC(aead##_avx2, gcm snow, AVX2, is_ghash);				\
	SC_FUNC(aead##_avx512, gcm snow, AVX512, is_ghash);			\
	SC_FUNC(name##_batch2_avx2, bare_batch snow, AVX2, streams=2);		\
	SC_FUNC(name##_batch4_avx512, bare_batch snow, AVX512, streams=4);	\
	SC_FUNC(aead##_batch4_avx512, gcm_batch snow, is_ghash)

	.set	VARIANT, SNOW_V
SNOW_FUNCS(snowv, snowv_gcm, 1)
SC_FUNC(snowv_xor_nmh_avx2, xor_nmh snow, AVX2)
SC_FUNC(snowv_xor_nmh_avx512, xor_nmh snow, AVX512)

	.set	VARIANT, SNOW_VI
SNOW_FUNCS(snowvi, snowvi_gcm, 1)
SC_FUNC(snowvi_xor_nmh_avx2, xor_nmh snow, AVX2)
SC_FUNC(snowvi_xor_nmh_avx512, xor_nmh snow, AVX512)

	.set	VARIANT, SNOW_5G
SNOW_FUNCS(snow5g, snow5g_nca4, 0)
