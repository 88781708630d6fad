/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * LowMC as its designers define it, with a dense matrix for every layer and
 * every round key. The table generator starts from it, the tests compare with
 * it and the benchmark measures against it. It is no part of lowmc.ko.
 */
#ifndef _SC_GENERIC_LOWMC_PLAIN_H
#define _SC_GENERIC_LOWMC_PLAIN_H

#include "generic/lowmc/matrix.h"

/**
 * struct lowmc_plain - an instance in plain form
 * @n: bits in a block and in a key
 * @s: bits that pass through S-boxes in a round
 * @r: rounds
 * @m: room for a matrix
 * @tmp: room for another
 * @tables: L_1 .. L_r in panels, then K_0 .. K_r, then C_1 .. C_r
 */
struct lowmc_plain {
	unsigned int n, s, r;
	struct lowmc_row m[LOWMC_MAX_BITS];
	struct lowmc_row tmp[LOWMC_MAX_BITS];
	u8 tables[] __aligned(32);
};

/* The bytes in @tables. */
static inline size_t lowmc_plain_size(unsigned int n, unsigned int r)
{
	return (2 * r + 1) * n * n / 8 + r * n / 8;
}

static inline u8 *lowmc_plain_l(struct lowmc_plain *p, unsigned int i)
{
	return p->tables + (i - 1) * p->n * p->n / 8;
}

static inline u8 *lowmc_plain_k(struct lowmc_plain *p, unsigned int i)
{
	return lowmc_plain_l(p, p->r + 1 + i);
}

static inline u8 *lowmc_plain_c(struct lowmc_plain *p, unsigned int i)
{
	return lowmc_plain_k(p, p->r + 1) + (i - 1) * p->n / 8;
}

void lowmc_plain_draw(struct lowmc_plain *p, unsigned int n, unsigned int s,
		      unsigned int r, struct lowmc_bits *bits);
void lowmc_plain_encrypt(struct lowmc_plain *p, const u8 *key, u8 *dst,
			 const u8 *src, lowmc_mul_t *mul);
void lowmc_plain_decrypt(struct lowmc_plain *p, const u8 *key, u8 *dst,
			 const u8 *src, lowmc_mul_t *mul);

#endif /* _SC_GENERIC_LOWMC_PLAIN_H */
