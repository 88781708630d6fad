/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * What LowMC's kernels share across architectures. generic/lowmc/sliced.h
 * derives the steps of a group of ten rounds, whose letters they all use:
 *
 *	V = T y + k
 *	for each S-box j:  D_j = Sub(V_j) + V_j;  V = V + C_j D_j
 *	y = y + E D
 */
#include "generic/lowmc/sliced.h"

/*
 * Runs a group's ten S-boxes in order through the includer's macro sbox.
 *
 * S-box j of one half of V has its bits at a, b and c. Its columns of C are in
 * the given byte of each row: bits 5 to 3 if high, otherwise bits 2 to 0. A half
 * of V is live while a later S-box has yet to read it; only then is C_j D_j
 * worth adding to it.
 */
.macro	lowmc_sboxes	decrypt
.if \decrypt
	//	decrypt	half	j	 a   b   c	byte	high	live0	live1
	sbox	1,	1,	4,	 0,  1,  8,	4,	0,	1,	1
	sbox	1,	1,	3,	13, 14, 15,	3,	0,	1,	1
	sbox	1,	1,	2,	10, 11, 12,	3,	1,	1,	1
	sbox	1,	1,	1,	 5,  6,  7,	2,	0,	1,	1
	sbox	1,	1,	0,	 2,  3,  4,	2,	1,	1,	0
	sbox	1,	0,	4,	 0,  1,  8,	4,	1,	1,	0
	sbox	1,	0,	3,	13, 14, 15,	1,	0,	1,	0
	sbox	1,	0,	2,	10, 11, 12,	1,	1,	1,	0
	sbox	1,	0,	1,	 5,  6,  7,	0,	0,	1,	0
	sbox	1,	0,	0,	 2,  3,  4,	0,	1,	0,	0
.else
	sbox	0,	0,	0,	 2,  3,  4,	0,	1,	1,	1
	sbox	0,	0,	1,	 5,  6,  7,	0,	0,	1,	1
	sbox	0,	0,	2,	10, 11, 12,	1,	1,	1,	1
	sbox	0,	0,	3,	13, 14, 15,	1,	0,	1,	1
	sbox	0,	0,	4,	 0,  1,  8,	4,	1,	0,	1
	sbox	0,	1,	0,	 2,  3,  4,	2,	1,	0,	1
	sbox	0,	1,	1,	 5,  6,  7,	2,	0,	0,	1
	sbox	0,	1,	2,	10, 11, 12,	3,	1,	0,	1
	sbox	0,	1,	3,	13, 14, 15,	3,	0,	0,	1
	sbox	0,	1,	4,	 0,  1,  8,	4,	0,	0,	0
.endif
.endm

/* Sixteen bytes, repeated to fill a register of VL bytes */
.macro	fill_vector	low, high
.rept VL / 16
	.quad	\low, \high
.endr
.endm

/* The constants of the bit-sliced kernels. In a shuffle, an index of 0x80 or more gives 0. */
.macro	lowmc_shuffles
/* Turn each nibble w x y z into 0 0 w w, 0 x 0 x, 0 0 y y and 0 z 0 z. */
.Lspread:
	fill_vector	0x0404848400008080, 0x0c0c8c8c08088888
	fill_vector	0x0584058401800180, 0x0d8c0d8c09880988
	fill_vector	0x0606848402028080, 0x0e0e8c8c0a0a8888
	fill_vector	0x0784078403800380, 0x0f8c0f8c0b880b88
/* Repeat each byte of the first, second, third and fourth dword four times. */
.Lstretch:
	fill_vector	0x0101010100000000, 0x0303030302020202
	fill_vector	0x0505050504040404, 0x0707070706060606
	fill_vector	0x0909090908080808, 0x0b0b0b0b0a0a0a0a
	fill_vector	0x0d0d0d0d0c0c0c0c, 0x0f0f0f0f0e0e0e0e
/* Of the eight sums of an S-box's bits, mark those that include a, b and c. */
.Lwith:
	fill_vector	0xffffffff00000000, 0xffffffff00000000
	fill_vector	0xffff0000ffff0000, 0xffff0000ffff0000
	fill_vector	0xff00ff00ff00ff00, 0xff00ff00ff00ff00
/* Fetch a, b and c from those sums to the places of S-boxes 0 to 4. */
.Lplace:
	fill_vector	0x0000000102040000, 0
	fill_vector	0x0102040000000000, 0
	fill_vector	0, 0x0000000102040000
	fill_vector	0, 0x0102040000000000
	fill_vector	0x0000000000000204, 1
/* The bits of a byte, first to last */
.Lbyte_bits:
	fill_vector	0x0102040810204080, 0x0102040810204080
.endm
