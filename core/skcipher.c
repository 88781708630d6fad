// SPDX-License-Identifier: GPL-2.0-only
/* What the stream ciphers and counter modes share: a key, and the streams under way. */
#include "core/skcipher.h"

static int sc_skcipher_init(struct crypto_skcipher *tfm)
{
	struct sc_skcipher_ctx *ctx = crypto_skcipher_ctx(tfm);

	ctx->alg = sc_alg_of(crypto_skcipher_alg(tfm), skcipher);
	ctx->tickets = sc_tickets_alloc();
	return ctx->tickets ? 0 : -ENOMEM;
}

/* The crypto API wipes the context itself. */
static void sc_skcipher_exit(struct crypto_skcipher *tfm)
{
	struct sc_skcipher_ctx *ctx = crypto_skcipher_ctx(tfm);

	sc_tickets_free(ctx->tickets);
}

/* A new key ends every stream, and makes every IV fresh. */
void sc_skcipher_forget(struct sc_skcipher_ctx *ctx)
{
	sc_tickets_revoke(ctx->tickets);
	ctx->last = (struct sc_used_iv){};
}

/* The crypto API has checked that @len lies between the limits. */
static int sc_skcipher_setkey(struct crypto_skcipher *tfm, const u8 *key,
			      unsigned int len)
{
	struct sc_skcipher_ctx *ctx = crypto_skcipher_ctx(tfm);

	if (len % 8)
		return -EINVAL;
	memzero_explicit(ctx->key, ctx->key_len);
	memcpy(ctx->key, key, len);
	ctx->key_len = len;
	sc_skcipher_forget(ctx);
	return 0;
}

/* Both directions are the same XOR, but only encryption can give a secret away. */
static int sc_skcipher_encrypt(struct skcipher_request *req)
{
	struct crypto_skcipher *tfm = crypto_skcipher_reqtfm(req);
	struct sc_skcipher_ctx *ctx = crypto_skcipher_ctx(tfm);

	return sc_guard_skcipher(req, &ctx->last) ?: crypto_skcipher_alg(tfm)->decrypt(req);
}

/**
 * sc_skcipher_describe() - give a driver a &struct sc_skcipher_ctx
 * @driver: the driver, which the caller may adjust afterwards
 * @key_len: the key size. Lowering min_keysize admits shorter multiples of 8.
 * @iv_len: the IV size
 * @crypt: handles a request in either direction
 */
void sc_skcipher_describe(struct sc_driver *driver, unsigned int key_len,
			  unsigned int iv_len,
			  int (*crypt)(struct skcipher_request *req))
{
	struct skcipher_alg *alg = &driver->skcipher;

	alg->base.cra_ctxsize = sizeof(struct sc_skcipher_ctx) + key_len;
	alg->min_keysize = key_len;
	alg->max_keysize = key_len;
	alg->ivsize = iv_len;
	/* Unused keystream is kept, so AF_ALG may cut a message anywhere. */
	alg->chunksize = 1;
	alg->init = sc_skcipher_init;
	alg->exit = sc_skcipher_exit;
	alg->setkey = sc_skcipher_setkey;
	alg->encrypt = sc_skcipher_encrypt;
	alg->decrypt = crypt;
}
EXPORT_SYMBOL_GPL(sc_skcipher_describe);
