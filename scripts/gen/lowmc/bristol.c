// SPDX-License-Identifier: GPL-2.0-only
/*
 * Prints LowMC's encryption as a Bristol Fashion circuit of AND, XOR and INV gates.
 * Its inputs are the key and then the plaintext, and its output is the ciphertext.
 * Wire i of each is bit i as docs/lowmc.md numbers them, and the names of the
 * matrices are from there too.
 *
 * The format begins with the number of gates. So a circuit is built twice, first
 * only to count them, and is never held in memory.
 */
#include <string.h>

#include "generic/lowmc/layer.h"
#include "scripts/gen/lowmc/host.h"

enum gate { AND, XOR, INV, GATE_KINDS };

static const char *const gate_names[GATE_KINDS] = { "AND", "XOR", "INV" };

/**
 * struct circuit - a circuit under construction
 * @out: where its gates are printed, or NULL if they are only counted
 * @wires: the wires so far; each gate's output is the next
 * @gates: the gates of each kind so far
 */
struct circuit {
	FILE *out;
	unsigned int wires;
	unsigned int gates[GATE_KINDS];
};

/* Stands for a sum that has no terms yet. It is not a wire, and adding it takes no gate. */
#define ZERO	(~0U)

/* INV ignores @b. */
static unsigned int gate(struct circuit *c, enum gate kind, unsigned int a, unsigned int b)
{
	if (c->out && kind == INV)
		fprintf(c->out, "1 1 %u %u INV\n", a, c->wires);
	else if (c->out)
		fprintf(c->out, "2 1 %u %u %u %s\n", a, b, c->wires, gate_names[kind]);
	c->gates[kind]++;
	return c->wires++;
}

static unsigned int add(struct circuit *c, unsigned int a, unsigned int b)
{
	return a == ZERO ? b : b == ZERO ? a : gate(c, XOR, a, b);
}

/* Adds bit @i of a public string of bits to @a. */
static unsigned int add_constant(struct circuit *c, unsigned int a, const u8 *bits, unsigned int i)
{
	return bits[i / 8] >> (7 - i % 8) & 1 ? gate(c, INV, a, 0) : a;
}

/* Adds the product of the first @count bits of @row and of @x to @sum. */
static unsigned int add_product(struct circuit *c, unsigned int sum, struct lowmc_row row,
				const unsigned int *x, unsigned int count)
{
	for (unsigned int j = 0; j < count; j++)
		if (lowmc_row_test(&row, j))
			sum = add(c, sum, x[j]);
	return sum;
}

/* Sub, on the first @s bits of @x */
static void sub(struct circuit *c, unsigned int *x, unsigned int s)
{
	for (; s; s -= 3, x += 3) {
		unsigned int bc = gate(c, AND, x[1], x[2]);
		unsigned int ac = gate(c, AND, x[0], x[2]);
		unsigned int ab = gate(c, AND, x[0], x[1]);
		unsigned int b_plus_c = add(c, x[1], x[2]);

		x[0] = add(c, add(c, x[0], b_plus_c), bc);
		x[1] = add(c, b_plus_c, ac);
		x[2] = add(c, x[2], ab);
	}
}

/*
 * x = M x + @addend, for an invertible M in panels. The format wants the outputs
 * on the last wires, so each row's last term waits until all the others are added.
 */
static void dense_layer(struct circuit *c, unsigned int *x, const u8 *m,
			const unsigned int *addend, unsigned int n)
{
	unsigned int sum[LOWMC_MAX_BITS], last[LOWMC_MAX_BITS];

	for (unsigned int i = 0; i < n; i++) {
		const struct lowmc_row row = lowmc_unpack_row(m, n / 8, i);
		unsigned int j = n - 1;

		while (!lowmc_row_test(&row, j))
			j--;
		sum[i] = add_product(c, addend ? addend[i] : ZERO, row, x, j);
		/* A lone term needs a gate too, and not every reader knows constants. */
		if (sum[i] == ZERO)
			sum[i] = gate(c, XOR, 0, 0);
		last[i] = x[j];
	}
	for (unsigned int i = 0; i < n; i++)
		x[i] = gate(c, XOR, sum[i], last[i]);
}

/* x = x + K_0 k;  for i = 1 .. r:  x = L_i Sub(x) + C_i + K_i k */
static void plain_cipher(struct circuit *c, struct lowmc_plain *p, const unsigned int *k,
			 unsigned int *x)
{
	const unsigned int n = p->n;
	unsigned int round_key[LOWMC_MAX_BITS];

	for (unsigned int j = 0; j < n; j++)
		x[j] = add_product(c, x[j], lowmc_unpack_row(lowmc_plain_k(p, 0), n / 8, j), k, n);
	for (unsigned int i = 1; i <= p->r; i++) {
		for (unsigned int j = 0; j < n; j++) {
			struct lowmc_row row = lowmc_unpack_row(lowmc_plain_k(p, i), n / 8, j);

			round_key[j] = add_constant(c, add_product(c, ZERO, row, k, n),
						    lowmc_plain_c(p, i), j);
		}
		sub(c, x, p->s);
		dense_layer(c, x, lowmc_plain_l(p, i), round_key, n);
	}
}

