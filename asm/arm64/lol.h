/* SPDX-License-Identifier: GPL-2.0-only */
#include "asm/arm64/stream.h"

SC_ARM64_IMPLS_WITH_LANES(lolmini);
SC_ARM64_IMPLS(loldouble);

#define lol_arch_init(mini, dbl) do {		\
	sc_arm64_install(mini, lolmini);	\
	sc_arm64_install(dbl, loldouble);	\
} while (0)
