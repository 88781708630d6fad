/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * LowMC with plain NEON: the matrix product for one block, and a kernel for 16.
 * generic/lowmc/sliced.h has the algorithm and the layout of the tables.
 *
 * The kernel is bit-sliced. A byte holds one bit of eight blocks, so a register
 * holds 16 bits of them. Two such sets run side by side, to share the unpacking
 * of the matrices and to fill each other's waits for the S-boxes.
 *
 * It multiplies by the method of the four Russians, with tbl used the other way
 * round from usual. The table is the data: all 16 sums of four state bits. The
 * indices are the matrix: the matching four bits of 16 rows. So the matrices
 * need no expanding, and one tbl does a 16 x 4 product.
 */
#include <linux/linkage.h>
#include <linux/cfi_types.h>

#include "asm/common/lowmc.inc"

.section .rodata
.balign 16
	lowmc_shuffles	1

.text

.macro	locate	reg, symbol
	adrp	\reg, \symbol
	add	\reg, \reg, :lo12:\symbol
.endm

/*
 * void lowmc_mul_neon(u8 *sum, const u8 *matrix, const u8 *x,
 *		       unsigned int bytes, unsigned int panels);
 */
SYM_TYPED_FUNC_START(lowmc_mul_neon)
	locate	x5, .Lkey_bits
	ld1	{v2.16b}, [x5]
	movi	v3.16b, #1
.Lnext_panel:
	movi	v0.16b, #0
	movi	v1.16b, #0
	mov	x5, x2
	mov	w6, w3
.Lnext_bytes:
	ld4r	{v4.16b-v7.16b}, [x5], #4
	ld1	{v16.16b-v19.16b}, [x1], #64
	ld1	{v20.16b-v23.16b}, [x1], #64
	and	v16.16b, v16.16b, v4.16b
	and	v17.16b, v17.16b, v4.16b
	and	v18.16b, v18.16b, v5.16b
	and	v19.16b, v19.16b, v5.16b
	and	v20.16b, v20.16b, v6.16b
	and	v21.16b, v21.16b, v6.16b
	and	v22.16b, v22.16b, v7.16b
	and	v23.16b, v23.16b, v7.16b
	eor	v16.16b, v16.16b, v18.16b
	eor	v17.16b, v17.16b, v19.16b
	eor	v20.16b, v20.16b, v22.16b
	eor	v21.16b, v21.16b, v23.16b
	eor	v16.16b, v16.16b, v20.16b
	eor	v17.16b, v17.16b, v21.16b
	eor	v0.16b, v0.16b, v16.16b
	eor	v1.16b, v1.16b, v17.16b
	subs	w6, w6, #4
	b.ne	.Lnext_bytes

	/* Put each row's parity in its own bit, and add up each eight. */
.irp sum, v0, v1
	cnt	\sum\().16b, \sum\().16b
	cmtst	\sum\().16b, \sum\().16b, v3.16b
	and	\sum\().16b, \sum\().16b, v2.16b
.endr
	addp	v0.16b, v0.16b, v1.16b
	addp	v0.16b, v0.16b, v0.16b
	addp	v0.8b, v0.8b, v0.8b
	ldr	s1, [x0]
	eor	v0.8b, v0.8b, v1.8b
	str	s0, [x0], #4
	subs	w4, w4, #1
	b.ne	.Lnext_panel
	ret
SYM_FUNC_END(lowmc_mul_neon)

/*
 * Names end in the set, 0 or 1. V and D have two halves. Outside the S-boxes,
 * V holds any sum. The tables for D's second half take D's own place.
 */
	V0_0	.req	v0
	V0_1	.req	v1
	V1_0	.req	v2
	V1_1	.req	v3
/* The sums for each nibble of a four-byte row */
	SUMS0_0	.req	v4
	SUMS0_1	.req	v5
	SUMS1_0	.req	v6
	SUMS1_1	.req	v7
	SUMS2_0	.req	v8
	SUMS2_1	.req	v9
	SUMS3_0	.req	v10
	SUMS3_1	.req	v11
	SUMS4_0	.req	v12
	SUMS4_1	.req	v13
	SUMS5_0	.req	v14
	SUMS5_1	.req	v15
	SUMS6_0	.req	v16
	SUMS6_1	.req	v17
	SUMS7_0	.req	v18
	SUMS7_1	.req	v19
	D0_0	.req	v16
	D0_1	.req	v17
	D1_0	.req	v18
	D1_1	.req	v19
	TMP0	.req	v20
	TMP1	.req	v21
	TMP2	.req	v22
	NIBBLE	.req	v23
