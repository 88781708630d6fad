// SPDX-License-Identifier: GPL-2.0-only
#include <linux/string.h>

#include "generic/burn.h"
#include "generic/clmul.h"
#include "generic/polyval_table.h"

#define ROW_BLOCKS	(SC_POLYVAL_ROW / 16)

/* Karatsuba's three products, each summed over many blocks */
struct products {
	struct sc_block lo, mid, hi;
};

static void set_power(struct sc_polyval_powers *row, size_t block, struct sc_block power)
{
	put_unaligned_le64(power.lo, row->lows[block % 4][block / 4]);
	put_unaligned_le64(power.hi, row->highs[block % 4][block / 4]);
	put_unaligned_le64(power.lo ^ power.hi, row->sums[block % 4][block / 4]);
}

static void add_product(struct products *p, const struct sc_polyval_powers *row,
			size_t block, struct sc_block x)
{
	u64 low = get_unaligned_le64(row->lows[block % 4][block / 4]);
	u64 high = get_unaligned_le64(row->highs[block % 4][block / 4]);

	p->lo = sc_xor(p->lo, sc_clmul64(x.lo, low));
	p->hi = sc_xor(p->hi, sc_clmul64(x.hi, high));
	p->mid = sc_xor(p->mid, sc_clmul64(x.lo ^ x.hi, low ^ high));
}

static noinline void fill_table(struct sc_polyval_table *table, const u8 key[16])
{
	/* POLYVAL's product divides by x^128, so its one is x^128, reduced. */
	struct sc_block power = { 1, 0xc200000000000000ULL }, product[2];

	for (size_t i = ARRAY_SIZE(table->rows) * ROW_BLOCKS; i--;) {
		set_power(&table->rows[i / ROW_BLOCKS], i % ROW_BLOCKS, power);
		sc_clmul128(product, power, sc_load(key));
		power = sc_polyval_reduce(product[0], product[1]);
	}
}

static noinline void hash_rows(const struct sc_polyval_table *table, u8 *lead,
			       const u8 *src, size_t len)
{
	const struct sc_polyval_powers *row =
		&table->rows[SC_POLYVAL_MAX_ROWS - len / SC_POLYVAL_ROW];
	struct products p = {};

	for (size_t i = 0; i < SC_POLYVAL_LEAD / 16; i++)
		add_product(&p, row, 4 + i, sc_load(lead + 16 * i));
	for (size_t i = 0; i < len / 16; i++)
		add_product(&p, row + 1 + i / ROW_BLOCKS, i % ROW_BLOCKS, sc_load(src + 16 * i));

	p.mid = sc_xor(p.mid, sc_xor(p.lo, p.hi));
	p.lo.hi ^= p.mid.lo;
	p.hi.lo ^= p.mid.hi;
	memset(lead, 0, SC_POLYVAL_RESULT);
	sc_store(lead + SC_POLYVAL_RESULT, sc_polyval_reduce(p.lo, p.hi));
}

SC_DEFINE_BURN(polyval_table_burn, 512, 640)

void sc_polyval_table_setkey(struct sc_polyval_table *table, const u8 key[16])
{
	fill_table(table, key);
	polyval_table_burn();
}

void sc_polyval_rows_generic(const struct sc_polyval_table *table, u8 *dst,
			     const u8 *src, size_t len, u8 *lead)
{
	hash_rows(table, lead, sc_steady_copy(dst, src, len), len);
	polyval_table_burn();
}
