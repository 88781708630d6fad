/* SPDX-License-Identifier: GPL-2.0-only */
/* The multiplications of NMH: the two functions of generic/nmh.h. */
#include "asm/x86/vector.inc"
#include "asm/x86/polyval.inc"

#define SUM	%rdi
#define SRC	%rsi
#define KEYS	%rdx
#define LEN	%rcx
#define DST	%r8

#define X0	6
#define X1	7
#define PAD	8	/* the keystream that encrypts */
#define OPENING	9	/* all ones when decrypting */

	.text

/* \x = vector \i of the plaintext, XORed with its hash keys */
.macro	keyed crypt, i, x
	vload	\i*VL(SRC), \x
.if \crypt
	vload	2*\i*VL(KEYS), T0
	vload	2*\i*VL+VL(KEYS), T1
	vunzip	T0, T1, PAD, T1
	vxor	PAD, \x, T0
	vstore	T0, \i*VL(DST)
.if LEVEL == AVX512
	vreg	pternlogd, OPENING, PAD, T1, 0x78
.else
	vreg	pand, OPENING, PAD, PAD
	vxor	PAD, T1, T1
.endif
.else
	vload	\i*VL(KEYS), T1
.endif
	vxor	T1, \x, \x
.endm

/* Takes two vectors of \width at a time for as long as it can. */
.macro	pairs crypt, width
	jmp	.Ltest\@
.Lloop\@:
	.set	VL, \width
	keyed	\crypt, 0, X0
	keyed	\crypt, 1, X1
	vunzip	X0, X1, T0, T1
	.set	VL, WIDEST
	clmul_add
	add	$2 * \width, SRC
	add	$(2 * \width) << \crypt, KEYS
.if \crypt
	add	$2 * \width, DST
.endif
	sub	$2 * \width, LEN
.Ltest\@:
	cmp	$2 * \width, LEN
	jae	.Lloop\@
.endm

.macro	add_to_sum shift, half, offset
	.set	VL, WIDEST
	vmem	\shift, $8, MID, T0
	vxor	T0, \half, \half
	sum_blocks \half, \half
	vload	\offset(SUM), T0
	vxor	T0, \half, \half
	vstore	\half, \offset(SUM)
.endm

.macro	nmh level, crypt
	.set	LEVEL, \level
	.set	VL, WIDEST
	clmul_clear
.if \crypt
	movzbl	%r9b, %eax
	neg	%eax
.if LEVEL == AESNI
	movd	%eax, %xmm9
	pshufd	$0, %xmm9, %xmm9
.elseif LEVEL == AVX2
	vmovd	%eax, %xmm9
	vpbroadcastd %xmm9, %ymm9
.else
	vpbroadcastd %eax, %zmm9
.endif
.endif
.if LEVEL == AVX512
	pairs	\crypt, 64
.elseif LEVEL == AVX2
	pairs	\crypt, 32
.endif
	pairs	\crypt, 16
	add_to_sum pslldq, LO, 0
	add_to_sum psrldq, HI, 16
	vreturn
.endm

SC_FUNC(sc_nmh_hash_aesni, nmh AESNI, 0)
SC_FUNC(sc_nmh_hash_avx2, nmh AVX2, 0)
SC_FUNC(sc_nmh_hash_avx512, nmh AVX512, 0)
SC_FUNC(sc_nmh_crypt_aesni, nmh AESNI, 1)
SC_FUNC(sc_nmh_crypt_avx2, nmh AVX2, 1)
SC_FUNC(sc_nmh_crypt_avx512, nmh AVX512, 1)
