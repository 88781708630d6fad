/* SPDX-License-Identifier: GPL-2.0-only */
/* Transposition of bit matrices, for the ciphers that slice their state. */
#ifndef _SC_GENERIC_TRANSPOSE_H
#define _SC_GENERIC_TRANSPOSE_H

#include <linux/compiler.h>
#include <linux/types.h>

/* Exchanges the bits of @b under @mask with those of @a @shift places up. */
static __always_inline void sc_swap_bits(u64 *a, u64 *b, unsigned int shift, u64 mask)
{
	u64 differ = (*a >> shift ^ *b) & mask;

	*a ^= differ << shift;
	*b ^= differ;
}

/* Bit i of byte j trades places with bit j of byte i. */
static __always_inline u64 sc_transpose_bits(u64 x)
{
	sc_swap_bits(&x, &x, 7, 0x00aa00aa00aa00aaULL);
	sc_swap_bits(&x, &x, 14, 0x0000cccc0000ccccULL);
	sc_swap_bits(&x, &x, 28, 0x00000000f0f0f0f0ULL);
	return x;
}

#endif
