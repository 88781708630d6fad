// SPDX-License-Identifier: GPL-2.0-only
/*
 * Takes the place of userspace/lib/. A self-test before main() would stop the
 * whole run at a fault that ought to cost one result, with its seed.
 */
#include <sc/module.h>

#include "algorithms.h"

const struct streamcrypt_alg *algorithms[64];
bool hide_cpu_features;

static const struct sc_family *families[4];
static size_t algorithm_count, family_count;

/* Keeps all code in the tables, so that what cannot run shows as a skip. */
bool sc_cpu_has_vaes(void)
{
	return true;
}

void sc_library_start(const struct sc_family *family)
{
	assert(family_count < ARRAY_SIZE(families));
	assert(algorithm_count + family->count < ARRAY_SIZE(algorithms));
	families[family_count++] = family;
	for (size_t i = 0; i < family->count; i++)
		algorithms[algorithm_count++] = family->algs[i];
	family->setup();
}

void find_implementations(void)
{
	for (size_t i = 0; i < family_count; i++)
		families[i]->setup();
}
