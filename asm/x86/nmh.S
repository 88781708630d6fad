/* SPDX-License-Identifier: GPL-2.0-only */
/* The multiplications of NMH: the two functions of generic/nmh.h. */
#include "asm/x86/vector.inc"
#include "asm/x86/polyval.inc"
#include "asm/x86/nmh.inc"

#define SUM	%rdi
#define SRC	%rsi
#define KEYS	%rdx
#define LEN	%rcx
#define DST	%r8

	.text

/* Takes two vectors of \width at a time for as long as it can. */
.macro	pairs crypt, width
	jmp	.Ltest\@
.Lloop\@:
	.set	VL, \width
	nmh_vectors \crypt, DST, SRC, 0, KEYS, 0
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

.macro	nmh level, crypt
	.set	LEVEL, \level
	nmh_start \crypt, %r9b
.if LEVEL == AVX512
	pairs	\crypt, 64
.elseif LEVEL == AVX2
	pairs	\crypt, 32
.endif
	pairs	\crypt, 16
	nmh_finish SUM
	vreturn
.endm

SC_FUNC(sc_nmh_hash_aesni, nmh AESNI, 0)
SC_FUNC(sc_nmh_hash_avx2, nmh AVX2, 0)
SC_FUNC(sc_nmh_hash_avx512, nmh AVX512, 0)
SC_FUNC(sc_nmh_crypt_aesni, nmh AESNI, 1)
SC_FUNC(sc_nmh_crypt_avx2, nmh AVX2, 1)
SC_FUNC(sc_nmh_crypt_avx512, nmh AVX512, 1)
