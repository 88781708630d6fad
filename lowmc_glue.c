// SPDX-License-Identifier: GPL-2.0-only
/* lowmc.ko: the nine LowMC instances. */
#include <sc/module.h>

#include "families/lowmc/lowmc.h"
#include "families/lowmc/vectors.h"

#define LOWMC_ALG(prefix, inst, mode)						\
	SC_ALG(prefix##_##inst, #prefix "(" #inst ")", #prefix "-" #inst, mode,	\
	       &(inst), inst##_kat)

LOWMC_ALG(ecb, lowmc_128_30_20, lowmc_one_way_mode);
LOWMC_ALG(ecb, lowmc_192_30_30, lowmc_one_way_mode);
LOWMC_ALG(ecb, lowmc_256_30_38, lowmc_one_way_mode);
LOWMC_ALG(ecb, lowmc_128_3_182, lowmc_one_way_mode);
LOWMC_ALG(ecb, lowmc_192_3_284, lowmc_one_way_mode);
LOWMC_ALG(ecb, lowmc_256_3_363, lowmc_one_way_mode);
LOWMC_ALG(ecb, lowmc_128_3_287, lowmc_ecb_mode);
LOWMC_ALG(ecb, lowmc_192_3_413, lowmc_ecb_mode);
LOWMC_ALG(ecb, lowmc_256_3_537, lowmc_ecb_mode);
LOWMC_ALG(ctr, lowmc_128_3_287, lowmc_ctr_mode.mode);
LOWMC_ALG(ctr, lowmc_192_3_413, lowmc_ctr_mode.mode);
LOWMC_ALG(ctr, lowmc_256_3_537, lowmc_ctr_mode.mode);

/* The crypto API allows a bare cipher 16-byte blocks at most. */
SC_ALG(bare_lowmc_128_3_287, "lowmc_128_3_287", "lowmc_128_3_287", lowmc_cipher_mode,
	&lowmc_128_3_287, lowmc_128_3_287_kat);

struct streamcrypt_alg *const lowmc_algs[] = {
	&ecb_lowmc_128_30_20,
	&ecb_lowmc_192_30_30,
	&ecb_lowmc_256_30_38,
	&ecb_lowmc_128_3_182,
	&ecb_lowmc_192_3_284,
	&ecb_lowmc_256_3_363,
	&ecb_lowmc_128_3_287,
	&ecb_lowmc_192_3_413,
	&ecb_lowmc_256_3_537,
	&ctr_lowmc_128_3_287,
	&ctr_lowmc_192_3_413,
	&ctr_lowmc_256_3_537,
	&bare_lowmc_128_3_287,
};

SC_MODULE(lowmc_algs, .setup = lowmc_module_setup, .tested = lowmc_choose_library_level,
	  .teardown = lowmc_module_teardown);

MODULE_DESCRIPTION("LowMC block ciphers, with reduced round keys and compact layers");
MODULE_LICENSE("GPL");
