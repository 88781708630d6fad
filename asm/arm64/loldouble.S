/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * LOL-DOUBLE, in one lane and in four, as the macros that stream.inc asks of a
 * cipher.  H, L and lol.inc's F have two blocks each, and a step is:
 *
 *	G0  = R(S1)		G1  = R(S3)
 *	Z0  = G1 ^ N1		Z1  = G0 ^ N0
 *	H'  = F			L'  = H
 *	N0' = R(N0) ^ L0	N1' = R(N1) ^ L1
 *	S0' = S0 ^ F0 ^ G1	S1' = S1 ^ R(S0)
 *	S2' = S2 ^ F1 ^ G0	S3' = S3 ^ R(S2)
 *
 *			Crypto Extensions	plain NEON
 *	v0 to v3	H0, H1, L0, L1		the same, or t0 to t3
 *	v4, v5		N0, N1			the same
 *	v6 to v9	s0 to s3		S0 to S3
 *	v10, v11	Z0, Z1			the same
 *	v12, v13	y0, y1			the same
 *	v14, v15	poly0, poly1		k0, k1
 *	v16 to v19	p0 to p3		from here on, the S-box
 *	v20, v21	zero, held
 *	v22 to v31	the hash
 *
 * So there is no room for a second state, and four lanes run one after another.
 * After a step H and L have changed registers, and with the Crypto Extensions so
 * have each s and the next p.
 */
#include "asm/arm64/common.inc"
#include "asm/arm64/text.inc"
#include "asm/arm64/round.inc"
#include "asm/arm64/polyval.inc"
#include "asm/arm64/stream.inc"
#include "asm/arm64/bare.inc"
#include "asm/arm64/gcm.inc"
#include "asm/arm64/nmh.inc"
#include "asm/arm64/hbsh.inc"
#include "asm/arm64/lol.inc"

	.set		.Lstep, 32
	.set		.Lspill, 64

	name_vectors	0, h_0, h_1, l_0, l_1, n_0, n_1
	name_vectors	6, s_0, s_1, s_2, s_3, out0, out1, y0, y1
	name_vectors	14, poly0, poly1, p_0, p_1, p_2, p_3, zero, held
	name_vectors	20, spare0, spare1
	name_vectors	0, t0, t1, t2, t3

.Lpoly0:
	.hword		0x35c9, 0x952b, 0xd4b1, 0x4ab5, 0xa291, 0x7eed, 0xa31b, 0x7ca1
.Lpoly1:
	.hword		0xc553, 0x7dc5, 0x0d83, 0xb2eb, 0xd52f, 0x9fb7, 0x44e1, 0xf069
.Lperm0:
	cells		3, 12, 5, 1, 13, 10, 7, 4
.Lperm1:
	cells		9, 0, 8, 2, 14, 15, 6, 11

/* Run "\do \args, H0, H1, L0, L1, s0, s1, s2, s3, p0, p1, p2, p3". */
.macro with_state i, odd, do, args:vararg
.if !\odd
	\do \args, h_0, h_1, l_0, l_1, s_0, s_1, s_2, s_3, p_0, p_1, p_2, p_3
.elseif IS_NEON
	\do \args, l_0, l_1, h_0, h_1, s_0, s_1, s_2, s_3, p_0, p_1, p_2, p_3
.else
	\do \args, l_0, l_1, h_0, h_1, p_1, p_2, p_3, p_0, s_3, s_0, s_1, s_2
.endif
.endm

/* Add L to N, which has had its round, and replace L by F. */
.macro feedback weave, slot, h0, h1, l0, l1
	load_constant	y0, perm0		// there are no registers to keep these in
	load_constant	y1, perm1
	\weave		(\slot+0)
	vtbl2		y0, \l0, \l1, y0	// P(L)
	vtbl2		y1, \l0, \l1, y1
	xor		n_0, n_0, \l0		// N0' = R(N0) ^ L0
	xor		n_1, n_1, \l1		// N1' = R(N1) ^ L1
	vop		add, 8h, \l0, \h0, \h0	// H << 1
	vop		add, 8h, \l1, \h1, \h1
	\weave		(\slot+1)
	xor		y0, y0, \l0
	xor		y1, y1, \l1
	find_overflow	\l0, \h0
	find_overflow	\l1, \h1
	\weave		(\slot+2)
	xor_overflow	\l0, y0, \l0, poly0	// H' = F
	xor_overflow	\l1, y1, \l1, poly1
.endm

