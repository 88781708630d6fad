// SPDX-License-Identifier: GPL-2.0-only
/* checkpatch-ignore: COMPLEX_MACRO TRAILING_SEMICOLON MACRO_ARG_UNUSED */
/* lowmc.ko: the drivers of the nine LowMC instances. */
#include <linux/slab.h>
#include <sc/module.h>

#include "families/lowmc/lowmc.h"
#include "families/lowmc/vectors.h"

static bool exists(const struct streamcrypt_alg *alg)
{
#ifdef SC_X86
	/* Only a virtual CPU could lack it. */
	if (alg->level != SC_GENERIC && !boot_cpu_has(X86_FEATURE_POPCNT))
		return false;
#endif
	return lowmc_impls[alg->level];
}

static unsigned int block_size(const struct streamcrypt_alg *alg)
{
	const struct lowmc_instance *inst = alg->cipher;

	return inst->n / 8;
}

struct selftest {
	struct lowmc_key key;
	u8 text[LOWMC_MAX_LANES * LOWMC_MAX_BYTES];
};

static bool blocks_pass(const struct streamcrypt_alg *alg, struct selftest *t,
			unsigned int count, bool decrypt)
{
	const u8 *in = decrypt ? alg->kat->ciphertext : alg->kat->plaintext;
	const u8 *out = decrypt ? alg->kat->plaintext : alg->kat->ciphertext;
	const unsigned int bytes = block_size(alg);
	bool pass = true;

	for (unsigned int i = 0; i < count; i++)
		memcpy(t->text + i * bytes, in, bytes);
	lowmc_ecb_flat(&t->key, alg->level, t->text, t->text, count, decrypt);
	for (unsigned int i = 0; i < count; i++)
		pass &= !memcmp(t->text + i * bytes, out, bytes);
	return pass;
}

/* Started just before the known plaintext, the keystream must hold its answer. */
static noinline bool ctr_passes(const struct streamcrypt_alg *alg,
				struct selftest *t)
{
	const unsigned int bytes = block_size(alg);
	struct sc_ctr_position at = { .skip = bytes - 1 };
	struct sc_simd simd __uninitialized;

	memcpy(at.counter, alg->kat->plaintext, bytes);
	for (int i = bytes - 1; i >= 0 && !at.counter[i]--; i--)
		;
	memset(t->text, 0, 1 + bytes);
	sc_simd_begin(&simd, alg->level, false);
	lowmc_ctr_xor(&t->key, simd.level, t->text, t->text, 1 + bytes, &at);
	sc_simd_end(&simd);
	return !memcmp(t->text + 1, alg->kat->ciphertext, bytes);
}

static const struct sc_mode ctr_mode;

/* Tries the known answer alone, and in every lane of every kernel. */
static int selftest(const struct streamcrypt_alg *alg)
{
	const struct lowmc_instance *inst = alg->cipher;
	const struct lowmc_kernel *k = lowmc_impls[alg->level]->kernel;
	struct selftest *t = kmalloc(sizeof(*t), GFP_KERNEL);
	bool pass;

	if (!t)
		return -ENOMEM;
	lowmc_expand(&t->key, inst, alg->kat->key, alg->level);
	pass = blocks_pass(alg, t, 1, false) && blocks_pass(alg, t, 1, true);
	for (; pass && k && inst->sliced; k = k->narrower)
		pass = blocks_pass(alg, t, k->lanes, false) &&
		       blocks_pass(alg, t, k->lanes, true);
	if (pass && alg->mode == &ctr_mode)
		pass = ctr_passes(alg, t);
	kfree(t);
	return pass ? 0 : -EBADMSG;
}

static const struct streamcrypt_alg *skcipher_alg(struct crypto_skcipher *tfm)
{
	return sc_alg_of(crypto_skcipher_alg(tfm), skcipher);
}

/* The crypto API checks a key's length, and wipes a context as it frees it. */
static int ecb_setkey(struct crypto_skcipher *tfm, const u8 *raw,
		      unsigned int len)
{
	const struct streamcrypt_alg *alg = skcipher_alg(tfm);

	lowmc_expand(crypto_skcipher_ctx(tfm), alg->cipher, raw, alg->level);
	return 0;
}

static const struct sc_mode one_way_mode;

static int ecb_crypt(struct skcipher_request *req, bool decrypt)
{
	struct crypto_skcipher *tfm = crypto_skcipher_reqtfm(req);
	const struct streamcrypt_alg *alg = skcipher_alg(tfm);

	if (req->cryptlen % block_size(alg))
		return -EINVAL;
	/* With d = 1 the security claim ends at two blocks for a key. */
	if (alg->mode == &one_way_mode && req->cryptlen > 2 * block_size(alg))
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

	alg->base.cra_blocksize = block_size(&driver->alg);
	alg->base.cra_ctxsize = sizeof(struct lowmc_key);
	alg->min_keysize = block_size(&driver->alg);
	alg->max_keysize = block_size(&driver->alg);
	alg->setkey = ecb_setkey;
	alg->encrypt = ecb_encrypt;
	alg->decrypt = ecb_decrypt;
}

