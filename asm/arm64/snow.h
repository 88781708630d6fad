/* SPDX-License-Identifier: GPL-2.0-only */
/* This architecture adds nothing to the generic code. */
#define snow_arch_init(v, vi, g5)	do {} while (0)
