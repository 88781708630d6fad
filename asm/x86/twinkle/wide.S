/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * Twinkle on 16 states with AVX2, or on 32 with AVX-512 (F and BW).
 * asm/common/twinkle_wide.inc has the method and the map of the vector
 * registers, and says what each macro here does.
 */
#include "asm/x86/twinkle/vector.inc"
#include "asm/common/twinkle.inc"

#define KEY	%rdi
#define OUT	%rsi	/* the scratch buffer; at the end, the next output block */
#define COUNT	%edx	/* half rounds, then rounds left, then states of a group left */
#define RC	%rcx
#define TABLES	%r8
#define SCRATCH	%rax

#include "asm/common/twinkle_wide.inc"

.Leven_fields:
	.long	EVEN_FIELDS

/*
 * AVX-512's one-byte offsets reach 128 columns either way. SCRATCH points at
 * MIXED, the middle of the buffer, so that they reach all 160.
 */
#define AT(i)	(((i) - MIXED) * VL)(SCRATCH)

.macro	load_column	i, d
	suffixed	vmovdqa, 64, AT(\i), \d
.endm

.macro	store_column	a, i
	suffixed	vmovdqa, 64, \a, AT(\i)
.endm

.macro	load_shifted	lo, hi, n, t, d
	load_column	\hi, \d
	vpalignr	$\n, AT(\lo), \d, \d
.endm

.macro	load_halves	lo, hi, t, d
	load_column	(\lo >> 1), \d
	vshufpd		$(0x55 * ((\lo & 1) + 2 * (\hi & 1))), AT(\hi >> 1), \d, \d
.endm

.macro	load_constant	offset, base, d
.if VL == 64
	vbroadcasti32x4	\offset(\base), \d
.else
	vbroadcasti128	\offset(\base), \d
.endif
.endm

.macro	store_output	a, i
	vmovdqa		\a\()_x, (16 * \i)(OUT)
.if VL == 64
.irp group, 1, 2, 3
	vextracti32x4	$\group, \a, (16 * \i + \group * TWINKLE_BLOCK_SIZE)(OUT)
.endr
.else
	vextracti128	$1, \a, (16 * \i + TWINKLE_BLOCK_SIZE)(OUT)
.endif
.endm

.macro	vshift	n, lo, hi, d
	vpalignr	$\n, \lo, \hi, \d
.endm

.macro	vzip	half, a, b, d
.if \half
	vpunpckhbw	\b, \a, \d
.else
	vpunpcklbw	\b, \a, \d
.endif
.endm

.macro	prf_wide	width
	.set		VL, \width
	name_wide_vectors
	name_vectors	10, SWAP0, SWAP1
	name_vectors	13, EVEN1, EVEN2, EVEN4

	lea		(MIXED * VL)(OUT), SCRATCH
	lea		.Lwide_tables(%rip), TABLES
	lea		.Lwide_rc(%rip), RC
	shr		$1, COUNT
	transpose_ivs
	first_pass				// S = Sub(Expand(IV) ^ K)
.Lround\@:
	mix_pass				// S = Mix(Rotate(S, ROT0))
	sub_pass				// S = Sub(Rotate(S, ROT1) ^ RC[i])
	add		$WIDE_RC_SIZE, RC
	dec		COUNT
	jnz		.Lround\@
	last_pass				// S = Rotate(S, ROT0)

	mov		$8, COUNT
.Loutput\@:
	output_blocks
	add		$(10 * VL), SCRATCH
	add		$(TWINKLE_BLOCK_SIZE * (VL >> 4)), OUT
	dec		COUNT
	jnz		.Loutput\@
	vzeroupper
	RET
.endm

	.text

/*
 * void twinkle_prf_wide_avx2(const struct twinkle_key *key, u8 *scratch,
 *			      unsigned int half_rounds);
 *
 * Replaces the 16 inputs that start scratch by their outputs, and leaves secrets
 * in the rest. scratch has TWINKLE_SCRATCH_SIZE(16) bytes, aligned to 64.
 * half_rounds is odd, from 3 to 37.
 */
SYM_TYPED_FUNC_START(twinkle_prf_wide_avx2)
	prf_wide	32
SYM_FUNC_END(twinkle_prf_wide_avx2)

/*
 * void twinkle_prf_wide_avx512(const struct twinkle_key *key, u8 *scratch,
 *				unsigned int half_rounds);
 *
 * The same for 32 inputs, in TWINKLE_SCRATCH_SIZE(32) bytes.
 */
SYM_TYPED_FUNC_START(twinkle_prf_wide_avx512)
	prf_wide	64
SYM_FUNC_END(twinkle_prf_wide_avx512)
