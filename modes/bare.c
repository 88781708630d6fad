// SPDX-License-Identifier: GPL-2.0-only
/* The bare stream cipher, which may stop and go on at any byte. */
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

static void bare_crypt(const struct streamcrypt_alg *alg, struct sc_message *m)
{
	struct sc_keystream k __uninitialized;

	sc_stream_start(alg->cipher, m->simd.level, k.state, m->key, m->iv);
	k.used = 0;
	sc_stream_continue(alg, k.state, &k.used, m);
	sc_wipe_words(&k, sc_keystream_size(alg->cipher));
}

const struct sc_stream_mode sc_bare = {
	.mode = SC_STREAM_MODE(SC_SKCIPHER),
	.max_len = SC_MAX_KEYSTREAM,
	.crypt = bare_crypt,
};
EXPORT_SYMBOL_GPL(sc_bare);
