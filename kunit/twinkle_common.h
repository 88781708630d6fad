/* SPDX-License-Identifier: GPL-2.0-only */
/* What Twinkle's suites share. */
#ifndef _SC_KUNIT_TWINKLE_COMMON_H
#define _SC_KUNIT_TWINKLE_COMMON_H

#include <streamcrypt/twinkle.h>

#include "kunit/sliced_levels.h"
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

static const struct vectors ae_vectors[] __maybe_unused = {
	[TWINKLE_512A] = VECTOR_SET(twinkle_ae_512a),
	[TWINKLE_512B] = VECTOR_SET(twinkle_ae_512b),
	[TWINKLE_512C] = VECTOR_SET(twinkle_ae_512c),
	[TWINKLE_1024A] = VECTOR_SET(twinkle_ae_1024a),
	[TWINKLE_1024B] = VECTOR_SET(twinkle_ae_1024b),
	[TWINKLE_1024C] = VECTOR_SET(twinkle_ae_1024c),
};

static inline void fill(void *buf, size_t len, u64 seed)
{
	struct rnd_state state;

	prandom_seed_state(&state, seed);
	prandom_bytes_state(&state, buf, len);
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
