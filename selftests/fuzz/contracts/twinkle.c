// SPDX-License-Identifier: GPL-2.0-only
/* Twinkle: the bare PRF, counter mode, and sealed lines. */
#include "check/check.h"
#include "families/twinkle/impls.h"
#include "generic/twinkle/modes.h"

#define MAX_BLOCKS	(2 * TWINKLE_MAX_WIDE_BLOCKS + 8)

static bool exists(enum sc_level level, const void *arg)
{
	twinkle_find_impls();
	return twinkle_impls[level];
}

static void set_key(struct trial *t, struct twinkle_key *key)
{
	twinkle_prepare_key(key, trial_secret(t, TWINKLE_KEY_SIZE, 1));
	key->half_rounds = trial_below(t, 2) ? TWINKLE128 : TWINKLE256;
}

/* Scratch memory that is no larger than the level under test may use */
static u8 *new_scratch(struct trial *t)
{
	unsigned int blocks = twinkle_impls[t->level]->wide_blocks;

	if (!blocks || !trial_below(t, 8))
		return NULL;
	return trial_buffer(t, TWINKLE_SCRATCH_SIZE(blocks), 64);
}

static struct twinkle_engine next_engine(struct trial *t, u8 *scratch)
{
	const struct twinkle_impl *impl = twinkle_impls[trial_level(t)];

	return (struct twinkle_engine){ impl, impl->prf_wide ? scratch : NULL };
}

static void run_prf(struct trial *t, const void *arg)
{
	struct twinkle_key *key = trial_new(t, struct twinkle_key);
	u8 *out = trial_buffer(t, TWINKLE_BLOCK_SIZE, 1);
	const u8 *iv = trial_secret(t, TWINKLE_IV_SIZE, 1);
	unsigned int half_rounds = 2 + trial_below(t, TWINKLE256 - 1);

	set_key(t, key);
	TIMED(t, twinkle_impls[trial_level(t)]->prf(key, iv, out, half_rounds));
	trial_record(t, out, TWINKLE_BLOCK_SIZE);
}

static void run_ctr(struct trial *t, const void *arg)
{
	size_t len = trial_length(t, 1, MAX_BLOCKS * TWINKLE_BLOCK_SIZE);
	u8 *src = trial_secret(t, len, 1), *dst = trial_destination(t, src, len);
	struct twinkle_key *key = trial_new(t, struct twinkle_key);
	u8 *last = trial_buffer(t, TWINKLE_BLOCK_SIZE, 1);
	struct twinkle_position position;
	u8 *scratch = new_scratch(t);

	set_key(t, key);
	position.high = random64(&t->shape);
	position.low = trial_below(t, 2) ? random64(&t->shape) : -(u64)trial_below(t, MAX_BLOCKS);
	position.skip = trial_below(t, TWINKLE_BLOCK_SIZE);
	for (size_t at = 0, n; at < len; at += n) {
		struct twinkle_engine engine = next_engine(t, scratch);

		n = trial_piece(t, len - at, 1);
		TIMED(t, twinkle_xor_ctr(&engine, key, dst + at, src + at, n, &position, last));
	}
	trial_record(t, last, TWINKLE_BLOCK_SIZE);
	trial_record(t, dst, len);
}

static void crypt_lines(struct trial *t, const struct twinkle_ae_key *key, u8 *scratch,
			struct twinkle_lines lines, size_t count, enum twinkle_action action)
{
	for (size_t n; count; count -= n) {
		struct twinkle_engine engine = next_engine(t, scratch);

		n = trial_piece(t, count, 1);
		TIMED(t, twinkle_crypt_lines(&engine, key, &lines, n, action));
	}
}

/* Seals some lines, damages one tag, and opens them. */
static void run_lines(struct trial *t, const void *arg)
{
	struct twinkle_ae_key *key = trial_new(t, struct twinkle_ae_key);
	size_t count = trial_length(t, 1, MAX_BLOCKS), len;
	u8 *scratch = new_scratch(t), *text;
	struct twinkle_lines lines = {};

	set_key(t, &key->prf);
	trial_fill_secret(t, key->hash_key, sizeof(key->hash_key));
	key->line_size = 64 << trial_below(t, 2);
	key->tag_size = 8 << trial_below(t, 2);
	len = count * key->line_size;

	text = trial_secret(t, len, 1);
	lines.src = text;
	lines.dst = trial_destination(t, text, len);
	lines.new_tags = trial_buffer(t, count * key->tag_size, 1);
	lines.address = random64(&t->shape);
	lines.versions = trial_secret(t, count * sizeof(u64), sizeof(u64));
	crypt_lines(t, key, scratch, lines, count, TWINKLE_SEAL);
	trial_record(t, lines.dst, len);
	trial_record(t, lines.tags, count * key->tag_size);

	lines.new_tags[trial_below(t, count * key->tag_size)] ^= 1;
	lines.src = lines.dst;
	lines.dst = trial_destination(t, lines.dst, len);
	lines.bad = trial_buffer(t, count, 1);
	crypt_lines(t, key, scratch, lines, count, TWINKLE_OPEN);
	trial_record(t, lines.dst, len);
	trial_record(t, lines.bad, count);
}

CONTRACTS(
	{ "twinkle_prf", exists, run_prf },
	{ "twinkle_ctr", exists, run_ctr, .cost = 2 },
	{ "twinkle_lines", exists, run_lines, .cost = 2 },
)
