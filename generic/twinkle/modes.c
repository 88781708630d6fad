// SPDX-License-Identifier: GPL-2.0-only
/* Twinkle-AE and counter mode, on top of any implementation of the PRF. */
#include <crypto/utils.h>
#include <linux/kernel.h>
#include <linux/string.h>
#include <linux/unaligned.h>

#include "generic/twinkle/modes.h"

/* How many of @wanted blocks to compute next. More than one go in the scratch buffer. */
static unsigned int batch_size(const struct twinkle_engine *engine, size_t wanted)
{
	if (!engine->scratch || wanted < engine->impl->wide_min)
		return 1;
	return min_t(size_t, wanted, engine->impl->wide_blocks);
}

/* Replaces @count inputs at @blocks by their outputs. */
static void run_prf(const struct twinkle_impl *impl, const struct twinkle_key *key,
		    u8 *blocks, unsigned int count)
{
	if (count == 1)
		impl->prf(key, blocks, blocks, key->half_rounds);
	else
		impl->prf_wide(key, blocks, key->half_rounds);
}

/*
 * XORs @len bytes with the keystream from @at on, and advances @at. Unless @last
 * is NULL, it receives all of the last block used.
 */
void twinkle_xor_ctr(const struct twinkle_engine *engine, const struct twinkle_key *key,
		     u8 *dst, const u8 *src, size_t len, struct twinkle_position *at, u8 *last)
{
	u8 one[TWINKLE_BLOCK_SIZE];

	while (len) {
		unsigned int count = batch_size(engine, DIV_ROUND_UP(at->skip + len,
								     TWINKLE_BLOCK_SIZE));
		unsigned int n = min_t(size_t, len, count * TWINKLE_BLOCK_SIZE - at->skip);
		unsigned int whole = round_down(n, 16);
		u8 *blocks = count == 1 ? one : engine->scratch;
		struct twinkle_position next = *at;

		for (unsigned int i = 0; i < count; i++) {
			put_unaligned_be64(next.high, blocks + TWINKLE_IV_SIZE * i);
			put_unaligned_be64(next.low, blocks + TWINKLE_IV_SIZE * i + 8);
			twinkle_skip_blocks(&next, 1);
		}
		run_prf(engine->impl, key, blocks, count);
		if (last && n == len)
			memcpy(last, blocks + (count - 1) * TWINKLE_BLOCK_SIZE, TWINKLE_BLOCK_SIZE);
		blocks += at->skip;
		engine->impl->xor_stream(dst, src, blocks, whole);
		if (n > whole)
			crypto_xor_cpy(dst + whole, src + whole, blocks + whole, n - whole);

		twinkle_skip_blocks(at, (at->skip + n) / TWINKLE_BLOCK_SIZE);
		at->skip = (at->skip + n) % TWINKLE_BLOCK_SIZE;
		dst += n;
		src += n;
		len -= n;
	}
	memzero_explicit(one, sizeof(one));
}

/*
 * Turns the mask that follows the keystream in @block into the tag of @plain. The
 * same pass encrypts @plain to @dst, unless that is NULL.
 */
static const u8 *make_tag(const struct twinkle_impl *impl, const struct twinkle_ae_key *key,
			  u8 *block, const u8 *plain, u8 *dst)
{
	u8 *tag = block + key->line_size;

	if (key->tag_size == 8)
		impl->hash64(tag, key->hash_key, plain, key->line_size, dst, block);
	else
		impl->hash128(tag, key->hash_key, plain, key->line_size, dst, block);
	return tag;
}

static __always_inline void
seal_line(const struct twinkle_impl *impl, const struct twinkle_ae_key *key, u8 *block,
	  const struct twinkle_lines *line)
{
	const u8 *tag = make_tag(impl, key, block, line->src, line->dst);

	for (unsigned int i = 0; i < key->tag_size; i += 8)
		put_unaligned_le64(get_unaligned_le64(tag + i), line->new_tags + i);
}

/* The plaintext stays in @block until the tag is known to be good. */
static __always_inline bool
open_line(const struct twinkle_impl *impl, const struct twinkle_ae_key *key, u8 *block,
	  const struct twinkle_lines *line)
{
	const unsigned int size = key->line_size;
	u64 difference = 0, keep;
	u8 *dst = line->dst;
	const u8 *tag;

	impl->xor_stream(block, line->src, block, size);
	tag = make_tag(impl, key, block, block, NULL);
	for (unsigned int i = 0; i < key->tag_size; i += 8)
		difference |= get_unaligned_le64(tag + i) ^ get_unaligned_le64(line->tags + i);

	keep = ((difference | -difference) >> 63) - 1;
	OPTIMIZER_HIDE_VAR(keep);
	for (unsigned int i = 0; i < size; i += 8)
		put_unaligned_le64(get_unaligned_le64(block + i) & keep, dst + i);
	return keep & 1;
}

/*
 * Seals or opens one line with the PRF's output in @block, which it spoils.
 * Returns false if the line failed to open.
 */
bool twinkle_finish_line(const struct twinkle_impl *impl, const struct twinkle_ae_key *key,
			 u8 *block, const struct twinkle_lines *line, bool seal)
{
	if (!seal)
		return open_line(impl, key, block, line);
	seal_line(impl, key, block, line);
	return true;
}

static void prepare_line(const struct twinkle_ae_key *key, const u8 *block,
			 struct twinkle_prepared_line *prepared)
{
	memcpy(prepared->block, block, sizeof(prepared->block));
	prepared->key = key;
	prepared->serial = key->serial;
	prepared->self = prepared;
}

/* Does @action to @count lines. Returns false if any failed to open. */
bool twinkle_crypt_lines(const struct twinkle_engine *engine, const struct twinkle_ae_key *key,
			 struct twinkle_lines *lines, size_t count, enum twinkle_action action)
{
	u8 one[TWINKLE_BLOCK_SIZE];
	bool all_good = true;

	while (count) {
		unsigned int n = batch_size(engine, count);
		u8 *block = n == 1 ? one : engine->scratch;

		for (unsigned int i = 0; i < n; i++) {
			put_unaligned_le64(lines->address, block + TWINKLE_IV_SIZE * i);
			put_unaligned_le64(*lines->versions++, block + TWINKLE_IV_SIZE * i + 8);
			lines->address += key->line_size;
		}
		run_prf(engine->impl, &key->prf, block, n);

		for (count -= n; n; n--, block += TWINKLE_BLOCK_SIZE) {
			if (action == TWINKLE_PREPARE) {
				prepare_line(key, block, lines->prepared++);
				continue;
			}
			if (action == TWINKLE_SEAL) {
				seal_line(engine->impl, key, block, lines);
			} else {
				bool good = open_line(engine->impl, key, block, lines);

				all_good &= good;
				if (lines->bad)
					*lines->bad++ = !good;
			}
			lines->dst += key->line_size;
			lines->src += key->line_size;
			lines->tags += key->tag_size;
		}
	}
	memzero_explicit(one, sizeof(one));
	return all_good;
}
