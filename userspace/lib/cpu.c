// SPDX-License-Identifier: GPL-2.0-only
/* Which code this CPU can run: core/cpu.h for programs. */
#include <sc/platform.h>

#include "core/cpu.h"

#if defined(SC_X86)
#include <cpuid.h>

/* The registers that the operating system saves, as bits of XCR0 */
#define SAVES_YMM	0x06
#define SAVES_ZMM	0xe6

#define HAS(word, bits)	(((word) & (bits)) == (bits))

static struct features {
	u32 vendor, signature, leaf1_c, leaf7_b, leaf7_c, saved;
} cpu;

/* Once only, since a hypervisor takes microseconds over each CPUID. Constructors run in turn. */
static const struct features *features(void)
{
	u32 leaves, unused;

	if (cpu.vendor)
		return &cpu;
	__cpuid(0, leaves, cpu.vendor, unused, unused);
	__cpuid(1, cpu.signature, unused, cpu.leaf1_c, unused);
	if (leaves >= 7)
		__cpuid_count(7, 0, unused, cpu.leaf7_b, cpu.leaf7_c, unused);
	if (cpu.leaf1_c & bit_OSXSAVE)
		asm volatile("xgetbv" : "=a" (cpu.saved), "=d" (unused) : "c" (0));
	return &cpu;
}

bool sc_cpu_has_vaes(void)
{
	return sc_cpu_has(SC_AESNI) && sc_cpu_has(SC_AVX2) &&
	       HAS(features()->leaf7_c, bit_VAES | bit_VPCLMULQDQ);
}

bool sc_cpu_avoids_zmm(void)
{
	return features()->vendor == signature_INTEL_ebx &&
	       sc_zmm_slows_intel(features()->signature);
}

bool sc_cpu_has(enum sc_level level)
{
	const struct features *f = features();

	switch (level) {
	case SC_AESNI:
		return HAS(f->leaf1_c, bit_SSE4_1 | bit_AES | bit_PCLMUL);
	case SC_AVX2:
		return HAS(f->leaf1_c, bit_AVX) && HAS(f->leaf7_b, bit_AVX2) &&
		       HAS(f->saved, SAVES_YMM);
	case SC_AVX512:
		return sc_cpu_has_vaes() && HAS(f->saved, SAVES_ZMM) &&
		       HAS(f->leaf7_b, bit_AVX512F | bit_AVX512DQ | bit_AVX512BW |
				       bit_AVX512VL | bit_BMI2) &&
		       HAS(f->leaf7_c, bit_AVX512VBMI | bit_AVX512VBMI2 | bit_GFNI);
	default:
		return level == SC_GENERIC;
	}
}

#else
#include <asm/cpufeature.h>

bool hide_cpu_features;

bool sc_cpu_has_vaes(void)
{
	return false;
}

bool sc_cpu_avoids_zmm(void)
{
	return false;
}

bool sc_cpu_has(enum sc_level level)
{
#ifdef SC_ARM64
	if (level == SC_NEON)
		return cpu_have_named_feature(ASIMD);
	if (level == SC_CE)
		return cpu_have_named_feature(AES) && cpu_have_named_feature(PMULL);
#endif
	return level == SC_GENERIC;
}
#endif
