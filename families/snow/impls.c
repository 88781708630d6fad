// SPDX-License-Identifier: GPL-2.0-only
/* SNOW's code at each level. */
#include "families/snow/snow.h"
#include "families/stream_impls.h"
#include "generic/snow.h"

#if defined(SC_X86)
SC_X86_COMMON_LANES(snowv);
SC_X86_IMPLS(snowv, 4);

SC_X86_COMMON_LANES(snowvi);
SC_X86_IMPLS(snowvi, 4);

SC_X86_COMMON_LANES(snow5g);
SC_X86_IMPLS(snow5g, 4);
#elif defined(SC_ARM64)
SC_ARM64_IMPLS(snowv);
SC_ARM64_IMPLS(snowvi);
SC_ARM64_IMPLS(snow5g);
#endif

SC_IMPLS(snowv);
SC_IMPLS(snowvi);
SC_IMPLS(snow5g);

int snow_find_impls(void)
{
	sc_find_impls(snowv);
	sc_find_impls(snowvi);
	sc_find_impls(snow5g);
	return 0;
}
