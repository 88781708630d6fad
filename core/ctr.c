// SPDX-License-Identifier: GPL-2.0-only
/* Counter mode: the walk over a message, and requests. */
#include <crypto/utils.h>

#include "core/ctr.h"
#include "core/skcipher.h"

/*
 * A block that two pieces share is kept if the first is shorter than this. A
 * longer piece has so many blocks that making one of them again hardly counts.
 */
#define SHORT_PIECE	(SC_PIECE / 2)

/**
 * struct ctr_walk - what lasts from one piece of a message to the next
 * @ctr: the cipher
 * @at: where in the keystream the next byte is
 * @simd: tracks when the vector registers must be released
 * @left: bytes after the pieces so far
 * @kept: whether @block is the one that holds the next byte
 * @secret: whether @block has ever been written
 * @block: keystream
 */
struct ctr_walk {
	const struct sc_ctr *ctr;
	struct sc_ctr_position *at;
	struct sc_simd simd;
	size_t left;
	bool kept, secret;
	u8 block[SC_CTR_MAX_BLOCK];
};

static void advance(struct ctr_walk *w, unsigned int len)
{
	unsigned int end = w->at->skip + len;

	sc_ctr_add(w->at->counter, w->ctr->counter_size, end / w->ctr->block_size);
	w->at->skip = end % w->ctr->block_size;
}

static void ctr_piece(void *ctx, enum sc_level level, u8 *dst, const u8 *src,
		      size_t len)
{
	struct ctr_walk *w = ctx;
	size_t done = 0;

	w->left -= len;
	if (w->kept && w->at->skip) {
		done = min_t(size_t, len, w->ctr->block_size - w->at->skip);
		crypto_xor_cpy(dst, src, w->block + w->at->skip, done);
		advance(w, done);
		if (done == len)
			return;
	}
	w->kept = w->left && len < SHORT_PIECE;
	w->secret |= w->kept;
	w->ctr->xor(w->ctr->key, &w->simd, dst + done, src + done, len - done, w->at,
		    w->kept ? w->block : NULL);
	advance(w, len - done);
}

/**
 * sc_ctr_walk() - encrypt or decrypt the next bytes of a message
 * @ctr: the cipher
 * @at: where in the keystream they start; is moved past them
 * @dst: the output: the input, or apart from it
 * @src: the input
 * @len: how many bytes
 * @may_sleep: whether to offer the CPU to other tasks as it releases the vector registers
 */
void sc_ctr_walk(const struct sc_ctr *ctr, struct sc_ctr_position *at,
		 struct sc_cursor *dst, struct sc_cursor *src, size_t len,
		 bool may_sleep)
{
	struct ctr_walk w __uninitialized;

	w.ctr = ctr;
	w.at = at;
	w.left = len;
	w.kept = false;
	w.secret = false;
	sc_simd_begin(&w.simd, ctr->level, may_sleep);
	sc_walk(&w.simd, dst, src, len, 1, ctr_piece, &w);
	sc_simd_end(&w.simd);
	if (w.secret)
		memzero_explicit(w.block, sizeof(w.block));
}
EXPORT_SYMBOL_GPL(sc_ctr_walk);

static const struct sc_ctr_mode *mode_of(const struct streamcrypt_alg *alg)
{
	return container_of(alg->mode, struct sc_ctr_mode, mode);
}

/*
 * The IV is left at the first unused counter. But a request that may sleep and
 * ends inside a block may be the start of a longer message from AF_ALG, so it
 * saves the exact position instead, as core/ticket.h describes.
 */
static int ctr_continue(struct skcipher_request *req, void *state, bool resumed)
{
	struct crypto_skcipher *tfm = crypto_skcipher_reqtfm(req);
	struct sc_skcipher_ctx *ctx = crypto_skcipher_ctx(tfm);
	const struct sc_ctr_mode *mode = mode_of(ctx->alg);
	const struct sc_ctr ctr = {
		.xor = mode->xor,
		.key = ctx->key,
		.level = ctx->alg->level,
		.counter_size = crypto_skcipher_ivsize(tfm),
		.block_size = mode->block_size ?: crypto_skcipher_ivsize(tfm),
	};
	struct sc_cursor dst = sc_cursor_sg(req->dst);
	struct sc_cursor src = sc_cursor_sg(req->src);
	bool may_sleep = sc_may_sleep(&req->base);
	struct sc_ctr_position *at = state;

	if (!resumed)
		memcpy(at->counter, req->iv, ctr.counter_size);
	sc_ctr_walk(&ctr, at, &dst, &src, req->cryptlen, may_sleep);
	if (at->skip && may_sleep)
		return 0;
	sc_ctr_add(at->counter, ctr.counter_size, !!at->skip);
	memcpy(req->iv, at->counter, ctr.counter_size);
	return SC_NO_TICKET;
}

static int ctr_request(struct skcipher_request *req)
{
	struct sc_skcipher_ctx *ctx =
		crypto_skcipher_ctx(crypto_skcipher_reqtfm(req));
	struct sc_ctr_position at = {};

	return sc_ticket_run(ctx->tickets, req, &at, sizeof(at), ctr_continue);
}

/* The crypto API has checked the length. */
static int ctr_setkey(struct crypto_skcipher *tfm, const u8 *raw, unsigned int len)
{
	struct sc_skcipher_ctx *ctx = crypto_skcipher_ctx(tfm);

	mode_of(ctx->alg)->expand(ctx->key, ctx->alg, raw);
	sc_skcipher_forget(ctx);
	return 0;
}

/**
 * sc_ctr_describe() - give a driver counter mode's requests
 * @driver: a driver whose mode is that of a &struct sc_ctr_mode
 * @key_len: the size of a raw key
 * @iv_len: the size of a counter: 16, 24 or 32
 */
void sc_ctr_describe(struct sc_driver *driver, unsigned int key_len,
		     unsigned int iv_len)
{
	sc_skcipher_describe(driver, key_len, iv_len, ctr_request);
	driver->skcipher.base.cra_ctxsize = sizeof(struct sc_skcipher_ctx) +
					    mode_of(&driver->alg)->key_size;
	driver->skcipher.setkey = ctr_setkey;
}
EXPORT_SYMBOL_GPL(sc_ctr_describe);
