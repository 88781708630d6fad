/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef _SC_USER_ASM_CPUFEATURE_H
#define _SC_USER_ASM_CPUFEATURE_H

#include <sys/auxv.h>

/* arm64 only */
#define cpu_have_named_feature(name)	(getauxval(AT_HWCAP) & HWCAP_##name)

#endif
