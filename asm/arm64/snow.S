/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * SNOW-V, SNOW-Vi and SNOW 5G, as the macros that stream.inc asks of a cipher.
 * With R and mul() as in round.inc, a step is:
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
 *	v4 to v6	R1, R2, U			the same
 *	v7 to v13	t0 to t3, y0, y1, out0		the same
 *	v14, v15	out1, zero			k0, k1
 *	v16 to v21	sigma and the LFSRs' constants	from here on, the S-box
 *	v22 to v31	the hash
 *
 * After a step A0 and A1 have changed registers, as have B0 and B1, and R1 and
 * R2.  One message keeps the vector pipes full, so there is no code for batches.
 */
#include "generic/snow.h"
#include "asm/arm64/common.inc"
#include "asm/arm64/text.inc"
#include "asm/arm64/round.inc"
#include "asm/arm64/polyval.inc"
#include "asm/arm64/stream.inc"
#include "asm/arm64/bare.inc"
#include "asm/arm64/gcm.inc"
#include "asm/arm64/nmh.inc"

/* Values of .Lvariant */
#define SNOW_V		0
#define SNOW_VI		1
#define SNOW_5G		2

#define IS_SNOW_V	(.Lvariant == SNOW_V)

	.set		.Lstep, 16
	.set		.Lspill, 0
	.set		.Linit_steps, SNOW_INIT_STEPS

	name_vectors	0, a_0, b_0, a_1, b_1, r_1, r_2, u
	name_vectors	7, t0, t1, t2, t3, y0, y1, out0, out1, zero
	name_vectors	7, spare0, spare1
	name_vectors	16, sigma, vi_alpha, vi_beta
	name_vectors	17, v_alpha, v_beta, v_alpha_inv, v_beta_inv, one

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

/* Run "\do \args, A0, B0, A1, B1, R1, R2". */
.macro with_state i, odd, do, args:vararg
.if \odd
	\do		\args, a_1, b_1, a_0, b_0, r_2, r_1
.else
	\do		\args, a_0, b_0, a_1, b_1, r_1, r_2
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

/* Put U in u, given R3 as \from; or R3, given U. */
.macro toggle_u from, a0, a1
.if IS_SNOW_V
	xor		u, \from, \a0
.else
	xor		u, \from, \a1
.endif
.endm

/*
 * Put A1' and B1' in the place of A0 and B0.  The terms that come from those two
 * alone have been ready for a whole step, so they go first.
 */
.macro update_lfsrs weave, slot, a0, b0, a1, b1, alpha, beta
	vop		add, 8h, t0, \a0, \a0
	vop		add, 8h, t1, \b0, \b0
	find_overflow	t2, \a0
	find_overflow	t3, \b0
	xor		t0, t0, \b0
	xor		t1, t1, \a0
	\weave		\slot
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

.macro step emit, z, weave, slot, a0, b0, a1, b1, r1, r2
	add_words	y0, \r1, \b1
	add_words	y1, \r2, u
	\weave		\slot
	\emit		\z, \r2, y0			// Z = (R1 + B1) ^ R2
.if IS_NEON
	begin_rounds	\r1, \r2
	with_constant	sigma, vtbl, \r2, y1		// R1' = sigma(R2 + U)
	finish_rounds	\r1, u			// R2' = R(R1), R3' = R(R2)
.else
	aes_round	\r1, zero			// R2' = R(R1)
	aes_round	\r2, zero			// R3' = R(R2)
	\weave		(\slot+1)
.endif
.if IS_SNOW_V
	update_lfsrs	\weave, (\slot+2), \a0, \b0, \a1, \b1, v_alpha, v_beta
.else
	update_lfsrs	\weave, (\slot+2), \a0, \b0, \a1, \b1, vi_alpha, vi_beta
.endif
.ifc \emit, for_init
	xor		\a0, \a0, \z			// A1' ^= Z, before U' takes it in
.endif
.if IS_NEON
	toggle_u	u, \a1, \a0			// U'
.else
	toggle_u	\r2, \a1, \a0			// U'
	vtbl		\r2, y1, sigma			// R1' = sigma(R2 + U)
.endif
.endm

.macro load_constants
.if IS_SNOW_V
	keep_constants	sigma, v_alpha, v_beta, v_alpha_inv, v_beta_inv, one
.else
	keep_constants	sigma, vi_alpha, vi_beta
.endif
	vzero		zero
.endm

.macro load_state state, lanes, a0, b0, a1, b1, r1, r2
	move_blocks	ldr, \state, \lanes, 0, \a0, \b0, \a1, \b1, \r1, \r2, u
	toggle_u	u, \a0, \a1
.endm

.macro store_state state, lanes, a0, b0, a1, b1, r1, r2
	toggle_u	u, \a0, \a1
	move_blocks	str, \state, \lanes, 0, \a0, \b0, \a1, \b1, \r1, \r2, u
.endm

/* A0 = iv, B0 = iv_tail, A1 || B1 = key, and R1 = R2 = R3 = 0 */
.macro load_key key, iv, iv_tail, a0, b0, a1, b1, r1, r2
	vload		\iv, 0, \a0
	vload		\iv_tail, 0, \b0
	vload		\key, 0, \a1, \b1
	vzero		\r1, \r2, u
	toggle_u	u, \a0, \a1
.endm

/* The step has fed back its own output.  After the last but one, R1 ^= key[0:16]. */
.macro feed_back z, key, first, a0, b0, a1, b1, r1, r2
.if \first
	cmp		TURNS_LEFT, #1
	b.ne		.Lnot_yet\@
	vload		\key, 0, y0
	xor		\r1, \r1, y0
.Lnot_yet\@:
.endif
.endm

/* R1 ^= key[16:32] */
.macro finish_init key, a0, b0, a1, b1, r1, r2
	vload		\key, 16, y0
	xor		\r1, \r1, y0
.endm

.macro define_with_ce cipher, suffix, level
	set_level	\level
	define_bare	\cipher\()_\suffix, lanes=1
.if .Lvariant == SNOW_5G
	define_gcm	\cipher\()_nca4_\suffix, lanes=1, ghash=0
.else
	define_gcm	\cipher\()_gcm_\suffix, lanes=1, ghash=1
	define_xor_nmh	\cipher\()_xor_nmh_\suffix
.endif
.endm

.macro define_variant cipher, variant
	.set		.Lvariant, \variant
	set_level	LEVEL_NEON
	define_bare	\cipher\()_neon, lanes=1
	define_with_ce	\cipher, ce, LEVEL_CE
	define_with_ce	\cipher, sha3, LEVEL_SHA3
.endm

	.text

	define_variant	snowv, SNOW_V
	define_variant	snowvi, SNOW_VI
	define_variant	snow5g, SNOW_5G
