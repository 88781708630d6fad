/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef _SC_FAMILIES_SNOW_SNOW_H
#define _SC_FAMILIES_SNOW_SNOW_H

#include "modes/stream.h"

extern const struct sc_code snowv_code, snowv_gcm_code, snowv_nmh_code;
extern const struct sc_code snowvi_code, snowvi_gcm_code, snowvi_nmh_code;
extern const struct sc_code snow5g_code, snow5g_nca4_code;

int sc_flat_run_bits(const struct streamcrypt_alg *alg,
		     const struct streamcrypt_msg *msg, bool aead, bool decrypt);

#endif
