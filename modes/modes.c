// SPDX-License-Identifier: GPL-2.0-only
/* checkpatch-ignore: EXPORT_SYMBOL MULTISTATEMENT_MACRO_USE_DO_WHILE */
/* The limits of each mode, and the hashes that the families' code for the modes calls. */
#include "modes/gcm.h"
#include "modes/hbsh.h"
#include "modes/message.h"
#include "modes/nmh.h"

bool sc_stream_exists(const struct streamcrypt_alg *alg)
{
	return sc_code_of(alg)->crypt[alg->level];
}

#define MODE(name, api_type, walk, ...)					\
	const struct sc_stream_mode name = {				\
		.mode = { api_type, sc_stream_exists, sc_stream_selftest }, \
		.in_pieces = walk,					\
		__VA_ARGS__						\
	};								\
	EXPORT_SYMBOL_GPL(name)

#define GCM_LIMITS	.min_tag = STREAMCRYPT_TAG_SIZE, .max_aad = BIT_ULL(61) - 1, \
			.max_len = SC_MAX_KEYSTREAM - 32, .is_gcm = true
#define NIA4_LIMITS	.min_tag = SC_3GPP_MIN_TAG, .max_aad = SC_3GPP_MAX_LEN
#define POLYVAL_HASH	.stride = SC_GCM_STRIDE, .hash_size = sizeof(struct sc_gcm_hash)

MODE(sc_bare, SC_SKCIPHER, sc_message_walk, .max_len = SC_MAX_KEYSTREAM);
MODE(sc_hbsh, SC_SKCIPHER, sc_hbsh_walk, .max_len = SC_MAX_KEYSTREAM + SC_HBSH_BLOCK,
	.hash_size = sizeof(struct sc_hbsh_hash));
MODE(sc_gcm, SC_AEAD, sc_message_walk, GCM_LIMITS, POLYVAL_HASH);
MODE(sc_x4_gcm, SC_AEAD, sc_message_walk, GCM_LIMITS, .hash_size = sizeof(struct sc_x4_ghash));
MODE(sc_nia4, SC_AEAD, sc_message_walk, NIA4_LIMITS, POLYVAL_HASH);
MODE(sc_nca4, SC_AEAD, sc_message_walk, NIA4_LIMITS, POLYVAL_HASH, .max_len = SC_3GPP_MAX_LEN);
/* NMH uses two bytes of keystream for each byte of text; its limits leave room for that. */
MODE(sc_nmh, SC_AEAD, sc_message_walk, .min_tag = STREAMCRYPT_TAG_SIZE, .stride = SC_NMH_PAIR,
	.max_aad = SC_MAX_KEYSTREAM / 4, .max_len = SC_MAX_KEYSTREAM / 4,
	.hash_size = sizeof(struct sc_nmh_hash));

#define EXPORT_HASHES(level)						\
	EXPORT_SYMBOL_GPL(sc_nmh_hash_##level);				\
	EXPORT_SYMBOL_GPL(sc_nmh_crypt_##level);			\
	EXPORT_SYMBOL_GPL(sc_polyval_rows_##level)

#define EXPORT_AES(level)						\
	EXPORT_SYMBOL_GPL(sc_aes256_encrypt_##level);			\
	EXPORT_SYMBOL_GPL(sc_aes256_decrypt_##level)

EXPORT_HASHES(generic);
EXPORT_AES(generic);
EXPORT_SYMBOL_GPL(sc_polyval_generic);
EXPORT_SYMBOL_GPL(sc_polyval_init);
EXPORT_SYMBOL_GPL(sc_polyval_setkey);
EXPORT_SYMBOL_GPL(sc_polyval_final);
EXPORT_SYMBOL_GPL(sc_ghash_init);
EXPORT_SYMBOL_GPL(sc_nmh_final);
EXPORT_SYMBOL_GPL(sc_x4_ghash_generic);
EXPORT_SYMBOL_GPL(sc_x4_ghash_final);
EXPORT_SYMBOL_GPL(sc_x4_lengths);
#if defined(SC_X86)
EXPORT_HASHES(aesni);
EXPORT_HASHES(avx2);
EXPORT_HASHES(avx512);
EXPORT_AES(aesni);
#elif defined(SC_ARM64)
EXPORT_HASHES(neon);
EXPORT_HASHES(ce);
EXPORT_AES(neon);
EXPORT_AES(ce);
EXPORT_SYMBOL_GPL(sc_polyval_neon);
EXPORT_SYMBOL_GPL(sc_x4_ghash_neon);
#endif
