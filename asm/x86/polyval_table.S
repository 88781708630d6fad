/* SPDX-License-Identifier: GPL-2.0-only */
/* sc_polyval_rows_fn of generic/polyval_table.h. */
#include "asm/x86/vector.inc"
#include "asm/x86/polyval.inc"
#include "asm/x86/polyval_table.inc"

#define POWERS		%rdi
#define DST		%rsi
#define SRC		%rdx
#define LEN		%rcx
#define LEAD		%r8
#define FIRST_POWERS	%r9

	.text

.macro	polyval_rows level
	.set	LEVEL, \level
	.set	VL, WIDEST
	find_powers POWERS, LEN
	mov	POWERS, FIRST_POWERS
	clmul_clear
	hash_rows SRC, DST, POWERS, LEN
	finish_rows LEAD, FIRST_POWERS
	vreturn
.endm

SC_FUNC(sc_polyval_rows_aesni, polyval_rows AESNI)
SC_FUNC(sc_polyval_rows_avx2, polyval_rows AVX2)
SC_FUNC(sc_polyval_rows_avx512, polyval_rows AVX512)
