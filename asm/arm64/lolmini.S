/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * LOL-MINI, as the macros that stream.inc asks of a cipher.  With lol.inc's F, a
 * step is:
 *
 *	G   = R(S2)		Z   = G ^ N
 *	H'  = F			L'  = H			N'  = R(N) ^ L
 *	S0' = S0 ^ F ^ G	S1' = S1 ^ R(S0)	S2' = S2 ^ R(S1)
 *
 *			Crypto Extensions		plain NEON
 *	v0 to v5	H, L, N, s0, s1, s2		H, L, N, S0, S1, S2
 *	v6, v7		out0, out1			the same
 *	v8 to v13	scratch				the same
 *	v16 to v18	p0, p1, p2			from here on, the S-box
 *	v19 to v21	poly, perm, zero
 *	v22 to v31	the hash, or a batch's second message, whose output goes to out1
 *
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
#include "asm/arm64/lol.inc"

	.set		.Lstep, 16
	.set		.Lspill, 0

	name_vectors	0, h_0, l_0, n_0, s0_0, s1_0, s2_0, out0, out1
	name_vectors	8, t0, t1, t2, t3, y0, y1
	name_vectors	8, spare0, spare1
	name_vectors	16, p0_0, p1_0, p2_0, poly, perm, zero
	name_vectors	22, h_1, l_1, n_1, s0_1, s1_1, s2_1, p0_1, p1_1, p2_1

.Lpoly:
	.hword		0x35c9, 0x952b, 0xd4b1, 0x4ab5, 0xa291, 0x7eed, 0xa31b, 0x7ca1
.Lperm:
	cells		1, 2, 7, 4, 6, 3, 0, 5

/* Run "\do \args, H, L, N, s0, s1, s2, p0, p1, p2" for message \i. */
.macro with_state i, odd, do, args:vararg
.if !\odd
	\do \args, h_\i, l_\i, n_\i, s0_\i, s1_\i, s2_\i, p0_\i, p1_\i, p2_\i
.elseif IS_NEON
	\do \args, l_\i, h_\i, n_\i, s0_\i, s1_\i, s2_\i, p0_\i, p1_\i, p2_\i
.else
	\do \args, l_\i, h_\i, n_\i, p1_\i, p2_\i, p0_\i, s2_\i, s0_\i, s1_\i
.endif
.endm

.macro step_ce emit, z, weave, slot, h, l, n, s0, s1, s2, p0, p1, p2
	vop		add, 8h, t1, \h, \h	// H << 1
	find_overflow	t3, \h
	vtbl		t0, \l, perm		// P(L)
	\weave		(\slot+0)
	shared_round	t2, \s0, \p0		// t2 = S0, s0 = R(S0)
	shared_round	\p0, \s2, \p2		// p0 = S2, s2 = G
	\weave		(\slot+1)
	xor		t0, t0, t1
	\emit		\z, \n, \s2		// Z = G ^ N
	shared_round	\p2, \s1, \p1		// p2 = S1, s1 = R(S1)
	aes_round	\n, zero
	\weave		(\slot+2)
	xor		\n, \n, \l		// N' = R(N) ^ L
	xor_overflow	\l, t0, t3, poly	// H' = F
	xor		\p1, t2, \l		// p1 = S0 ^ F
	/* Now S0' = p1 ^ s2, S1' = p2 ^ s0 and S2' = p0 ^ s1. */
.endm

.macro step_neon emit, z, weave, slot, h, l, n, s0, s1, s2, p0, p1, p2
	begin_rounds	\s2, \n
	finish_rounds	y0, y1			// G, R(N)
	begin_rounds	\s0, \s1
	\emit		\z, \n, y0		// Z = G ^ N
	xor		\n, y1, \l		// N' = R(N) ^ L
	with_constant	perm, vtbl, t2, \l	// P(L)
	vop		add, 8h, t3, \h, \h	// H << 1
	find_overflow	\l, \h
	xor		t2, t2, t3
	xor_overflow	\l, t2, \l, poly	// H' = F
	xor3		\s0, \s0, y0, \l	// S0' = S0 ^ G ^ F
	finish_rounds	y0, y1
	xor		\s1, \s1, y0		// S1' = S1 ^ R(S0)
	xor		\s2, \s2, y1		// S2' = S2 ^ R(S1)
.endm

.macro load_constants
	keep_constants	poly, perm
	vzero		zero
.endm

.macro load_state state, lanes, h, l, n, s0, s1, s2, p0, p1, p2
	move_blocks	ldr, \state, \lanes, 0, \h, \l, \n, \s0, \s1, \s2
	clear_shares	\p0, \p1, \p2
.endm

.macro store_state state, lanes, h, l, n, s0, s1, s2, p0, p1, p2
	join_shares	\s0, \p0
	join_shares	\s1, \p1
	join_shares	\s2, \p2
	move_blocks	str, \state, \lanes, 0, \h, \l, \n, \s0, \s1, \s2
.endm

/* S0 = iv, S2 || S1 = key, and the rest is zero. */
.macro load_key key, iv, iv_tail, h, l, n, s0, s1, s2, p0, p1, p2
	vload		\iv, 0, \s0
	vload		\key, 0, \s2, \s1
	vzero		\h, \l, \n
	clear_shares	\p0, \p1, \p2
.endm

/* H ^= Z and N ^= Z */
.macro feed_back z, key, first, h, l, n, s0, s1, s2, p0, p1, p2
	xor		\h, \h, \z
	xor		\n, \n, \z
.endm

/* H || S0 ^= key */
.macro finish_init key, h, l, n, s0, s1, s2, p0, p1, p2
	vload		\key, 0, y0, y1
	xor		\h, \h, y0
	xor		\s0, \s0, y1
.endm

.macro define_with_ce suffix, level
	set_level	\level
	define_bare	lolmini_\suffix, lanes=1
	define_batch2	lolmini_batch2_\suffix
	define_gcm	lolmini_gcm_\suffix, lanes=1, ghash=1
	define_xor_nmh	lolmini_xor_nmh_\suffix
.endm

	.text

	set_level	LEVEL_NEON
	define_bare	lolmini_neon, lanes=1
	define_with_ce	ce, LEVEL_CE
	define_with_ce	sha3, LEVEL_SHA3
