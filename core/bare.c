// SPDX-License-Identifier: GPL-2.0-only
/* A bare stream cipher's requests. */
#include "core/skcipher.h"
#include "core/stream.h"

/* Out of line, since the sections and the widest state do not fit one frame */
static noinline int bare_walk(struct skcipher_request *req, void *state,
			      bool resumed)
{
	struct sc_skcipher_ctx *ctx =
		crypto_skcipher_ctx(crypto_skcipher_reqtfm(req));
	struct sc_message m __uninitialized;
	struct sc_keystream *k = state;
	int err;

	m.src = sc_cursor_sg(req->src);
	m.dst = sc_cursor_sg(req->dst);
	m.len = req->cryptlen;
	sc_simd_begin(&m.simd, ctx->alg->level, sc_may_sleep(&req->base));
	if (!resumed) {
		sc_stream_start(ctx->alg->cipher, m.simd.level, k->state, ctx->key,
				req->iv);
		k->used = 0;
	}
	err = sc_stream_continue(ctx->alg, k->state, &k->used, &m);
	sc_simd_end(&m.simd);
	return err;
}

/* A request that may sleep may be a piece of a longer message. */
static noinline int bare_with_tickets(struct skcipher_request *req)
{
	struct sc_skcipher_ctx *ctx =
		crypto_skcipher_ctx(crypto_skcipher_reqtfm(req));
	struct sc_keystream k __uninitialized;

	return sc_ticket_run(ctx->tickets, req, &k,
			     sc_keystream_size(ctx->alg->cipher), bare_walk);
}

/* Any other is a whole message, whose state nobody needs afterwards. */
static noinline int bare_whole(struct skcipher_request *req)
{
	struct sc_skcipher_ctx *ctx =
		crypto_skcipher_ctx(crypto_skcipher_reqtfm(req));
	struct sc_message m __uninitialized;
	int err;

	/* Without sleep this can only refuse a ticket, and writes no state. */
	err = sc_ticket_redeem(ctx->tickets, req, NULL, 0);
	if (err)
		return err;
	m.key = ctx->key;
	m.iv = req->iv;
	m.src = sc_cursor_sg(req->src);
	m.dst = sc_cursor_sg(req->dst);
	m.len = req->cryptlen;
	sc_simd_begin(&m.simd, ctx->alg->level, false);
	sc_bare.crypt(ctx->alg, &m);
	sc_simd_end(&m.simd);
	return 0;
}

static int bare_request(struct skcipher_request *req)
{
	return sc_may_sleep(&req->base) ? bare_with_tickets(req) : bare_whole(req);
}

/* These ciphers are fast enough for sc_skcipher_encrypt()'s indirect call to count. */
static int bare_encrypt(struct skcipher_request *req)
{
	struct sc_skcipher_ctx *ctx = crypto_skcipher_ctx(crypto_skcipher_reqtfm(req));

	return sc_guard_skcipher(req, &ctx->last) ?: bare_request(req);
}

void sc_bare_describe(struct sc_driver *driver)
{
	const struct sc_stream_cipher *cipher = driver->alg.cipher;

	sc_skcipher_describe(driver, STREAMCRYPT_KEY_SIZE, cipher->iv_len,
			     bare_request);
	driver->skcipher.encrypt = bare_encrypt;
}
