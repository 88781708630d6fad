// SPDX-License-Identifier: GPL-2.0-only
/* Names the feature for whose lack an implementation is skipped. */
#include <sys/auxv.h>

#include "check.h"

#ifdef __x86_64__
#define NEED(feature) (__builtin_cpu_supports(feature) ? NULL : (feature))
#elif defined(__aarch64__)
#define NEED(feature) (getauxval(AT_HWCAP) & HWCAP_##feature ? NULL : #feature)
#endif

const char *missing_feature(enum sc_level level, bool vaes)
{
	switch (level) {
#ifdef __x86_64__
	case SC_AESNI:
		return NEED("sse4.1") ?: NEED("aes") ?: NEED("pclmul");
	case SC_AVX2:
		return NEED("avx2") ?: !vaes ? NULL : NEED("vaes") ?: NEED("vpclmulqdq");
	case SC_AVX512:
		return NEED("avx512vl") ?: NEED("avx512bw") ?: NEED("avx512dq") ?:
		       NEED("avx512vbmi") ?: NEED("avx512vbmi2") ?:
		       NEED("gfni") ?: NEED("vaes") ?: NEED("vpclmulqdq");
#elif defined(__aarch64__)
	case SC_CE:
		return NEED(AES) ?: NEED(PMULL);
#endif
	default:
		return NULL;
	}
}
