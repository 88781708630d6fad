/* SPDX-License-Identifier: GPL-2.0-only */
#include "asm/x86/stream.h"

SC_X86_COMMON_LANES(lolmini);
SC_X86_LANES(lolmini, 8, .narrower = &lolmini_x4);
SC_X86_IMPLS(lolmini, 8);

SC_X86_COMMON_LANES(loldouble);
SC_X86_IMPLS(loldouble, 4);

#define lol_arch_init(mini, dbl) do {		\
	sc_x86_install(mini, lolmini);		\
	sc_x86_install(dbl, loldouble);		\
} while (0)
