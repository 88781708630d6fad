// SPDX-License-Identifier: GPL-2.0-only
/*
 * GCM over a cipher in four lanes. Each lane seals its shares of the AAD and the
 * text under its own hash key and mask, and the tag is the XOR of the four tags.
 */
#include "generic/x4.h"
#include "modes/stream.h"

/* Enough for a sector's or a packet's. Code for whole messages is slow at more. */
#define SHORT_AAD	SC_X4_STEP

static_assert(SC_PIECE + SHORT_AAD <= SC_SECTION);

struct x4_gcm {
	struct sc_x4_ghash hash;
	const struct sc_stream_cipher *cipher;
	void *state;
};

static const struct sc_x4_impl *x4_impl(const struct sc_stream_cipher *cipher,
					enum sc_level level)
{
	return container_of(cipher->impl[level], struct sc_x4_impl, stream);
}

static void aad_piece(void *ctx, enum sc_level level, u8 *dst, const u8 *src,
		      size_t len)
{
	struct x4_gcm *g = ctx;

	x4_impl(g->cipher, level)->ghash(&g->hash, src, len);
}

/* Gives the whole chunks to @woven, if there is one. Returns the bytes done. */
static size_t weave(struct x4_gcm *g, sc_x4_crypt_fn *woven, u8 *dst,
		    const u8 *src, size_t len)
{
	if (!woven || len < SC_X4_CHUNK)
		return 0;
	len = round_down(len, SC_X4_CHUNK);
	woven(g->state, dst, src, len, &g->hash);
	return len;
}

static void seal_piece(void *ctx, enum sc_level level, u8 *dst, const u8 *src,
		       size_t len)
{
	struct x4_gcm *g = ctx;
	const struct sc_x4_impl *impl = x4_impl(g->cipher, level);
	size_t done = weave(g, impl->seal, dst, src, len);

	if (len > done) {
		impl->stream.xor(g->state, dst + done, src + done, len - done);
		impl->ghash(&g->hash, dst + done, len - done);
	}
}

static void open_piece(void *ctx, enum sc_level level, u8 *dst, const u8 *src,
		       size_t len)
{
	struct x4_gcm *g = ctx;
	const struct sc_x4_impl *impl = x4_impl(g->cipher, level);
	size_t done = weave(g, impl->open, dst, src, len);

	if (len > done) {
		impl->ghash(&g->hash, src + done, len - done);
		impl->stream.xor(g->state, dst + done, src + done, len - done);
	}
}

/* Out of line, since the hashes and the cipher's state do not fit one frame */
static noinline void hash_and_crypt(const struct sc_stream_cipher *cipher,
				    void *state, struct sc_message *m)
{
	u8 lengths[SC_X4_ROW] __uninitialized;
	struct x4_gcm g __uninitialized;

	g.cipher = cipher;
	g.state = state;
	g.hash.npowers = 0;
	memset(g.hash.acc, 0, sizeof(g.hash.acc));
	cipher->impl[m->simd.level]->xor(state, (u8 *)&g.hash, sc_zeros,
					 SC_X4_STEP);

	/* Written last thing, these would stall the hash's wider load. */
	sc_x4_lengths(lengths, m->aad_len, m->len);

	sc_walk(&m->simd, NULL, &m->aad, m->aad_len, SC_X4_ROW, aad_piece, &g);
	sc_walk(&m->simd, &m->dst, &m->src, m->len, SC_X4_STEP,
		m->decrypt ? open_piece : seal_piece, &g);
	aad_piece(&g, m->simd.level, NULL, lengths, sizeof(lengths));
	sc_x4_ghash_final(&g.hash, m->tag);
	sc_wipe(&g.hash);
}

static noinline void crypt_pieces(const struct sc_stream_cipher *cipher,
				  struct sc_message *m)
{
	struct sc_keystream k __uninitialized;

	sc_stream_start(cipher, m->simd.level, k.state, m->key, m->iv);
	hash_and_crypt(cipher, k.state, m);
	sc_wipe(&k.state);
}

static noinline void crypt_whole(const struct sc_stream_cipher *cipher,
				 struct sc_message *m, sc_x4_whole_fn *whole)
{
	struct sc_x4_ghash scratch __uninitialized;
	u8 gathered[SHORT_AAD] __uninitialized;
	struct sc_x4_message rest = {
		.key = m->key,
		.iv = m->iv,
		.iv_tail = cipher->iv_tail,
		.aad = m->aad.addr,
		.aad_len = m->aad_len,
		.len = m->len,
		.tag = m->tag,
	};

	/* dm-crypt's AAD is two segments. */
	if (m->aad_len > sc_cursor_direct(&m->aad)) {
		sc_cursor_read(&m->aad, gathered, m->aad_len);
		rest.aad = gathered;
	}
	whole(&rest, m->dst.addr, m->src.addr, m->len, &scratch);
	sc_text_done(m);
}

static void x4_gcm_crypt(const struct streamcrypt_alg *alg, struct sc_message *m)
{
	const struct sc_x4_impl *impl = x4_impl(alg->cipher, m->simd.level);
	sc_x4_whole_fn *whole = m->decrypt ? impl->open_whole : impl->seal_whole;

	if (whole && m->aad_len <= SHORT_AAD && sc_text_is_one_piece(m))
		crypt_whole(alg->cipher, m, whole);
	else
		crypt_pieces(alg->cipher, m);
}

static int x4_gcm_selftest(const struct streamcrypt_alg *alg)
{
	struct sc_x4_impl pieces = *x4_impl(alg->cipher, alg->level);

	if (!pieces.seal_whole)
		return sc_stream_selftest(alg);
	pieces.seal_whole = NULL;
	pieces.open_whole = NULL;
	return sc_stream_selftest_also(alg, &pieces.stream);
}

const struct sc_stream_mode sc_x4_gcm = {
	.mode = {
		.type = SC_AEAD,
		.exists = sc_stream_exists,
		.selftest = x4_gcm_selftest,
	},
	.min_tag = STREAMCRYPT_TAG_SIZE,
	.max_aad = BIT_ULL(61) - 1,
	.max_len = SC_MAX_KEYSTREAM - 32,
	.crypt = x4_gcm_crypt,
	.is_gcm = true,
};
EXPORT_SYMBOL_GPL(sc_x4_gcm);
