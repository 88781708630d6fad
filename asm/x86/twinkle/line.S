/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * What Twinkle does to the data: the keystream XOR, and Twinkle-AE's hash
 *
 *	H = sum of M[i] * K'[i]
 *
 * over the tag-sized pieces of a line M and of the hash key K'. The products are
 * summed first and reduced once. The AVX2 hash needs PCLMULQDQ, and so works on
 * 16 bytes at a time; the AVX-512 one needs VPCLMULQDQ.
 */
#include "asm/x86/twinkle/vector.inc"

/* The keystream XOR */
#define DST		%rdi
#define SRC		%rsi
#define STREAM		%rdx
#define DONE		%eax
#define DONE64		%rax
#define WHOLE		%r8d	/* the bytes that fill whole registers */
/* The hashes */
#define TAG		%rdi
#define KEY		%rsi
#define LINE		%rdx
#define SEALED		%r8	/* or 0 */
#define KEYSTREAM	%r9
/* Both */
#define LEN		%ecx
#define LEN64		%rcx

.macro	set_width	bytes
	.set		VL, \bytes
	name_vectors	0, TEXT
	name_vectors	0, SUM_LO, SUM_MID, SUM_HI	// the terms in 1, x^64 and x^128
	name_vectors	1, FOLD0, FOLD1			// once SUM_MID and SUM_HI are spent
	name_vectors	3, MODULUS			// without its leading term
	name_vectors	4, KEY_PIECES, LINE_PIECES, PRODUCT0, PRODUCT1
	name_vectors	4, MASK				// the tag's, once the key is spent
.endm

	.section .rodata
	.p2align 3
.Lmodulus64:
	.quad	0x1b			// x^64 = x^4 + x^3 + x + 1
.Lmodulus128:
	.quad	0x87			// x^128 = x^7 + x^2 + x + 1

.macro	xor_stream	width
	set_width	\width
	xor		DONE, DONE
	mov		LEN, WHOLE
	and		$-VL, WHOLE
	jz		.Lrest\@
.Lwhole\@:
	suffixed	vmovdqu, 64, (SRC,DONE64), TEXT
	suffixed	vpxor, q, (STREAM,DONE64), TEXT, TEXT
	suffixed	vmovdqu, 64, TEXT, (DST,DONE64)
	add		$VL, DONE
	cmp		WHOLE, DONE
	jb		.Lwhole\@
.Lrest\@:
	cmp		LEN, DONE
	jae		.Ldone\@
	vmovdqu		(SRC,DONE64), TEXT_x
	vpxor		(STREAM,DONE64), TEXT_x, TEXT_x
	vmovdqu		TEXT_x, (DST,DONE64)
	add		$16, DONE
	jmp		.Lrest\@
.Ldone\@:
	vzeroupper
	RET
.endm

/*
 * Loads the last VL bytes that are left of K' and M, and when sealing encrypts
 * those of M from the register. Sets ZF if no more are left.
 */
.macro	load_pieces
	sub		$VL, LEN
	suffixed	vmovdqu, 64, (KEY,LEN64), KEY_PIECES
	suffixed	vmovdqu, 64, (LINE,LEN64), LINE_PIECES
	test		SEALED, SEALED
	jz		.Lloaded\@
	suffixed	vpxor, q, (KEYSTREAM,LEN64), LINE_PIECES, PRODUCT0
	suffixed	vmovdqu, 64, PRODUCT0, (SEALED,LEN64)
.Lloaded\@:
	test		LEN, LEN
.endm

/* SUM_LO_x = the XOR of the 128-bit parts of SUM_LO */
.macro	sum_parts
.if VL == 64
	vextracti64x4	$1, SUM_LO, FOLD0_y
	vpxor		FOLD0_y, SUM_LO_y, SUM_LO_y
	vextracti128	$1, SUM_LO_y, FOLD0_x
	vpxor		FOLD0_x, SUM_LO_x, SUM_LO_x
.endif
.endm

.macro	hash64	width
	set_width	\width
	vpxor		SUM_LO_x, SUM_LO_x, SUM_LO_x
