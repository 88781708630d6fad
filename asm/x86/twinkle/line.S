/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * What Twinkle does to the data: the keystream XOR, and Twinkle-AE's hash.
 * The AVX2 hash needs PCLMULQDQ, and the AVX-512 one VPCLMULQDQ.
 */
#include <linux/linkage.h>
#include <linux/cfi_types.h>
#include "asm/x86/twinkle/vector.inc"

/*
 * void xor_stream(u8 *dst, const u8 *src, const u8 *stream, unsigned int len)
 *
 * len is a multiple of 16.
 */
.macro xor_stream
	xor	%eax, %eax
	mov	%ecx, %r8d
	and	$-VL, %r8d
	jz	2f
1:	sized	vmovdqu, 64, (%rsi,%rax), V0
	sized	vpxor, q, (%rdx,%rax), V0, V0
	sized	vmovdqu, 64, V0, (%rdi,%rax)
	add	$VL, %eax
	cmp	%r8d, %eax
	jb	1b
2:	cmp	%ecx, %eax
	jae	3f
	vmovdqu	(%rsi,%rax), %xmm0
	vpxor	(%rdx,%rax), %xmm0, %xmm0
	vmovdqu	%xmm0, (%rdi,%rax)
	add	$16, %eax
	jmp	2b
3:	vzeroupper
	RET
.endm

#define TAG	%rdi
#define KEY	%rsi
#define LINE	%rdx
#define LEN	%ecx

/* Step back one vector, and load the key into V4 and the line into V5. */
.macro load_pieces
	sub	$VL, LEN
	sized	vmovdqu, 64, (KEY,%rcx), V4
	sized	vmovdqu, 64, (LINE,%rcx), V5
.endm

/* Vr ^= two products of halves of V4 and V5 */
.macro add_products r, first, second
	vpclmulqdq $\first, V4, V5, V6
	vpclmulqdq $\second, V4, V5, V7
	vxor3	\r, 6, 7
.endm

/* xmm0 = the XOR of the 128-bit parts of V0 */
.macro sum_parts
.if VL == 64
	vextracti64x4 $1, V0, %ymm1
	vpxor	%ymm1, %ymm0, %ymm0
	vextracti128 $1, %ymm0, %xmm1
	vpxor	%xmm1, %xmm0, %xmm0
.endif
.endm

/* void hash64(u8 tag[8], const u8 *key, const u8 *line, unsigned int len) */
.macro hash64
	vpxor	%xmm0, %xmm0, %xmm0
1:	load_pieces
	add_products 0, 0x00, 0x11
	jnz	1b
	sum_parts

	/* x^64 = 0x1b. The first product overflows by four bits, hence the second. */
	vmovq	.Lmodulus64(%rip), %xmm3
	vmovq	(TAG), %xmm4
	vpclmulqdq $0x01, %xmm3, %xmm0, %xmm1
	vpclmulqdq $0x01, %xmm3, %xmm1, %xmm2
	vpxor	%xmm4, %xmm0, %xmm0
	vpxor	%xmm1, %xmm0, %xmm0
	vpxor	%xmm2, %xmm0, %xmm0
	vmovq	%xmm0, (TAG)
	vzeroupper
	RET
.endm

/* Vlow += Vhigh * x^64, where x^128 = 0x87 is in V3. */
.macro fold low, high
	vpclmulqdq $0x01, V3, V\high, V6
	vpslldq	$8, V\high, V7
	vxor3	\low, 6, 7
.endm

/* void hash128(u8 tag[16], const u8 *key, const u8 *line, unsigned int len) */
.macro hash128
	/* V0, V1 and V2 sum the coefficients of 1, x^64 and x^128. */
.irp r, 0, 1, 2
	vpxor	%xmm\r, %xmm\r, %xmm\r
.endr
1:	load_pieces
	vpclmulqdq $0x11, V4, V5, V6
	vxor	2, 2, 6
	add_products 1, 0x01, 0x10
	vpclmulqdq $0x00, V4, V5, V6
	vxor	0, 0, 6
	jnz	1b

	vpbroadcastq .Lmodulus128(%rip), V3
	fold	1, 2
	fold	0, 1
	sum_parts
	vpxor	(TAG), %xmm0, %xmm0
	vmovdqu	%xmm0, (TAG)
	vzeroupper
	RET
.endm

.section .rodata
.p2align 3
.Lmodulus64:
	.quad	0x1b
.Lmodulus128:
	.quad	0x87

.text

	vector_length 32
SYM_TYPED_FUNC_START(twinkle_xor_stream_avx2)
	xor_stream
SYM_FUNC_END(twinkle_xor_stream_avx2)

	vector_length 16
SYM_TYPED_FUNC_START(twinkle_hash64_avx2)
	hash64
SYM_FUNC_END(twinkle_hash64_avx2)

	vector_length 16
SYM_TYPED_FUNC_START(twinkle_hash128_avx2)
	hash128
SYM_FUNC_END(twinkle_hash128_avx2)

	vector_length 64
SYM_TYPED_FUNC_START(twinkle_xor_stream_avx512)
	xor_stream
SYM_FUNC_END(twinkle_xor_stream_avx512)

	vector_length 64
SYM_TYPED_FUNC_START(twinkle_hash64_avx512)
	hash64
SYM_FUNC_END(twinkle_hash64_avx512)

	vector_length 64
SYM_TYPED_FUNC_START(twinkle_hash128_avx512)
	hash128
SYM_FUNC_END(twinkle_hash128_avx512)
