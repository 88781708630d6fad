/* SPDX-License-Identifier: GPL-2.0-only */
/* checkpatch-ignore: EXPORT_SYMBOL */
/* A stream cipher, and the modes that any such cipher can be given. */
#ifndef _SC_MODES_STREAM_H
#define _SC_MODES_STREAM_H

#include <crypto/utils.h>
#include <linux/bitops.h>
#include <linux/export.h>
#include <streamcrypt/streamcrypt.h>

#include "generic/stream.h"
#include "generic/wipe.h"
#include "modes/family.h"
#include "modes/walk.h"

/* The designers allow 2^64 bits of keystream for one key and IV. */
#define SC_MAX_KEYSTREAM	BIT_ULL(61)

/* 3GPP allows fewer than 2^32 bits of text, and of AAD. */
#define SC_3GPP_MAX_LEN		(BIT(29) - 1)
#define SC_3GPP_MIN_TAG		4

/**
 * struct sc_stream_cipher - the &streamcrypt_alg.cipher of these modes
 * @iv_len: 16 or 32
 * @iv_tail: the 16 bytes that follow a 16-byte IV; else NULL
 * @state_size: the bytes of its registers: whole words, at most SC_MAX_STATE_SIZE
 * @step: bytes of keystream per step: a power of two from 16 to SC_MAX_STEP
 * @impl: SC_LEVELS entries, NULL where the CPU cannot run one or none exists
 */
struct sc_stream_cipher {
	unsigned int iv_len;
	const u8 *iv_tail;
	unsigned int state_size, step;
	const struct sc_stream_impl *const *impl;
};

/* Room for any cipher's place in a keystream; only sc_keystream_size() is used. */
struct sc_keystream {
	u64 used;
	u8 state[SC_MAX_STATE_SIZE + SC_MAX_STEP];
};

static inline size_t sc_keystream_size(const struct sc_stream_cipher *cipher)
{
	return offsetof(struct sc_keystream, state) + cipher->state_size +
	       cipher->step;
}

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
 * @is_gcm: set if it may stand where IPsec expects GCM
 */
struct sc_stream_mode {
	struct sc_mode mode;
	unsigned int min_tag;
	u64 max_aad, max_len;
	void (*crypt)(const struct streamcrypt_alg *alg, struct sc_message *m);
	const struct sc_poly_mode *poly;
	bool is_gcm;
};

extern const struct sc_stream_mode sc_bare;

/* These are for ciphers whose state is a &struct streamcrypt_state. */
extern const struct sc_stream_mode sc_gcm, sc_nmh, sc_nca4, sc_nia4;

/* This is for a cipher in four lanes, whose code is a &struct sc_x4_impl. */
extern const struct sc_stream_mode sc_x4_gcm;

/* Defines, exports and aliases the algorithm streamcrypt_<_name>; needs <sc/module.h>. */
#define SC_STREAM_ALG(_name, _mode, _cipher, _kat, ...)			\
	struct streamcrypt_alg streamcrypt_##_name __ro_after_init = {	\
		.name = #_name,						\
		.mode = &(_mode).mode,					\
		.cipher = &(_cipher),					\
		.kat = &(_kat),						\
		__VA_ARGS__						\
	};								\
	EXPORT_SYMBOL_GPL(streamcrypt_##_name);				\
	SC_AES_ALIAS(#_name)						\
	SC_ALIASES(#_name, #_name)

bool sc_stream_exists(const struct streamcrypt_alg *alg);
int sc_stream_selftest(const struct streamcrypt_alg *alg);
int sc_stream_selftest_also(const struct streamcrypt_alg *alg,
			    const struct sc_stream_impl *other);
int sc_stream_continue(const struct streamcrypt_alg *alg, void *state,
		       u64 *used, struct sc_message *m);
int sc_message_run(const struct streamcrypt_alg *alg, struct sc_message *m,
		   struct sc_cursor *tag, size_t tag_len, bool may_sleep);
int sc_flat_run(const struct streamcrypt_alg *alg,
		const struct streamcrypt_msg *msg, bool aead, bool decrypt);

#define SC_STREAM_MODE(api_type) {					\
	.type = api_type,						\
	.exists = sc_stream_exists,					\
	.selftest = sc_stream_selftest,					\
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

/* Returns 0 if @msg suits @alg, and @alg a call that is or is not for AEADs. */
static inline int sc_msg_check(const struct streamcrypt_alg *alg,
			       const struct streamcrypt_msg *msg, bool aead)
{
	const struct sc_stream_cipher *cipher = alg->cipher;

	if (aead != (alg->mode->type == SC_AEAD) ||
	    msg->key_len != STREAMCRYPT_KEY_SIZE ||
	    msg->iv_len != cipher->iv_len ||
	    !sc_tag_len_valid(alg, msg->tag_len) ||
	    !sc_lengths_valid(alg, msg->aad_len, msg->len))
		return -EINVAL;
	return sc_alg_check(alg);
}

static inline const u8 *sc_iv_tail(const struct sc_stream_cipher *cipher,
				   const u8 *iv)
{
	return cipher->iv_tail ?: iv + 16;
}

/* A message of which nothing has been done */
static inline struct sc_progress sc_progress_of(const struct sc_stream_cipher *cipher,
						const struct sc_message *m, void *state)
{
	return (struct sc_progress){
		.key = m->key,
		.iv = m->iv,
		.iv_tail = sc_iv_tail(cipher, m->iv),
		.state = state,
		.left = m->len,
	};
}

static inline void sc_stream_start(const struct sc_stream_cipher *cipher,
				   enum sc_level level, void *state,
				   const u8 *key, const u8 *iv)
{
	cipher->impl[level]->init(state, key, iv, sc_iv_tail(cipher, iv));
}

#endif
