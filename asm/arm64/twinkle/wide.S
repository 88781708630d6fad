/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * Twinkle on eight states with NEON. asm/common/twinkle_wide.inc has the method
 * and the map of the vector registers, and says what each macro here does.
 */
#include "asm/arm64/twinkle/vector.inc"
#include "asm/common/twinkle.inc"

#define KEY	x0
#define OUT	x1	/* the scratch buffer; at the end, the next output block */
#define COUNT	w2	/* half rounds, then rounds left, then states left */
#define RC	x3
#define TABLES	x4
#define SCRATCH	x5

#define sbox	sbox_gates

#include "asm/common/twinkle_wide.inc"

	name_wide_vectors
	name_vectors	28, SWAP0, SWAP1, EVEN1, EVEN2

.macro	load_column	i, d
	ldr		\d\()_q, [SCRATCH, #16 * \i]
.endm

.macro	store_column	a, i
	str		\a\()_q, [SCRATCH, #16 * \i]
.endm

.macro	load_shifted	lo, hi, n, t, d
	load_column	\lo, \d
	load_column	\hi, \t
	vext		\d, \d, \t, \n
.endm

.macro	load_halves	lo, hi, t, d
	ldr		\d\()_d, [SCRATCH, #8 * \lo]
	ldr		\t\()_d, [SCRATCH, #8 * \hi]
	vop		zip1, 2d, \d, \d, \t
.endm

.macro	load_constant	offset, base, d
	ldr		\d\()_q, [\base, #\offset]
.endm

.macro	store_output	a, i
	str		\a\()_q, [OUT, #16 * \i]
.endm

.macro	vshift	n, lo, hi, d
	vext		\d, \lo, \hi, \n
.endm

.macro	vshuffle	index, a, d
	vtbl		\d, \a, \index
.endm

.macro	vzip	half, a, b, d
.if \half
	vop		zip2, 16b, \d, \a, \b
.else
	vop		zip1, 16b, \d, \a, \b
.endif
.endm

.macro	vxor3	a, b, d
	xor		\d, \d, \b
	xor		\d, \d, \a
.endm

.macro	vmov	a, d
	vop		mov, 16b, \d, \a
.endm

	.text

/*
 * void twinkle_prf_wide_neon(const struct twinkle_key *key, u8 *scratch,
 *			      unsigned int half_rounds);
 *
 * Replaces the 8 inputs that start scratch by their outputs, and leaves secrets
 * in the rest. scratch has TWINKLE_SCRATCH_SIZE(8) bytes. half_rounds is odd,
 * from 3 to 37.
 */
SYM_TYPED_FUNC_START(twinkle_prf_wide_neon)
	mov		SCRATCH, OUT
	address		TABLES, .Lwide_tables
	address		RC, .Lwide_rc
	lsr		COUNT, COUNT, #1
	transpose_ivs
	first_pass				// S = Sub(Expand(IV) ^ K)
.Lround:
	mix_pass				// S = Mix(Rotate(S, ROT0))
	sub_pass				// S = Sub(Rotate(S, ROT1) ^ RC[i])
	add		RC, RC, #WIDE_RC_SIZE
	subs		COUNT, COUNT, #1
	b.ne		.Lround
	last_pass				// S = Rotate(S, ROT0)

	mov		COUNT, #8
.Loutput:
	output_blocks
	add		SCRATCH, SCRATCH, #TWINKLE_STATE_SIZE
	add		OUT, OUT, #TWINKLE_BLOCK_SIZE
	subs		COUNT, COUNT, #1
	b.ne		.Loutput
	ret
SYM_FUNC_END(twinkle_prf_wide_neon)
