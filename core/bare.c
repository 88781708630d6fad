// SPDX-License-Identifier: GPL-2.0-only
/* A bare stream cipher's requests. */
#include "core/skcipher.h"
#include "core/stream.h"

static void describe_message(struct sc_message *m, struct skcipher_request *req)
{
	const struct sc_skcipher_ctx *ctx = crypto_skcipher_ctx(crypto_skcipher_reqtfm(req));

	sc_message_init(m, ctx->alg, ctx->key, req->iv, 0, req->cryptlen, false);
	m->aad = sc_cursor_flat(NULL);
	m->src = sc_cursor_sg(req->src);
	m->dst = sc_cursor_sg(req->dst);
}

/* Out of line, since the message and the widest state do not fit one stack frame */
static noinline int bare_walk(struct skcipher_request *req, void *state, bool resumed)
{
	struct sc_message m __uninitialized;
	struct sc_keystream *k = state;

	describe_message(&m, req);
	if (!resumed) {
		m.p.flags = SC_START;
		k->used = 0;
	}
	return sc_stream_continue(&m, k->state, &k->used, true);
}

/* A request that may sleep may be a piece of a longer message. */
static noinline int bare_with_tickets(struct skcipher_request *req)
{
	struct sc_skcipher_ctx *ctx =
		crypto_skcipher_ctx(crypto_skcipher_reqtfm(req));
	struct sc_keystream k __uninitialized;

	return sc_ticket_run(ctx->tickets, req, &k,
			     sc_keystream_size(sc_code_of(ctx->alg)), bare_walk);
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
	describe_message(&m, req);
	return sc_message_run(&m, NULL, 0, false);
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
