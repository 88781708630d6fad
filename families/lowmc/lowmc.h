/* SPDX-License-Identifier: GPL-2.0-only */
/* What lowmc.ko's drivers and its library calls are both made of. */
#ifndef _SC_FAMILIES_LOWMC_LOWMC_H
#define _SC_FAMILIES_LOWMC_LOWMC_H

#include "core/ctr.h"
#include "modes/walk.h"
#include "generic/lowmc/sliced.h"

/* NULL at a level that has no code */
extern const struct lowmc_impl *const lowmc_impls[SC_LEVELS];

/* The best level that passed every self-test */
extern enum sc_level lowmc_library_level;

int lowmc_crypt_init(void);
void lowmc_crypt_exit(void);

void lowmc_expand(struct lowmc_key *key, const struct lowmc_instance *inst,
		  const u8 *raw, enum sc_level level);
void lowmc_ecb(const struct lowmc_key *key, enum sc_level level,
	       struct sc_cursor dst, struct sc_cursor src, size_t len,
	       bool decrypt, bool may_sleep);
void lowmc_ecb_flat(const struct lowmc_key *key, enum sc_level level, u8 *dst,
		    const u8 *src, size_t nblocks, bool decrypt);
sc_ctr_xor_fn lowmc_ctr_xor;

#endif
