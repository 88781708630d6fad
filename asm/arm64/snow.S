/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * SNOW-V, SNOW-Vi and SNOW 5G.
 *
 * After a step A0 and A1 have changed registers, as have B0 and B1, and R1 and
 * R2.  R3 is only ever used as R3 ^ T2, so that is what its register, u, holds;
 * this frees R2's register in time for the new R1.
 *
 * One stream keeps the vector pipes full, so a second lane would gain nothing.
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
.rept 8
	.hword		\value
.endr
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

/* Run "\do \i, A0, B0, A1, B1, R1, R2, u, Z" for lane \i. */
.macro with_state do, odd, i
.if \odd
	\do		\i, a1_\i, b1_\i, a0_\i, b0_\i, r2_\i, r1_\i, u_\i, z0_\i
.else
	\do		\i, a0_\i, b0_\i, a1_\i, b1_\i, r1_\i, r2_\i, u_\i, z0_\i
.endif
.endm

.macro add_words d, a, b
.if .Lvariant == SNOW_5G
	vop		add, 8h, \d, \a, \b
.else
	vop		add, 4s, \d, \a, \b
.endif
.endm

/* \d = \r3 ^ T2, which also undoes itself */
.macro xor_t2 d, r3, a0, a1
.if IS_SNOW_V
	xor		\d, \r3, \a0
.else
	xor		\d, \r3, \a1
.endif
.endm

/*
 * t0 and t1 = the terms of the new A1 and B1 that come from A0 and B0 alone.
 * They have been ready for a step, so they go first.
 */
.macro old_terms a0, b0, alpha, beta
	vop		add, 8h, t0, \a0, \a0
	vop		add, 8h, t1, \b0, \b0
	find_overflow	t2, \a0
	find_overflow	t3, \b0
	xor		t0, t0, \b0
	xor		t1, t1, \a0
	weave
	xor_overflow	t0, t0, t2, \alpha
	xor_overflow	t1, t1, t3, \beta
.endm

/* These put the new A1 and B1 in the place of A0 and B0. */
.macro lfsr_vi a0, b0, a1, b1
	old_terms	\a0, \b0, vi_alpha, vi_beta
	vext		\a0, \a0, \a1, (2*SNOWVI_TAP_A)
	xor		\b0, t1, \b1
	xor		\a0, \a0, t0
.endm

.macro lfsr_v a0, b0, a1, b1
	old_terms	\a0, \b0, v_alpha, v_beta
	vext		\a0, \a0, \a1, (2*SNOWV_TAP_A)
	vext		\b0, \b0, \b1, (2*SNOWV_TAP_B)
	vopi		ushr, 8h, t2, \a1, 1
	vopi		ushr, 8h, t3, \b1, 1
	xor		t0, t0, t2
	xor		t1, t1, t3
	with_constant	one, vop, cmtst, 8h, t2, \a1
	with_constant	one, vop, cmtst, 8h, t3, \b1
	with_constant	v_alpha_inv, vop, and, 16b, t2, t2
	with_constant	v_beta_inv, vop, and, 16b, t3, t3
	xor3		\a0, \a0, t0, t2
	xor3		\b0, \b0, t1, t3
.endm

.macro step_registers lane, a0, b0, a1, b1, r1, r2, u, z
	add_words	y0, \r1, \b1
	add_words	y1, \r2, \u
	output		\z, \r2, y0
.if IS_NEON
	begin_rounds	\r1, \r2
	with_constant	sigma, vtbl, \r2, y1
	finish_rounds	\r1, \u
.else
	aes_round	\r1, zero
	aes_round	\r2, zero
	weave
.endif
.if IS_SNOW_V
	lfsr_v		\a0, \b0, \a1, \b1
.else
	lfsr_vi		\a0, \b0, \a1, \b1
.endif
.if .Lpurpose == FOR_INIT
	xor		\a0, \a0, \z
.endif
.if IS_NEON
	xor_t2		\u, \u, \a1, \a0
.else
	xor_t2		\u, \r2, \a1, \a0
	vtbl		\r2, y1, sigma
	weave
.endif
.endm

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

.macro load_state i
	vload		state_\i, 0, a0_\i, b0_\i, a1_\i, b1_\i, r1_\i, r2_\i, u_\i
	xor_t2		u_\i, u_\i, a0_\i, a1_\i
.endm

.macro store_registers lane, a0, b0, a1, b1, r1, r2, u, z
	xor_t2		\u, \u, \a0, \a1
	vstore		state_\lane, 0, \a0, \b0, \a1, \b1, \r1, \r2, \u
.endm

.macro store_state odd, lane
	with_state	store_registers, \odd, \lane
.endm

.macro load_key i
	vload		iv_\i, 0, a0_\i
	vload		iv_tail_\i, 0, b0_\i
	vload		key_\i, 0, a1_\i, b1_\i
	vzero		r1_\i, r2_\i, u_\i
	xor_t2		u_\i, u_\i, a0_\i, a1_\i
.endm

/* The step has fed back its output.  The last but one adds half the key to R1. */
.macro feed_back odd, i
.if !\odd
	cmp		PAIRS_LEFT, #1
	b.ne		.Lnot_yet\@
	vload		key_\i, 0, y0
	xor		r2_\i, r2_\i, y0
.Lnot_yet\@:
.endif
.endm

.macro finish_init i
	vload		key_\i, 16, y0
	xor		r1_\i, r1_\i, y0
.endm

	.set		.Lvariant, SNOW_V
	define_cipher	snowv, lanes=0
	.set		.Lvariant, SNOW_VI
	define_cipher	snowvi, lanes=0
	.set		.Lvariant, SNOW_5G
	define_cipher	snow5g, lanes=0
