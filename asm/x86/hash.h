/* SPDX-License-Identifier: GPL-2.0-only */
#include "generic/nmh.h"
#include "generic/polyval.h"

sc_polyval_fn sc_polyval_aesni, sc_polyval_avx2, sc_polyval_avx512;
sc_nmh_hash_fn sc_nmh_hash_aesni, sc_nmh_hash_avx2, sc_nmh_hash_avx512;
sc_nmh_crypt_fn sc_nmh_crypt_aesni, sc_nmh_crypt_avx2, sc_nmh_crypt_avx512;

#define SC_ARCH_HASHES				\
	[SC_AESNI] = SC_HASH_IMPL(aesni),	\
	[SC_AVX2] = SC_HASH_IMPL(avx2),		\
	[SC_AVX512] = SC_HASH_IMPL(avx512),
