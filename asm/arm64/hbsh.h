/* SPDX-License-Identifier: GPL-2.0-only */
#include "generic/hbsh.h"

sc_polyval_rows_fn sc_polyval_rows_neon, sc_polyval_rows_ce;
sc_aes256_fn sc_aes256_encrypt_neon, sc_aes256_decrypt_neon;
sc_aes256_fn sc_aes256_encrypt_ce, sc_aes256_decrypt_ce;

#define SC_ARCH_HBSH_PARTS			\
	[SC_NEON] = SC_HBSH_PARTS(neon, neon),	\
	[SC_CE] = SC_HBSH_PARTS(ce, ce),
