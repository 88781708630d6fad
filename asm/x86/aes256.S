/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * sc_aes256_fn of generic/aes256.h. One block gains nothing from wider
 * registers, so this serves every x86 level.
 */
#include <linux/cfi_types.h>
#include <linux/linkage.h>

#include "generic/aes256.h"

#define AES	%rdi
#define DST	%rsi
#define SRC	%rdx

/* SSE's memory operands must be aligned, so each key goes through a register. */
.macro	one_block keys, round, last_round
	movdqu	(SRC), %xmm0
	.set	.Lround, 0
.rept SC_AES256_ROUNDS + 1
	movdqu	\keys + 16 * .Lround(AES), %xmm1
.if .Lround == 0
	pxor	%xmm1, %xmm0
.elseif .Lround < SC_AES256_ROUNDS
	\round	%xmm1, %xmm0
.else
	\last_round %xmm1, %xmm0
.endif
	.set	.Lround, .Lround + 1
.endr
	movdqu	%xmm0, (DST)
	RET
.endm

	.text

SYM_TYPED_FUNC_START(sc_aes256_encrypt_aesni)
	one_block SC_AES256_ENCRYPT, aesenc, aesenclast
SYM_FUNC_END(sc_aes256_encrypt_aesni)

SYM_TYPED_FUNC_START(sc_aes256_decrypt_aesni)
	one_block SC_AES256_DECRYPT, aesdec, aesdeclast
SYM_FUNC_END(sc_aes256_decrypt_aesni)
