// SPDX-License-Identifier: GPL-2.0-only
/* lol.ko: LOL-MINI, LOL-DOUBLE and their AEADs. */
#include <sc/module.h>
#include <streamcrypt/lol.h>

#include "families/lol/lol.h"
#include "generic/lol_x4.h"
#include "vectors/hbsh-loldouble-x4.gen.h"
#include "vectors/lol-double-gcm-iv16.gen.h"
#include "vectors/lol-double-gcm.gen.h"
#include "vectors/lol-double-nmh.gen.h"
#include "vectors/lol-double.gen.h"
#include "vectors/lol-mini-gcm.gen.h"
#include "vectors/lol-mini-nmh.gen.h"
#include "vectors/lol-mini.gen.h"
#include "vectors/loldouble-x4-gcm.gen.h"
#include "vectors/loldouble-x4.gen.h"

static const u8 x4_bare[16] = LOL_X4_IV_TAIL(LOL_X4_BARE);
static const u8 x4_gcm[16] = LOL_X4_IV_TAIL(LOL_X4_GCM);
static const u8 x4_hbsh[16] = LOL_X4_IV_TAIL(LOL_X4_HBSH_TEXT);

SC_STREAM_ALG(lolmini, sc_bare, lolmini_code, 16, sc_zeros, lol_mini_kat, .no_zmm = true);
SC_STREAM_ALG(lolmini_gcm, sc_gcm, lolmini_gcm_code, 16, sc_zeros, lol_mini_gcm_kat);
SC_STREAM_ALG(lolmini_nmh, sc_nmh, lolmini_nmh_code, 16, sc_zeros, lol_mini_nmh_kat);
SC_STREAM_ALG(loldouble, sc_bare, loldouble_code, 32, NULL, lol_double_kat, .no_zmm = true);
SC_STREAM_ALG(loldouble_gcm, sc_gcm, loldouble_gcm_code, 32, NULL, lol_double_gcm_kat);
SC_STREAM_ALG(loldouble_nmh, sc_nmh, loldouble_nmh_code, 32, NULL, lol_double_nmh_kat);
/* LUKS2 has room for a 16-byte IV only. */
SC_STREAM_ALG(loldouble_gcm_iv16, sc_gcm, loldouble_gcm_code, 16, sc_zeros,
	      lol_double_gcm_iv16_kat);
SC_STREAM_ALG(loldouble_x4, sc_bare, loldouble_x4_code, 16, x4_bare, loldouble_x4_kat);
SC_STREAM_ALG(loldouble_x4_gcm, sc_x4_gcm, loldouble_x4_gcm_code, 16, x4_gcm,
	      loldouble_x4_gcm_kat);

static const struct sc_hbsh_cipher hbsh_cipher = {
	.stream = { STREAMCRYPT_HBSH_TWEAK_SIZE, x4_hbsh, &loldouble_x4_hbsh_code },
	.bare = loldouble_x4_generic,
	.subkey_tail = LOL_X4_IV_TAIL(LOL_X4_HBSH_SUBKEYS),
};

struct streamcrypt_alg lol_hbsh __ro_after_init = {
	.name = "hbsh(loldouble_x4)",
	.mode = &sc_hbsh.mode,
	.cipher = &hbsh_cipher,
	.kat = &hbsh_loldouble_x4_kat,
};

SC_AES_ALIAS("hbsh-loldouble_x4")
SC_ALIASES("hbsh(loldouble_x4)", "hbsh-loldouble_x4");

static struct streamcrypt_alg *const lol_algs[] = {
	&streamcrypt_lolmini,
	&streamcrypt_lolmini_gcm,
	&streamcrypt_lolmini_nmh,
	&streamcrypt_loldouble,
	&streamcrypt_loldouble_gcm,
	&streamcrypt_loldouble_nmh,
	&streamcrypt_loldouble_gcm_iv16,
	&streamcrypt_loldouble_x4,
	&streamcrypt_loldouble_x4_gcm,
	&lol_hbsh,
};

SC_MODULE(lol_algs, .needs_vaes = true);

MODULE_DESCRIPTION("LOL-MINI and LOL-DOUBLE stream ciphers, with GCM and NMH");
MODULE_LICENSE("GPL");
