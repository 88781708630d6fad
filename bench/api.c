// SPDX-License-Identifier: GPL-2.0-only
/* Any driver, ours or a peer, through the crypto API as dm-crypt and ESP call it. */
#include <crypto/aead.h>
#include <crypto/hash.h>
#include <crypto/skcipher.h>
#include <linux/scatterlist.h>

#include "bench/bench.h"

/*
 * Call number n takes the text from place n % 2 to the other, and undoing it
 * brings the text back. Unless the requests are to be out of place, the two
 * places are the same.
 */
struct call {
	struct bench *b;
	void *req;
	u8 *text[2];
	struct scatterlist *sg[2];
	struct sg_table tables[2];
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

static unsigned int span(const struct bench *b)
{
	return b->aad_len + b->len + BENCH_TAG;
}

static int map_place(struct call *c, int place, u8 *text)
{
	unsigned int each = c->b->bytewise ? 1 : span(c->b);
	struct scatterlist *sg;
	int i, err;

	err = sg_alloc_table(&c->tables[place], span(c->b) / each, GFP_KERNEL);
	if (err)
		return err;
	for_each_sgtable_sg(&c->tables[place], sg, i)
		sg_set_buf(sg, text - c->b->aad_len + i * each, each);
	c->text[place] = text;
	c->sg[place] = c->tables[place].sgl;
	return 0;
}

static int start(struct call *c, struct bench *b)
{
	u8 *other = b->text + PAGE_ALIGN(span(b));
	int err;

	*c = (struct call){ .b = b };
	crypto_init_wait(&c->wait);
	err = map_place(c, 0, b->text);
	if (err || !b->apart) {
		c->text[1] = c->text[0];
		c->sg[1] = c->sg[0];
		return err;
	}
	if (2 * PAGE_ALIGN(span(b)) > BENCH_MAX_BYTES - b->aad_len)
		return -EINVAL;
	/* A driver need not copy the associated data. */
	memcpy(other - b->aad_len, b->text - b->aad_len, b->aad_len);
	return map_place(c, 1, other);
}

static void stop(struct call *c)
{
	sg_free_table(&c->tables[0]);
	sg_free_table(&c->tables[1]);
}

static u32 request_flags(const struct bench *b)
{
	return b->may_sleep ? CRYPTO_TFM_REQ_MAY_SLEEP : 0;
}

static int skcipher_calls(void *ctx, unsigned int calls, bool backward)
{
	struct call *c = ctx;
	int err = 0;

	for (unsigned int i = 0; i < calls && !err; i++) {
		unsigned int n = backward ? calls - 1 - i : i;
		unsigned int from = (n + backward) % 2;

		set_iv(c, n);
		skcipher_request_set_crypt(c->req, c->sg[from], c->sg[!from],
					   c->b->len, c->iv);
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
		skcipher_request_set_callback(c.req, request_flags(b), crypto_req_done, &c.wait);
		err = bench_time(b, skcipher_calls, &c, b->len);
	}
	stop(&c);
	skcipher_request_free(c.req);
	crypto_free_skcipher(tfm);
	return err;
}

static int aead_calls(void *ctx, unsigned int calls, bool backward)
{
	static u8 tags[BENCH_MAX_CALLS][BENCH_TAG];
	struct call *c = ctx;
	unsigned int len = c->b->len;
	unsigned int tag_len = crypto_aead_authsize(crypto_aead_reqtfm(c->req));
	int err = 0;

	for (unsigned int i = 0; i < calls && !err; i++) {
		unsigned int n = backward ? calls - 1 - i : i;
		unsigned int from = (n + backward) % 2;

		set_iv(c, n);
		aead_request_set_crypt(c->req, c->sg[from], c->sg[!from],
				       len + (backward ? tag_len : 0), (u8 *)c->iv);
		if (backward) {
			memcpy(c->text[from] + len, tags[n], BENCH_TAG);
			err = crypto_wait_req(crypto_aead_decrypt(c->req), &c->wait);
		} else {
			err = crypto_wait_req(crypto_aead_encrypt(c->req), &c->wait);
			memcpy(tags[n], c->text[!from] + len, BENCH_TAG);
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
		aead_request_set_callback(c.req, request_flags(b), crypto_req_done, &c.wait);
		aead_request_set_ad(c.req, b->aad_len);
		err = bench_time(b, aead_calls, &c, b->len);
	}
	stop(&c);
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
