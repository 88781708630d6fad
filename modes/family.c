// SPDX-License-Identifier: GPL-2.0-only
/* Tests a family's code at every level, and chooses among those that pass. */
#include <linux/bitops.h>

#include "modes/family.h"

static int test_algorithm(struct streamcrypt_alg *alg, unsigned int levels,
			  bool avoid_zmm)
{
	struct streamcrypt_alg trial;

	alg->refused = false;
	alg->tested = 0;
	alg->passed = 0;
	trial = *alg;
	trial.avoid_zmm = false;
	alg->avoid_zmm = avoid_zmm;
	for (trial.level = 0; trial.level < SC_LEVELS; trial.level++) {
		int err;

		if (!(levels & BIT(trial.level)) || !alg->mode->exists(&trial))
			continue;
		err = alg->mode->selftest(&trial);
		if (err == -ENOMEM)
			return err;
		alg->tested |= BIT(trial.level);
		/* Every other level falls back to the generic one. */
		if (err && trial.level == SC_GENERIC)
			return -ELIBBAD;
		if (err)
			continue;
		alg->passed |= BIT(trial.level);
		if (!sc_alg_demoted(&trial, avoid_zmm))
			alg->level = trial.level;
	}
	return 0;
}

/* Makes the family's library calls fail from now on. */
void sc_family_refuse(const struct sc_family *family)
{
	for (size_t i = 0; i < family->count; i++)
		family->algs[i]->refused = true;
}

/* Undoes sc_family_start(). The library refuses first, since it uses what is freed. */
void sc_family_abandon(const struct sc_family *family)
{
	sc_family_refuse(family);
	if (family->teardown)
		family->teardown();
}

/*
 * Sets a family up, and gives each algorithm the best of @levels, which has BIT()
 * of those that the CPU can run. Returns 0, -ELIBBAD if generic code gives a
 * wrong answer, or another error. After an error the library refuses.
 */
int sc_family_start(const struct sc_family *family, unsigned int levels,
		    bool avoid_zmm)
{
	int err = family->setup ? family->setup() : 0;

	if (err) {
		sc_family_refuse(family);
		return err;
	}
	for (size_t i = 0; i < family->count && !err; i++)
		err = test_algorithm(family->algs[i], levels, avoid_zmm);
	if (err)
		sc_family_abandon(family);
	return err;
}
