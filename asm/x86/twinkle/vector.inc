/* SPDX-License-Identifier: GPL-2.0-only */
/* Assembly, not C. */
/* checkpatch-ignore: SPACING */
/*
 * Vector operations for Twinkle, on registers V0..V15 of VL bytes. VL is 32
 * for AVX2 and 64 for AVX-512. Destinations come first.
 */

/* The operands of vpternlog, destination first, for spelling out its immediate. */
#define T0	0xf0
#define T1	0xcc
#define T2	0xaa

.macro vector_length bytes
	.set	VL, \bytes
.irp i, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
.if VL == 16
	.set	V\i, %xmm\i
.elseif VL == 32
	.set	V\i, %ymm\i
.else
	.set	V\i, %zmm\i
.endif
.endr
.endm

/* An instruction whose AVX-512 name takes a suffix. */
.macro sized insn, suffix, operands:vararg
.if VL == 64
	\insn\suffix	\operands
.else
	\insn	\operands
.endif
.endm

.macro vmove r, x
	sized	vmovdqa, 64, V\x, V\r
.endm

.macro vxor r, x, y
	sized	vpxor, q, V\y, V\x, V\r
.endm

.macro vor r, x, y
	sized	vpor, q, V\y, V\x, V\r
.endm

.macro vand r, x, y
	sized	vpand, q, V\y, V\x, V\r
.endm

.macro vandn r, x, y
	sized	vpandn, q, V\x, V\y, V\r
.endm

.macro ternary r, x, y, function
	vpternlogq $((\function) & 0xff), V\y, V\x, V\r
.endm

/* r ^= x ^ y */
.macro vxor3 r, x, y
.if VL == 64
	ternary	\r, \x, \y, (T0^T1^T2)
.else
	vxor	\r, \r, \x
	vxor	\r, \r, \y
.endif
.endm

.macro vbroadcast16 r, address:vararg
.if VL == 64
	vbroadcasti32x4	\address, V\r
.else
	vbroadcasti128	\address, V\r
.endif
.endm

/* (w, x, y, z) = Sub(a, b, c, d). With ternary logic that is eight gates, two deep. */
.macro sbox w, x, y, z, a, b, c, d
.if VL == 64
	vmove	\w, \b
	vmove	\x, \c
	vmove	\y, \d
	vmove	\z, \a
	ternary	\z, \c, \d, (T0^(~T1&T2))
	ternary	\y, \a, \c, (T0^(T1&T2))
	ternary	\w, \c, \d, ((T0&T1)|(T0&T2)|(T1&T2))
	ternary	\x, \a, \d, (T0^(T1&T2))
	ternary	\y, \z, \b, (T1^(T2&~T0))
	ternary	\w, \a, \z, (T0^(T1&T2))
	ternary	\x, \a, \b, (T0^(~T1&T2))
	ternary	\z, \b, \c, (T0^(~T1&T2))
.else
	sbox_gates \w, \x, \y, \z, \a, \b, \c, \d
.endif
.endm

/* vswapbits keeps its masks in V13..V15 and clobbers V10 and V11. */
.macro swapbits_masks
	vpbroadcastd	.Leven_fields(%rip), V13
	vpbroadcastd	.Leven_fields+4(%rip), V14
	vpbroadcastd	.Leven_fields+8(%rip), V15
.endm

.macro swapbits_with x, y, n, mask
	vpsrlq	$\n, V\x, V10
.if VL == 64
	vpsllq	$\n, V\y, V11
	ternary	\y, 10, \mask, ((T1&T2)|(T0&~T2))
	ternary	\x, 11, \mask, ((T0&T2)|(T1&~T2))
.else
	vxor	10, 10, \y
	vand	10, 10, \mask
	vxor	\y, \y, 10
	vpsllq	$\n, V10, V10
	vxor	\x, \x, 10
.endif
.endm

.macro vswapbits x, y, n
.if \n == 1
	swapbits_with \x, \y, 1, 13
.elseif \n == 2
	swapbits_with \x, \y, 2, 14
.else
	swapbits_with \x, \y, 4, 15
.endif
.endm

.macro swapbits_table
.Leven_fields:
	.long	0x55555555, 0x33333333, 0x0f0f0f0f
.endm
