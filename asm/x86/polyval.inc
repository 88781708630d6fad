/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * The pieces of POLYVAL, for the hash alone and for the ciphers to interleave.
 *
 * A chunk is four of the level's widest vectors. Its blocks are multiplied by
 * descending powers of the key and summed unreduced in LO, MID and HI, where MID
 * stands 64 bits above LO. Between chunks the hash so far is LO's first block.
 */
#include "generic/polyval.h"

#define LO	3
#define MID	4
#define HI	5

#define CHUNK	(4 * WIDEST)

/* Where the powers end: the last one, just before, is the key. */
	.set	POWERS_END, SC_POLYVAL_POWERS + 16 * SC_POLYVAL_MAX_POWERS

/* Points to the shuffle that puts a block's bytes in the field's order */
#define ORDER	%r10

	.section .rodata
	constant .Lorders, .byte, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
	constant .Lreverse, .byte, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0
	constant .Lpolyval, .quad, 0xc200000000000000, 0

/* (LO, MID, HI) = a * b; destroys T2. */
.macro	clmul_first a, b
	vreg	pclmulqdq, \b, \a, LO, 0x00
	vreg	pclmulqdq, \b, \a, MID, 0x01
	vreg	pclmulqdq, \b, \a, T2, 0x10
	vreg	pclmulqdq, \b, \a, HI, 0x11
	vxor	T2, MID, MID
.endm

/* (LO, MID, HI) += T0 * b; destroys T0 and T2. */
.macro	clmul_add b=T1
	vreg	pclmulqdq, \b, T0, T2, 0x00
	vxor	T2, LO, LO
	vreg	pclmulqdq, \b, T0, T2, 0x11
	vxor	T2, HI, HI
	vreg	pclmulqdq, \b, T0, T2, 0x01
	vreg	pclmulqdq, \b, T0, T0, 0x10
	vxor3	T0, T2, MID
.endm

.macro	clmul_clear
	vxor	LO, LO, LO
	vxor	MID, MID, MID
	vxor	HI, HI, HI
.endm

/*
 * Adds the multiple of the modulus that clears \low's low word w. The modulus
 * is 1 + x^64 * 0xc2...0 + x^128, so w moves up two words, and its product with
 * that constant up one.
 */
.macro	clear_word low, next
	vmem	pclmulqdq, .Lpolyval(%rip), \low, T2, 0x00
	vreg	palignr, \low, \low, \low, 8
	vxor3	\low, T2, \next
.endm

/* HI = (LO, MID, HI) / x^128, block by block */
.macro	reduce
	clear_word LO, MID
	clear_word MID, HI
.endm

/* Sums the blocks of \a into \d, whose other blocks become zero. Sets VL to 16. */
.macro	sum_blocks a, d
.if VL == 64
	vextracti64x4 $1, %zmm\a, %ymm2
	vpxor	%ymm2, %ymm\a, %ymm\a
.endif
.if VL >= 32
	vextracti128 $1, %ymm\a, %xmm2
	vpxor	%xmm2, %xmm\a, %xmm\d
.else
	vmov	\a, \d
.endif
	.set	VL, 16
.endm

.macro	multiply a, b
	clmul_first \a, \b
	reduce
.endm

.macro	broadcast mem, d
.if VL == 16
	vload	\mem, \d
.elseif VL == 32
	vbroadcasti128 \mem, %ymm\d
.else
	vbroadcasti32x4 \mem, %zmm\d
.endif
.endm

/* Makes sure of one vector of powers. Destroys registers 0 to 7. */
.macro	powers_for_vector hash
.if LEVEL != AESNI
	cmpl	$1, SC_POLYVAL_NPOWERS(\hash)
	ja	.Lhave\@
	.set	VL, 16
	vload	POWERS_END-16(\hash), 6
	multiply 6, 6
	vinserti128 $1, %xmm6, %ymm5, %ymm6
	.set	VL, 32
.if LEVEL == AVX512
	vinserti128 $1, %xmm5, %ymm5, %ymm7
	multiply 6, 7
	vinserti64x4 $1, %ymm6, %zmm5, %zmm6
	.set	VL, 64
.endif
	vstore	6, POWERS_END-VL(\hash)
	movl	$VL / 16, SC_POLYVAL_NPOWERS(\hash)
.Lhave\@:
.endif
.endm

/* Goes on from there to a whole chunk of them. Destroys registers 0 to 8. */
.macro	powers_for_chunk hash
	cmpl	$CHUNK / 16, SC_POLYVAL_NPOWERS(\hash)
	je	.Lhave\@
	.set	VL, WIDEST
	vload	POWERS_END-VL(\hash), 6
	broadcast POWERS_END-VL(\hash), 7
	multiply 6, 7
	vstore	HI, POWERS_END-2*VL(\hash)
	vmov	HI, 8
	broadcast POWERS_END-2*VL(\hash), 7
	multiply 6, 7
	vstore	HI, POWERS_END-3*VL(\hash)
	multiply 8, 7
	vstore	HI, POWERS_END-4*VL(\hash)
	movl	$CHUNK / 16, SC_POLYVAL_NPOWERS(\hash)
.Lhave\@:
.endm

/* Sets ORDER. Destroys %rax. */
.macro	hash_order hash
	mov	SC_POLYVAL_GHASH(\hash), %eax
	shl	$6, %eax
	lea	.Lorders(%rip), ORDER
	add	%rax, ORDER
.endm

.macro	hash_load hash
	hash_order \hash
	.set	VL, 16
	vload	SC_POLYVAL_ACC(\hash), LO
.endm

.macro	hash_store hash
	.set	VL, 16
	vstore	LO, SC_POLYVAL_ACC(\hash)
.endm

/* Hashes vector \i of the chunk at \src, and after the last one reduces. */
.macro	hash_vector hash, src, i
	.set	VL, WIDEST
	vload	\i*VL(\src), T0
	vmem	pshufb, (ORDER), T0, T0
	vload	POWERS_END-4*VL+\i*VL(\hash), T1
.if \i == 0
	vxor	LO, T0, T0
	clmul_first T0, T1
.else
	clmul_add
.endif
.if \i == 3
	reduce
	sum_blocks HI, LO
.endif
.endm
