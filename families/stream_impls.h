/* SPDX-License-Identifier: GPL-2.0-only */
/* checkpatch-ignore: MULTISTATEMENT_MACRO_USE_DO_WHILE MACRO_ARG_UNUSED */
/* What the impls.c of LOL and of SNOW share: their ciphers need the same of a CPU. */
#ifndef _SC_FAMILIES_STREAM_IMPLS_H
#define _SC_FAMILIES_STREAM_IMPLS_H

#include <linux/cache.h>
#include <sc/platform.h>

#include "core/cpu.h"

/* Defines <name>_impls[] with the generic code, for sc_find_impls() to add to. */
#define SC_IMPLS(name)							\
	const struct sc_stream_impl *name##_impls[SC_LEVELS] __ro_after_init = { \
		[SC_GENERIC] = &(const struct sc_stream_impl){		\
			.init = name##_init_generic,			\
			.xor = name##_xor_generic,			\
		},							\
	}

#if defined(SC_X86)
#include "asm/x86/stream.h"

#define sc_find_impls(name) do {					\
	name##_impls[SC_AESNI] = &name##_aesni;				\
	name##_impls[SC_AVX2] = sc_cpu_has_vaes() ? &name##_avx2 : NULL; \
	name##_impls[SC_AVX512] = &name##_avx512;			\
} while (0)

#elif defined(SC_ARM64)
#include <asm/cpufeature.h>

#include "asm/arm64/stream.h"

/* The -ce drivers use EOR3 and BCAX if the CPU has them. */
#define sc_find_impls(name) do {					\
	name##_impls[SC_NEON] = &name##_neon;				\
	name##_impls[SC_CE] = cpu_have_named_feature(SHA3) ?		\
			      &name##_sha3 : &name##_ce;		\
} while (0)

#else
#define sc_find_impls(name)	do {} while (0)
#endif

#endif
