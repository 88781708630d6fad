// SPDX-License-Identifier: GPL-2.0-only
/* Drawing, solving and packing the public matrices of LowMC. */
#include <linux/kernel.h>
#include <linux/string.h>

#include "generic/lowmc/matrix.h"

/* Returns the next @count bits, from 1 to 64, at the top of a word. */
u64 lowmc_draw(struct lowmc_bits *bits, unsigned int count)
{
	unsigned int have = -bits->used % 64;
	u64 out = bits->word;

	bits->used += count;
	if (count <= have) {
		bits->word <<= count;
	} else {
		u64 word = bits->next(bits);

		out |= word >> have;
		bits->word = word << 1 << (count - have - 1);
	}
	return out & ~0ULL << (64 - count);
}

/* Draws bits @from .. @to - 1 of @row, which must be 0. */
void lowmc_draw_row(struct lowmc_bits *bits, struct lowmc_row *row,
		    unsigned int from, unsigned int to)
{
	while (from < to) {
		unsigned int count = min(to - from, 64 - from % 64);

		row->w[from / 64] |= lowmc_draw(bits, count) >> from % 64;
		from += count;
	}
}

/*
 * Draws whole n x n matrices until one has full rank. Returns false if none
 * does, which means that the bits are not random.
 */
bool lowmc_draw_invertible(struct lowmc_bits *bits, struct lowmc_row *m,
			   struct lowmc_row *tmp, unsigned int n)
{
	unsigned int tries, i;

	for (tries = 0; tries < LOWMC_MAX_TRIES; tries++) {
		memset(m, 0, n * sizeof(*m));
		for (i = 0; i < n; i++)
			lowmc_draw_row(bits, &m[i], 0, n);
		memcpy(tmp, m, n * sizeof(*m));
		if (lowmc_solve(tmp, NULL, n))
			return true;
	}
	return false;
}

void lowmc_identity(struct lowmc_row *m, unsigned int n)
{
	unsigned int i;

	memset(m, 0, n * sizeof(*m));
	for (i = 0; i < n; i++)
		lowmc_row_flip(&m[i], i);
}

/*
 * Replaces @b with A^-1 B and destroys @a. Returns false if the first @n
 * columns of A are singular. Without @b that is all it finds out, in a quarter
 * of the time.
 */
bool lowmc_solve(struct lowmc_row *a, struct lowmc_row *b, unsigned int n)
{
	unsigned int col, i;

	for (col = 0; col < n; col++) {
		struct lowmc_row pivot, other;

		for (i = col; !lowmc_row_test(&a[i], col); i++)
			if (i == n - 1)
				return false;
		pivot = a[i];
		a[i] = a[col];
		if (!b) {
			for (i = col + 1; i < n; i++)
				lowmc_row_add_if(&a[i], pivot,
						 lowmc_row_test(&a[i], col));
			continue;
		}
		other = b[i];
		b[i] = b[col];
		for (i = 0; i < n; i++) {
			bool set = lowmc_row_test(&a[i], col);

			lowmc_row_add_if(&a[i], pivot, set);
			lowmc_row_add_if(&b[i], other, set);
		}
		a[col] = pivot;
		b[col] = other;
	}
	return true;
}

static unsigned int panel_offset(unsigned int bytes, unsigned int row,
				 unsigned int byte)
{
	return (row / LOWMC_PANEL_ROWS * bytes + byte) * LOWMC_PANEL_ROWS +
	       row % LOWMC_PANEL_ROWS;
}

/* Stores row @i of a matrix whose rows are @bytes long. */
void lowmc_pack_row(u8 *panels, unsigned int bytes, unsigned int i,
		    const struct lowmc_row *row)
{
	unsigned int j;

	for (j = 0; j < bytes; j++)
		panels[panel_offset(bytes, i, j)] = lowmc_row_byte(row, j);
}

void lowmc_pack(u8 *panels, const struct lowmc_row *m, unsigned int n)
{
	unsigned int i;

	for (i = 0; i < n; i++)
		lowmc_pack_row(panels, n / 8, i, &m[i]);
}

/* Loads row @i of a matrix whose rows are @bytes long. */
struct lowmc_row lowmc_unpack_row(const u8 *panels, unsigned int bytes, unsigned int i)
{
	struct lowmc_row row = {};
	unsigned int j;

	for (j = 0; j < bytes; j++)
		row.w[j / 8] |= (u64)panels[panel_offset(bytes, i, j)] << (56 - j % 8 * 8);
	return row;
}

void lowmc_unpack(struct lowmc_row *m, const u8 *panels, unsigned int n)
{
	unsigned int i;

	for (i = 0; i < n; i++)
		m[i] = lowmc_unpack_row(panels, n / 8, i);
}
