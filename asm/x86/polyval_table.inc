/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * The pieces of generic/polyval_table.h's hash, for it to run alone and for a
 * cipher to interleave. Include polyval.inc first.
 *
 * Carry-less multiplications bound the speed, so Karatsuba's method is used:
 * three for a vector, not four. Two unpacks put the low words of a pair of
 * vectors in one register and their high words in another, so that one XOR gives
 * the middle operands of both. LO, MID and HI sum the three kinds of product.
 *
 * The sum may be taken in any order. An \at is the offset, within half a row,
 * of the columns that a vector covers.
 */
#include "generic/polyval_table.h"

/* \powers, the table's address, moves to the first of the rows for \len bytes. */
.macro	find_powers powers, len
	lea	(\len, \len, 2), %rax
	shr	%rax			// 192 bytes of powers for 128 of text
	add	$SC_POWERS_END, \powers
	sub	%rax, \powers
.endm

/* \sum += each word of \words times its power at \offset. Destroys T2 and T3. */
.macro	add_products words, powers, offset, sum
.if LEVEL == AVX512
	vload	\offset(\powers), T3
	vreg	pclmulqdq, T3, \words, T2, 0x00
	vreg	pclmulqdq, T3, \words, T3, 0x11
	vxor3	T2, T3, \sum
.else
.irp half, 0x00, 0x11
.if LEVEL == AVX2
	vmem	pclmulqdq, \offset(\powers), \words, T2, \half
.else
	vload	\offset(\powers), T2
	vreg	pclmulqdq, \words, T2, T2, \half
.endif
	vxor	T2, \sum, \sum
.endr
.endif
.endm

/* Adds \a, from a row's first half, and \b, from its second. \b is not T0 or T1. */
.macro	hash_pair a, b, powers, at
	vreg	punpckhqdq, \b, \a, T1
	vreg	punpcklqdq, \b, \a, T0
	add_products T0, \powers, SC_POWERS_LOWS+\at, LO
	add_products T1, \powers, SC_POWERS_HIGHS+\at, HI
	vxor	T1, T0, T0
	add_products T0, \powers, SC_POWERS_SUMS+\at, MID
.endm

/* Adds the columns at \at of the row at \row, and copies them to the row at \copy if given. */
.macro	hash_columns row, powers, at, copy
	vload	\at(\row), T0
	vload	SC_POLYVAL_ROW/2+\at(\row), T2
.ifnb \copy
	vstore	T0, \at(\copy)
	vstore	T2, SC_POLYVAL_ROW/2+\at(\copy)
.endif
	hash_pair T0, T2, \powers, \at
.endm

/*
 * Adds the \len bytes at \src, and copies them to \dst. Moves the three pointers
 * past them, and clears \len.
 */
.macro	hash_rows src, dst, powers, len
	.balign	32
.Lrow\@:
	.set	.Lcolumns, 0
.rept SC_POLYVAL_ROW / 2 / VL
	hash_columns \src, \powers, .Lcolumns, copy=\dst
	.set	.Lcolumns, .Lcolumns + VL
.endr
	add	$SC_POWERS_SIZE, \powers
	add	$SC_POLYVAL_ROW, \src
	add	$SC_POLYVAL_ROW, \dst
	sub	$SC_POLYVAL_ROW, \len
	jnz	.Lrow\@
.endm

/*
 * Adds the lead, whose powers come just before \powers, and leaves the result in
 * its place. It goes last since the caller may only just have written it, and a
 * wide load waits for narrow stores. Sets VL to 16.
 */
.macro	finish_rows lead, powers
	.set	.Lcolumns, 0
.rept SC_POLYVAL_LEAD / VL
	vxor	T0, T0, T0
	vload	.Lcolumns(\lead), T2
	vstore	T0, .Lcolumns(\lead)
	hash_pair T0, T2, \powers, .Lcolumns-SC_POWERS_SIZE
	.set	.Lcolumns, .Lcolumns + VL
.endr
	vxor3	LO, HI, MID
	reduce
	sum_blocks HI, HI
	vstore	HI, SC_POLYVAL_RESULT(\lead)
.endm
