// SPDX-License-Identifier: GPL-2.0-only
/* Twinkle's AEADs, pointer tag and counter mode in the crypto API. */
#include <linux/unaligned.h>

#include "core/guard.h"
#include "families/twinkle/twinkle.h"

static bool exists(const struct streamcrypt_alg *alg)
{
	return twinkle_impls[alg->level];
}

#define MODE(kind, fn) \
	{ .type = kind, .exists = exists, .selftest = twinkle_selftest, .describe = fn }

static int ae_setkey(struct crypto_aead *tfm, const u8 *key, unsigned int len)
{
	return twinkle_setkey(crypto_aead_ctx(tfm), sc_alg_of(crypto_aead_alg(tfm), aead),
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

	return twinkle_run_lines(key, &line, 1, seal ? TWINKLE_SEAL : TWINKLE_OPEN);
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
	return sc_guard_whole(req, req->dst, req->cryptlen) ?: ae_crypt(req, true);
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

const struct sc_mode twinkle_ae_mode = MODE(SC_AEAD, ae_describe);

/* After too much input, @len stays above the size of @input, so that pa_final() fails too. */
struct pa_desc {
	u8 input[TWINKLE_IV_SIZE];
	u8 len;
};

static int pa_setkey(struct crypto_shash *tfm, const u8 *key, unsigned int len)
{
	return twinkle_setkey(crypto_shash_ctx(tfm), sc_alg_of(crypto_shash_alg(tfm), shash),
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

const struct sc_mode twinkle_pa_mode = MODE(SC_SHASH, pa_describe);

static void ctr_describe(struct sc_driver *driver)
{
	sc_ctr_describe(driver, TWINKLE_KEY_SIZE, TWINKLE_IV_SIZE);
}

const struct sc_ctr_mode twinkle_ctr_mode = {
	.mode = MODE(SC_SKCIPHER, ctr_describe),
	.key_size = sizeof(struct twinkle_key),
	.block_size = TWINKLE_BLOCK_SIZE,
	.expand = twinkle_expand_key,
	.xor = twinkle_ctr_xor,
};