/* .Lspread; during the S-boxes, .Lwith */
	K0	.req	v24
	K1	.req	v25
	K2	.req	v26
	K3	.req	v27
	STRETCH0 .req	v28
	STRETCH1 .req	v29
	STRETCH2 .req	v30
	STRETCH3 .req	v31

	BYTES	.req	w3
	CURSOR	.req	x5
	LEFT	.req	w6
	SPREAD	.req	x7
	ADDR	.req	x8

/* Only in user space does the caller expect v8 to v15 to be kept. */
.macro	enter
#ifndef __KERNEL__
	stp	d8, d9, [sp, #-64]!
	stp	d10, d11, [sp, #16]
	stp	d12, d13, [sp, #32]
	stp	d14, d15, [sp, #48]
#endif
	locate	SPREAD, .Lspread
	mov	ADDR, SPREAD
	ld1	{K0.16b-K3.16b}, [ADDR], #64
	ld1	{STRETCH0.16b-STRETCH3.16b}, [ADDR]
	movi	NIBBLE.16b, #15
.endm

.macro	leave
#ifndef __KERNEL__
	ldp	d10, d11, [sp, #16]
	ldp	d12, d13, [sp, #32]
	ldp	d14, d15, [sp, #48]
	ldp	d8, d9, [sp], #64
#endif
	ret
.endm

.macro	make_table	table, nibble
	tbl	\table\().16b, {TMP0.16b}, STRETCH\nibble\().16b
	dup	TMP2.4s, TMP1.s[\nibble]
	eor	\table\().16b, \table\().16b, TMP2.16b
.endm

/*
 * Makes four tables of sums for the 16 bits in \x, which may be one of them.
 * The sums of each nibble's first two bits, and of its last two, are made for
 * all four nibbles at once; a table is every combination of the two.
 */
.macro	make_set_sums	x, t0, t1, t2, t3
	tbl	TMP0.16b, {\x\().16b}, K0.16b
	tbl	TMP2.16b, {\x\().16b}, K1.16b
	eor	TMP0.16b, TMP0.16b, TMP2.16b
	tbl	TMP1.16b, {\x\().16b}, K2.16b
	tbl	TMP2.16b, {\x\().16b}, K3.16b
	eor	TMP1.16b, TMP1.16b, TMP2.16b
	make_table \t0, 0
	make_table \t1, 1
	make_table \t2, 2
	make_table \t3, 3
.endm

.macro	make_sums	x, t0, t1, t2, t3
	make_set_sums \x\()_0, \t0\()_0, \t1\()_0, \t2\()_0, \t3\()_0
	make_set_sums \x\()_1, \t0\()_1, \t1\()_1, \t2\()_1, \t3\()_1
.endm

/* Adds the entries of \sums that \index selects to \sum, in both sets. */
.macro	look_up	sum, sums, index
	tbl	TMP2.16b, {\sums\()_0.16b}, \index\().16b
	tbl	\index\().16b, {\sums\()_1.16b}, \index\().16b
	eor	\sum\()_0.16b, \sum\()_0.16b, TMP2.16b
	eor	\sum\()_1.16b, \sum\()_1.16b, \index\().16b
.endm

/* Adds a 32 x 8 product to V, given the tables for its two nibbles. */
.macro	add_product	panel, high, low
.irp half, V0, V1
	ld1	{TMP0.16b}, [\panel], #16
	ushr	TMP1.16b, TMP0.16b, #4
	and	TMP0.16b, TMP0.16b, NIBBLE.16b
	look_up	\half, \high, TMP1
	look_up	\half, \low, TMP0
.endr
.endm

/* Adds the product of the panel at \panel and \state to V; advances \panel. */
.macro	add_panel	panel, state
	mov	CURSOR, \state
	mov	LEFT, BYTES
1:	ld1	{SUMS0_0.16b, SUMS0_1.16b}, [CURSOR], #32
	make_sums SUMS0, SUMS0, SUMS1, SUMS2, SUMS3
	add_product \panel, SUMS0, SUMS1
	add_product \panel, SUMS2, SUMS3
	subs	LEFT, LEFT, #2
	b.ne	1b
.endm

/*
 * void lowmc_sliced_mul_neon(u8 *out, const u8 *in, const u8 *matrix,
 *			      unsigned int bytes);
 */
SYM_TYPED_FUNC_START(lowmc_sliced_mul_neon)
	enter
	mov	w4, BYTES
.Lnext_rows:
.irp sum, V0_0, V0_1, V1_0, V1_1
	movi	\sum\().16b, #0
.endr
	add_panel x2, x1
	st1	{V0_0.16b-V1_1.16b}, [x0], #64
	subs	w4, w4, #4
	b.ne	.Lnext_rows
	leave
SYM_FUNC_END(lowmc_sliced_mul_neon)

	STATE	.req	x0
	GROUP	.req	x1
	KEY	.req	x2
	COUNT	.req	w4

/* Adds C_j D_j to \half of V. SUMS0 has the sums of D_j's bits, twice over. */
.macro	couple	half, byte, high
	add	ADDR, GROUP, #32 * \byte + 16 * \half
	ld1	{TMP0.16b}, [ADDR]
.if \high
	ushr	TMP0.16b, TMP0.16b, #3
.else
	and	TMP0.16b, TMP0.16b, NIBBLE.16b
.endif
	look_up	V\half, SUMS0, TMP0
.endm

/* Makes the table of sums of an S-box's difference, for one set. */
.macro	difference	sums, decrypt, v, a, b, c
	dup	TMP0.16b, \v\().b[\a]
	dup	TMP1.16b, \v\().b[\b]
	dup	TMP2.16b, \v\().b[\c]
	orr	\sums\().16b, TMP1.16b, TMP2.16b	/* b + c + bc */
	and	TMP2.16b, TMP2.16b, K1.16b
	and	TMP1.16b, TMP1.16b, K2.16b
	and	\sums\().16b, \sums\().16b, K0.16b
.if \decrypt
	bsl	TMP0.16b, TMP2.16b, TMP1.16b		/* ac, and b + ab */
.else
	bsl	TMP0.16b, TMP1.16b, TMP2.16b		/* ab, and c + ac */
.endif
	eor	\sums\().16b, \sums\().16b, TMP0.16b
.endm

/* See lowmc_sboxes. */
.macro	sbox	decrypt, half, j, a, b, c, byte, high, update0, update1
	difference SUMS0_0, \decrypt, V\half\()_0, \a, \b, \c
	difference SUMS0_1, \decrypt, V\half\()_1, \a, \b, \c
.if \update0
	couple	0, \byte, \high
.endif
.if \update1
	couple	1, \byte, \high
.endif
	add	ADDR, SPREAD, #.Lplace - .Lspread + 16 * \j
	ld1	{TMP0.16b}, [ADDR]
	look_up	D\half, SUMS0, TMP0
.endm

/* Sets a half of V to its key bits, given .Lkey_bits in TMP2, and of D to 0. */
.macro	start_half	half
	ld2r	{TMP0.8b, TMP1.8b}, [KEY], #2
	mov	TMP0.d[1], TMP1.d[0]
	cmtst	V\half\()_0.16b, TMP0.16b, TMP2.16b
	cmtst	V\half\()_1.16b, TMP0.16b, TMP2.16b
	movi	D\half\()_0.16b, #0
	movi	D\half\()_1.16b, #0
.endm

/*
 * void lowmc_sliced_{en,de}crypt_neon(u8 *state, const u8 *group,
 *				       const u8 *key, unsigned int bytes,
 *				       unsigned int count);
 */
.macro	rounds	decrypt
	enter
.Lnext_group\@:
	/* V = k + T y */
	add	ADDR, SPREAD, #.Lkey_bits - .Lspread
	ld1	{TMP2.16b}, [ADDR]
	start_half 0
	start_half 1
	add_panel GROUP, STATE

	add	ADDR, SPREAD, #.Lwith - .Lspread
	ld1	{K0.16b-K2.16b}, [ADDR]
	lowmc_sboxes \decrypt
	ld1	{K0.16b-K2.16b}, [SPREAD]
	add	GROUP, GROUP, #LOWMC_COUPLING_SIZE

	/* y = y + E D */
	make_sums D0, SUMS0, SUMS1, SUMS2, SUMS3
	make_sums D1, SUMS4, SUMS5, SUMS6, SUMS7
	mov	CURSOR, STATE
	mov	LEFT, BYTES
1:	ld1	{V0_0.16b-V1_1.16b}, [CURSOR]
	add_product GROUP, SUMS0, SUMS1
	add_product GROUP, SUMS2, SUMS3
	add_product GROUP, SUMS4, SUMS5
	add_product GROUP, SUMS6, SUMS7
	st1	{V0_0.16b-V1_1.16b}, [CURSOR], #64
	subs	LEFT, LEFT, #4
	b.ne	1b

.if \decrypt
	/* Back over this group and the one before */
	lsl	LEFT, BYTES, #7
	sub	GROUP, GROUP, LEFT, uxtw
	sub	GROUP, GROUP, #2 * LOWMC_COUPLING_SIZE
	sub	KEY, KEY, #8
.endif
	subs	COUNT, COUNT, #1
	b.ne	.Lnext_group\@
	leave
.endm

SYM_TYPED_FUNC_START(lowmc_sliced_encrypt_neon)
	rounds	0
SYM_FUNC_END(lowmc_sliced_encrypt_neon)

SYM_TYPED_FUNC_START(lowmc_sliced_decrypt_neon)
	rounds	1
SYM_FUNC_END(lowmc_sliced_decrypt_neon)
