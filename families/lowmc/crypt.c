// SPDX-License-Identifier: GPL-2.0-only
/*
 * Runs LowMC's ECB and CTR inside SIMD sections (the stretches in which a caller holds the
 * vector registers), and lends the many-blocks code its per-CPU scratch memory.
 */
#include <crypto/utils.h>

#include "core/scratch.h"
#include "families/lowmc/lowmc.h"
#include "generic/burn.h"

struct scratch {
	u8 state[LOWMC_SCRATCH_SIZE];
	u8 keystream[LOWMC_MAX_LANES * LOWMC_MAX_BYTES];
};

static_assert(SC_SCRATCH_ALIGN % LOWMC_SCRATCH_ALIGN == 0);

/* This is not __ro_after_init, because kmemleak does not search that section of a module. */
static struct sc_scratch __percpu *lowmc_scratch __read_mostly;

/* Wipes the stack that lowmc_impl_setkey() or lowmc_impl_crypt() used; 32-bit CPUs use more. */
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

/* Returns the code for many blocks at once, or NULL if they must go one at a time. */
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

/* This is inline so that burn() starts at the same depth of the stack as the cipher did. */
static __always_inline void put_scratch(struct scratch *scratch)
{
	burn();
	if (scratch)
		sc_scratch_put(lowmc_scratch);
}

/*
 * Charges @simd for as many of @nblocks as fit in one SIMD section, and returns how many.
 * A walk charges by bytes, which is far too little for LowMC, so callers undo that first.
 *
 * A step is one block, or one run of the many-blocks code, however few blocks that is
 * given. Its time depends only on the rounds: on Zen 5, up to 17 ns for each if s = 3 and
 * 53 ns otherwise, plus four rounds' worth for the last layer. With the costs below, a
 * section lasts 40 microseconds there.
 */
static unsigned int spend(struct sc_simd *simd, const struct lowmc_key *key,
			  unsigned int nblocks)
{
	const struct lowmc_kernel *kernel = kernel_of(key, simd->wanted);
	const struct lowmc_instance *inst = key->instance;
	unsigned int lanes = kernel ? kernel->lanes : 1;
	unsigned int cost = min_t(unsigned int, (inst->r + 4) * (inst->s == 3 ? 2 : 6), SC_PIECE);
	unsigned int steps = min(DIV_ROUND_UP(nblocks, lanes), SC_PIECE / cost);

	nblocks = min(nblocks, steps * lanes);
	sc_simd_spend(simd, max(steps * cost, nblocks * (inst->n / 8)));
	return nblocks;
}

/* @key is a &struct lowmc_key. Only the instance and the level of @alg are used. */
void lowmc_expand(void *key, const struct streamcrypt_alg *alg, const u8 *raw)
{
	struct sc_simd simd __uninitialized;

	sc_simd_begin(&simd, alg->level, false);
	lowmc_impl_setkey(lowmc_impls[simd.level], key, alg->cipher, raw);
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

	w->simd->left += len;	/* see spend() */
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

/* Does for lowmc_ctr_xor() the bytes that spend() has charged for, and moves @at past them. */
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

		for (u8 *p = keystream; p < keystream + count * bytes; p += bytes) {
			for (unsigned int i = 0; i < bytes; i += sizeof(u64))
				memcpy(p + i, at->counter + i, sizeof(u64));
			sc_ctr_add(at->counter, bytes, 1);
		}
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

	simd->left += len;	/* see spend() */
	for (unsigned int done = 0, n; done < len; done += n) {
		n = spend(simd, key, DIV_ROUND_UP(next.skip + len - done, bytes));
		n = min_t(size_t, len - done, n * bytes - next.skip);
		xor_blocks(key, simd->level, dst + done, src + done, n, &next, last);
	}
}
