// SPDX-License-Identifier: GPL-2.0-only
/* Runs LowMC at a level: SIMD sections, scratch memory, ECB and CTR. */
#include "core/scratch.h"
#include "generic/burn.h"
#include "families/lowmc/lowmc.h"

const struct lowmc_impl *const lowmc_impls[SC_LEVELS] = {
	[SC_GENERIC]	= &lowmc_generic,
#if defined(SC_X86)
	[SC_AVX2]	= &lowmc_avx2,
	[SC_AVX512]	= &lowmc_avx512,
#elif defined(SC_ARM64)
	[SC_NEON]	= &lowmc_neon,
#endif
};

enum sc_level lowmc_library_level __ro_after_init;

struct scratch {
	u8 state[LOWMC_SCRATCH_SIZE];
	u8 keystream[LOWMC_MAX_LANES * LOWMC_MAX_BYTES];
};

static_assert(SC_SCRATCH_ALIGN % LOWMC_SCRATCH_ALIGN == 0);

/* Not __ro_after_init: kmemleak does not search that section of a module. */
static struct sc_scratch __percpu *lowmc_scratch __read_mostly;

/* Covers what lowmc_impl_setkey() and lowmc_impl_crypt() spill. */
SC_DEFINE_BURN(burn, 768)

/* Returns NULL if the blocks are to go one at a time. */
static struct scratch *get_scratch(const struct lowmc_key *key,
				   enum sc_level level)
{
	if (!lowmc_impls[level]->kernel || !key->instance->sliced)
		return NULL;
	return sc_scratch_get(lowmc_scratch);
}

void lowmc_expand(struct lowmc_key *key, const struct lowmc_instance *inst,
		  const u8 *raw, enum sc_level level)
{
	struct sc_simd simd __uninitialized;

	sc_simd_begin(&simd, level, false);
	lowmc_impl_setkey(lowmc_impls[simd.level], key, inst, raw);
	burn();
	sc_simd_end(&simd);
}

struct ecb_walk {
	const struct lowmc_key *key;
	bool decrypt;
};

static void ecb_piece(void *ctx, enum sc_level level, u8 *dst, const u8 *src,
		      size_t len)
{
	const struct ecb_walk *w = ctx;
	struct scratch *scratch = get_scratch(w->key, level);

	lowmc_impl_crypt(lowmc_impls[level], w->key, dst, src,
			 len / (w->key->instance->n / 8), w->decrypt,
			 scratch ? scratch->state : NULL);
	burn();
	if (scratch)
		sc_scratch_put(lowmc_scratch);
}

/* @len is a whole number of blocks. */
void lowmc_ecb(const struct lowmc_key *key, enum sc_level level,
	       struct sc_cursor dst, struct sc_cursor src, size_t len,
	       bool decrypt, bool may_sleep)
{
	struct ecb_walk w = { key, decrypt };
	struct sc_simd simd __uninitialized;

	sc_simd_begin(&simd, level, may_sleep);
	sc_walk(&simd, &dst, &src, len, key->instance->n / 8, ecb_piece, &w);
	sc_simd_end(&simd);
}

void lowmc_ecb_flat(const struct lowmc_key *key, enum sc_level level, u8 *dst,
		    const u8 *src, size_t nblocks, bool decrypt)
{
	lowmc_ecb(key, level, sc_cursor_flat(dst), sc_cursor_flat(src),
		  nblocks * (key->instance->n / 8), decrypt, false);
}

void lowmc_ctr_xor(const void *ctx, enum sc_level level, u8 *dst,
		   const u8 *src, size_t len, const struct sc_ctr_position *at)
{
	const struct lowmc_key *key = ctx;
	const unsigned int bytes = key->instance->n / 8;
	struct scratch *scratch = get_scratch(key, level);
	const unsigned int batch = scratch ? LOWMC_MAX_LANES : 1;
	struct sc_ctr_position next = *at;
	u8 block[LOWMC_MAX_BYTES];
	u8 *keystream = scratch ? scratch->keystream : block;

	for (; len; next.skip = 0) {
		unsigned int n = min_t(size_t, len, batch * bytes - next.skip);
		unsigned int count = DIV_ROUND_UP(next.skip + n, bytes);

		sc_ctr_fill(keystream, next.counter, bytes, count);
		lowmc_impl_crypt(lowmc_impls[level], key, keystream, keystream, count,
				 false, scratch ? scratch->state : NULL);
		crypto_xor_cpy(dst, src, keystream + next.skip, n);
		memzero_explicit(keystream, count * bytes);
		dst += n;
		src += n;
		len -= n;
	}
	burn();
	if (scratch)
		sc_scratch_put(lowmc_scratch);
}

int lowmc_crypt_init(void)
{
#if defined(SC_X86) || defined(SC_ARM64)
	lowmc_scratch = sc_scratch_alloc(sizeof(struct scratch));
	if (!lowmc_scratch)
		return -ENOMEM;
#endif
	return 0;
}

void lowmc_crypt_exit(void)
{
	free_percpu(lowmc_scratch);
}
