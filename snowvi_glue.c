// SPDX-License-Identifier: GPL-2.0-only
/* snowvi.ko: SNOW-V, SNOW-Vi, SNOW 5G and their AEADs. */
#include <sc/module.h>
#include <streamcrypt/snow.h>

#include "families/snow/snow.h"
#include "vectors/snow-5g-nca4.gen.h"
#include "vectors/snow-5g-nia4.gen.h"
#include "vectors/snow-5g.gen.h"
#include "vectors/snow-v-gcm.gen.h"
#include "vectors/snow-v-nmh.gen.h"
#include "vectors/snow-v.gen.h"
#include "vectors/snow-vi-gcm.gen.h"
#include "vectors/snow-vi-nmh.gen.h"
#include "vectors/snow-vi.gen.h"

/* The designers' constant, which sets their AEAD apart from the bare cipher */
static const u8 aead_constant[] = "AlexEkd JingThom";

SC_STREAM_ALG(snowv, sc_bare, snowv_code, 16, sc_zeros, snow_v_kat, .no_zmm = true);
SC_STREAM_ALG(snowv_gcm, sc_gcm, snowv_gcm_code, 16, aead_constant, snow_v_gcm_kat);
SC_STREAM_ALG(snowv_nmh, sc_nmh, snowv_nmh_code, 16, aead_constant, snow_v_nmh_kat);
SC_STREAM_ALG(snowvi, sc_bare, snowvi_code, 16, sc_zeros, snow_vi_kat, .no_zmm = true);
SC_STREAM_ALG(snowvi_gcm, sc_gcm, snowvi_gcm_code, 16, aead_constant, snow_vi_gcm_kat);
SC_STREAM_ALG(snowvi_nmh, sc_nmh, snowvi_nmh_code, 16, aead_constant, snow_vi_nmh_kat);
SC_STREAM_ALG(snow5g, sc_bare, snow5g_code, 16, sc_zeros, snow_5g_kat, .no_zmm = true);
SC_STREAM_ALG(snow5g_nca4, sc_nca4, snow5g_nca4_code, 16, sc_zeros, snow_5g_nca4_kat);
SC_STREAM_ALG(snow5g_nia4, sc_nia4, snow5g_nca4_code, 16, sc_zeros, snow_5g_nia4_kat);

static struct streamcrypt_alg *const snowvi_algs[] = {
	&streamcrypt_snowv,
	&streamcrypt_snowv_gcm,
	&streamcrypt_snowv_nmh,
	&streamcrypt_snowvi,
	&streamcrypt_snowvi_gcm,
	&streamcrypt_snowvi_nmh,
	&streamcrypt_snow5g,
	&streamcrypt_snow5g_nca4,
	&streamcrypt_snow5g_nia4,
};

SC_MODULE(snowvi_algs, .needs_vaes = true);

MODULE_DESCRIPTION("SNOW-V, SNOW-Vi and SNOW 5G stream ciphers, with GCM, NMH and the 3GPP modes");
MODULE_LICENSE("GPL");
