// SPDX-License-Identifier: GPL-2.0-only
/* One way to call an skcipher or an AEAD. */
#include <linux/slab.h>

#include "fixture.h"

/* The mask admits synchronous drivers only. */
int sc_transform_alloc(struct transform *tfm, const struct sc_test_alg *alg,
		       const char *name)
{
	if (alg->tag.max) {
		struct crypto_aead *aead = crypto_alloc_aead(name, 0, CRYPTO_ALG_ASYNC);

		if (IS_ERR(aead))
			return PTR_ERR(aead);
		tfm->aead = aead;
		tfm->base = crypto_aead_tfm(aead);
	} else {
		struct crypto_skcipher *skcipher =
			crypto_alloc_skcipher(name, 0, CRYPTO_ALG_ASYNC);

		if (IS_ERR(skcipher))
			return PTR_ERR(skcipher);
		tfm->skcipher = skcipher;
		tfm->base = crypto_skcipher_tfm(skcipher);
	}
	return 0;
}

void sc_transform_free(struct transform *tfm)
{
	if (tfm->aead)
		crypto_free_aead(tfm->aead);
	if (tfm->skcipher)
		crypto_free_skcipher(tfm->skcipher);
	memset(tfm, 0, sizeof(*tfm));
}

int sc_transform_setkey(struct transform *tfm, const u8 *key, unsigned int len)
{
	return tfm->aead ? crypto_aead_setkey(tfm->aead, key, len) :
			   crypto_skcipher_setkey(tfm->skcipher, key, len);
}

/* A request of its exact size lets KASAN see a driver overrun the context. */
int sc_request_alloc(struct any_request *req, struct transform *tfm)
{
	gfp_t gfp = in_task() ? GFP_KERNEL : GFP_ATOMIC;

	req->aead = tfm->aead ? aead_request_alloc(tfm->aead, gfp) : NULL;
	req->skcipher = tfm->aead ? NULL : skcipher_request_alloc(tfm->skcipher, gfp);
	return req->aead || req->skcipher ? 0 : -ENOMEM;
}

void sc_request_free(struct any_request *req)
{
	aead_request_free(req->aead);
	skcipher_request_free(req->skcipher);
}

void sc_request_set(struct any_request *req, const struct call *call)
{
	u32 flags = call->may_sleep ? CRYPTO_TFM_REQ_MAY_SLEEP : 0;

	req->decrypt = call->decrypt;
	if (req->aead) {
		aead_request_set_callback(req->aead, flags, NULL, NULL);
		aead_request_set_ad(req->aead, call->aad_len);
		aead_request_set_crypt(req->aead, call->src, call->dst, call->crypt_len,
				       call->iv);
	} else {
		skcipher_request_set_callback(req->skcipher, flags, NULL, NULL);
		skcipher_request_set_crypt(req->skcipher, call->src, call->dst,
					   call->crypt_len, call->iv);
	}
}

int sc_request_run(struct any_request *req)
{
	if (req->aead)
		return req->decrypt ? crypto_aead_decrypt(req->aead) :
				      crypto_aead_encrypt(req->aead);
	return req->decrypt ? crypto_skcipher_decrypt(req->skcipher) :
			      crypto_skcipher_encrypt(req->skcipher);
}

int sc_transform_call(struct transform *tfm, const struct call *call)
{
	struct any_request req;
	int err = sc_request_alloc(&req, tfm);

	if (err)
		return err;
	sc_request_set(&req, call);
	err = sc_request_run(&req);
	sc_request_free(&req);
	return err;
}
