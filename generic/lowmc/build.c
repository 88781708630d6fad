// SPDX-License-Identifier: GPL-2.0-only
/*
 * Lays out an instance's tables as generic/lowmc/lowmc.h describes them. The named
 * instances and the sampled ones both come through here.
 */
#include <linux/string.h>

#include "generic/lowmc/build.h"

/*
 * Returns the most bytes that the tables can take, or 0 if the code cannot run
 * a cipher with these parameters.
 */
size_t lowmc_build_size(unsigned int n, unsigned int s, unsigned int r)
{
	const struct lowmc_instance inst = { .n = n, .s = s, .r = r };

	if (n != 128 && n != 192 && n != 256)
		return 0;
	if (!s || s % 3 || s > LOWMC_MAX_S)
		return 0;
	if (!r || r > LOWMC_MAX_SBOX_BITS / s)
		return 0;
	return lowmc_key_panels(&inst) * (4 * n + 4) + 2 * n * n / 8 +
	       (r - 1) * (lowmc_layer_size(n, s) + 2 * s + 2);
}

/* @tables is lowmc_build_size() bytes, all 0. */
void lowmc_build_start(struct lowmc_builder *b, struct lowmc_instance *inst,
		       u8 *tables, unsigned int n, unsigned int s,
		       unsigned int r)
{
	*inst = (struct lowmc_instance){ .n = n, .s = s, .r = r };
	b->inst = inst;

	/* The panels come first, to share the alignment of @tables. */
	b->key_matrix = tables;
	b->last = b->key_matrix + lowmc_key_panels(inst) * 4 * n;
	b->layer = b->last + 2 * n * n / 8;
	b->key_constant = b->layer + (r - 1) * lowmc_layer_size(n, s);
	b->swaps = b->key_constant + lowmc_key_panels(inst) * 4;

	inst->key_matrix = b->key_matrix;
	inst->last = b->last;
	inst->layers = b->layer;
	inst->key_constant = b->key_constant;
	inst->swaps = b->swaps;
	inst->swaps_end = b->swaps;
	inst->size = b->swaps - tables;
}

/*
 * Pairs the pivots on the left with the other columns on the right, and sets
 * @b->pos. The cipher swaps within its first word only, so this fails if one
 * of those lies beyond it. For random layers the odds are below 2^-33.
 */
bool lowmc_build_swaps(struct lowmc_builder *b)
{
	unsigned int left, right = b->inst->s;

	for (left = 0; left < b->inst->n; left++)
		b->pos[left] = left;
	for (left = 0; left < b->inst->s; left++) {
		if (!lowmc_row_test(&b->pivots, left))
			continue;
		while (lowmc_row_test(&b->pivots, right))
			right++;
		if (right >= 64)
			return false;
		b->pos[left] = right;
		b->pos[right++] = left;
	}
	return true;
}

static void store_swaps(struct lowmc_builder *b)
{
	u8 *start = b->swaps++;
	unsigned int left;

	for (left = 0; left < b->inst->s; left++) {
		if (b->pos[left] == left)
			continue;
		*b->swaps++ = left;
		*b->swaps++ = b->pos[left];
		++*start;
	}
	*b->swaps++ = *start;
	b->inst->swaps_end = b->swaps;
	b->inst->size += b->swaps - start;
}

static void set_bit_if(u8 *vector, unsigned int i, bool set)
{
	vector[i / 8] |= set << (7 - i % 8);
}

/* Overwrites @b->e and @b->gt. */
void lowmc_build_layer(struct lowmc_builder *b)
{
	const unsigned int n = b->inst->n, s = b->inst->s;
	u8 *top = b->layer, *left = top + lowmc_layer_size(n, s) / 2;
	unsigned int i, j;

	/* Put G^-1 above E, then turn G into G + T E. */
	memcpy(b->tmp, b->gt, s * sizeof(*b->gt));
	lowmc_identity(b->e, s);
	lowmc_solve(b->tmp, b->e, s);
	for (i = 0; i < s; i++) {
		u64 sum = 0;

		for (j = s; j < n; j++)
			sum ^= b->e[j].w[0] & -(u64)lowmc_row_test(&b->gt[i], j);
		b->gt[i].w[0] ^= sum;
	}

	if (s == 3) {
		for (i = 0; i < s; i++) {
			for (j = 0; j < n; j++) {
				set_bit_if(top, i * n + j,
					   lowmc_row_test(&b->gt[i], b->pos[j]));
				set_bit_if(left, i * n + j,
					   lowmc_row_test(&b->e[j], i));
			}
		}
	} else {
		for (i = 0; i < s; i++)
			lowmc_pack_row(top, n / 8, i, &b->gt[i]);
		for (j = 0; j < n; j++)
			lowmc_pack_row(left, 4, j, &b->e[j]);
	}
	b->layer += lowmc_layer_size(n, s);
	store_swaps(b);
}

/* Takes A_r from @b->m, which it overwrites. */
void lowmc_build_last(struct lowmc_builder *b)
{
	const unsigned int n = b->inst->n;

	lowmc_pack(b->last, b->m, n);
	lowmc_identity(b->tmp, n);
	lowmc_solve(b->m, b->tmp, n);
	lowmc_pack(b->last + n * n / 8, b->tmp, n);
}

/* Where rk_i starts in the string of round keys, for i = 0 .. r + 1. */
static unsigned int key_start(const struct lowmc_builder *b, unsigned int i)
{
	return i ? b->inst->n + (i - 1) * b->inst->s : 0;
}

/* Stores Q_i. */
void lowmc_build_key_matrix(struct lowmc_builder *b, unsigned int i,
			    const struct lowmc_row *rows)
{
	unsigned int bit;

	for (bit = key_start(b, i); bit < key_start(b, i + 1); bit++)
		lowmc_pack_row(b->key_matrix, b->inst->n / 8, bit, rows++);
}

/* Stores q_i. */
void lowmc_build_key_constant(struct lowmc_builder *b, unsigned int i,
			      const struct lowmc_row *constant)
{
	unsigned int start = key_start(b, i), bit;

	for (bit = start; bit < key_start(b, i + 1); bit++)
		set_bit_if(b->key_constant, bit,
			   lowmc_row_test(constant, bit - start));
}
