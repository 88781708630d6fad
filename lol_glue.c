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

static const struct sc_stream_cipher lolmini = {
	.iv_len = LOLMINI_IV_SIZE,
	.iv_tail = sc_zeros,
	.state_size = SC_STATE_LAST,
	.step = 16,
	.impl = lolmini_impls,
};

static const struct sc_stream_cipher loldouble = {
	.iv_len = LOLDOUBLE_IV_SIZE,
	.state_size = SC_STATE_LAST,
	.step = 32,
	.impl = loldouble_impls,
};

/* LUKS2 has room for a 16-byte IV only. */
static const struct sc_stream_cipher loldouble_iv16 = {
	.iv_len = 16,
	.iv_tail = sc_zeros,
	.state_size = SC_STATE_LAST,
	.step = 32,
	.impl = loldouble_impls,
};

#define FOUR_LANES(purpose) {					\
	.iv_len = LOLDOUBLE_X4_IV_SIZE,				\
	.iv_tail = (const u8 [16])LOL_X4_IV_TAIL(purpose),	\
	.state_size = LOL_X4_STATE_SIZE,			\
	.step = SC_X4_STEP,					\
	.impl = loldouble_x4_impls,				\
}

static const struct sc_stream_cipher lanes_for_bare = FOUR_LANES(LOL_X4_BARE);
static const struct sc_stream_cipher lanes_for_gcm = FOUR_LANES(LOL_X4_GCM);

static const struct sc_hbsh_cipher lanes_for_hbsh = {
	.stream = loldouble_x4_impls,
	.impls = lol_hbsh_impls,
	.text_tail = LOL_X4_IV_TAIL(LOL_X4_HBSH_TEXT),
	.subkey_tail = LOL_X4_IV_TAIL(LOL_X4_HBSH_SUBKEYS),
};

SC_STREAM_ALG(lolmini, sc_bare, lolmini, lol_mini_kat, .no_zmm = true);
SC_STREAM_ALG(lolmini_gcm, sc_gcm, lolmini, lol_mini_gcm_kat);
SC_STREAM_ALG(lolmini_nmh, sc_nmh, lolmini, lol_mini_nmh_kat);
SC_STREAM_ALG(loldouble, sc_bare, loldouble, lol_double_kat, .no_zmm = true);
SC_STREAM_ALG(loldouble_gcm, sc_gcm, loldouble, lol_double_gcm_kat);
SC_STREAM_ALG(loldouble_nmh, sc_nmh, loldouble, lol_double_nmh_kat);
SC_STREAM_ALG(loldouble_gcm_iv16, sc_gcm, loldouble_iv16, lol_double_gcm_iv16_kat);
SC_STREAM_ALG(loldouble_x4, sc_bare, lanes_for_bare, loldouble_x4_kat);
SC_STREAM_ALG(loldouble_x4_gcm, sc_x4_gcm, lanes_for_gcm, loldouble_x4_gcm_kat);

struct streamcrypt_alg lol_hbsh __ro_after_init = {
	.name = "hbsh(loldouble_x4)",
	.mode = &sc_hbsh,
	.cipher = &lanes_for_hbsh,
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

SC_MODULE(lol_algs, .setup = lol_find_impls);

MODULE_DESCRIPTION("LOL-MINI and LOL-DOUBLE stream ciphers, with GCM and NMH");
MODULE_LICENSE("GPL");
