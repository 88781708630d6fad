// SPDX-License-Identifier: GPL-2.0-only
/* checkpatch-ignore: COMPLEX_MACRO MACRO_ARG_UNUSED TRAILING_SEMICOLON */
/* lowmc.ko: the nine LowMC instances. */
#include <sc/module.h>

#include "families/lowmc/lowmc.h"
#include "families/lowmc/vectors.h"

#define LOWMC_ALG(prefix, inst, mode)						\
	SC_ALG(prefix##_##inst, #prefix "(" #inst ")", #prefix "-" #inst, mode,	\
	       &(inst), inst##_kat)

#define DEFINE_ECB(n, s, r, d)	LOWMC_ALG(ecb, lowmc_##n##_##s##_##r, lowmc_ecb_mode);
#define DEFINE_CTR(n, s, r, d)	LOWMC_ALG(ctr, lowmc_##n##_##s##_##r, lowmc_ctr_mode.mode);
#define LIST_ECB(n, s, r, d)	&ecb_lowmc_##n##_##s##_##r,
#define LIST_CTR(n, s, r, d)	&ctr_lowmc_##n##_##s##_##r,

LOWMC_INSTANCES(DEFINE_ECB)
LOWMC_DATA_INSTANCES(DEFINE_CTR)

/* The crypto API limits a single-block cipher to 16-byte blocks, so only this one fits. */
SC_ALG(bare_lowmc_128_3_287, "lowmc_128_3_287", "lowmc_128_3_287", lowmc_cipher_mode,
	&lowmc_128_3_287, lowmc_128_3_287_kat);

struct streamcrypt_alg *const lowmc_algs[] = {
	LOWMC_INSTANCES(LIST_ECB)
	LOWMC_DATA_INSTANCES(LIST_CTR)
	&bare_lowmc_128_3_287,
};

SC_MODULE(lowmc_algs, .setup = lowmc_module_setup, .teardown = lowmc_module_teardown);

MODULE_DESCRIPTION("LowMC block ciphers, with reduced round keys and compact layers");
MODULE_LICENSE("GPL");
