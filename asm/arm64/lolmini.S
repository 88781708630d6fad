/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * LOL-MINI, whose entry points are in stream.inc.  With lol.inc's F, a step is:
 *
 *	G   = R(S2)		Z   = G ^ N
 *	H'  = F			L'  = H			N'  = R(N) ^ L
 *	S0' = S0 ^ F ^ G	S1' = S1 ^ R(S0)	S2' = S2 ^ R(S1)
 *
 *			Crypto Extensions		plain NEON
 *	v0 to v6	H, L, N, s0, s1, s2, Z		H, L, N, S0, S1, S2, Z
 *	v8 to v13	scratch				the same
 *	v16 to v18	p0, p1, p2			from here on, the S-box
 *	v19 to v21	poly, perm, zero
 *	v22 to v31	lane 1, or the hash
 *
 * After a step H and L have changed registers, and with the Crypto Extensions so
 * have each s and the next p.
 */
#include "asm/arm64/lol.inc"

	.set		.Lstep, 16

	name_vectors	0, h_0, l_0, n_0, s0_0, s1_0, s2_0, z0_0
	name_vectors	8, t0, t1, t2, t3
	name_vectors	16, p0_0, p1_0, p2_0, poly, perm, zero
	name_vectors	22, h_1, l_1, n_1, s0_1, s1_1, s2_1, z0_1, p0_1, p1_1, p2_1

.Lpoly:
	.hword		0x35c9, 0x952b, 0xd4b1, 0x4ab5, 0xa291, 0x7eed, 0xa31b, 0x7ca1
.Lperm:
	cells		1, 2, 7, 4, 6, 3, 0, 5

/* Run "\do \i, H, L, N, s0, s1, s2, p0, p1, p2, Z" for lane \i. */
.macro with_state do, odd, i
.if !\odd
	\do \i, h_\i, l_\i, n_\i, s0_\i, s1_\i, s2_\i, p0_\i, p1_\i, p2_\i, z0_\i
.elseif IS_NEON
	\do \i, l_\i, h_\i, n_\i, s0_\i, s1_\i, s2_\i, p0_\i, p1_\i, p2_\i, z0_\i
.else
	\do \i, l_\i, h_\i, n_\i, p1_\i, p2_\i, p0_\i, s2_\i, s0_\i, s1_\i, z0_\i
.endif
.endm

.macro step_ce lane, h, l, n, s0, s1, s2, p0, p1, p2, z
	vop		add, 8h, t1, \h, \h	// H << 1
	find_overflow	t3, \h
	vtbl		t0, \l, perm		// P(L)
	weave
	shared_round	t2, \s0, \p0		// t2 = S0, s0 = R(S0)
	shared_round	\p0, \s2, \p2		// p0 = S2, s2 = G
	weave
	xor		t0, t0, t1
	emit		\z, \n, \s2		// Z = G ^ N
	shared_round	\p2, \s1, \p1		// p2 = S1, s1 = R(S1)
	aes_round	\n, zero
	weave
	xor		\n, \n, \l		// N' = R(N) ^ L
	xor_overflow	\l, t0, t3, poly	// H' = F
	xor		\p1, t2, \l		// p1 = S0 ^ F
	/* Now S0' = p1 ^ s2, S1' = p2 ^ s0 and S2' = p0 ^ s1. */
.endm

.macro step_neon lane, h, l, n, s0, s1, s2, p0, p1, p2, z
	begin_rounds	\s2, \n
	finish_rounds	y0, y1			// G, R(N)
	begin_rounds	\s0, \s1
	emit		\z, \n, y0		// Z = G ^ N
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

/* The macros that stream.inc asks of a cipher */

.macro load_constants
	keep_constants	poly, perm
	vzero		zero
.endm

.macro load_state i
	vload		state_\i, 0, h_\i, l_\i, n_\i, s0_\i, s1_\i, s2_\i
	clear_shares	p0_\i, p1_\i, p2_\i
.endm

.macro store_registers lane, h, l, n, s0, s1, s2, p0, p1, p2, z
	join_shares	\s0, \p0
	join_shares	\s1, \p1
	join_shares	\s2, \p2
	vstore		state_\lane, 0, \h, \l, \n, \s0, \s1, \s2
.endm

/* S0 = iv, S2 || S1 = key, and the rest is zero. */
.macro load_key i
	vload		iv_\i, 0, s0_\i
	vload		key_\i, 0, s2_\i, s1_\i
	vzero		h_\i, l_\i, n_\i
	clear_shares	p0_\i, p1_\i, p2_\i
.endm

/* H ^= Z and N ^= Z.  An even step has left H in L's register. */
.macro feed_back odd, i
.if \odd
	xor		h_\i, h_\i, z0_\i
.else
	xor		l_\i, l_\i, z0_\i
.endif
	xor		n_\i, n_\i, z0_\i
.endm

/* H || S0 ^= key */
.macro finish_init i
	vload		key_\i, 0, y0, y1
	xor		h_\i, h_\i, y0
	xor		s0_\i, s0_\i, y1
.endm

	define_cipher	lolmini, lanes=1
