/* SPDX-License-Identifier: GPL-2.0-only */
/* What Twinkle does to the data: the keystream XOR, and Twinkle-AE's hash on PMULL. */
#include <linux/linkage.h>
#include <linux/cfi_types.h>
#include "asm/arm64/twinkle/vector.inc"

.arch armv8-a+crypto
.text

/*
 * void twinkle_xor_stream_neon(u8 *dst, const u8 *src, const u8 *stream, unsigned int len)
 *
 * len is a multiple of 16.
 */
SYM_TYPED_FUNC_START(twinkle_xor_stream_neon)
	tbz	w3, #4, 2f
	ldr	q0, [x1], #16
	ldr	q2, [x2], #16
	vxor	0, 0, 2
	str	q0, [x0], #16
	b	2f
1:	ldp	q0, q1, [x1], #32
	ldp	q2, q3, [x2], #32
	vxor	0, 0, 2
	vxor	1, 1, 3
	stp	q0, q1, [x0], #32
2:	subs	w3, w3, #32
	b.hs	1b
	ret
SYM_FUNC_END(twinkle_xor_stream_neon)

#define TAG	x0
#define KEY	x1
#define LINE	x2
#define LEN	w3

/* Load 16 bytes of the key into v4 and of the line into v5. */
.macro load_pieces
	ldr	q4, [KEY], #16
	ldr	q5, [LINE], #16
	subs	LEN, LEN, #16
.endm

/* Add the product of the low halves of v4 and v5 to lo, and that of the high halves to hi. */
.macro add_products lo, hi
	pmull	v6.1q, v4.1d, v5.1d
	pmull2	v7.1q, v4.2d, v5.2d
	vxor	\lo, \lo, 6
	vxor	\hi, \hi, 7
.endm

.macro modulus low_terms
	mov	x4, #\low_terms
	dup	v3.2d, x4
.endm

/* void twinkle_hash64_pmull(u8 tag[8], const u8 *key, const u8 *line, unsigned int len) */
SYM_TYPED_FUNC_START(twinkle_hash64_pmull)
	ldr	d0, [TAG]
	movi	v1.16b, #0
1:	load_pieces
	add_products 0, 1
	b.ne	1b

	/* x^64 = 0x1b. The first product overflows by four bits, hence the second. */
	modulus	0x1b
	vxor	0, 0, 1
	pmull2	v1.1q, v0.2d, v3.2d
	pmull2	v2.1q, v1.2d, v3.2d
	vxor3	0, 1, 2
	str	d0, [TAG]
	ret
SYM_FUNC_END(twinkle_hash64_pmull)

/* low += high * x^64, where x^128 = 0x87 is in v3 and zero in v16. */
.macro fold low, high
	pmull2	v6.1q, v\high\().2d, v3.2d
	ext	v7.16b, v16.16b, v\high\().16b, #8
	vxor3	\low, 7, 6
.endm

/* void twinkle_hash128_pmull(u8 tag[16], const u8 *key, const u8 *line, unsigned int len) */
SYM_TYPED_FUNC_START(twinkle_hash128_pmull)
	/* v0, v1 and v2 sum the coefficients of 1, x^64 and x^128. */
	ldr	q0, [TAG]
	movi	v1.16b, #0
	movi	v2.16b, #0
	movi	v16.16b, #0
1:	load_pieces
	add_products 0, 2
	ext	v4.16b, v4.16b, v4.16b, #8
	add_products 1, 1
	b.ne	1b

	modulus	0x87
	fold	1, 2
	fold	0, 1
	str	q0, [TAG]
	ret
SYM_FUNC_END(twinkle_hash128_pmull)
