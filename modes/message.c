// SPDX-License-Identifier: GPL-2.0-only
/* Runs one message in any stream mode, from a request or the library. */
#include <linux/string.h>

#include "generic/burn.h"
#include "modes/gcm.h"
#include "modes/hbsh.h"
#include "modes/nmh.h"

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

/* Returns whether the message is contiguous, and short enough for one SIMD section. */
static bool is_one_piece(const struct sc_message *m)
{
	return m->len <= SC_PIECE && m->aad_len <= SC_SECTION - m->len &&
	       m->len <= sc_cursor_direct(&m->src) && m->len <= sc_cursor_direct(&m->dst) &&
	       m->aad_len <= sc_cursor_direct(&m->aad);
}

/* The hash and the cipher's state do not fit one stack frame, so each has its own. */
static noinline void run_with_hash(struct sc_message *m)
{
	union {
		struct sc_gcm_hash gcm;
		struct sc_x4_ghash x4_gcm;
		struct sc_nmh_hash nmh;
		struct sc_hbsh_hash hbsh;
	} hash __uninitialized;

	m->p.stream.hash = &hash;
	m->p.aad = m->aad.addr;
	m->p.aad_len = m->aad_len;
	if (likely(is_one_piece(m))) {
		m->p.flags |= SC_WHOLE;
		sc_code_of(m->alg)->crypt[sc_build(m->simd.level)](&m->p, m->dst.addr,
								   m->src.addr, m->len);
		if (m->len) {
			sc_cursor_advance(&m->src, m->len);
			sc_cursor_wrote(&m->dst, m->len);
		}
	} else {
		sc_stream_mode(m->alg)->in_pieces(m);
	}
	burn();
}

static noinline void run_with_state(struct sc_message *m)
{
	struct sc_keystream k __uninitialized;
	u8 aad[SHORT_AAD] __uninitialized;

	/* dm-crypt's AAD, for one, lies in two scatterlist entries. */
	if (unlikely(m->aad_len > sc_cursor_direct(&m->aad)) && m->aad_len <= SHORT_AAD) {
		sc_cursor_read(&m->aad, aad, m->aad_len);
		m->aad = sc_cursor_flat(aad);
	}
	m->p.stream.state = k.state;
	run_with_hash(m);
}

/* A full tag in one run is the usual case, and is worth sparing the general copy. */
static bool is_usual_tag(const struct sc_cursor *c, size_t len)
{
	return len == STREAMCRYPT_TAG_SIZE && len <= sc_cursor_direct(c);
}

static void write_tag(struct sc_cursor *c, const u8 *tag, size_t len)
{
	if (!is_usual_tag(c, len)) {
		sc_cursor_write(c, tag, len);
		return;
	}
	memcpy(c->addr, tag, STREAMCRYPT_TAG_SIZE);
	sc_cursor_wrote(c, len);
}

static bool tag_differs(struct sc_cursor *c, const u8 *tag, size_t len)
{
	u8 given[STREAMCRYPT_TAG_SIZE] __uninitialized;
	bool differs;

	if (is_usual_tag(c, len))
		return crypto_memneq(c->addr, tag, STREAMCRYPT_TAG_SIZE);
	sc_cursor_read(c, given, len);
	differs = crypto_memneq(given, tag, len);
	memzero_explicit(given, sizeof(given));
	return differs;
}

/**
 * sc_message_run() - encrypt or decrypt a whole message, and write or check its tag
 * @m: the message, from sc_message_init() and with its three cursors set
 * @tag: where the tag is. It may be one of @m's cursors, which by then is past the text.
 * @tag_len: 0 in a mode without a tag
 * @may_sleep: whether other tasks may run between two SIMD sections
 *
 * Return: 0, or -EBADMSG with the output zeroed.
 */
int sc_message_run(struct sc_message *m, struct sc_cursor *tag, size_t tag_len,
		   bool may_sleep)
{
	bool decrypt = m->p.flags & SC_DECRYPT;
	struct sc_cursor text = m->dst;
	size_t len = m->len;
	int err = 0;

	sc_simd_begin(&m->simd, m->alg->level, may_sleep);
	run_with_state(m);
	sc_simd_end(&m->simd);
	if (!tag_len)
		return 0;

	if (!decrypt) {
		write_tag(tag, m->p.tag, tag_len);
	} else if (tag_differs(tag, m->p.tag, tag_len)) {
		sc_cursor_zero(&text, len);
		err = -EBADMSG;
	}
	memzero_explicit(m->p.tag, sizeof(m->p.tag));
	return err;
}
EXPORT_SYMBOL_GPL(sc_message_run);
