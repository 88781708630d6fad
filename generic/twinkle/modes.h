/* SPDX-License-Identifier: GPL-2.0-only */
/* Twinkle-AE and counter mode, on top of any implementation of the PRF. */
#ifndef _SC_GENERIC_TWINKLE_MODES_H
#define _SC_GENERIC_TWINKLE_MODES_H

#include "generic/twinkle/twinkle.h"

/**
 * struct twinkle_engine - the means of computing the PRF just now
 * @impl: the code
 * @scratch: memory for @impl->prf_wide, which the caller wipes afterwards; or
 *	NULL, to compute one state at a time
 */
struct twinkle_engine {
	const struct twinkle_impl *impl;
	u8 *scratch;
};

/**
 * struct twinkle_position - a byte of counter-mode keystream
 * @high: the counter's first eight bytes, as a big-endian number
 * @low: its last eight
 * @skip: the byte's index in that counter's block
 */
struct twinkle_position {
	u64 high, low;
	unsigned int skip;
};

static inline void twinkle_skip_blocks(struct twinkle_position *at, u64 blocks)
{
	at->low += blocks;
	at->high += at->low < blocks;
}

/**
 * struct twinkle_lines - a run of lines, or what is left of it
 * @dst: the output: @src, or not overlapping it
 * @src: the input
 * @new_tags: where sealing puts the tags
 * @tags: the tags that opening checks
 * @address: the first half of the first line's IV
 * @versions: the second half of each line's IV
 * @bad: if not NULL, where opening says which lines failed
 * @prepared: where preparing puts its results; it has no text or tags
 */
struct twinkle_lines {
	u8 *dst;
	const u8 *src;
	union {
		u8 *new_tags;
		const u8 *tags;
	};
	u64 address;
	const u64 *versions;
	bool *bad;
	struct twinkle_prepared_line *prepared;
};

enum twinkle_action { TWINKLE_SEAL, TWINKLE_OPEN, TWINKLE_PREPARE };

void twinkle_xor_ctr(const struct twinkle_engine *engine, const struct twinkle_key *key,
		     u8 *dst, const u8 *src, size_t len, struct twinkle_position *at, u8 *last);
bool twinkle_finish_line(const struct twinkle_impl *impl, const struct twinkle_ae_key *key,
			 u8 *block, const struct twinkle_lines *line, bool seal);
bool twinkle_crypt_lines(const struct twinkle_engine *engine, const struct twinkle_ae_key *key,
			 struct twinkle_lines *lines, size_t count, enum twinkle_action action);

#endif
