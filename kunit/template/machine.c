// SPDX-License-Identifier: GPL-2.0-only
/* Which drivers this machine can run, and how hard to try them. */
#include "modes/simd.h"
#include "fixture.h"

#ifdef SC_ARM64
#include <asm/cpufeature.h>
#endif

/* Every kernel but User-Mode Linux is expected to be running in an emulator. */
static unsigned int effort = IS_ENABLED(CONFIG_UML) ? 100 :
			     IS_ENABLED(CONFIG_KASAN) ? 2 : 8;
module_param(effort, uint, 0644);
MODULE_PARM_DESC(effort, "Trials to run, as a percentage of those for native speed");

unsigned int sc_test_trials(unsigned int native)
{
	return max(native * effort / 100, 2U);
}
EXPORT_SYMBOL_GPL(sc_test_trials);

/* The size after @size in a sweep over @range, which may leave some out */
unsigned int sc_sweep_next(const struct fixture *f, unsigned int size,
			   const struct sc_test_range *range)
{
	unsigned int stride = DIV_ROUND_UP(100, effort ?: 1);

	/* The arm64 assembly runs nowhere else, whatever it costs. */
	if (IS_ENABLED(CONFIG_ARM64) && f->level != SC_GENERIC)
		stride = 1;
	stride *= f->alg->cost ?: 1;
	stride = max(stride / range_step(range), 1U);
	/* An odd stride meets every remainder of a power of two. */
	return size + (stride | 1) * range_step(range);
}

#if defined(SC_X86)
/* The instruction itself, so that a mistake in the core's reading shows */
static bool cpuid_has(u32 leaf, u32 want_b, u32 want_c)
{
	u32 a = 0, b, c = 0, d;

	asm("cpuid" : "+a" (a), "=b" (b), "+c" (c), "=d" (d));
	if (a < leaf)
		return false;
	a = leaf;
	c = 0;
	asm("cpuid" : "+a" (a), "=b" (b), "+c" (c), "=d" (d));
	return (b & want_b) == want_b && (c & want_c) == want_c;
}

static bool registers_saved(u32 want)
{
	u32 a, d;

	if (!cpuid_has(1, 0, BIT(27)))
		return false;
	asm volatile("xgetbv" : "=a" (a), "=d" (d) : "c" (0));
	return (a & want) == want;
}

static const char *arch_lacks(enum sc_level level, bool aes_based)
{
	bool aes = level != SC_AVX2 || aes_based;

	if (aes && !cpuid_has(1, 0, BIT(19) | BIT(25) | BIT(1)))
		return "SSE4.1, AES-NI or PCLMULQDQ";
	if (level == SC_AESNI)
		return NULL;
	if (!cpuid_has(7, BIT(5), 0) || !registers_saved(0x06))
		return "AVX2";
	if (aes && !cpuid_has(7, 0, BIT(9) | BIT(10)))
		return "VAES or VPCLMULQDQ";
	if (level == SC_AVX2)
		return NULL;
	if (!cpuid_has(7, BIT(16) | BIT(17) | BIT(30) | BIT(31), BIT(1) | BIT(6)) ||
	    !registers_saved(0xe6))
		return "AVX-512 F, DQ, BW, VL, VBMI or VBMI2";
	return cpuid_has(7, BIT(8), BIT(8)) ? NULL : "BMI2 or GFNI";
}

#define ARCH_LEVELS	(BIT(SC_AESNI) | BIT(SC_AVX2) | BIT(SC_AVX512))
#elif defined(SC_ARM64)
static const char *arch_lacks(enum sc_level level, bool aes_based)
{
	/* The AdvSIMD field, and the AES field, in which 2 adds PMULL */
	if ((read_cpuid(ID_AA64PFR0_EL1) >> 20 & 15) == 15)
		return "Advanced SIMD";
	if (level == SC_CE && (read_cpuid(ID_AA64ISAR0_EL1) >> 4 & 15) < 2)
		return "AES or PMULL";
	return NULL;
}

#define ARCH_LEVELS	(BIT(SC_NEON) | BIT(SC_CE))
#else
#define arch_lacks(level, aes_based)	NULL
#define ARCH_LEVELS	0
#endif

