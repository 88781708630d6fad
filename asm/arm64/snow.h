/* SPDX-License-Identifier: GPL-2.0-only */
#include "asm/arm64/stream.h"

SC_ARM64_IMPLS(snowv);
SC_ARM64_IMPLS(snowvi);
SC_ARM64_IMPLS(snow5g);

#define snow_arch_init(v, vi, g5) do {		\
	sc_arm64_install(v, snowv);		\
	sc_arm64_install(vi, snowvi);		\
	sc_arm64_install(g5, snow5g);		\
} while (0)
