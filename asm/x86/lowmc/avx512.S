/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * LowMC with AVX-512 (BW, VBMI) and GFNI: the matrix product for one block,
 * and kernels for 64 and 128. generic/lowmc/sliced.h has the algorithm and the
 * layout of the tables.
 *
 * Eight consecutive bytes of a panel are an 8 x 8 tile of its matrix, in just
 * the form that vgf2p8affineqb takes. The kernels are byte-sliced: a register
 * holds the same byte of 64 blocks, so one instruction applies a tile to all.
 *
 * The ten S-boxes of a group depend on one another, and waiting for them takes
 * about as long as both products. So the wider kernel runs two sets of 64
 * blocks side by side.
 */
#include "asm/x86/lowmc/vector.inc"

/*
 * Sub(v) + v for v = 4a + 2b + c, as a table for vpermb: first for the S-box in
 * bits 2 to 0 of the index, then for that in bits 5 to 3.
 */
.macro	differences	values:vararg
.rept 8
	.byte	\values
.endr
.irp value, \values
	.fill	8, 1, \value << 3
.endr
.endm

.section .rodata
.balign 64
.Ldifferences0:
	differences	0, 6, 4, 6, 0, 4, 5, 5
.Ldifferences1:
	differences	0, 4, 5, 5, 0, 6, 4, 6

/*
 * Tiles for S-box 4. The first two gather its bits from the two bytes of a
 * half into both places of an index, and the others put them back from either.
 */
.Lfifth:
	.quad	0x0040800040800000, 0x8000008000000000
	.quad	0x0000000000001224, 0x0000000000000009

/* Shuffles a dword into its byte 0 32 times, then byte 1, and so on. */
.balign 64
.Lpairs:
.irp i, 0, 1, 2, 3
	.fill	32, 1, \i
.endr

.text

/* Each of these does four bytes of the vector, and leaves after its last. */
.macro	expand_four	offset, first, second
	vpbroadcastd	\offset(%rdx), %zmm0
	vpshufb		%zmm2, %zmm0, \first
	vpshufb		%zmm3, %zmm0, \second
	cmp		$\offset + 4, %ecx
	je		.Lnext_panel
.endm

.macro	mask_four	offset, first, second
.if \offset
	vpternlogq	$0x78, 32 * \offset(%rsi), \first, %zmm0
	vpternlogq	$0x78, 32 * \offset + 64(%rsi), \second, %zmm1
.else
	vpandq		(%rsi), \first, %zmm0
	vpandq		64(%rsi), \second, %zmm1
.endif
	cmp		$\offset + 4, %ecx
	je		.Lparities
.endm

/* %zmm16 onwards hold each byte of the vector 32 times. */
.macro	for_each_four	op
	\op		0, %zmm16, %zmm17
	\op		4, %zmm18, %zmm19
	\op		8, %zmm20, %zmm21
	\op		12, %zmm22, %zmm23
	\op		16, %zmm24, %zmm25
	\op		20, %zmm26, %zmm27
	\op		24, %zmm28, %zmm29
	\op		28, %zmm30, %zmm31
.endm

/*
 * void lowmc_mul_avx512(u8 *sum, const u8 *matrix, const u8 *x,
 *			 unsigned int bytes, unsigned int panels);
 */
SYM_TYPED_FUNC_START(lowmc_mul_avx512)
	vmovdqa64	.Lpairs(%rip), %zmm2
	vmovdqa64	.Lpairs + 64(%rip), %zmm3
	vpternlogq	$0xff, %ymm2, %ymm2, %ymm4
	imul		$32, %ecx, %r9d
	for_each_four	expand_four
.Lnext_panel:
	for_each_four	mask_four
.Lparities:
	vpxorq		%zmm1, %zmm0, %zmm0
	vextracti64x4	$1, %zmm0, %ymm1
	vpxor		%ymm1, %ymm0, %ymm0
	/* As tiles times all ones, the rows give their parities in one byte. */
	vgf2p8affineqb	$0, %ymm0, %ymm4, %ymm0
	vpmovqb		%ymm0, %xmm0
	vmovd		%xmm0, %eax
	xor		%eax, (%rdi)
	add		$4, %rdi
	add		%r9, %rsi
	dec		%r8d
	jnz		.Lnext_panel
	vzeroupper
	RET
SYM_FUNC_END(lowmc_mul_avx512)

/*
 * Exchanges the odd units of %zmm\a with the even ones of %zmm\b. A unit is
 * \bits wide, and \size is the suffix for two of them.
 */
.macro	exchange	a, b, bits, size
	vpsll\size	$\bits, %zmm\b, %zmm8
	vpsrl\size	$\bits, %zmm\a, %zmm9
	vpternlogq	$0xe4, %zmm10, %zmm8, %zmm\a
	vpternlogq	$0xd8, %zmm10, %zmm9, %zmm\b
.endm

