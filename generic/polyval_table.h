/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * POLYVAL under a key h that lasts, and so repays a table of its powers: enough
 * of them to hash a disk sector with one reduction.
 *
 * The blocks b[0..n] give b[0] h^n + ... + b[n-1] h + b[n]. That is POLYVAL of
 * all but the last block, XORed with the last: the form that HBSH needs.
 */
#ifndef _SC_GENERIC_POLYVAL_TABLE_H
#define _SC_GENERIC_POLYVAL_TABLE_H

/* Text comes in rows of eight blocks, after a lead of four. */
#define SC_POLYVAL_ROW		128
#define SC_POLYVAL_LEAD		64
#define SC_POLYVAL_MAX_ROWS	32

/* The lead's last block, where the result goes */
#define SC_POLYVAL_RESULT	48

/* Offsets for assembly, which may assume no alignment */
#define SC_POWERS_LOWS		0
#define SC_POWERS_HIGHS		64
#define SC_POWERS_SUMS		128
#define SC_POWERS_SIZE		192
#define SC_POWERS_END		((SC_POLYVAL_MAX_ROWS + 1) * SC_POWERS_SIZE)

#ifndef __ASSEMBLER__
#include <linux/kernel.h>

/**
 * struct sc_polyval_powers - what multiplies one row, as Karatsuba's operands
 * @lows: for column c, the low words of the powers for blocks c and c + 4
 * @highs: their high words
 * @sums: the XOR of the two
 *
 * Pairing blocks 64 bytes apart suits vectors of every width. It also makes a
 * column the two blocks that one lane of a four-lane cipher gives in a step.
 */
struct sc_polyval_powers {
	u8 lows[4][2][8];
	u8 highs[4][2][8];
	u8 sums[4][2][8];
};

/* The powers descend to h^0. The lead is the second half of one more row. */
struct sc_polyval_table {
	struct sc_polyval_powers rows[SC_POLYVAL_MAX_ROWS + 1];
};

static_assert(offsetof(struct sc_polyval_powers, highs) == SC_POWERS_HIGHS &&
	      offsetof(struct sc_polyval_powers, sums) == SC_POWERS_SUMS &&
	      sizeof(struct sc_polyval_table) == SC_POWERS_END);

/*
 * Hashes the SC_POLYVAL_LEAD bytes at @lead and then @len bytes at @src, which
 * are 1 to SC_POLYVAL_MAX_ROWS whole rows. Leaves in @lead three blocks of zeros
 * and the result, which is the lead that continues the hash.
 *
 * It reads each byte of @src once, and copies what it hashed to @dst, which is
 * @src or does not overlap it.
 */
typedef void sc_polyval_rows_fn(const struct sc_polyval_table *table, u8 *dst,
				const u8 *src, size_t len, u8 *lead);

/* Each architecture has those of its own levels. */
sc_polyval_rows_fn sc_polyval_rows_generic, sc_polyval_rows_neon, sc_polyval_rows_ce;
sc_polyval_rows_fn sc_polyval_rows_aesni, sc_polyval_rows_avx2, sc_polyval_rows_avx512;

void sc_polyval_table_setkey(struct sc_polyval_table *table, const u8 key[16]);
#endif

#endif
