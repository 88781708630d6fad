// SPDX-License-Identifier: GPL-2.0-only
/*
 * Takes the place of userspace/lib/. A self-test before main() would stop the
 * whole run at a fault that ought to cost one result, with its seed.
 */
#include <sc/module.h>

#include "algorithms.h"

const struct streamcrypt_alg *algorithms[64];
bool hide_cpu_features;

static size_t algorithm_count;

void sc_library_start(const struct sc_family *family)
{
	assert(algorithm_count + family->count < ARRAY_SIZE(algorithms));
	for (size_t i = 0; i < family->count; i++)
		algorithms[algorithm_count++] = family->algs[i];
}
