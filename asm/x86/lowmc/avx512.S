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
 * blocks side by side. SETS says how many the code being assembled has.
 */
#include "asm/x86/lowmc/vector.inc"
#include "asm/x86/ternlog.h"

/* One block: two bytes for each row of a panel in each ACC, whose parity is the product */
.set	ACC0,		%zmm0
.set	ACC0_y,		%ymm0
.set	ACC0_x,		%xmm0
.set	ACC1,		%zmm1
.set	ACC1_y,		%ymm1
.set	FOUR_BYTES,	%zmm0	// of x, before the first panel
.set	FIRST_TWO,	%zmm2	// the shuffles at .Lpairs
.set	FIRST_TWO_y,	%ymm2
.set	LAST_TWO,	%zmm3
.set	ONES_y,		%ymm4
/* Bytes i and i + 1 of x, 32 times each, are in FRONTi, and the next two in REARi. */
.set	FRONT0,		%zmm16
.set	REAR0,		%zmm17
.set	FRONT4,		%zmm18
.set	REAR4,		%zmm19
.set	FRONT8,		%zmm20
.set	REAR8,		%zmm21
.set	FRONT12,	%zmm22
.set	REAR12,		%zmm23
.set	FRONT16,	%zmm24
.set	REAR16,		%zmm25
.set	FRONT20,	%zmm26
.set	REAR20,		%zmm27
.set	FRONT24,	%zmm28
.set	REAR24,		%zmm29
.set	FRONT28,	%zmm30
.set	REAR28,		%zmm31

/* The transposition */
.irp i, 0, 1, 2, 3, 4, 5, 6, 7
.set	ROW\i,		%zmm\i
.endr
.set	MOVED_UP,	%zmm8
.set	MOVED_DOWN,	%zmm9
.set	EVEN_UNITS,	%zmm10
.set	ONES,		%zmm11

/* The kernels: the bytes of V and of D. A name ends in its set. */
.set	V0_0,		%zmm0	// outside the S-boxes, V holds any sum
.set	V1_0,		%zmm1
.set	V2_0,		%zmm2
.set	V3_0,		%zmm3
.set	V0_1,		%zmm4
.set	V1_1,		%zmm5
.set	V2_1,		%zmm6
.set	V3_1,		%zmm7
.set	D0_0,		%zmm8
.set	D1_0,		%zmm9
.set	D2_0,		%zmm10
.set	D3_0,		%zmm11
.set	D0_1,		%zmm12
.set	D1_1,		%zmm13
.set	D2_1,		%zmm14
.set	D3_1,		%zmm15
.set	Y0_0,		%zmm16	// two bytes of y
.set	Y1_0,		%zmm17
.set	Y0_1,		%zmm18
.set	Y1_1,		%zmm19
.set	DIFF_0,		%zmm16	// D_j, during the S-boxes
.set	DIFF_1,		%zmm18
.set	TILE0,		%zmm20
.set	TILE1,		%zmm21
.set	TMP0,		%zmm22
.set	TMP1,		%zmm23
.set	TABLE0,		%zmm24	// D_j for the S-box in the low bits of a byte
.set	TABLE1,		%zmm25	// and in the high bits
.set	FIFTH0,		%zmm26	// the tiles at .Lfifth
.set	FIFTH1,		%zmm27
.set	FIFTH2,		%zmm28
.set	FIFTH3,		%zmm29

/*
 * Sub(v) + v for v = 4a + 2b + c, as a table for vpermb: first for the S-box in
 * bits 2 to 0 of the index, then for that in bits 5 to 3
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
	.balign	64
.Lencrypt_tables:
	differences	0, 6, 4, 6, 0, 4, 5, 5
.Ldecrypt_tables:
	differences	0, 4, 5, 5, 0, 6, 4, 6

/*
 * Tiles for S-box 4. The first two gather its bits from the two bytes of a
 * half into both places of an index, and the others put them back from either.
 */
.Lfifth:
	.quad	0x0040800040800000, 0x8000008000000000
	.quad	0x0000000000001224, 0x0000000000000009

/* Shuffles a dword into its byte 0 32 times, then byte 1, and so on. */
	.balign	64
.Lpairs:
.irp i, 0, 1, 2, 3
	.fill	32, 1, \i
.endr

/* Where byte \byte of the blocks of \set lies in the sliced state at \base */
#define SLICE(byte, set, base)	(64 * (SETS * (byte) + (set)))(base)

/*
 * The odd units of \a trade places with the even ones of \b. A unit is \bits
 * wide, and \size is the suffix for two of them.
 */
