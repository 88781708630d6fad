/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * The instructions in which Twinkle's shared assembly is written. As it also
 * serves x86, these alone have their destinations last; asm/common/twinkle.inc
 * says what they do.
 */
#include "asm/arm64/common.inc"

.macro	vxor	a, b, d
	vop	eor, 16b, \d, \b, \a
.endm

.macro	vor	a, b, d
	vop	orr, 16b, \d, \b, \a
.endm

.macro	vand	a, b, d
	vop	and, 16b, \d, \b, \a
.endm

.macro	vandn	a, b, d
	vop	bic, 16b, \d, \a, \b
.endm

/* The includer's map names EVEN1 and EVEN2, and the temporaries SWAP0 and SWAP1. */
.macro	load_swap_masks
	movi	EVEN1.16b, #0x55
	movi	EVEN2.16b, #0x33
.endm

.macro	swap_bits	n, x, y
.if \n == 4
	/* A byte has just one field of each kind, so a shift and insert needs no mask. */
	vop	mov, 16b, SWAP0, \x
	vopi	sli, 16b, \x, \y, 4
	vopi	sri, 16b, \y, SWAP0, 4
.else
	vopi	ushr, 16b, SWAP0, \x, \n
	vopi	shl, 16b, SWAP1, \y, \n
	vop	bit, 16b, \y, SWAP0, EVEN\n
	vop	bif, 16b, \x, SWAP1, EVEN\n
.endif
.endm
