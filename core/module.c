// SPDX-License-Identifier: GPL-2.0-only
#include <linux/module.h>

#include "core/driver.h"
#include "core/esp.h"

static int __init streamcrypt_module_init(void)
{
	/* First, because in FIPS mode registering from an unsigned module panics. */
	return sc_check_fips() ?: crypto_register_template(&sc_esp_template);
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