.macro	swap_units	bits, size, a, b
	vpsll\size	$\bits, \b, MOVED_UP
	vpsrl\size	$\bits, \a, MOVED_DOWN
	vpternlogq	$TERN_KEEP, EVEN_UNITS, MOVED_UP, \a
	vpternlogq	$TERN_TAKE, EVEN_UNITS, MOVED_DOWN, \b
.endm

/* Transposes the 8 x 8 bytes in each column of qwords of the slices of \set. */
.macro	transpose	set
	vpternlogq	$TERN_ONES, ONES, ONES, ONES
.irp i, 0, 1, 2, 3, 4, 5, 6, 7
	vmovdqa64	SLICE(\i, \set, STATE), ROW\i
.endr
	vpsrlw		$8, ONES, EVEN_UNITS
	swap_units	8, w, ROW0, ROW1
	swap_units	8, w, ROW2, ROW3
	swap_units	8, w, ROW4, ROW5
	swap_units	8, w, ROW6, ROW7
	vpsrld		$16, ONES, EVEN_UNITS
	swap_units	16, d, ROW0, ROW2
	swap_units	16, d, ROW1, ROW3
	swap_units	16, d, ROW4, ROW6
	swap_units	16, d, ROW5, ROW7
	vpsrlq		$32, ONES, EVEN_UNITS
	swap_units	32, q, ROW0, ROW4
	swap_units	32, q, ROW1, ROW5
	swap_units	32, q, ROW2, ROW6
	swap_units	32, q, ROW3, ROW7
.irp i, 0, 1, 2, 3, 4, 5, 6, 7
	vmovdqa64	ROW\i, SLICE(\i, \set, STATE)
.endr
.endm

/* From here on, a macro takes a register's name without its set, and serves every set. */

.macro	load_slice	byte, base, d
	vmovdqa64	SLICE(\byte, 0, \base), \d\()_0
.if SETS == 2
	vmovdqa64	SLICE(\byte, 1, \base), \d\()_1
.endif
.endm

.macro	store_slice	a, byte, base
	vmovdqa64	\a\()_0, SLICE(\byte, 0, \base)
.if SETS == 2
	vmovdqa64	\a\()_1, SLICE(\byte, 1, \base)
.endif
.endm

.macro	load_key	byte, d
	vpbroadcastb	\byte(KEY), \d\()_0
.if SETS == 2
	vpbroadcastb	\byte(KEY), \d\()_1
.endif
.endm

.macro	clear	d
	vpxorq		\d\()_0, \d\()_0, \d\()_0
.if SETS == 2
	vpxorq		\d\()_1, \d\()_1, \d\()_1
.endif
.endm

/* \sum += the 8 x 16 piece at \offset in \panel, times the bytes \first and \second */
.macro	add_product	offset, panel, first, second, sum
	vpbroadcastq	\offset(\panel), TILE0
	vpbroadcastq	\offset + 32(\panel), TILE1
.irp set, 0, 1
.if \set < SETS
	vgf2p8affineqb	$0, TILE0, \first\()_\set, TMP0
	vgf2p8affineqb	$0, TILE1, \second\()_\set, TMP1
	vpternlogq	$TERN_XOR3, TMP0, TMP1, \sum\()_\set
.endif
.endr
.endm

/* V += the panel at \panel times the sliced \state. Advances \panel. */
.macro	add_panel	panel, state
	mov		\state, CURSOR
	mov		BYTES, LEFT
.Lnext_columns\@:
	load_slice	0, CURSOR, Y0
	load_slice	1, CURSOR, Y1
.irp i, 0, 1, 2, 3
	add_product	(8 * \i), \panel, Y0, Y1, V\i
.endr
	add		$128 * SETS, CURSOR
	add		$64, \panel
	sub		$2, LEFT
	jnz		.Lnext_columns\@
.endm

.macro	sliced_mul	sets
	.set		SETS, \sets
	mov		BYTES, OUT_LEFT
.Lnext_out\@:
.irp i, 0, 1, 2, 3
	clear		V\i
.endr
	add_panel	MATRIX, IN
.irp i, 0, 1, 2, 3
	store_slice	V\i, \i, OUT
.endr
	add		$256 * SETS, OUT
	sub		$4, OUT_LEFT
	jnz		.Lnext_out\@
	vzeroupper
	RET
.endm

