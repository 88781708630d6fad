// SPDX-License-Identifier: GPL-2.0-only
/* Which code this CPU can run. */
#include <linux/export.h>
#include <linux/moduleparam.h>
#include <linux/string.h>

#include "core/compat.h"
#include "core/cpu.h"

#if defined(SC_X86) || defined(SC_ARM64)
#include <asm/cpufeature.h>
#endif

static int use_zmm __read_mostly = -1;
module_param(use_zmm, bint, 0444);
MODULE_PARM_DESC(use_zmm, "Prefer code with 512-bit registers (default: unless they slow this CPU)");

/**
 * sc_cpu_avoids_zmm() - ask whether code with 512-bit registers is second choice
 *
 * Return: whether the use_zmm parameter says so, or without it, whether the
 * kernel's own drivers avoid them on this CPU.
 */
bool sc_cpu_avoids_zmm(void)
{
	if (use_zmm >= 0)
		return !use_zmm;
#if defined(SC_X86) && defined(X86_FEATURE_PREFER_YMM) && !defined(CONFIG_UML)
	return boot_cpu_has(X86_FEATURE_PREFER_YMM);
#elif defined(SC_X86)
	/* The instruction itself, since User-Mode Linux keeps no model number */
	u32 a = 0, vendor, b, c, d;

	asm("cpuid" : "+a" (a), "=b" (vendor), "=c" (c), "=d" (d));
	a = 1;
	asm("cpuid" : "+a" (a), "=b" (b), "=c" (c), "=d" (d));
	return !memcmp(&vendor, "Genu", sizeof(vendor)) && sc_zmm_slows_intel(a);
#else
	return false;
#endif
}
EXPORT_SYMBOL_GPL(sc_cpu_avoids_zmm);

/**
 * sc_cpu_has_vaes() - ask for what the AES-based -avx2 drivers need
 *
 * Return: whether the CPU has AES and carry-less multiplication at 256 bits.
 */
bool sc_cpu_has_vaes(void)
{
#ifdef SC_X86
	return sc_cpu_has(SC_AESNI) && sc_cpu_has(SC_AVX2) &&
	       boot_cpu_has(X86_FEATURE_VAES) &&
	       boot_cpu_has(X86_FEATURE_VPCLMULQDQ);
#else
	return false;
#endif
}
EXPORT_SYMBOL_GPL(sc_cpu_has_vaes);

/**
 * sc_cpu_has() - ask whether code of a level can run
 * @level: the level
 *
 * Return: whether the CPU has its instructions and the kernel saves its
 * registers.
 */
bool sc_cpu_has(enum sc_level level)
{
	switch (level) {
#if defined(SC_X86)
	case SC_AESNI:
		return boot_cpu_has(X86_FEATURE_XMM4_1) &&
		       boot_cpu_has(X86_FEATURE_AES) &&
		       boot_cpu_has(X86_FEATURE_PCLMULQDQ);
	case SC_AVX2:
		return boot_cpu_has(X86_FEATURE_AVX) &&
		       boot_cpu_has(X86_FEATURE_AVX2) &&
		       cpu_has_xfeatures(XFEATURE_MASK_SSE | XFEATURE_MASK_YMM,
					 NULL);
	case SC_AVX512:
		return sc_cpu_has_vaes() &&
		       boot_cpu_has(X86_FEATURE_AVX512F) &&
		       boot_cpu_has(X86_FEATURE_AVX512DQ) &&
		       boot_cpu_has(X86_FEATURE_AVX512BW) &&
		       boot_cpu_has(X86_FEATURE_AVX512VL) &&
		       boot_cpu_has(X86_FEATURE_AVX512VBMI) &&
		       boot_cpu_has(X86_FEATURE_AVX512_VBMI2) &&
		       boot_cpu_has(X86_FEATURE_GFNI) &&
		       boot_cpu_has(X86_FEATURE_BMI2) &&
		       cpu_has_xfeatures(XFEATURE_MASK_AVX512, NULL);
#elif defined(SC_ARM64)
	case SC_NEON:
		return cpu_have_named_feature(ASIMD);
	case SC_CE:
		return cpu_have_named_feature(AES) &&
		       cpu_have_named_feature(PMULL);
#endif
	default:
		return level == SC_GENERIC;
	}
}
EXPORT_SYMBOL_GPL(sc_cpu_has);
