/* SPDX-License-Identifier: GPL-2.0-only */
/* What LowMC's two x86 files share: the general registers, and the loop over groups. */
#include <linux/cfi_types.h>
#include <linux/linkage.h>

#include "asm/common/lowmc.inc"

/* lowmc_mul_*() */
.set	SUM,		%rdi
.set	ROWS,		%rsi
.set	INPUT,		%rdx
.set	PANELS,		%r8d
.set	PARITIES,	%eax
.set	DONE,		%eax	// AVX2: bytes of the input
.set	DONE64,		%rax
.set	PANEL_SIZE,	%r9d	// AVX-512
.set	PANEL_SIZE64,	%r9

/* lowmc_sliced_mul_*() */
.set	OUT,		%rdi
.set	IN,		%rsi
.set	MATRIX,		%rdx
.set	OUT_LEFT,	%eax	// bytes of a block

/* lowmc_sliced_encrypt_*(), lowmc_sliced_decrypt_*() and lowmc_transpose_*() */
.set	STATE,		%rdi	// y
.set	GROUP,		%rsi	// moves through T, C and E
.set	KEY,		%rdx	// k
.set	COUNT,		%r8d
.set	BACK,		%eax
.set	BACK64,		%rax

/* All of them */
.set	BYTES,		%ecx
/* A pass over a sliced state: where it is, and the bytes of a block still to go */
.set	CURSOR,		%r9
.set	LEFT,		%r10d

/* Moves on from the end of a group, to \again, or returns after the last. */
.macro	next_group	decrypt, again
.if \decrypt
	/* Decryption runs backwards, so step over this group and the one before. */
	imul		$128, BYTES, BACK
	add		$2 * LOWMC_COUPLING_SIZE, BACK
	sub		BACK64, GROUP
	sub		$4, KEY
.else
	add		$4, KEY
.endif
	dec		COUNT
	jnz		\again
	vzeroupper
	RET
.endm
