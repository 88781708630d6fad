// SPDX-License-Identifier: GPL-2.0-only
/* The modes that hash AAD and ciphertext with a polynomial: GCM, NCA4, NIA4. */
#include <linux/string.h>
#include <linux/unaligned.h>

#include "modes/gcm.h"

/* Pieces end on a step of any cipher, and so on a hash block. */
#define STRIDE	32

struct gcm {
	struct sc_polyval hash;
	struct streamcrypt_state state;
	u8 header[SC_MAX_HEADER];
	const struct sc_stream_cipher *cipher;
};

/* An sc_piece_fn that only hashes */
void sc_hash_piece(void *hash, enum sc_level level, u8 *dst, const u8 *src,
		   size_t len)
{
	sc_hashes[level].polyval(hash, src, len);
}

/* The hash runs one chunk behind the cipher, whose output it needs. */
static void seal_piece(void *ctx, enum sc_level level, u8 *dst, const u8 *src,
		       size_t len)
{
	struct gcm *g = ctx;
	const struct sc_stream_impl *impl = g->cipher->impl[level];
	size_t done = 0, hashed = 0;

	if (impl->xor_hash && len >= 2 * impl->chunk) {
		done = round_down(len, impl->chunk);
		hashed = done - impl->chunk;
		impl->xor(&g->state, dst, src, impl->chunk);
		impl->xor_hash(&g->state, dst + impl->chunk, src + impl->chunk,
			       hashed, &g->hash, dst);
	}
	if (len > done)
		impl->xor(&g->state, dst + done, src + done, len - done);
	sc_hashes[level].polyval(&g->hash, dst + hashed, len - hashed);
}

static void open_piece(void *ctx, enum sc_level level, u8 *dst, const u8 *src,
		       size_t len)
{
	struct gcm *g = ctx;
	const struct sc_stream_impl *impl = g->cipher->impl[level];
	size_t done = 0;

	if (impl->xor_hash && len >= 2 * impl->chunk) {
		done = round_down(len, impl->chunk);
		impl->xor_hash(&g->state, dst, src, done, &g->hash, src);
	}
	if (len > done) {
		sc_hashes[level].polyval(&g->hash, src + done, len - done);
		impl->xor(&g->state, dst + done, src + done, len - done);
	}
}

static __always_inline void start(struct gcm *g, const struct streamcrypt_alg *alg,
				  struct sc_message *m)
{
	const struct sc_poly_mode *poly = sc_stream_mode(alg)->poly;

	g->cipher = alg->cipher;
	sc_stream_start(g->cipher, m->simd.level, &g->state, m->key, m->iv);
	g->cipher->impl[m->simd.level]->xor(&g->state, g->header, sc_zeros,
					    poly->header_len);
	poly->init(&g->hash, g->header, m->aad_len, m->len);
}

static __always_inline void walk_aad(struct gcm *g, struct sc_message *m, size_t len)
{
	sc_walk(&m->simd, NULL, &m->aad, len, STRIDE, sc_hash_piece, &g->hash);
}

static __always_inline void walk_text(struct gcm *g, struct sc_message *m, size_t len)
{
	if (m->decrypt)
		sc_walk(&m->simd, &m->dst, &m->src, len, STRIDE, open_piece, g);
	else
		sc_walk(&m->simd, &m->dst, &m->src, len, STRIDE, seal_piece, g);
}

static void gcm_crypt(const struct streamcrypt_alg *alg, struct sc_message *m)
{
	const struct sc_poly_mode *poly = sc_stream_mode(alg)->poly;
	struct gcm g __uninitialized;

	start(&g, alg, m);
	walk_aad(&g, m, m->aad_len);
	walk_text(&g, m, m->len);
	poly->finish(&g.hash, m->simd.level, g.header, m->tag);
	sc_wipe(&g);
}

static void gcm_init(struct sc_polyval *hash, u8 *header, u64 aad_len, u64 len)
{
	sc_ghash_init(hash, header);
	put_unaligned_be64(8 * aad_len, header);
	put_unaligned_be64(8 * len, header + 8);
}

static void gcm_finish(struct sc_polyval *hash, enum sc_level level,
		       const u8 *header, u8 tag[16])
{
	sc_hashes[level].polyval(hash, header, 16);
	sc_polyval_final(hash, header + 16, tag);
}

