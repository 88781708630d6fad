/* SPDX-License-Identifier: GPL-2.0-only */
#include "generic/nmh.h"
#include "generic/polyval.h"

sc_polyval_fn sc_polyval_neon, sc_polyval_ce;
sc_nmh_hash_fn sc_nmh_hash_neon, sc_nmh_hash_ce;
sc_nmh_crypt_fn sc_nmh_crypt_neon, sc_nmh_crypt_ce;

#define SC_ARCH_HASHES				\
	[SC_NEON] = SC_HASH_IMPL(neon),		\
	[SC_CE] = SC_HASH_IMPL(ce),
