/* SPDX-License-Identifier: GPL-2.0-only */
/* checkpatch-ignore: EXPORT_SYMBOL SPACING */
/* An algorithm that is made of a stream cipher, and the description of one message for it. */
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

#ifdef SC_ARM64
#include <asm/cpufeature.h>
#endif

/* The designers allow 2^64 bits of keystream for one key and IV. */
#define SC_MAX_KEYSTREAM	BIT_ULL(61)

/* 3GPP allows fewer than 2^32 bits of text, and of AAD. */
#define SC_3GPP_MAX_LEN		(BIT(29) - 1)
#define SC_3GPP_MIN_TAG		4

/* Each level has one build of the code, but SC_CE has a second for CPUs with EOR3. */
#define SC_CE_SHA3		SC_LEVELS

static inline unsigned int sc_build(enum sc_level level)
{
#ifdef SC_ARM64
	if (level == SC_CE && cpu_have_named_feature(SHA3))
		return SC_CE_SHA3;
#endif
	return level;
}

/* A function of one build that runs @width messages side by side */
struct sc_batch_code {
	unsigned int build, width;
	sc_batch_fn *run;
};

/**
 * struct sc_code - all the code of one cipher in one mode; see families/stream_code.h
 * @state_size: the bytes in the cipher's registers
 * @step: the bytes of keystream that it gives at a time
 * @crypt: the function of each build. An algorithm has no driver where this is NULL.
 * @batches: the functions for batches, the narrowest of each build first
 * @batch_count: how many; with none, a batch runs one message after another
 */
struct sc_code {
	unsigned int state_size, step;
	sc_crypt_fn *crypt[SC_LEVELS + 1];
	const struct sc_batch_code *batches;
	size_t batch_count;
};

/**
 * struct sc_stream_cipher - the &streamcrypt_alg.cipher of these modes
 * @iv_len: 16 or 32
 * @iv_tail: the 16 bytes that follow a 16-byte IV; else NULL
 * @code: the code
 */
struct sc_stream_cipher {
	unsigned int iv_len;
	const u8 *iv_tail;
	const struct sc_code *code;
};

/* Room for any cipher's place in a keystream; only sc_keystream_size() is used. */
struct sc_keystream {
	u64 used;
	u8 state[SC_MAX_STATE_SIZE + SC_MAX_STEP];
};

/**
 * struct sc_message - a message from a request or the library, whose lengths are valid
 * @p: what the algorithm's function is given; sc_message_init() fills it in
 * @alg: the algorithm
 * @aad: the next byte of associated data
 * @src: the next byte of input
 * @dst: where the next byte of output goes
 * @aad_len: the bytes of associated data that are still to be done
 * @len: and of text
 * @simd: the call's use of the vector registers
 */
struct sc_message {
	struct sc_progress p;
	const struct streamcrypt_alg *alg;
	struct sc_cursor aad, src, dst;
	size_t aad_len, len;
	struct sc_simd simd;
};

/**
 * struct sc_stream_mode - the &streamcrypt_alg.mode of a stream cipher
 * @mode: what registration needs
 * @min_tag: the shortest tag; 0 if there is no tag
 * @max_aad: the most associated data
 * @max_len: the most text
 * @stride: what each piece of a message is a multiple of, unless it is the last;
 *	    0 means one step of the cipher
 * @hash_size: the room that &sc_stream.hash needs
 * @in_pieces: does a whole &struct sc_message that is scattered, or too long for one
 *	       call. It takes the text from the cursors, and ignores its own two pointers.
 * @is_gcm: set if it may stand where IPsec expects GCM
 */
struct sc_stream_mode {
	struct sc_mode mode;
	unsigned int min_tag;
	u64 max_aad, max_len;
	unsigned int stride, hash_size;
	sc_crypt_fn *in_pieces;
	bool is_gcm;
};

extern const struct sc_stream_mode sc_bare, sc_gcm, sc_x4_gcm, sc_nmh, sc_nca4, sc_nia4;

