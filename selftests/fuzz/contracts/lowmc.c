// SPDX-License-Identifier: GPL-2.0-only
/* LowMC: the key schedule and both directions, for each named instance. */
/* checkpatch-ignore: MACRO_ARG_UNUSED */
#include "check/check.h"
#include "families/lowmc/impls.h"

static bool exists(enum sc_level level, const void *arg)
{
	lowmc_find_impls();
	return lowmc_impls[level];
}

static void run(struct trial *t, const void *arg)
{
	const struct lowmc_instance *instance = arg;
	const struct lowmc_kernel *kernel = instance->sliced ? lowmc_impls[t->level]->kernel : NULL;
	size_t block = instance->n / 8;
	size_t len = trial_length(t, block, block * (kernel ? 2 * kernel->lanes + 8 : 2));
	u8 *src = trial_secret(t, len, 1), *dst = trial_destination(t, src, len);
	u8 *scratch = trial_buffer(t, LOWMC_SCRATCH_SIZE, LOWMC_SCRATCH_ALIGN);
	struct lowmc_key *key = trial_new(t, struct lowmc_key);
	const u8 *raw = trial_secret(t, block, 1);
	bool decrypt = trial_below(t, 2);

	TIMED(t, lowmc_impl_setkey(lowmc_impls[trial_level(t)], key, instance, raw));
	for (size_t at = 0, n; at < len; at += n) {
		n = trial_piece(t, len - at, block);
		TIMED(t, lowmc_impl_crypt(lowmc_impls[trial_level(t)], key, dst + at, src + at,
					  n / block, decrypt, scratch));
	}
	trial_record(t, dst, len);
}

#define INSTANCE(n, s, r, d) \
	{ "lowmc_" #n "_" #s "_" #r, exists, run, &lowmc_##n##_##s##_##r, .cost = 4 },

CONTRACTS(LOWMC_INSTANCES(INSTANCE))
