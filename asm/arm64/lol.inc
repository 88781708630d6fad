/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * What LOL-MINI and LOL-DOUBLE share.  R is the AES round and mul() a cell's
 * multiplication by x, as in round.inc, and the LFSR's feedback is
 *
 *	F = mul(H) ^ P(L)	where P permutes the 16-bit cells
 *
 * The FSM is a ring in which each S takes in R of the one before.  AESE
 * overwrites its input, which the ring still needs, and begins with an XOR.  So
 * with the Crypto Extensions an S is held as two shares, s ^ p, where p is the
 * round output that it has yet to take in.  AESE adds the shares for nothing,
 * and the XOR that the cipher needs anyway makes the copy.
 */
#include "generic/lol.h"

	.set		.Linit_steps, LOL_INIT_STEPS

/* TBL indices that pick these 16-bit cells */
.macro cells list:vararg
.irp cell, \list
	.byte		2 * \cell, 2 * \cell + 1
.endr
.endm

/* \sum = S, and \s = R(S), for S = \s ^ \p */
.macro shared_round sum, s, p
	xor		\sum, \s, \p
	aes_round	\s, \p
.endm

/* Plain NEON has no shares, so for it these two do nothing. */
.macro join_shares s, p
.if !IS_NEON
	xor		\s, \s, \p
.endif
.endm

.macro clear_shares p:vararg
.if !IS_NEON
	vzero		\p
.endif
.endm

.macro step args:vararg
.if IS_NEON
	step_neon	\args
.else
	step_ce		\args
.endif
.endm
