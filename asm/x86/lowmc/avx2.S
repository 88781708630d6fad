/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * LowMC with AVX2: the matrix product for one block, and a kernel for 16.
 * generic/lowmc/sliced.h has the algorithm and the layout of the tables.
 *
 * The kernel is bit-sliced. A byte holds one bit of eight blocks, and each
 * 128-bit lane has its own eight, so a register holds 16 bits of 16 blocks.
 *
 * It multiplies by the method of the four Russians, with vpshufb used the
 * other way round from usual. The table is the data: all 16 sums of four state
 * bits. The indices are the matrix: the matching four bits of 16 rows. So the
 * matrices need no expanding, and one shuffle does a 16 x 4 product.
 */
#include "asm/x86/lowmc/vector.inc"

/* One block: a byte for each row of a panel, whose parity is that row's product */
.set	ACC,	%ymm0
.set	ACC_x,	%xmm0
.set	TERM0,	%ymm1
.set	TERM1,	%ymm2
.set	TERM2,	%ymm3
.set	TERM3,	%ymm4

/* The kernel: the halves of V and of D. Outside the S-boxes, V holds any sum. */
.set	V0,	%ymm0
.set	V1,	%ymm1
.set	D0,	%ymm2
.set	D1,	%ymm3
/* The table of sums for each nibble of a four-byte row */
.set	SUMS0,	%ymm4
.set	SUMS1,	%ymm5
.set	SUMS2,	%ymm6
.set	SUMS3,	%ymm7
.set	SUMS4,	%ymm8
.set	SUMS5,	%ymm9
.set	SUMS6,	%ymm10
.set	SUMS7,	%ymm11
.set	TMP0,	%ymm12
.set	TMP1,	%ymm13
.set	TMP2,	%ymm14
.set	NIBBLE,	%ymm15	// 0x0f in every byte
/* During an S-box: the table of sums of D_j's three bits, twice over, and the bits of V_j */
.set	DIFF,	%ymm4
.set	BIT_A,	%ymm5
.set	BIT_B,	%ymm6
.set	BIT_C,	%ymm7

	.set	VL, 32
	.section .rodata
	.balign	32
	lowmc_shuffles

/* .Lsplat + 32 * i copies byte i throughout a lane. */
.Lsplat:
.irp i, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
	.fill	32, 1, \i
.endr

/* Bytes 0 and 1, then 2 and 3, each eight times */
.Lkey_bytes:
.irp i, 0, 1, 0, 1, 2, 3, 2, 3
	.fill	8, 1, \i
.endr

/* Reverses each eight bytes. */
.Lreverse:
	fill_vector	0x0001020304050607, 0x08090a0b0c0d0e0f

/*
 * Makes the four tables of sums for the 16 bits in \x, which it destroys.
 * The sums of each nibble's first two bits, and of its last two, are made for
 * all four nibbles at once; a table is every combination of the two.
 */
.macro	make_sums	x, tables:vararg
	vpshufb		.Lspread(%rip), \x, TMP0
	vpshufb		.Lspread + 32(%rip), \x, TMP1
	vpxor		TMP1, TMP0, TMP0		// 0, x, w, w + x
	vpshufb		.Lspread + 64(%rip), \x, TMP1
	vpshufb		.Lspread + 96(%rip), \x, \x
	vpxor		TMP1, \x, \x			// 0, z, y, y + z
	.set		.Lnibble, 0
.irp table, \tables
	vpshufb		.Lstretch + 32 * .Lnibble(%rip), TMP0, \table
	vpshufd		$0x55 * .Lnibble, \x, TMP1
	vpxor		TMP1, \table, \table
	.set		.Lnibble, .Lnibble + 1
.endr
.endm

/* \sum += a byte of each of 16 \rows, times the 8 bits whose tables are \high and \low */
.macro	add_product	rows, high, low, sum
	vbroadcasti128	\rows, TMP0
	vpsrlw		$4, TMP0, TMP1
	vpand		NIBBLE, TMP0, TMP0
	vpand		NIBBLE, TMP1, TMP1
	vpshufb		TMP0, \low, TMP0
	vpshufb		TMP1, \high, TMP1
	vpxor		TMP1, TMP0, TMP0
	vpxor		TMP0, \sum, \sum
