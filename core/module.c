// SPDX-License-Identifier: GPL-2.0-only
#define pr_fmt(fmt) KBUILD_MODNAME ": " fmt

#include <linux/module.h>

#include "core/driver.h"
#include "core/esp.h"
#include "core/version.h"

const char sc_core_version[] = SC_VERSION;
EXPORT_SYMBOL_GPL(sc_core_version);

static int __init streamcrypt_module_init(void)
{
	struct streamcrypt_alg best = { .level = __fls(sc_cpu_levels(false)) };
	/* First, because in FIPS mode registering from an unsigned module panics. */
	int err = sc_check_fips(KBUILD_MODNAME) ?:
		  crypto_register_template(&sc_esp_template);

	if (err)
		return err;
	if (sc_alg_demoted(&best, sc_cpu_avoids_zmm()))
		best.level = SC_AVX2;
	pr_info("version %s, level %s, self-tests run as each family loads\n",
		sc_core_version, sc_level_name(best.level));
	return 0;
}
module_init(streamcrypt_module_init);

static void __exit streamcrypt_module_exit(void)
{
	crypto_unregister_template(&sc_esp_template);
}
module_exit(streamcrypt_module_exit);

MODULE_DESCRIPTION("Modes, request handling and self-tests for the streamcrypt ciphers");
MODULE_LICENSE("GPL");
MODULE_VERSION(SC_VERSION);
MODULE_ALIAS_CRYPTO("esp");
