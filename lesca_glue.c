// SPDX-License-Identifier: GPL-2.0-only
/*
 * lesca.ko: the LESCA stream cipher, for study and benchmarks.
 *
 * 384 known bytes give away a message's whole keystream.  So the module has no
 * alias through which a request could load it, exports nothing, and loads only
 * when told that it is insecure.
 */
#define pr_fmt(fmt) KBUILD_MODNAME ": " fmt

#include <crypto/hash.h>
#include <crypto/sha2.h>
#include <crypto/utils.h>
#include <linux/slab.h>
#include <sc/module.h>

#include "core/skcipher.h"
#include "modes/walk.h"
#include "generic/burn.h"
#include "generic/lesca.h"
#include "vectors/lesca.gen.h"

static_assert(sizeof(struct lesca_state) % sizeof(long) == 0);
static_assert(LESCA_DV_SIZE == SHA512_DIGEST_SIZE);

static bool allow_insecure;
module_param(allow_insecure, bool, 0444);
MODULE_PARM_DESC(allow_insecure, "Load although the cipher is broken (default: refuse)");

/*
 * It has no key, so all requests can share it.  Not __ro_after_init: kmemleak
 * does not search that section of a module.
 */
static struct crypto_shash *lesca_sha512 __read_mostly;

static lesca_steps_fn *const lesca_steps[SC_LEVELS] = {
	[SC_GENERIC] = lesca_steps_generic,
#if defined(SC_X86)
	[SC_AVX512] = lesca_steps_avx512,
#elif defined(SC_ARM64)
	[SC_NEON] = lesca_steps_neon,
#endif
};

/* Covers what the cipher spills, and what the kernel's SHA-512 leaves. */
SC_DEFINE_BURN(burn, 960)

/* SHA-512 opens its own SIMD section, so this runs outside ours. */
static noinline_for_stack int lesca_start(struct lesca_state *state,
					  const u8 *key, size_t key_len,
					  const u8 *iv)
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
	lesca_crypt(state, dst, src, len, lesca_steps[level]);
	burn();
}

static noinline_for_stack void lesca_walk(struct lesca_state *state,
					  enum sc_level level, bool may_sleep,
					  struct sc_cursor dst,
					  struct sc_cursor src, size_t len)
{
	struct sc_simd simd __uninitialized;

	/* Less than a block never reaches the assembly. */
	sc_simd_begin(&simd, len < LESCA_BLOCK_SIZE ? SC_GENERIC : level,
		      may_sleep);
	sc_walk(&simd, &dst, &src, len, 1, lesca_piece, state);
	sc_simd_end(&simd);
}

static int lesca_continue(struct skcipher_request *req, void *state, bool resumed)
{
	struct sc_skcipher_ctx *ctx =
		crypto_skcipher_ctx(crypto_skcipher_reqtfm(req));
	int err = resumed ? 0 : lesca_start(state, ctx->key, ctx->key_len, req->iv);

	if (!err)
		lesca_walk(state, ctx->alg->level, sc_may_sleep(&req->base),
			   sc_cursor_sg(req->dst), sc_cursor_sg(req->src),
			   req->cryptlen);
	return err;
}

static int lesca_request(struct skcipher_request *req)
{
	struct sc_skcipher_ctx *ctx =
		crypto_skcipher_ctx(crypto_skcipher_reqtfm(req));
	struct lesca_state state __uninitialized;

	return sc_ticket_run(ctx->tickets, req, &state, sizeof(state), lesca_continue);
}

static bool lesca_exists(const struct streamcrypt_alg *alg)
{
	return lesca_steps[alg->level];
}

static int lesca_selftest(const struct streamcrypt_alg *alg)
{
	const struct sc_vector *v = alg->kat;
	u8 *out = kzalloc(v->plaintext_len, GFP_KERNEL);
	struct lesca_state state;
	int err;

	if (!out)
		return -ENOMEM;
	err = lesca_start(&state, v->key, v->key_len, v->iv);
	if (!err) {
		lesca_walk(&state, alg->level, true, sc_cursor_flat(out),
			   sc_cursor_flat(v->plaintext), v->plaintext_len);
		if (memcmp(out, v->ciphertext, v->plaintext_len))
			err = -EBADMSG;
	}
	kfree(out);
	return err;
}

static void lesca_describe(struct sc_driver *driver)
{
	sc_skcipher_describe(driver, LESCA_MAX_KEY_SIZE, LESCA_IV_SIZE,
			     lesca_request);
	driver->skcipher.min_keysize = LESCA_MIN_KEY_SIZE;
}

static const struct sc_mode lesca_mode = {
	.type = SC_SKCIPHER,
	.exists = lesca_exists,
	.selftest = lesca_selftest,
	.describe = lesca_describe,
};

static struct streamcrypt_alg lesca_alg __ro_after_init = {
	.name = "lesca",
	.mode = &lesca_mode,
	.kat = &lesca_kat,
};

static struct streamcrypt_alg *const lesca_algs[] = { &lesca_alg };

static int lesca_module_setup(void)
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

static void lesca_module_teardown(void)
{
	crypto_free_shash(lesca_sha512);
}

SC_MODULE(lesca_algs, .setup = lesca_module_setup, .teardown = lesca_module_teardown);

MODULE_DESCRIPTION("LESCA stream cipher (broken; for study only)");
MODULE_LICENSE("GPL");
