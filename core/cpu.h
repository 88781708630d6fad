/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef _SC_CORE_CPU_H
#define _SC_CORE_CPU_H

#include <linux/types.h>

#include "generic/level.h"

bool sc_cpu_has(enum sc_level level);
bool sc_cpu_has_vaes(void);
bool sc_cpu_avoids_zmm(void);

/* Returns BIT() of each level that can run; see &sc_family.needs_vaes. */
static inline unsigned int sc_cpu_levels(bool needs_vaes)
{
	unsigned int levels = 0;

	for (enum sc_level level = 0; level < SC_LEVELS; level++)
		if (level != SC_AVX2 || !needs_vaes || sc_cpu_has_vaes())
			levels |= sc_cpu_has(level) << level;
	return levels;
}

/*
 * Whether 512-bit registers lower the clock, for all that runs on the core, of
 * the Intel CPU with this EAX in CPUID's leaf 1. Linux 6.12 names these models.
 */
static inline bool sc_zmm_slows_intel(u32 signature)
{
	if ((signature >> 8 & 0xf) != 6)
		return false;
	switch ((signature >> 12 & 0xf0) | (signature >> 4 & 0xf)) {
	case 0x55:			/* Skylake servers */
	case 0x6a: case 0x6c:		/* Ice Lake servers */
	case 0x7d: case 0x7e: case 0x9d: /* the other Ice Lakes */
	case 0x8c: case 0x8d:		/* Tiger Lake */
		return true;
	default:
		return false;
	}
}

#endif
