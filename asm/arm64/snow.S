/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * SNOW-V, SNOW-Vi and SNOW 5G, whose entry points are in stream.inc.  With R and
 * mul() as in round.inc, a step is:
 *
 *	Z   = (R1 + B1) ^ R2
 *	R1' = sigma(R2 + U)	R2' = R(R1)	R3' = R(R2)
 *	A0' = A1		A1' = B0 ^ mul(A0) ^ tap(A) [^ div(A1)]
 *	B0' = B1		B1' = A0 ^ mul(B0) ^ tap(B) [^ div(B1)]
 *
 * Only SNOW-V has the terms in brackets.  tap() is eight 16-bit cells in a row,
 * from a fixed place in an LFSR.  U is R3 ^ A0 in SNOW-V, and R3 ^ A1 otherwise.
 * R3 has no other use, so a register holds U in its place; that XOR also frees
 * R2's register in time for R1'.
 *
 *			Crypto Extensions		plain NEON
 *	v0 to v3	A0, B0, A1, B1			the same
 *	v4 to v7	R1, R2, U, Z			the same
 *	v8 to v13	t0 to t3, y0, y1		the same
 *	v14, v15	sigma, zero			k0, k1
 *	v16 to v20	the variant's LFSR constants	from here on, the S-box
 *	v22 to v31	the hash
 *
 * After a step A0 and A1 have changed registers, as have B0 and B1, and R1 and
 * R2.  One stream keeps the vector pipes full, so there is no second lane.
 */
#include "generic/snow.h"
#include "asm/arm64/stream.inc"

/* Values of .Lvariant */
#define SNOW_V		0
#define SNOW_VI		1
#define SNOW_5G		2

#define IS_SNOW_V	(.Lvariant == SNOW_V)

	.set		.Lstep, 16
	.set		.Linit_steps, SNOW_INIT_STEPS

	name_vectors	0, a0_0, b0_0, a1_0, b1_0, r1_0, r2_0, u_0, z0_0
	name_vectors	8, t0, t1, t2, t3
	name_vectors	14, sigma, zero, vi_alpha, vi_beta
	name_vectors	16, v_alpha, v_beta, v_alpha_inv, v_beta_inv, one

.macro every_cell name, value
.L\name:
	.fill		8, 2, \value
.endm

	every_cell	vi_alpha, SNOWVI_ALPHA
	every_cell	vi_beta, SNOWVI_BETA
	every_cell	v_alpha, SNOWV_ALPHA
	every_cell	v_beta, SNOWV_BETA
	every_cell	v_alpha_inv, SNOWV_ALPHA_INV
	every_cell	v_beta_inv, SNOWV_BETA_INV
	every_cell	one, 1
.Lsigma:
	.byte		0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15

/* Run "\do A0, B0, A1, B1, R1, R2". */
.macro with_state do, odd, lane
.if \odd
	\do		a1_0, b1_0, a0_0, b0_0, r2_0, r1_0
.else
	\do		a0_0, b0_0, a1_0, b1_0, r1_0, r2_0
.endif
.endm

/* \d = \a + \b, in the variant's words: 16 bits for SNOW 5G, and otherwise 32 */
.macro add_words d, a, b
.if .Lvariant == SNOW_5G
	vop		add, 8h, \d, \a, \b
.else
	vop		add, 4s, \d, \a, \b
.endif
.endm

/* Put U in u_0, given R3 as \from; or R3, given U. */
.macro toggle_u from, a0, a1
.if IS_SNOW_V
	xor		u_0, \from, \a0
.else
	xor		u_0, \from, \a1
.endif
.endm

/*
 * Put A1' and B1' in the place of A0 and B0.  The terms that come from those two
 * alone have been ready for a whole step, so they go first.
 */
.macro update_lfsrs a0, b0, a1, b1, alpha, beta
	vop		add, 8h, t0, \a0, \a0
	vop		add, 8h, t1, \b0, \b0
	find_overflow	t2, \a0
	find_overflow	t3, \b0
	xor		t0, t0, \b0
	xor		t1, t1, \a0
	weave
	xor_overflow	t0, t0, t2, \alpha			// B0 ^ mul(A0)
	xor_overflow	t1, t1, t3, \beta			// A0 ^ mul(B0)
