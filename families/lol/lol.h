/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef _SC_FAMILIES_LOL_LOL_H
#define _SC_FAMILIES_LOL_LOL_H

#include "modes/hbsh.h"
#include "modes/stream.h"

extern const struct sc_stream_impl *lolmini_impls[SC_LEVELS];
extern const struct sc_stream_impl *loldouble_impls[SC_LEVELS];
extern const struct sc_stream_impl *loldouble_x4_impls[SC_LEVELS];
extern struct sc_hbsh_impl lol_hbsh_impls[SC_LEVELS];

/* Not public, since the calls that take an algorithm are for stream modes */
extern struct streamcrypt_alg lol_hbsh;

int lol_find_impls(void);

#endif
