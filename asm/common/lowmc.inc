/* SPDX-License-Identifier: GPL-2.0-only */
/* checkpatch-ignore: SPACING */
/* Assembler macros that LowMC's kernels share across architectures. */
#ifndef _SC_ASM_COMMON_LOWMC_INC
#define _SC_ASM_COMMON_LOWMC_INC

#include "generic/lowmc/sliced.h"

/*
 * Runs a group's ten S-boxes in order through the includer's macro
 *
 *	sbox	decrypt, half, j, a, b, c, byte, high, update0, update1
 *
 * S-box \j of \half of V has its bits at \a, \b and \c. Its columns of C are in
 * byte \byte: bits 5 to 3 if \high, otherwise bits 2 to 0. \update0 and
 * \update1 say which halves of V are still to be read.
 */
.macro	lowmc_sboxes	decrypt
.if \decrypt
	sbox	1, 1, 4,  0,  1,  8, 4, 0, 1, 1
	sbox	1, 1, 3, 13, 14, 15, 3, 0, 1, 1
	sbox	1, 1, 2, 10, 11, 12, 3, 1, 1, 1
	sbox	1, 1, 1,  5,  6,  7, 2, 0, 1, 1
	sbox	1, 1, 0,  2,  3,  4, 2, 1, 1, 0
	sbox	1, 0, 4,  0,  1,  8, 4, 1, 1, 0
	sbox	1, 0, 3, 13, 14, 15, 1, 0, 1, 0
	sbox	1, 0, 2, 10, 11, 12, 1, 1, 1, 0
	sbox	1, 0, 1,  5,  6,  7, 0, 0, 1, 0
	sbox	1, 0, 0,  2,  3,  4, 0, 1, 0, 0
.else
	sbox	0, 0, 0,  2,  3,  4, 0, 1, 1, 1
	sbox	0, 0, 1,  5,  6,  7, 0, 0, 1, 1
	sbox	0, 0, 2, 10, 11, 12, 1, 1, 1, 1
	sbox	0, 0, 3, 13, 14, 15, 1, 0, 1, 1
	sbox	0, 0, 4,  0,  1,  8, 4, 1, 0, 1
	sbox	0, 1, 0,  2,  3,  4, 2, 1, 0, 1
	sbox	0, 1, 1,  5,  6,  7, 2, 0, 0, 1
	sbox	0, 1, 2, 10, 11, 12, 3, 1, 0, 1
	sbox	0, 1, 3, 13, 14, 15, 3, 0, 0, 1
	sbox	0, 1, 4,  0,  1,  8, 4, 0, 0, 0
.endif
.endm

/* \pattern for the first nibble, and likewise for the other three. */
.macro	lowmc_per_nibble	lanes, pattern
.rept \lanes
	.long	\pattern, \pattern + 0x04040404
	.long	\pattern + 0x08080808, \pattern + 0x0c0c0c0c
.endr
.endm

.macro	lowmc_per_lane	lanes, low, high
.rept \lanes
	.quad	\low, \high
.endr
.endm

/*
 * The constants of the bit-sliced kernels, each \lanes times 16 bytes long. In
 * a shuffle, an index of 0x80 or more gives 0.
 */
.macro	lowmc_shuffles	lanes
/* Turn a nibble w x y z into 0 0 w w, 0 x 0 x, 0 0 y y and 0 z 0 z. */
.Lspread:
	lowmc_per_nibble \lanes, 0x00008080
	lowmc_per_nibble \lanes, 0x01800180
	lowmc_per_nibble \lanes, 0x02028080
	lowmc_per_nibble \lanes, 0x03800380
/* Repeat each byte of the first, second, third and fourth dword four times. */
.Lstretch:
	lowmc_per_lane	\lanes, 0x0101010100000000, 0x0303030302020202
	lowmc_per_lane	\lanes, 0x0505050504040404, 0x0707070706060606
	lowmc_per_lane	\lanes, 0x0909090908080808, 0x0b0b0b0b0a0a0a0a
	lowmc_per_lane	\lanes, 0x0d0d0d0d0c0c0c0c, 0x0f0f0f0f0e0e0e0e
/* Mark the sums of an S-box's bits that include a, b and c. */
.Lwith:
	lowmc_per_lane	\lanes, 0xffffffff00000000, 0xffffffff00000000
	lowmc_per_lane	\lanes, 0xffff0000ffff0000, 0xffff0000ffff0000
	lowmc_per_lane	\lanes, 0xff00ff00ff00ff00, 0xff00ff00ff00ff00
/* Fetch a, b and c from those sums to the places of S-boxes 0 to 4. */
.Lplace:
	lowmc_per_lane	\lanes, 0x0000000102040000, 0
	lowmc_per_lane	\lanes, 0x0102040000000000, 0
	lowmc_per_lane	\lanes, 0, 0x0000000102040000
	lowmc_per_lane	\lanes, 0, 0x0102040000000000
	lowmc_per_lane	\lanes, 0x0000000000000204, 1
/* The bits of a byte, first to last */
.Lkey_bits:
	lowmc_per_lane	\lanes, 0x0102040810204080, 0x0102040810204080
.endm

#endif /* _SC_ASM_COMMON_LOWMC_INC */
