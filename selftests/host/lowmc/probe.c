// SPDX-License-Identifier: GPL-2.0-only
/* checkpatch-ignore: COMPLEX_MACRO MACRO_ARG_UNUSED */
/*
 * probe N S R FILE: reports on a LowMC instance as JSON, for ../lowmc.py to
 * judge, and writes its plain matrices to FILE. A named instance has the tables
 * that the generator printed; any other is drawn from Grain and optimised here.
 */
#include <err.h>
#include <stdlib.h>
#include <string.h>

#include "generic/lowmc/layer.h"
#include "core/cpu.h"
#include "families/lowmc/impls.h"
#include "scripts/gen/lowmc/host.h"

/* Enough for the widest kernel, then the next, then a single block */
#define MAX_BLOCKS	(LOWMC_MAX_LANES + 65)
#define GUARD		0xa5

#define NAMED(n, s, r, d) &lowmc_##n##_##s##_##r,
static const struct lowmc_instance *const named[] = { LOWMC_INSTANCES(NAMED) };

static u8 scratch[LOWMC_SCRATCH_SIZE] __aligned(LOWMC_SCRATCH_ALIGN);
static u8 text[MAX_BLOCKS * LOWMC_MAX_BYTES], expected[sizeof(text)];
static u8 output[1 + sizeof(text) + 1];

static void write_matrix(FILE *file, struct lowmc_plain *p, const u8 *panels)
{
	lowmc_unpack(p->m, panels, p->n);
	for (unsigned int i = 0; i < p->n; i++)
		for (unsigned int j = 0; j < p->n / 8; j++)
			putc_unlocked(lowmc_row_byte(&p->m[i], j), file);
}

static void write_plain(const char *path, struct lowmc_plain *p)
{
	FILE *file = fopen(path, "wb");

	if (!file)
		err(1, "%s", path);
	for (unsigned int i = 1; i <= p->r; i++)
		write_matrix(file, p, lowmc_plain_l(p, i));
	fwrite(lowmc_plain_c(p, 1), p->n / 8, p->r, file);
	for (unsigned int i = 0; i <= p->r; i++)
		write_matrix(file, p, lowmc_plain_k(p, i));
	if (fclose(file))
		err(1, "%s", path);
}

static void print_round_keys(const struct lowmc_instance *inst)
{
	const unsigned int n = inst->n, s = inst->s, bytes = DIV_ROUND_UP(s, 8);
	u8 raw[LOWMC_MAX_BYTES];
	struct lowmc_key key;

	for (unsigned int i = 0; i < sizeof(raw); i++)
		raw[i] = i;
	lowmc_impl_setkey(&lowmc_generic, &key, inst, raw);
	printf("\"rk0\": \"");
	for (unsigned int i = 0; i < n / 8; i++)
		printf("%02x", key.rk[i]);
	printf("\", \"rk1\": \"%0*llx\", \"rk_last\": \"%0*llx\", ",
	       2 * bytes, lowmc_round_key(&key, n, s, 1) >> (64 - 8 * bytes),
	       2 * bytes, lowmc_round_key(&key, n, s, inst->r) >> (64 - 8 * bytes));
}

static void print_swaps(const struct lowmc_instance *inst)
{
	const u8 *cursor = inst->swaps;

	printf("\"first_swaps\": [");
	for (unsigned int i = 1; i <= 4 && i < inst->r; i++) {
		struct swaps swaps = next_swaps(&cursor);

		printf(i > 1 ? ", [" : "[");
		for (unsigned int j = 0; j < swaps.count; j++)
			printf("%s[%u, %u]", j ? ", " : "", swaps.pairs[2 * j],
			       swaps.pairs[2 * j + 1]);
		printf("]");
	}
	printf("], ");
}

static bool all_zero(const u8 *bytes, size_t len)
{
	return !bytes[0] && !memcmp(bytes, bytes + 1, len - 1);
}

/* Encrypts to an odd address, then decrypts there in place. */
static bool agrees(const struct lowmc_impl *impl, const struct lowmc_key *key,
		   unsigned int blocks)
{
	const size_t len = blocks * key->instance->n / 8;
	u8 *out = output + 1;

	memset(output, GUARD, sizeof(output));
	lowmc_impl_crypt(impl, key, out, text, blocks, false, scratch);
	if (memcmp(out, expected, len) || !all_zero(scratch, sizeof(scratch)))
		return false;
	lowmc_impl_crypt(impl, key, out, out, blocks, true, scratch);
	return !memcmp(out, text, len) && all_zero(scratch, sizeof(scratch)) &&
	       out[-1] == GUARD && out[len] == GUARD;
}

/* Lists each implementation with the block counts at which it goes wrong. */
static void print_disagreements(const struct lowmc_instance *inst,
				struct lowmc_plain *plain)
{
	const unsigned int bytes = inst->n / 8;
	u8 raw[LOWMC_MAX_BYTES];
	struct lowmc_key key;

	for (size_t i = 0; i < sizeof(raw); i++)
		raw[i] = random();
	for (size_t i = 0; i < sizeof(text); i++)
		text[i] = random();
	for (unsigned int i = 0; i < MAX_BLOCKS; i++)
		lowmc_plain_encrypt(plain, raw, expected + i * bytes,
				    text + i * bytes, lowmc_mul_generic);
	lowmc_plain_decrypt(plain, raw, output, expected, lowmc_mul_generic);
	printf("\"plain_inverts\": %s, \"wrong\": {",
	       memcmp(output, text, bytes) ? "false" : "true");

	lowmc_find_impls();
	for (enum sc_level level = 0; level < SC_LEVELS; level++) {
		const struct lowmc_impl *impl = lowmc_impls[level];
		const char *comma = "";
		unsigned int step;

		if (!impl || !sc_cpu_has(level))
			continue;
		step = impl->kernel && inst->sliced ? 1 : MAX_BLOCKS - 1;
		printf("%s\"%s\": [", level ? ", " : "", sc_level_name(level));
		memset(&key, GUARD, sizeof(key));
		lowmc_impl_setkey(impl, &key, inst, raw);
		for (unsigned int blocks = 1; blocks <= MAX_BLOCKS; blocks += step) {
			if (!agrees(impl, &key, blocks)) {
				printf("%s%u", comma, blocks);
				comma = ", ";
			}
		}
		printf("]");
	}
	printf("}");
}

int main(int argc, char **argv)
{
	const struct lowmc_instance *inst = NULL;
	struct lowmc_instance other = {};
	struct lowmc_plain *plain;
	struct lowmc_grain grain;
	unsigned int n, s, r;

	if (argc != 5)
		errx(2, "usage: probe N S R FILE");
	n = atoi(argv[1]);
	s = atoi(argv[2]);
	r = atoi(argv[3]);
	plain = plain_new(n, s, r, lowmc_grain_start(&grain));
	write_plain(argv[4], plain);

	for (size_t i = 0; i < ARRAY_SIZE(named); i++)
		if (named[i]->n == n && named[i]->s == s && named[i]->r == r)
			inst = named[i];
	if (!inst) {
		instance_optimise(&other, plain, s == 3);
		inst = &other;
	}

	printf("{\"bits_used\": %llu, \"size\": %u, ", grain.bits.used,
	       inst->size + inst->sliced_size);
	print_round_keys(inst);
	print_swaps(inst);
	print_disagreements(inst, plain);
	puts("}");
	instance_free(&other);
	free(plain);
	return 0;
}
