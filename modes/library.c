// SPDX-License-Identifier: GPL-2.0-only
/* The calls of <streamcrypt/streamcrypt.h> that take one stream or message. It documents them. */
#include "modes/stream.h"

int streamcrypt_init(struct streamcrypt_stream *stream,
		     const struct streamcrypt_alg *alg, const u8 *key,
		     size_t key_len, const u8 *iv, size_t iv_len)
{
	const struct streamcrypt_msg msg = { .key_len = key_len, .iv_len = iv_len };
	int err = sc_msg_check(alg, &msg, false);
	struct sc_message m __uninitialized;

	if (!err && sc_keystream_size(sc_code_of(alg)) > sizeof(stream->state))
		err = -EINVAL;
	if (err) {
		/* A stream that was in use must not go on under its old key. */
		streamcrypt_wipe(stream);
		return err;
	}
	stream->alg = alg;
	stream->state.used = 0;
	sc_message_init(&m, alg, key, iv, 0, 0, false);
	m.p.flags = SC_START;
	return sc_stream_continue(&m, &stream->state, &stream->state.used, false);
}
EXPORT_SYMBOL_GPL(streamcrypt_init);

int streamcrypt_crypt(struct streamcrypt_stream *stream, u8 *dst, const u8 *src,
		      size_t len)
{
	struct sc_message m __uninitialized;

	if (!stream->alg || sc_overlap_in_part(dst, src, len))
		return -EINVAL;
	m.alg = stream->alg;
	m.p.flags = 0;
	m.src = sc_cursor_flat(src);
	m.dst = sc_cursor_flat(dst);
	m.len = len;
	return sc_stream_continue(&m, &stream->state, &stream->state.used, false);
}
EXPORT_SYMBOL_GPL(streamcrypt_crypt);

void streamcrypt_wipe(struct streamcrypt_stream *stream)
{
	sc_wipe(stream);
}
EXPORT_SYMBOL_GPL(streamcrypt_wipe);

int streamcrypt_encrypt(const struct streamcrypt_alg *alg,
			const struct streamcrypt_msg *msg)
{
	return sc_flat_run(alg, msg, false, false);
}
EXPORT_SYMBOL_GPL(streamcrypt_encrypt);

int streamcrypt_seal(const struct streamcrypt_alg *alg,
		     const struct streamcrypt_msg *msg)
{
	return sc_flat_run(alg, msg, true, false);
}
EXPORT_SYMBOL_GPL(streamcrypt_seal);

int streamcrypt_open(const struct streamcrypt_alg *alg,
		     const struct streamcrypt_msg *msg)
{
	return sc_flat_run(alg, msg, true, true);
}
EXPORT_SYMBOL_GPL(streamcrypt_open);
