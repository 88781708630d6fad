/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef _SC_FAMILIES_LOL_LOL_H
#define _SC_FAMILIES_LOL_LOL_H

#include "modes/hbsh.h"

extern const struct sc_code lolmini_code, lolmini_gcm_code, lolmini_nmh_code;
extern const struct sc_code loldouble_code, loldouble_gcm_code, loldouble_nmh_code;
extern const struct sc_code loldouble_x4_code, loldouble_x4_gcm_code, loldouble_x4_hbsh_code;

sc_crypt_fn loldouble_x4_generic;

/* Not public, since the calls that take an algorithm are for stream modes */
extern struct streamcrypt_alg lol_hbsh;

#endif
