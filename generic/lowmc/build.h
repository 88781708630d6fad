/* SPDX-License-Identifier: GPL-2.0-only */
/* Laying out a LowMC instance's tables, and sampling fresh ones. */
#ifndef _SC_GENERIC_LOWMC_BUILD_H
#define _SC_GENERIC_LOWMC_BUILD_H

#include "generic/lowmc/matrix.h"

/**
 * struct lowmc_builder - an instance under construction
 * @inst: the result
 * @key_matrix: where @inst's table of that name is written
 * @key_constant: likewise
 * @last: likewise
 * @layer: where the next layer goes
 * @swaps: where the next swaps go
 * @pivots: the pivot columns of the layer being made
 * @pos: the position of each column after that layer's swaps
 * @e: its E, in rows s .. n - 1
 * @gt: its (G | T)
 * @m: room for a matrix
 * @tmp: room for another, which the builder's own functions overwrite
 *
 * Fill in @pivots, call lowmc_build_swaps(), fill in @e and @gt, and call
 * lowmc_build_layer(); that r - 1 times. The rest may come in any order.
 */
struct lowmc_builder {
	struct lowmc_instance *inst;
	u8 *key_matrix, *key_constant, *last, *layer, *swaps;

	struct lowmc_row pivots;
	u8 pos[LOWMC_MAX_BITS];
	struct lowmc_row e[LOWMC_MAX_BITS];
	struct lowmc_row gt[LOWMC_MAX_S];

	struct lowmc_row m[LOWMC_MAX_BITS];
	struct lowmc_row tmp[LOWMC_MAX_BITS];
};

size_t lowmc_build_size(unsigned int n, unsigned int s, unsigned int r);
void lowmc_build_start(struct lowmc_builder *b, struct lowmc_instance *inst,
		       u8 *tables, unsigned int n, unsigned int s,
		       unsigned int r);
bool lowmc_build_swaps(struct lowmc_builder *b);
void lowmc_build_layer(struct lowmc_builder *b);
void lowmc_build_last(struct lowmc_builder *b);
void lowmc_build_key_matrix(struct lowmc_builder *b, unsigned int i,
			    const struct lowmc_row *rows);
void lowmc_build_key_constant(struct lowmc_builder *b, unsigned int i,
			      const struct lowmc_row *constant);

bool lowmc_build_sampled(struct lowmc_builder *b, struct lowmc_bits *bits);

#endif /* _SC_GENERIC_LOWMC_BUILD_H */
