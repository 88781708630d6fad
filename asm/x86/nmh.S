/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * NMH as a pass of its own, over keystream that is already in memory. nmh.inc
 * has the method and the vector registers.
 */
#include "asm/x86/vector.inc"
#include "asm/x86/polyval.inc"
#include "asm/x86/nmh.inc"

#define SUM	%rdi
#define SRC	%rsi
#define KEYS	%rdx
#define LEN	%rcx
#define DST	%r8
#define DECRYPT	%r9b

	.text

/* Takes two vectors of \width bytes at a time, while LEN has that many. */
.macro	nmh_loop crypt, width
	jmp	.Ltest\@
.Lloop\@:
	.set	VL, \width
	nmh_vectors \crypt, DST, SRC, 0, KEYS, 0
	add	$2 * \width, SRC
.if \crypt
	add	$4 * \width, KEYS		// a pad and a hash key for each block
	add	$2 * \width, DST
.else
	add	$2 * \width, KEYS
.endif
	sub	$2 * \width, LEN
.Ltest\@:
	cmp	$2 * \width, LEN
	jae	.Lloop\@
.endm

/*
 * void sc_nmh_hash_LEVEL(u8 sum[32], const u8 *src, const u8 *keys, size_t len);
 * void sc_nmh_crypt_LEVEL(u8 sum[32], const u8 *src, const u8 *keys, size_t len,
 *			   u8 *dst, bool decrypt);
 *
 * len is a nonzero multiple of 32. The first hashes src under len bytes of keys.
 * The second, for which \crypt is set, reads 2 * len bytes of keys, encrypts or
 * decrypts src, and hashes the plaintext.
 */
.macro	nmh level, crypt
	.set	LEVEL, \level
	nmh_start \crypt, DECRYPT
.if LEVEL == AVX512
	nmh_loop \crypt, 64
.elseif LEVEL == AVX2
	nmh_loop \crypt, 32
.endif
	nmh_loop \crypt, 16
	nmh_finish SUM
	vreturn
.endm

SC_FUNC(sc_nmh_hash_aesni, nmh AESNI, crypt=0)
SC_FUNC(sc_nmh_hash_avx2, nmh AVX2, crypt=0)
SC_FUNC(sc_nmh_hash_avx512, nmh AVX512, crypt=0)
SC_FUNC(sc_nmh_crypt_aesni, nmh AESNI, crypt=1)
SC_FUNC(sc_nmh_crypt_avx2, nmh AVX2, crypt=1)
SC_FUNC(sc_nmh_crypt_avx512, nmh AVX512, crypt=1)