.Lpieces\@:
	load_pieces
	vpclmulqdq	$0x00, KEY_PIECES, LINE_PIECES, PRODUCT0	// M[i] * K'[i], even i
	vpclmulqdq	$0x11, KEY_PIECES, LINE_PIECES, PRODUCT1	// odd i
	vxor3		PRODUCT1, PRODUCT0, SUM_LO
	jnz		.Lpieces\@
	sum_parts

	/* The modulus has degree 4, so folding the high half leaves four bits to fold again. */
	vmovq		.Lmodulus64(%rip), MODULUS_x
	vmovq		(TAG), MASK_x
	vpclmulqdq	$0x01, MODULUS_x, SUM_LO_x, FOLD0_x
	vpclmulqdq	$0x01, MODULUS_x, FOLD0_x, FOLD1_x
	vpxor		MASK_x, SUM_LO_x, SUM_LO_x			// T = H ^ mask
	vpxor		FOLD0_x, SUM_LO_x, SUM_LO_x
	vpxor		FOLD1_x, SUM_LO_x, SUM_LO_x
	vmovq		SUM_LO_x, (TAG)
	vzeroupper
	RET
.endm

/* \low += \high * x^64, modulo x^128 + MODULUS */
.macro	fold	high, low
	vpclmulqdq	$0x01, MODULUS, \high, PRODUCT0
	vpslldq		$8, \high, PRODUCT1
	vxor3		PRODUCT1, PRODUCT0, \low
.endm

.macro	hash128	width
	set_width	\width
	vpxor		SUM_LO_x, SUM_LO_x, SUM_LO_x
	vpxor		SUM_MID_x, SUM_MID_x, SUM_MID_x
	vpxor		SUM_HI_x, SUM_HI_x, SUM_HI_x
.Lpieces\@:
	/* M[i] * K'[i], as the four products of their halves */
	load_pieces
	vpclmulqdq	$0x11, KEY_PIECES, LINE_PIECES, PRODUCT0
	vxor		PRODUCT0, SUM_HI, SUM_HI
	vpclmulqdq	$0x01, KEY_PIECES, LINE_PIECES, PRODUCT0
	vpclmulqdq	$0x10, KEY_PIECES, LINE_PIECES, PRODUCT1
	vxor3		PRODUCT1, PRODUCT0, SUM_MID
	vpclmulqdq	$0x00, KEY_PIECES, LINE_PIECES, PRODUCT0
	vxor		PRODUCT0, SUM_LO, SUM_LO
	jnz		.Lpieces\@

	vpbroadcastq	.Lmodulus128(%rip), MODULUS
	fold		SUM_HI, SUM_MID
	fold		SUM_MID, SUM_LO
	sum_parts
	vpxor		(TAG), SUM_LO_x, SUM_LO_x			// T = H ^ mask
	vmovdqu		SUM_LO_x, (TAG)
	vzeroupper
	RET
.endm

	.text

/*
 * void twinkle_xor_stream_avx2(u8 *dst, const u8 *src, const u8 *stream, unsigned int len);
 *
 * dst = src ^ stream. len is a multiple of 16, and may be 0. dst may be either input.
 */
SYM_TYPED_FUNC_START(twinkle_xor_stream_avx2)
	xor_stream	32
SYM_FUNC_END(twinkle_xor_stream_avx2)

/*
 * void twinkle_hash64_avx2(u8 tag[8], const u8 *key, const u8 *line, unsigned int len,
 *			    u8 *sealed, const u8 *keystream);
 *
 * tag ^= H in GF(2^64). line and key have len bytes, 64 or 128. Unless
 * sealed is NULL, sealed = line ^ keystream too. sealed may be line.
 */
SYM_TYPED_FUNC_START(twinkle_hash64_avx2)
	hash64		16
SYM_FUNC_END(twinkle_hash64_avx2)

/*
 * void twinkle_hash128_avx2(u8 tag[16], const u8 *key, const u8 *line, unsigned int len,
 *			    u8 *sealed, const u8 *keystream);
 *
 * tag ^= H in GF(2^128). line and key have len bytes, 64 or 128. Unless
 * sealed is NULL, sealed = line ^ keystream too. sealed may be line.
 */
SYM_TYPED_FUNC_START(twinkle_hash128_avx2)
	hash128		16
SYM_FUNC_END(twinkle_hash128_avx2)

/* The prototype and contract of twinkle_xor_stream_avx2() */
SYM_TYPED_FUNC_START(twinkle_xor_stream_avx512)
	xor_stream	64
SYM_FUNC_END(twinkle_xor_stream_avx512)

/* The prototype and contract of twinkle_hash64_avx2() */
SYM_TYPED_FUNC_START(twinkle_hash64_avx512)
	hash64		64
SYM_FUNC_END(twinkle_hash64_avx512)

/* The prototype and contract of twinkle_hash128_avx2() */
SYM_TYPED_FUNC_START(twinkle_hash128_avx512)
	hash128		64
SYM_FUNC_END(twinkle_hash128_avx512)
