// SPDX-License-Identifier: GPL-2.0-only
/*
 * Runs Twinkle, LowMC and LESCA, at every level that this CPU has, on a source
 * that changes between any two instructions that read it. Prints a line for each
 * check: its name, a colon, and whether it held.
 *
 * The source is unreadable. Each fault changes it and lets one instruction
 * through, by x86's trap flag. So unlike a racing thread this never misses.
 */
#include <err.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>

#include "core/cpu.h"
#include "families/lesca/impls.h"
#include "families/lowmc/impls.h"
#include "families/twinkle/impls.h"
#include "generic/twinkle/modes.h"

#define SIZE		8192
#define TRAP_FLAG	0x100

/* Read n finds the source full of the byte n % VALUES. Noise is seldom that small. */
#define VALUES		13

static u8 source[SIZE] __aligned(4096), out[SIZE], back[SIZE];
static u8 scratch[LOWMC_SCRATCH_SIZE + TWINKLE_SCRATCH_SIZE(TWINKLE_MAX_WIDE_BLOCKS)] __aligned(64);
static u8 raw_key[TWINKLE_KEY_SIZE + TWINKLE_MAX_LINE_SIZE];

static void (*change)(void);
static unsigned int reads, spoil_at;

static void protect(int access)
{
	if (mprotect(source, SIZE, access))
		err(1, "cannot change access to the source");
}

static void before_read(int number, siginfo_t *info, void *context)
{
	if ((size_t)((u8 *)info->si_addr - source) >= SIZE)
		errx(1, "a fault outside the source");
	protect(PROT_READ | PROT_WRITE);
	reads++;
	change();
	((ucontext_t *)context)->uc_mcontext.gregs[REG_EFL] |= TRAP_FLAG;
}

static void after_read(int number, siginfo_t *info, void *context)
{
	protect(PROT_NONE);
	((ucontext_t *)context)->uc_mcontext.gregs[REG_EFL] &= ~TRAP_FLAG;
}

static void refill(void)
{
	memset(source, reads % VALUES, SIZE);
}

static void spoil_once(void)
{
	if (reads == spoil_at)
		memset(source, 0xff, SIZE);
}

static void watch(void (*how)(void))
{
	change = how;
	reads = 0;
	protect(PROT_NONE);
}

/* Whether the source was read, and once held each of the first @len bytes of back[] */
static bool came_from_source(size_t len)
{
	while (len--)
		if (back[len] >= VALUES)
			return false;
	return reads;
}

static bool lines(const struct twinkle_engine *engine, const struct twinkle_ae_key *key, u8 *dst,
		  const u8 *src, size_t count, enum twinkle_action action)
{
	static u8 tags[SIZE / 64 * TWINKLE_MAX_TAG_SIZE];
	static const u64 versions[SIZE / 64];
	struct twinkle_lines run = { .dst = dst, .src = src, .tags = tags, .versions = versions };

	return twinkle_crypt_lines(engine, key, &run, count, action);
}

/* A whole batch, and a line on its own */
static bool seals(const struct twinkle_engine *engine, const struct twinkle_ae_key *key)
{
	const size_t count = TWINKLE_MAX_WIDE_BLOCKS + 1;

	watch(refill);
	lines(engine, key, out, source, count, TWINKLE_SEAL);
	return lines(engine, key, back, out, count, TWINKLE_OPEN) &&
	       came_from_source(count * key->line_size);
}

/* Whichever read the damage comes before, a line opens to its own text or fails as zeros. */
static bool opens(const struct twinkle_engine *engine, const struct twinkle_ae_key *key)
{
	static const u8 zeros[TWINKLE_MAX_LINE_SIZE];

	lines(engine, key, out, raw_key, 1, TWINKLE_SEAL);
	for (spoil_at = 1; ; spoil_at++) {
		bool good;

		protect(PROT_READ | PROT_WRITE);
		memcpy(source, out, key->line_size);
		watch(spoil_once);
		good = lines(engine, key, back, source, 1, TWINKLE_OPEN);
		if (memcmp(back, good ? raw_key : zeros, key->line_size))
			return false;
		if (reads < spoil_at)
			return good && reads;
	}
}

