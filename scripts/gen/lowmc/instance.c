// SPDX-License-Identifier: GPL-2.0-only
/*
 * Makes LowMC instances on the host. Most of this turns a plain instance into
 * the same cipher with reduced round keys and compact layers, in the steps and
 * with the names of docs/lowmc.md.
 */
#include <err.h>
#include <stdlib.h>
#include <string.h>

#include "scripts/gen/lowmc/host.h"

struct matrix {
	struct lowmc_row row[LOWMC_MAX_BITS];
};

static void *allocate(size_t size)
{
	void *p = aligned_alloc(64, round_up(size, 64));

	if (!p)
		err(1, "no memory for %zu bytes", size);
	return memset(p, 0, size);
}

static struct matrix load(const u8 *panels, unsigned int n)
{
	struct matrix m = {};

	lowmc_unpack(m.row, panels, n);
	return m;
}

static struct matrix identity(unsigned int n)
{
	struct matrix m = {};

	lowmc_identity(m.row, n);
	return m;
}

static struct matrix inverse(struct matrix m, unsigned int n)
{
	struct matrix result = identity(n);

	lowmc_solve(m.row, result.row, n);
	return result;
}

/* A B, four rows of B at a time from a table of their sums. */
static struct matrix product(struct matrix a, struct matrix b, unsigned int n)
{
	struct lowmc_row sums[16] = {};
	struct matrix result = {};
	unsigned int col, i;

	for (col = 0; col < n; col += 4) {
		for (i = 1; i < 16; i++) {
			sums[i] = sums[i & (i - 1)];
			lowmc_row_add_if(&sums[i],
					 b.row[col + 3 - __builtin_ctz(i)], true);
		}
		for (i = 0; i < n; i++)
			lowmc_row_add_if(&result.row[i],
					 sums[a.row[i].w[col / 64] << col % 64 >> 60],
					 true);
	}
	return result;
}

static bool row_product(const struct lowmc_row *a, const struct lowmc_row *b)
{
	unsigned int w;
	u64 sum = 0;

	for (w = 0; w < LOWMC_MAX_WORDS; w++)
		sum ^= a->w[w] & b->w[w];
	return __builtin_parityll(sum);
}

static void row_set(struct lowmc_row *row, unsigned int i, bool value)
{
	row->w[i / 64] ^= (u64)(lowmc_row_test(row, i) != value) << 63 >> i % 64;
}

/*
 * Moves all but s bits of each round's key and constant to the round before.
 * The matrix W and the vector w carry what has been moved so far.
 */
static void reduce_keys(struct lowmc_builder *b, struct lowmc_plain *p,
			const struct matrix *l_inverse)
{
	const unsigned int n = p->n;
	struct lowmc_row w = {};
	struct matrix big_w = {};
	unsigned int i, j;

	for (i = p->r; ; i--) {
		struct matrix k = load(lowmc_plain_k(p, i), n);
		struct lowmc_row c = w;

		for (j = 0; j < n; j++)
			lowmc_row_add_if(&big_w.row[j], k.row[j], true);
		if (i) {
			big_w = product(l_inverse[i], big_w, n);
			for (j = 0; j < n / 64; j++)
				c.w[j] ^= get_unaligned_be64(lowmc_plain_c(p, i) + 8 * j);
			for (j = 0; j < n; j++)
				row_set(&w, j, row_product(&l_inverse[i].row[j], &c));
		}
		lowmc_build_key_matrix(b, i, big_w.row);
		lowmc_build_key_constant(b, i, &w);
		if (!i)
			break;
		memset(big_w.row, 0, p->s * sizeof(*big_w.row));
		w.w[0] &= ~lowmc_lo_mask(p->s);
	}
}

/*
 * Reduces the bottom of @m to echelon form from the right, which finds the
 * pivots. The row with its 1 in pivot column c goes to row c of the result, and
 * is a row of D^-1 times the bottom.
 */
static struct matrix find_pivots(struct lowmc_builder *b, struct matrix m)
{
	const unsigned int n = b->inst->n, s = b->inst->s;
	unsigned int col, i, unused = n;
	struct matrix by_pivot = {};

	memset(&b->pivots, 0, sizeof(b->pivots));
	for (col = n; col--;) {
		struct lowmc_row pivot;

		for (i = s; i < unused && !lowmc_row_test(&m.row[i], col); i++)
			;
		if (i == unused)
			continue;
		lowmc_row_flip(&b->pivots, col);
		pivot = m.row[i];
		m.row[i] = m.row[--unused];
		for (i = s; i < n; i++)
			lowmc_row_add_if(&m.row[i], pivot,
					 lowmc_row_test(&m.row[i], col));
		m.row[unused] = pivot;
	}
	for (col = 0; col < n; col++)
		if (lowmc_row_test(&b->pivots, col))
			by_pivot.row[col] = m.row[unused++];
	return by_pivot;
}

static struct lowmc_row swap_columns(const struct lowmc_builder *b,
				     struct lowmc_row row)
{
	const struct lowmc_row old = row;
	unsigned int col;

	for (col = 0; col < b->inst->s; col++) {
		if (b->pos[col] == col)
			continue;
		row_set(&row, col, lowmc_row_test(&old, b->pos[col]));
		row_set(&row, b->pos[col], lowmc_row_test(&old, col));
	}
	return row;
}

/* Stores the compact form of M, and returns the change of basis (I, D). */
static struct matrix compact_layer(struct lowmc_builder *b, struct matrix m)
{
	const unsigned int n = b->inst->n, s = b->inst->s;
	const struct matrix by_pivot = find_pivots(b, m);
	const u64 left = lowmc_lo_mask(s);
	unsigned int i, j;

