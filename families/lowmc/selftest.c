// SPDX-License-Identifier: GPL-2.0-only
/* The test that a LowMC driver passes before use. */
#include <linux/slab.h>

#include "families/lowmc/lowmc.h"

struct trial {
	struct lowmc_key key;
	u8 text[LOWMC_MAX_LANES * LOWMC_MAX_BYTES];
};

/* Encrypts and then decrypts @count copies of the known plaintext. */
static bool copies_pass(const struct streamcrypt_alg *alg, struct trial *t,
			unsigned int count)
{
	const unsigned int bytes = lowmc_block_size(alg);

	for (unsigned int i = 0; i < count; i++)
		memcpy(t->text + i * bytes, alg->kat->plaintext, bytes);
	for (int decrypt = 0; decrypt < 2; decrypt++) {
		const u8 *answer = decrypt ? alg->kat->plaintext : alg->kat->ciphertext;

		lowmc_ecb_flat(&t->key, alg->level, t->text, t->text, count, decrypt);
		for (unsigned int i = 0; i < count; i++)
			if (memcmp(t->text + i * bytes, answer, bytes))
				return false;
	}
	return true;
}

/* Tries the known answer in every position of each many-blocks kernel, and then alone. */
static bool blocks_pass(const struct streamcrypt_alg *alg, struct trial *t)
{
	const struct lowmc_kernel *k = lowmc_impls[alg->level]->kernel;

	for (; k && t->key.instance->sliced; k = k->narrower)
		if (!copies_pass(alg, t, k->lanes))
			return false;
	return copies_pass(alg, t, 1);
}

/* Starts one byte before the counter reaches the known plaintext, whose answer must come next. */
static bool ctr_passes(const struct streamcrypt_alg *alg, struct trial *t)
{
	const unsigned int bytes = lowmc_block_size(alg);
	const struct sc_ctr ctr = { lowmc_ctr_xor, &t->key, alg->level, bytes, bytes };
	struct sc_cursor dst = sc_cursor_flat(t->text), src = dst;
	struct sc_ctr_position at = { .skip = bytes - 1 };

	memcpy(at.counter, alg->kat->plaintext, bytes);
	for (int i = bytes - 1; i >= 0 && !at.counter[i]--; i--)
		;
	sc_ctr_walk(&ctr, &at, &dst, &src, 1 + bytes, true);
	return !memcmp(t->text + 1, alg->kat->ciphertext, bytes);
}

int lowmc_selftest(const struct streamcrypt_alg *alg)
{
	struct trial *t = kzalloc(sizeof(*t), GFP_KERNEL);
	bool passed;

	if (!t)
		return -ENOMEM;
	lowmc_expand(&t->key, alg, alg->kat->key);
	passed = (alg->mode != &lowmc_ctr_mode.mode || ctr_passes(alg, t)) && blocks_pass(alg, t);
	kfree(t);
	return passed ? 0 : -EBADMSG;
}
