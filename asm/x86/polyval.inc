/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * The pieces of POLYVAL, for the hash alone and for the ciphers to interleave.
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
 *	BUILD_*		powers, while more are made. The cipher's state has
 *			these registers later, so the powers come first.
 *	ORDER		the address of the shuffle that puts a block's bytes in
 *			the field's order
 *
 * An argument named \hash is a register that points to a struct sc_polyval.
 */
#include "generic/polyval.h"

#define LO		3
#define MID		4
#define HI		5
#define BUILD_FIRST	6	/* the lowest powers: one vector, ending with h */
#define BUILD_FACTOR	7	/* the highest power so far, in every block */
#define BUILD_SECOND	8	/* the next vector of powers */

#define ORDER		%r10

#define CHUNK		(4 * WIDEST)

/* The powers descend, so h^n lies 16 * n bytes before this offset. */
	.set	POWERS_END, SC_POLYVAL_POWERS + 16 * SC_POLYVAL_MAX_POWERS

	.section .rodata
	/* hash_order needs these two to be 64 bytes apart. */
	constant .Lorders, .byte, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
	constant .Lreverse, .byte, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0
	/* x^63 + x^62 + x^57: the modulus's middle terms, over x^64 */
	constant .Lpolyval, .quad, 0xc200000000000000, 0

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

/* Loads one block into every block of \d. */
.macro	broadcast mem, d
.if VL == 16
	vload	\mem, \d
.elseif VL == 32
	vbroadcasti128 \mem, %ymm\d
.else
	vbroadcasti32x4 \mem, %zmm\d
.endif
.endm

/*
 * Makes the first vector of powers, unless the hash has it; for SSE that is h
 * alone. Destroys the sum, T2 and BUILD_*.
 */
.macro	powers_for_vector hash
.if LEVEL != AESNI
	cmpl	$1, SC_POLYVAL_NPOWERS(\hash)
	ja	.Lhave\@
	.set	VL, 16
	vload	POWERS_END-16(\hash), BUILD_FIRST
	multiply BUILD_FIRST, BUILD_FIRST			// h^2
	vinserti128 $1, XMM(BUILD_FIRST), YMM(HI), YMM(BUILD_FIRST) // h^2, h
	.set	VL, 32
.if LEVEL == AVX512
	vinserti128 $1, XMM(HI), YMM(HI), YMM(BUILD_FACTOR)	// h^2, h^2
	multiply BUILD_FIRST, BUILD_FACTOR			// h^4, h^3
	vinserti64x4 $1, YMM(BUILD_FIRST), ZMM(HI), ZMM(BUILD_FIRST)
	.set	VL, 64
.endif
	vstore	BUILD_FIRST, POWERS_END-VL(\hash)
	movl	$VL / 16, SC_POLYVAL_NPOWERS(\hash)
.Lhave\@:
.endif
.endm

/*
 * Goes on from there to a chunk's four vectors, and destroys the same. With n
 * blocks to a vector, the first holds h^n down to h.
 */
.macro	powers_for_chunk hash
	cmpl	$CHUNK / 16, SC_POLYVAL_NPOWERS(\hash)
	je	.Lhave\@
	.set	VL, WIDEST
	vload	POWERS_END-VL(\hash), BUILD_FIRST
	broadcast POWERS_END-VL(\hash), BUILD_FACTOR
	multiply BUILD_FIRST, BUILD_FACTOR		// second = first * h^n
	vstore	HI, POWERS_END-2*VL(\hash)
	vmov	HI, BUILD_SECOND
	broadcast POWERS_END-2*VL(\hash), BUILD_FACTOR
	multiply BUILD_FIRST, BUILD_FACTOR		// third = first * h^2n
	vstore	HI, POWERS_END-3*VL(\hash)
	multiply BUILD_SECOND, BUILD_FACTOR		// fourth = second * h^2n
	vstore	HI, POWERS_END-4*VL(\hash)
	movl	$CHUNK / 16, SC_POLYVAL_NPOWERS(\hash)
.Lhave\@:
.endm

/* ORDER = hash->ghash ? .Lreverse : .Lorders. Destroys %rax. */
.macro	hash_order hash
	mov	SC_POLYVAL_GHASH(\hash), %eax
	shl	$6, %eax
	lea	.Lorders(%rip), ORDER
	add	%rax, ORDER
.endm

/* Sets ORDER, and LO = Y. Destroys %rax, and sets VL to 16. */
.macro	hash_load hash
	hash_order \hash
	.set	VL, 16
	vload	SC_POLYVAL_ACC(\hash), LO
.endm

/* Saves Y from LO. Sets VL to 16. */
.macro	hash_store hash
	.set	VL, 16
	vstore	LO, SC_POLYVAL_ACC(\hash)
.endm

/*
 * Hashes vector \i, from 0 to 3, of the chunk at \src. Only the sum lives from
 * one vector to the next, so a cipher's steps may come between them.
 */
.macro	hash_vector hash, src, i
	.set	VL, WIDEST
	vload	\i*VL(\src), T0
	vmem	pshufb, (ORDER), T0, T0
	vload	POWERS_END-4*VL+\i*VL(\hash), T1
.if \i == 0
	vxor	LO, T0, T0			// Y ^ B[0]
	clmul_first T0, T1
.else
	clmul_add
.endif
.if \i == 3
	reduce
	sum_blocks HI, LO			// the new Y
.endif
.endm
