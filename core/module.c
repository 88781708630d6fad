// SPDX-License-Identifier: GPL-2.0-only
#define pr_fmt(fmt) KBUILD_MODNAME ": " fmt

#include <linux/fips.h>
#include <linux/module.h>

#include "core/esp.h"

static int __init streamcrypt_module_init(void)
{
	/* First, because in FIPS mode registering from an unsigned module panics. */
	if (fips_enabled) {
		pr_err("no algorithm here is FIPS-approved; boot without fips=1 to use them\n");
		return -EPERM;
	}
	return crypto_register_template(&sc_esp_template);
}
module_init(streamcrypt_module_init);

static void __exit streamcrypt_module_exit(void)
{
	crypto_unregister_template(&sc_esp_template);
}
module_exit(streamcrypt_module_exit);

MODULE_DESCRIPTION("Modes, request handling and self-tests for the streamcrypt ciphers");
MODULE_LICENSE("GPL");
MODULE_ALIAS_CRYPTO("esp");
