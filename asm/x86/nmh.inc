/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * The pieces of NMH, for the hash alone and for the ciphers to interleave. The
 * products are summed in polyval.inc's LO, MID and HI.
 */
#include "generic/nmh.h"

#define EARLY	13
#define LATE	14
#define OPENING	15	/* all ones when decrypting */

/* \decrypt is a byte register. Destroys %eax. */
.macro	nmh_start crypt, decrypt
	.set	VL, WIDEST
	clmul_clear
.if \crypt
	movzbl	\decrypt, %eax
	neg	%eax
.if LEVEL == AESNI
	movd	%eax, %xmm15
	pshufd	$0, %xmm15, %xmm15
.elseif LEVEL == AVX2
	vmovd	%eax, %xmm15
	vpbroadcastd %xmm15, %ymm15
.else
	vpbroadcastd %eax, %zmm15
.endif
.endif
.endm

/* \x = one vector of the plaintext, XORed with its hash keys */
.macro	keyed crypt, dst, src, at, keys, keys_at, x
	vload	\at(\src), \x
	vload	\keys_at(\keys), T0
.if \crypt
	vload	\keys_at+VL(\keys), T1
	vunzip	T0, T1, T2, T1
	vxor	T2, \x, T0
	vstore	T0, \at(\dst)
.if LEVEL == AVX512
	vreg	pternlogd, OPENING, T2, T1, 0x78
.else
	vreg	pand, OPENING, T2, T2
	vxor	T2, T1, T1
.endif
	vxor	T1, \x, \x
.else
	vxor	T0, \x, \x
.endif
.endm

/* Does two vectors of text. Sums at full width: narrower code zeroes the rest. */
.macro	nmh_vectors crypt, dst, src, at, keys, keys_at
	keyed	\crypt, \dst, \src, \at, \keys, \keys_at, EARLY
	keyed	\crypt, \dst, \src, \at+VL, \keys, \keys_at+VL+VL*\crypt, LATE
	vunzip	EARLY, LATE, T0, T1
	.set	VL, WIDEST
	clmul_add
.endm

.macro	add_to_sum shift, half, mem
	.set	VL, WIDEST
	vmem	\shift, $8, MID, T0
	vxor	T0, \half, \half
	sum_blocks \half, \half
	vload	\mem, T0
	vxor	T0, \half, \half
	vstore	\half, \mem
.endm

.macro	nmh_finish sum
	add_to_sum pslldq, LO, SC_NMH_SUM(\sum)
	add_to_sum psrldq, HI, SC_NMH_SUM+16(\sum)
.endm
