/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef _SC_GENERIC_LOL_H
#define _SC_GENERIC_LOL_H

#include "generic/stream.h"

/*
 * The registers in struct streamcrypt_state, in order:
 *
 *	LOL-MINI	H, L, N, S0, S1, S2
 *	LOL-DOUBLE	H (32 bytes), L (32 bytes), N0, N1, S0, S2, S1, S3
 *
 * LOL-MINI ignores the IV's tail; for LOL-DOUBLE it is the IV's second half.
 */
#define LOL_INIT_STEPS	12

#ifndef __ASSEMBLER__
sc_init_fn lolmini_init_generic, loldouble_init_generic;
sc_xor_fn lolmini_xor_generic, loldouble_xor_generic;
#endif

#endif
