/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * Twinkle on one state at the lowest latency, with AVX-512 (F, BW and VBMI).
 *
 * Register x holds lanes x, x + 8, x + 4 and x + 12, each in the form that
 * asm/common/twinkle.inc describes, so Sub is one circuit over four registers.
 * Rotate, Mix and Rotate are merged: new lane p is the XOR of lanes p, p + 4
 * and p + 11, each rotated by its own ROT0 plus ROT1[p]. The shuffle of each
 * rotation also moves the lane, so a round is five instructions deep.
 *
 * GFNI would shorten the two transpositions a little. It is left out so that
 * this code also runs under Bochs, which computes its affine map wrongly.
 */
#include "asm/x86/twinkle/vector.inc"
#include "asm/common/twinkle.inc"

#define KEY	%rdi
#define IV	%rsi
#define OUT	%rdx
#define COUNT	%ecx	/* half rounds left */
#define RC	%r8
#define TABLES	%rax	/* .Lrotations */

	.set		VL, 64
/* The rounds: S, Sub(S), and for each lane p the terms from lanes p + 4 and p + 11 */
	name_vectors	0, S0, S1, S2, S3, SUB0, SUB1, SUB2, SUB3, TERM4, TERM11
/* The shuffles that fetch those terms, for each register */
	name_vectors	20, FETCH4_0, FETCH4_1, FETCH4_2, FETCH4_3
	name_vectors	24, FETCH11_0, FETCH11_1, FETCH11_2, FETCH11_3
/* Expand: the four transposed IVs */
	name_vectors	8, IVS, TMP0, TMP1
/* The output */
	name_vectors	0, OUTPUT0, OUTPUT1, OUTPUT2
	name_vectors	4, BYTES0, BYTES1, BYTES2		// 64 bytes of S each
	name_vectors	8, OTHER, OWN_NIBBLES, SWAP0, SWAP1
	name_vectors	13, EVEN1, EVEN2, EVEN4

	.section .rodata
	.p2align 6

/*
 * The shuffle and the shift that give, in the place of each lane p of register
 * \x, lane p + \offset rotated by its ROT0 and, if \with_rot1, by ROT1[p]
 */
.macro	rotation_tables	x, offset, with_rot1
.irp part, 0, 1
.irp y, 0, 2, 1, 3
	rotations	(4 * \y + \x)
	.set	.Lcount, .Lrot1 * \with_rot1
	.set	.Lfrom, (4 * \y + \x + \offset) & 15
	rotations	.Lfrom
	.set	.Lcount, .Lcount + .Lrot0
.if \part == 0
	rotation_shuffle .Lcount, (16 * (TWINKLE_SLOT(.Lfrom) & 3))
.else
	.quad	.Lcount & 7, .Lcount & 7
.endif
.endr
.endr
.endm

/* For each register: Mix's three terms, and the half round's rotation */
#define PLUS0		0
#define PLUS4		1
#define PLUS11		2
#define HALF_ROUND	3
.Lrotations:
.irp x, 0, 1, 2, 3
	rotation_tables	\x, offset=0, with_rot1=1
	rotation_tables	\x, offset=4, with_rot1=1
	rotation_tables	\x, offset=11, with_rot1=1
	rotation_tables	\x, offset=0, with_rot1=0
.endr
#define SHUFFLE(x, term)	(512 * (x) + 128 * (term))(TABLES)
#define SHIFT(x, term)		(512 * (x) + 128 * (term) + 64)(TABLES)

/*
 * No instruction rotates bytes, so a byte is doubled into a word and that is
 * shifted. For each register: sources and right shifts for the even bytes, then
 * sources and left shifts for the odd ones.
 */
.Lexpand:
.irp x, 0, 1, 2, 3
.irp odd, 0, 1
.irp part, 0, 1
.irp y, 0, 2, 1, 3
.irp even, 0, 2, 4, 6, 5, 7, 9, 11
	expand_byte	(4 * \y + \x), ((\even + \odd) % 10)
.if \part == 0
	.byte	.Lsource, .Lsource
.elseif \odd
	.short	8 - .Lturn
.else
	.short	.Lturn
.endif
.endr
.endr
.endr
.endr
.endr

.Liv_order:
.irp step, 1, 3, 5, 7
	iv_order	\step
.endr

/* Where the two bytes of each slice z lie in a pair of transposed registers */
.Lslices:
	.set	.Lz, 0
.rept 96
	.set	.Lat, 64 * (.Lz & 1) + 8 * (.Lz & 4) + LANE_BYTE((.Lz >> 3) % 10)
	.byte	.Lat, .Lat + 16
	.set	.Lz, .Lz + 1
.endr

.Lnibble_turns:
	.quad	4, 4, 4, 4, 60, 60, 60, 60
.Lown_nibbles:
	.fill	32, 1, 0x0f
	.fill	32, 1, 0xf0
.Ldiagonals:
	.quad	DIAGONAL7, DIAGONAL14, DIAGONAL28
.Lupper_diagonals:
	.quad	DIAGONAL7 << 7, DIAGONAL14 << 14, DIAGONAL28 << 28
.Llow_bytes:
	.long	0x00ff00ff
.Leven_fields:
	.long	EVEN_FIELDS

/*
 * Register \x of S = Rotate(Mix(Rotate(SUB, ROT0)), ROT1) ^ RC[i]. Lanes p and
 * p + 4 are in \own, and lane p + 11 in \other. Lane p stays within its 128 bits,
 * so it can use the faster shuffle, which leaves time to add the constant.
 */
