// SPDX-License-Identifier: GPL-2.0-only
/* The requests of the stream ciphers' AEADs. */
#include "core/guard.h"
#include "core/stream.h"

struct sc_aead_ctx {
	const struct streamcrypt_alg *alg;
	u8 key[STREAMCRYPT_KEY_SIZE];
	struct sc_used_iv last;
};

static __always_inline int sc_aead_crypt(struct crypto_aead *tfm,
					 struct aead_request *req, const u8 *iv,
					 unsigned int aad_len, bool decrypt)
{
	const struct sc_aead_ctx *ctx = crypto_aead_ctx(tfm);
	unsigned int tag_len = crypto_aead_authsize(tfm);
	unsigned int len = req->cryptlen - (decrypt ? tag_len : 0);
	struct sc_message m __uninitialized;

	if (len > req->cryptlen || !sc_lengths_valid(ctx->alg, aad_len, len))
		return -EINVAL;

	sc_message_init(&m, ctx->alg, ctx->key, iv, aad_len, len, decrypt);
	sc_message_set_lists(&m, req->src, req->dst);
	m.aad = m.src;
	/* Without text, only the list that has the tag need go on past the AAD. */
	if (len || decrypt)
		sc_cursor_skip(&m.src, req->assoclen);
	if (len || !decrypt)
		sc_cursor_skip(&m.dst, req->assoclen);
	return sc_message_run(&m, decrypt ? &m.src : &m.dst, tag_len, sc_may_sleep(&req->base));
}

static int sc_aead_encrypt(struct aead_request *req)
{
	struct crypto_aead *tfm = crypto_aead_reqtfm(req);
	struct sc_aead_ctx *ctx = crypto_aead_ctx(tfm);

	return sc_guard_aead(req, &ctx->last) ?:
	       sc_aead_crypt(tfm, req, req->iv, req->assoclen, false);
}

static int sc_aead_decrypt(struct aead_request *req)
{
	return sc_aead_crypt(crypto_aead_reqtfm(req), req, req->iv,
			     req->assoclen, true);
}

/*
 * For a template: runs its own @req with the key and tag length of @tfm, which
 * is one of ours. Only @aad_len bytes of the associated data are hashed.
 */
int sc_aead_run(struct crypto_aead *tfm, struct aead_request *req, const u8 *iv,
		unsigned int aad_len, bool decrypt)
{
	return sc_aead_crypt(tfm, req, iv, aad_len, decrypt);
}

/* Whether @alg, which may be anyone's, is one of our GCM drivers */
bool sc_aead_is_gcm(struct aead_alg *alg)
{
	return alg->encrypt == sc_aead_encrypt &&
	       sc_stream_mode(sc_alg_of(alg, aead))->is_gcm;
}

static int sc_aead_init(struct crypto_aead *tfm)
{
	struct sc_aead_ctx *ctx = crypto_aead_ctx(tfm);

	ctx->alg = sc_alg_of(crypto_aead_alg(tfm), aead);
	return 0;
}

static int sc_aead_setkey(struct crypto_aead *tfm, const u8 *key,
			  unsigned int len)
{
	struct sc_aead_ctx *ctx = crypto_aead_ctx(tfm);

	if (len != sizeof(ctx->key))
		return -EINVAL;
	memcpy(ctx->key, key, sizeof(ctx->key));
	ctx->last = (struct sc_used_iv){};
	return 0;
}

static int sc_aead_setauthsize(struct crypto_aead *tfm, unsigned int len)
{
	const struct sc_aead_ctx *ctx = crypto_aead_ctx(tfm);

	return sc_tag_len_valid(ctx->alg, len) ? 0 : -EINVAL;
}

void sc_aead_describe(struct sc_driver *driver)
{
	const struct sc_stream_cipher *cipher = driver->alg.cipher;
	struct aead_alg *alg = &driver->aead;

	alg->base.cra_ctxsize = sizeof(struct sc_aead_ctx);
	alg->ivsize = cipher->iv_len;
	alg->maxauthsize = STREAMCRYPT_TAG_SIZE;
	alg->chunksize = 1;
	alg->init = sc_aead_init;
	alg->setkey = sc_aead_setkey;
	alg->setauthsize = sc_aead_setauthsize;
	alg->encrypt = sc_aead_encrypt;
	alg->decrypt = sc_aead_decrypt;
}
