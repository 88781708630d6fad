/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef _SC_GENERIC_SNOW_H
#define _SC_GENERIC_SNOW_H

#include "generic/stream.h"

/*
 * The registers in struct streamcrypt_state are A0, B0, A1, B1, R1, R2, R3.
 * The IV's tail is the constant that starts in B0.
 */
#define SNOW_INIT_STEPS		16

#define SNOWV_ALPHA		0x990f
#define SNOWV_ALPHA_INV		0xcc87
#define SNOWV_BETA		0xc963
#define SNOWV_BETA_INV		0xe4b1
#define SNOWV_TAP_A		1
#define SNOWV_TAP_B		3

/* SNOW 5G has the same LFSR. */
#define SNOWVI_ALPHA		0x4a6d
#define SNOWVI_BETA		0xcc87
#define SNOWVI_TAP_A		7
#define SNOWVI_TAP_B		8

#ifndef __ASSEMBLER__
sc_init_fn snowv_init_generic, snowvi_init_generic, snow5g_init_generic;
sc_xor_fn snowv_xor_generic, snowvi_xor_generic, snow5g_xor_generic;
#endif

#endif
