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

.section .rodata
.balign 32
	lowmc_shuffles	2

/* .Lsplat + 32 * i copies byte i throughout a lane. */
.Lsplat:
.irp i, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
	.fill	32, 1, \i
.endr

/* Bytes 0 and 1, then 2 and 3, each eight times. */
.Lkey_bytes:
.irp i, 0, 1, 0, 1, 2, 3, 2, 3
	.fill	8, 1, \i
.endr

/* Reverses each eight bytes. */
.Lreverse:
	.quad	0x0001020304050607, 0x08090a0b0c0d0e0f
	.quad	0x0001020304050607, 0x08090a0b0c0d0e0f

.text

/* Sets \sum to the products of byte \i of the vector and of a panel's rows. */
.macro	mask_rows	sum, i
	vpbroadcastb	\i(%rdx, %rax), \sum
	vpand		32 * \i(%rsi), \sum, \sum
.endm

/* Adds the parities of the bytes of %ymm0 to the next four bytes of the sum. */
.macro	add_parities
	vpshufb		.Lreverse(%rip), %ymm0, %ymm0
.irp shift, 4, 2, 1
	vpsllw		$\shift, %ymm0, %ymm1
	vpxor		%ymm1, %ymm0, %ymm0
.endr
	vpmovmskb	%ymm0, %eax
	xor		%eax, (%rdi)
	add		$4, %rdi
.endm

/*
 * void lowmc_mul_avx2(u8 *sum, const u8 *matrix, const u8 *x,
 *		       unsigned int bytes, unsigned int panels);
 */
SYM_TYPED_FUNC_START(lowmc_mul_avx2)
.Lnext_panel:
	vpxor		%xmm0, %xmm0, %xmm0
	xor		%eax, %eax
.Lnext_bytes:
	mask_rows	%ymm1, 0
	mask_rows	%ymm2, 1
	mask_rows	%ymm3, 2
	mask_rows	%ymm4, 3
	vpxor		%ymm2, %ymm1, %ymm1
	vpxor		%ymm4, %ymm3, %ymm3
	vpxor		%ymm3, %ymm1, %ymm1
	vpxor		%ymm1, %ymm0, %ymm0
	sub		$-128, %rsi
	add		$4, %eax
	cmp		%ecx, %eax
	jb		.Lnext_bytes
	add_parities
	dec		%r8d
	jnz		.Lnext_panel
	vzeroupper
	RET
SYM_FUNC_END(lowmc_mul_avx2)

/* The halves of V and of D. Outside the S-boxes, V holds any sum. */
.set	V0,	%ymm0
.set	V1,	%ymm1
.set	D0,	%ymm2
.set	D1,	%ymm3
/* The sums for each nibble of a four-byte row */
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
.set	NIBBLE,	%ymm15

/*
 * Makes the four tables of sums for the 16 bits in \x, which it overwrites.
 * The sums of each nibble's first two bits, and of its last two, are made for
 * all four nibbles at once; a table is every combination of the two.
 */
.macro	make_sums	x, sums:vararg
	vpshufb		.Lspread(%rip), \x, TMP0
	vpshufb		.Lspread + 32(%rip), \x, TMP1
	vpxor		TMP1, TMP0, TMP0
	vpshufb		.Lspread + 64(%rip), \x, TMP1
	vpshufb		.Lspread + 96(%rip), \x, \x
	vpxor		TMP1, \x, \x
	.set		.Lnibble, 0
.irp table, \sums
	vpshufb		.Lstretch + 32 * .Lnibble(%rip), TMP0, \table
	vpshufd		$0x55 * .Lnibble, \x, TMP1
	vpxor		TMP1, \table, \table
	.set		.Lnibble, .Lnibble + 1
.endr
.endm

/* Adds a 16 x 8 product to \sum, given the tables for its two nibbles. */
.macro	add_product	sum, rows, high, low
	vbroadcasti128	\rows, TMP0
	vpsrlw		$4, TMP0, TMP1
	vpand		NIBBLE, TMP0, TMP0
	vpand		NIBBLE, TMP1, TMP1
	vpshufb		TMP0, \low, TMP0
	vpshufb		TMP1, \high, TMP1
	vpxor		TMP1, TMP0, TMP0
	vpxor		TMP0, \sum, \sum
.endm

/* Adds the product of the panel at \panel and \state to V; advances \panel. */
.macro	add_panel	panel, state
	mov		\state, CURSOR
	mov		BYTES, LEFT
1:	vmovdqa		(CURSOR), TMP2
	make_sums	TMP2, SUMS0, SUMS1, SUMS2, SUMS3
	add_product	V0, 0(\panel), SUMS0, SUMS1
	add_product	V1, 16(\panel), SUMS0, SUMS1
	add_product	V0, 32(\panel), SUMS2, SUMS3
	add_product	V1, 48(\panel), SUMS2, SUMS3
	add		$32, CURSOR
	add		$64, \panel
	sub		$2, LEFT
	jnz		1b
