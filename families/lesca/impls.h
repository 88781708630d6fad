/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef _SC_FAMILIES_LESCA_IMPLS_H
#define _SC_FAMILIES_LESCA_IMPLS_H

#include "generic/lesca.h"
#include "generic/level.h"

/* The code at each level, or NULL */
extern lesca_steps_fn * const lesca_impls[SC_LEVELS];

#endif
