// SPDX-License-Identifier: GPL-2.0-only
/* Chooses Twinkle's code for each piece of work, and lends it registers and memory. */
#include <linux/unaligned.h>

#include "asm/common/twinkle.h"
#include "modes/simd.h"
#include "families/twinkle/twinkle.h"

#if defined(SC_X86) || defined(SC_ARM64)
#include <asm/cpufeature.h>
#endif

static const struct twinkle_impl *impls[SC_LEVELS] __ro_after_init = {
	[SC_GENERIC] = &twinkle_generic,
};

/* Not __ro_after_init: kmemleak does not search that section of a module. */
struct sc_scratch __percpu *twinkle_scratch __read_mostly;
#if IS_ENABLED(CONFIG_STREAMCRYPT_KUNIT_TEST)
EXPORT_SYMBOL_GPL(twinkle_scratch);
#endif

unsigned int twinkle_scratch_size __ro_after_init;
#if IS_ENABLED(CONFIG_STREAMCRYPT_KUNIT_TEST)
EXPORT_SYMBOL_GPL(twinkle_scratch_size);
#endif

/* For the one level whose CPUs may lack carry-less multiplication */
static __maybe_unused const struct twinkle_impl *with_hash(const struct twinkle_impl *impl,
							   bool have_clmul)
{
	static struct twinkle_impl mixed __ro_after_init;

	if (have_clmul)
		return impl;
	mixed = *impl;
	mixed.hash64 = twinkle_generic.hash64;
	mixed.hash128 = twinkle_generic.hash128;
	return &mixed;
}

int twinkle_crypt_init(void)
{
	unsigned int widest = 0;

#if defined(SC_X86)
	impls[SC_AVX2] = with_hash(&twinkle_avx2, boot_cpu_has(X86_FEATURE_PCLMULQDQ));
	impls[SC_AVX512] = &twinkle_avx512;
#elif defined(SC_ARM64)
	impls[SC_NEON] = with_hash(&twinkle_neon, cpu_have_named_feature(PMULL));
#endif
	for (enum sc_level level = 0; level < SC_LEVELS; level++)
		if (impls[level] && sc_cpu_has(level))
			widest = max(widest, impls[level]->wide_blocks);
	twinkle_scratch_size = TWINKLE_SCRATCH_SIZE(widest);
	twinkle_scratch = sc_scratch_alloc(twinkle_scratch_size);
	return twinkle_scratch ? 0 : -ENOMEM;
}

void twinkle_crypt_exit(void)
{
	free_percpu(twinkle_scratch);
}

bool twinkle_exists(const struct streamcrypt_alg *alg)
{
	return impls[alg->level];
}

int twinkle_set_prf_key(struct twinkle_key *key, const struct streamcrypt_alg *alg,
			const u8 *raw, size_t len)
{
	const struct twinkle_params *params = alg->cipher;

	if (len != TWINKLE_KEY_SIZE + params->line_size)
		return -EINVAL;
	twinkle_prepare_key(key, raw);
	key->level = alg->level;
	key->half_rounds = params->prf;
	return 0;
}

int twinkle_set_ae_key(struct twinkle_ae_key *key, const struct streamcrypt_alg *alg,
		       const u8 *raw, size_t len)
{
	const struct twinkle_params *params = alg->cipher;
	int err = twinkle_set_prf_key(&key->prf, alg, raw, len);

	if (err)
		return err;
	memcpy_and_pad(key->hash_key, sizeof(key->hash_key), raw + TWINKLE_KEY_SIZE,
		       params->line_size, 0);
	key->line_size = params->line_size;
	key->tag_size = params->tag_size;
	return 0;
}

u32 twinkle_pa_tag(const struct twinkle_key *key, u64 pointer, u64 context)
{
	u8 block[TWINKLE_BLOCK_SIZE] __uninitialized;
	struct sc_simd simd __uninitialized;
	u32 tag;

	put_unaligned_le64(pointer, block);
	put_unaligned_le64(context, block + 8);
	sc_simd_begin(&simd, key->level, false);
	impls[simd.level]->prf(key, block, block, key->half_rounds);
	sc_simd_end(&simd);
	tag = get_unaligned_le32(block);
	memzero_explicit(block, sizeof(block));
	return tag;
}

/* Takes the scratch memory only if @blocks are enough to gain from it. */
static struct twinkle_engine get_engine(enum sc_level level, size_t blocks)
{
	struct twinkle_engine engine = { .impl = impls[level] };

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

/* The caller holds a SIMD section, unless @level is SC_GENERIC. */
void twinkle_ctr_piece(const struct twinkle_key *key, enum sc_level level, u8 *dst,
		       const u8 *src, size_t len, struct twinkle_position *at)
{
	struct twinkle_engine engine =
		get_engine(level, DIV_ROUND_UP(at->skip + len, TWINKLE_BLOCK_SIZE));

	twinkle_xor_ctr(&engine, key, dst, src, len, at);
	put_engine(&engine);
}

int twinkle_run_lines(const struct twinkle_ae_key *key, struct twinkle_lines *lines,
		      size_t count, bool seal)
{
	struct sc_simd simd __uninitialized;
	bool good = true;

	/* Even a short line costs a whole block, so a section is one widest batch. */
	while (count) {
		size_t n = min_t(size_t, count, TWINKLE_MAX_WIDE_BLOCKS);
		struct twinkle_engine engine;

		sc_simd_begin(&simd, key->prf.level, false);
		engine = get_engine(simd.level, n);
		good &= twinkle_crypt_lines(&engine, key, lines, n, seal);
		put_engine(&engine);
		sc_simd_end(&simd);
		count -= n;
	}
	return good ? 0 : -EBADMSG;
}
