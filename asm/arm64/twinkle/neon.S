/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * Twinkle on one state with NEON.
 *
 * Register p holds lane p, in the form that asm/common/twinkle.inc describes.
 * v16..v25 hold the shuffles for rotations by 0..9 bytes, and the other six
 * registers are temporaries.
 */
#include <linux/linkage.h>
#include <linux/cfi_types.h>
#include "asm/common/twinkle.inc"
#include "asm/arm64/twinkle/vector.inc"

#define KEY	x0
#define IV	x1
#define OUT	x2
#define COUNT	w3
#define RC	x4
#define TABLES	x5

.section .rodata
.p2align 4

/* Read from start to end, once per call. */
.Ltables:
	.quad	0x00aa00aa00aa00aa, 0x0000cccc0000cccc, 0x00000000f0f0f0f0, 0
	iv_order 1
.irp step, 3, 5, 7
	iv_nibble_table \step, 0
	iv_nibble_table \step, 4
.endr

/* For each lane: the source of each byte, and the left shift that half rotates it. */
.irp p, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
.irp part, 0, 1
.irp m, 0, 1, 2, 3, 4, 0, 0, 0, 5, 6, 7, 8, 9, 0, 0, 0
	expand_byte \p, \m
.if \part == 0
	.byte	.Lsource
.else
	.byte	8 - .Lturn
.endif
.endr
.endr
.endr

.irp bytes, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9
	rotation_shuffle (8*\bytes)
.endr

.text

/* One of the three steps that transpose each 8x8 bit matrix in v16. */
.macro swap_diagonal mask, distance
	ushr	v4.2d, v16.2d, #\distance
	vxor	4, 4, 16
	vand	4, 4, \mask
	vxor	16, 16, 4
	shl	v4.2d, v4.2d, #\distance
	vxor	16, 16, 4
.endm

/* v16..v19 = the transposed IVs of steps 1, 3, 5 and 7 */
.macro transpose_iv
	ld4r	{v0.2d-v3.2d}, [TABLES], #32
	ldp	d16, d17, [IV]
	ldr	q3, [TABLES], #16
	zip1	v16.2d, v16.2d, v17.2d
	vshuffle 16, 16, 3
	swap_diagonal 0, 7
	swap_diagonal 1, 14
	swap_diagonal 2, 28
	movi	v0.16b, #0x0f
	ushr	v1.16b, v16.16b, #4
	vand	0, 0, 16
.irp r, 17, 18, 19
	ldp	q2, q3, [TABLES], #32
	vshuffle 2, 2, 0
	vshuffle 3, 3, 1
	vor	\r, 2, 3
.endr
.endm