.endm

/* V += the panel at \panel times the sliced \state. Advances \panel. */
.macro	add_panel	panel, state
	mov		\state, CURSOR
	mov		BYTES, LEFT
.Lnext_columns\@:
	vmovdqa		(CURSOR), TMP2
	make_sums	TMP2, SUMS0, SUMS1, SUMS2, SUMS3
	add_product	0(\panel), SUMS0, SUMS1, V0
	add_product	16(\panel), SUMS0, SUMS1, V1
	add_product	32(\panel), SUMS2, SUMS3, V0
	add_product	48(\panel), SUMS2, SUMS3, V1
	add		$32, CURSOR
	add		$64, \panel
	sub		$2, LEFT
	jnz		.Lnext_columns\@
.endm

/*
 * V += C_j D_j, in one \half of V. DIFF has its eight sums twice over, so bit 3
 * of an index does not matter. Bits 4 to 6 never do, and bit 7 of C is 0.
 */
.macro	couple	half, byte, high
	vbroadcasti128	32 * \byte + 16 * \half(GROUP), TMP0
.if \high
	vpsrlw		$3, TMP0, TMP0
	vpand		NIBBLE, TMP0, TMP0
.endif
	vpshufb		TMP0, DIFF, TMP0
	vpxor		TMP0, V\half, V\half
.endm

/*
 * One S-box, as lowmc_sboxes describes it. D_j = Sub(a, b, c) + (a, b, c) is
 *
 *	(b + c + bc, c + ac, ab), or in decryption (b + c + bc, ac, b + ab)
 */
.macro	sbox	decrypt, half, j, a, b, c, byte, high, live0, live1
	vpshufb		.Lsplat + 32 * \a(%rip), V\half, BIT_A
	vpshufb		.Lsplat + 32 * \b(%rip), V\half, BIT_B
	vpshufb		.Lsplat + 32 * \c(%rip), V\half, BIT_C
	vpor		BIT_B, BIT_C, DIFF		// b + c + bc
	vpand		.Lwith + 32(%rip), BIT_C, BIT_C
	vpand		.Lwith + 64(%rip), BIT_B, BIT_B
.if \decrypt
	vpand		BIT_C, BIT_A, BIT_C		// ac
	vpandn		BIT_B, BIT_A, BIT_B		// b + ab
.else
	vpandn		BIT_C, BIT_A, BIT_C		// c + ac
	vpand		BIT_B, BIT_A, BIT_B		// ab
.endif
	vpand		.Lwith(%rip), DIFF, DIFF
	vpxor		BIT_C, DIFF, DIFF
	vpxor		BIT_B, DIFF, DIFF
.if \live0
	couple		0, \byte, \high			// V += C_j D_j
.endif
.if \live1
	couple		1, \byte, \high
.endif
	vpshufb		.Lplace + 32 * \j(%rip), DIFF, TMP0
	vpxor		TMP0, D\half, D\half		// D_j into its place in D
.endm

.macro	rounds	decrypt
	vmovdqa		.Lsplat + 32 * 15(%rip), NIBBLE
.Lnext_group\@:
	/* V = k, as a byte of 0 or 0xff for each bit; D = 0 */
	vpbroadcastd	(KEY), TMP0
.irp half, 0, 1
	vpshufb		.Lkey_bytes + 32 * \half(%rip), TMP0, V\half
	vpand		.Lbyte_bits(%rip), V\half, V\half
	vpcmpeqb	.Lbyte_bits(%rip), V\half, V\half
	vpxor		D\half, D\half, D\half
.endr
	add_panel	GROUP, STATE			// V += T y
	lowmc_sboxes	\decrypt
	add		$LOWMC_COUPLING_SIZE, GROUP

	/* y += E D, 32 bits of y at a time */
	make_sums	D0, SUMS0, SUMS1, SUMS2, SUMS3
	make_sums	D1, SUMS4, SUMS5, SUMS6, SUMS7
	mov		STATE, CURSOR
	mov		BYTES, LEFT
