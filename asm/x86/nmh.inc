/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * The pieces of NMH, for the hash alone and for the ciphers to interleave. For
 * each pair of plaintext blocks M0 and M1, with their hash keys K0 and K1:
 *
 *	sum ^= (M0 ^ K0) * (M1 ^ K1)
 *
 * The sum is never reduced here, and is kept in polyval.inc's LO, MID and HI.
 * If \crypt is set, the text is encrypted or decrypted too. The keystream then
 * has two blocks for each of the text's: a pad to XOR it with, and its hash key.
 *
 * The registers below are the last of the cipher's, so a cipher that runs beside
 * NMH must leave them alone.
 */
#include "generic/nmh.h"

#define EARLY	13	/* M ^ K for one vector of text */
#define LATE	14	/* and for the next */
#define OPENING	15	/* all ones when decrypting, else zero */

/* Clears the sum. \decrypt is a byte register that holds a bool. Destroys %eax. */
.macro	nmh_start crypt, decrypt
	.set	VL, WIDEST
	clmul_clear
.if \crypt
	movzbl	\decrypt, %eax
	neg	%eax
.if LEVEL == AESNI
	movd	%eax, XMM(OPENING)
	pshufd	$0, XMM(OPENING), XMM(OPENING)
.elseif LEVEL == AVX2
	vmovd	%eax, XMM(OPENING)
	vpbroadcastd XMM(OPENING), YMM(OPENING)
.else
	vpbroadcastd %eax, ZMM(OPENING)
.endif
.endif
.endm

/*
 * x = M ^ K for the vector of text at \at(\src), whose keystream is at
 * \keys_at(\keys). When decrypting, M is the input ^ the pad; a mask folds that
 * pad into K, so one loop serves both directions. Destroys T0 to T2.
 */
.macro	keyed crypt, dst, src, at, keys, keys_at, x
	vload	\at(\src), \x
	vload	\keys_at(\keys), T0
.if \crypt
	vload	\keys_at+VL(\keys), T1
	vunzip	T0, T1, T2, T1			// T2 = pads, T1 = K
	vxor	T2, \x, T0
	vstore	T0, \at(\dst)			// output = input ^ pads
.if LEVEL == AVX512
	vreg	pternlogd, OPENING, T2, T1, TERN_XOR_AND
.else
	vreg	pand, OPENING, T2, T2
	vxor	T2, T1, T1			// K ^= pads & OPENING
.endif
	vxor	T1, \x, \x
.else
	vxor	T0, \x, \x
.endif
.endm

/*
 * Takes two vectors of text, which make one vector of products. A narrow write
 * would zero the rest of the sum, so this leaves VL at WIDEST for the addition.
 */
.macro	nmh_vectors crypt, dst, src, at, keys, keys_at
	keyed	\crypt, \dst, \src, \at, \keys, \keys_at, EARLY
	keyed	\crypt, \dst, \src, \at+VL, \keys, \keys_at+VL+VL*\crypt, LATE
	vunzip	EARLY, LATE, T0, T1		// T0 = M0 ^ K0, T1 = M1 ^ K1
	.set	VL, WIDEST
	clmul_add
.endm

/* Adds \half, with the word of MID that \shift moves into it, to the block \mem. */
.macro	add_to_sum shift, half, mem
	.set	VL, WIDEST
	vmem	\shift, $8, MID, T0
	vxor	T0, \half, \half
	sum_blocks \half, \half
	vload	\mem, T0
	vxor	T0, \half, \half
	vstore	\half, \mem
.endm

/* Adds the registers' sum to the 256 bits at \sum. */
.macro	nmh_finish sum
	add_to_sum pslldq, LO, SC_NMH_SUM(\sum)
	add_to_sum psrldq, HI, SC_NMH_SUM+16(\sum)
.endm
