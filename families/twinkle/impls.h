/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef _SC_FAMILIES_TWINKLE_IMPLS_H
#define _SC_FAMILIES_TWINKLE_IMPLS_H

#include <linux/kernel.h>

#include "core/cpu.h"
#include "generic/twinkle/twinkle.h"

/* NULL at a level that has no code. Only the C is there before twinkle_find_impls(). */
extern const struct twinkle_impl *twinkle_impls[SC_LEVELS];

void twinkle_find_impls(void);

/* The most states that any code for this CPU computes at once */
static inline unsigned int twinkle_widest_batch(void)
{
	unsigned int widest = 0;

	for (enum sc_level level = 0; level < SC_LEVELS; level++)
		if (twinkle_impls[level] && sc_cpu_has(level))
			widest = max(widest, twinkle_impls[level]->wide_blocks);
	return widest;
}

#endif
