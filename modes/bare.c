// SPDX-License-Identifier: GPL-2.0-only
/* A bare cipher's keystream, which may stop and go on at any byte. */
#include "modes/stream.h"

struct position {
	struct sc_message *m;
	u64 used;
};

/* First uses up the keystream that the last piece left of its last step. */
static void piece(void *ctx, enum sc_level level, u8 *dst, const u8 *src, size_t len)
{
	struct position *at = ctx;
	struct sc_message *m = at->m;
	const struct sc_code *code = sc_code_of(m->alg);
	size_t offset = at->used & (code->step - 1), kept = 0;

	at->used += len;
	if (unlikely(offset)) {
		kept = min(len, code->step - offset);
		crypto_xor_cpy(dst, src, m->p.stream.state + code->state_size + offset, kept);
	}
	if (len > kept)
		sc_crypt(m->alg, level, &m->p, dst + kept, src + kept, len - kept);
}

/*
 * Does @m's text from where @state stands, or from the key and IV if @m has the
 * flag SC_START. @used counts the bytes of keystream that @state has given.
 */
int sc_stream_continue(struct sc_message *m, void *state, u64 *used, bool may_sleep)
{
	struct position at = { m, *used };

	if (m->len > SC_MAX_KEYSTREAM - *used)
		return -EINVAL;
	m->p.stream.state = state;
	sc_simd_begin(&m->simd, m->alg->level, may_sleep);
	sc_walk(&m->simd, &m->dst, &m->src, m->len, 1, piece, &at);
	/* Without text there was no piece to make the state. */
	if (m->p.flags & SC_START)
		sc_crypt(m->alg, m->simd.level, &m->p, NULL, NULL, 0);
	sc_simd_end(&m->simd);
	*used = at.used;
	return 0;
}