/* D_j of an S-box 4, whose bits straddle the bytes \first and \second, in one \set */
.macro	fifth_difference	set, first, second, high
	vgf2p8affineqb	$0, FIFTH0, V\first\()_\set, TMP0
	vgf2p8affineqb	$0, FIFTH1, V\second\()_\set, TMP1
	vpxorq		TMP1, TMP0, TMP0			// V_j
	vpermb		TABLE\high, TMP0, DIFF_\set		// D_j = Sub(V_j) + V_j
	vgf2p8affineqb	$0, FIFTH2, DIFF_\set, TMP0
	vgf2p8affineqb	$0, FIFTH3, DIFF_\set, TMP1
	vpxorq		TMP0, D\first\()_\set, D\first\()_\set
	vpxorq		TMP1, D\second\()_\set, D\second\()_\set
.endm

/* V += C_j D_j, in byte \i of V, if that is \live */
.macro	couple	i, byte, live
.if \live
	vpbroadcastq	32 * \byte + 8 * \i(GROUP), TILE0
.irp set, 0, 1
.if \set < SETS
	vgf2p8affineqb	$0, TILE0, DIFF_\set, TMP0
	vpxorq		TMP0, V\i\()_\set, V\i\()_\set
.endif
.endr
.endif
.endm

/* One S-box, as lowmc_sboxes describes it */
.macro	sbox	decrypt, half, j, a, b, c, byte, high, live0, live1
.irp set, 0, 1
.if \set < SETS
.if \j < 4
	vpermb		TABLE\high, V\byte\()_\set, DIFF_\set	// D_j = Sub(V_j) + V_j
	vpxorq		DIFF_\set, D\byte\()_\set, D\byte\()_\set
.elseif \half
	fifth_difference \set, 2, 3, \high
.else
	fifth_difference \set, 0, 1, \high
.endif
.endif
.endr
	/* V += C_j D_j. The next S-box waits for its byte, so those go in their order. */
.if \decrypt
	couple		3, \byte, \live1
	couple		2, \byte, \live1
	couple		1, \byte, \live0
	couple		0, \byte, \live0
.else
	couple		0, \byte, \live0
	couple		1, \byte, \live0
	couple		2, \byte, \live1
	couple		3, \byte, \live1
.endif
.endm

.macro	rounds	sets, decrypt, tables
	.set		SETS, \sets
	vmovdqa64	\tables(%rip), TABLE0
	vmovdqa64	\tables + 64(%rip), TABLE1
.irp i, 0, 1, 2, 3
	vpbroadcastq	.Lfifth + 8 * \i(%rip), FIFTH\i
.endr
.Lnext_group\@:
.irp i, 0, 1, 2, 3
	load_key	\i, V\i				// V = k
	clear		D\i
.endr
	add_panel	GROUP, STATE			// V += T y
	lowmc_sboxes	\decrypt
	add		$LOWMC_COUPLING_SIZE, GROUP

	/* y += E D, 32 bits of y at a time */
	mov		STATE, CURSOR
	mov		BYTES, LEFT
.Lnext_rows\@:
.irp i, 0, 1, 2, 3
	load_slice	\i, CURSOR, V\i
	add_product	(8 * \i), GROUP, D0, D1, V\i
	add_product	(8 * \i + 64), GROUP, D2, D3, V\i
	store_slice	V\i, \i, CURSOR
.endr
	add		$256 * SETS, CURSOR
	sub		$-128, GROUP			// -128 fits in a byte; 128 does not
	sub		$4, LEFT
	jnz		.Lnext_rows\@

	next_group	\decrypt, .Lnext_group\@
.endm

	.text

/*
 * void lowmc_mul_avx512(u8 *sum, const u8 *matrix, const u8 *x,
 *			 unsigned int bytes, unsigned int panels);
 *
 * sum += matrix x. x and a row have 4, 8, ... or 32 bytes. sum has four for each
 * panel, of which there is at least one, and does not overlap x.
 */
SYM_TYPED_FUNC_START(lowmc_mul_avx512)
	vmovdqa64	.Lpairs(%rip), FIRST_TWO
	vmovdqa64	.Lpairs + 64(%rip), LAST_TWO
	vpternlogq	$TERN_ONES, FIRST_TWO_y, FIRST_TWO_y, ONES_y
	imul		$32, BYTES, PANEL_SIZE

	/* Every panel needs the same x, so it is spread out once. */
.irp i, 0, 4, 8, 12, 16, 20, 24, 28
	vpbroadcastd	\i(INPUT), FOUR_BYTES
	vpshufb		FIRST_TWO, FOUR_BYTES, FRONT\i
	vpshufb		LAST_TWO, FOUR_BYTES, REAR\i
	cmp		$\i + 4, BYTES
	je		.Lnext_panel
