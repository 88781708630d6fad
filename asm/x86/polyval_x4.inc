/* SPDX-License-Identifier: GPL-2.0-only */
/* What the four-lane GHASH adds to polyval.inc at every level. */
#include "generic/x4.h"

	.section .rodata
	/*
	 * A block times x is each word doubled, plus those bits of .Lcarries whose
	 * dword's sign is set after this shuffle. Dword 2 takes the low word's top
	 * bit, to carry it over; the others take the block's, to add the modulus.
	 */
	constant .Ltop_bytes, .long, 15 << 24, 15 << 24, 7 << 24, 15 << 24
	constant .Lcarries, .quad, 1, 0xc200000000000001

	.text

/*
 * Turns each block of \key from keystream into POLYVAL's key for GHASH, as
 * sc_ghash_init() does: its bytes are reversed, and it is multiplied by x.
 * Destroys T0.
 */
.macro	ghash_key key
	vmem	pshufb, .Lreverse(%rip), \key, \key
	vmem	pshufb, .Ltop_bytes(%rip), \key, T0
	vmem	psrad, $31, T0, T0
	vreg	paddq, \key, \key, \key
.if LEVEL == AVX512
	vmem	pternlogd, .Lcarries(%rip), T0, \key, 0x78
.else
	vxor_masked .Lcarries, 0, T0, \key
.endif
.endm

/* \d = \a^2, in which the middle terms cancel */
.macro	square a, d
	vreg	pclmulqdq, \a, \a, LO, 0x00
	vreg	pclmulqdq, \a, \a, HI, 0x11
	vxor	MID, MID, MID
	reduce
	vmov	HI, \d
.endm
