/* SPDX-License-Identifier: GPL-2.0-only */
/* This architecture adds nothing to the generic code. */
#define SC_ARCH_HASHES
