/* SPDX-License-Identifier: GPL-2.0-only */
#include "generic/hbsh.h"

sc_polyval_rows_fn sc_polyval_rows_aesni, sc_polyval_rows_avx2, sc_polyval_rows_avx512;
sc_aes256_fn sc_aes256_encrypt_aesni, sc_aes256_decrypt_aesni;

#define SC_ARCH_HBSH_PARTS				\
	[SC_AESNI] = SC_HBSH_PARTS(aesni, aesni),	\
	[SC_AVX2] = SC_HBSH_PARTS(avx2, aesni),		\
	[SC_AVX512] = SC_HBSH_PARTS(avx512, aesni),
