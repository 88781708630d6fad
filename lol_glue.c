// SPDX-License-Identifier: GPL-2.0-only
/* lol.ko: LOL-MINI, LOL-DOUBLE and their AEADs. */
#include <streamcrypt/lol.h>

#include "modes/stream.h"
#include "generic/lol.h"
#include "vectors/lol-double-gcm-iv16.gen.h"
#include "vectors/lol-double-gcm.gen.h"
#include "vectors/lol-double-nmh.gen.h"
#include "vectors/lol-double.gen.h"
#include "vectors/lol-mini-gcm.gen.h"
#include "vectors/lol-mini-nmh.gen.h"
#include "vectors/lol-mini.gen.h"

#if defined(SC_X86)
#include "asm/x86/lol.h"
#elif defined(SC_ARM64)
#include "asm/arm64/lol.h"
#else
#define lol_arch_init(mini, dbl)	do {} while (0)
#endif

static SC_IMPLS(lolmini);
static SC_IMPLS(loldouble);

static const struct sc_stream_cipher lolmini = {
	.iv_len = LOLMINI_IV_SIZE,
	.iv_tail = sc_zeros,
	.step = 16,
	.impl = lolmini_impl,
};

static const struct sc_stream_cipher loldouble = {
	.iv_len = LOLDOUBLE_IV_SIZE,
	.step = 32,
	.impl = loldouble_impl,
};

/* LUKS2 has room for a 16-byte IV only. */
static const struct sc_stream_cipher loldouble_iv16 = {
	.iv_len = 16,
	.iv_tail = sc_zeros,
	.step = 32,
	.impl = loldouble_impl,
};

SC_STREAM_ALG(lolmini, sc_bare, lolmini, lol_mini_kat);
SC_STREAM_ALG(lolmini_gcm, sc_gcm, lolmini, lol_mini_gcm_kat);
SC_STREAM_ALG(lolmini_nmh, sc_nmh, lolmini, lol_mini_nmh_kat);
SC_STREAM_ALG(loldouble, sc_bare, loldouble, lol_double_kat);
SC_STREAM_ALG(loldouble_gcm, sc_gcm, loldouble, lol_double_gcm_kat);
SC_STREAM_ALG(loldouble_nmh, sc_nmh, loldouble, lol_double_nmh_kat);
SC_STREAM_ALG(loldouble_gcm_iv16, sc_gcm, loldouble_iv16, lol_double_gcm_iv16_kat);

static struct streamcrypt_alg *const lol_algs[] = {
	&streamcrypt_lolmini,
	&streamcrypt_lolmini_gcm,
	&streamcrypt_lolmini_nmh,
	&streamcrypt_loldouble,
	&streamcrypt_loldouble_gcm,
	&streamcrypt_loldouble_nmh,
	&streamcrypt_loldouble_gcm_iv16,
};

static SC_MODULE(lol_module, lol_algs);

static int __init lol_init(void)
{
	lol_arch_init(lolmini_impl, loldouble_impl);
	return sc_register(&lol_module);
}
module_init(lol_init);

static void __exit lol_exit(void)
{
	sc_unregister(&lol_module);
}
module_exit(lol_exit);

MODULE_DESCRIPTION("LOL-MINI and LOL-DOUBLE stream ciphers, with GCM and NMH");
MODULE_LICENSE("GPL");