.macro step_ce emit, z, weave, slot, h0, h1, l0, l1, s0, s1, s2, s3, p0, p1, p2, p3
	shared_round	held, \s0, \p0		// held = S0, s0 = R(S0)
	\weave		(\slot+0)
	shared_round	\p0, \s3, \p3		// p0 = S3, s3 = G1
	shared_round	\p3, \s2, \p2		// p3 = S2, s2 = R(S2)
	\weave		(\slot+1)
	\emit		out0, n_1, \s3		// Z0 = G1 ^ N1
	shared_round	\p2, \s1, \p1		// p2 = S1, s1 = G0
	aes_round	n_1, zero
	\weave		(\slot+2)
	\emit		out1, n_0, \s1		// Z1 = G0 ^ N0
	aes_round	n_0, zero
	feedback	\weave, (\slot+3), \h0, \h1, \l0, \l1
	xor		\p1, held, \l0		// p1 = S0 ^ F0
	xor		\p3, \p3, \l1		// p3 = S2 ^ F1
	/* Now S0' = p1 ^ s3, S1' = p2 ^ s0, S2' = p3 ^ s1 and S3' = p0 ^ s2. */
.endm

/* The rounds need the registers of H and L, which meanwhile wait on the stack. */
.macro step_neon emit, z, weave, slot, h0, h1, l0, l1, s0, s1, s2, s3, p0, p1, p2, p3
	vstore		sp, 0, \h0, \h1, \l0, \l1
	begin_rounds	\s1, \s3
	finish_rounds	y0, y1			// G0, G1
	begin_rounds	\s0, \s2
	\emit		out0, n_1, y1		// Z0 = G1 ^ N1
	\emit		out1, n_0, y0		// Z1 = G0 ^ N0
	xor		\s0, \s0, y1		// S0 ^ G1
	xor		\s2, \s2, y0		// S2 ^ G0
	finish_rounds	y0, y1
	begin_rounds	n_0, n_1
	xor		\s1, \s1, y0		// S1' = S1 ^ R(S0)
	xor		\s3, \s3, y1		// S3' = S3 ^ R(S2)
	finish_rounds	n_0, n_1
	vload		sp, 0, \h0, \h1, \l0, \l1
	feedback	\weave, (\slot+3), \h0, \h1, \l0, \l1
	xor		\s0, \s0, \l0		// S0' = S0 ^ G1 ^ F0
	xor		\s2, \s2, \l1		// S2' = S2 ^ G0 ^ F1
.endm

.macro load_constants
	keep_constants	poly0, poly1
	vzero		zero
.endm

.macro load_state state, lanes, h0, h1, l0, l1, s0, s1, s2, s3, p0, p1, p2, p3
	move_blocks	ldr, \state, \lanes, 0, \h0, \h1, \l0, \l1, n_0, n_1, \s0, \s2, \s1, \s3
	clear_shares	\p0, \p1, \p2, \p3
.endm

.macro store_state state, lanes, h0, h1, l0, l1, s0, s1, s2, s3, p0, p1, p2, p3
	join_shares	\s0, \p0
	join_shares	\s1, \p1
	join_shares	\s2, \p2
	join_shares	\s3, \p3
	move_blocks	str, \state, \lanes, 0, \h0, \h1, \l0, \l1, n_0, n_1, \s0, \s2, \s1, \s3
.endm

/* S0 = iv, S1 = iv_tail, S2 || S3 = key, and the rest is zero. */
.macro load_key key, iv, iv_tail, h0, h1, l0, l1, s0, s1, s2, s3, p0, p1, p2, p3
	vload		\iv, 0, \s0
	vload		\iv_tail, 0, \s1
	vload		\key, 0, \s2, \s3
	vzero		\h0, \h1, \l0, \l1, n_0, n_1
	clear_shares	\p0, \p1, \p2, \p3
.endm

/* A lane's \number takes the place of iv_tail[0]. */
.macro number_lane number, h0, h1, l0, l1, s0, s1, s2, s3, p0, p1, p2, p3
	mov		\s1\().b[0], \number
.endm

/* H ^= Z and N ^= Z */
.macro feed_back z, key, first, h0, h1, l0, l1, s0, s1, s2, s3, p0, p1, p2, p3
	xor		\h0, \h0, out0
	xor		\h1, \h1, out1
	xor		n_0, n_0, out0
	xor		n_1, n_1, out1
.endm

/* H ^= key */
.macro finish_init key, h0, h1, l0, l1, s0, s1, s2, s3, p0, p1, p2, p3
	vload		\key, 0, y0, y1
	xor		\h0, \h0, y0
	xor		\h1, \h1, y1
.endm

.macro define_with_ce suffix, level
	set_level	\level
	define_bare	loldouble_\suffix, lanes=1
	define_gcm	loldouble_gcm_\suffix, lanes=1, ghash=1
	define_xor_nmh	loldouble_xor_nmh_\suffix
	define_bare	loldouble_x4_\suffix, lanes=SC_X4_LANES
	define_gcm	loldouble_x4_gcm_\suffix, lanes=SC_X4_LANES, ghash=1
	define_xor_rows	loldouble_x4_xor_rows_\suffix
.endm

	.text

	set_level	LEVEL_NEON
	define_bare	loldouble_neon, lanes=1
	define_bare	loldouble_x4_neon, lanes=SC_X4_LANES
	define_with_ce	ce, LEVEL_CE
	define_with_ce	sha3, LEVEL_SHA3
