// SPDX-License-Identifier: GPL-2.0-only
/* LowMC on flat buffers, for other kernel code. */
#include <linux/err.h>
#include <linux/export.h>
#include <linux/random.h>
#include <linux/slab.h>

#include "generic/lowmc/build.h"
#include "families/lowmc/lowmc.h"

/*
 * A sampled instance has no known answer to test code with. So the library uses a level
 * only if the self-tests chose it for every named algorithm, and otherwise uses the C.
 */
static enum sc_level library_level(void)
{
	for (size_t i = 1; i < LOWMC_ALGS; i++)
		if (lowmc_algs[i]->level != lowmc_algs[0]->level)
			return SC_GENERIC;
	return lowmc_algs[0]->level;
}

/**
 * lowmc_setkey() - expand a key
 * @key: receives the result
 * @instance: a named or a sampled instance, which must outlive @key
 * @raw: the key
 * @len: its length, which must be that of a block
 *
 * Context: any.
 * Return: 0; or, with nothing written, -EINVAL for a wrong length, or -EPERM in
 * FIPS mode or if LowMC has failed to start.
 */
int lowmc_setkey(struct lowmc_key *key, const struct lowmc_instance *instance,
		 const u8 *raw, size_t len)
{
	const struct streamcrypt_alg alg = { .cipher = instance, .level = library_level() };
	/* A failed start marks all of LowMC's algorithms, so it is enough to check one. */
	int err = sc_alg_check(lowmc_algs[0]);

	if (err)
		return err;
	if (len != instance->n / 8)
		return -EINVAL;
	lowmc_expand(key, &alg, raw);
	return 0;
}
EXPORT_SYMBOL_GPL(lowmc_setkey);

/**
 * lowmc_encrypt() - encrypt blocks, each on its own
 * @key: from lowmc_setkey()
 * @dst: the output; @src, or apart from it
 * @src: the input
 * @nblocks: how many; keeping to an instance's data limit is the caller's job
 *
 * Context: any.
 */
void lowmc_encrypt(const struct lowmc_key *key, u8 *dst, const u8 *src,
		   size_t nblocks)
{
	lowmc_ecb_flat(key, library_level(), dst, src, nblocks, false);
}
EXPORT_SYMBOL_GPL(lowmc_encrypt);

/**
 * lowmc_decrypt() - undo lowmc_encrypt()
 * @key: from lowmc_setkey()
 * @dst: the output; @src, or apart from it
 * @src: the input
 * @nblocks: how many
 *
 * Context: any.
 */
void lowmc_decrypt(const struct lowmc_key *key, u8 *dst, const u8 *src,
		   size_t nblocks)
{
	lowmc_ecb_flat(key, library_level(), dst, src, nblocks, true);
}
EXPORT_SYMBOL_GPL(lowmc_decrypt);

static u64 random_bits(struct lowmc_bits *bits)
{
	return get_random_u64();
}

/**
 * lowmc_sample() - make a fresh cipher of the family
 * @n: the bits in a block and a key: 128, 192 or 256
 * @s: the S-box bits in a round: a multiple of 3, up to LOWMC_MAX_S
 * @r: the rounds, from 1 to LOWMC_MAX_SBOX_BITS / @s. Nothing checks that they
 *     are enough to be secure.
 * @bits: where the matrices come from, or NULL for the kernel's random numbers
 *
 * Context: may sleep.
 * Return: an instance for lowmc_free(), or an ERR_PTR(): -EINVAL for other
 * parameters, -ENODATA if @bits keeps giving singular matrices, or -ENOMEM.
 */
struct lowmc_instance *lowmc_sample(unsigned int n, unsigned int s,
				    unsigned int r, struct lowmc_bits *bits)
{
	struct lowmc_bits random = { .next = random_bits };
	size_t size = lowmc_build_size(n, s, r);
	struct lowmc_instance *instance;
	struct lowmc_builder *builder;
	int err = -ENOMEM;

	if (!size)
		return ERR_PTR(-EINVAL);
	instance = kvzalloc(sizeof(*instance) + L1_CACHE_BYTES + size, GFP_KERNEL);
	builder = kvzalloc(sizeof(*builder), GFP_KERNEL);
	if (instance && builder) {
		u8 *tables = PTR_ALIGN((u8 *)(instance + 1), L1_CACHE_BYTES);

		lowmc_build_start(builder, instance, tables, n, s, r);
		err = lowmc_build_sampled(builder, bits ?: &random) ? 0 : -ENODATA;
	}
	kvfree(builder);
	if (err) {
		kvfree(instance);
		return ERR_PTR(err);
	}
	return instance;
}
EXPORT_SYMBOL_GPL(lowmc_sample);

/**
 * lowmc_free() - free a sampled instance
 * @instance: from lowmc_sample(), or NULL
 */
void lowmc_free(struct lowmc_instance *instance)
{
	kvfree(instance);
}
EXPORT_SYMBOL_GPL(lowmc_free);