static const struct sc_poly_mode gcm = {
	.header_len = 32,
	.init = gcm_init,
	.finish = gcm_finish,
};

const struct sc_stream_mode sc_gcm = {
	.mode = SC_STREAM_MODE(SC_AEAD),
	.min_tag = STREAMCRYPT_TAG_SIZE,
	.max_aad = BIT_ULL(61) - 1,
	.max_len = SC_MAX_KEYSTREAM - 32,
	.crypt = gcm_crypt,
	.poly = &gcm,
	.is_gcm = true,
};
EXPORT_SYMBOL_GPL(sc_gcm);

static void nca4_init(struct sc_polyval *hash, u8 *header, u64 aad_len, u64 len)
{
	sc_polyval_init(hash, header);
	put_unaligned_le64(8 * len, header);
	put_unaligned_le64(8 * aad_len, header + 8);
}

/* The last product has a key of its own. */
static void nca4_finish(struct sc_polyval *hash, enum sc_level level,
			const u8 *header, u8 tag[16])
{
	sc_polyval_setkey(hash, header + 16);
	sc_hashes[level].polyval(hash, header, 16);
	sc_polyval_final(hash, header + 32, tag);
}

/* The header is three steps, so this is for ciphers with 16-byte steps. */
static const struct sc_poly_mode nca4 = {
	.header_len = 48,
	.init = nca4_init,
	.finish = nca4_finish,
};

const struct sc_stream_mode sc_nca4 = {
	.mode = SC_STREAM_MODE(SC_AEAD),
	.min_tag = SC_3GPP_MIN_TAG,
	.max_aad = SC_3GPP_MAX_LEN,
	.max_len = SC_3GPP_MAX_LEN,
	.crypt = gcm_crypt,
	.poly = &nca4,
};
EXPORT_SYMBOL_GPL(sc_nca4);

const struct sc_stream_mode sc_nia4 = {
	.mode = SC_STREAM_MODE(SC_AEAD),
	.min_tag = SC_3GPP_MIN_TAG,
	.max_aad = SC_3GPP_MAX_LEN,
	.max_len = 0,
	.crypt = gcm_crypt,
	.poly = &nca4,
};
EXPORT_SYMBOL_GPL(sc_nia4);

/* The bytes from the last stride on, if the last has bits to be cleared in a copy */
static size_t tail_len(size_t len, unsigned int spare)
{
	return spare ? (len - 1) % STRIDE + 1 : 0;
}

/* The hash sees zeros in the unused bits, and the true numbers of bits. */
static void nca4_bits_crypt(const struct streamcrypt_alg *alg, struct sc_message *m)
{
	const struct sc_bit_message *b = container_of(m, struct sc_bit_message, m);
	size_t n = tail_len(m->aad_len, b->aad_spare);
	struct gcm g __uninitialized;
	u8 tail[STRIDE];

	start(&g, alg, m);
	put_unaligned_le64(8ULL * m->len - b->spare, g.header);
	put_unaligned_le64(8ULL * m->aad_len - b->aad_spare, g.header + 8);

	walk_aad(&g, m, m->aad_len - n);
	if (n) {
		sc_cursor_read(&m->aad, tail, n);
		sc_clear_spare(tail, n, b->aad_spare);
		sc_hash_piece(&g.hash, m->simd.level, NULL, tail, n);
	}

	n = tail_len(m->len, b->spare);
	walk_text(&g, m, m->len - n);
	if (n) {
		sc_cursor_read(&m->src, tail, n);
		sc_clear_spare(tail, n, b->spare);
		if (m->decrypt)
			sc_hash_piece(&g.hash, m->simd.level, NULL, tail, n);
		g.cipher->impl[m->simd.level]->xor(&g.state, tail, tail, n);
		sc_clear_spare(tail, n, b->spare);
		if (!m->decrypt)
			sc_hash_piece(&g.hash, m->simd.level, NULL, tail, n);
		sc_cursor_write(&m->dst, tail, n);
	}

	nca4_finish(&g.hash, m->simd.level, g.header, m->tag);
	memzero_explicit(tail, sizeof(tail));
	sc_wipe(&g);
}

/* No algorithm has this mode; sc_flat_run_bits() lends it to those of NCA4 and NIA4. */
const struct sc_stream_mode sc_nca4_bits = {
	.crypt = nca4_bits_crypt,
	.poly = &nca4,
};
