// SPDX-License-Identifier: GPL-2.0-only
/* The bare stream cipher, as a mode and as an skcipher. */
#include "core/skcipher.h"
#include "modes/stream.h"

const u8 sc_zeros[SC_ZEROS] __aligned(64);
EXPORT_SYMBOL_GPL(sc_zeros);

struct bare {
	const struct sc_stream_cipher *cipher;
	struct streamcrypt_state *state;
};

static void bare_piece(void *ctx, enum sc_level level, u8 *dst, const u8 *src,
		       size_t len)
{
	struct bare *b = ctx;

	sc_stream_xor(b->cipher, level, b->state, dst, src, len);
}

/* Does @m's text from where @state stands, inside the caller's sections. */
int sc_stream_continue(const struct streamcrypt_alg *alg,
		       struct streamcrypt_state *state, struct sc_message *m)
{
	struct bare b = { alg->cipher, state };

	if (m->len > SC_MAX_KEYSTREAM - state->used)
		return -EINVAL;
	sc_walk(&m->simd, &m->dst, &m->src, m->len, 1, bare_piece, &b);
	return 0;
}

static void bare_crypt(const struct streamcrypt_alg *alg, struct sc_message *m)
{
	struct streamcrypt_state state __uninitialized;

	sc_stream_start(alg->cipher, m->simd.level, &state, m->key, m->iv);
	sc_stream_continue(alg, &state, m);
	sc_wipe(&state);
}

static int bare_request(struct skcipher_request *req)
{
	struct sc_skcipher_ctx *ctx =
		crypto_skcipher_ctx(crypto_skcipher_reqtfm(req));
	struct streamcrypt_state state __uninitialized;
	struct sc_message m __uninitialized;
	int resumed, err;

	BUILD_BUG_ON(sizeof(state) > SC_TICKET_STATE_SIZE);
	resumed = sc_ticket_redeem(ctx->tickets, req, &state, sizeof(state));
	if (resumed < 0)
		return resumed;

	m.src = sc_cursor_sg(req->src);
	m.dst = sc_cursor_sg(req->dst);
	m.len = req->cryptlen;
	sc_simd_begin(&m.simd, ctx->alg->level, sc_may_sleep(&req->base));
	if (!resumed)
		sc_stream_start(ctx->alg->cipher, m.simd.level, &state, ctx->key,
				req->iv);
	err = sc_stream_continue(ctx->alg, &state, &m);
	sc_simd_end(&m.simd);

	if (sc_may_sleep(&req->base))
		sc_ticket_issue(ctx->tickets, req, err ? NULL : &state,
				sizeof(state));
	sc_wipe(&state);
	return err;
}

static void bare_describe(struct sc_driver *driver)
{
	const struct sc_stream_cipher *cipher = driver->alg.cipher;

	sc_skcipher_describe(driver, STREAMCRYPT_KEY_SIZE, cipher->iv_len,
			     bare_request);
}

bool sc_stream_exists(const struct streamcrypt_alg *alg)
{
	const struct sc_stream_cipher *cipher = alg->cipher;

	return cipher->impl[alg->level];
}

const struct sc_stream_mode sc_bare = {
	.mode = {
		.type = SC_SKCIPHER,
		.exists = sc_stream_exists,
		.selftest = sc_stream_selftest,
		.describe = bare_describe,
	},
	.max_len = SC_MAX_KEYSTREAM,
	.crypt = bare_crypt,
};
EXPORT_SYMBOL_GPL(sc_bare);
