/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * Twinkle on one state with AVX2.
 *
 * Register p holds lanes p and p + 8, each in the form that
 * asm/common/twinkle.inc describes. Sub is two circuits of four registers, and
 * Mix needs one swap of a register's halves per output.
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

	vector_length 32

.section .rodata
.p2align 5

/* A shuffle and a shift for each register, for ROT0 and then for ROT1. */
.Lrotations:
.irp count, .Lrot0, .Lrot1
.irp p, 0, 1, 2, 3, 4, 5, 6, 7
.irp h, 0, 8
	rotations (\p+\h)
	rotation_shuffle \count
.endr
.irp h, 0, 8
	rotations (\p+\h)
	.quad	\count & 7, \count & 7
.endr
.endr
.endr

/*
 * For each copy of the IV: indices that double each lane's byte into a word,
 * and multipliers that leave the rotated byte in the top of that word.
 */
.Lexpand:
.irp m, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9
.irp part, 0, 1
.irp p, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
	expand_byte \p, \m
.if \part == 0
	.byte	.Lsource & 15, .Lsource & 15
.else
	.short	256 >> .Lturn
.endif
.endr
.endr
.endr

.Lhigh_bytes:
	.fill	16, 2, 0xff00
.Liv_order:
	iv_order 1
.Liv_nibbles:
.irp step, 3, 5, 7
	iv_nibble_table \step, 0
	iv_nibble_table \step, 4
.endr
.Lclose_gap:
	.byte	0, 1, 2, 3, 4, 8, 9, 10, 11, 12, 0, 0, 0, 0, 0, 0
.Lzip_halves:
	.byte	0, 8, 1, 9, 2, 10, 3, 11, 4, 12, 5, 13, 6, 14, 7, 15
.Ldiagonals:
	.quad	0x00aa00aa00aa00aa, 0x0000cccc0000cccc, 0x00000000f0f0f0f0
	swapbits_table

.text

/* One of the three steps that transpose each 8x8 bit matrix in V0. */
.macro swap_diagonal i, distance
	vpbroadcastq .Ldiagonals+8*\i(%rip), V5
	vpsrlq	$\distance, V0, V4
	vxor	4, 4, 0
	vand	4, 4, 5
	vxor	0, 0, 4
	vpsllq	$\distance, V4, V4
	vxor	0, 0, 4
.endm

/* V0..V3 = the transposed IVs of steps 1, 3, 5 and 7, in both halves. */
.macro transpose_iv
	vpbroadcastq (IV), V0
	vpbroadcastq 8(IV), V1
	vpblendd $0xcc, V1, V0, V0
	vbroadcast16 1, .Liv_order(%rip)
	vpshufb	V1, V0, V0
	swap_diagonal 0, 7
	swap_diagonal 1, 14
	swap_diagonal 2, 28
	vpbroadcastd .Leven_fields+8(%rip), V6
	vpsrlq	$4, V0, V5
	vand	4, 0, 6
	vand	5, 5, 6
.irp r, 1, 2, 3
	vbroadcast16 \r, .Liv_nibbles+32*\r-32(%rip)
	vbroadcast16 6, .Liv_nibbles+32*\r-16(%rip)
	vpshufb	V4, V\r, V\r
	vpshufb	V5, V6, V6
	vor	\r, \r, 6
.endr
.endm

/* The top of word p of Vr = byte m of lane p of Expand(IV). */
.macro expand_copy r, m
	expand_byte 0, \m
.irp iv, 0, 1, 2, 3
.if \iv == (.Lstep >> 1)
	vpshufb	.Lexpand+64*\m(%rip), V\iv, V\r
.endif
.endr
	vpmullw	.Lexpand+64*\m+32(%rip), V\r, V\r
.endm

/* Word p of Vr = bytes m and m + 1 of lane p. */
.macro expand_pair r, m
	expand_copy \r, \m
	expand_copy 7, (\m+1)
	vpsrlw	$8, V\r, V\r
	vpand	.Lhigh_bytes(%rip), V7, V7
	vor	\r, \r, 7
.endm

/* The qwords of r0..r3 = bytes m..m+4 of each lane in turn. */
.macro expand_half m, r0, r1, r2, r3
	expand_pair 4, \m
	expand_pair 5, (\m+2)
	expand_copy 6, (\m+4)
	vpsrlw	$8, V6, V6
	vpunpcklwd V5, V4, V\r1
	vpunpckhwd V5, V4, V\r3
	vpunpcklwd V6, V6, V4
	vpunpckhwd V6, V6, V5
	vpunpckldq V4, V\r1, V\r0
	vpunpckhdq V4, V\r1, V\r1
	vpunpckldq V5, V\r3, V\r2
	vpunpckhdq V5, V\r3, V\r3
.endm

.macro unpack size, lo, hi, x, y
	vpunpckl\size V\y, V\x, V\lo
	vpunpckh\size V\y, V\x, V\hi
.endm