/* Adds @count bits of the reduced round keys, Q k + q, from bit @from on, to @x. */
static void add_reduced_key(struct circuit *c, const struct lowmc_instance *inst,
			    const unsigned int *k, unsigned int *x, unsigned int from,
			    unsigned int count)
{
	for (unsigned int j = 0; j < count; j++) {
		struct lowmc_row row = lowmc_unpack_row(inst->key_matrix, inst->n / 8, from + j);

		x[j] = add_constant(c, add_product(c, x[j], row, k, inst->n), inst->key_constant,
				    from + j);
	}
}

/*
 * Row @i of a compact layer's top part, (G + T E | T), and row @i of its left part,
 * which from row s on is E. generic/lowmc/lowmc.h gives their two layouts.
 */
static struct lowmc_row top_row(const u8 *layer, unsigned int n, unsigned int s, unsigned int i)
{
	struct lowmc_row row = {};

	if (s != 3)
		return lowmc_unpack_row(layer, n / 8, i);
	for (unsigned int w = 0; w < n / 64; w++)
		row.w[w] = get_unaligned_be64(layer + i * n / 8 + 8 * w);
	return row;
}

static struct lowmc_row left_row(const u8 *layer, unsigned int n, unsigned int s, unsigned int i)
{
	const u8 *left = layer + lowmc_layer_size(n, s) / 2;
	struct lowmc_row row = {};

	if (s != 3)
		return lowmc_unpack_row(left, 4, i);
	for (unsigned int col = 0; col < s; col++)
		if (left[(col * n + i) / 8] >> (7 - i % 8) & 1)
			lowmc_row_flip(&row, col);
	return row;
}

/* x = A_i x. The swaps only rename wires. */
static void compact_layer(struct circuit *c, unsigned int *x, const u8 *layer, struct swaps swaps,
			  unsigned int n, unsigned int s)
{
	unsigned int u[LOWMC_MAX_BITS], lo[LOWMC_MAX_S];

	memcpy(u, x, n * sizeof(*x));
	for (unsigned int j = 0; j < swaps.count; j++)
		swap(u[swaps.pairs[2 * j]], u[swaps.pairs[2 * j + 1]]);
	/* For s = 3 the rows are stored with the swaps applied. */
	for (unsigned int i = 0; i < s; i++)
		lo[i] = add_product(c, ZERO, top_row(layer, n, s, i), s == 3 ? x : u, n);
	memcpy(x, lo, s * sizeof(*x));
	for (unsigned int i = s; i < n; i++)
		x[i] = add_product(c, u[i], left_row(layer, n, s, i), u, s);
}

/* x = x + rk_0;  for i = 1 .. r:  x = A_i (Sub(x) + (rk_i, 0)) */
static void optimised_cipher(struct circuit *c, const struct lowmc_instance *inst,
			     const unsigned int *k, unsigned int *x)
{
	const unsigned int n = inst->n, s = inst->s;
	const u8 *layer = inst->layers, *swaps = inst->swaps;

	add_reduced_key(c, inst, k, x, 0, n);
	for (unsigned int i = 1; i <= inst->r; i++, layer += lowmc_layer_size(n, s)) {
		sub(c, x, s);
		add_reduced_key(c, inst, k, x, n + (i - 1) * s, s);
		if (i < inst->r)
			compact_layer(c, x, layer, next_swaps(&swaps), n, s);
	}
	dense_layer(c, x, inst->last, NULL, n);
}

static struct circuit build(FILE *out, unsigned int n, struct lowmc_plain *plain,
			    const struct lowmc_instance *inst)
{
	unsigned int k[LOWMC_MAX_BITS], x[LOWMC_MAX_BITS];
	struct circuit c = { .out = out, .wires = 2 * n };

	for (unsigned int i = 0; i < n; i++) {
		k[i] = i;
		x[i] = n + i;
	}
	if (inst)
		optimised_cipher(&c, inst, k, x);
	else
		plain_cipher(&c, plain, k, x);
	return c;
}

/*
 * Prints the circuit of @inst, or of @plain if @inst is NULL. With @count_only it
 * prints how many gates of each kind that circuit has instead.
 */
void print_circuit(FILE *out, struct lowmc_plain *plain, const struct lowmc_instance *inst,
		   bool count_only)
{
	const unsigned int n = inst ? inst->n : plain->n;
	const struct circuit c = build(NULL, n, plain, inst);

	if (count_only) {
		for (enum gate kind = 0; kind < GATE_KINDS; kind++)
			fprintf(out, "%s %u\n", gate_names[kind], c.gates[kind]);
		return;
	}
	fprintf(out, "%u %u\n2 %u %u\n1 %u\n\n", c.wires - 2 * n, c.wires, n, n, n);
	build(out, n, plain, inst);
}
