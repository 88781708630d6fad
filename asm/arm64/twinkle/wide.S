/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * Twinkle on eight states with NEON.
 * asm/common/twinkle_wide.inc has the method; this file has the instructions.
 */
#include <linux/linkage.h>
#include <linux/cfi_types.h>
#include "asm/common/twinkle.inc"
#include "asm/arm64/twinkle/vector.inc"

#define KEY	x0
#define OUT	x1
#define COUNT	w2
#define RC	x3
#define TABLES	x4
#define SCRATCH	x5

#include "asm/common/twinkle_wide.inc"

.macro vload r, i
	ldr	q\r, [SCRATCH, #(16 * \i)]
.endm

.macro vstore r, i
	str	q\r, [SCRATCH, #(16 * \i)]
.endm

.macro vshift r, lo, hi, n
	ext	v\r\().16b, v\lo\().16b, v\hi\().16b, #\n
.endm

.macro vload_shifted r, t, lo, hi, n
	vload	\r, \lo
	vload	\t, \hi
	vshift	\r, \r, \t, \n
.endm

.macro vload_halves r, t, lo, hi
	ldr	d\r, [SCRATCH, #(8 * \lo)]
	ldr	d\t, [SCRATCH, #(8 * \hi)]
	zip1	v\r\().2d, v\r\().2d, v\t\().2d
.endm

.macro vconst r, base, i
	ldr	q\r, [\base, #(16 * \i)]
.endm

.macro vzip_lo r, x, y
	bytewise zip1, \r, \x, \y
.endm

.macro vzip_hi r, x, y
	bytewise zip2, \r, \x, \y
.endm

.macro vstore_output r, i
	str	q\r, [OUT, #(16 * \i)]
.endm

.section .rodata
.p2align 6
	wide_tables

.text

/*
 * void twinkle_prf_wide_neon(const struct twinkle_key *key, u8 *scratch,
 *			      unsigned int half_rounds)
 */
SYM_TYPED_FUNC_START(twinkle_prf_wide_neon)
	mov	SCRATCH, OUT
	address_of TABLES, .Lwide_tables
	address_of RC, .Lwide_rc
	lsr	COUNT, COUNT, #1
	transpose_ivs
	first_pass
1:	mix_pass
	sub_pass
	add	RC, RC, #(8 * TWINKLE_STATE_SIZE)
	subs	COUNT, COUNT, #1
	b.ne	1b

	last_pass
	mov	COUNT, #8
2:	output_blocks
	add	SCRATCH, SCRATCH, #TWINKLE_STATE_SIZE
	add	OUT, OUT, #TWINKLE_BLOCK_SIZE
	subs	COUNT, COUNT, #1
	b.ne	2b
	ret
SYM_FUNC_END(twinkle_prf_wide_neon)
