/* SPDX-License-Identifier: GPL-2.0-only */
/* checkpatch-ignore: EXPORT_SYMBOL */
/* A stream cipher, and the modes that any such cipher can be given. */
#ifndef _SC_MODES_STREAM_H
#define _SC_MODES_STREAM_H

#include <crypto/utils.h>
#include <streamcrypt/streamcrypt.h>

#include "core/driver.h"
#include "modes/walk.h"
#include "generic/stream.h"

/* The designers allow 2^64 bits of keystream for one key and IV. */
#define SC_MAX_KEYSTREAM	BIT_ULL(61)

/* 3GPP allows fewer than 2^32 bits of text, and of AAD. */
#define SC_3GPP_MAX_LEN		(BIT(29) - 1)
#define SC_3GPP_MIN_TAG		4

/**
 * struct sc_stream_cipher - the &streamcrypt_alg.cipher of these modes
 * @iv_len: 16 or 32
 * @iv_tail: the 16 bytes that follow a 16-byte IV; else NULL
 * @step: bytes of keystream per step: 16 or 32
 * @impl: SC_LEVELS entries, NULL where the CPU cannot run one or none exists
 */
struct sc_stream_cipher {
	unsigned int iv_len;
	const u8 *iv_tail;
	unsigned int step;
	const struct sc_stream_impl *const *impl;
};

/* A whole message, from a request or the library, whose lengths are valid */
struct sc_message {
	const u8 *key, *iv;
	struct sc_cursor aad, src, dst;
	size_t aad_len, len;
	bool decrypt;
	u8 tag[STREAMCRYPT_TAG_SIZE];
	struct sc_simd simd;
};

/**
 * struct sc_stream_mode - the &streamcrypt_alg.mode of a stream cipher
 * @mode: what registration needs
 * @min_tag: the shortest tag; 0 for the bare cipher
 * @max_aad: the most associated data
 * @max_len: the most text
 * @crypt: does the text, moves the cursors past it and computes the tag
 * @poly: for a mode that hashes ciphertext with POLYVAL, its particulars
 */
struct sc_stream_mode {
	struct sc_mode mode;
	unsigned int min_tag;
	u64 max_aad, max_len;
	void (*crypt)(const struct streamcrypt_alg *alg, struct sc_message *m);
	const struct sc_poly_mode *poly;
};

extern const struct sc_stream_mode sc_bare, sc_gcm, sc_nmh, sc_nca4, sc_nia4;

/* Defines <name>_impl[] with the generic code, for the architecture to add to. */
#define SC_IMPLS(name)							\
	const struct sc_stream_impl *name##_impl[SC_LEVELS] __ro_after_init = { \
		[SC_GENERIC] = &(const struct sc_stream_impl){		\
			.init = name##_init_generic,			\
			.xor = name##_xor_generic,			\
		},							\
	}

/* Defines, exports and aliases the algorithm streamcrypt_<_name>. */
#define SC_STREAM_ALG(_name, _mode, _cipher, _kat)			\
	struct streamcrypt_alg streamcrypt_##_name __ro_after_init = {	\
		.name = #_name,						\
		.mode = &(_mode).mode,					\
		.cipher = &(_cipher),					\
		.kat = &(_kat),						\
	};								\
	EXPORT_SYMBOL_GPL(streamcrypt_##_name);				\
	SC_AES_ALIAS(#_name)						\
	SC_ALIASES(#_name, #_name)

/* Encrypting these yields bare keystream. */
#define SC_ZEROS	512
extern const u8 sc_zeros[SC_ZEROS];

bool sc_stream_exists(const struct streamcrypt_alg *alg);
int sc_stream_selftest(const struct streamcrypt_alg *alg);
void sc_aead_describe(struct sc_driver *driver);
bool sc_aead_is_gcm(struct aead_alg *alg);
int sc_aead_run(struct crypto_aead *tfm, struct aead_request *req, const u8 *iv,
		unsigned int aad_len, bool decrypt);
int sc_stream_continue(const struct streamcrypt_alg *alg,
		       struct streamcrypt_state *state, struct sc_message *m);
int sc_message_run(const struct streamcrypt_alg *alg, struct sc_message *m,
		   struct sc_cursor *tag, size_t tag_len, bool may_sleep);
int sc_msg_run(const struct streamcrypt_alg *alg,
	       const struct streamcrypt_msg *msg, bool aead, bool decrypt);

#define SC_AEAD_MODE {							\
	.type = SC_AEAD,						\
	.exists = sc_stream_exists,					\
	.selftest = sc_stream_selftest,					\
	.describe = sc_aead_describe,					\
}

static inline const struct sc_stream_mode *
sc_stream_mode(const struct streamcrypt_alg *alg)
{
	return container_of(alg->mode, struct sc_stream_mode, mode);
}

static inline bool sc_lengths_valid(const struct streamcrypt_alg *alg,
				    u64 aad_len, u64 len)
{
	return aad_len <= sc_stream_mode(alg)->max_aad &&
	       len <= sc_stream_mode(alg)->max_len;
}

static inline bool sc_tag_len_valid(const struct streamcrypt_alg *alg,
				    size_t len)
{
	size_t min = sc_stream_mode(alg)->min_tag;

	return len >= min && len <= (min ? STREAMCRYPT_TAG_SIZE : 0);
}

/* Whether @msg suits @alg, and @alg a call that is or is not for AEADs */
static inline bool sc_msg_valid(const struct streamcrypt_alg *alg,
				const struct streamcrypt_msg *msg, bool aead)
{
	const struct sc_stream_cipher *cipher = alg->cipher;

	return aead == (alg->mode->type == SC_AEAD) &&
	       msg->key_len == STREAMCRYPT_KEY_SIZE &&
	       msg->iv_len == cipher->iv_len &&
	       sc_tag_len_valid(alg, msg->tag_len) &&
	       sc_lengths_valid(alg, msg->aad_len, msg->len);
}

static inline const u8 *sc_iv_tail(const struct sc_stream_cipher *cipher,
				   const u8 *iv)
{
	return cipher->iv_tail ?: iv + 16;
}

static inline void sc_stream_start(const struct sc_stream_cipher *cipher,
				   enum sc_level level,
				   struct streamcrypt_state *state,
				   const u8 *key, const u8 *iv)
{
	cipher->impl[level]->init(state, key, iv, sc_iv_tail(cipher, iv));
	state->used = 0;
}

/* XORs the next @len bytes of keystream, wherever the last call ended. */
static inline void sc_stream_xor(const struct sc_stream_cipher *cipher,
				 enum sc_level level,
				 struct streamcrypt_state *state, u8 *dst,
				 const u8 *src, size_t len)
{
	size_t offset = state->used & (cipher->step - 1), kept = 0;

	state->used += len;
	if (unlikely(offset)) {
		kept = min(len, cipher->step - offset);
		crypto_xor_cpy(dst, src, state->last + offset, kept);
	}
	if (len > kept)
		cipher->impl[level]->xor(state, dst + kept, src + kept,
					 len - kept);
}

/*
 * memzero_explicit() for a few hundred bytes of aligned words. Compilers turn a
 * memset() of this size into a string instruction that is slow to start.
 */
#define sc_wipe(object) do {						\
	unsigned long *__p = (unsigned long *)(object);			\
									\
	BUILD_BUG_ON(sizeof(*(object)) % sizeof(long));			\
	_Pragma("GCC unroll 64")					\
	for (size_t __i = 0; __i < sizeof(*(object)) / sizeof(long); __i++) \
		WRITE_ONCE(__p[__i], 0);				\
} while (0)

#endif
