/* SPDX-License-Identifier: GPL-2.0-only */
/* Repeatable test data. The digests of the frozen format depend on every detail. */
#ifndef SELFTESTS_SEEDED_H
#define SELFTESTS_SEEDED_H

#include <endian.h>
#include <stdint.h>
#include <string.h>

/* SplitMix64 */
static inline uint64_t seeded_next(uint64_t *state)
{
	uint64_t z = *state += 0x9e3779b97f4a7c15;

	z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9;
	z = (z ^ z >> 27) * 0x94d049bb133111eb;
	return z ^ z >> 31;
}

static inline size_t seeded_below(uint64_t *state, size_t limit)
{
	return seeded_next(state) % limit;
}

/* Little-endian words; the rest of the last one is dropped. */
static inline void seeded_fill(uint64_t *state, void *out, size_t len)
{
	for (size_t i = 0; i < len; i += 8) {
		uint64_t word = htole64(seeded_next(state));

		if (len - i >= 8)
			memcpy(out + i, &word, 8);
		else
			memcpy(out + i, &word, len - i);
	}
}

#endif
