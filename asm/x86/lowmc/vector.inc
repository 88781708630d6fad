/* SPDX-License-Identifier: GPL-2.0-only */
/* checkpatch-ignore: SPACING */
/* What LowMC's two x86 kernels share: their arguments and their outer loop. */
#ifndef _SC_ASM_X86_LOWMC_VECTOR_INC
#define _SC_ASM_X86_LOWMC_VECTOR_INC

#include <linux/linkage.h>
#include <linux/cfi_types.h>

#include "asm/common/lowmc.inc"

/* The arguments of a lowmc_sliced_rounds_t; a product has BYTES there too. */
.set	STATE,	%rdi
.set	GROUP,	%rsi
.set	KEY,	%rdx
.set	BYTES,	%ecx
.set	COUNT,	%r8d

/* A pass over the state: where it is, and the bytes of a block still to go */
.set	CURSOR,	%r9
.set	LEFT,	%r10d

/* Moves on from the end of a group, to \again, or returns after the last. */
.macro	next_group	decrypt, again
.if \decrypt
	/* Back over this group and the one before */
	imul		$128, BYTES, %eax
	add		$2 * LOWMC_COUPLING_SIZE, %eax
	sub		%rax, GROUP
	sub		$4, KEY
.else
	add		$4, KEY
.endif
	dec		COUNT
	jnz		\again
	vzeroupper
	RET
.endm

#endif /* _SC_ASM_X86_LOWMC_VECTOR_INC */
