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
int sc_transform_call(struct transform *tfm, const struct call *call)
{
	u32 flags = call->may_sleep ? CRYPTO_TFM_REQ_MAY_SLEEP : 0;
	gfp_t gfp = in_task() ? GFP_KERNEL : GFP_ATOMIC;
	int err;

	if (tfm->aead) {
		struct aead_request *req = aead_request_alloc(tfm->aead, gfp);

		if (!req)
			return -ENOMEM;
		aead_request_set_callback(req, flags, NULL, NULL);
		aead_request_set_ad(req, call->aad_len);
		aead_request_set_crypt(req, call->src, call->dst, call->crypt_len,
				       call->iv);
		err = call->decrypt ? crypto_aead_decrypt(req) : crypto_aead_encrypt(req);
		aead_request_free(req);
	} else {
		struct skcipher_request *req = skcipher_request_alloc(tfm->skcipher, gfp);

		if (!req)
			return -ENOMEM;
		skcipher_request_set_callback(req, flags, NULL, NULL);
		skcipher_request_set_crypt(req, call->src, call->dst, call->crypt_len,
					   call->iv);
		err = call->decrypt ? crypto_skcipher_decrypt(req) :
				      crypto_skcipher_encrypt(req);
		skcipher_request_free(req);
	}
	return err;
}