.macro	linear	x, own, other
	vpermb		\own, FETCH4_\x, TERM4
	vpermb		\other, FETCH11_\x, TERM11
	vpshufb		SHUFFLE(\x, PLUS0), \own, S\x
	vpsrlvq		SHIFT(\x, PLUS0), S\x, S\x
	vpsrlvq		SHIFT(\x, PLUS4), TERM4, TERM4
	vpsrlvq		SHIFT(\x, PLUS11), TERM11, TERM11
	vpxorq		(64 * \x)(RC), S\x, S\x
	vpternlogq	$TERN_XOR3, TERM11, TERM4, S\x
.endm

	.text

/*
 * void twinkle_prf_avx512(const struct twinkle_key *key, const u8 iv[16], u8 out[144],
 *			   unsigned int half_rounds);
 *
 * out = PRF(K, iv), and may be iv. half_rounds is 2 to 37.
 */
SYM_TYPED_FUNC_START(twinkle_prf_avx512)
	lea		.Lrotations(%rip), TABLES
	lea		twinkle_rc(%rip), RC

	/* Callers write the IV as two words, which one wider load would have to wait for. */
	vmovq		(IV), IVS_x
	vmovhps		8(IV), IVS_x, IVS_x
	vmovdqa64	.Liv_order(%rip), TMP0
	vpermb		IVS, TMP0, IVS
.irp i, 0, 1, 2
	/* A step of sc_transpose_bits() on each qword */
	vpsrlq		$(7 << \i), IVS, TMP0
	vpsllq		$(7 << \i), IVS, TMP1
	vpternlogq	$TERN_TAKE, .Ldiagonals + 8 * \i(%rip){1to8}, TMP0, IVS
	vpternlogq	$TERN_TAKE, .Lupper_diagonals + 8 * \i(%rip){1to8}, TMP1, IVS
.endr

	/* S = Expand(IV) ^ K */
.irp x, 0, 1, 2, 3
	vmovdqa64	.Lexpand + 256 * \x(%rip), S\x
	vmovdqa64	.Lexpand + 256 * \x + 128(%rip), TMP0
	vpermb		IVS, S\x, S\x
	vpermb		IVS, TMP0, TMP0
	vpsrlvw		.Lexpand + 256 * \x + 64(%rip), S\x, S\x	// the even bytes
	vpsllvw		.Lexpand + 256 * \x + 192(%rip), TMP0, TMP0	// the odd bytes
	vpternlogd	$TERN_KEEP, .Llow_bytes(%rip){1to16}, TMP0, S\x
	vpxorq		(TWINKLE_KEY_LANES + 64 * \x)(KEY), S\x, S\x
.endr

.irp x, 0, 1, 2, 3
	vmovdqa64	SHUFFLE(\x, PLUS4), FETCH4_\x
.endr
.irp x, 0, 1, 2, 3
	vmovdqa64	SHUFFLE(\x, PLUS11), FETCH11_\x
.endr

.Lround:
	sbox		S0, S1, S2, S3, SUB0, SUB1, SUB2, SUB3
	linear		2, own=SUB2, other=SUB1
	linear		3, own=SUB3, other=SUB2
	linear		0, own=SUB0, other=SUB3
	linear		1, own=SUB1, other=SUB0
	add		$LANES_SIZE, RC
	sub		$2, COUNT
	cmp		$1, COUNT
	ja		.Lround
	jb		.Loutput

	/* S = Rotate(Sub(S), ROT0) */
	sbox		S0, S1, S2, S3, SUB0, SUB1, SUB2, SUB3
.irp x, 0, 1, 2, 3
	vpshufb		SHUFFLE(\x, HALF_ROUND), SUB\x, S\x
	vpsrlvq		SHIFT(\x, HALF_ROUND), S\x, S\x
.endr

.Loutput:
	/*
	 * From lanes to slices, as in transpose_bits. Its last step pairs lanes p and
	 * p + 4, which here are in the two halves of one register.
	 */
	load_swap_masks
	swap_bits	1, S0, S1
	swap_bits	1, S2, S3
	swap_bits	2, S0, S2
	swap_bits	2, S1, S3
	vmovdqa64	.Lown_nibbles(%rip), OWN_NIBBLES
.irp x, 0, 1, 2, 3
	vshufi64x2	$0x4e, S\x, S\x, OTHER
	vprolvq		.Lnibble_turns(%rip), OTHER, OTHER
	vpternlogq	$TERN_KEEP, OWN_NIBBLES, OTHER, S\x
.endr

	/* Slice z is now in register z % 4, so the odd dwords come from S2 and S3. */
	mov		$0xaaaa, %eax
	kmovw		%eax, %k1
.irp i, 0, 1, 2
	vmovdqa64	.Lslices + 64 * \i(%rip), BYTES\i
	vmovdqa64	BYTES\i, OTHER
	vpermi2b	S1, S0, BYTES\i
	vpermi2b	S3, S2, OTHER
	vmovdqa32	OTHER, BYTES\i{%k1}
.endr

	/* Output byte j = S byte (j + 16) ^ S byte j ^ the key's mask */
	valignq		$2, BYTES0, BYTES1, OUTPUT0
	valignq		$2, BYTES1, BYTES2, OUTPUT1
	vextracti128	$1, BYTES2_y, OUTPUT2_x
	vpternlogq	$TERN_XOR3, TWINKLE_KEY_MASK(KEY), BYTES0, OUTPUT0
	vpternlogq	$TERN_XOR3, (TWINKLE_KEY_MASK + 64)(KEY), BYTES1, OUTPUT1
	vpternlogq	$TERN_XOR3, (TWINKLE_KEY_MASK + 128)(KEY), BYTES2_x, OUTPUT2_x
	vmovdqu64	OUTPUT0, (OUT)
	vmovdqu64	OUTPUT1, 64(OUT)
	vmovdqu		OUTPUT2_x, 128(OUT)
	vzeroupper
	RET
SYM_FUNC_END(twinkle_prf_avx512)
