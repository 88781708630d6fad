// SPDX-License-Identifier: GPL-2.0-only
/* twinkle.ko: Twinkle's six AEADs, its pointer tag and counter mode, in the crypto API. */
#include <linux/unaligned.h>
#include <sc/module.h>

#include "core/ctr.h"
#include "modes/walk.h"
#include "families/twinkle/twinkle.h"
#include "vectors/ctr-twinkle128.gen.h"
#include "vectors/ctr-twinkle256.gen.h"
#include "vectors/twinkle-ae-1024a.gen.h"
#include "vectors/twinkle-ae-1024b.gen.h"
#include "vectors/twinkle-ae-1024c.gen.h"
#include "vectors/twinkle-ae-512a.gen.h"
#include "vectors/twinkle-ae-512b.gen.h"
#include "vectors/twinkle-ae-512c.gen.h"
#include "vectors/twinkle-pa.gen.h"

static int ae_setkey(struct crypto_aead *tfm, const u8 *key, unsigned int len)
{
	return twinkle_set_ae_key(crypto_aead_ctx(tfm), sc_alg_of(crypto_aead_alg(tfm), aead),
				  key, len);
}

static int ae_setauthsize(struct crypto_aead *tfm, unsigned int len)
{
	return len == crypto_aead_maxauthsize(tfm) ? 0 : -EINVAL;
}

/* The tag follows the ciphertext, which is in @dst when sealing and in @src when opening. */
static int ae_flat(const struct twinkle_ae_key *key, u8 *dst, u8 *src, const u8 *iv, bool seal)
{
	u64 version = get_unaligned_le64(iv + 8);
	struct twinkle_lines line = {
		.dst = dst, .src = src, .new_tags = (seal ? dst : src) + key->line_size,
		.address = get_unaligned_le64(iv), .versions = &version,
	};

	return twinkle_run_lines(key, &line, 1, seal);
}

static int ae_crypt(struct aead_request *req, bool seal)
{
	const struct twinkle_ae_key *key = crypto_aead_ctx(crypto_aead_reqtfm(req));
	unsigned int in_len = key->line_size + (seal ? 0 : key->tag_size);
	unsigned int out_len = key->line_size + (seal ? key->tag_size : 0);
	u8 buf[TWINKLE_MAX_LINE_SIZE + TWINKLE_MAX_TAG_SIZE] __uninitialized;
	struct sc_cursor dst, src;
	int err;

	if (req->assoclen || req->cryptlen != in_len)
		return -EINVAL;

	dst = sc_cursor_sg(req->dst);
	src = sc_cursor_sg(req->src);
	if (sc_cursor_direct(&src) >= in_len && sc_cursor_direct(&dst) >= out_len) {
		err = ae_flat(key, dst.addr, src.addr, req->iv, seal);
		sc_cursor_wrote(&dst, out_len);
	} else {
		sc_cursor_read(&src, buf, in_len);
		err = ae_flat(key, buf, buf, req->iv, seal);
		sc_cursor_write(&dst, buf, out_len);
		memzero_explicit(buf, sizeof(buf));
	}
	return err;
}

static int ae_encrypt(struct aead_request *req)
{
	return ae_crypt(req, true);
}

static int ae_decrypt(struct aead_request *req)
{
	return ae_crypt(req, false);
}

static void ae_describe(struct sc_driver *driver)
{
	const struct twinkle_params *params = driver->alg.cipher;
	struct aead_alg *alg = &driver->aead;

	alg->base.cra_ctxsize = sizeof(struct twinkle_ae_key);
	alg->ivsize = TWINKLE_IV_SIZE;
	alg->maxauthsize = params->tag_size;
	alg->setkey = ae_setkey;
	alg->setauthsize = ae_setauthsize;
	alg->encrypt = ae_encrypt;
	alg->decrypt = ae_decrypt;
}

static const struct sc_mode ae_mode = {
	.type = SC_AEAD,
	.exists = twinkle_exists,
	.selftest = twinkle_ae_selftest,
	.describe = ae_describe,
};

/* @len goes beyond the input's size, and stays there, once too much has come. */
struct pa_desc {
	u8 input[TWINKLE_IV_SIZE];
	u8 len;
};

static int pa_setkey(struct crypto_shash *tfm, const u8 *key, unsigned int len)
{
	return twinkle_set_prf_key(crypto_shash_ctx(tfm), sc_alg_of(crypto_shash_alg(tfm), shash),
				   key, len);
}

static int pa_init(struct shash_desc *desc)
{
	memset(shash_desc_ctx(desc), 0, sizeof(struct pa_desc));
	return 0;
}

static int pa_update(struct shash_desc *desc, const u8 *data, unsigned int len)
{
	struct pa_desc *d = shash_desc_ctx(desc);

	if ((u64)d->len + len > sizeof(d->input)) {
		d->len = U8_MAX;
		return -EINVAL;
	}
	memcpy(d->input + d->len, data, len);
	d->len += len;
	return 0;
}

static int pa_digest(struct shash_desc *desc, const u8 *data, unsigned int len, u8 *out)
{
	if (len != TWINKLE_IV_SIZE)
		return -EINVAL;
	put_unaligned_le32(twinkle_pa_tag(crypto_shash_ctx(desc->tfm), get_unaligned_le64(data),
					  get_unaligned_le64(data + 8)), out);
	return 0;
}

