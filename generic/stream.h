/* SPDX-License-Identifier: GPL-2.0-only */
/* The functions that a stream cipher's C and assembly offer to the modes. */
#ifndef _SC_GENERIC_STREAM_H
#define _SC_GENERIC_STREAM_H

/*
 * A cipher's state is its registers, in as many bytes as it declares, followed
 * by room for the keystream of one step. These are the limits of both.
 */
#define SC_MAX_STATE_SIZE	640
#define SC_MAX_STEP		128

/* The registers' size in a &struct streamcrypt_state, which batches use */
#define SC_STATE_LAST		160

/* The stages of a message that one call can be asked to do, in their order */
#define SC_START		1	/* make the cipher's state from the key and IV */
#define SC_HEADER		2	/* draw the hash's keys, and start the hash */
#define SC_AAD_END		4	/* this call has the last of the AAD, if any */
#define SC_FINISH		8	/* this call has the last of the text */
#define SC_WHOLE		15
#define SC_DECRYPT		16	/* set in every call of a decryption */

/* A batch runs at most this many messages at once, this many bytes at a time. */
#define SC_BATCH_WIDTH		8
#define SC_BATCH_ROUND		64

/* Offsets for assembly, which may assume no alignment of these structures */
#define SC_STREAM_KEY		0
#define SC_STREAM_IV		8
#define SC_STREAM_IV_TAIL	16
#define SC_STREAM_STATE		24
#define SC_STREAM_HASH		32
#define SC_PROGRESS_FLAGS	40
#define SC_PROGRESS_AAD		48
#define SC_PROGRESS_AAD_LEN	56
#define SC_PROGRESS_TEXT_BITS	64
#define SC_PROGRESS_AAD_BITS	72
#define SC_PROGRESS_TAG		80
#define SC_BATCHED_DST		40
#define SC_BATCHED_SRC		48
#define SC_BATCHED_SIZE		56

#ifndef __ASSEMBLER__
#include <linux/kernel.h>
#include <streamcrypt/state.h>

/* A cipher in C: loads and mixes the registers. @iv and @iv_tail are 16 bytes each. */
typedef void sc_init_fn(void *state, const u8 *key, const u8 *iv,
			const u8 *iv_tail);

/*
 * A cipher in C: XORs @len bytes, at least one, with the keystream of fresh
 * steps. If @len ends inside a step, that step's whole keystream is left after
 * the registers. @dst is @src or does not overlap it.
 */
typedef void sc_xor_fn(void *state, u8 *dst, const u8 *src, size_t len);

/**
 * struct sc_stream - where one message's secrets are
 * @key: the key
 * @iv: the IV's first 16 bytes
 * @iv_tail: 16 more bytes, which are the rest of the IV or a constant
 * @state: room for the cipher's state, in a layout that C and assembly share
 * @hash: room for the mode's hash, likewise. A bare cipher has none.
 */
struct sc_stream {
	const u8 *key, *iv, *iv_tail;
	void *state, *hash;
};

/**
 * struct sc_progress - what one call is to do with a message
 * @stream: the message's secrets
 * @flags: SC_START and the others. The function may overwrite them.
 * @aad: associated data to hash before this call's text
 * @aad_len: its length, which may be 0
 * @text_bits: the length of the whole text, in bits
 * @aad_bits: and of all the associated data
 * @tag: written by a call with SC_FINISH
 *
 * A bare cipher uses only the first two members, and ignores the other stages.
 */
struct sc_progress {
	struct sc_stream stream;
	unsigned long flags;
	const u8 *aad;
	size_t aad_len;
	u64 text_bits, aad_bits;
	u8 tag[16];
};

/*
 * One algorithm at one level. It does the stages that p->flags names, hashes
 * p->aad, and encrypts or decrypts @len bytes of text. A contiguous message is
 * one call with SC_WHOLE, and then the state need never leave the registers.
 *
 * - In a mode with a hash, SC_START comes with SC_HEADER. A batch makes the state
 *   itself, and then sends SC_HEADER alone.
 * - The AAD may come in several calls, and then the text may. Each piece but the
 *   last of either is a multiple of the mode's stride. Any piece may be empty.
 * - GCM and NCA4 hash both alike, so ciphertext may also be given as AAD.
 * - A bare cipher takes any length. It leaves its state as sc_xor_fn does.
 * - After SC_FINISH no secret remains in the state or the hash, whichever calls
 *   put it there. One message meets one level of assembly, and the generic code.
 * - Each byte of @src and of the AAD is read once, since a page can change while
 *   it is encrypted. @dst must keep what is written to it, and may be read back.
 * - @dst is @src or does not overlap it. No byte beyond either is touched.
 */
typedef void sc_crypt_fn(struct sc_progress *p, u8 *dst, const u8 *src, size_t len);

/* One of the messages that a batch runs side by side */
struct sc_batched {
	struct sc_stream stream;
	u8 *dst;
	const u8 *src;
};

/*
 * Does @len bytes, a multiple of SC_BATCH_ROUND, of each of as many messages as
 * the function is wide. With SC_START it first makes their states. A bare cipher
 * also takes SC_FINISH, together with SC_START, and then writes no state.
 *
 * An AEAD is called either with SC_START and no text, or with text, which it also
 * hashes. Its sc_crypt_fn does the header, the AAD and the tag of each message.
 *
 * A spare entry is a copy of a busy one, so every message's input for a round is
 * read before any output is written.
 */
typedef void sc_batch_fn(const struct sc_batched *batch, size_t len, unsigned long flags);

static_assert(offsetof(struct streamcrypt_state, last) == SC_STATE_LAST);
static_assert(sizeof(void *) != 8 ||
	      (offsetof(struct sc_stream, iv) == SC_STREAM_IV &&
	       offsetof(struct sc_stream, iv_tail) == SC_STREAM_IV_TAIL &&
	       offsetof(struct sc_stream, state) == SC_STREAM_STATE &&
	       offsetof(struct sc_stream, hash) == SC_STREAM_HASH &&
	       offsetof(struct sc_progress, flags) == SC_PROGRESS_FLAGS &&
	       offsetof(struct sc_progress, aad) == SC_PROGRESS_AAD &&
	       offsetof(struct sc_progress, aad_len) == SC_PROGRESS_AAD_LEN &&
	       offsetof(struct sc_progress, text_bits) == SC_PROGRESS_TEXT_BITS &&
	       offsetof(struct sc_progress, aad_bits) == SC_PROGRESS_AAD_BITS &&
	       offsetof(struct sc_progress, tag) == SC_PROGRESS_TAG &&
	       offsetof(struct sc_batched, dst) == SC_BATCHED_DST &&
	       offsetof(struct sc_batched, src) == SC_BATCHED_SRC &&
	       sizeof(struct sc_batched) == SC_BATCHED_SIZE));
#endif

#endif