.endr

.Lnext_panel:
	/* The sum of each byte of x & that of each row */
.irp i, 0, 4, 8, 12, 16, 20, 24, 28
.if \i == 0
	vpandq		(ROWS), FRONT0, ACC0
	vpandq		64(ROWS), REAR0, ACC1
.else
	vpternlogq	$TERN_XOR_AND, 32 * \i(ROWS), FRONT\i, ACC0
	vpternlogq	$TERN_XOR_AND, 32 * \i + 64(ROWS), REAR\i, ACC1
.endif
	cmp		$\i + 4, BYTES
	je		.Lparities
.endr

.Lparities:
	vpxorq		ACC1, ACC0, ACC0
	vextracti64x4	$1, ACC0, ACC1_y
	vpxor		ACC1_y, ACC0_y, ACC0_y
	/* Taken as a tile and multiplied by all ones, eight rows give their parities in a byte. */
	vgf2p8affineqb	$0, ACC0_y, ONES_y, ACC0_y
	vpmovqb		ACC0_y, ACC0_x
	vmovd		ACC0_x, PARITIES
	xor		PARITIES, (SUM)
	add		$4, SUM
	add		PANEL_SIZE64, ROWS
	dec		PANELS
	jnz		.Lnext_panel
	vzeroupper
	RET
SYM_FUNC_END(lowmc_mul_avx512)

/*
 * void lowmc_transpose_x64_avx512(u8 *state);
 *
 * Turns a 64-bit word of each of 64 blocks into eight slices, in place, or the
 * slices back into words. state is aligned to 64 bytes.
 */
SYM_TYPED_FUNC_START(lowmc_transpose_x64_avx512)
	.set		SETS, 1
	transpose	0
	vzeroupper
	RET
SYM_FUNC_END(lowmc_transpose_x64_avx512)

/* The same for 128 blocks */
SYM_TYPED_FUNC_START(lowmc_transpose_x128_avx512)
	.set		SETS, 2
	transpose	0
	transpose	1
	vzeroupper
	RET
SYM_FUNC_END(lowmc_transpose_x128_avx512)

/*
 * void lowmc_sliced_mul_x64_avx512(u8 *out, const u8 *in, const u8 *matrix,
 *				   unsigned int bytes);
 *
 * out = matrix in, for an n x n matrix. out and in are separate sliced states of
 * 64 blocks, aligned to 64 bytes. bytes is n / 8: 16, 24 or 32.
 */
SYM_TYPED_FUNC_START(lowmc_sliced_mul_x64_avx512)
	sliced_mul	sets=1
SYM_FUNC_END(lowmc_sliced_mul_x64_avx512)

/*
 * void lowmc_sliced_encrypt_x64_avx512(u8 *state, const u8 *group, const u8 *key,
 *				       unsigned int bytes, unsigned int count);
 *
 * Runs count groups, at least one, on a sliced state of 64 blocks that is aligned
 * to 64 bytes. group and key belong to the first. bytes is 16, 24 or 32.
 */
SYM_TYPED_FUNC_START(lowmc_sliced_encrypt_x64_avx512)
	rounds		sets=1, decrypt=0, tables=.Lencrypt_tables
SYM_FUNC_END(lowmc_sliced_encrypt_x64_avx512)

/* Undoes that, with the same prototype. group and key belong to the last group. */
SYM_TYPED_FUNC_START(lowmc_sliced_decrypt_x64_avx512)
	rounds		sets=1, decrypt=1, tables=.Ldecrypt_tables
SYM_FUNC_END(lowmc_sliced_decrypt_x64_avx512)

/* lowmc_sliced_mul_x64_avx512(), for states of 128 blocks */
SYM_TYPED_FUNC_START(lowmc_sliced_mul_x128_avx512)
	sliced_mul	sets=2
SYM_FUNC_END(lowmc_sliced_mul_x128_avx512)

/* lowmc_sliced_encrypt_x64_avx512(), for a state of 128 blocks */
SYM_TYPED_FUNC_START(lowmc_sliced_encrypt_x128_avx512)
	rounds		sets=2, decrypt=0, tables=.Lencrypt_tables
SYM_FUNC_END(lowmc_sliced_encrypt_x128_avx512)

/* lowmc_sliced_decrypt_x64_avx512(), for a state of 128 blocks */
SYM_TYPED_FUNC_START(lowmc_sliced_decrypt_x128_avx512)
	rounds		sets=2, decrypt=1, tables=.Ldecrypt_tables
SYM_FUNC_END(lowmc_sliced_decrypt_x128_avx512)
