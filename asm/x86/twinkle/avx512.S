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
#include <linux/linkage.h>
#include <linux/cfi_types.h>
#include "asm/common/twinkle.inc"
#include "asm/x86/twinkle/vector.inc"

#define KEY	%rdi
#define IV	%rsi
#define OUT	%rdx
#define COUNT	%ecx
#define RC	%r8
#define TABLES	%rax

	vector_length 64

.section .rodata
.p2align 6

/* For each lane p of register x: lane p + offset, under ROT0 and, if asked, ROT1[p]. */
.macro rotation_tables x, offset, with_rot1
.irp part, 0, 1
.irp y, 0, 2, 1, 3
	rotations (4*\y+\x)
	.set	.Lcount, .Lrot1 * \with_rot1
	.set	.Lfrom, (4 * \y + \x + \offset) & 15
	rotations .Lfrom
	.set	.Lcount, .Lcount + .Lrot0
.if \part == 0
	.set	.Lbase, 16 * (TWINKLE_SLOT(.Lfrom) & 3)
	rotation_shuffle .Lcount, .Lbase
.else
	.quad	.Lcount & 7, .Lcount & 7
.endif
.endr
.endr
.endm

/* 128 bytes for each of three terms and the half round, for each register. */
.Lrotations:
.irp x, 0, 1, 2, 3
	rotation_tables \x, 0, 1
	rotation_tables \x, 4, 1
	rotation_tables \x, 11, 1
	rotation_tables \x, 0, 0
.endr
#define SHUFFLE(x, term)	(512*(x)+128*(term))(TABLES)
#define SHIFT(x, term)		(512*(x)+128*(term)+64)(TABLES)

/*
 * A byte is rotated by doubling it into a word and shifting that. Per
 * register: sources and right shifts for the even bytes, then sources and
 * left shifts for the odd ones.
 */
.Lexpand:
.irp x, 0, 1, 2, 3
.irp odd, 0, 1
.irp part, 0, 1
.irp y, 0, 2, 1, 3
.irp even, 0, 2, 4, 6, 5, 7, 9, 11
	.set	.Lm, (\even + \odd) % 10
	expand_byte (4*\y+\x), .Lm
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
	iv_order \step
.endr

/* Where the bytes of each slice lie in a pair of transposed registers. */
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
	.quad	0x00aa00aa00aa00aa, 0x0000cccc0000cccc, 0x00000000f0f0f0f0
	.quad	0x00aa00aa00aa00aa << 7, 0x0000cccc0000cccc << 14, 0x00000000f0f0f0f0 << 28
.Llow_bytes:
	.long	0x00ff00ff
	swapbits_table

.text

/* One of the three steps that transpose each 8x8 bit matrix in V8. */
.macro swap_diagonal i, distance
	vpsrlq	$\distance, V8, V9
	vpsllq	$\distance, V8, V10
	vpternlogq $((T1&T2)|(T0&~T2)), .Ldiagonals+8*\i(%rip){1to8}, V9, V8
	vpternlogq $((T1&T2)|(T0&~T2)), .Ldiagonals+8*\i+24(%rip){1to8}, V10, V8
.endm

/* V0..V3 = Expand(IV) ^ K */
.macro expand
	/* Two loads, since callers often have just written the IV as two words. */
	vmovq	(IV), %xmm8
	vmovhps	8(IV), %xmm8, %xmm8
	vmovdqa64 .Liv_order(%rip), V9
	vpermb	V8, V9, V8
	swap_diagonal 0, 7
	swap_diagonal 1, 14
	swap_diagonal 2, 28
.irp x, 0, 1, 2, 3
	vmovdqa64 .Lexpand+256*\x(%rip), V\x
	vmovdqa64 .Lexpand+256*\x+128(%rip), V9
	vpermb	V8, V\x, V\x
	vpermb	V8, V9, V9
	vpsrlvw	.Lexpand+256*\x+64(%rip), V\x, V\x
	vpsllvw	.Lexpand+256*\x+192(%rip), V9, V9
	vpternlogd $((T0&T2)|(T1&~T2)), .Llow_bytes(%rip){1to16}, V9, V\x
	vpxorq	(TWINKLE_KEY_LANES+64*\x)(KEY), V\x, V\x