/* XOR a key or a constant onto four lanes whose slots are consecutive. */
.macro add_four base, p0, p1, p2, p3
	ldp	q26, q27, [\base, #(16 * TWINKLE_SLOT(\p0))]
	ldp	q28, q29, [\base, #(16 * TWINKLE_SLOT(\p2))]
	vxor	\p0, \p0, 26
	vxor	\p1, \p1, 27
	vxor	\p2, \p2, 28
	vxor	\p3, \p3, 29
.endm

.macro add_lanes base
	add_four \base, 0, 8, 4, 12
	add_four \base, 1, 9, 5, 13
	add_four \base, 2, 10, 6, 14
	add_four \base, 3, 11, 7, 15
.endm

/* v0..v15 = Expand(IV) ^ K */
.macro expand
	transpose_iv
	movi	v20.16b, #8
.irp p, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
	ldp	q21, q22, [TABLES], #32
	tbl	v21.16b, {v16.16b-v19.16b}, v21.16b
	bytewise sub, 23, 22, 20
	bytewise ushl, 22, 21, 22
	bytewise ushl, 23, 21, 23
	vor	\p, 22, 23
.endr
	add_lanes KEY
.endm

/* The first half of a rotation of lane p, which arrives in register from. */
.macro rotate_bytes count, p, from
	rotations \p
.irp table, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25
.if \table == 16 + (\count >> 3)
	vshuffle \p, \from, \table
.endif
.endr
.endm

.macro rotate_bits count, p
	rotations \p
.if \count & 7
	ushr	v\p\().2d, v\p\().2d, #(\count & 7)
.endif
.endm

/* Lanes p0..p3 = registers r0..r3, rotated by .Lrot0 or .Lrot1. */
.macro rotate count, p0, p1, p2, p3, r0, r1, r2, r3
	rotate_bytes \count, \p0, \r0
	rotate_bytes \count, \p1, \r1
	rotate_bytes \count, \p2, \r2
	rotate_bytes \count, \p3, \r3
.irp p, \p0, \p1, \p2, \p3
	rotate_bits \count, \p
.endr
.endm

.macro sub_and_rotate lanes:vararg
	sbox	26, 27, 28, 29, \lanes
	rotate	.Lrot0, \lanes, 26, 27, 28, 29
.endm

.macro half_round
	sub_and_rotate 0, 1, 2, 3
	sub_and_rotate 4, 5, 6, 7
	sub_and_rotate 8, 9, 10, 11
	sub_and_rotate 12, 13, 14, 15
.endm

/* r0..r3 = Mix of lanes p0..p3, which are four apart. q0..q3 are those plus 11. */
.macro mix r0, r1, r2, r3, p0, p1, p2, p3, q0, q1, q2, q3
	vxor	\r3, \p3, \p0
	vxor	\r0, \p0, \p1
	vxor	\r1, \p1, \p2
	vxor	\r2, \p2, \p3
	vxor	\r3, \r3, \q3
	vxor	\r0, \r0, \q0
	vxor	\r1, \r1, \q1
	vxor	\r2, \r2, \q2
.endm

.macro mix_and_rotate p0, p1, p2, p3, others:vararg
	mix	\p0, \p1, \p2, 30, \p0, \p1, \p2, \p3, \others
	rotate	.Lrot1, \p0, \p1, \p2, \p3, \p0, \p1, \p2, 30
.endm

/* Lanes 0, 4, 8 and 12 are needed to the end, so their sums wait in v26..v29. */
.macro second_half
	mix	26, 27, 28, 29, 0, 4, 8, 12, 11, 15, 3, 7
	mix_and_rotate 3, 7, 11, 15, 14, 2, 6, 10
	mix_and_rotate 2, 6, 10, 14, 13, 1, 5, 9
	mix_and_rotate 1, 5, 9, 13, 12, 0, 4, 8
	rotate	.Lrot1, 0, 4, 8, 12, 26, 27, 28, 29
	add_lanes RC
.endm

.macro zip_pair size, lo, hi, x, y
	zip1	v\lo\().\size, v\x\().\size, v\y\().\size
	zip2	v\hi\().\size, v\x\().\size, v\y\().\size
.endm

/* r0..r4 = five 16-byte pieces of the state, from half of each of v0..v15. */
.macro gather_pieces zip, r0, r1, r2, r3, r4
	bytewise \zip, 16, 0, 8
	bytewise \zip, 17, 1, 9
	zip_pair 8h, 18, \r0, 16, 17
	bytewise \zip, 16, 2, 10
	bytewise \zip, 17, 3, 11
	zip_pair 8h, 19, \r1, 16, 17
	zip_pair 4s, \r2, \r3, 18, 19
	zip1	v\r4\().4s, v\r0\().4s, v\r1\().4s
	bytewise \zip, 16, 4, 12
	bytewise \zip, 17, 5, 13
	zip_pair 8h, 18, \r0, 16, 17
	bytewise \zip, 16, 6, 14
	bytewise \zip, 17, 7, 15
	zip_pair 8h, 19, \r1, 16, 17
	zip_pair 4s, 16, 17, 18, 19
	zip1	v18.4s, v\r0\().4s, v\r1\().4s
	zip_pair 2d, \r0, \r1, \r2, 16
	zip_pair 2d, \r2, \r3, \r3, 17
	zip1	v\r4\().2d, v\r4\().2d, v18.2d
.endm

.macro output_piece i, this, next
	ldr	q0, [KEY, #(TWINKLE_KEY_MASK + 16 * \i)]
	vxor3	0, \this, \next
	str	q0, [OUT, #(16 * \i)]
.endm

.macro output
	/* After this, byte m of register 8h + t is byte h of slice 8m + t. */
	swapbits_masks
	transpose8 0, 1, 2, 3, 4, 5, 6, 7
	transpose8 8, 9, 10, 11, 12, 13, 14, 15
	gather_pieces zip1, 20, 21, 22, 23, 24
	gather_pieces zip2, 25, 26, 27, 28, 29
	output_piece 0, 20, 21
	output_piece 1, 21, 22
	output_piece 2, 22, 23
	output_piece 3, 23, 24
	output_piece 4, 24, 25
	output_piece 5, 25, 26
	output_piece 6, 26, 27
	output_piece 7, 27, 28
	output_piece 8, 28, 29
.endm

/*
 * void twinkle_prf_neon(const struct twinkle_key *key, const u8 iv[16], u8 out[144],
 *			 unsigned int half_rounds)
 */
SYM_TYPED_FUNC_START(twinkle_prf_neon)
	address_of TABLES, .Ltables
	address_of RC, twinkle_rc
	expand
	ld1	{v16.16b-v19.16b}, [TABLES], #64
	ld1	{v20.16b-v23.16b}, [TABLES], #64
	ld1	{v24.16b-v25.16b}, [TABLES]

1:	half_round
	subs	COUNT, COUNT, #2
	b.lo	2f
	second_half
	add	RC, RC, #256
	b.ne	1b

2:	output
	ret
SYM_FUNC_END(twinkle_prf_neon)