static int pa_final(struct shash_desc *desc, u8 *out)
{
	struct pa_desc *d = shash_desc_ctx(desc);

	return pa_digest(desc, d->input, d->len, out);
}

static void pa_describe(struct sc_driver *driver)
{
	struct shash_alg *alg = &driver->shash;

	alg->base.cra_ctxsize = sizeof(struct twinkle_key);
	alg->digestsize = TWINKLE_PA_MAX_BITS / 8;
	alg->descsize = sizeof(struct pa_desc);
	alg->setkey = pa_setkey;
	alg->init = pa_init;
	alg->update = pa_update;
	alg->final = pa_final;
	alg->digest = pa_digest;
}

static const struct sc_mode pa_mode = {
	.type = SC_SHASH,
	.exists = twinkle_exists,
	.selftest = twinkle_pa_selftest,
	.describe = pa_describe,
};

static int ctr_setkey(struct crypto_skcipher *tfm, const u8 *key, unsigned int len)
{
	struct sc_skcipher_ctx *ctx = crypto_skcipher_ctx(tfm);

	sc_tickets_revoke(ctx->tickets);
	return twinkle_set_prf_key((struct twinkle_key *)ctx->key, ctx->alg, key, len);
}

static void ctr_xor(const void *key, enum sc_level level, u8 *dst, const u8 *src, size_t len,
		    const struct sc_ctr_position *from)
{
	struct twinkle_position at = {
		get_unaligned_be64(from->counter), get_unaligned_be64(from->counter + 8), from->skip
	};

	twinkle_ctr_piece(key, level, dst, src, len, &at);
}

static int ctr_crypt(struct skcipher_request *req)
{
	return sc_ctr_crypt(req, TWINKLE_BLOCK_SIZE, ctr_xor);
}

static void ctr_describe(struct sc_driver *driver)
{
	struct skcipher_alg *alg = &driver->skcipher;

	sc_skcipher_describe(driver, TWINKLE_KEY_SIZE, TWINKLE_IV_SIZE, ctr_crypt);
	alg->base.cra_ctxsize = sizeof(struct sc_skcipher_ctx) + sizeof(struct twinkle_key);
	alg->setkey = ctr_setkey;
}

static const struct sc_mode ctr_mode = {
	.type = SC_SKCIPHER,
	.exists = twinkle_exists,
	.selftest = twinkle_ctr_selftest,
	.describe = ctr_describe,
};

#define ALG(alg_name, alg_mode, alg_kat, ...)					\
	(&(struct streamcrypt_alg){						\
		.name = alg_name,						\
		.mode = &(alg_mode),						\
		.cipher = &(const struct twinkle_params){ __VA_ARGS__ },	\
		.kat = &(alg_kat),						\
	})

struct streamcrypt_alg *const twinkle_algs[TWINKLE_ALGS] = {
	[TWINKLE_512A]   = ALG("twinkle512a", ae_mode, twinkle_ae_512a_kat, TWINKLE128, 64, 8),
	[TWINKLE_512B]   = ALG("twinkle512b", ae_mode, twinkle_ae_512b_kat, TWINKLE128, 64, 16),
	[TWINKLE_512C]   = ALG("twinkle512c", ae_mode, twinkle_ae_512c_kat, TWINKLE256, 64, 16),
	[TWINKLE_1024A]  = ALG("twinkle1024a", ae_mode, twinkle_ae_1024a_kat, TWINKLE128, 128, 8),
	[TWINKLE_1024B]  = ALG("twinkle1024b", ae_mode, twinkle_ae_1024b_kat, TWINKLE128, 128, 16),
	[TWINKLE_1024C]  = ALG("twinkle1024c", ae_mode, twinkle_ae_1024c_kat, TWINKLE256, 128, 16),
	[TWINKLE_PA]     = ALG("twinkle_pa", pa_mode, twinkle_pa_kat, TWINKLE64),
	[TWINKLE_CTR128] = ALG("ctr(twinkle128)", ctr_mode, ctr_twinkle128_kat, TWINKLE128),
	[TWINKLE_CTR256] = ALG("ctr(twinkle256)", ctr_mode, ctr_twinkle256_kat, TWINKLE256),
};

SC_MODULE(twinkle_algs, .setup = twinkle_crypt_init, .teardown = twinkle_crypt_exit);

MODULE_DESCRIPTION("Twinkle cache-line AEADs, pointer tag and counter mode");
MODULE_LICENSE("GPL");
SC_ALIASES("twinkle512a", "twinkle512a");
SC_ALIASES("twinkle512b", "twinkle512b");
SC_ALIASES("twinkle512c", "twinkle512c");
SC_ALIASES("twinkle1024a", "twinkle1024a");
SC_ALIASES("twinkle1024b", "twinkle1024b");
SC_ALIASES("twinkle1024c", "twinkle1024c");
SC_ALIASES("twinkle_pa", "twinkle_pa");
SC_ALIASES("ctr(twinkle128)", "ctr-twinkle128");
SC_ALIASES("ctr(twinkle256)", "ctr-twinkle256");
