// SPDX-License-Identifier: GPL-2.0-only
/* Any driver, ours or a peer, through the crypto API as dm-crypt and ESP call it. */
#include <crypto/aead.h>
#include <crypto/hash.h>
#include <crypto/skcipher.h>
#include <linux/scatterlist.h>

#include "bench/bench.h"

struct call {
	struct bench *b;
	void *req;
	struct sg_table segments;
	struct crypto_wait wait;
	u64 iv[4];
};

/* Written whole, since some drivers change it; the first words are ChaCha's counter. */
static void set_iv(struct call *c, unsigned int i)
{
	c->iv[0] = 0;
	c->iv[1] = i + 1;
	c->iv[2] = 0;
	c->iv[3] = 0;
}

static int start(struct call *c, struct bench *b)
{
	unsigned int total = b->aad_len + b->len + BENCH_TAG;
	unsigned int each = b->bytewise ? 1 : total;
	struct scatterlist *sg;
	int i, err;

	*c = (struct call){ .b = b };
	crypto_init_wait(&c->wait);
	err = sg_alloc_table(&c->segments, total / each, GFP_KERNEL);
	if (err)
		return err;
	for_each_sgtable_sg(&c->segments, sg, i)
		sg_set_buf(sg, b->text - b->aad_len + i * each, each);
	return 0;
}

static int skcipher_calls(void *ctx, unsigned int calls, bool backward)
{
	struct call *c = ctx;
	int err = 0;

	for (unsigned int i = 0; i < calls && !err; i++) {
		set_iv(c, backward ? calls - 1 - i : i);
		err = crypto_wait_req(backward ? crypto_skcipher_decrypt(c->req) :
						 crypto_skcipher_encrypt(c->req),
				      &c->wait);
	}
	return err;
}

int bench_skcipher(struct bench *b)
{
	struct crypto_skcipher *tfm = crypto_alloc_skcipher(b->driver, 0, 0);
	struct call c;
	int err;

	if (IS_ERR(tfm))
		return PTR_ERR(tfm);
	err = start(&c, b);
	b->request_size = crypto_skcipher_reqsize(tfm);
	c.req = skcipher_request_alloc(tfm, GFP_KERNEL);
	if (!err)
		err = c.req ? crypto_skcipher_setkey(tfm, b->key, b->key_len) : -ENOMEM;
	if (crypto_skcipher_ivsize(tfm) > sizeof(c.iv))
		err = -EINVAL;
	if (!err) {
		skcipher_request_set_callback(c.req, 0, crypto_req_done, &c.wait);
		skcipher_request_set_crypt(c.req, c.segments.sgl, c.segments.sgl,
					   b->len, c.iv);
		err = bench_time(b, skcipher_calls, &c, b->len);
	}
	sg_free_table(&c.segments);
	skcipher_request_free(c.req);
	crypto_free_skcipher(tfm);
	return err;
}

static int aead_calls(void *ctx, unsigned int calls, bool backward)
{
	static u8 tags[BENCH_MAX_CALLS][BENCH_TAG];
	struct call *c = ctx;
	u8 *tag = c->b->text + c->b->len;
	unsigned int tag_len = crypto_aead_authsize(crypto_aead_reqtfm(c->req));
	int err = 0;

	aead_request_set_crypt(c->req, c->segments.sgl, c->segments.sgl,
			       c->b->len + (backward ? tag_len : 0), (u8 *)c->iv);
	for (unsigned int i = 0; i < calls && !err; i++) {
		unsigned int n = backward ? calls - 1 - i : i;

		set_iv(c, n);
		if (backward) {
			memcpy(tag, tags[n], BENCH_TAG);
			err = crypto_wait_req(crypto_aead_decrypt(c->req), &c->wait);
		} else {
			err = crypto_wait_req(crypto_aead_encrypt(c->req), &c->wait);
			memcpy(tags[n], tag, BENCH_TAG);
		}
	}
	return err;
}

int bench_aead(struct bench *b)
{
	struct crypto_aead *tfm = crypto_alloc_aead(b->driver, 0, 0);
	struct call c;
	int err;

	if (IS_ERR(tfm))
		return PTR_ERR(tfm);
	err = start(&c, b);
	b->request_size = crypto_aead_reqsize(tfm);
	c.req = aead_request_alloc(tfm, GFP_KERNEL);
	if (!err)
		err = c.req ? crypto_aead_setkey(tfm, b->key, b->key_len) : -ENOMEM;
	if (crypto_aead_ivsize(tfm) > sizeof(c.iv) ||
	    crypto_aead_authsize(tfm) > BENCH_TAG)
		err = -EINVAL;
	if (!err) {
		aead_request_set_callback(c.req, 0, crypto_req_done, &c.wait);
		aead_request_set_ad(c.req, b->aad_len);
		err = bench_time(b, aead_calls, &c, b->len);
	}
	sg_free_table(&c.segments);
	aead_request_free(c.req);
	crypto_free_aead(tfm);
	return err;
}

/* Checking a keyed hash is computing it, so both directions are the same. */
static int shash_calls(void *ctx, unsigned int calls, bool backward)
{
	struct call *c = ctx;
	u8 digest[HASH_MAX_DIGESTSIZE];
	int err = 0;

	for (unsigned int i = 0; i < calls && !err; i++)
		err = crypto_shash_digest(c->req, c->b->text, c->b->len, digest);
	return err;
}

int bench_shash(struct bench *b)
{
	struct crypto_shash *tfm = crypto_alloc_shash(b->driver, 0, 0);
	SHASH_DESC_ON_STACK(desc, tfm);
	struct call c = { .b = b, .req = desc };
	int err;

	if (IS_ERR(tfm))
		return PTR_ERR(tfm);
	desc->tfm = tfm;
	b->request_size = crypto_shash_descsize(tfm);
	err = crypto_shash_setkey(tfm, b->key, b->key_len) ?:
	      bench_time(b, shash_calls, &c, b->len);
	crypto_free_shash(tfm);
	return err;
}
