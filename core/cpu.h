/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef _SC_CORE_CPU_H
#define _SC_CORE_CPU_H

#include <linux/types.h>

/* A driver's suffix. On one architecture, a later level is preferred. */
enum sc_level {
	SC_GENERIC,
	SC_AESNI,	/* SSE4.1, AES-NI, PCLMULQDQ */
	SC_AVX2,	/* AVX2 alone; see sc_cpu_has_vaes() */
	SC_AVX512,	/* the set that Ice Lake and Zen 4 share */
	SC_NEON,
	SC_CE,		/* AES and PMULL */
	SC_LEVELS
};

const char *sc_level_name(enum sc_level level);
bool sc_cpu_has(enum sc_level level);
bool sc_cpu_has_vaes(void);

#endif
