/* SPDX-License-Identifier: GPL-2.0-only */
/* Sixteen bytes as a little-endian number, and helpers for the C ciphers. */
#ifndef _SC_GENERIC_BLOCK_H
#define _SC_GENERIC_BLOCK_H

#include <crypto/utils.h>
#include <linux/string.h>
#include <linux/types.h>
#include <linux/unaligned.h>

struct sc_block {
	u64 lo, hi;
};

static inline struct sc_block sc_load(const u8 *p)
{
	return (struct sc_block){ get_unaligned_le64(p),
				  get_unaligned_le64(p + 8) };
}

static inline void sc_store(u8 *p, struct sc_block x)
{
	put_unaligned_le64(x.lo, p);
	put_unaligned_le64(x.hi, p + 8);
}

static inline struct sc_block sc_xor(struct sc_block a, struct sc_block b)
{
	return (struct sc_block){ a.lo ^ b.lo, a.hi ^ b.hi };
}

static inline void sc_load_blocks(struct sc_block *x, const u8 *p, size_t size)
{
	for (size_t i = 0; i < size / 16; i++)
		x[i] = sc_load(p + 16 * i);
}

static inline void sc_store_blocks(u8 *p, const struct sc_block *x, size_t size)
{
	for (size_t i = 0; i < size / 16; i++)
		sc_store(p + 16 * i, x[i]);
}

/*
 * XORs up to @step bytes with @z, and keeps @z in @last if some is left over.
 * Returns the number of bytes done.
 */
static inline size_t sc_xor_step(u8 *dst, const u8 *src, size_t len,
				 const struct sc_block *z, size_t step, u8 *last)
{
	if (len < step) {
		sc_store_blocks(last, z, step);
		crypto_xor_cpy(dst, src, last, len);
		return len;
	}
	for (size_t i = 0; i < step / 16; i++)
		sc_store(dst + 16 * i, sc_xor(sc_load(src + 16 * i), z[i]));
	return step;
}

/*
 * A source can change while it is read, as a cached page does during writeback.
 * So code that needs two passes copies it to @dst, and makes both passes there.
 */
static inline u8 *sc_steady_copy(u8 *dst, const u8 *src, size_t len)
{
	if (dst != src)
		memcpy(dst, src, len);
	/* The compiler must not read @src again in place of the copy. */
	barrier_data(dst);
	return dst;
}

/* The low bit of each of a word's four 16-bit cells */
#define SC_CELLS	0x0001000100010001ULL

/* Widens the low bit of each cell of @x to the whole cell. */
static inline u64 sc_cell_masks(u64 x)
{
	x &= SC_CELLS;
	return (x << 16) - x;
}

/* Multiplies each cell by x, modulo x^16 plus the same cell of @poly. */
static inline u64 sc_cells_mulx(u64 x, u64 poly)
{
	return (x << 1 & ~SC_CELLS) ^ (sc_cell_masks(x >> 15) & poly);
}

#endif
