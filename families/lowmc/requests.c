// SPDX-License-Identifier: GPL-2.0-only
/* LowMC in the crypto API: ECB, counter mode and the single-block cipher. */
#include "families/lowmc/lowmc.h"

static bool exists(const struct streamcrypt_alg *alg)
{
	return lowmc_impls[alg->level];
}

#define MODE(kind, fn) \
	{ .type = kind, .exists = exists, .selftest = lowmc_selftest, .describe = fn }

static const struct streamcrypt_alg *skcipher_alg(struct crypto_skcipher *tfm)
{
	return sc_alg_of(crypto_skcipher_alg(tfm), skcipher);
}

/* The crypto API checks a key's length, and wipes a context as it frees it. */
static int ecb_setkey(struct crypto_skcipher *tfm, const u8 *raw,
		      unsigned int len)
{
	lowmc_expand(crypto_skcipher_ctx(tfm), skcipher_alg(tfm), raw);
	return 0;
}

static int ecb_crypt(struct skcipher_request *req, bool decrypt)
{
	struct crypto_skcipher *tfm = crypto_skcipher_reqtfm(req);
	const struct streamcrypt_alg *alg = skcipher_alg(tfm);
	const struct lowmc_instance *inst = alg->cipher;

	if (req->cryptlen % lowmc_block_size(alg))
		return -EINVAL;
	/* An instance with d = 1 is secure for two blocks only, and has no many-blocks tables. */
	if (!inst->sliced && req->cryptlen > 2 * lowmc_block_size(alg))
		return -EINVAL;
	lowmc_ecb(crypto_skcipher_ctx(tfm), alg->level, sc_cursor_sg(req->dst),
		  sc_cursor_sg(req->src), req->cryptlen, decrypt,
		  sc_may_sleep(&req->base));
	return 0;
}

static int ecb_encrypt(struct skcipher_request *req)
{
	return ecb_crypt(req, false);
}

static int ecb_decrypt(struct skcipher_request *req)
{
	return ecb_crypt(req, true);
}

static void ecb_describe(struct sc_driver *driver)
{
	struct skcipher_alg *alg = &driver->skcipher;

	alg->base.cra_blocksize = lowmc_block_size(&driver->alg);
	alg->base.cra_ctxsize = sizeof(struct lowmc_key);
	alg->min_keysize = lowmc_block_size(&driver->alg);
	alg->max_keysize = lowmc_block_size(&driver->alg);
	alg->setkey = ecb_setkey;
	alg->encrypt = ecb_encrypt;
	alg->decrypt = ecb_decrypt;
}

const struct sc_mode lowmc_ecb_mode = MODE(SC_SKCIPHER, ecb_describe);

static void ctr_describe(struct sc_driver *driver)
{
	sc_ctr_describe(driver, lowmc_block_size(&driver->alg), lowmc_block_size(&driver->alg));
}

const struct sc_ctr_mode lowmc_ctr_mode = {
	.mode = MODE(SC_SKCIPHER, ctr_describe),
	.key_size = sizeof(struct lowmc_key),
	.expand = lowmc_expand,
	.xor = lowmc_ctr_xor,
};

static const struct streamcrypt_alg *cipher_alg(struct crypto_tfm *tfm)
{
	return sc_alg_of(tfm->__crt_alg, cipher);
}

static int cipher_setkey(struct crypto_tfm *tfm, const u8 *raw,
			 unsigned int len)
{
	lowmc_expand(crypto_tfm_ctx(tfm), cipher_alg(tfm), raw);
	return 0;
}

/* For a single-block cipher, the crypto API does not check that a key has been set. */
static void cipher_crypt(struct crypto_tfm *tfm, u8 *dst, const u8 *src,
			 bool decrypt)
{
	const struct lowmc_key *key = crypto_tfm_ctx(tfm);

	if (WARN_ON_ONCE(!key->instance))
		memset(dst, 0, crypto_tfm_alg_blocksize(tfm));
	else
		lowmc_ecb_flat(key, cipher_alg(tfm)->level, dst, src, 1, decrypt);
}

static void cipher_encrypt(struct crypto_tfm *tfm, u8 *dst, const u8 *src)
{
	cipher_crypt(tfm, dst, src, false);
}

static void cipher_decrypt(struct crypto_tfm *tfm, u8 *dst, const u8 *src)
{
	cipher_crypt(tfm, dst, src, true);
}

static void cipher_describe(struct sc_driver *driver)
{
	struct crypto_alg *alg = &driver->cipher;

	alg->cra_flags = CRYPTO_ALG_TYPE_CIPHER;
	alg->cra_blocksize = lowmc_block_size(&driver->alg);
	alg->cra_ctxsize = sizeof(struct lowmc_key);
	alg->cra_cipher = (struct cipher_alg){
		.cia_min_keysize = alg->cra_blocksize,
		.cia_max_keysize = alg->cra_blocksize,
		.cia_setkey = cipher_setkey,
		.cia_encrypt = cipher_encrypt,
		.cia_decrypt = cipher_decrypt,
	};
}

const struct sc_mode lowmc_cipher_mode = MODE(SC_CIPHER, cipher_describe);
