// SPDX-License-Identifier: GPL-2.0-only
/*
 * lesca.ko: the LESCA stream cipher, for study and benchmarks.
 *
 * 384 known bytes give away a message's whole keystream.  So the module has no
 * alias through which a request could load it, exports nothing, and loads only
 * when told that it is insecure.
 */
#include <sc/module.h>

#include "families/lesca/lesca.h"
#include "vectors/lesca.gen.h"

static struct streamcrypt_alg lesca_alg __ro_after_init = {
	.name = "lesca",
	.mode = &lesca_mode,
	.kat = &lesca_kat,
};

static struct streamcrypt_alg *const lesca_algs[] = { &lesca_alg };

SC_MODULE(lesca_algs, .setup = lesca_module_setup, .teardown = lesca_module_teardown);

MODULE_DESCRIPTION("LESCA stream cipher (broken; for study only)");
MODULE_LICENSE("GPL");
