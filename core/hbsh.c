// SPDX-License-Identifier: GPL-2.0-only
/* HBSH's requests. Each must be a whole message, so no state lasts from one to the next. */
#include "core/guard.h"
#include "core/stream.h"
#include "modes/hbsh.h"

/* The crypto API has checked the length, and wipes the context itself. */
static int hbsh_setkey(struct crypto_skcipher *tfm, const u8 *key, unsigned int len)
{
	sc_hbsh_setkey(crypto_skcipher_ctx(tfm),
		       sc_alg_of(crypto_skcipher_alg(tfm), skcipher), key);
	return 0;
}

static int hbsh_request(struct skcipher_request *req, bool decrypt)
{
	struct sc_message m __uninitialized;

	/* The guard comes first because it logs why. AF_ALG's requests may always sleep. */
	if ((sc_may_sleep(&req->base) && sc_guard_whole(req, req->dst, req->cryptlen)) ||
	    req->base.flags & SC_REQ_PIECE)
		return -EINVAL;
	sc_message_set_lists(&m, req->src, req->dst);
	return sc_hbsh_run(crypto_skcipher_ctx(crypto_skcipher_reqtfm(req)), &m, req->cryptlen,
			   req->iv, decrypt, sc_may_sleep(&req->base));
}

static int hbsh_encrypt(struct skcipher_request *req)
{
	return hbsh_request(req, false);
}

static int hbsh_decrypt(struct skcipher_request *req)
{
	return hbsh_request(req, true);
}

void sc_hbsh_describe(struct sc_driver *driver)
{
	struct skcipher_alg *alg = &driver->skcipher;

	/* As for Adiantum and HCTR2, this is the shortest message; any longer one works. */
	alg->base.cra_blocksize = SC_HBSH_BLOCK;
	alg->base.cra_ctxsize = sizeof(struct sc_hbsh_key);
	alg->min_keysize = STREAMCRYPT_KEY_SIZE;
	alg->max_keysize = STREAMCRYPT_KEY_SIZE;
	alg->ivsize = STREAMCRYPT_HBSH_TWEAK_SIZE;
	alg->setkey = hbsh_setkey;
	alg->encrypt = hbsh_encrypt;
	alg->decrypt = hbsh_decrypt;
}
