// SPDX-License-Identifier: GPL-2.0-only
/*
 * GCM over a cipher in four lanes. Each lane seals its shares of the AAD and the
 * text under its own hash key and mask, and the tag is the XOR of the four tags.
 */
#include "generic/x4.h"
#include "modes/stream.h"

/* Enough for a sector's or a packet's. Fused code would be slow at more. */
#define SHORT_AAD	SC_X4_STEP

struct x4_gcm {
	struct sc_x4_ghash hash;
	struct sc_x4_progress progress;
	const struct sc_stream_cipher *cipher;
	bool decrypt;
};

static const struct sc_x4_impl *x4_impl(const struct sc_stream_cipher *cipher,
					enum sc_level level)
{
	return container_of(cipher->impl[level], struct sc_x4_impl, stream);
}

/* Starts the cipher, and the hashes from its first step. */
static void start(struct x4_gcm *g, const struct sc_x4_impl *impl)
{
	struct sc_progress *p = &g->progress.stream;

	g->hash.npowers = 0;
	memset(g->hash.acc, 0, sizeof(g->hash.acc));
	impl->stream.init(p->state, p->key, p->iv, p->iv_tail);
	impl->stream.xor(p->state, (u8 *)&g->hash, sc_zeros, SC_X4_STEP);
	p->started = 1;
}

static noinline void finish(struct x4_gcm *g, const struct sc_x4_impl *impl)
{
	u8 lengths[SC_X4_ROW] __uninitialized;

	sc_x4_lengths(lengths, g->progress.aad_len, g->progress.len);
	/* Between the stores and the hash's wider load, which must wait for them */
	sc_wipe_words(g->progress.stream.state, g->cipher->state_size + SC_X4_STEP);
	impl->ghash(&g->hash, lengths, sizeof(lengths));
	sc_x4_ghash_final(&g->hash, g->progress.tag);
	sc_wipe(&g->hash);
}

static void aad_piece(void *ctx, enum sc_level level, u8 *dst, const u8 *src,
		      size_t len)
{
	struct x4_gcm *g = ctx;

	x4_impl(g->cipher, level)->ghash(&g->hash, src, len);
}

/* What sc_x4_fused_fn does, from the parts that every level has */
static noinline void unfused(struct x4_gcm *g, const struct sc_x4_impl *impl,
			     u8 *dst, const u8 *src, size_t len)
{
	sc_x4_crypt_fn *woven = g->decrypt ? impl->open : impl->seal;
	size_t done = woven ? round_down(len, SC_X4_CHUNK) : 0;
	struct sc_x4_progress *p = &g->progress;

	if (!p->stream.started) {
		start(g, impl);
		if (p->aad_len)
			impl->ghash(&g->hash, p->aad, p->aad_len);
	}
	if (done)
		woven(p->stream.state, dst, src, done, &g->hash);
	if (len > done) {
		if (g->decrypt)
			impl->ghash(&g->hash, src + done, len - done);
		impl->stream.xor(p->stream.state, dst + done, src + done, len - done);
		if (!g->decrypt)
			impl->ghash(&g->hash, dst + done, len - done);
	}
	if (!p->stream.left)
		finish(g, impl);
}

static __always_inline void text_piece(void *ctx, enum sc_level level, u8 *dst,
				       const u8 *src, size_t len)
{
	struct x4_gcm *g = ctx;
	const struct sc_x4_impl *impl = x4_impl(g->cipher, level);
	sc_x4_fused_fn *fused = g->decrypt ? impl->open_fused : impl->seal_fused;

	g->progress.stream.left -= len;
	if (fused)
		fused(&g->progress, dst, src, len, &g->hash);
	else
		unfused(g, impl, dst, src, len);
	g->progress.stream.started = 1;
}

/*
 * Out of line, since the hashes and the cipher's state do not fit one frame.
 * @short_aad is the AAD in one run, or NULL if it is to be walked.
 */
static noinline void hash_and_crypt(const struct sc_stream_cipher *cipher,
				    struct sc_message *m, void *state,
				    const u8 *short_aad)
{
	struct x4_gcm g __uninitialized;

	g.cipher = cipher;
	g.decrypt = m->decrypt;
	g.progress = (struct sc_x4_progress){
		.stream = sc_progress_of(cipher, m, state),
		.aad = short_aad,
		.aad_len = m->aad_len,
		.len = m->len,
		.tag = m->tag,
	};
	if (!short_aad) {
		start(&g, x4_impl(cipher, m->simd.level));
		sc_walk(&m->simd, NULL, &m->aad, m->aad_len, SC_X4_ROW, aad_piece, &g);
	}
	if (m->len)
		sc_walk(&m->simd, &m->dst, &m->src, m->len, SC_X4_STEP, text_piece, &g);
	else
		unfused(&g, x4_impl(cipher, m->simd.level), NULL, NULL, 0);
}

static void x4_gcm_crypt(const struct streamcrypt_alg *alg, struct sc_message *m)
{
	struct sc_keystream k __uninitialized;
	u8 gathered[SHORT_AAD] __uninitialized;
	const u8 *short_aad = gathered;

	/* dm-crypt's AAD, for one, is two segments. */
	if (m->aad_len > SHORT_AAD)
		short_aad = NULL;
	else if (m->aad_len > sc_cursor_direct(&m->aad))
		sc_cursor_read(&m->aad, gathered, m->aad_len);
	else if (m->aad_len)
		short_aad = m->aad.addr;
	hash_and_crypt(alg->cipher, m, k.state, short_aad);
}

static int x4_gcm_selftest(const struct streamcrypt_alg *alg)
{
	struct sc_x4_impl plain = *x4_impl(alg->cipher, alg->level);

	if (!plain.seal_fused)
		return sc_stream_selftest(alg);
	plain.seal_fused = NULL;
	plain.open_fused = NULL;
	return sc_stream_selftest_also(alg, &plain.stream);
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
