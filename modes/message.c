// SPDX-License-Identifier: GPL-2.0-only
/* A whole message in any stream mode, from a request or the library. */
#include <linux/string.h>

#include "modes/stream.h"

/*
 * Runs @m through its mode, then writes or checks the tag. @tag may be one of
 * @m's own cursors, since it is used only once the text is done.
 */
int sc_message_run(const struct streamcrypt_alg *alg, struct sc_message *m,
		   struct sc_cursor *tag, size_t tag_len, bool may_sleep)
{
	struct sc_cursor text = m->dst;
	u8 given[STREAMCRYPT_TAG_SIZE];
	int err = 0;

	sc_simd_begin(&m->simd, alg->level, may_sleep);
	sc_stream_mode(alg)->crypt(alg, m);
	sc_simd_end(&m->simd);

	if (!m->decrypt) {
		sc_cursor_write(tag, m->tag, tag_len);
	} else {
		sc_cursor_read(tag, given, tag_len);
		if (crypto_memneq(given, m->tag, tag_len)) {
			sc_cursor_zero(&text, m->len);
			err = -EBADMSG;
		}
	}
	memzero_explicit(m->tag, sizeof(m->tag));
	return err;
}

bool sc_stream_exists(const struct streamcrypt_alg *alg)
{
	const struct sc_stream_cipher *cipher = alg->cipher;

	return cipher->impl[alg->level];
}