const char *sc_test_cpu_lacks(enum sc_level level, bool aes_based)
{
	if (level == SC_GENERIC)
		return NULL;
	if (!(ARCH_LEVELS & BIT(level)))
		return "that architecture";
	return arch_lacks(level, aes_based);
}
EXPORT_SYMBOL_GPL(sc_test_cpu_lacks);

/* Spelt out again here because the names are a promise to users. */
void sc_driver_name(char *name, const struct sc_test_alg *alg, enum sc_level level)
{
	static const char *const suffixes[SC_LEVELS] = {
		[SC_GENERIC] = "generic", [SC_AESNI] = "aesni",
		[SC_AVX2] = "avx2", [SC_AVX512] = "avx512",
		[SC_NEON] = "neon", [SC_CE] = "ce",
	};

	if (alg->instance) {
		snprintf(name, CRYPTO_MAX_ALG_NAME, alg->instance, suffixes[level]);
		return;
	}
	for (const char *c = alg->name; *c && *c != ')'; c++)
		*name++ = *c == '(' ? '-' : *c;
	sprintf(name, "-%s", suffixes[level]);
}

static bool selected(const struct sc_test_driver *driver, enum sc_test_filter filter)
{
	const struct sc_test_alg *alg = driver->alg;
	bool generic = driver->level == SC_GENERIC;

	if (!generic && !(alg->levels & ARCH_LEVELS & BIT(driver->level)))
		return false;
	if (sc_test_cpu_lacks(driver->level, alg->aes_based))
		return filter == SC_TEST_LISTED;
	switch (filter) {
	case SC_TEST_SIMD:
		return !generic;
	case SC_TEST_TRACED:
		return IS_ENABLED(CONFIG_TRACEPOINTS) || generic;
	case SC_TEST_TEXT:
		return alg->len.max;
	case SC_TEST_LONG:
		return max(alg->len.max, alg->aad.max) > SC_PIECE;
	case SC_TEST_LIMITED:
		return alg->tag.max || alg->len.min || alg->len.max < INT_MAX ||
		       range_step(&alg->len) > 1;
	case SC_TEST_AEAD:
		return alg->tag.max;
	case SC_TEST_AAD:
		return alg->aad.max > alg->aad.min;
	case SC_TEST_EMPTY:
		return alg->tag.max && !alg->len.min;
	case SC_TEST_CHAINED:
		return alg->chaining;
	case SC_TEST_TICKETS:
		return alg->chaining && generic;
	default:
		return true;
	}
}

const void *sc_test_next_driver(struct sc_test_driver *driver, bool first,
				const struct sc_test_alg *algs, size_t count,
				enum sc_test_filter filter, char *desc)
{
	BUILD_BUG_ON(KUNIT_PARAM_DESC_SIZE < CRYPTO_MAX_ALG_NAME);
	if (first)
		*driver = (struct sc_test_driver){ algs, SC_GENERIC };
	else if (driver->alg)
		driver->level++;
	else
		return NULL;
	for (; driver->alg < algs + count; driver->alg++, driver->level = SC_GENERIC)
		for (; driver->level < SC_LEVELS; driver->level++)
			if (selected(driver, filter)) {
				sc_driver_name(desc, driver->alg, driver->level);
				return driver;
			}
	if (!first)
		return NULL;
	/* With no parameter at all, KUnit would skip the case without a reason. */
	driver->alg = NULL;
	strscpy(desc, "none", KUNIT_PARAM_DESC_SIZE);
	return driver;
}
EXPORT_SYMBOL_GPL(sc_test_next_driver);

static u32 veto_pattern;
static unsigned int sections;

static bool veto(void)
{
	return veto_pattern >> sections++ % 32 & 1;
}

void sc_test_veto_begin(u32 pattern)
{
	veto_pattern = pattern;
	sections = 0;
	WRITE_ONCE(sc_simd_veto, veto);
}
EXPORT_SYMBOL_GPL(sc_test_veto_begin);

unsigned int sc_test_veto_end(void)
{
	WRITE_ONCE(sc_simd_veto, NULL);
	return sections;
}
EXPORT_SYMBOL_GPL(sc_test_veto_end);

MODULE_DESCRIPTION("The KUnit cases that every streamcrypt driver inherits");
MODULE_LICENSE("GPL");