.endm

/*
 * void lowmc_sliced_mul_avx2(u8 *out, const u8 *in, const u8 *matrix,
 *			      unsigned int bytes);
 */
SYM_TYPED_FUNC_START(lowmc_sliced_mul_avx2)
	vmovdqa		.Lsplat + 32 * 15(%rip), NIBBLE
	mov		BYTES, %eax
.Lnext_rows:
	vpxor		V0, V0, V0
	vpxor		V1, V1, V1
	add_panel	%rdx, %rsi
	vmovdqa		V0, (%rdi)
	vmovdqa		V1, 32(%rdi)
	add		$64, %rdi
	sub		$4, %eax
	jnz		.Lnext_rows
	vzeroupper
	RET
SYM_FUNC_END(lowmc_sliced_mul_avx2)

/* Adds C_j D_j to \half of V. SUMS0 has the sums of D_j's bits, twice over. */
.macro	couple	half, byte, high
	vbroadcasti128	32 * \byte + 16 * \half(GROUP), TMP0
.if \high
	vpsrlw		$3, TMP0, TMP0
	vpand		NIBBLE, TMP0, TMP0
.endif
	vpshufb		TMP0, SUMS0, TMP0
	vpxor		TMP0, V\half, V\half
.endm

/* See lowmc_sboxes. */
.macro	sbox	decrypt, half, j, a, b, c, byte, high, update0, update1
	vpshufb		.Lsplat + 32 * \a(%rip), V\half, SUMS1
	vpshufb		.Lsplat + 32 * \b(%rip), V\half, SUMS2
	vpshufb		.Lsplat + 32 * \c(%rip), V\half, SUMS3
	vpor		SUMS2, SUMS3, SUMS0		/* b + c + bc */
	vpand		.Lwith + 32(%rip), SUMS3, SUMS3
	vpand		.Lwith + 64(%rip), SUMS2, SUMS2
.if \decrypt
	vpand		SUMS3, SUMS1, SUMS3		/* ac */
	vpandn		SUMS2, SUMS1, SUMS2		/* b + ab */
.else
	vpandn		SUMS3, SUMS1, SUMS3		/* c + ac */
	vpand		SUMS2, SUMS1, SUMS2		/* ab */
.endif
	vpand		.Lwith(%rip), SUMS0, SUMS0
	vpxor		SUMS3, SUMS0, SUMS0
	vpxor		SUMS2, SUMS0, SUMS0
.if \update0
	couple		0, \byte, \high
.endif
.if \update1
	couple		1, \byte, \high
.endif
	vpshufb		.Lplace + 32 * \j(%rip), SUMS0, TMP0
	vpxor		TMP0, D\half, D\half
.endm

/*
 * void lowmc_sliced_{en,de}crypt_avx2(u8 *state, const u8 *group,
 *				       const u8 *key, unsigned int bytes,
 *				       unsigned int count);
 */
.macro	rounds	decrypt
	vmovdqa		.Lsplat + 32 * 15(%rip), NIBBLE
.Lnext_group\@:
	/* V = k + T y */
	vpbroadcastd	(KEY), TMP0
.irp half, 0, 1
	vpshufb		.Lkey_bytes + 32 * \half(%rip), TMP0, V\half
	vpand		.Lkey_bits(%rip), V\half, V\half
	vpcmpeqb	.Lkey_bits(%rip), V\half, V\half
	vpxor		D\half, D\half, D\half
.endr
	add_panel	GROUP, STATE

	lowmc_sboxes	\decrypt
	add		$LOWMC_COUPLING_SIZE, GROUP

	/* y = y + E D */
	make_sums	D0, SUMS0, SUMS1, SUMS2, SUMS3
	make_sums	D1, SUMS4, SUMS5, SUMS6, SUMS7
	mov		STATE, CURSOR
	mov		BYTES, LEFT
1:
.irp half, 0, 1
	vmovdqa		32 * \half(CURSOR), V\half
	add_product	V\half, 16*\half(GROUP), SUMS0, SUMS1
	add_product	V\half, 16*\half+32(GROUP), SUMS2, SUMS3
	add_product	V\half, 16*\half+64(GROUP), SUMS4, SUMS5
	add_product	V\half, 16*\half+96(GROUP), SUMS6, SUMS7
	vmovdqa		V\half, 32 * \half(CURSOR)
.endr
	add		$64, CURSOR
	sub		$-128, GROUP
	sub		$4, LEFT
	jnz		1b

	next_group	\decrypt, .Lnext_group\@
.endm

SYM_TYPED_FUNC_START(lowmc_sliced_encrypt_avx2)
	rounds	0
SYM_FUNC_END(lowmc_sliced_encrypt_avx2)

SYM_TYPED_FUNC_START(lowmc_sliced_decrypt_avx2)
	rounds	1
SYM_FUNC_END(lowmc_sliced_decrypt_avx2)