.macro	exchange_all	bits, size, a0, b0, a1, b1, a2, b2, a3, b3
	vpsrl\size	$\bits, %zmm11, %zmm10		/* the even units */
	exchange	\a0, \b0, \bits, \size
	exchange	\a1, \b1, \bits, \size
	exchange	\a2, \b2, \bits, \size
	exchange	\a3, \b3, \bits, \size
.endm

/* Transposes the 8 x 8 bytes in each column of qwords of one set's slices. */
.macro	transpose	set, sets
	vpternlogq	$0xff, %zmm11, %zmm11, %zmm11
.irp i, 0, 1, 2, 3, 4, 5, 6, 7
	vmovdqa64	64 * (\sets * \i + \set)(%rdi), %zmm\i
.endr
	exchange_all	8, w, 0, 1, 2, 3, 4, 5, 6, 7
	exchange_all	16, d, 0, 2, 1, 3, 4, 6, 5, 7
	exchange_all	32, q, 0, 4, 1, 5, 2, 6, 3, 7
.irp i, 0, 1, 2, 3, 4, 5, 6, 7
	vmovdqa64	%zmm\i, 64 * (\sets * \i + \set)(%rdi)
.endr
.endm

/* void lowmc_transpose_avx512_N(u8 *state); */
SYM_TYPED_FUNC_START(lowmc_transpose_avx512_64)
	transpose	0, 1
	vzeroupper
	RET
SYM_FUNC_END(lowmc_transpose_avx512_64)

SYM_TYPED_FUNC_START(lowmc_transpose_avx512_128)
	transpose	0, 2
	transpose	1, 2
	vzeroupper
	RET
SYM_FUNC_END(lowmc_transpose_avx512_128)

/* The four bytes of V and of D for set 0, then for set 1 */
.set	V00,	%zmm0
.set	V01,	%zmm1
.set	V02,	%zmm2
.set	V03,	%zmm3
.set	V10,	%zmm4
.set	V11,	%zmm5
.set	V12,	%zmm6
.set	V13,	%zmm7
.set	D00,	%zmm8
.set	D01,	%zmm9
.set	D02,	%zmm10
.set	D03,	%zmm11
.set	D10,	%zmm12
.set	D11,	%zmm13
.set	D12,	%zmm14
.set	D13,	%zmm15
/* Two bytes of the state for each set, or an S-box's difference */
.set	Y00,	%zmm16
.set	Y01,	%zmm17
.set	Y10,	%zmm18
.set	Y11,	%zmm19
.set	TILE0,	%zmm20
.set	TILE1,	%zmm21
.set	TMP0,	%zmm22
.set	TMP1,	%zmm23
.set	DIFF0,	%zmm24
.set	DIFF1,	%zmm25
.set	FIFTH0,	%zmm26
.set	FIFTH1,	%zmm27
.set	FIFTH2,	%zmm28
.set	FIFTH3,	%zmm29

/* Runs "\op set, \args" for each of the .Lsets sets. */
.macro	each_set	op, args:vararg
	\op		0, \args
.if .Lsets == 2
	\op		1, \args
.endif
.endm

/* Below, a register is given as a letter and an index, without its set. */
.macro	load		set, reg, i, byte, base
	vmovdqa64	64 * (.Lsets * \byte + \set)(\base), \reg\set\i
.endm

.macro	store		set, reg, i, byte, base
	vmovdqa64	\reg\set\i, 64 * (.Lsets * \byte + \set)(\base)
.endm

.macro	clear		set, reg, i
	vpxorq		\reg\set\i, \reg\set\i, \reg\set\i
.endm

.macro	add_two_tiles	set, sum, i, x, j, k
	vgf2p8affineqb	$0, TILE0, \x\set\j, TMP0
	vgf2p8affineqb	$0, TILE1, \x\set\k, TMP1
	vpternlogq	$0x96, TMP0, TMP1, \sum\set\i
.endm

/* Adds an 8 x 16 product of bytes \j and \k of \x to byte \i of \sum. */
.macro	add_product	sum, i, x, j, k, offset, panel
	vpbroadcastq	\offset(\panel), TILE0
	vpbroadcastq	\offset + 32(\panel), TILE1
	each_set	add_two_tiles, \sum, \i, \x, \j, \k
.endm

/* Adds the product of the panel at \panel and \state to V; advances \panel. */
.macro	add_panel	panel, state
	mov		\state, CURSOR
	mov		BYTES, LEFT
1:	each_set	load, Y, 0, 0, CURSOR
	each_set	load, Y, 1, 1, CURSOR
.irp i, 0, 1, 2, 3
	add_product	V, \i, Y, 0, 1, 8*\i, \panel
.endr
	add		$128 * .Lsets, CURSOR
	add		$64, \panel
	sub		$2, LEFT
	jnz		1b
.endm

/*
 * void lowmc_sliced_mul_avx512_N(u8 *out, const u8 *in, const u8 *matrix,
 *				  unsigned int bytes);
 */
.macro	dense	sets
	.set		.Lsets, \sets
	mov		BYTES, %eax
.Lnext_rows\@:
.irp i, 0, 1, 2, 3
	each_set	clear, V, \i
.endr
	add_panel	%rdx, %rsi
