// SPDX-License-Identifier: GPL-2.0-only
/* Starts LESCA's messages with the kernel's SHA-512, and runs its code over their text. */
#define pr_fmt(fmt) KBUILD_MODNAME ": " fmt

#include <crypto/hash.h>
#include <crypto/sha2.h>
#include <crypto/utils.h>
#include <linux/module.h>

#include "families/lesca/lesca.h"
#include "generic/burn.h"

static_assert(LESCA_DV_SIZE == SHA512_DIGEST_SIZE);

static bool allow_insecure;
module_param(allow_insecure, bool, 0444);
MODULE_PARM_DESC(allow_insecure, "Load although the cipher is broken (default: refuse)");

/*
 * SHA-512 has no key, so all requests can share one transform. The pointer is not
 * __ro_after_init, because kmemleak does not search that section of a module.
 */
static struct crypto_shash *lesca_sha512 __read_mostly;

/* Wipes the stack that the cipher, or the kernel's SHA-512, has just used. */
SC_DEFINE_BURN(burn, 960, 960)

int lesca_module_setup(void)
{
	if (!allow_insecure) {
		pr_err("this cipher is broken: 384 known bytes reveal all its keystream; load with allow_insecure=1 to study it\n");
		return -EPERM;
	}

	lesca_sha512 = crypto_alloc_shash("sha512", 0, 0);
	if (IS_ERR(lesca_sha512)) {
		pr_err("no sha512 (%pe); the kernel needs CONFIG_CRYPTO_SHA512\n",
		       lesca_sha512);
		return PTR_ERR(lesca_sha512);
	}
	return 0;
}

void lesca_module_teardown(void)
{
	crypto_free_shash(lesca_sha512);
}

/* SHA-512 takes the vector registers itself, so the caller must not be holding them. */
int lesca_start(struct lesca_state *state, const u8 *key, size_t key_len, const u8 *iv)
{
	u8 mixed[LESCA_MAX_KEY_SIZE], dv[LESCA_DV_SIZE];
	int err;

	memcpy(mixed, key, key_len);
	crypto_xor(mixed, iv, LESCA_IV_SIZE);
	err = crypto_shash_tfm_digest(lesca_sha512, mixed, key_len, dv);
	if (!err)
		lesca_setup(state, dv);
	burn();
	memzero_explicit(mixed, sizeof(mixed));
	memzero_explicit(dv, sizeof(dv));
	return err;
}

static void lesca_piece(void *state, enum sc_level level, u8 *dst,
			const u8 *src, size_t len)
{
	lesca_crypt(state, dst, src, len, lesca_impls[level]);
	burn();
}

void lesca_walk(struct lesca_state *state, enum sc_level level, bool may_sleep,
		struct sc_cursor dst, struct sc_cursor src, size_t len)
{
	struct sc_simd simd __uninitialized;

	/* The assembly does only whole blocks, so a shorter text needs no vector registers. */
	sc_simd_begin(&simd, len < LESCA_BLOCK_SIZE ? SC_GENERIC : level,
		      may_sleep);
	sc_walk(&simd, &dst, &src, len, 1, lesca_piece, state);
	sc_simd_end(&simd);
}
