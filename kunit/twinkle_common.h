/* SPDX-License-Identifier: GPL-2.0-only */
/* What Twinkle's suites share. */
#ifndef _SC_KUNIT_TWINKLE_COMMON_H
#define _SC_KUNIT_TWINKLE_COMMON_H

#include "kunit/template.h"
#include "vectors/ctr-twinkle128.gen.h"
#include "vectors/ctr-twinkle256.gen.h"
#include "vectors/twinkle-ae-1024a.gen.h"
#include "vectors/twinkle-ae-1024b.gen.h"
#include "vectors/twinkle-ae-1024c.gen.h"
#include "vectors/twinkle-ae-512a.gen.h"
#include "vectors/twinkle-ae-512b.gen.h"
#include "vectors/twinkle-ae-512c.gen.h"
#include "vectors/twinkle-pa.gen.h"

#define POISON	0xa5

struct vectors {
	const struct sc_vector *first;
	size_t count;
};

#define VECTOR_SET(name)	{ name##_vectors, ARRAY_SIZE(name##_vectors) }
#define VECTORS(name)		((struct vectors)VECTOR_SET(name))
#define for_each_vector(v, set) \
	for (const struct sc_vector *v = (set).first; v < (set).first + (set).count; v++)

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

static inline void *zeros(struct kunit *test, size_t size)
{
	void *p = kunit_kzalloc(test, size, GFP_KERNEL);

	KUNIT_ASSERT_NOT_NULL(test, p);
	return p;
}

/* Whether @buf starts with @len bytes of @expected and is poison after them */
static inline bool holds(const u8 *buf, size_t size, const u8 *expected, size_t len)
{
	return !memcmp(buf, expected, len) && !memchr_inv(buf + len, POISON, size - len);
}

#endif
