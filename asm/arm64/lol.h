/* SPDX-License-Identifier: GPL-2.0-only */
/* This architecture adds nothing to the generic code. */
#define lol_arch_init(mini, dbl)	do {} while (0)
