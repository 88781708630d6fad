/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * The pieces of POLYVAL, for the modes to interleave with a cipher.
 * GHASH is the same with each block's bytes reversed: see generic/polyval.h.
 *
 * POLYVAL takes in a block B as Y = dot(Y ^ B, h), where
 *
 *	dot(a, b) = a * b / x^128  mod  x^128 + x^127 + x^126 + x^121 + 1
 *
 * Writing h^n for n copies of h joined by dot, n blocks come to
 *
 *	Y = dot(Y ^ B[0], h^n) ^ dot(B[1], h^(n-1)) ^ ... ^ dot(B[n-1], h)
 *
 * These products do not wait for one another, and the reduction is linear, so
 * they are summed first and reduced once. A chunk is the text between two
 * reductions: four of the level's widest vectors.
 *
 *	LO, MID, HI	the unreduced sum, LO + MID * x^64 + HI * x^128, in each
 *			block. Between chunks Y is LO's first block, and the
 *			rest of LO is zero.
 *	T0, T1		the text and the powers that are being multiplied
 *	T2		a partial product
 */
#include "generic/polyval.h"

#define LO		3
#define MID		4
#define HI		5

#define CHUNK		(4*WIDEST)

/* The powers descend, so h^n lies 16 * n bytes before this offset. */
	.set	POWERS_END, SC_POLYVAL_POWERS + 16 * SC_POLYVAL_MAX_POWERS

	.section .rodata
	constant .Lreverse, .byte, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0
	/* x^63 + x^62 + x^57: the modulus's middle terms, over x^64 */
	constant .Lpolyval, .quad, 0xc200000000000000, 0
	/*
	 * A block times x is each word doubled, plus those bits of .Lcarries whose
	 * dword's sign is set after this shuffle. Dword 2 takes the low word's top
	 * bit, to carry it over; the others take the block's, to add the modulus.
	 */
	constant .Ltop_bytes, .long, 15 << 24, 15 << 24, 7 << 24, 15 << 24
	constant .Lcarries, .quad, 1, 0xc200000000000001

	.text

/* Reverses the bytes of each block of \x, if the hash is GHASH. */
.macro	field_order x, ghash=1
.if \ghash
	vmem	pshufb, .Lreverse(%rip), \x, \x
.endif
.endm

/*
 * Turns each block of \key from keystream into POLYVAL's key for GHASH, as
 * sc_ghash_init() does: its bytes are reversed, and it is multiplied by x.
 * Destroys T0.
 */
.macro	ghash_key key
	field_order \key
	vmem	pshufb, .Ltop_bytes(%rip), \key, T0
	vmem	psrad, $31, T0, T0
	vreg	paddq, \key, \key, \key
.if LEVEL == AVX512
	vmem	pternlogd, .Lcarries(%rip), T0, \key, TERN_XOR_AND
.else
	vxor_masked .Lcarries, 0, T0, \key
.endif
.endm

/* sum = a * b. Destroys T2. */
.macro	clmul_first a, b
	vreg	pclmulqdq, \b, \a, LO, 0x00	// LO = a.lo * b.lo
	vreg	pclmulqdq, \b, \a, MID, 0x01	// MID = a.hi * b.lo
	vreg	pclmulqdq, \b, \a, T2, 0x10
	vreg	pclmulqdq, \b, \a, HI, 0x11	// HI = a.hi * b.hi
	vxor	T2, MID, MID			// MID ^= a.lo * b.hi
.endm

/* sum ^= T0 * b. Destroys T0 and T2. */
.macro	clmul_add b=T1
	vreg	pclmulqdq, \b, T0, T2, 0x00
	vxor	T2, LO, LO			// LO ^= T0.lo * b.lo
	vreg	pclmulqdq, \b, T0, T2, 0x11
	vxor	T2, HI, HI			// HI ^= T0.hi * b.hi
	vreg	pclmulqdq, \b, T0, T2, 0x01
	vreg	pclmulqdq, \b, T0, T0, 0x10
	vxor3	T0, T2, MID			// MID ^= the two cross terms
.endm

/* sum = 0 */
.macro	clmul_clear
	vxor	LO, LO, LO
	vxor	MID, MID, MID
	vxor	HI, HI, HI
.endm

/*
 * Divides the sum by x^64, where \next stands one 64-bit word above \low.
 *
 * The modulus is 1 + .Lpolyval * x^64 + x^128. Adding w times that clears the
 * lowest word w, adds w * .Lpolyval one word up, and adds w two words up. \low's
 * high word belongs one word up, so exchanging its words places both.
 */
.macro	clear_word low, next
	vmem	pclmulqdq, .Lpolyval(%rip), \low, T2, 0x00
	vreg	palignr, \low, \low, \low, 8
	vxor3	\low, T2, \next
.endm

/* HI = sum / x^128, reduced, in each block. Destroys LO, MID and T2. */
.macro	reduce
	clear_word LO, MID
	clear_word MID, HI
.endm

/* HI = dot(a, b), in each block. Destroys LO, MID and T2. */
.macro	multiply a, b
	clmul_first \a, \b
	reduce
.endm

/* d = dot(a, a), in which the middle terms cancel. Destroys the sum and T2. */
.macro	square a, d
	vreg	pclmulqdq, \a, \a, LO, 0x00
	vreg	pclmulqdq, \a, \a, HI, 0x11
	vmem	pclmulqdq, .Lpolyval(%rip), LO, T2, 0x00
	vreg	palignr, LO, LO, MID, 8
	vxor	T2, MID, MID
	clear_word MID, HI
	vmov	HI, \d
.endm

/* d = the XOR of a's blocks, then zeros. Destroys \a and T2, and sets VL to 16. */
.macro	sum_blocks a, d
.if VL == 64
	vextracti64x4 $1, %zmm\a, YMM(T2)
	vpxor	YMM(T2), %ymm\a, %ymm\a
.endif
.if VL >= 32
	vextracti128 $1, %ymm\a, XMM(T2)
	vpxor	XMM(T2), %xmm\a, %xmm\d
.else
	vmov	\a, \d
.endif
	.set	VL, 16
.endm
