/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef _SC_USER_ASM_CPUFEATURE_H
#define _SC_USER_ASM_CPUFEATURE_H

#include <stdbool.h>
#include <sys/auxv.h>

/* Set to get the code for a CPU with no optional feature. */
extern bool hide_cpu_features;

/* arm64 only */
#define cpu_have_named_feature(name) \
	(!hide_cpu_features && (getauxval(AT_HWCAP) & HWCAP_##name))

#endif
