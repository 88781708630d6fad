/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef _SC_FAMILIES_TWINKLE_IMPLS_H
#define _SC_FAMILIES_TWINKLE_IMPLS_H

#include "generic/level.h"
#include "generic/twinkle/twinkle.h"

/* The code at each level, or NULL. It holds only the C until twinkle_find_impls() has run. */
extern const struct twinkle_impl *twinkle_impls[SC_LEVELS];

void twinkle_find_impls(void);

#endif
