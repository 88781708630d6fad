// SPDX-License-Identifier: GPL-2.0-only
/* Runs Twinkle at a level: SIMD sections and scratch memory. */
#include <linux/unaligned.h>

#include "families/twinkle/twinkle.h"
#include "generic/burn.h"
#include "generic/wipe.h"

static_assert(TWINKLE_BLOCK_SIZE <= SC_CTR_MAX_BLOCK);

/* Not __ro_after_init: kmemleak does not search that section of a module. */
struct sc_scratch __percpu *twinkle_scratch __read_mostly;
SC_EXPORT_FOR_TESTS(twinkle_scratch);

unsigned int twinkle_scratch_size __ro_after_init;
SC_EXPORT_FOR_TESTS(twinkle_scratch_size);

/* For the comparison of tags */
SC_DEFINE_BURN32(burn, 512)

int twinkle_module_setup(void)
{
	twinkle_find_impls();
	twinkle_scratch_size = TWINKLE_SCRATCH_SIZE(twinkle_widest_batch());
	twinkle_scratch = sc_scratch_alloc(twinkle_scratch_size);
	return twinkle_scratch ? 0 : -ENOMEM;
}

void twinkle_module_teardown(void)
{
	sc_scratch_release(twinkle_scratch);
}

void twinkle_expand_key(struct twinkle_key *key, const struct streamcrypt_alg *alg, const u8 *raw)
{
	const struct twinkle_params *params = alg->cipher;

	twinkle_prepare_key(key, raw);
	key->level = alg->level;
	key->half_rounds = params->prf;
}

/* @raw has twinkle_key_len() bytes. */
void twinkle_expand_ae_key(struct twinkle_ae_key *key, const struct streamcrypt_alg *alg,
			   const u8 *raw)
{
	const struct twinkle_params *params = alg->cipher;

	twinkle_expand_key(&key->prf, alg, raw);
	memcpy_and_pad(key->hash_key, sizeof(key->hash_key), raw + TWINKLE_KEY_SIZE,
		       params->line_size, 0);
	key->line_size = params->line_size;
	key->tag_size = params->tag_size;
}

u32 twinkle_pa_tag(const struct twinkle_key *key, u64 pointer, u64 context)
{
	u8 block[TWINKLE_BLOCK_SIZE] __aligned(8) __uninitialized;
	struct sc_simd simd __uninitialized;
	u32 tag;

	put_unaligned_le64(pointer, block);
	put_unaligned_le64(context, block + 8);
	sc_simd_begin(&simd, key->level, false);
	twinkle_impls[simd.level]->prf(key, block, block, key->half_rounds);
	sc_simd_end(&simd);
	tag = get_unaligned_le32(block);
	/* Inline, since a call could save the register that holds the tag. */
	sc_wipe(&block);
	return tag;
}

/* Takes the scratch memory only if @blocks are enough to gain from it. */
static struct twinkle_engine get_engine(enum sc_level level, size_t blocks)
{
	struct twinkle_engine engine = { .impl = twinkle_impls[level] };

	if (engine.impl->prf_wide && blocks >= engine.impl->wide_min)
		engine.scratch = sc_scratch_get(twinkle_scratch);
	return engine;
}

static void put_engine(const struct twinkle_engine *engine)
{
	u8 *scratch = engine->scratch;

	if (scratch) {
		/* XOR with itself wipes with vector stores, which memset() may not use. */
		engine->impl->xor_stream(scratch, scratch, scratch,
					 TWINKLE_SCRATCH_SIZE(engine->impl->wide_blocks));
		sc_scratch_put(twinkle_scratch);
	}
}

/* Blocks are long and none is made more than twice, so length is a fair measure of work. */
void twinkle_ctr_xor(const void *key, struct sc_simd *simd, u8 *dst, const u8 *src, size_t len,
		     const struct sc_ctr_position *at, u8 *last)
{
	struct twinkle_position from = {
		get_unaligned_be64(at->counter), get_unaligned_be64(at->counter + 8), at->skip
	};
	struct twinkle_engine engine =
		get_engine(simd->level, DIV_ROUND_UP(at->skip + len, TWINKLE_BLOCK_SIZE));

	twinkle_xor_ctr(&engine, key, dst, src, len, &from, last);
	put_engine(&engine);
}

int twinkle_run_lines(const struct twinkle_ae_key *key, struct twinkle_lines *lines,
		      size_t count, enum twinkle_action action)
{
	struct sc_simd simd __uninitialized;
	bool good = true;

	/* Even a short line costs a whole block, so a section is one widest batch. */
	while (count) {
		size_t n = min_t(size_t, count, TWINKLE_MAX_WIDE_BLOCKS);
		struct twinkle_engine engine;

		sc_simd_begin(&simd, key->prf.level, false);
		engine = get_engine(simd.level, n);
		good &= twinkle_crypt_lines(&engine, key, lines, n, action);
		put_engine(&engine);
		sc_simd_end(&simd);
		count -= n;
	}
	burn();
	return good ? 0 : -EBADMSG;
}

/* Seals or opens @line, and uses @prepared up. */
int twinkle_finish_prepared(struct twinkle_prepared_line *prepared,
			    const struct twinkle_lines *line, bool seal)
{
	struct sc_simd simd __uninitialized;
	const struct twinkle_ae_key *key;
	bool good;

	/* A copy has another address, and of two callers at once only one wins. */
	if (cmpxchg(&prepared->self, prepared, NULL) != prepared)
		return -EINVAL;
	key = prepared->key;
	sc_simd_begin(&simd, key->prf.level, false);
	good = twinkle_finish_line(twinkle_impls[simd.level], key, prepared->block, line, seal);
	sc_simd_end(&simd);
	sc_wipe(prepared);
	burn();
	return good ? 0 : -EBADMSG;
}
