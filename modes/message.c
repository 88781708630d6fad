// SPDX-License-Identifier: GPL-2.0-only
/* The parts of a message's path that modes/message.h does not have inline. */
#include <linux/string.h>

#include "generic/burn.h"
#include "modes/gcm.h"
#include "modes/hbsh.h"
#include "modes/message.h"
#include "modes/nmh.h"

/* Wide vectors are loaded and stored fastest within a cache line. Only 64-bit code has any. */
#define ALIGNMENT	(sizeof(long) == 8 ? 64 : 8)

#define ROOM		(SC_MAX_STATE_SIZE + SC_MAX_STEP)

/* A 32-bit CPU leaves copies of its registers on the stack, even in the modes' C. */
SC_DEFINE_BURN32(burn, 1536)

static void text_piece(void *ctx, enum sc_level level, u8 *dst, const u8 *src, size_t len)
{
	struct sc_message *m = ctx;

	m->len -= len;
	if (!m->len && !m->aad_len)
		m->p.flags |= SC_FINISH;
	sc_crypt(m->alg, level, &m->p, dst, src, len);
}

static void aad_piece(void *ctx, enum sc_level level, u8 *dst, const u8 *src, size_t len)
{
	struct sc_message *m = ctx;

	m->p.aad = src;
	m->p.aad_len = len;
	m->aad_len -= len;
	if (!m->aad_len)
		m->p.flags |= SC_AAD_END;
	text_piece(m, level, NULL, NULL, 0);
}

/* Makes one call for each contiguous piece of the AAD, and then of the text. */
void sc_message_walk(struct sc_progress *p, u8 *dst, const u8 *src, size_t len)
{
	struct sc_message *m = container_of(p, struct sc_message, p);
	size_t stride = sc_stream_mode(m->alg)->stride ?: sc_code_of(m->alg)->step;

	p->flags |= SC_START | SC_HEADER;
	if (m->aad_len <= SC_SHORT_AAD && len) {
		p->flags |= SC_AAD_END;
		m->aad_len = 0;
	}
	sc_walk_pieces(&m->simd, NULL, &m->aad, m->aad_len, stride, aad_piece, m);
	sc_walk_pieces(&m->simd, &m->dst, &m->src, len, stride, text_piece, m);
}

/* The widest state and a hash do not fit one stack frame, so then each has its own. */
static noinline void call_with_hash(struct sc_progress *p, u8 *dst, const u8 *src, size_t len,
				    sc_crypt_fn *fn)
{
	union {
		struct sc_gcm_hash gcm;
		struct sc_x4_ghash x4_gcm;
		struct sc_nmh_hash nmh;
		struct sc_hbsh_hash hbsh;
		u8 slack[sizeof(struct sc_x4_ghash) + ALIGNMENT];
	} hash __uninitialized;

	p->stream.hash = PTR_ALIGN(&hash, ALIGNMENT);
	fn(p, dst, src, len);
}

/**
 * sc_call_with_room() - make room on the stack for a message's secrets, and call its function
 * @m: the message
 * @dst: passed to @fn
 * @src: likewise
 * @len: likewise
 * @fn: the algorithm's function, or its mode's &sc_stream_mode.in_pieces
 */
void sc_call_with_room(struct sc_message *m, u8 *dst, const u8 *src, size_t len, sc_crypt_fn *fn)
{
	size_t hash_at = round_up(sc_code_of(m->alg)->state_size + sc_code_of(m->alg)->step,
				  ALIGNMENT);
	u8 room[ROOM + ALIGNMENT] __uninitialized;

	m->p.stream.state = PTR_ALIGN(&room[0], ALIGNMENT);
	m->p.stream.hash = m->p.stream.state + hash_at;
	if (hash_at + sc_stream_mode(m->alg)->hash_size <= ROOM)
		fn(&m->p, dst, src, len);
	else
		call_with_hash(&m->p, dst, src, len, fn);
	burn();
}
EXPORT_SYMBOL_GPL(sc_call_with_room);

/**
 * sc_tag_differs() - compare a tag that is short or scattered, in constant time
 * @c: the tag that came with the message
 * @tag: the right one
 * @len: how many bytes to compare
 *
 * Return: true if they differ.
 */
bool sc_tag_differs(struct sc_cursor *c, const u8 *tag, size_t len)
{
	u8 given[STREAMCRYPT_TAG_SIZE] __uninitialized;
	bool differs;

	sc_cursor_read(c, given, len);
	differs = crypto_memneq(given, tag, len);
	memzero_explicit(given, sizeof(given));
	return differs;
}
EXPORT_SYMBOL_GPL(sc_tag_differs);

/**
 * sc_flat_run() - check and run a message of the library
 * @alg: the algorithm
 * @msg: the message
 * @aead: whether the caller expects an AEAD
 * @decrypt: whether that is to open
 *
 * Return: as streamcrypt_encrypt(), streamcrypt_seal() or streamcrypt_open().
 */
int sc_flat_run(const struct streamcrypt_alg *alg,
		const struct streamcrypt_msg *msg, bool aead, bool decrypt)
{
	struct sc_cursor tag = sc_cursor_flat(msg->tag);
	struct sc_message m __uninitialized;
	int err = sc_msg_check(alg, msg, aead);

	if (err)
		return err;
	sc_message_from_msg(&m, alg, msg, decrypt);
	return sc_message_run(&m, &tag, msg->tag_len, false);
}
EXPORT_SYMBOL_GPL(sc_flat_run);
