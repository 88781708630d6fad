/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * For Twinkle's code that is assembled at more than one width, or is shared with
 * arm64: instructions on registers of VL bytes. VL is 64 for AVX-512, where some
 * instructions have other names, and 16 or 32 for AVX2. Destinations come last.
 */
#include <linux/cfi_types.h>
#include <linux/linkage.h>

#include "asm/x86/ternlog.h"

/* Gives register \first and those after it \names; NAME_x and NAME_y are the low parts. */
.macro	name_vectors	first, name, names:vararg
.irp n, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 20, 21, 22, 23, 24, 25, 26, 27
.if \n == \first
	.set	\name\()_x, %xmm\n
	.set	\name\()_y, %ymm\n
.if VL == 16
	.set	\name, %xmm\n
.elseif VL == 32
	.set	\name, %ymm\n
.else
	.set	\name, %zmm\n
.endif
.endif
.endr
.ifnb \names
	name_vectors	(\first + 1), \names
.endif
.endm

/* An instruction whose name takes \suffix in AVX-512 */
.macro	suffixed	insn, suffix, operands:vararg
.if VL == 64
	\insn\suffix	\operands
.else
	\insn		\operands
.endif
.endm

.macro	vmov	a, d
	suffixed	vmovdqa, 64, \a, \d
.endm

.macro	vxor	a, b, d
	suffixed	vpxor, q, \a, \b, \d
.endm

/* d ^= a ^ b */
.macro	vxor3	a, b, d
.if VL == 64
	vpternlogq	$TERN_XOR3, \a, \b, \d
.else
	vpxor		\b, \d, \d
	vpxor		\a, \d, \d
.endif
.endm

/* These need no suffix: only AVX2 uses the first three, in sbox_gates. */
#define vor		vpor
#define vand		vpand
#define vandn		vpandn
#define vshuffle	vpshufb

/*
 * (w, x, y, z) = Sub(a, b, c, d). With ternary logic that is eight gates, two
 * deep. Otherwise it destroys \a and \b.
 */
.macro	sbox	a, b, c, d, w, x, y, z
.if VL == 64
	vmovdqa64	\b, \w
	vmovdqa64	\c, \x
	vmovdqa64	\d, \y
	vmovdqa64	\a, \z
	vpternlogq	$TERN_XOR_ANDN, \d, \c, \z	// t = a ^ (d & ~c)
	vpternlogq	$TERN_XOR_AND, \c, \a, \y	// u = d ^ (a & c)
	vpternlogq	$TERN_MAJORITY, \d, \c, \w
	vpternlogq	$TERN_XOR_AND, \d, \a, \x
	vpternlogq	$TERN_B_XOR_ANDN, \b, \z, \y	// y = t ^ (b & ~u)
	vpternlogq	$TERN_XOR_AND, \z, \a, \w	// w = majority(b, c, d) ^ (a & t)
	vpternlogq	$TERN_XOR_ANDN, \b, \a, \x	// x = c ^ (a & d) ^ (b & ~a)
	vpternlogq	$TERN_XOR_ANDN, \c, \b, \z	// z = t ^ (c & ~b)
.else
	sbox_gates	\a, \b, \c, \d, \w, \x, \y, \z
.endif
.endm

/* The even fields of 1, 2 and 4 bits: the includer puts these at .Leven_fields. */
#define EVEN_FIELDS	0x55555555, 0x33333333, 0x0f0f0f0f

/* The includer's map names EVEN1, EVEN2 and EVEN4, and the temporaries SWAP0 and SWAP1. */
.macro	load_swap_masks
	vpbroadcastd	.Leven_fields(%rip), EVEN1
	vpbroadcastd	.Leven_fields + 4(%rip), EVEN2
	vpbroadcastd	.Leven_fields + 8(%rip), EVEN4
.endm

/* The odd \n-bit fields of \x trade places with the even ones of \y. */
.macro	swap_bits	n, x, y
	vpsrlq		$\n, \x, SWAP0
.if VL == 64
	vpsllq		$\n, \y, SWAP1
	vpternlogq	$TERN_TAKE, EVEN\n, SWAP0, \y
	vpternlogq	$TERN_KEEP, EVEN\n, SWAP1, \x
.else
	vpxor		\y, SWAP0, SWAP0
	vpand		EVEN\n, SWAP0, SWAP0		// where the two fields differ
	vpxor		SWAP0, \y, \y
	vpsllq		$\n, SWAP0, SWAP0
	vpxor		SWAP0, \x, \x
.endif
.endm
