/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef _SC_GENERIC_CLMUL_H
#define _SC_GENERIC_CLMUL_H

#include "generic/block.h"

struct sc_block sc_clmul64(u64 a, u64 b);
void sc_clmul128(struct sc_block product[2], struct sc_block a,
		 struct sc_block b);

/* Adds @w times x^128 + x^127 + x^126 + x^121 + 1, which clears the word @w. */
static inline void sc_polyval_fold(u64 w, u64 *next, u64 *after)
{
	*next ^= w << 63 ^ w << 62 ^ w << 57;
	*after ^= w ^ w >> 1 ^ w >> 2 ^ w >> 7;
}

/* Divides a product by x^128 in POLYVAL's field. */
static inline struct sc_block sc_polyval_reduce(struct sc_block low, struct sc_block high)
{
	sc_polyval_fold(low.lo, &low.hi, &high.lo);
	sc_polyval_fold(low.hi, &high.lo, &high.hi);
	return high;
}

#endif