	if (!lowmc_build_swaps(b))
		errx(1, "a layer swaps a bit beyond the first 64");
	for (i = 0; i < n; i++)
		m.row[i] = swap_columns(b, m.row[i]);
	for (i = s; i < n; i++) {
		b->e[i] = swap_columns(b, by_pivot.row[b->pos[i]]);
		b->e[i] = (struct lowmc_row){ { b->e[i].w[0] & left } };
	}
	for (i = 0; i < s; i++) {
		b->gt[i] = m.row[i];
		for (j = s; j < n; j++)
			lowmc_row_add_if(&b->gt[i], b->e[j],
					 lowmc_row_test(&m.row[i], j));
	}
	lowmc_build_layer(b);

	lowmc_identity(m.row, s);
	for (i = s; i < n; i++)
		m.row[i].w[0] &= ~left;
	return m;
}

static void compact_layers(struct lowmc_builder *b, struct lowmc_plain *p)
{
	struct matrix m = load(lowmc_plain_l(p, 1), p->n);
	unsigned int i;

	for (i = 1; i < p->r; i++)
		m = product(load(lowmc_plain_l(p, i + 1), p->n),
			    compact_layer(b, m), p->n);
	memcpy(b->m, m.row, sizeof(b->m));
	lowmc_build_last(b);
}

/* Stores T, C and E for one group, as generic/lowmc/sliced.h describes. */
static void store_group(u8 *group, const struct matrix *t,
			const struct matrix *e, unsigned int n)
{
	const struct matrix c = product(*t, *e, n);
	u8 *coupling = group + 4 * n;
	unsigned int i, half, bit;

	for (i = 0; i < LOWMC_PANEL_ROWS; i++) {
		struct lowmc_row row = { { c.row[i].w[0] & 0x3f3f3f3f00000000 } };

		for (half = 0; half < 2; half++)
			for (bit = 0; bit < 3; bit++)
				row_set(&row, 32 + lowmc_slot(half, bit),
					lowmc_row_test(&c.row[i],
						       lowmc_slot(5 * half + 4, bit)));
		lowmc_pack_row(group, n / 8, i, &t->row[i]);
		lowmc_pack_row(coupling, 5, i, &row);
	}
	for (i = 0; i < n; i++)
		lowmc_pack_row(coupling + LOWMC_COUPLING_SIZE, 4, i, &e->row[i]);
}

static size_t sliced_size(const struct lowmc_instance *inst)
{
	return 2 * inst->n * inst->n / 8 +
	       lowmc_groups(inst) * lowmc_group_size(inst->n);
}

static void add_sliced(struct lowmc_instance *inst, struct lowmc_plain *plain,
		       const struct matrix *l_inverse)
{
	const unsigned int n = inst->n;
	struct matrix p = identity(n), p_inverse = p, t = {}, e = {};
	u8 *tables = allocate(sliced_size(inst));
	u8 *group = tables + 2 * n * n / 8;
	unsigned int i, j, bit;

	for (i = 1; i <= inst->r; i++) {
		for (bit = 0; bit < 3; bit++) {
			unsigned int at = lowmc_slot((i - 1) % LOWMC_GROUP_ROUNDS, bit);

			t.row[at] = p.row[bit];
			for (j = 0; j < n; j++)
				row_set(&e.row[j], at,
					lowmc_row_test(&p_inverse.row[j], bit));
		}
		p = product(load(lowmc_plain_l(plain, i), n), p, n);
		p_inverse = product(p_inverse, l_inverse[i], n);
		if (i % LOWMC_GROUP_ROUNDS && i < inst->r)
			continue;
		store_group(group, &t, &e, n);
		group += lowmc_group_size(n);
		memset(&t, 0, sizeof(t));
		memset(&e, 0, sizeof(e));
	}
	lowmc_pack(tables, p.row, n);
	lowmc_pack(tables + n * n / 8, p_inverse.row, n);
	inst->sliced = tables;
	inst->sliced_size = sliced_size(inst);
}

static struct lowmc_builder *start(struct lowmc_instance *inst, unsigned int n,
				   unsigned int s, unsigned int r)
{
	struct lowmc_builder *b = allocate(sizeof(*b));

	lowmc_build_start(b, inst, allocate(lowmc_build_size(n, s, r)), n, s, r);
	return b;
}

struct lowmc_plain *plain_new(unsigned int n, unsigned int s, unsigned int r,
			      struct lowmc_bits *bits)
{
	struct lowmc_plain *p = allocate(sizeof(*p) + lowmc_plain_size(n, r));

	lowmc_plain_draw(p, n, s, r, bits);
	return p;
}

/* With @sliced, which needs s = 3, adds the many-blocks kernels' tables. */
void instance_optimise(struct lowmc_instance *inst, struct lowmc_plain *plain,
		       bool sliced)
{
	struct lowmc_builder *b = start(inst, plain->n, plain->s, plain->r);
	struct matrix *l_inverse = allocate((plain->r + 1) * sizeof(*l_inverse));
	unsigned int i;

	for (i = 1; i <= plain->r; i++)
		l_inverse[i] = inverse(load(lowmc_plain_l(plain, i), plain->n),
				       plain->n);
	reduce_keys(b, plain, l_inverse);
	compact_layers(b, plain);
	if (sliced)
		add_sliced(inst, plain, l_inverse);
	free(l_inverse);
	free(b);
}

void instance_sample(struct lowmc_instance *inst, unsigned int n,
		     unsigned int s, unsigned int r, struct lowmc_bits *bits)
{
	struct lowmc_builder *b = start(inst, n, s, r);

	if (!lowmc_build_sampled(b, bits))
		errx(1, "these bits give no invertible matrix; supply random ones");
	free(b);
}

void instance_free(struct lowmc_instance *inst)
{
	free((void *)inst->key_matrix);
	free((void *)inst->sliced);
}
