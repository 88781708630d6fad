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
#include "asm/arm64/common.inc"
#include "asm/common/lowmc.inc"
#include "asm/common/unwind.inc"

/* lowmc_mul_neon() */
#define SUM		x0
#define ROWS		x1
#define INPUT		x2
#define PANELS		w4
/* lowmc_sliced_mul_neon() */
#define OUT		x0
#define IN		x1
#define MATRIX		x2
#define OUT_LEFT	w4	/* bytes of a block */
/* lowmc_sliced_encrypt_neon() and lowmc_sliced_decrypt_neon() */
#define STATE		x0	/* y */
#define GROUP		x1	/* moves through T, C and E */
#define KEY		x2	/* k */
#define COUNT		w4
/* All of them */
#define BYTES		w3
#define CURSOR		x5	/* a pass over the input: where it is, */
#define LEFT		w6	/* and the bytes of a block still to go */
#define CONSTANTS	x7	/* .Lspread, the first of them */
#define ADDR		x8

/* One block: a byte for each row of a panel, whose parity is that row's product */
	name_vectors	0, ACC0, ACC1, BYTE_BITS, ONE
	name_vectors	1, OLD_SUM
	ACC0_s		.req s0
	OLD_SUM_s	.req s1
	name_vectors	4, BYTE0, BYTE1, BYTE2, BYTE3		// of x, 16 times each
/* Those four bytes of rows 0 to 15, and of rows 16 to 31 */
	name_vectors	16, TOP0, BOTTOM0, TOP1, BOTTOM1, TOP2, BOTTOM2, TOP3, BOTTOM3

/* The kernel. A name ends in its set. Outside the S-boxes, the halves of V hold any sum. */
	name_vectors	0, V0_0, V0_1, V1_0, V1_1
/* The table of sums for each nibble of a four-byte row. The last two replace D. */
	name_vectors	4, SUMS0_0, SUMS0_1, SUMS1_0, SUMS1_1, SUMS2_0, SUMS2_1, SUMS3_0, SUMS3_1
	name_vectors	12, SUMS4_0, SUMS4_1, SUMS5_0, SUMS5_1, SUMS6_0, SUMS6_1, SUMS7_0, SUMS7_1
	name_vectors	16, D0_0, D0_1, D1_0, D1_1
	name_vectors	20, TMP0, TMP1, TMP2, NIBBLE
	name_vectors	24, SPREAD0, SPREAD1, SPREAD2, SPREAD3
	name_vectors	28, STRETCH0, STRETCH1, STRETCH2, STRETCH3
/* During an S-box: the table of sums of D_j's three bits, twice over, and the bits of V_j */
	name_vectors	4, DIFF_0, DIFF_1
	name_vectors	20, BIT_A, BIT_B, BIT_C
	name_vectors	24, WITH_A, WITH_B, WITH_C

	.set	VL, 16
	.section .rodata
	.balign	16
	lowmc_shuffles

