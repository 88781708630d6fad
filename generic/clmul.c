// SPDX-License-Identifier: GPL-2.0-only
/* Carry-less multiplication, in constant time where the integer kind is. */
#include <linux/export.h>

#include "generic/clmul.h"

/*
 * Keeping every fourth bit of each operand leaves at most eight terms in a
 * column of the integer product, so its carries stay in the three-bit gaps.
 */
static u64 clmul32(u32 a, u32 b)
{
	u64 product = 0;

#pragma GCC unroll 4
	for (int k = 0; k < 4; k++) {
		u64 sum = 0;

#pragma GCC unroll 4
		for (int i = 0; i < 4; i++)
			sum ^= (u64)(a & 0x11111111U << i) *
			       (b & 0x11111111U << ((k - i) & 3));
		product |= sum & 0x1111111111111111ULL << k;
	}
	return product;
}

/**
 * sc_clmul64() - multiply two polynomials of 64 bits, by Karatsuba's method
 * @a: one factor
 * @b: the other
 *
 * Return: the product.
 */
struct sc_block sc_clmul64(u64 a, u64 b)
{
	u64 lo = clmul32(a, b), hi = clmul32(a >> 32, b >> 32);
	u64 mid = clmul32(a ^ a >> 32, b ^ b >> 32) ^ lo ^ hi;

	return (struct sc_block){ lo ^ mid << 32, hi ^ mid >> 32 };
}
EXPORT_SYMBOL_GPL(sc_clmul64);

/**
 * sc_clmul128() - multiply two polynomials of 128 bits, by Karatsuba's method
 * @product: receives the 256 bits, low half first
 * @a: one factor
 * @b: the other
 */
void sc_clmul128(struct sc_block product[2], struct sc_block a,
		 struct sc_block b)
{
	struct sc_block lo = sc_clmul64(a.lo, b.lo), hi = sc_clmul64(a.hi, b.hi);
	struct sc_block mid = sc_clmul64(a.lo ^ a.hi, b.lo ^ b.hi);

	mid = sc_xor(mid, sc_xor(lo, hi));
	product[0] = (struct sc_block){ lo.lo, lo.hi ^ mid.lo };
	product[1] = (struct sc_block){ hi.lo ^ mid.hi, hi.hi };
}
EXPORT_SYMBOL_GPL(sc_clmul128);
