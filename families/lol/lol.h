/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef _SC_FAMILIES_LOL_LOL_H
#define _SC_FAMILIES_LOL_LOL_H

#include "modes/stream.h"

extern const struct sc_stream_impl *lolmini_impls[SC_LEVELS];
extern const struct sc_stream_impl *loldouble_impls[SC_LEVELS];
extern const struct sc_stream_impl *loldouble_x4_impls[SC_LEVELS];

int lol_find_impls(void);

#endif