.Lnext_rows\@:
.irp half, 0, 1
	vmovdqa		32 * \half(CURSOR), V\half
	add_product	(16 * \half)(GROUP), SUMS0, SUMS1, V\half
	add_product	(16 * \half + 32)(GROUP), SUMS2, SUMS3, V\half
	add_product	(16 * \half + 64)(GROUP), SUMS4, SUMS5, V\half
	add_product	(16 * \half + 96)(GROUP), SUMS6, SUMS7, V\half
	vmovdqa		V\half, 32 * \half(CURSOR)
.endr
	add		$64, CURSOR
	sub		$-128, GROUP			// -128 fits in a byte; 128 does not
	sub		$4, LEFT
	jnz		.Lnext_rows\@

	next_group	\decrypt, .Lnext_group\@
.endm

	.text

/*
 * void lowmc_mul_avx2(u8 *sum, const u8 *matrix, const u8 *x,
 *		       unsigned int bytes, unsigned int panels);
 *
 * sum += matrix x. x and a row have 4, 8, ... or 32 bytes. sum has four for each
 * panel, of which there is at least one, and does not overlap x.
 */
SYM_TYPED_FUNC_START(lowmc_mul_avx2)
.Lnext_panel:
	vpxor		ACC_x, ACC_x, ACC_x
	xor		DONE, DONE
.Lnext_bytes:
.irp i, 0, 1, 2, 3
	vpbroadcastb	\i(INPUT, DONE64), TERM\i
	vpand		32 * \i(ROWS), TERM\i, TERM\i	// a byte of x & that of each row
.endr
	vpxor		TERM1, TERM0, TERM0
	vpxor		TERM3, TERM2, TERM2
	vpxor		TERM2, TERM0, TERM0
	vpxor		TERM0, ACC, ACC
	sub		$-128, ROWS
	add		$4, DONE
	cmp		BYTES, DONE
	jb		.Lnext_bytes

	/*
	 * Fold each byte's parity into its top bit. vpmovmskb puts the first of eight
	 * bytes in a low bit, but the first row belongs in a high one, so reverse them.
	 */
	vpshufb		.Lreverse(%rip), ACC, ACC
.irp shift, 4, 2, 1
	vpsllw		$\shift, ACC, TERM0
	vpxor		TERM0, ACC, ACC
.endr
	vpmovmskb	ACC, PARITIES
	xor		PARITIES, (SUM)
	add		$4, SUM
	dec		PANELS
	jnz		.Lnext_panel
	vzeroupper
	RET
SYM_FUNC_END(lowmc_mul_avx2)

/*
 * void lowmc_sliced_mul_avx2(u8 *out, const u8 *in, const u8 *matrix,
 *			      unsigned int bytes);
 *
 * out = matrix in, for an n x n matrix. out and in are separate sliced states of
 * 16 blocks, aligned to 32 bytes. bytes is n / 8: 16, 24 or 32.
 */
SYM_TYPED_FUNC_START(lowmc_sliced_mul_avx2)
	vmovdqa		.Lsplat + 32 * 15(%rip), NIBBLE
	mov		BYTES, OUT_LEFT
.Lnext_out:
	vpxor		V0, V0, V0
	vpxor		V1, V1, V1
	add_panel	MATRIX, IN
	vmovdqa		V0, (OUT)
	vmovdqa		V1, 32(OUT)
	add		$64, OUT
	sub		$4, OUT_LEFT
	jnz		.Lnext_out
	vzeroupper
	RET
SYM_FUNC_END(lowmc_sliced_mul_avx2)

/*
 * void lowmc_sliced_encrypt_avx2(u8 *state, const u8 *group, const u8 *key,
 *				  unsigned int bytes, unsigned int count);
 *
 * Runs count groups, at least one, on a sliced state of 16 blocks that is aligned
 * to 32 bytes. group and key belong to the first. bytes is 16, 24 or 32.
 */
SYM_TYPED_FUNC_START(lowmc_sliced_encrypt_avx2)
	rounds		decrypt=0
SYM_FUNC_END(lowmc_sliced_encrypt_avx2)

/* Undoes that, with the same prototype. group and key belong to the last group. */
SYM_TYPED_FUNC_START(lowmc_sliced_decrypt_avx2)
	rounds		decrypt=1
SYM_FUNC_END(lowmc_sliced_decrypt_avx2)