static int ctr_setkey(struct crypto_skcipher *tfm, const u8 *raw,
		      unsigned int len)
{
	struct sc_skcipher_ctx *ctx = crypto_skcipher_ctx(tfm);

	lowmc_expand((struct lowmc_key *)ctx->key, ctx->alg->cipher, raw,
		     ctx->alg->level);
	sc_tickets_revoke(ctx->tickets);
	return 0;
}

static int ctr_crypt(struct skcipher_request *req)
{
	return sc_ctr_crypt(req, crypto_skcipher_ivsize(crypto_skcipher_reqtfm(req)),
			    lowmc_ctr_xor);
}

static void ctr_describe(struct sc_driver *driver)
{
	const unsigned int bytes = block_size(&driver->alg);

	sc_skcipher_describe(driver, bytes, bytes, ctr_crypt);
	driver->skcipher.base.cra_ctxsize = sizeof(struct sc_skcipher_ctx) +
					    sizeof(struct lowmc_key);
	driver->skcipher.setkey = ctr_setkey;
}

static const struct streamcrypt_alg *cipher_alg(struct crypto_tfm *tfm)
{
	return sc_alg_of(tfm->__crt_alg, cipher);
}

static int cipher_setkey(struct crypto_tfm *tfm, const u8 *raw,
			 unsigned int len)
{
	const struct streamcrypt_alg *alg = cipher_alg(tfm);

	lowmc_expand(crypto_tfm_ctx(tfm), alg->cipher, raw, alg->level);
	return 0;
}

/* Nothing stops the user of a bare cipher from skipping setkey. */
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
	alg->cra_blocksize = block_size(&driver->alg);
	alg->cra_ctxsize = sizeof(struct lowmc_key);
	alg->cra_cipher = (struct cipher_alg){
		.cia_min_keysize = alg->cra_blocksize,
		.cia_max_keysize = alg->cra_blocksize,
		.cia_setkey = cipher_setkey,
		.cia_encrypt = cipher_encrypt,
		.cia_decrypt = cipher_decrypt,
	};
}

#define MODE(name, api_type, describe_fn)				\
	static const struct sc_mode name = {				\
		.type = api_type,					\
		.exists = exists,					\
		.selftest = selftest,					\
		.describe = describe_fn,				\
	}

MODE(one_way_mode, SC_SKCIPHER, ecb_describe);
MODE(ecb_mode, SC_SKCIPHER, ecb_describe);
MODE(ctr_mode, SC_SKCIPHER, ctr_describe);
MODE(cipher_mode, SC_CIPHER, cipher_describe);

#define ALG(alg_name, alg_mode, inst)					\
	&(struct streamcrypt_alg){					\
		.name = alg_name,					\
		.mode = &(alg_mode),					\
		.cipher = &(inst),					\
		.kat = &inst##_kat,					\
	}

/* The crypto API allows a bare cipher 16-byte blocks at most. */
static struct streamcrypt_alg *const lowmc_algs[] = {
	ALG("ecb(lowmc_128_30_20)", one_way_mode, lowmc_128_30_20),
	ALG("ecb(lowmc_192_30_30)", one_way_mode, lowmc_192_30_30),
	ALG("ecb(lowmc_256_30_38)", one_way_mode, lowmc_256_30_38),
	ALG("ecb(lowmc_128_3_182)", one_way_mode, lowmc_128_3_182),
	ALG("ecb(lowmc_192_3_284)", one_way_mode, lowmc_192_3_284),
	ALG("ecb(lowmc_256_3_363)", one_way_mode, lowmc_256_3_363),
	ALG("ecb(lowmc_128_3_287)", ecb_mode, lowmc_128_3_287),
	ALG("ecb(lowmc_192_3_413)", ecb_mode, lowmc_192_3_413),
	ALG("ecb(lowmc_256_3_537)", ecb_mode, lowmc_256_3_537),
	ALG("ctr(lowmc_128_3_287)", ctr_mode, lowmc_128_3_287),
	ALG("ctr(lowmc_192_3_413)", ctr_mode, lowmc_192_3_413),
	ALG("ctr(lowmc_256_3_537)", ctr_mode, lowmc_256_3_537),
	ALG("lowmc_128_3_287", cipher_mode, lowmc_128_3_287),
};

#define MODE_ALIASES(mode, name)	SC_ALIASES(mode "(" name ")", mode "-" name)
#define ECB_ALIASES(n, s, r, d)		MODE_ALIASES("ecb", "lowmc_" #n "_" #s "_" #r);
#define CTR_ALIASES(n, s, r, d)		MODE_ALIASES("ctr", "lowmc_" #n "_" #s "_" #r);

LOWMC_INSTANCES(ECB_ALIASES)
LOWMC_DATA_INSTANCES(CTR_ALIASES)
SC_ALIASES("lowmc_128_3_287", "lowmc_128_3_287");

static void choose_library_level(void)
{
	/* A sampled instance has no known answer, so all must agree. */
	lowmc_library_level = lowmc_algs[0]->level;
	for (size_t i = 0; i < ARRAY_SIZE(lowmc_algs); i++)
		if (lowmc_algs[i]->level != lowmc_library_level)
			lowmc_library_level = SC_GENERIC;
}

SC_MODULE(lowmc_algs, .setup = lowmc_crypt_init, .tested = choose_library_level,
	  .teardown = lowmc_crypt_exit);

MODULE_DESCRIPTION("LowMC block ciphers, with reduced round keys and compact layers");
MODULE_LICENSE("GPL");
