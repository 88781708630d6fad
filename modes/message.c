// SPDX-License-Identifier: GPL-2.0-only
/* Runs one message in any stream mode, from a request or the library. */
#include <linux/string.h>

#include "generic/burn.h"
#include "modes/gcm.h"
#include "modes/hbsh.h"
#include "modes/nmh.h"

/* Wide vectors are loaded and stored fastest within one of these. */
#define CACHE_LINE	64

/* AAD of up to this length goes in one call with the text, even if it is scattered. */
#define SHORT_AAD	64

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
void sc_message_walk(struct sc_message *m)
{
	size_t stride = sc_stream_mode(m->alg)->stride ?: sc_code_of(m->alg)->step;

	m->p.flags |= SC_START | SC_HEADER;
	if (m->aad_len <= SHORT_AAD && m->len) {
		m->p.flags |= SC_AAD_END;
		m->aad_len = 0;
	}
	sc_walk_pieces(&m->simd, NULL, &m->aad, m->aad_len, stride, aad_piece, m);
	sc_walk_pieces(&m->simd, &m->dst, &m->src, m->len, stride, text_piece, m);
}

/* An sc_crypt_fn in form only, so that it too can be given room */
static void in_pieces(struct sc_progress *p, u8 *dst, const u8 *src, size_t len)
{
	struct sc_message *m = container_of(p, struct sc_message, p);

	sc_stream_mode(m->alg)->in_pieces(m);
}

/* Returns whether the message is contiguous, and short enough for one SIMD section. */
static __always_inline bool is_one_piece(const struct sc_message *m)
{
	return m->len <= SC_PIECE && m->aad_len <= SC_SECTION - m->len &&
	       m->len <= sc_cursor_direct(&m->src) && m->len <= sc_cursor_direct(&m->dst) &&
	       m->aad_len <= sc_cursor_direct(&m->aad);
}

/* The hash and the cipher's state do not fit one stack frame, so each has its own. */
static noinline void call_with_hash(struct sc_progress *p, u8 *dst, const u8 *src, size_t len,
				    sc_crypt_fn *fn)
{
	union {
		struct sc_gcm_hash gcm;
		struct sc_x4_ghash x4_gcm;
		struct sc_nmh_hash nmh;
		struct sc_hbsh_hash hbsh;
		u8 slack[sizeof(struct sc_x4_ghash) + CACHE_LINE];
	} hash __uninitialized;

	p->stream.hash = sizeof(long) == 8 ? PTR_ALIGN(&hash, CACHE_LINE) : &hash;
	fn(p, dst, src, len);
	burn();
}

static noinline void call_with_room(struct sc_progress *p, u8 *dst, const u8 *src, size_t len,
				    sc_crypt_fn *fn, bool has_hash)
{
	struct sc_keystream k __uninitialized;

	p->stream.state = k.state;
	if (has_hash)
		call_with_hash(p, dst, src, len, fn);
	else
		fn(p, dst, src, len);
}

/* A full tag in one run is the usual case, and is worth sparing the general copy. */
static __always_inline bool is_usual_tag(const struct sc_cursor *c, size_t len)
{
	return len == STREAMCRYPT_TAG_SIZE && len <= sc_cursor_direct(c);
}

static __always_inline void write_tag(struct sc_cursor *c, const u8 *tag, size_t len)
{
	if (!is_usual_tag(c, len)) {
		sc_cursor_write(c, tag, len);
		return;
	}
	memcpy(c->addr, tag, STREAMCRYPT_TAG_SIZE);
	sc_cursor_wrote(c, len);
}

static __always_inline bool tag_differs(struct sc_cursor *c, const u8 *tag, size_t len)
{
	u8 given[STREAMCRYPT_TAG_SIZE] __uninitialized;
	bool differs;

	/* This is crypto_memneq() without its call, which shows in a short packet's time. */
	if (is_usual_tag(c, len)) {
		struct sc_block difference = sc_xor(sc_load(c->addr), sc_load(tag));
		u64 any = difference.lo | difference.hi;

		OPTIMIZER_HIDE_VAR(any);
		return any;
	}
	sc_cursor_read(c, given, len);
	differs = crypto_memneq(given, tag, len);
	memzero_explicit(given, sizeof(given));
	return differs;
}

static __always_inline int run(struct sc_message *m, struct sc_cursor *tag, size_t tag_len,
			       bool may_sleep)
{
	bool decrypt = m->p.flags & SC_DECRYPT, whole = is_one_piece(m);
	struct sc_cursor text = m->dst;
	size_t len = m->len;
	int err = 0;

	m->p.aad = m->aad.addr;
	m->p.aad_len = m->aad_len;
	sc_simd_begin(&m->simd, m->alg->level, may_sleep);
	if (likely(whole)) {
		m->p.flags |= SC_WHOLE;
		call_with_room(&m->p, text.addr, m->src.addr, len,
			       sc_code_of(m->alg)->crypt[sc_build(m->simd.level)],
			       m->alg->mode != &sc_bare.mode);
	} else {
		call_with_room(&m->p, NULL, NULL, 0, in_pieces, true);
	}
	sc_simd_end(&m->simd);
	if (whole && text.sg && len) {
		sc_cursor_advance(&m->src, len);
		sc_cursor_wrote(&m->dst, len);
	}
	if (!tag_len)
		return 0;

	if (!decrypt) {
		write_tag(tag, m->p.tag, tag_len);
	} else if (tag_differs(tag, m->p.tag, tag_len)) {
		m->dst = text;
		sc_cursor_zero(&m->dst, len);
		err = -EBADMSG;
	}
	memzero_explicit(m->p.tag, sizeof(m->p.tag));
	return err;
}

/**
 * sc_message_run() - encrypt or decrypt a whole message, and write or check its tag
 * @m: the message, from sc_message_init() and with its three cursors set
 * @tag: where the tag is. For scatterlists it may be @m's @src or @dst, which by
 *	 then is past the text.
 * @tag_len: 0 in a mode without a tag
 * @may_sleep: whether other tasks may run between two SIMD sections
 *
 * Return: 0, or -EBADMSG with the output zeroed.
 */
int sc_message_run(struct sc_message *m, struct sc_cursor *tag, size_t tag_len,
		   bool may_sleep)
{
	u8 aad[SHORT_AAD] __uninitialized;

	/* dm-crypt's AAD, for one, lies in two scatterlist entries. */
	if (unlikely(m->aad_len > sc_cursor_direct(&m->aad)) && m->aad_len <= SHORT_AAD) {
		sc_cursor_read(&m->aad, aad, m->aad_len);
		m->aad = sc_cursor_flat(aad);
	}
	return run(m, tag, tag_len, may_sleep);
}
EXPORT_SYMBOL_GPL(sc_message_run);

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
	return run(&m, &tag, msg->tag_len, false);
}
EXPORT_SYMBOL_GPL(sc_flat_run);
