// SPDX-License-Identifier: GPL-2.0-only
/* Runs LowMC at a level: SIMD sections, scratch memory, ECB and CTR. */
#include <crypto/utils.h>

#include "core/scratch.h"
#include "families/lowmc/lowmc.h"
#include "generic/burn.h"

struct scratch {
	u8 state[LOWMC_SCRATCH_SIZE];
	u8 keystream[LOWMC_MAX_LANES * LOWMC_MAX_BYTES];
};

static_assert(SC_SCRATCH_ALIGN % LOWMC_SCRATCH_ALIGN == 0);

/* Not __ro_after_init: kmemleak does not search that section of a module. */
static struct sc_scratch __percpu *lowmc_scratch __read_mostly;

/* Covers what lowmc_impl_setkey() and lowmc_impl_crypt() spill: more, with 32-bit registers. */
SC_DEFINE_BURN(burn, 768, 960)

int lowmc_module_setup(void)
{
	lowmc_find_impls();
#if defined(SC_X86) || defined(SC_ARM64)
	lowmc_scratch = sc_scratch_alloc(sizeof(struct scratch));
	if (!lowmc_scratch)
		return -ENOMEM;
#endif
	return 0;
}

void lowmc_module_teardown(void)
{
	sc_scratch_release(lowmc_scratch);
}

/* Returns NULL if the blocks are to go one at a time. */
static const struct lowmc_kernel *kernel_of(const struct lowmc_key *key,
					    enum sc_level level)
{
	return key->instance->sliced ? lowmc_impls[level]->kernel : NULL;
}

static struct scratch *get_scratch(const struct lowmc_key *key,
				   enum sc_level level)
{
	return kernel_of(key, level) ? sc_scratch_get(lowmc_scratch) : NULL;
}

/* Inlined, so that the burn starts where the cipher's frames did. */
static __always_inline void put_scratch(struct scratch *scratch)
{
	burn();
	if (scratch)
		sc_scratch_put(lowmc_scratch);
}

/*
 * A step is one block, or one run of a kernel however few of its lanes are in use.
 * Either takes a time that depends on the rounds alone: on Zen 5, up to 17 ns for
 * each if s = 3 and 53 ns otherwise, and four rounds' worth for the last layer. At
 * these prices a section lasts 40 microseconds there.
 */
static unsigned int step_cost(const struct lowmc_instance *inst)
{
	return min((inst->r + 4) * (inst->s == 3 ? 2 : 6), (unsigned int)SC_PIECE);
}

/* Charges @simd for as many of @nblocks as a section can hold, and says how many. */
static unsigned int spend(struct sc_simd *simd, const struct lowmc_key *key,
			  unsigned int nblocks)
{
	const struct lowmc_kernel *kernel = kernel_of(key, simd->wanted);
	unsigned int lanes = kernel ? kernel->lanes : 1;
	unsigned int cost = step_cost(key->instance);
	unsigned int steps = min(DIV_ROUND_UP(nblocks, lanes), SC_PIECE / cost);

	nblocks = min(nblocks, steps * lanes);
	sc_simd_spend(simd, max(steps * cost, nblocks * (key->instance->n / 8)));
	return nblocks;
}

/* The walk has charged for a piece by its length. spend() charges that much at least. */
static void refund(struct sc_simd *simd, size_t len)
{
	simd->left += len;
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
	struct sc_simd *simd;
	bool decrypt;
};

static void ecb_piece(void *ctx, enum sc_level level, u8 *dst, const u8 *src,
		      size_t len)
{
	const struct ecb_walk *w = ctx;
	const unsigned int bytes = w->key->instance->n / 8;

	refund(w->simd, len);
	for (unsigned int done = 0, count; done < len; done += count * bytes) {
		struct scratch *scratch;

		count = spend(w->simd, w->key, (len - done) / bytes);
		scratch = get_scratch(w->key, w->simd->level);
		lowmc_impl_crypt(lowmc_impls[w->simd->level], w->key, dst + done, src + done,
				 count, w->decrypt, scratch ? scratch->state : NULL);
		put_scratch(scratch);
	}
}

/* @len is a whole number of blocks. */
void lowmc_ecb(const struct lowmc_key *key, enum sc_level level,
	       struct sc_cursor dst, struct sc_cursor src, size_t len,
	       bool decrypt, bool may_sleep)
{
	struct sc_simd simd __uninitialized;
	struct ecb_walk w = { key, &simd, decrypt };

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

/* An sc_ctr_xor_fn for blocks that are paid for. It moves @at on by whole blocks. */
static noinline void xor_blocks(const struct lowmc_key *key, enum sc_level level,
				u8 *dst, const u8 *src, size_t len,
				struct sc_ctr_position *at, u8 *last)
{
	const unsigned int bytes = key->instance->n / 8;
	struct scratch *scratch = get_scratch(key, level);
	const unsigned int batch = scratch ? LOWMC_MAX_LANES : 1;
	u8 block[LOWMC_MAX_BYTES];
	u8 *keystream = scratch ? scratch->keystream : block;

	for (; len; at->skip = 0) {
		unsigned int n = min_t(size_t, len, batch * bytes - at->skip);
		unsigned int count = DIV_ROUND_UP(at->skip + n, bytes);

		sc_ctr_fill(keystream, at->counter, bytes, count);
		lowmc_impl_crypt(lowmc_impls[level], key, keystream, keystream, count,
				 false, scratch ? scratch->state : NULL);
		crypto_xor_cpy(dst, src, keystream + at->skip, n);
		if (last)
			memcpy(last, keystream + (count - 1) * bytes, bytes);
		memzero_explicit(keystream, count * bytes);
		dst += n;
		src += n;
		len -= n;
	}
	put_scratch(scratch);
}

void lowmc_ctr_xor(const void *ctx, struct sc_simd *simd, u8 *dst, const u8 *src,
		   size_t len, const struct sc_ctr_position *at, u8 *last)
{
	const struct lowmc_key *key = ctx;
	const unsigned int bytes = key->instance->n / 8;
	struct sc_ctr_position next = *at;

	refund(simd, len);
	for (unsigned int done = 0, n; done < len; done += n) {
		n = spend(simd, key, DIV_ROUND_UP(next.skip + len - done, bytes));
		n = min_t(size_t, len - done, n * bytes - next.skip);
		xor_blocks(key, simd->level, dst + done, src + done, n, &next, last);
	}
}
