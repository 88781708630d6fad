// SPDX-License-Identifier: GPL-2.0-only
/*
 * The plain cipher, for reference only: it wipes nothing. It shares Sub and
 * the matrix product with the optimised one, so that a comparison of their
 * speeds shows the gain of the representation alone.
 */
#include <linux/string.h>

#include "generic/lowmc/plain.h"

/* @p has lowmc_plain_size() bytes of tables. The bits must look random. */
void lowmc_plain_draw(struct lowmc_plain *p, unsigned int n, unsigned int s,
		      unsigned int r, struct lowmc_bits *bits)
{
	unsigned int i, byte;

	p->n = n;
	p->s = s;
	p->r = r;
	for (i = 1; i <= r; i++) {
		lowmc_draw_invertible(bits, p->m, p->tmp, n);
		lowmc_pack(lowmc_plain_l(p, i), p->m, n);
	}
	for (i = 1; i <= r; i++)
		for (byte = 0; byte < n / 8; byte++)
			lowmc_plain_c(p, i)[byte] = lowmc_draw(bits, 8) >> 56;
	for (i = 0; i <= r; i++) {
		lowmc_draw_invertible(bits, p->m, p->tmp, n);
		lowmc_pack(lowmc_plain_k(p, i), p->m, n);
	}
}

/* x = x + K_0 k;  for i = 1 .. r:  x = L_i Sub(x) + C_i + K_i k */
void lowmc_plain_encrypt(struct lowmc_plain *p, const u8 *key, u8 *dst,
			 const u8 *src, lowmc_mul_t *mul)
{
	const unsigned int bytes = p->n / 8, panels = p->n / 32;
	u8 state[2][LOWMC_MAX_BYTES];
	unsigned int i;

	memcpy(state[0], src, bytes);
	mul(state[0], lowmc_plain_k(p, 0), key, bytes, panels);
	for (i = 1; i <= p->r; i++) {
		u8 *x = state[(i - 1) % 2], *y = state[i % 2];

		memcpy(y, lowmc_plain_c(p, i), bytes);
		mul(y, lowmc_plain_k(p, i), key, bytes, panels);
		put_unaligned_be64(lowmc_sub(lowmc_load_halves(x), p->s, false),
				   x);
		mul(y, lowmc_plain_l(p, i), x, bytes, panels);
	}
	memcpy(dst, state[p->r % 2], bytes);
}

/*
 * for i = r .. 1:  x = Sub^-1(L_i^-1 (x + C_i + K_i k));  x = x + K_0 k
 *
 * Slow, because it solves a system in each round instead of keeping inverses.
 */
void lowmc_plain_decrypt(struct lowmc_plain *p, const u8 *key, u8 *dst,
			 const u8 *src, lowmc_mul_t *mul)
{
	const unsigned int bytes = p->n / 8, panels = p->n / 32;
	u8 x[LOWMC_MAX_BYTES];
	unsigned int i, bit;

	memcpy(x, src, bytes);
	for (i = p->r; i; i--) {
		lowmc_add(x, x, lowmc_plain_c(p, i), p->n);
		mul(x, lowmc_plain_k(p, i), key, bytes, panels);

		for (bit = 0; bit < p->n; bit++)
			p->tmp[bit].w[0] = x[bit / 8] >> (7 - bit % 8) & 1;
		lowmc_unpack(p->m, lowmc_plain_l(p, i), p->n);
		lowmc_solve(p->m, p->tmp, p->n);
		for (bit = 0; bit < p->n; bit++)
			x[bit / 8] = x[bit / 8] << 1 | p->tmp[bit].w[0];

		put_unaligned_be64(lowmc_sub(get_unaligned_be64(x), p->s, true),
				   x);
	}
	mul(x, lowmc_plain_k(p, 0), key, bytes, panels);
	memcpy(dst, x, bytes);
}
