/* SPDX-License-Identifier: GPL-2.0-only */
/* User-Mode Linux has no cpu_has_xfeatures(); the host's XCR0 has the answer. */
#include <linux/kernel.h>
#include <asm/cpufeature.h>
#include <asm/fpu/api.h>

#define XFEATURE_MASK_SSE	BIT(1)
#define XFEATURE_MASK_YMM	BIT(2)
#define XFEATURE_MASK_AVX512	GENMASK(7, 5)

static inline bool cpu_has_xfeatures(u32 wanted, const char **missing)
{
	u32 enabled;

	asm("xgetbv" : "=a" (enabled) : "c" (0) : "edx");
	return !(wanted & ~enabled);
}
