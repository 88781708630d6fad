/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef _SC_FAMILIES_LOWMC_IMPLS_H
#define _SC_FAMILIES_LOWMC_IMPLS_H

#include "generic/level.h"
#include "generic/lowmc/sliced.h"

/* The code at each level, or NULL. Run lowmc_find_impls() before using any but the C. */
extern const struct lowmc_impl *lowmc_impls[SC_LEVELS];

void lowmc_find_impls(void);

#endif