/* XOR sixteen lanes in memory onto V0..V7. */
.macro add_lanes base
.irp p, 0, 1, 2, 3, 4, 5, 6, 7
	.set	.Lat, 16 * TWINKLE_SLOT(\p)
	vpxor	.Lat(\base), V\p, V\p
.endr
.endm

/* V0..V7 = Expand(IV) ^ K */
.macro expand
	transpose_iv
	expand_half 0, 8, 9, 10, 11
	expand_half 5, 12, 13, 14, 15
	unpack	qdq, 0, 1, 8, 12
	unpack	qdq, 2, 3, 9, 13
	unpack	qdq, 4, 5, 10, 14
	unpack	qdq, 6, 7, 11, 15
	add_lanes KEY
.endm

.macro rotate which, regs:vararg
	.set	.Lat, 512 * \which
.irp r, \regs
	vpshufb	.Lat(TABLES), V\r, V\r
	vpsrlvq	(.Lat+32)(TABLES), V\r, V\r
	.set	.Lat, .Lat + 64
.endr
.endm

/* V8..V15 = Rotate(Sub(V0..V7), ROT0) */
.macro half_round
	sbox	8, 9, 10, 11, 0, 1, 2, 3
	sbox	12, 13, 14, 15, 4, 5, 6, 7
	rotate	0, 8, 9, 10, 11, 12, 13, 14, 15
.endm

/* Vr = Vx ^ Vy ^ (Vswapped with its halves exchanged) */
.macro mix_pair r, x, y, swapped
	vperm2i128 $1, V\swapped, V\swapped, V\r
	vxor3	\r, \x, \y
.endm

/* V0..V7 = Mix(V8..V15) */
.macro mix
	vxor	4, 8, 15
	vperm2i128 $1, V4, V4, V4
	vxor	4, 4, 12
	mix_pair 0, 8, 12, 11
	mix_pair 1, 9, 13, 12
	mix_pair 2, 10, 14, 13
	mix_pair 3, 11, 15, 14
	mix_pair 5, 13, 8, 9
	mix_pair 6, 14, 9, 10
	mix_pair 7, 15, 10, 11
.endm

.macro output_pieces i, this, next
	vperm2i128 $0x21, V\next, V\this, V8
	vpxor	(TWINKLE_KEY_MASK+32*\i)(KEY), V\this, V\this
	vxor	8, 8, \this
	vmovdqu	V8, (32*\i)(OUT)
.endm

.macro output
	/* After this, byte m of half h of register t is byte h of slice 8m + t. */
	swapbits_masks
	transpose8 0, 1, 2, 3, 4, 5, 6, 7
	vbroadcast16 8, .Lclose_gap(%rip)
.irp t, 0, 1, 2, 3, 4, 5, 6, 7
	vpshufb	V8, V\t, V\t
.endr

	/* Transpose bytes, so that V0..V4 are the state in memory order. */
	unpack	bw, 8, 12, 0, 1
	unpack	bw, 9, 13, 2, 3
	unpack	bw, 10, 14, 4, 5
	unpack	bw, 11, 15, 6, 7
	unpack	wd, 4, 6, 8, 9
	unpack	wd, 5, 7, 10, 11
	unpack	dq, 0, 1, 4, 5
	unpack	dq, 2, 3, 6, 7
	vpunpcklwd V13, V12, V12
	vpunpcklwd V15, V14, V14
	vpunpckldq V14, V12, V4
	vbroadcast16 8, .Lzip_halves(%rip)
.irp r, 0, 1, 2, 3, 4
	vpermq	$0xd8, V\r, V\r
	vpshufb	V8, V\r, V\r
.endr

	output_pieces 0, 0, 1
	output_pieces 1, 1, 2
	output_pieces 2, 2, 3
	output_pieces 3, 3, 4
	vextracti128 $1, V4, %xmm8
	vpxor	(TWINKLE_KEY_MASK+128)(KEY), %xmm4, %xmm4
	vpxor	%xmm4, %xmm8, %xmm8
	vmovdqu	%xmm8, 128(OUT)
.endm

/*
 * void twinkle_prf_avx2(const struct twinkle_key *key, const u8 iv[16], u8 out[144],
 *			 unsigned int half_rounds)
 */
SYM_TYPED_FUNC_START(twinkle_prf_avx2)
	lea	.Lrotations(%rip), TABLES
	lea	twinkle_rc(%rip), RC
	expand

1:	half_round
	mix
	rotate	1, 0, 1, 2, 3, 4, 5, 6, 7
	add_lanes RC
	add	$256, RC
	sub	$2, COUNT
	cmp	$1, COUNT
	ja	1b
	jb	2f

	half_round
	vmove	0, 8
	vmove	1, 9
	vmove	2, 10
	vmove	3, 11
	vmove	4, 12
	vmove	5, 13
	vmove	6, 14
	vmove	7, 15
2:	output
	vzeroupper
	RET
SYM_FUNC_END(twinkle_prf_avx2)
