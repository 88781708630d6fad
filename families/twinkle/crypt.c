// SPDX-License-Identifier: GPL-2.0-only
/*
 * Runs Twinkle's code inside SIMD sections (the stretches in which a caller holds the
 * vector registers), and lends it per-CPU scratch memory for computing many states at once.
 */
#include <linux/unaligned.h>

#include "families/twinkle/twinkle.h"
#include "generic/burn.h"
#include "generic/wipe.h"

static_assert(TWINKLE_BLOCK_SIZE <= SC_CTR_MAX_BLOCK);

/* This is not __ro_after_init, because kmemleak does not search that section of a module. */
struct sc_scratch __percpu *twinkle_scratch __read_mostly;
SC_EXPORT_FOR_TESTS(twinkle_scratch);

unsigned int twinkle_scratch_size __ro_after_init;
SC_EXPORT_FOR_TESTS(twinkle_scratch_size);

/* Wipes the stack after a comparison of tags, which a 32-bit CPU spills there. */
SC_DEFINE_BURN32(burn, 512)

int twinkle_module_setup(void)
{
	unsigned int widest = 0;

	twinkle_find_impls();
	for (enum sc_level level = 0; level < SC_LEVELS; level++)
		if (twinkle_impls[level] && sc_cpu_has(level))
			widest = max(widest, twinkle_impls[level]->wide_blocks);
	twinkle_scratch_size = TWINKLE_SCRATCH_SIZE(widest);
	twinkle_scratch = sc_scratch_alloc(twinkle_scratch_size);
	return twinkle_scratch ? 0 : -ENOMEM;
}

void twinkle_module_teardown(void)
{
	sc_scratch_release(twinkle_scratch);
}

/* @key is a &struct twinkle_ae_key for an AEAD, and otherwise a &struct twinkle_key. */
void twinkle_expand_key(void *key, const struct streamcrypt_alg *alg, const u8 *raw)
{
	static atomic_long_t keys_made;
	const struct twinkle_params *params = alg->cipher;
	struct twinkle_ae_key *ae = key;
	struct twinkle_key *prf = params->line_size ? &ae->prf : key;

	twinkle_prepare_key(prf, raw);
	prf->level = alg->level;
	prf->half_rounds = params->prf;
	if (!params->line_size)
		return;
	memcpy_and_pad(ae->hash_key, sizeof(ae->hash_key), raw + TWINKLE_KEY_SIZE,
		       params->line_size, 0);
	ae->line_size = params->line_size;
	ae->tag_size = params->tag_size;
	ae->serial = atomic_long_inc_return(&keys_made);
}

/* The same, if @alg may be used and @len is the length of its key. */
int twinkle_setkey(void *key, const struct streamcrypt_alg *alg, const u8 *raw, size_t len)
{
	const struct twinkle_params *params = alg->cipher;
	int err = sc_alg_check(alg) ?: len == TWINKLE_KEY_SIZE + params->line_size ? 0 : -EINVAL;

	if (!err)
		twinkle_expand_key(key, alg, raw);
	return err;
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
	/* The wipe is inline, since a call could spill the register that holds the tag. */
	sc_wipe(&block);
	return tag;
}

/* Takes the scratch memory only if @blocks are enough for the many-states code to be faster. */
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
		/* XORing it with itself wipes it by vector stores, which memset() may not use. */
		engine->impl->xor_stream(scratch, scratch, scratch,
					 TWINKLE_SCRATCH_SIZE(engine->impl->wide_blocks));
		sc_scratch_put(twinkle_scratch);
	}
}

/* The walk has charged @simd for @len. That is enough, as no block is computed more than twice. */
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

	/* A wiped key has no tag to compare, and must not pass every line for that reason. */
	if (!key->tag_size)
		return -EINVAL;
	/* Each line costs a whole PRF output, so a section is limited by lines and not by bytes. */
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

/* Seals or opens @line with the PRF output in @prepared, and then wipes that. */
int twinkle_finish_prepared(struct twinkle_prepared_line *prepared,
			    const struct twinkle_lines *line, bool seal)
{
	struct sc_simd simd __uninitialized;
	const struct twinkle_ae_key *key;
	int err = -EINVAL;

	/* This fails for a copy, whose address differs, and for all but one of racing callers. */
	if (cmpxchg(&prepared->self, prepared, NULL) != prepared)
		return -EINVAL;
	key = prepared->key;
	if (prepared->serial == key->serial) {
		sc_simd_begin(&simd, key->prf.level, false);
		err = twinkle_finish_line(twinkle_impls[simd.level], key, prepared->block, line,
					  seal) ? 0 : -EBADMSG;
		sc_simd_end(&simd);
	}
	sc_wipe(prepared);
	burn();
	return err;
}
