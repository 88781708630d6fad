// SPDX-License-Identifier: GPL-2.0-only
/* A whole message in any stream mode, from a request or the library. */
#include <linux/string.h>

#include "generic/burn.h"
#include "modes/stream.h"

/* For the start and end of the hashes, which lie below the mode's own frame */
SC_DEFINE_BURN32(burn, 1280)

/* A full tag in one run is the usual case, and is worth sparing the general copy. */
static bool is_usual_tag(const struct sc_cursor *c, size_t len)
{
	return len == STREAMCRYPT_TAG_SIZE && len <= sc_cursor_direct(c);
}

static void write_tag(struct sc_cursor *c, const u8 *tag, size_t len)
{
	if (!is_usual_tag(c, len)) {
		sc_cursor_write(c, tag, len);
		return;
	}
	memcpy(c->addr, tag, STREAMCRYPT_TAG_SIZE);
	sc_cursor_wrote(c, len);
}

static bool tag_differs(struct sc_cursor *c, const u8 *tag, size_t len)
{
	u8 given[STREAMCRYPT_TAG_SIZE] __uninitialized;
	bool differs;

	if (is_usual_tag(c, len))
		return crypto_memneq(c->addr, tag, len);
	sc_cursor_read(c, given, len);
	differs = crypto_memneq(given, tag, len);
	memzero_explicit(given, sizeof(given));
	return differs;
}

/*
 * Runs @m through its mode, then writes or checks the tag. @tag may be one of
 * @m's own cursors, since it is used only once the text is done.
 */
int sc_message_run(const struct streamcrypt_alg *alg, struct sc_message *m,
		   struct sc_cursor *tag, size_t tag_len, bool may_sleep)
{
	struct sc_cursor text = m->dst;
	int err = 0;

	sc_simd_begin(&m->simd, alg->level, may_sleep);
	sc_stream_mode(alg)->crypt(alg, m);
	sc_simd_end(&m->simd);

	if (!m->decrypt) {
		write_tag(tag, m->tag, tag_len);
	} else if (tag_differs(tag, m->tag, tag_len)) {
		sc_cursor_zero(&text, m->len);
		err = -EBADMSG;
	}
	memzero_explicit(m->tag, sizeof(m->tag));
	burn();
	return err;
}

bool sc_stream_exists(const struct streamcrypt_alg *alg)
{
	const struct sc_stream_cipher *cipher = alg->cipher;

	return cipher->impl[alg->level];
}
