/* SPDX-License-Identifier: GPL-2.0-only */
/* Test cases that run at each level where Twinkle and LowMC have code. */
#ifndef _SC_KUNIT_SLICED_LEVELS_H
#define _SC_KUNIT_SLICED_LEVELS_H

#include "kunit/template.h"

static const enum sc_level sliced_levels[] = {
	SC_GENERIC,
#if defined(SC_X86)
	SC_AVX2, SC_AVX512,
#elif defined(SC_ARM64)
	SC_NEON,
#endif
};

static void name_level(const enum sc_level *level, char *desc)
{
	strscpy(desc, sc_level_name(*level), KUNIT_PARAM_DESC_SIZE);
}

KUNIT_ARRAY_PARAM(level, sliced_levels, name_level);

/* Runs once for each implementation of this architecture. */
#define LEVEL_CASE(fn)	KUNIT_CASE_PARAM(fn, level_gen_params)

/* Skips the test if this CPU cannot run its level. */
static inline enum sc_level level_of(struct kunit *test)
{
	enum sc_level level = *(const enum sc_level *)test->param_value;
	const char *reason = sc_test_cpu_lacks(level, false);

	if (reason)
		kunit_skip(test, "%s", reason);
	return level;
}

#endif
