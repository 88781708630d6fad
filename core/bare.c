// SPDX-License-Identifier: GPL-2.0-only
/* The requests of a stream cipher that is used alone, without a tag. */
#include "core/skcipher.h"
#include "core/stream.h"

/*
 * Most short requests are whole messages, even if they may sleep, and saving the
 * state would cost them up to 40% of their speed. So a first request of up to this
 * length saves only a bookmark. If it is continued after all, its keystream is made again.
 */
#define BOOKMARK_LIMIT	2048
#define BOOKMARKED	BIT_ULL(63)

/* Takes the place of a &struct sc_keystream, and has BOOKMARKED set in @used. */
struct bookmark {
	u64 used;
	u8 iv[32];
};

static struct sc_skcipher_ctx *ctx_of(struct skcipher_request *req)
{
	return crypto_skcipher_ctx(crypto_skcipher_reqtfm(req));
}

static __always_inline void describe_message(struct sc_message *m, struct skcipher_request *req)
{
	sc_message_init(m, ctx_of(req)->alg, ctx_of(req)->key, req->iv, 0, req->cryptlen, false);
	m->aad = sc_cursor_flat(NULL);
	sc_message_set_lists(m, req->src, req->dst);
}

/* Turns the bookmark in @k into the state that it stands for. */
static noinline void replay(const struct sc_skcipher_ctx *ctx, struct sc_keystream *k)
{
	struct bookmark mark = *(struct bookmark *)k;
	struct sc_message m __uninitialized;
	u8 unused[256] __uninitialized;

	sc_message_init(&m, ctx->alg, ctx->key, mark.iv, 0, 0, false);
	m.p.flags = SC_START;
	k->used = 0;
	do {
		m.src = sc_cursor_flat(sc_zeros);
		m.dst = sc_cursor_flat(unused);
		m.len = min_t(u64, mark.used - BOOKMARKED - k->used, sizeof(unused));
		sc_stream_continue(&m, k->state, &k->used, true);
	} while (m.len == sizeof(unused));
	memzero_explicit(unused, sizeof(unused));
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
	} else if (k->used & BOOKMARKED) {
		replay(ctx_of(req), k);
	}
	return sc_stream_continue(&m, k->state, &k->used, true);
}

static size_t state_size(struct skcipher_request *req)
{
	return sc_keystream_size(sc_code_of(ctx_of(req)->alg));
}

static noinline int bare_with_state(struct skcipher_request *req)
{
	struct sc_keystream k __uninitialized;

	return sc_ticket_run(ctx_of(req)->tickets, req, &k, state_size(req), bare_walk);
}

static __always_inline void bare_whole(struct skcipher_request *req)
{
	unsigned int iv_len = crypto_skcipher_ivsize(crypto_skcipher_reqtfm(req));
	struct bookmark mark __uninitialized;
	struct sc_message m __uninitialized;

	describe_message(&m, req);
	sc_message_run(&m, NULL, 0, false);
	if (!sc_may_sleep(&req->base))
		return;
	mark.used = BOOKMARKED | req->cryptlen;
	for (unsigned int i = 0; i < iv_len; i += 16)
		sc_store(mark.iv + i, sc_load(req->iv + i));
	sc_ticket_issue(ctx_of(req)->tickets, req, &mark, sizeof(mark.used) + iv_len,
			state_size(req));
}

static __always_inline int bare_request(struct skcipher_request *req)
{
	if (sc_ticket_given(ctx_of(req)->tickets, req) ||
	    (sc_may_sleep(&req->base) && req->cryptlen > BOOKMARK_LIMIT))
		return bare_with_state(req);
	bare_whole(req);
	return 0;
}

/* These ciphers are fast enough for sc_skcipher_encrypt()'s indirect call to count. */
static int bare_encrypt(struct skcipher_request *req)
{
	return sc_guard_skcipher(req, &ctx_of(req)->last) ?: bare_request(req);
}

void sc_bare_describe(struct sc_driver *driver)
{
	const struct sc_stream_cipher *cipher = driver->alg.cipher;

	sc_skcipher_describe(driver, STREAMCRYPT_KEY_SIZE, cipher->iv_len,
			     bare_request);
	driver->skcipher.encrypt = bare_encrypt;
}
