// SPDX-License-Identifier: GPL-2.0-only
/*
 * esp(AEAD): one of our GCM AEADs in the shape that IPsec needs, as RFC 4106
 * shapes AES-GCM. A salt follows the key, and the inner IV is that salt followed
 * by the packet's 8 bytes. Those 8 also end the associated data, but are not
 * hashed.
 */
#include <linux/slab.h>

#include "core/esp.h"
#include "core/guard.h"
#include "core/stream.h"

#define ESP_IV_SIZE	8
#define MAX_INNER_IV	32

/* The SPI, a sequence number of 32 or 64 bits, and the IV */
#define ESP_ASSOCLEN		(4 + 4 + ESP_IV_SIZE)
#define ESP_ASSOCLEN_ESN	(4 + 8 + ESP_IV_SIZE)

struct esp_ctx {
	/* Holds the key, and a reference to the cipher's module. */
	struct crypto_aead *child;
	unsigned int salt_len;
	u8 salt[MAX_INNER_IV];
	struct sc_used_iv recent[SC_ESP_IVS];
};

static int esp_crypt(struct aead_request *req, bool decrypt)
{
	struct esp_ctx *ctx = crypto_aead_ctx(crypto_aead_reqtfm(req));
	u8 iv[MAX_INNER_IV];
	int err;

	if (req->assoclen != ESP_ASSOCLEN && req->assoclen != ESP_ASSOCLEN_ESN)
		return -EINVAL;
	err = decrypt ? 0 : sc_guard_esp(req, ctx->recent);
	if (err)
		return err;

	/* Both lengths are constant, so both copies are inlined. */
	memcpy(iv, ctx->salt, sizeof(iv));
	memcpy(iv + ctx->salt_len, req->iv, ESP_IV_SIZE);
	err = sc_aead_run(ctx->child, req, iv, req->assoclen - ESP_IV_SIZE,
			  decrypt);
	memzero_explicit(iv, sizeof(iv));
	return err;
}

static int esp_encrypt(struct aead_request *req)
{
	return esp_crypt(req, false);
}

static int esp_decrypt(struct aead_request *req)
{
	return esp_crypt(req, true);
}

static int esp_setkey(struct crypto_aead *tfm, const u8 *key, unsigned int len)
{
	struct esp_ctx *ctx = crypto_aead_ctx(tfm);

	if (len != STREAMCRYPT_KEY_SIZE + ctx->salt_len)
		return -EINVAL;
	memcpy(ctx->salt, key + STREAMCRYPT_KEY_SIZE, ctx->salt_len);
	memset(ctx->recent, 0, sizeof(ctx->recent));
	return crypto_aead_setkey(ctx->child, key, STREAMCRYPT_KEY_SIZE);
}

static int esp_setauthsize(struct crypto_aead *tfm, unsigned int len)
{
	struct esp_ctx *ctx = crypto_aead_ctx(tfm);

	return crypto_aead_setauthsize(ctx->child, len);
}

static int esp_init_tfm(struct crypto_aead *tfm)
{
	struct esp_ctx *ctx = crypto_aead_ctx(tfm);

	ctx->child = crypto_spawn_aead(aead_instance_ctx(aead_alg_instance(tfm)));
	if (IS_ERR(ctx->child))
		return PTR_ERR(ctx->child);
	ctx->salt_len = crypto_aead_ivsize(ctx->child) - ESP_IV_SIZE;
	return 0;
}

static void esp_exit_tfm(struct crypto_aead *tfm)
{
	struct esp_ctx *ctx = crypto_aead_ctx(tfm);

	crypto_free_aead(ctx->child);
}

static void esp_free(struct aead_instance *inst)
{
	crypto_drop_aead(aead_instance_ctx(inst));
	kfree(inst);
}

static int esp_describe(struct aead_instance *inst, struct aead_alg *inner)
{
	struct aead_alg *alg = &inst->alg;

	/* sc_aead_run() takes only our own drivers, and the format is defined only for GCM. */
	if (!sc_aead_is_gcm(inner) || inner->ivsize > MAX_INNER_IV)
		return -EINVAL;

	alg->base.cra_priority = inner->base.cra_priority;
	alg->base.cra_blocksize = 1;
	alg->base.cra_ctxsize = sizeof(struct esp_ctx);
	alg->ivsize = ESP_IV_SIZE;
	alg->maxauthsize = inner->maxauthsize;
	alg->chunksize = inner->chunksize;
	alg->init = esp_init_tfm;
	alg->exit = esp_exit_tfm;
	alg->setkey = esp_setkey;
	alg->setauthsize = esp_setauthsize;
	alg->encrypt = esp_encrypt;
	alg->decrypt = esp_decrypt;
	return crypto_inst_setname(aead_crypto_instance(inst), "esp", &inner->base);
}

static int esp_create(struct crypto_template *tmpl, struct rtattr **tb)
{
	struct crypto_aead_spawn *spawn;
	struct aead_instance *inst;
	u32 mask;
	int err;

	err = crypto_check_attr_type(tb, CRYPTO_ALG_TYPE_AEAD, &mask);
	if (err)
		return err;

	inst = kzalloc(sizeof(*inst) + sizeof(*spawn), GFP_KERNEL);
	if (!inst)
		return -ENOMEM;
	inst->free = esp_free;
	spawn = aead_instance_ctx(inst);

	/*
	 * Any user can create cryptd() or pcrypt() of one of our AEADs. That takes
	 * over its name, but is asynchronous, which our own drivers never are.
	 */
	mask |= CRYPTO_ALG_ASYNC;
	err = crypto_grab_aead(spawn, aead_crypto_instance(inst),
			       crypto_attr_alg_name(tb[1]), 0, mask) ?:
	      esp_describe(inst, crypto_spawn_aead_alg(spawn)) ?:
	      aead_register_instance(tmpl, inst);
	if (err)
		esp_free(inst);
	return err;
}

struct crypto_template sc_esp_template = {
	.name = "esp",
	.create = esp_create,
	.module = THIS_MODULE,
};