.irp i, 0, 1, 2, 3
	each_set	store, V, \i, \i, %rdi
.endr
	add		$256 * .Lsets, %rdi
	sub		$4, %eax
	jnz		.Lnext_rows\@
	vzeroupper
	RET
.endm

.macro	load_key	set, i
	vpbroadcastb	\i(KEY), V\set\i
.endm

/* These two leave an S-box's difference in Y0, and add it to D. */
.macro	difference	set, byte, high
	vpermb		DIFF\high, V\set\byte, Y\set\()0
	vpxorq		Y\set\()0, D\set\byte, D\set\byte
.endm

.macro	fifth_difference set, first, second, high
	vgf2p8affineqb	$0, FIFTH0, V\set\first, TMP0
	vgf2p8affineqb	$0, FIFTH1, V\set\second, TMP1
	vpxorq		TMP1, TMP0, TMP0
	vpermb		DIFF\high, TMP0, Y\set\()0
	vgf2p8affineqb	$0, FIFTH2, Y\set\()0, TMP0
	vgf2p8affineqb	$0, FIFTH3, Y\set\()0, TMP1
	vpxorq		TMP0, D\set\first, D\set\first
	vpxorq		TMP1, D\set\second, D\set\second
.endm

.macro	add_difference	set, i
	vgf2p8affineqb	$0, TILE0, Y\set\()0, TMP0
	vpxorq		TMP0, V\set\i, V\set\i
.endm

/* Adds C_j D_j to byte \i of V. */
.macro	couple	i, byte, needed
.if \needed
	vpbroadcastq	32 * \byte + 8 * \i(GROUP), TILE0
	each_set	add_difference, \i
.endif
.endm

/* See lowmc_sboxes. */
.macro	sbox	decrypt, half, j, a, b, c, byte, high, update0, update1
.if \j < 4
	each_set	difference, \byte, \high
.elseif \half
	each_set	fifth_difference, 2, 3, \high
.else
	each_set	fifth_difference, 0, 1, \high
.endif
	/* The bytes that are needed soonest go first. */
.if \decrypt
	couple		3, \byte, \update1
	couple		2, \byte, \update1
	couple		1, \byte, \update0
	couple		0, \byte, \update0
.else
	couple		0, \byte, \update0
	couple		1, \byte, \update0
	couple		2, \byte, \update1
	couple		3, \byte, \update1
.endif
.endm

/*
 * void lowmc_sliced_{en,de}crypt_avx512_N(u8 *state, const u8 *group,
 *					   const u8 *key, unsigned int bytes,
 *					   unsigned int count);
 */
.macro	rounds	sets, decrypt
	.set		.Lsets, \sets
	vmovdqa64	.Ldifferences\decrypt(%rip), DIFF0
	vmovdqa64	.Ldifferences\decrypt + 64(%rip), DIFF1
.irp i, 0, 1, 2, 3
	vpbroadcastq	.Lfifth + 8 * \i(%rip), FIFTH\i
.endr
.Lnext_group\@:
	/* V = k + T y */
.irp i, 0, 1, 2, 3
	each_set	load_key, \i
	each_set	clear, D, \i
.endr
	add_panel	GROUP, STATE

	lowmc_sboxes	\decrypt
	add		$LOWMC_COUPLING_SIZE, GROUP

	/* y = y + E D */
	mov		STATE, CURSOR
	mov		BYTES, LEFT
1:
.irp i, 0, 1, 2, 3
	each_set	load, V, \i, \i, CURSOR
	add_product	V, \i, D, 0, 1, 8*\i, GROUP
	add_product	V, \i, D, 2, 3, 8*\i+64, GROUP
	each_set	store, V, \i, \i, CURSOR
.endr
	add		$256 * .Lsets, CURSOR
	sub		$-128, GROUP
	sub		$4, LEFT
	jnz		1b

	next_group	\decrypt, .Lnext_group\@
.endm

SYM_TYPED_FUNC_START(lowmc_sliced_mul_avx512_64)
	dense	1
SYM_FUNC_END(lowmc_sliced_mul_avx512_64)

SYM_TYPED_FUNC_START(lowmc_sliced_encrypt_avx512_64)
	rounds	1, 0
SYM_FUNC_END(lowmc_sliced_encrypt_avx512_64)

SYM_TYPED_FUNC_START(lowmc_sliced_decrypt_avx512_64)
	rounds	1, 1
SYM_FUNC_END(lowmc_sliced_decrypt_avx512_64)

SYM_TYPED_FUNC_START(lowmc_sliced_mul_avx512_128)
	dense	2
SYM_FUNC_END(lowmc_sliced_mul_avx512_128)

SYM_TYPED_FUNC_START(lowmc_sliced_encrypt_avx512_128)
	rounds	2, 0
SYM_FUNC_END(lowmc_sliced_encrypt_avx512_128)

SYM_TYPED_FUNC_START(lowmc_sliced_decrypt_avx512_128)
	rounds	2, 1
SYM_FUNC_END(lowmc_sliced_decrypt_avx512_128)
