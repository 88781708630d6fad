/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * Drawing bits, and linear algebra over GF(2), for making LowMC instances.
 * All of it works on public data, and none of it runs in constant time.
 */
#ifndef _SC_GENERIC_LOWMC_MATRIX_H
#define _SC_GENERIC_LOWMC_MATRIX_H

#include "generic/lowmc/lowmc.h"

/* A vector or a matrix's row. Bit 0 is the top of w[0]; unused bits are 0. */
struct lowmc_row {
	u64 w[LOWMC_MAX_WORDS];
};

static inline bool lowmc_row_test(const struct lowmc_row *row, unsigned int i)
{
	return row->w[i / 64] << i % 64 >> 63;
}

static inline void lowmc_row_flip(struct lowmc_row *row, unsigned int i)
{
	row->w[i / 64] ^= 1ULL << 63 >> i % 64;
}

static inline u8 lowmc_row_byte(const struct lowmc_row *row, unsigned int i)
{
	return row->w[i / 8] >> (56 - i % 8 * 8);
}

/* Masks instead of branching, since the condition is a coin toss. */
static __always_inline void lowmc_row_add_if(struct lowmc_row *sum,
					     struct lowmc_row row, bool add)
{
	u64 mask = -(u64)add;

	sum->w[0] ^= row.w[0] & mask;
	sum->w[1] ^= row.w[1] & mask;
	sum->w[2] ^= row.w[2] & mask;
	sum->w[3] ^= row.w[3] & mask;
}

/* The self-shrinking generator behind the named instances. */
struct lowmc_grain {
	struct lowmc_bits bits;	/* must be first */
	u64 lfsr[80];
	unsigned int oldest;
	u64 spare;
	unsigned int nspare;
	u8 shrunk[256];
};

struct lowmc_bits *lowmc_grain_start(struct lowmc_grain *grain);

/* Random bits fail a draw this often in a row with odds below 2^-125. */
#define LOWMC_MAX_TRIES	256

u64 lowmc_draw(struct lowmc_bits *bits, unsigned int count);
void lowmc_draw_row(struct lowmc_bits *bits, struct lowmc_row *row,
		    unsigned int from, unsigned int to);
bool lowmc_draw_invertible(struct lowmc_bits *bits, struct lowmc_row *m,
			   struct lowmc_row *tmp, unsigned int n);

void lowmc_identity(struct lowmc_row *m, unsigned int n);
bool lowmc_solve(struct lowmc_row *a, struct lowmc_row *b, unsigned int n);

void lowmc_pack_row(u8 *panels, unsigned int bytes, unsigned int i,
		    const struct lowmc_row *row);
void lowmc_pack(u8 *panels, const struct lowmc_row *m, unsigned int n);
struct lowmc_row lowmc_unpack_row(const u8 *panels, unsigned int bytes, unsigned int i);
void lowmc_unpack(struct lowmc_row *m, const u8 *panels, unsigned int n);

#endif /* _SC_GENERIC_LOWMC_MATRIX_H */
