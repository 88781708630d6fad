/* SPDX-License-Identifier: GPL-2.0-only */
/* What the files of lowmc.ko share. */
#ifndef _SC_FAMILIES_LOWMC_LOWMC_H
#define _SC_FAMILIES_LOWMC_LOWMC_H

#include "core/ctr.h"
#include "families/common.h"
#include "families/lowmc/impls.h"

/* lowmc_glue.c. Each has a &struct lowmc_instance as its cipher. */
#define LOWMC_ALGS	13
extern struct streamcrypt_alg *const lowmc_algs[LOWMC_ALGS];

/* crypt.c */
int lowmc_module_setup(void);
void lowmc_module_teardown(void);
void lowmc_expand(void *key, const struct streamcrypt_alg *alg, const u8 *raw);
void lowmc_ecb(const struct lowmc_key *key, enum sc_level level,
	       struct sc_cursor dst, struct sc_cursor src, size_t len,
	       bool decrypt, bool may_sleep);
void lowmc_ecb_flat(const struct lowmc_key *key, enum sc_level level, u8 *dst,
		    const u8 *src, size_t nblocks, bool decrypt);
sc_ctr_xor_fn lowmc_ctr_xor;

/* requests.c */
extern const struct sc_mode lowmc_ecb_mode, lowmc_cipher_mode;
extern const struct sc_ctr_mode lowmc_ctr_mode;

/* selftest.c */
int lowmc_selftest(const struct streamcrypt_alg *alg);

static inline unsigned int lowmc_block_size(const struct streamcrypt_alg *alg)
{
	const struct lowmc_instance *inst = alg->cipher;

	return inst->n / 8;
}

#endif
