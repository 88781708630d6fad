/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef _SC_GENERIC_LEVEL_H
#define _SC_GENERIC_LEVEL_H

/* A driver's suffix. On one architecture, a later level is preferred. */
enum sc_level {
	SC_GENERIC,
	SC_AESNI,	/* SSE4.1, AES-NI, PCLMULQDQ */
	SC_AVX2,	/* AVX2 alone; code that needs VAES asks for that too */
	SC_AVX512,	/* the set that Ice Lake and Zen 4 share */
	SC_NEON,
	SC_CE,		/* AES and PMULL */
	SC_LEVELS
};

static inline const char *sc_level_name(enum sc_level level)
{
	static const char *const names[SC_LEVELS] = {
		[SC_GENERIC] = "generic",
		[SC_AESNI] = "aesni",
		[SC_AVX2] = "avx2",
		[SC_AVX512] = "avx512",
		[SC_NEON] = "neon",
		[SC_CE] = "ce",
	};

	return names[level];
}

#endif
