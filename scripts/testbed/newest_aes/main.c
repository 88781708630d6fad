// SPDX-License-Identifier: GPL-2.0-only
/* checkpatch-ignore: AVOID_EXTERNS */
/* Starts the parts of the module in order, and offers the single block that templates use. */
#include <crypto/aes.h>

#define DECLARE_PART(name)				\
	extern int (*const start_##name)(void);		\
	extern void (*const stop_##name)(void)

DECLARE_PART(aes);
DECLARE_PART(gf128hash);
DECLARE_PART(nh);
DECLARE_PART(aesni_intel_glue);
DECLARE_PART(hctr2);
DECLARE_PART(adiantum);

static int block_setkey(struct crypto_tfm *tfm, const u8 *key, unsigned int len)
{
	return aes_preparekey(crypto_tfm_ctx(tfm), key, len);
}

static void block_encrypt(struct crypto_tfm *tfm, u8 *dst, const u8 *src)
{
	aes_encrypt((const struct aes_key *)crypto_tfm_ctx(tfm), dst, src);
}

static void block_decrypt(struct crypto_tfm *tfm, u8 *dst, const u8 *src)
{
	aes_decrypt(crypto_tfm_ctx(tfm), dst, src);
}

static struct crypto_alg block = {
	.cra_name = "aes",
	.cra_driver_name = "aes-aesni",
	.cra_priority = 300,
	.cra_flags = CRYPTO_ALG_TYPE_CIPHER,
	.cra_blocksize = AES_BLOCK_SIZE,
	.cra_ctxsize = sizeof(struct aes_key),
	.cra_module = THIS_MODULE,
	.cra_u.cipher = {
		.cia_min_keysize = AES_MIN_KEY_SIZE,
		.cia_max_keysize = AES_MAX_KEY_SIZE,
		.cia_setkey = block_setkey,
		.cia_encrypt = block_encrypt,
		.cia_decrypt = block_decrypt,
	},
};

int __init init_module(void)
{
	int err = start_aes() ?: start_gf128hash() ?: start_nh() ?: start_aesni_intel_glue();

	if (err)
		return err;
	/* Nothing else has these names. A warning fails the guest, so nothing is undone. */
	err = crypto_register_alg(&block) ?: start_hctr2() ?: start_adiantum();
	WARN_ON(err);
	return 0;
}

void __exit cleanup_module(void)
{
	stop_adiantum();
	stop_hctr2();
	crypto_unregister_alg(&block);
	stop_aesni_intel_glue();
}

/* compat.h empties MODULE_IMPORT_NS(), whose argument has changed form. */
MODULE_INFO(import_ns, "CRYPTO_INTERNAL");
MODULE_VERSION(SOURCE_VERSION);
MODULE_DESCRIPTION("The newest kernel's AES, HCTR2 and Adiantum");
MODULE_LICENSE("GPL");
