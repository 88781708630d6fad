// SPDX-License-Identifier: GPL-2.0-only
/* The bare stream cipher, which may stop and go on at any byte. */
#include <linux/string.h>

#include "modes/stream.h"

struct bare {
	const struct sc_stream_cipher *cipher;
	u8 *state;
	u64 used;
};

/* First uses what the last piece left of its last step. */
static void bare_piece(void *ctx, enum sc_level level, u8 *dst, const u8 *src,
		       size_t len)
{
	struct bare *b = ctx;
	const struct sc_stream_cipher *cipher = b->cipher;
	size_t offset = b->used & (cipher->step - 1), kept = 0;

	b->used += len;
	if (unlikely(offset)) {
		kept = min(len, cipher->step - offset);
		crypto_xor_cpy(dst, src, b->state + cipher->state_size + offset,
			       kept);
	}
	if (len > kept)
		cipher->impl[level]->xor(b->state, dst + kept, src + kept,
					 len - kept);
}

/*
 * Does @m's text from where @state stands, inside the caller's sections. @used
 * counts the keystream that @state has given.
 */
int sc_stream_continue(const struct streamcrypt_alg *alg, void *state,
		       u64 *used, struct sc_message *m)
{
	struct bare b = { alg->cipher, state, *used };

	if (m->len > SC_MAX_KEYSTREAM - *used)
		return -EINVAL;
	sc_walk(&m->simd, &m->dst, &m->src, m->len, 1, bare_piece, &b);
	*used = b.used;
	return 0;
}

/* A whole message, whose state nobody needs afterwards */
struct once {
	const struct sc_stream_cipher *cipher;
	struct sc_progress progress;
};

static __always_inline void once_piece(void *ctx, enum sc_level level, u8 *dst,
				       const u8 *src, size_t len)
{
	struct once *o = ctx;
	const struct sc_stream_impl *impl = o->cipher->impl[level];
	struct sc_progress *p = &o->progress;

	p->left -= len;
	if (impl->fused) {
		impl->fused(p, dst, src, len);
	} else {
		if (!p->started)
			impl->init(p->state, p->key, p->iv, p->iv_tail);
		impl->xor(p->state, dst, src, len);
		if (!p->left)
			sc_wipe_words(p->state, o->cipher->state_size + o->cipher->step);
	}
	p->started = 1;
}

static void bare_crypt(const struct streamcrypt_alg *alg, struct sc_message *m)
{
	struct sc_keystream k __uninitialized;
	struct once o = { alg->cipher, sc_progress_of(alg->cipher, m, k.state) };

	sc_walk(&m->simd, &m->dst, &m->src, m->len, o.cipher->step, once_piece, &o);
}

/*
 * Fused code would do the whole known answer, and leave the rest of @alg's code
 * untried. So this tests @other too, which is the same without the fused.
 */
int sc_stream_selftest_also(const struct streamcrypt_alg *alg,
			    const struct sc_stream_impl *other)
{
	struct sc_stream_cipher cipher = *(const struct sc_stream_cipher *)alg->cipher;
	const struct sc_stream_impl *impls[SC_LEVELS];
	struct streamcrypt_alg twin = *alg;

	memcpy(impls, cipher.impl, sizeof(impls));
	impls[alg->level] = other;
	cipher.impl = impls;
	twin.cipher = &cipher;
	return sc_stream_selftest(alg) ?: sc_stream_selftest(&twin);
}

static int bare_selftest(const struct streamcrypt_alg *alg)
{
	const struct sc_stream_cipher *cipher = alg->cipher;
	struct sc_stream_impl plain = *cipher->impl[alg->level];

	if (!plain.fused)
		return sc_stream_selftest(alg);
	plain.fused = NULL;
	return sc_stream_selftest_also(alg, &plain);
}

const struct sc_stream_mode sc_bare = {
	.mode = {
		.type = SC_SKCIPHER,
		.exists = sc_stream_exists,
		.selftest = bare_selftest,
	},
	.max_len = SC_MAX_KEYSTREAM,
	.crypt = bare_crypt,
};
EXPORT_SYMBOL_GPL(sc_bare);
