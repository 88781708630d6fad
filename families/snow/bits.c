// SPDX-License-Identifier: GPL-2.0-only
/*
 * 3GPP's messages whose lengths count bits. The unused bits of a last byte are its
 * lowest. The hash must see zeros there, and the output must have zeros there.
 */
#include <streamcrypt/snow.h>

#include "families/snow/snow.h"
#include "generic/burn.h"
#include "modes/gcm.h"
#include "modes/message.h"

SC_DEFINE_BURN32(burn, 1536)

static void clear_unused(u8 *bytes, size_t len, u64 bits)
{
	if (bits % 8)
		bytes[len - 1] &= 0xff00 >> bits % 8;
}

static void piece(void *ctx, enum sc_level level, u8 *dst, const u8 *src, size_t len)
{
	struct sc_message *m = ctx;

	if (!dst) {
		m->p.aad = src;
		m->p.aad_len = len;
	}
	sc_crypt(m->alg, level, &m->p, dst, src, dst ? len : 0);
}

/* Does all but the last stride of a string. Copies that to @end, and returns its length. */
static size_t all_but_the_end(struct sc_message *m, struct sc_cursor *dst, struct sc_cursor *src,
			      size_t len, u8 end[SC_GCM_STRIDE])
{
	size_t n = len ? (len - 1) % SC_GCM_STRIDE + 1 : 0;

	sc_walk(&m->simd, dst, src, len - n, SC_GCM_STRIDE, piece, m);
	sc_cursor_read(src, end, n);
	clear_unused(end, n, dst ? m->p.text_bits : m->p.aad_bits);
	return n;
}

/* The end of the text goes through the bare cipher, and is then hashed as AAD would be. */
static noinline void run_nca4(struct sc_message *m)
{
	u8 in[SC_GCM_STRIDE] __uninitialized, out[SC_GCM_STRIDE] __uninitialized;
	struct streamcrypt_state state __uninitialized;
	struct sc_gcm_hash hash __uninitialized;
	struct sc_progress *p = &m->p;

	p->stream.state = &state;
	p->stream.hash = &hash;
	p->flags |= SC_START | SC_HEADER;
	p->aad_len = all_but_the_end(m, NULL, &m->aad, m->aad_len, out);
	p->aad = out;
	if (m->len) {
		size_t n = all_but_the_end(m, &m->dst, &m->src, m->len, in);

		if (m->len == n)
			sc_crypt(m->alg, m->simd.level, p, NULL, NULL, 0);
		sc_crypt(&streamcrypt_snow5g, m->simd.level, p, out, in, n);
		clear_unused(out, n, p->text_bits);
		sc_cursor_write(&m->dst, out, n);
		p->aad = p->flags & SC_DECRYPT ? in : out;
		p->aad_len = n;
	}
	p->flags |= SC_FINISH;
	sc_crypt(m->alg, m->simd.level, p, NULL, NULL, 0);
	memzero_explicit(in, sizeof(in));
	memzero_explicit(out, sizeof(out));
}

/* @bytes is @bits with its lengths rounded up. */
static noinline int crypt_nca4(const struct streamcrypt_alg *alg,
			       const struct streamcrypt_msg *bytes,
			       const struct streamcrypt_msg *bits, bool decrypt)
{
	struct sc_cursor tag = sc_cursor_flat(bytes->tag);
	struct sc_message m __uninitialized;
	int err = 0;

	sc_message_from_msg(&m, alg, bytes, decrypt);
	m.p.text_bits = bits->len;
	m.p.aad_bits = bits->aad_len;
	sc_simd_begin(&m.simd, alg->level, false);
	run_nca4(&m);
	sc_simd_end(&m.simd);
	if (!sc_settle_tag(&m.p, &tag, bytes->tag_len, decrypt)) {
		m.dst = sc_cursor_flat(bytes->dst);
		sc_cursor_zero(&m.dst, bytes->len);
		err = -EBADMSG;
	}
	burn();
	return err;
}

/* sc_flat_run() for SNOW 5G's algorithms, with fewer than 2^32 bits of text and of AAD */
int sc_flat_run_bits(const struct streamcrypt_alg *alg,
		     const struct streamcrypt_msg *msg, bool aead, bool decrypt)
{
	struct streamcrypt_msg bytes = *msg;
	int err;

	if (msg->len / 8 > SC_3GPP_MAX_LEN || msg->aad_len / 8 > SC_3GPP_MAX_LEN)
		return -EINVAL;
	/* What is left to check of the lengths is whether they may be other than 0. */
	bytes.len = !!msg->len;
	bytes.aad_len = !!msg->aad_len;
	err = sc_msg_check(alg, &bytes, aead);
	if (err)
		return err;

	/* This rounds up without overflow, as the bits may fill a 32-bit size_t. */
	bytes.len = msg->len / 8 + !!(msg->len % 8);
	bytes.aad_len = msg->aad_len / 8 + !!(msg->aad_len % 8);
	if (sc_overlap_in_part(bytes.dst, bytes.src, bytes.len))
		return -EINVAL;
	if (aead && (msg->len | msg->aad_len) % 8)
		return crypt_nca4(alg, &bytes, msg, decrypt);
	err = sc_flat_run(alg, &bytes, aead, decrypt);
	clear_unused(bytes.dst, bytes.len, msg->len);
	return err;
}
