// SPDX-License-Identifier: GPL-2.0-only
/*
 * Samples a fresh LowMC instance directly in compact form. The layers have the
 * distribution that compacting random invertible matrices would give, but only
 * A_r and Q_0 are ever n x n. The order of the draws is part of the interface.
 */
#include <linux/string.h>

#include "generic/lowmc/build.h"

/*
 * With m dimensions still to span, a random column is independent of the
 * pivots before it unless m random bits are all 0.
 */
static bool draw_pivots(struct lowmc_builder *b, struct lowmc_bits *bits)
{
	unsigned int missing = b->inst->n - b->inst->s, col, i;

	memset(&b->pivots, 0, sizeof(b->pivots));
	for (col = b->inst->n; col--;) {
		for (i = 0; i < missing; i++) {
			if (lowmc_draw(bits, 1)) {
				lowmc_row_flip(&b->pivots, col);
				missing--;
				break;
			}
		}
	}
	return !missing;
}

/* Every other column is a random sum of the pivots found before it. */
static void draw_e(struct lowmc_builder *b, struct lowmc_bits *bits)
{
	const unsigned int n = b->inst->n;
	unsigned int col, pivot;

	memset(b->e, 0, n * sizeof(*b->e));
	for (col = n; col--;) {
		if (lowmc_row_test(&b->pivots, col))
			continue;
		for (pivot = n - 1; pivot > col; pivot--)
			if (lowmc_row_test(&b->pivots, pivot))
				b->e[b->pos[pivot]].w[0] |=
					lowmc_draw(bits, 1) >> b->pos[col];
	}
}

static void draw_rows(struct lowmc_builder *b, struct lowmc_bits *bits,
		      unsigned int rows, unsigned int columns)
{
	unsigned int i;

	memset(b->m, 0, rows * sizeof(*b->m));
	for (i = 0; i < rows; i++)
		lowmc_draw_row(bits, &b->m[i], 0, columns);
}

static bool draw_layer(struct lowmc_builder *b, struct lowmc_bits *bits)
{
	const unsigned int n = b->inst->n, s = b->inst->s;
	unsigned int tries = 0, row;

	while (!draw_pivots(b, bits) || !lowmc_build_swaps(b))
		if (++tries == LOWMC_MAX_TRIES)
			return false;
	draw_e(b, bits);
	if (!lowmc_draw_invertible(bits, b->gt, b->tmp, s))
		return false;
	for (row = 0; row < s; row++)
		lowmc_draw_row(bits, &b->gt[row], s, n);
	lowmc_build_layer(b);
	return true;
}

/*
 * Fills in an instance begun with lowmc_build_start(). Returns false if the
 * bits are so far from random that some draw never succeeds.
 */
bool lowmc_build_sampled(struct lowmc_builder *b, struct lowmc_bits *bits)
{
	const unsigned int n = b->inst->n, s = b->inst->s, r = b->inst->r;
	unsigned int i;

	for (i = 1; i < r; i++)
		if (!draw_layer(b, bits))
			return false;
	if (!lowmc_draw_invertible(bits, b->m, b->tmp, n))
		return false;
	lowmc_build_last(b);

	for (i = 0; i <= r; i++) {
		draw_rows(b, bits, 1, i ? s : n);
		lowmc_build_key_constant(b, i, b->m);
	}
	if (!lowmc_draw_invertible(bits, b->m, b->tmp, n))
		return false;
	lowmc_build_key_matrix(b, 0, b->m);
	for (i = 1; i <= r; i++) {
		draw_rows(b, bits, s, n);
		lowmc_build_key_matrix(b, i, b->m);
	}
	return true;
}
