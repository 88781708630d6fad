/* SPDX-License-Identifier: GPL-2.0-only */
/* Twinkle in assembly. The hashes need PCLMULQDQ or PMULL, which the rest does not. */
#ifndef _SC_ASM_COMMON_TWINKLE_H
#define _SC_ASM_COMMON_TWINKLE_H

#include "generic/twinkle/twinkle.h"

extern const struct twinkle_impl twinkle_avx2, twinkle_avx512;
extern const struct twinkle_impl twinkle_neon;

#endif
