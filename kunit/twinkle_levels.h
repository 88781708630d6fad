/* SPDX-License-Identifier: GPL-2.0-only */
/* Runs a Twinkle test once for each implementation of this architecture. */
#ifndef _SC_KUNIT_TWINKLE_LEVELS_H
#define _SC_KUNIT_TWINKLE_LEVELS_H

#include <kunit/test.h>

#include "core/compat.h"
#include "core/cpu.h"

static const enum sc_level twinkle_levels[] = {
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

KUNIT_ARRAY_PARAM(level, twinkle_levels, name_level);

#define LEVEL_CASE(fn)	KUNIT_CASE_PARAM(fn, level_gen_params)

/* Skips the test if this CPU cannot run its level. */
static inline enum sc_level level_of(struct kunit *test)
{
	enum sc_level level = *(const enum sc_level *)test->param_value;

	if (!sc_cpu_has(level))
		kunit_skip(test, "the CPU lacks %s", sc_level_name(level));
	return level;
}

static inline void *zeros(struct kunit *test, size_t size)
{
	void *p = kunit_kzalloc(test, size, GFP_KERNEL);

	KUNIT_ASSERT_NOT_NULL(test, p);
	return p;
}

#endif