.if IS_SNOW_V
	vext		\a0, \a0, \a1, (2*SNOWV_TAP_A)		// tap(A)
	vext		\b0, \b0, \b1, (2*SNOWV_TAP_B)		// tap(B)
	/* div(v) = v >> 1 ^ (the inverse's constant, if v is odd) */
	vopi		ushr, 8h, t2, \a1, 1
	vopi		ushr, 8h, t3, \b1, 1
	xor		t0, t0, t2
	xor		t1, t1, t3
	with_constant	one, vop, cmtst, 8h, t2, \a1
	with_constant	one, vop, cmtst, 8h, t3, \b1
	with_constant	v_alpha_inv, vop, and, 16b, t2, t2
	with_constant	v_beta_inv, vop, and, 16b, t3, t3
	xor3		\a0, \a0, t0, t2			// A1'
	xor3		\b0, \b0, t1, t3			// B1'
.else
	vext		\a0, \a0, \a1, (2*SNOWVI_TAP_A)		// tap(A)
	xor		\b0, t1, \b1				// B1': tap(B) is B1
	xor		\a0, \a0, t0				// A1'
.endif
.endm

.macro step_registers a0, b0, a1, b1, r1, r2
	add_words	y0, \r1, \b1
	add_words	y1, \r2, u_0
	emit		z0_0, \r2, y0			// Z = (R1 + B1) ^ R2
.if IS_NEON
	begin_rounds	\r1, \r2
	with_constant	sigma, vtbl, \r2, y1		// R1' = sigma(R2 + U)
	finish_rounds	\r1, u_0			// R2' = R(R1), R3' = R(R2)
.else
	aes_round	\r1, zero			// R2' = R(R1)
	aes_round	\r2, zero			// R3' = R(R2)
	weave
.endif
.if IS_SNOW_V
	update_lfsrs	\a0, \b0, \a1, \b1, v_alpha, v_beta
.else
	update_lfsrs	\a0, \b0, \a1, \b1, vi_alpha, vi_beta
.endif
.if .Lsink == TO_INIT
	xor		\a0, \a0, z0_0			// A1' ^= Z, before U' takes it in
.endif
.if IS_NEON
	toggle_u	u_0, \a1, \a0			// U'
.else
	toggle_u	\r2, \a1, \a0			// U'
	vtbl		\r2, y1, sigma			// R1' = sigma(R2 + U)
	weave
.endif
.endm

/* The macros that stream.inc asks of a cipher */

.macro step odd, lane
	with_state	step_registers, \odd, \lane
.endm

.macro load_constants
.if IS_SNOW_V
	keep_constants	sigma, v_alpha, v_beta, v_alpha_inv, v_beta_inv, one
.else
	keep_constants	sigma, vi_alpha, vi_beta
.endif
	vzero		zero
.endm

.macro load_state lane
	vload		state_0, 0, a0_0, b0_0, a1_0, b1_0, r1_0, r2_0, u_0
	toggle_u	u_0, a0_0, a1_0
.endm

.macro store_registers a0, b0, a1, b1, r1, r2
	toggle_u	u_0, \a0, \a1
	vstore		state_0, 0, \a0, \b0, \a1, \b1, \r1, \r2, u_0
.endm

/* A0 = iv, B0 = iv_tail, A1 || B1 = key, and R1 = R2 = R3 = 0 */
.macro load_key lane
	vload		iv_0, 0, a0_0
	vload		iv_tail_0, 0, b0_0
	vload		key_0, 0, a1_0, b1_0
	vzero		r1_0, r2_0, u_0
	toggle_u	u_0, a0_0, a1_0
.endm

/*
 * The step has fed back its own output.  After the last but one, which is even
 * and so has left R1 in R2's register, R1 ^= key[0:16].
 */
.macro feed_back odd, lane
.if !\odd
	cmp		TURNS_LEFT, #1
	b.ne		.Lnot_yet\@
	vload		key_0, 0, y0
	xor		r2_0, r2_0, y0
.Lnot_yet\@:
.endif
.endm

/* R1 ^= key[16:32] */
.macro finish_init lane
	vload		key_0, 16, y0
	xor		r1_0, r1_0, y0
.endm

	.set		.Lvariant, SNOW_V
	define_cipher	snowv, lanes=0
	.set		.Lvariant, SNOW_VI
	define_cipher	snowvi, lanes=0
	.set		.Lvariant, SNOW_5G
	define_cipher	snow5g, lanes=0
