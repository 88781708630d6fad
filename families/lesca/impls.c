// SPDX-License-Identifier: GPL-2.0-only
/* LESCA's code at each level. That at SC_AVX512 uses the 512-bit registers. */
#include <linux/linkage.h>
#include <sc/platform.h>

#include "families/lesca/impls.h"

asmlinkage lesca_steps_fn lesca_steps_avx512, lesca_steps_neon;

lesca_steps_fn *const lesca_impls[SC_LEVELS] = {
	[SC_GENERIC] = lesca_steps_generic,
#if defined(SC_X86)
	[SC_AVX512] = lesca_steps_avx512,
#elif defined(SC_ARM64)
	[SC_NEON] = lesca_steps_neon,
#endif
};
