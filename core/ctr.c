// SPDX-License-Identifier: GPL-2.0-only
#include <linux/unaligned.h>

#include "core/ctr.h"
#include "modes/walk.h"

struct ctr_walk {
	struct sc_ctr_position at;
	unsigned int counter_size, block_size;
	sc_ctr_xor_fn *xor;
	const void *key;
};

static void counter_add(u8 *counter, unsigned int size, u64 carry)
{
	for (u8 *word = counter + size; carry && word > counter;) {
		u64 sum;

		word -= sizeof(u64);
		sum = get_unaligned_be64(word) + carry;
		put_unaligned_be64(sum, word);
		carry = sum < carry;
	}
}

/**
 * sc_ctr_fill() - write out consecutive counters
 * @dst: receives @count times @size bytes
 * @counter: the first; is left at the one after the last
 * @size: the size of a counter, a multiple of 8
 * @count: how many
 */
void sc_ctr_fill(u8 *dst, u8 *counter, unsigned int size, unsigned int count)
{
	for (; count; count--, dst += size) {
		for (unsigned int i = 0; i < size; i += sizeof(u64))
			memcpy(dst + i, counter + i, sizeof(u64));
		counter_add(counter, size, 1);
	}
}
EXPORT_SYMBOL_GPL(sc_ctr_fill);

static void ctr_piece(void *ctx, enum sc_level level, u8 *dst, const u8 *src,
		      size_t len)
{
	struct ctr_walk *w = ctx;
	unsigned int end = w->at.skip + len;

	w->xor(w->key, level, dst, src, len, &w->at);
	counter_add(w->at.counter, w->counter_size, end / w->block_size);
	w->at.skip = end % w->block_size;
}

/**
 * sc_ctr_crypt() - handle a counter-mode request, in either direction
 * @req: for a transform set up by sc_skcipher_describe(), with an IV of 16, 24
 *	 or 32 bytes
 * @block_size: the bytes of keystream that one counter gives
 * @xor: the cipher
 *
 * The IV is left at the first unused counter. But a request that may sleep and
 * ends inside a block may be the start of a longer message from AF_ALG, so it
 * leaves a ticket to the exact position instead.
 *
 * Return: 0, or an error of sc_ticket_redeem() with nothing written.
 */
int sc_ctr_crypt(struct skcipher_request *req, unsigned int block_size,
		 sc_ctr_xor_fn *xor)
{
	struct crypto_skcipher *tfm = crypto_skcipher_reqtfm(req);
	struct sc_skcipher_ctx *ctx = crypto_skcipher_ctx(tfm);
	struct sc_cursor dst = sc_cursor_sg(req->dst);
	struct sc_cursor src = sc_cursor_sg(req->src);
	bool may_sleep = sc_may_sleep(&req->base);
	struct sc_simd simd __uninitialized;
	struct ctr_walk w = {
		.counter_size = crypto_skcipher_ivsize(tfm),
		.block_size = block_size,
		.xor = xor,
		.key = ctx->key,
	};
	int ret;

	ret = sc_ticket_redeem(ctx->tickets, req, &w.at, sizeof(w.at));
	if (ret < 0)
		return ret;
	if (!ret)
		memcpy(w.at.counter, req->iv, w.counter_size);

	/* A block that straddles pieces is made twice, and never stored. */
	sc_simd_begin(&simd, ctx->alg->level, may_sleep);
	sc_walk(&simd, &dst, &src, req->cryptlen, 1, ctr_piece, &w);
	sc_simd_end(&simd);

	if (w.at.skip && may_sleep) {
		sc_ticket_issue(ctx->tickets, req, &w.at, sizeof(w.at));
	} else {
		counter_add(w.at.counter, w.counter_size, !!w.at.skip);
		memcpy(req->iv, w.at.counter, w.counter_size);
	}
	return 0;
}
EXPORT_SYMBOL_GPL(sc_ctr_crypt);