/* Defines, exports and aliases the algorithm streamcrypt_<_name>; needs <sc/module.h>. */
#define SC_STREAM_ALG(_name, _mode, _code, iv_len, iv_tail, _kat, ...)		\
	struct streamcrypt_alg streamcrypt_##_name __ro_after_init = {		\
		.name = #_name,							\
		.mode = &(_mode).mode,						\
		.cipher = &(const struct sc_stream_cipher){ iv_len, iv_tail, &(_code) }, \
		.kat = &(_kat),							\
		__VA_ARGS__							\
	};									\
	EXPORT_SYMBOL_GPL(streamcrypt_##_name);					\
	SC_AES_ALIAS(#_name)							\
	SC_ALIASES(#_name, #_name)

bool sc_stream_exists(const struct streamcrypt_alg *alg);
int sc_stream_selftest(const struct streamcrypt_alg *alg);
int sc_stream_continue(struct sc_message *m, void *state, u64 *used, bool may_sleep);
int sc_flat_run(const struct streamcrypt_alg *alg,
		const struct streamcrypt_msg *msg, bool aead, bool decrypt);
size_t sc_batch_run(const struct streamcrypt_alg *alg, struct streamcrypt_job *jobs,
		    size_t count, bool aead, bool decrypt);

static inline const struct sc_stream_mode *
sc_stream_mode(const struct streamcrypt_alg *alg)
{
	return container_of(alg->mode, struct sc_stream_mode, mode);
}

static inline const struct sc_code *sc_code_of(const struct streamcrypt_alg *alg)
{
	return ((const struct sc_stream_cipher *)alg->cipher)->code;
}

static inline size_t sc_keystream_size(const struct sc_code *code)
{
	return offsetof(struct sc_keystream, state) + code->state_size + code->step;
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

static inline bool sc_overlap(const void *a, size_t a_len, const void *b, size_t b_len)
{
	unsigned long ahead = (unsigned long)a - (unsigned long)b;

	return a_len && b_len && (ahead < b_len || -ahead < a_len);
}

/* Returns whether two buffers overlap without being the same, which no mode allows. */
static inline bool sc_overlap_in_part(const u8 *dst, const u8 *src, size_t len)
{
	return dst != src && sc_overlap(dst, len, src, len);
}

/* Returns whether there is an @alg, and it is an AEAD exactly if the caller expects one. */
static inline bool sc_alg_suits(const struct streamcrypt_alg *alg, bool aead)
{
	return alg && aead == (alg->mode->type == SC_AEAD);
}

static inline bool sc_msg_valid(const struct streamcrypt_alg *alg,
				const struct streamcrypt_msg *msg)
{
	return msg->key_len == STREAMCRYPT_KEY_SIZE &&
	       msg->iv_len == ((const struct sc_stream_cipher *)alg->cipher)->iv_len &&
	       sc_tag_len_valid(alg, msg->tag_len) &&
	       sc_lengths_valid(alg, msg->aad_len, msg->len) &&
	       !sc_overlap_in_part(msg->dst, msg->src, msg->len);
}

/* Returns 0 if @alg may run @msg, and otherwise the error for a library call to return. */
static inline int sc_msg_check(const struct streamcrypt_alg *alg,
			       const struct streamcrypt_msg *msg, bool aead)
{
	return sc_alg_suits(alg, aead) && sc_msg_valid(alg, msg) ? sc_alg_check(alg) : -EINVAL;
}

static inline void sc_stream_set_key(struct sc_stream *stream, const struct streamcrypt_alg *alg,
				     const u8 *key, const u8 *iv)
{
	stream->key = key;
	stream->iv = iv;
	stream->iv_tail = ((const struct sc_stream_cipher *)alg->cipher)->iv_tail ?: iv + 16;
}

/* Describes a message of which nothing has been done. The caller sets the cursors. */
static inline void sc_message_init(struct sc_message *m, const struct streamcrypt_alg *alg,
				   const u8 *key, const u8 *iv, size_t aad_len, size_t len,
				   bool decrypt)
{
	sc_stream_set_key(&m->p.stream, alg, key, iv);
	m->p.flags = decrypt ? SC_DECRYPT : 0;
	m->p.text_bits = 8ULL * len;
	m->p.aad_bits = 8ULL * aad_len;
	m->alg = alg;
	m->aad_len = aad_len;
	m->len = len;
}

/* The same for a message of the library, cursors included */
static inline void sc_message_from_msg(struct sc_message *m, const struct streamcrypt_alg *alg,
				       const struct streamcrypt_msg *msg, bool decrypt)
{
	sc_message_init(m, alg, msg->key, msg->iv, msg->aad_len, msg->len, decrypt);
	m->aad = sc_cursor_flat(msg->aad);
	m->src = sc_cursor_flat(msg->src);
	m->dst = sc_cursor_flat(msg->dst);
}

/* Calls the algorithm's function for one piece, and forgets the stages and AAD that it did. */
static __always_inline void sc_crypt(const struct streamcrypt_alg *alg, enum sc_level level,
				     struct sc_progress *p, u8 *dst, const u8 *src, size_t len)
{
	unsigned long direction = p->flags & SC_DECRYPT;

	sc_code_of(alg)->crypt[sc_build(level)](p, dst, src, len);
	p->flags = direction;
	p->aad_len = 0;
}

#endif
