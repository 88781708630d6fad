// SPDX-License-Identifier: GPL-2.0-only
/* checkpatch-ignore: COMPLEX_MACRO MACRO_ARG_UNUSED */
/* targets: uml x86_64* arm64* i386 debug */
/* Bochs gets GFNI wrong, so the -avx512 drivers fail their self-test there. */

/* The ECB and CTR drivers of lowmc.ko. */
#include <streamcrypt/lowmc.h>

#include "kunit/template.h"
#include "families/lowmc/vectors.h"
#include "vectors/ctr-lowmc-128-3-287.gen.h"
#include "vectors/ctr-lowmc-192-3-413.gen.h"
#include "vectors/ctr-lowmc-256-3-537.gen.h"

#define ALG(mode, n, s, r, known, ...) {					\
	.name = mode "(lowmc_" #n "_" #s "_" #r ")",			\
	.levels = BIT(SC_AVX2) | BIT(SC_AVX512) | BIT(SC_NEON),		\
	.key = SC_ONLY((n) / 8), SC_VECTORS(known), __VA_ARGS__		\
},

#define ONE_WAY(n, s, r, d)						\
	ALG("ecb", n, s, r, lowmc_##n##_##s##_##r##_vectors,		\
	    .len = { 0, 2 * (n) / 8, (n) / 8 }, .cost = 8)

#define ECB(n, s, r, d)							\
	ALG("ecb", n, s, r, lowmc_##n##_##s##_##r##_vectors,		\
	    .len = { 0, UINT_MAX, (n) / 8 }, .cost = 16)

#define CTR(n, s, r, d)							\
	ALG("ctr", n, s, r, ctr_lowmc_##n##_##s##_##r##_vectors,	\
	    .len = SC_ANY, .iv_len = (n) / 8, .chaining = SC_COUNTER,	\
	    .counter_block = (n) / 8, .cost = 16)

static const struct sc_test_alg lowmc_algs[] = {
#ifdef CONFIG_KASAN
	/* The instances share their code, and all of them would take minutes. */
	ONE_WAY(256, 30, 38, 1)
	ECB(128, 3, 287, 128)
	CTR(192, 3, 413, 192)
#else
	LOWMC_ONE_WAY_INSTANCES(ONE_WAY)
	LOWMC_DATA_INSTANCES(ECB)
	LOWMC_DATA_INSTANCES(CTR)
#endif
};

SC_TEST_SUITE(lowmc, lowmc_algs, SC_NO_CASES, SC_CHAINING_CASES);
kunit_test_suites(&lowmc_drivers);

MODULE_DESCRIPTION("KUnit tests for the LowMC drivers");
MODULE_LICENSE("GPL");
