// SPDX-License-Identifier: GPL-2.0-only
/* checkpatch-ignore: EXPORT_SYMBOL */
#include <linux/cache.h>
#include <linux/export.h>

#include "modes/simd.h"

#ifdef SC_TESTING
bool (*sc_simd_veto)(void) __read_mostly;
EXPORT_SYMBOL_GPL(sc_simd_veto);
#endif

/**
 * sc_simd_pause() - end a section, let other work run, and begin another
 * @simd: the caller's use of the vector registers
 */
void sc_simd_pause(struct sc_simd *simd)
{
	sc_simd_end(simd);
	if (simd->may_sleep)
		sc_yield();
	sc_simd_open(simd);
}
EXPORT_SYMBOL_GPL(sc_simd_pause);
