/* SPDX-License-Identifier: GPL-2.0-only */
#include "asm/x86/stream.h"

SC_X86_COMMON_LANES(snowv);
SC_X86_IMPLS(snowv, 4);

SC_X86_COMMON_LANES(snowvi);
SC_X86_IMPLS(snowvi, 4);

SC_X86_COMMON_LANES(snow5g);
SC_X86_IMPLS(snow5g, 4);

#define snow_arch_init(v, vi, g5) do {		\
	sc_x86_install(v, snowv);		\
	sc_x86_install(vi, snowvi);		\
	sc_x86_install(g5, snow5g);		\
} while (0)