static void check_twinkle(enum sc_level level)
{
	const struct twinkle_impl *impl = twinkle_impls[level];
	const struct twinkle_engine engine = { impl, impl->prf_wide ? scratch : NULL };
	struct twinkle_position at = { .skip = 5 }, again = at;
	const size_t len = SIZE - 3;
	struct twinkle_ae_key key;

	twinkle_prepare_key(&key.prf, raw_key);
	key.prf.half_rounds = TWINKLE128;
	memcpy(key.hash_key, raw_key + TWINKLE_KEY_SIZE, sizeof(key.hash_key));
	for (key.line_size = 64; key.line_size <= 128; key.line_size *= 2)
		for (key.tag_size = 8; key.tag_size <= 16; key.tag_size *= 2)
			for (int open = 0; open < 2; open++)
				printf("twinkle-%s %s lines of %u with tags of %u:%d\n",
				       sc_level_name(level), open ? "opens" : "seals",
				       key.line_size, key.tag_size,
				       (open ? opens : seals)(&engine, &key));

	watch(refill);
	twinkle_xor_ctr(&engine, &key.prf, out, source, len, &at, NULL);
	twinkle_xor_ctr(&engine, &key.prf, back, out, len, &again, NULL);
	printf("twinkle-%s in counter mode:%d\n", sc_level_name(level), came_from_source(len));
}

/* One block, and enough for each of the many-blocks kernels */
static void check_lowmc(enum sc_level level, const struct lowmc_instance *inst, bool decrypt)
{
	static const unsigned int counts[] = { 1, 19, LOWMC_MAX_LANES + 1 };
	const struct lowmc_impl *impl = lowmc_impls[level];
	struct lowmc_key key;
	bool held = true;

	lowmc_impl_setkey(impl, &key, inst, raw_key);
	for (size_t i = 0; i < (impl->kernel && inst->sliced ? ARRAY_SIZE(counts) : 1); i++) {
		watch(refill);
		lowmc_impl_crypt(impl, &key, out, source, counts[i], decrypt, scratch);
		lowmc_impl_crypt(impl, &key, back, out, counts[i], !decrypt, scratch);
		held &= came_from_source(counts[i] * inst->n / 8);
	}
	printf("lowmc_%u_%u_%u-%s %s:%d\n", inst->n, inst->s, inst->r, sc_level_name(level),
	       decrypt ? "decrypts" : "encrypts", held);
}

static void check_lesca(enum sc_level level)
{
	const size_t len = 3 * LESCA_BLOCK_SIZE + 5;
	struct lesca_state state, again;

	lesca_setup(&state, raw_key);
	again = state;
	watch(refill);
	lesca_crypt(&state, out, source, len, lesca_impls[level]);
	lesca_crypt(&again, back, out, len, lesca_impls[level]);
	printf("lesca-%s:%d\n", sc_level_name(level), came_from_source(len));
}

int main(void)
{
	const struct sigaction before = { .sa_sigaction = before_read, .sa_flags = SA_SIGINFO };
	const struct sigaction after = { .sa_sigaction = after_read, .sa_flags = SA_SIGINFO };

	if (sigaction(SIGSEGV, &before, NULL) || sigaction(SIGTRAP, &after, NULL))
		err(1, "cannot catch signals");
	for (size_t i = 0; i < sizeof(raw_key); i++)
		raw_key[i] = 151 * i + 7;
	twinkle_find_impls();
	lowmc_find_impls();
	for (enum sc_level level = 0; level < SC_LEVELS; level++) {
		if (!sc_cpu_has(level))
			continue;
		if (twinkle_impls[level])
			check_twinkle(level);
		if (lesca_impls[level])
			check_lesca(level);
		for (int decrypt = 0; decrypt < 2 && lowmc_impls[level]; decrypt++) {
			check_lowmc(level, &lowmc_128_3_287, decrypt);
			check_lowmc(level, &lowmc_192_3_413, decrypt);
			check_lowmc(level, &lowmc_256_30_38, decrypt);
		}
	}
	return 0;
}
