/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * Twinkle on 16 states with AVX2, or on 32 with AVX-512 (F and BW).
 * asm/common/twinkle_wide.inc has the method; this file has the instructions.
 */
#include <linux/linkage.h>
#include <linux/cfi_types.h>
#include "asm/common/twinkle.inc"
#include "asm/x86/twinkle/vector.inc"

#define KEY	%rdi
#define OUT	%rsi
#define COUNT	%edx
#define RC	%rcx
#define TABLES	%r8
/* Points at MIXED, so that AVX-512 reaches every vector with a one-byte offset. */
#define SCRATCH	%rax

#include "asm/common/twinkle_wide.inc"

#define VECTOR(i)	(((i)-MIXED)*VL)(SCRATCH)

.macro vload r, i
	sized	vmovdqa, 64, VECTOR(\i), V\r
.endm

.macro vstore r, i
	sized	vmovdqa, 64, V\r, VECTOR(\i)
.endm

.macro vload_shifted r, t, lo, hi, n
	vload	\r, \hi
	vpalignr $\n, VECTOR(\lo), V\r, V\r
.endm

.macro vload_halves r, t, lo, hi
	vload	\r, (\lo>>1)
	vshufpd	$(0x55 * ((\lo & 1) + 2 * (\hi & 1))), VECTOR(\hi>>1), V\r, V\r
.endm

.macro vconst r, base, i
	vbroadcast16 \r, (16*\i)(\base)
.endm

.macro vshift r, lo, hi, n
	vpalignr $\n, V\lo, V\hi, V\r
.endm

.macro vshuffle r, x, indices
	vpshufb	V\indices, V\x, V\r
.endm

.macro vzip_lo r, x, y
	vpunpcklbw V\y, V\x, V\r
.endm

.macro vzip_hi r, x, y
	vpunpckhbw V\y, V\x, V\r
.endm

.macro vstore_output r, i
	vmovdqa	%xmm\r, (16*\i)(OUT)
.if VL == 64
.irp group, 1, 2, 3
	vextracti32x4 $\group, V\r, (16*\i+\group*TWINKLE_BLOCK_SIZE)(OUT)
.endr
.else
	vextracti128 $1, V\r, (16*\i+TWINKLE_BLOCK_SIZE)(OUT)
.endif
.endm

/* void prf_wide(const struct twinkle_key *key, u8 *scratch, unsigned int half_rounds) */
.macro prf_wide
	lea	(MIXED*VL)(OUT), SCRATCH
	lea	.Lwide_tables(%rip), TABLES
	lea	.Lwide_rc(%rip), RC
	shr	$1, COUNT
	transpose_ivs
	first_pass
1:	mix_pass
	sub_pass
	add	$(8*TWINKLE_STATE_SIZE), RC
	dec	COUNT
	jnz	1b

	last_pass
	mov	$8, COUNT
2:	output_blocks
	add	$(10*VL), SCRATCH
	add	$(TWINKLE_BLOCK_SIZE*(VL>>4)), OUT
	dec	COUNT
	jnz	2b
	vzeroupper
	RET
.endm

.section .rodata
.p2align 6
	wide_tables
	swapbits_table

.text
	vector_length 32
SYM_TYPED_FUNC_START(twinkle_prf_wide_avx2)
	prf_wide
SYM_FUNC_END(twinkle_prf_wide_avx2)

	vector_length 64
SYM_TYPED_FUNC_START(twinkle_prf_wide_avx512)
	prf_wide
SYM_FUNC_END(twinkle_prf_wide_avx512)
