// SPDX-License-Identifier: GPL-2.0-only
/* LOL's code at each level. */
#include "families/lol/lol.h"
#include "families/stream_impls.h"
#include "generic/lol.h"

#if defined(SC_X86)
SC_X86_COMMON_LANES(lolmini);
SC_X86_LANES(lolmini, 8, .narrower = &lolmini_x4);
SC_X86_IMPLS(lolmini, 8);

SC_X86_COMMON_LANES(loldouble);
SC_X86_IMPLS(loldouble, 4);
#elif defined(SC_ARM64)
SC_ARM64_IMPLS_WITH_LANES(lolmini);
SC_ARM64_IMPLS(loldouble);
#endif

SC_IMPLS(lolmini);
SC_IMPLS(loldouble);

int lol_find_impls(void)
{
	sc_find_impls(lolmini);
	sc_find_impls(loldouble);
	return 0;
}
