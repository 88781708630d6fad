// SPDX-License-Identifier: GPL-2.0-only
/* checkpatch-ignore: COMPLEX_MACRO */
/* LOL's code for each mode and level. */
#include "families/lol/lol.h"
#include "families/stream_code.h"
#include "generic/lol_x4.h"

/* LOL-MINI's state is small enough for twice as many messages as other ciphers run. */
#if defined(SC_X86)
sc_batch_fn lolmini_batch8_avx512;
#define LOLMINI_BATCHES	SC_ARCH_BATCHES(lolmini, { SC_AVX512, 8, lolmini_batch8_avx512 })
#elif defined(SC_ARM64)
sc_batch_fn lolmini_batch2_ce, lolmini_batch2_sha3;
#define LOLMINI_BATCHES	SC_BATCHES({ SC_CE, 2, lolmini_batch2_ce }, \
				   { SC_CE_SHA3, 2, lolmini_batch2_sha3 })
#else
#define LOLMINI_BATCHES
#endif

SC_CIPHER_SIZES(lolmini, SC_STATE_LAST, 16);
SC_BARE_CODE(lolmini, LOLMINI_BATCHES);
SC_GCM_CODE(lolmini_gcm, lolmini, SC_GCM);
SC_NMH_CODE(lolmini);

SC_CIPHER_SIZES(loldouble, SC_STATE_LAST, 32);
SC_BARE_CODE(loldouble, SC_ARCH_BATCHES(loldouble));
SC_GCM_CODE(loldouble_gcm, loldouble, SC_GCM);
SC_NMH_CODE(loldouble);

SC_CIPHER_SIZES(loldouble_x4, LOL_X4_STATE_SIZE, SC_X4_STEP);
SC_BARE_CODE(loldouble_x4);
SC_GCM_IN_C(loldouble_x4_gcm, loldouble_x4, generic, SC_X4_GCM, sc_x4_ghash_generic)
SC_ARCH_GCM(loldouble_x4_gcm, loldouble_x4, SC_X4_GCM, sc_x4_ghash)
SC_CODE(loldouble_x4_gcm, loldouble_x4, SC_ARCH_LEVELS(loldouble_x4_gcm));

/* Defines @name from the cipher at @level, and the hash and AES at theirs. */
#define HBSH(name, level, xor_rows, hash_level, aes_level)				\
	static SC_CRYPT_FN(name)							\
	{										\
		sc_hbsh_crypt(p, dst, src, len, (struct sc_hbsh_parts){			\
			loldouble_x4_##level, sc_polyval_rows_##hash_level, xor_rows,	\
			sc_aes256_encrypt_##aes_level, sc_aes256_decrypt_##aes_level });	\
	}

HBSH(loldouble_x4_hbsh_generic, generic, NULL, generic, generic)
#if defined(SC_X86)
sc_xor_rows_fn loldouble_x4_xor_rows_aesni, loldouble_x4_xor_rows_avx2;
sc_xor_rows_fn loldouble_x4_xor_rows_avx512;
sc_hbsh_sector_fn loldouble_x4_encrypt_sector_avx512, loldouble_x4_decrypt_sector_avx512;

HBSH(loldouble_x4_hbsh_aesni, aesni, loldouble_x4_xor_rows_aesni, aesni, aesni)
HBSH(loldouble_x4_hbsh_avx2, avx2, loldouble_x4_xor_rows_avx2, avx2, aesni)
HBSH(any_length_avx512, avx512, loldouble_x4_xor_rows_avx512, avx512, aesni)

/* AVX-512 has enough registers to do a whole disk sector in them. */
static SC_CRYPT_FN(loldouble_x4_hbsh_avx512)
{
	const struct sc_hbsh_keys *keys = (const void *)p->stream.key;

	if (~p->flags & SC_WHOLE || len % SC_POLYVAL_ROW ||
	    len > SC_POLYVAL_MAX_ROWS * SC_POLYVAL_ROW)
		any_length_avx512(p, dst, src, len);
	else if (p->flags & SC_DECRYPT)
		loldouble_x4_decrypt_sector_avx512(keys, dst, src, len, p->stream.iv);
	else
		loldouble_x4_encrypt_sector_avx512(keys, dst, src, len, p->stream.iv);
}
#elif defined(SC_ARM64)
sc_xor_rows_fn loldouble_x4_xor_rows_ce, loldouble_x4_xor_rows_sha3;

HBSH(loldouble_x4_hbsh_neon, neon, NULL, neon, neon)
HBSH(loldouble_x4_hbsh_ce, ce, loldouble_x4_xor_rows_ce, ce, ce)
HBSH(loldouble_x4_hbsh_sha3, sha3, loldouble_x4_xor_rows_sha3, ce, ce)
#endif
SC_CODE(loldouble_x4_hbsh, loldouble_x4, SC_ARCH_LEVELS(loldouble_x4_hbsh));
