/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef _SC_FAMILIES_SNOW_SNOW_H
#define _SC_FAMILIES_SNOW_SNOW_H

#include "modes/stream.h"

extern const struct sc_stream_impl *snowv_impls[SC_LEVELS];
extern const struct sc_stream_impl *snowvi_impls[SC_LEVELS];
extern const struct sc_stream_impl *snow5g_impls[SC_LEVELS];

int snow_find_impls(void);

#endif
