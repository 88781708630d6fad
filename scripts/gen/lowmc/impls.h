/* SPDX-License-Identifier: GPL-2.0-only */
/* The implementations of LowMC that a host program can run. */
#ifndef _SCRIPTS_LOWMC_IMPLS_H
#define _SCRIPTS_LOWMC_IMPLS_H

#include "scripts/gen/lowmc/host.h"

#define MAX_IMPLS	3

struct named_impl {
	const char *name;
	const struct lowmc_impl *impl;
};

/* Returns how many this CPU has; the first is the generic one. */
static inline unsigned int usable_impls(struct named_impl list[MAX_IMPLS])
{
	unsigned int count = 0;

	list[count++] = (struct named_impl){ "generic", &lowmc_generic };
#if defined(__x86_64__)
	if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("popcnt"))
		list[count++] = (struct named_impl){ "avx2", &lowmc_avx2 };
	if (__builtin_cpu_supports("avx512vl") &&
	    __builtin_cpu_supports("avx512vbmi") && __builtin_cpu_supports("gfni"))
		list[count++] = (struct named_impl){ "avx512", &lowmc_avx512 };
#elif defined(__aarch64__)
	list[count++] = (struct named_impl){ "neon", &lowmc_neon };
#endif
	return count;
}

#endif /* _SCRIPTS_LOWMC_IMPLS_H */
