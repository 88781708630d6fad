// SPDX-License-Identifier: GPL-2.0-only
/*
 * Each algorithm's sc_crypt_fn, called directly. Here the state and the hash lie
 * against unmapped pages in exactly the room that they declare, and any piece may
 * go to the generic code. The reference is one call of that code.
 */
#include "modes.h"

static void *zeroed(struct trial *t, size_t size)
{
	return memset(trial_buffer(t, size, 8), 0, size);
}

static void run_pieces(struct trial *t, const void *arg)
{
	const struct streamcrypt_alg alg = at_level(t, arg);
	const struct sc_stream_mode *mode = sc_stream_mode(&alg);
	size_t state_size = sc_code_of(&alg)->state_size + sc_code_of(&alg)->step;
	size_t stride = mode->stride ?: sc_code_of(&alg)->step;
	size_t aad_len = any_length(t, trial_below(t, 4) ? 100 : 2048);
	struct streamcrypt_msg msg = new_message(t, &alg, aad_len, any_length(t, 4096));
	struct sc_progress *p = trial_new(t, struct sc_progress);
	u8 *dst = trial_destination(t, (u8 *)msg.src, msg.len);
	size_t aad_done = 0, done = 0;
	bool aad_ended = false;

	sc_stream_set_key(&p->stream, &alg, msg.key, msg.iv);
	p->stream.state = zeroed(t, state_size);
	p->stream.hash = zeroed(t, mode->hash_size);
	p->flags = SC_START | SC_HEADER | (trial_below(t, 2) ? SC_DECRYPT : 0);
	p->text_bits = 8 * msg.len;
	p->aad_bits = 8 * msg.aad_len;
	do {
		size_t n = 0;

		p->aad = msg.aad + aad_done;
		p->aad_len = trial_piece(t, msg.aad_len - aad_done, stride);
		aad_done += p->aad_len;
		if (aad_done == msg.aad_len && !aad_ended) {
			p->flags |= SC_AAD_END;
			aad_ended = true;
		}
		/* Now and then a call has no text, although some is left. */
		if (aad_ended && (t->role == ROLE_REFERENCE || random64(&t->layout) % 8))
			n = trial_piece(t, msg.len - done, stride);
		if (aad_ended && done + n == msg.len)
			p->flags |= SC_FINISH;
		TIMED(t, sc_crypt(&alg, trial_level(t), p, dst + done, msg.src + done, n));
		done += n;
	} while (!aad_ended || done < msg.len);

	trial_record(t, dst, msg.len);
	trial_record(t, p->tag, mode->min_tag ? sizeof(p->tag) : 0);
	trial_record(t, &done, sizeof(done));
	assert(t->role == ROLE_PURE ||
	       (is_zero(p->stream.state, state_size) && is_zero(p->stream.hash, mode->hash_size)));
}

static void __attribute__((constructor)) add_pieces(void)
{
	for (const struct streamcrypt_alg **alg = algorithms; *alg; alg++)
		if (!is_hbsh(*alg))
			add_for_algorithm(*alg, "pieces", run_pieces, 2, LEAK_NONE);
}