/* Starts a kernel. Only in user space does the caller expect v8 to v15 to be kept. */
.macro	enter
#ifndef __KERNEL__
	stp		d8, d9, [sp, #-64]!
	CFI_STACK(64)
	stp		d10, d11, [sp, #16]
	stp		d12, d13, [sp, #32]
	stp		d14, d15, [sp, #48]
.irp n, 8, 9, 10, 11, 12, 13, 14, 15
	CFI(.cfi_rel_offset d\n, 8 * (\n - 8))
.endr
#endif
	address		CONSTANTS, .Lspread
	mov		ADDR, CONSTANTS
	ld1		{SPREAD0.16b-SPREAD3.16b}, [ADDR], #64
	ld1		{STRETCH0.16b-STRETCH3.16b}, [ADDR]
	movi		NIBBLE.16b, #15
.endm

.macro	leave
#ifndef __KERNEL__
	ldp		d10, d11, [sp, #16]
	ldp		d12, d13, [sp, #32]
	ldp		d14, d15, [sp, #48]
	ldp		d8, d9, [sp], #64
	CFI_STACK(-64)
	CFI(.cfi_restore d8, d9, d10, d11, d12, d13, d14, d15)
#endif
	ret
.endm

/*
 * Makes the four tables of sums for the 16 bits in \x, which may be one of them,
 * in both sets. The sums of each nibble's first two bits, and of its last two, are
 * made for all four nibbles at once; a table is every combination of the two.
 */
.macro	make_sums	t0, t1, t2, t3, x
.irp set, 0, 1
	vtbl		TMP0, \x\()_\set, SPREAD0
	vtbl		TMP2, \x\()_\set, SPREAD1
	xor		TMP0, TMP0, TMP2		// 0, x, w, w + x
	vtbl		TMP1, \x\()_\set, SPREAD2
	vtbl		TMP2, \x\()_\set, SPREAD3
	xor		TMP1, TMP1, TMP2		// 0, z, y, y + z
	combine		\t0\()_\set, 0
	combine		\t1\()_\set, 1
	combine		\t2\()_\set, 2
	combine		\t3\()_\set, 3
.endr
.endm

.macro	combine	table, nibble
	vtbl		\table, TMP0, STRETCH\nibble
	dup		TMP2.4s, TMP1.s[\nibble]
	xor		\table, \table, TMP2
.endm

/* \sum += the entries of \table that \index selects, in both sets. Destroys \index. */
.macro	look_up	sum, table, index
	vtbl		TMP2, \table\()_0, \index
	vtbl		\index, \table\()_1, \index
	xor		\sum\()_0, \sum\()_0, TMP2
	xor		\sum\()_1, \sum\()_1, \index
.endm

/* V += the next byte of each row at \panel, times the 8 bits whose tables are \high and \low */
.macro	add_product	panel, high, low
.irp half, V0, V1
	ld1		{TMP0.16b}, [\panel], #16
	ushr		TMP1.16b, TMP0.16b, #4
	and		TMP0.16b, TMP0.16b, NIBBLE.16b
	look_up		\half, \high, TMP1
	look_up		\half, \low, TMP0
.endr
.endm

/* V += the panel at \panel times the sliced \state. Advances \panel. */
.macro	add_panel	panel, state
	mov		CURSOR, \state
	mov		LEFT, BYTES
.Lnext_columns\@:
	ld1		{SUMS0_0.16b, SUMS0_1.16b}, [CURSOR], #32
	make_sums	SUMS0, SUMS1, SUMS2, SUMS3, SUMS0
	add_product	\panel, SUMS0, SUMS1
	add_product	\panel, SUMS2, SUMS3
	subs		LEFT, LEFT, #2
	b.ne		.Lnext_columns\@
.endm

/* V += C_j D_j, in one \half of V. DIFF has its sums twice over, so bit 3 does not matter. */
.macro	couple	half, byte, high
	add		ADDR, GROUP, #32 * \byte + 16 * \half
	ld1		{TMP0.16b}, [ADDR]
.if \high
	ushr		TMP0.16b, TMP0.16b, #3
.else
	and		TMP0.16b, TMP0.16b, NIBBLE.16b
.endif
	look_up		V\half, DIFF, TMP0
.endm

/*
 * \diff = the table of sums of D_j, for one set. D_j = Sub(a, b, c) + (a, b, c) is
 *
 *	(b + c + bc, c + ac, ab), or in decryption (b + c + bc, ac, b + ab)
 */
.macro	difference	diff, decrypt, v, a, b, c
	dup		BIT_A.16b, \v\().b[\a]
	dup		BIT_B.16b, \v\().b[\b]
	dup		BIT_C.16b, \v\().b[\c]
	vop		orr, 16b, \diff, BIT_B, BIT_C		// b + c + bc
	and		BIT_C.16b, BIT_C.16b, WITH_B.16b
	and		BIT_B.16b, BIT_B.16b, WITH_C.16b
	vop		and, 16b, \diff, \diff, WITH_A
.if \decrypt
	bsl		BIT_A.16b, BIT_C.16b, BIT_B.16b		// ac, and b + ab
.else
	bsl		BIT_A.16b, BIT_B.16b, BIT_C.16b		// ab, and c + ac
.endif
	xor		\diff, \diff, BIT_A
.endm

/* One S-box, as lowmc_sboxes describes it */
.macro	sbox	decrypt, half, j, a, b, c, byte, high, live0, live1
	difference	DIFF_0, \decrypt, V\half\()_0, \a, \b, \c
	difference	DIFF_1, \decrypt, V\half\()_1, \a, \b, \c
.if \live0
	couple		0, \byte, \high				// V += C_j D_j
.endif
.if \live1
	couple		1, \byte, \high
.endif
	add		ADDR, CONSTANTS, #.Lplace - .Lspread + 16 * \j
	ld1		{TMP0.16b}, [ADDR]
	look_up		D\half, DIFF, TMP0			// D_j into its place in D
.endm

/* One half of V = k, as a byte of 0 or 0xff for each bit, and of D = 0. TMP2 is .Lbyte_bits. */
.macro	start_half	half
	ld2r		{TMP0.8b, TMP1.8b}, [KEY], #2
	mov		TMP0.d[1], TMP1.d[0]
	cmtst		V\half\()_0.16b, TMP0.16b, TMP2.16b
	cmtst		V\half\()_1.16b, TMP0.16b, TMP2.16b
	movi		D\half\()_0.16b, #0
	movi		D\half\()_1.16b, #0
.endm

.macro	rounds	decrypt
	enter
.Lnext_group\@:
	add		ADDR, CONSTANTS, #.Lbyte_bits - .Lspread
	ld1		{TMP2.16b}, [ADDR]
	start_half	0				// V = k
	start_half	1
	add_panel	GROUP, STATE			// V += T y

	/* No register is free, so the S-boxes borrow three that make_sums needs. */
	add		ADDR, CONSTANTS, #.Lwith - .Lspread
	ld1		{WITH_A.16b-WITH_C.16b}, [ADDR]
	lowmc_sboxes	\decrypt
	ld1		{SPREAD0.16b-SPREAD2.16b}, [CONSTANTS]
	add		GROUP, GROUP, #LOWMC_COUPLING_SIZE

	/* y += E D, 32 bits of y at a time */
	make_sums	SUMS0, SUMS1, SUMS2, SUMS3, D0
	make_sums	SUMS4, SUMS5, SUMS6, SUMS7, D1
	mov		CURSOR, STATE
	mov		LEFT, BYTES
.Lnext_rows\@:
	ld1		{V0_0.16b-V1_1.16b}, [CURSOR]
	add_product	GROUP, SUMS0, SUMS1
	add_product	GROUP, SUMS2, SUMS3
	add_product	GROUP, SUMS4, SUMS5
	add_product	GROUP, SUMS6, SUMS7
	st1		{V0_0.16b-V1_1.16b}, [CURSOR], #64
	subs		LEFT, LEFT, #4
	b.ne		.Lnext_rows\@

.if \decrypt
	/* Decryption runs backwards, so step over this group and the one before. */
	lsl		LEFT, BYTES, #7
	sub		GROUP, GROUP, LEFT, uxtw
	sub		GROUP, GROUP, #2 * LOWMC_COUPLING_SIZE
	sub		KEY, KEY, #8
.endif
	subs		COUNT, COUNT, #1
	b.ne		.Lnext_group\@
	leave
.endm

	.text

/*
 * void lowmc_mul_neon(u8 *sum, const u8 *matrix, const u8 *x,
 *		       unsigned int bytes, unsigned int panels);
 *
 * sum += matrix x. x and a row have 4, 8, ... or 32 bytes. sum has four for each
 * panel, of which there is at least one, and does not overlap x.
 */
SYM_TYPED_FUNC_START(lowmc_mul_neon)
	address		CURSOR, .Lbyte_bits
	ld1		{BYTE_BITS.16b}, [CURSOR]
	movi		ONE.16b, #1
.Lnext_panel:
	movi		ACC0.16b, #0
	movi		ACC1.16b, #0
	mov		CURSOR, INPUT
	mov		LEFT, BYTES
.Lnext_bytes:
	ld4r		{BYTE0.16b-BYTE3.16b}, [CURSOR], #4
	ld1		{TOP0.16b-BOTTOM1.16b}, [ROWS], #64
	ld1		{TOP2.16b-BOTTOM3.16b}, [ROWS], #64
.irp i, 0, 1, 2, 3
	vop		and, 16b, TOP\i, TOP\i, BYTE\i		// a byte of x & that of each row
	vop		and, 16b, BOTTOM\i, BOTTOM\i, BYTE\i
.endr
	xor		TOP0, TOP0, TOP1
	xor		BOTTOM0, BOTTOM0, BOTTOM1
	xor		TOP2, TOP2, TOP3
	xor		BOTTOM2, BOTTOM2, BOTTOM3
	xor		TOP0, TOP0, TOP2
	xor		BOTTOM0, BOTTOM0, BOTTOM2
	xor		ACC0, ACC0, TOP0
	xor		ACC1, ACC1, BOTTOM0
	subs		LEFT, LEFT, #4
	b.ne		.Lnext_bytes

	/* Put each row's parity in its own bit, and add up each eight. */
.irp acc, ACC0, ACC1
	vop		cnt, 16b, \acc, \acc
	vop		cmtst, 16b, \acc, \acc, ONE
	vop		and, 16b, \acc, \acc, BYTE_BITS
.endr
	addp		ACC0.16b, ACC0.16b, ACC1.16b
	addp		ACC0.16b, ACC0.16b, ACC0.16b
	addp		ACC0.8b, ACC0.8b, ACC0.8b
	ldr		OLD_SUM_s, [SUM]
	eor		ACC0.8b, ACC0.8b, OLD_SUM.8b
	str		ACC0_s, [SUM], #4
	subs		PANELS, PANELS, #1
	b.ne		.Lnext_panel
	ret
SYM_FUNC_END(lowmc_mul_neon)

/*
 * void lowmc_sliced_mul_neon(u8 *out, const u8 *in, const u8 *matrix,
 *			      unsigned int bytes);
 *
 * out = matrix in, for an n x n matrix. out and in are separate sliced states of
 * 16 blocks. bytes is n / 8: 16, 24 or 32.
 */
SYM_TYPED_FUNC_START(lowmc_sliced_mul_neon)
	enter
	mov		OUT_LEFT, BYTES
.Lnext_out:
	movi		V0_0.16b, #0
	movi		V0_1.16b, #0
	movi		V1_0.16b, #0
	movi		V1_1.16b, #0
	add_panel	MATRIX, IN
	st1		{V0_0.16b-V1_1.16b}, [OUT], #64
	subs		OUT_LEFT, OUT_LEFT, #4
	b.ne		.Lnext_out
	leave
SYM_FUNC_END(lowmc_sliced_mul_neon)

/*
 * void lowmc_sliced_encrypt_neon(u8 *state, const u8 *group, const u8 *key,
 *				  unsigned int bytes, unsigned int count);
 *
 * Runs count groups, at least one, on a sliced state of 16 blocks. group and key
 * belong to the first. bytes is 16, 24 or 32.
 */
SYM_TYPED_FUNC_START(lowmc_sliced_encrypt_neon)
	rounds		decrypt=0
SYM_FUNC_END(lowmc_sliced_encrypt_neon)

/* Undoes that, with the same prototype. group and key belong to the last group. */
SYM_TYPED_FUNC_START(lowmc_sliced_decrypt_neon)
	rounds		decrypt=1
SYM_FUNC_END(lowmc_sliced_decrypt_neon)
