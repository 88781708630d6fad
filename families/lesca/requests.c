// SPDX-License-Identifier: GPL-2.0-only
/* LESCA in the crypto API. */
#include "core/skcipher.h"
#include "families/lesca/lesca.h"

static_assert(sizeof(struct lesca_state) % sizeof(long) == 0);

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
	return lesca_impls[alg->level];
}

static void lesca_describe(struct sc_driver *driver)
{
	sc_skcipher_describe(driver, LESCA_MAX_KEY_SIZE, LESCA_IV_SIZE,
			     lesca_request);
	driver->skcipher.min_keysize = LESCA_MIN_KEY_SIZE;
}

const struct sc_mode lesca_mode = {
	.type = SC_SKCIPHER,
	.exists = lesca_exists,
	.selftest = lesca_selftest,
	.describe = lesca_describe,
};
