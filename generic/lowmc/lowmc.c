// SPDX-License-Identifier: GPL-2.0-only
/*
 * LowMC, one block at a time, in constant time:
 *
 *	x = x + rk_0;  for i = 1 .. r:  x = A_i (Sub(x) + (rk_i, 0))
 */
#include <linux/string.h>
#include <linux/unaligned.h>

#include "generic/lowmc/layer.h"

#define BYTE_LSBS	0x0101010101010101ULL

/* The parities of eight bytes, that of the least significant on top. */
static inline u8 byte_parities(u64 x)
{
	x ^= x >> 4;
	x ^= x >> 2;
	x ^= x >> 1;
	return (x & BYTE_LSBS) * 0x8040201008040201ULL >> 56;
}

void lowmc_mul_generic(u8 *sum, const u8 *matrix, const u8 *x,
		       unsigned int bytes, unsigned int panels)
{
	for (; panels; panels--, sum += 4) {
		u64 a = 0, b = 0, c = 0, d = 0;
		unsigned int i;

		for (i = 0; i < bytes; i++, matrix += LOWMC_PANEL_ROWS) {
			u64 mask = x[i] * BYTE_LSBS;

			a ^= get_unaligned_le64(matrix) & mask;
			b ^= get_unaligned_le64(matrix + 8) & mask;
			c ^= get_unaligned_le64(matrix + 16) & mask;
			d ^= get_unaligned_le64(matrix + 24) & mask;
		}
		sum[0] ^= byte_parities(a);
		sum[1] ^= byte_parities(b);
		sum[2] ^= byte_parities(c);
		sum[3] ^= byte_parities(d);
	}
}

/* rk_i = Q_i k + q_i, for all i in one product. */
void lowmc_expand_key(struct lowmc_key *key, const struct lowmc_instance *inst,
		      const u8 *raw, lowmc_mul_t *mul)
{
	unsigned int panels = lowmc_key_panels(inst);

	key->instance = inst;
	memcpy(key->rk, inst->key_constant, 4 * panels);
	memset(key->rk + 4 * panels, 0, sizeof(key->rk) - 4 * panels);
	mul(key->rk, inst->key_matrix, raw, inst->n / 8, panels);
}

void lowmc_narrow_generic(const struct lowmc_key *key, u8 *state, bool decrypt)
{
	narrow_rounds(key, state, decrypt);
}

/* Secrets that a product must find in memory. */
struct work {
	u8 x[LOWMC_MAX_BYTES];
	u8 y[LOWMC_MAX_BYTES];
	u8 lo[8];
	u8 next_lo[8];
};

static void wide_encrypt(const struct lowmc_key *key, struct work *v,
			 lowmc_mul_t *mul)
{
	const struct lowmc_instance *inst = key->instance;
	const u8 *top = inst->layers, *swaps = inst->swaps;
	const unsigned int n = inst->n, s = inst->s;
	u64 first = get_unaligned_be64(v->x);
	unsigned int i;

	for (i = 1; i < inst->r; i++, top += lowmc_layer_size(n, s)) {
		first = lowmc_sub(first, s, false) ^
			lowmc_round_key(key, n, s, i);
		first = apply_swaps(first, next_swaps(&swaps));
		put_unaligned_be64(first, v->x);
		put_unaligned_be64(first, v->lo);
		put_unaligned_be32(0, v->next_lo);
		mul(v->next_lo, top, v->x, n / 8, 1);
		mul(v->x, top + 4 * n, v->lo, 4, n / 32);
		first = (lowmc_load_halves(v->x) & ~lowmc_lo_mask(s)) |
			(u64)get_unaligned_be32(v->next_lo) << 32;
	}
	put_unaligned_be64(first, v->x);
}

static void wide_decrypt(const struct lowmc_key *key, struct work *v,
			 lowmc_mul_t *mul)
{
	const struct lowmc_instance *inst = key->instance;
	const unsigned int n = inst->n, s = inst->s;
	const u64 hi = ~lowmc_lo_mask(s);
	const u8 *swaps = inst->swaps_end;
	u64 first = get_unaligned_be64(v->x);
	unsigned int i;

	for (i = inst->r - 1; i; i--) {
		const u8 *top = inst->layers + (i - 1) * lowmc_layer_size(n, s);
		const u8 *left = top + 4 * n;

		put_unaligned_be64(first & hi, v->x);
		put_unaligned_be64(first, v->lo);
		put_unaligned_be32(0, v->next_lo);
		mul(v->lo, top, v->x, n / 8, 1);
		mul(v->next_lo, left, v->lo, 4, 1);
		mul(v->x, left, v->next_lo, 4, n / 32);
		first = (lowmc_load_halves(v->x) & hi) |
			((u64)get_unaligned_be32(v->next_lo) << 32 & ~hi);
		first = apply_swaps(first, previous_swaps(&swaps));
		first = lowmc_sub(first ^ lowmc_round_key(key, n, s, i), s,
				  true);
	}
	put_unaligned_be64(first, v->x);
}

void lowmc_encrypt_block(const struct lowmc_key *key, u8 *dst, const u8 *src,
			 const struct lowmc_impl *impl)
{
	const struct lowmc_instance *inst = key->instance;
	const unsigned int n = inst->n, s = inst->s;
	struct work v = {};

	lowmc_add(v.x, src, key->rk, n);
	if (s == 3)
		impl->narrow(key, v.x, false);
	else
		wide_encrypt(key, &v, impl->mul);
	put_unaligned_be64(lowmc_sub(get_unaligned_be64(v.x), s, false) ^
			   lowmc_round_key(key, n, s, inst->r), v.x);
	impl->mul(v.y, inst->last, v.x, n / 8, n / 32);
	memcpy(dst, v.y, n / 8);
	memzero_explicit(&v, sizeof(v));
}

void lowmc_decrypt_block(const struct lowmc_key *key, u8 *dst, const u8 *src,
			 const struct lowmc_impl *impl)
{
	const struct lowmc_instance *inst = key->instance;
	const unsigned int n = inst->n, s = inst->s;
	struct work v = {};

	/* A product reads its vector many times, and @src may change meanwhile. */
	memcpy(v.y, src, n / 8);
	impl->mul(v.x, inst->last + n * n / 8, v.y, n / 8, n / 32);
	put_unaligned_be64(lowmc_sub(lowmc_load_halves(v.x) ^
				     lowmc_round_key(key, n, s, inst->r),
				     s, true), v.x);
	if (s == 3)
		impl->narrow(key, v.x, true);
	else
		wide_decrypt(key, &v, impl->mul);
	lowmc_add(dst, v.x, key->rk, n);
	memzero_explicit(&v, sizeof(v));
}

const struct lowmc_impl lowmc_generic = {
	.mul	= lowmc_mul_generic,
	.narrow	= lowmc_narrow_generic,
};
