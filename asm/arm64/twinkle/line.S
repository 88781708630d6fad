/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * What Twinkle does to the data: the keystream XOR, and on PMULL Twinkle-AE's hash
 *
 *	H = sum of M[i] * K'[i]
 *
 * over the tag-sized pieces of a line M and of the hash key K'. The products are
 * summed first and reduced once.
 */
#include "asm/arm64/common.inc"

/* The keystream XOR */
#define DST		x0
#define SRC		x1
#define STREAM		x2
	name_vectors	0, TEXT0, TEXT1, STREAM0, STREAM1
/* The hashes */
#define TAG		x0
#define KEY		x1
#define LINE		x2
#define SEALED		x4	/* or 0 */
#define KEYSTREAM	x5
#define TMP		x6
	name_vectors	0, SUM_LO, SUM_MID, SUM_HI	// GF(2^128): the terms in 1, x^64, x^128
	name_vectors	0, SUM_EVEN, SUM_ODD		// GF(2^64): the terms of even and odd i
	name_vectors	1, FOLD0, FOLD1			// once SUM_ODD is spent
	name_vectors	3, MODULUS			// without its leading term
	name_vectors	4, KEY_PIECES, LINE_PIECES, PRODUCT0, PRODUCT1
	name_vectors	16, ZERO
/* Both */
#define LEN		w3

	set_level	LEVEL_CE

/*
 * Loads the next 16 bytes of K' and M, and when sealing encrypts those of M from
 * the register. Sets Z if they are the last.
 */
.macro	load_pieces
	ldr		KEY_PIECES_q, [KEY], #16
	ldr		LINE_PIECES_q, [LINE], #16
	cbz		SEALED, .Lloaded\@
	ldr		PRODUCT0_q, [KEYSTREAM], #16
	xor		PRODUCT0, PRODUCT0, LINE_PIECES
	str		PRODUCT0_q, [SEALED], #16
.Lloaded\@:
	subs		LEN, LEN, #16
.endm

/* \lo += the product of the pieces' low halves; \hi += that of their high halves */
.macro	add_products	lo, hi
	pmull		PRODUCT0.1q, KEY_PIECES.1d, LINE_PIECES.1d
	pmull2		PRODUCT1.1q, KEY_PIECES.2d, LINE_PIECES.2d
	xor		\lo, \lo, PRODUCT0
	xor		\hi, \hi, PRODUCT1
.endm

/* \low += \high * x^64, modulo x^128 + MODULUS */
.macro	fold	low, high
	pmull2		PRODUCT0.1q, \high\().2d, MODULUS.2d
	vext		PRODUCT1, ZERO, \high, 8
	xor		\low, \low, PRODUCT1
	xor		\low, \low, PRODUCT0
.endm

	.text

/*
 * void twinkle_xor_stream_neon(u8 *dst, const u8 *src, const u8 *stream, unsigned int len);
 *
 * dst = src ^ stream. len is a multiple of 16, and may be 0. dst may be either input.
 */
SYM_TYPED_FUNC_START(twinkle_xor_stream_neon)
	tbz		LEN, #4, .Lnext_pair
	ldr		TEXT0_q, [SRC], #16
	ldr		STREAM0_q, [STREAM], #16
	xor		TEXT0, TEXT0, STREAM0
	str		TEXT0_q, [DST], #16
	b		.Lnext_pair
.Lpair:
	ldp		TEXT0_q, TEXT1_q, [SRC], #32
	ldp		STREAM0_q, STREAM1_q, [STREAM], #32
	xor		TEXT0, TEXT0, STREAM0
	xor		TEXT1, TEXT1, STREAM1
	stp		TEXT0_q, TEXT1_q, [DST], #32
.Lnext_pair:
	subs		LEN, LEN, #32
	b.hs		.Lpair
	ret
SYM_FUNC_END(twinkle_xor_stream_neon)

/*
 * void twinkle_hash64_ce(u8 tag[8], const u8 *key, const u8 *line, unsigned int len,
 *			  u8 *sealed, const u8 *keystream);
 *
 * tag ^= H in GF(2^64). line and key have len bytes, 64 or 128. Unless
 * sealed is NULL, sealed = line ^ keystream too. sealed may be line.
 */
SYM_TYPED_FUNC_START(twinkle_hash64_ce)
	ldr		SUM_EVEN_d, [TAG]		// T = mask ^ H
	movi		SUM_ODD.16b, #0
.Lpieces64:
	load_pieces
	add_products	SUM_EVEN, SUM_ODD		// M[i] * K'[i]
	b.ne		.Lpieces64

	/* The modulus has degree 4, so folding the high half leaves four bits to fold again. */
	mov		TMP, #0x1b			// x^64 = x^4 + x^3 + x + 1
	dup		MODULUS.2d, TMP
	xor		SUM_EVEN, SUM_EVEN, SUM_ODD
	pmull2		FOLD0.1q, SUM_EVEN.2d, MODULUS.2d
	pmull2		FOLD1.1q, FOLD0.2d, MODULUS.2d
	xor		SUM_EVEN, SUM_EVEN, FOLD0
	xor		SUM_EVEN, SUM_EVEN, FOLD1
	str		SUM_EVEN_d, [TAG]
	ret
SYM_FUNC_END(twinkle_hash64_ce)

/*
 * void twinkle_hash128_ce(u8 tag[16], const u8 *key, const u8 *line, unsigned int len,
 *			  u8 *sealed, const u8 *keystream);
 *
 * tag ^= H in GF(2^128). line and key have len bytes, 64 or 128. Unless
 * sealed is NULL, sealed = line ^ keystream too. sealed may be line.
 */
SYM_TYPED_FUNC_START(twinkle_hash128_ce)
	ldr		SUM_LO_q, [TAG]			// T = mask ^ H
	movi		SUM_MID.16b, #0
	movi		SUM_HI.16b, #0
	movi		ZERO.16b, #0
.Lpieces128:
	/* M[i] * K'[i], as the four products of their halves */
	load_pieces
	add_products	SUM_LO, SUM_HI
	vext		KEY_PIECES, KEY_PIECES, KEY_PIECES, 8
	add_products	SUM_MID, SUM_MID
	b.ne		.Lpieces128

	mov		TMP, #0x87			// x^128 = x^7 + x^2 + x + 1
	dup		MODULUS.2d, TMP
	fold		SUM_MID, SUM_HI
	fold		SUM_LO, SUM_MID
	str		SUM_LO_q, [TAG]
	ret
SYM_FUNC_END(twinkle_hash128_ce)
