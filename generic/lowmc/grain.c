// SPDX-License-Identifier: GPL-2.0-only
/*
 * The self-shrinking generator on Grain's LFSR:
 *
 *	a[0] = ... = a[79] = 1
 *	a[t+80] = a[t] + a[t+13] + a[t+23] + a[t+38] + a[t+51] + a[t+62]
 *	for t = 240, 242, ...: if a[t] is 1, emit a[t+1]
 *
 * Squaring the feedback polynomial six times multiplies every offset by 64,
 * so the same recurrence holds between whole 64-bit words of the sequence.
 */
#include <linux/string.h>

#include "generic/lowmc/matrix.h"

#define LFSR_LENGTH	80
#define DISCARDED	240

/* Returns the oldest cell, and replaces it with the one 80 steps later. */
static inline u64 lfsr_step(u64 *a, unsigned int *oldest)
{
	unsigned int t = *oldest;
	u64 out = a[t];

#define TAP(i) a[t + (i) < LFSR_LENGTH ? t + (i) : t + (i) - LFSR_LENGTH]
	a[t] ^= TAP(13) ^ TAP(23) ^ TAP(38) ^ TAP(51) ^ TAP(62);
#undef TAP
	*oldest = t + 1 < LFSR_LENGTH ? t + 1 : 0;
	return out;
}

static u64 grain_next(struct lowmc_bits *bits)
{
	struct lowmc_grain *g = (struct lowmc_grain *)bits;
	unsigned int have = g->nspare;
	u64 out = g->spare;

	for (;;) {
		u64 word = lfsr_step(g->lfsr, &g->oldest), kept = 0;
		unsigned int count = 0, i;

		for (i = 0; i < 8; i++, word <<= 8) {
			u8 entry = g->shrunk[word >> 56];

			kept = kept << (entry & 15) | entry >> 4;
			count += entry & 15;
		}
		if (have + count >= 64) {
			g->nspare = have + count - 64;
			g->spare = kept;
			return out << (64 - have) | kept >> g->nspare;
		}
		out = out << count | kept;
		have += count;
	}
}

/* What four pairs emit, in the high nibble, and how many bits, in the low. */
static u8 shrink_byte(unsigned int byte)
{
	unsigned int kept = 0, count = 0, i;

	for (i = 0; i < 4; i++, byte <<= 2) {
		if (byte & 0x80) {
			kept = kept << 1 | (byte >> 6 & 1);
			count++;
		}
	}
	return kept << 4 | count;
}

/* Starts the generator afresh, and returns it as a source of bits. */
struct lowmc_bits *lowmc_grain_start(struct lowmc_grain *g)
{
	u64 a[LFSR_LENGTH];
	unsigned int oldest = 0, t;

	memset(g, 0, sizeof(*g));
	g->bits.next = grain_next;
	for (t = 0; t < sizeof(g->shrunk); t++)
		g->shrunk[t] = shrink_byte(t);

	/* The first 80 words have to be made one bit at a time. */
	for (t = 0; t < LFSR_LENGTH; t++)
		a[t] = 1;
	for (t = 0; t < DISCARDED; t++)
		lfsr_step(a, &oldest);
	for (t = 0; t < 64 * LFSR_LENGTH; t++)
		g->lfsr[t / 64] |= lfsr_step(a, &oldest) << (63 - t % 64);
	return &g->bits;
}