.endr
.endm

/*
 * Vx = the linear layer's output. Lanes p and p + 4 come from register own and
 * lane p + 11 from register other. Lane p stays where it is, and its faster
 * shuffle leaves time to add the constant.
 */
.macro linear x, own, other, own_indices, other_indices
	vpermb	V\own, %zmm\own_indices, V8
	vpermb	V\other, %zmm\other_indices, V9
	vpshufb	SHUFFLE(\x, 0), V\own, V\x
	vpsrlvq	SHIFT(\x, 0), V\x, V\x
	vpsrlvq	SHIFT(\x, 1), V8, V8
	vpsrlvq	SHIFT(\x, 2), V9, V9
	vpxorq	(64*\x)(RC), V\x, V\x
	vxor3	\x, 8, 9
.endm

.macro rot0 x, from
	vpshufb	SHUFFLE(\x, 3), V\from, V\x
	vpsrlvq	SHIFT(\x, 3), V\x, V\x
.endm

/* Vr = bytes 64i..64i+63 of the state; k1 selects the odd dwords. */
.macro gather_slices r, i
	vmovdqa64 .Lslices+64*\i(%rip), V\r
	vmove	8, \r
	vpermi2b V1, V0, V\r
	vpermi2b V3, V2, V8
	vmovdqa32 V8, V\r{%k1}
.endm

.macro output
	/* Transpose bits until each byte is half a slice. */
	swapbits_masks
	vswapbits 0, 1, 1
	vswapbits 2, 3, 1
	vswapbits 0, 2, 2
	vswapbits 1, 3, 2
	vmovdqa64 .Lown_nibbles(%rip), V9
.irp x, 0, 1, 2, 3
	vshufi64x2 $0x4e, V\x, V\x, V8
	vprolvq	.Lnibble_turns(%rip), V8, V8
	ternary	\x, 8, 9, ((T0&T2)|(T1&~T2))
.endr
	mov	$0xaaaa, %eax
	kmovw	%eax, %k1
	gather_slices 4, 0
	gather_slices 5, 1
	gather_slices 6, 2

	valignq	$2, V4, V5, V0
	valignq	$2, V5, V6, V1
	vextracti128 $1, %ymm6, %xmm2
	vpternlogq $(T0^T1^T2), TWINKLE_KEY_MASK(KEY), V4, V0
	vpternlogq $(T0^T1^T2), (TWINKLE_KEY_MASK+64)(KEY), V5, V1
	vpternlogq $(T0^T1^T2), (TWINKLE_KEY_MASK+128)(KEY), %xmm6, %xmm2
	vmovdqu64 V0, (OUT)
	vmovdqu64 V1, 64(OUT)
	vmovdqu	%xmm2, 128(OUT)
.endm

/*
 * void twinkle_prf_avx512(const struct twinkle_key *key, const u8 iv[16], u8 out[144],
 *			   unsigned int half_rounds)
 */
SYM_TYPED_FUNC_START(twinkle_prf_avx512)
	lea	.Lrotations(%rip), TABLES
	lea	twinkle_rc(%rip), RC
	expand
.irp x, 0, 1, 2, 3
	vmovdqa64 SHUFFLE(\x, 1), %zmm2\x
.endr
	vmovdqa64 SHUFFLE(0, 2), %zmm24
	vmovdqa64 SHUFFLE(1, 2), %zmm25
	vmovdqa64 SHUFFLE(2, 2), %zmm26
	vmovdqa64 SHUFFLE(3, 2), %zmm27

1:	sbox	4, 5, 6, 7, 0, 1, 2, 3
	linear	2, 6, 5, 22, 26
	linear	3, 7, 6, 23, 27
	linear	0, 4, 7, 20, 24
	linear	1, 5, 4, 21, 25
	add	$256, RC
	sub	$2, COUNT
	cmp	$1, COUNT
	ja	1b
	jb	2f

	sbox	4, 5, 6, 7, 0, 1, 2, 3
	rot0	0, 4
	rot0	1, 5
	rot0	2, 6
	rot0	3, 7
2:	output
	vzeroupper
	RET
SYM_FUNC_END(twinkle_prf_avx512)
