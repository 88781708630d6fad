// SPDX-License-Identifier: GPL-2.0-only
/*
 * lowmc-gains: measures the optimised cipher against the plain one, on the
 * terms of Dinur et al., "Linear Equivalence of Block Ciphers with Partial
 * Non-Linear Layers": one block under a new key, the key schedule included.
 * Both sides use the same matrix product. Prints Markdown.
 */
#include <float.h>
#include <stdlib.h>
#include <time.h>

#include "core/cpu.h"
#include "families/lowmc/impls.h"
#include "scripts/gen/lowmc/host.h"

/* The two sides take turns, and each keeps its best, to shrug off noise. */
#define SAMPLES		150
#define SAMPLE_BLOCKS	8
#define SAMPLER_SAMPLES	3

static const struct row {
	const struct lowmc_instance *inst;
	double paper_time_gain, paper_size_gain, paper_kb;
} rows[] = {
	{ &lowmc_128_30_20, 1.41, 2.38, 35.4 },
	{ &lowmc_192_30_30, 2.48, 3.99, 92.8 },
	{ &lowmc_256_30_38, 2.82, 4.84, 128.3 },
	{ &lowmc_128_3_182, 6.57, 16.51, 45.4 },
	{ &lowmc_192_3_284, 11.50, 31.85, 108.3 },
	{ &lowmc_256_3_363, 16.18, 39.48, 148.5 },
};

static double now_us(void)
{
	struct timespec t;

	clock_gettime(CLOCK_MONOTONIC, &t);
	return t.tv_sec * 1e6 + t.tv_nsec / 1e3;
}

/* Lowers @best to the time that @statement takes, if that is less. */
#define TIME(best, repeats, statement) do {				\
	double start = now_us(), took;					\
									\
	for (unsigned int repeat = 0; repeat < (repeats); repeat++) {	\
		statement;						\
	}								\
	took = (now_us() - start) / (repeats);				\
	(best) = min(best, took);					\
} while (0)

static void print_name(const struct lowmc_instance *inst)
{
	printf("| %u-%u-%u ", inst->n, inst->s, inst->r);
}

static struct lowmc_plain *plain_of(const struct lowmc_instance *inst)
{
	struct lowmc_grain grain;

	return plain_new(inst->n, inst->s, inst->r, lowmc_grain_start(&grain));
}

static void encrypt_once(const struct lowmc_instance *inst,
			 const struct lowmc_impl *impl, u8 *block)
{
	struct lowmc_key key;

	lowmc_impl_setkey(impl, &key, inst, block);
	lowmc_encrypt_block(&key, block, block, impl);
}

/* Each result is the next key and block, so encryptions cannot overlap. */
static void time_row(const struct row *row, struct lowmc_plain *plain,
		     enum sc_level level)
{
	const struct lowmc_impl *impl = lowmc_impls[level];
	double slow = DBL_MAX, fast = DBL_MAX;
	u8 block[LOWMC_MAX_BYTES] = {};

	for (unsigned int i = 0; i < SAMPLES; i++) {
		TIME(slow, SAMPLE_BLOCKS,
		     lowmc_plain_encrypt(plain, block, block, block, impl->mul));
		TIME(fast, SAMPLE_BLOCKS, encrypt_once(row->inst, impl, block));
	}
	print_name(row->inst);
	printf("| %s | %.2f | %.2f | %.2f | %.2f |\n", sc_level_name(level), slow, fast,
	       slow / fast, row->paper_time_gain);
}

static void print_times(void)
{
	lowmc_find_impls();
	puts("One encryption with its key schedule:\n\n"
	     "| Instance | Code | Plain, us | Optimised, us | Gain | Paper's gain |\n"
	     "| --- | --- | ---: | ---: | ---: | ---: |");
	for (size_t i = 0; i < ARRAY_SIZE(rows); i++) {
		struct lowmc_plain *plain = plain_of(rows[i].inst);

		for (enum sc_level level = 0; level < SC_LEVELS; level++)
			if (lowmc_impls[level] && sc_cpu_has(level))
				time_row(&rows[i], plain, level);
		free(plain);
	}
}

/* The paper only encrypts, so the gain leaves out the inverse of A_r. */
static void print_sizes(void)
{
	puts("\nStored tables:\n\n"
	     "| Instance | Plain, KB | Optimised, KB | Gain | Paper's gain | With decryption, KB | Paper's optimised, KB |\n"
	     "| --- | ---: | ---: | ---: | ---: | ---: | ---: |");
	for (size_t i = 0; i < ARRAY_SIZE(rows); i++) {
		const struct lowmc_instance *inst = rows[i].inst;
		double plain = lowmc_plain_size(inst->n, inst->r) / 1e3;
		double forward = (inst->size - inst->n * inst->n / 8) / 1e3;

		print_name(inst);
		printf("| %.1f | %.1f | %.2f | %.2f | %.1f | %.1f |\n", plain,
		       forward, plain / forward, rows[i].paper_size_gain,
		       inst->size / 1e3, rows[i].paper_kb);
	}
}

/* These two return how many bits of the generator they used. */
static u64 draw_plain(const struct lowmc_instance *like)
{
	struct lowmc_grain grain;

	free(plain_new(like->n, like->s, like->r, lowmc_grain_start(&grain)));
	return grain.bits.used;
}

static u64 draw_compact(const struct lowmc_instance *like)
{
	struct lowmc_instance inst;
	struct lowmc_grain grain;

	instance_sample(&inst, like->n, like->s, like->r,
			lowmc_grain_start(&grain));
	instance_free(&inst);
	return grain.bits.used;
}

static void print_sampling(void)
{
	puts("\nSampling an instance from the Grain generator:\n\n"
	     "| Parameters | Plain, ms | Direct, ms | Gain | Plain, bits | Direct, bits |\n"
	     "| --- | ---: | ---: | ---: | ---: | ---: |");
	for (size_t i = 0; i < ARRAY_SIZE(rows); i++) {
		unsigned long long plain_bits = 0, direct_bits = 0;
		double slow = DBL_MAX, fast = DBL_MAX;

		for (unsigned int j = 0; j < SAMPLER_SAMPLES; j++) {
			TIME(slow, 1, plain_bits = draw_plain(rows[i].inst));
			TIME(fast, 1, direct_bits = draw_compact(rows[i].inst));
		}
		print_name(rows[i].inst);
		printf("| %.1f | %.1f | %.1f | %llu | %llu |\n", slow / 1e3,
		       fast / 1e3, slow / fast, plain_bits, direct_bits);
	}
}

int main(void)
{
	print_times();
	print_sizes();
	print_sampling();
	return 0;
}
