/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * Runs one message in any stream mode, from a request or the library. This is
 * inline because each further call would show in a short message's time.
 */
#ifndef _SC_MODES_MESSAGE_H
#define _SC_MODES_MESSAGE_H

#include "generic/block.h"
#include "modes/stream.h"

/* AAD of up to this length goes in one call with the text, even if it is scattered. */
#define SC_SHORT_AAD	64

sc_crypt_fn sc_message_walk;
void sc_call_with_room(struct sc_message *m, u8 *dst, const u8 *src, size_t len, sc_crypt_fn *fn);
bool sc_tag_differs(struct sc_cursor *c, const u8 *tag, size_t len);

/*
 * Writes the first @len bytes of @p's tag at @c, or to decrypt compares them with
 * what is there. Then wipes the tag. Returns false if the message is forged.
 */
static __always_inline bool sc_settle_tag(struct sc_progress *p, struct sc_cursor *c, size_t len,
					  bool decrypt)
{
	bool usual = len == STREAMCRYPT_TAG_SIZE && len <= sc_cursor_direct(c);
	u64 differs = 0;

	if (usual && decrypt) {
		/* This is crypto_memneq() without its call. */
		struct sc_block difference = sc_xor(sc_load(c->addr), sc_load(p->tag));

		differs = difference.lo | difference.hi;
		OPTIMIZER_HIDE_VAR(differs);
	} else if (usual) {
		sc_store(c->addr, sc_load(p->tag));
		sc_cursor_wrote(c, len);
	} else if (decrypt) {
		differs = sc_tag_differs(c, p->tag, len);
	} else {
		sc_cursor_write(c, p->tag, len);
	}
	sc_wipe(&p->tag);
	return !differs;
}

/* Returns whether the message is contiguous, and short enough for one SIMD section. */
static __always_inline bool sc_is_one_piece(const struct sc_message *m)
{
	return m->len <= SC_PIECE && m->aad_len <= SC_SECTION - m->len &&
	       m->len <= sc_cursor_direct(&m->src) && m->len <= sc_cursor_direct(&m->dst) &&
	       m->aad_len <= sc_cursor_direct(&m->aad);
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
static __always_inline int sc_message_run(struct sc_message *m, struct sc_cursor *tag,
					  size_t tag_len, bool may_sleep)
{
	bool decrypt = m->p.flags & SC_DECRYPT, whole;
	struct sc_cursor text = m->dst;
	u8 aad[SC_SHORT_AAD] __uninitialized;
	const u8 *src = m->src.addr;
	size_t len = m->len;

	/* dm-crypt's AAD, for one, lies in two scatterlist entries. */
	if (unlikely(m->aad_len > sc_cursor_direct(&m->aad)) && m->aad_len <= SC_SHORT_AAD) {
		sc_cursor_read(&m->aad, aad, m->aad_len);
		m->aad = sc_cursor_flat(aad);
	}
	m->p.aad = m->aad.addr;
	m->p.aad_len = m->aad_len;
	whole = sc_is_one_piece(m);
	if (likely(whole))
		m->p.flags |= SC_WHOLE;

	sc_simd_begin(&m->simd, m->alg->level, may_sleep);
	sc_call_with_room(m, text.addr, src, len,
			  likely(whole) ? sc_code_of(m->alg)->crypt[sc_build(m->simd.level)] :
					  sc_stream_mode(m->alg)->in_pieces);
	sc_simd_end(&m->simd);
	if (whole && text.sg && len) {
		sc_cursor_advance(&m->src, len);
		sc_cursor_wrote(&m->dst, len);
	}
	if (!tag_len || sc_settle_tag(&m->p, tag, tag_len, decrypt))
		return 0;
	m->dst = text;
	sc_cursor_zero(&m->dst, len);
	return -EBADMSG;
}

#endif
