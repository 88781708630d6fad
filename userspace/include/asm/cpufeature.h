/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef _SC_USER_ASM_CPUFEATURE_H
#define _SC_USER_ASM_CPUFEATURE_H

#include <stdbool.h>
#include <sys/auxv.h>

/* The fuzzer sets this to reach the code for a CPU with no optional feature. */
extern bool hide_cpu_features;

/* arm64 */
#define cpu_have_named_feature(name) \
	(!hide_cpu_features && (getauxval(AT_HWCAP) & HWCAP_##name))

/* x86-64 */
#define X86_FEATURE_PCLMULQDQ	"pclmul"
#define X86_FEATURE_POPCNT	"popcnt"
#define boot_cpu_has(feature)	__builtin_cpu_supports(feature)

#endif
