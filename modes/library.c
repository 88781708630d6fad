// SPDX-License-Identifier: GPL-2.0-only
/* The calls of <streamcrypt/streamcrypt.h> that take one stream or message. */
#include "modes/gcm.h"
#include "modes/stream.h"

/**
 * streamcrypt_init() - start a keystream
 * @stream: the stream; streamcrypt_wipe() it when done
 * @alg: a bare cipher, such as &streamcrypt_lolmini
 * @key: the key
 * @key_len: STREAMCRYPT_KEY_SIZE
 * @iv: the IV, which must never repeat under @key
 * @iv_len: the cipher's IV size
 *
 * Return: 0, or -EINVAL for a wrong length, an AEAD, or a cipher whose state is
 * too wide for @stream.
 */
int streamcrypt_init(struct streamcrypt_stream *stream,
		     const struct streamcrypt_alg *alg, const u8 *key,
		     size_t key_len, const u8 *iv, size_t iv_len)
{
	const struct streamcrypt_msg msg = { .key_len = key_len, .iv_len = iv_len };
	const struct sc_stream_cipher *cipher = alg->cipher;
	int err = sc_msg_check(alg, &msg, false);
	struct sc_simd simd __uninitialized;

	if (err)
		return err;
	if (cipher->state_size + cipher->step > offsetof(struct streamcrypt_state, used))
		return -EINVAL;
	stream->alg = alg;
	stream->state.used = 0;
	sc_simd_begin(&simd, alg->level, false);
	sc_stream_start(cipher, simd.level, &stream->state, key, iv);
	sc_simd_end(&simd);
	return 0;
}
EXPORT_SYMBOL_GPL(streamcrypt_init);

/**
 * streamcrypt_crypt() - encrypt or decrypt the next bytes of a stream
 * @stream: the stream
 * @dst: the output
 * @src: the input
 * @len: any number of bytes; the result does not depend on where calls cut
 *
 * Return: 0, or -EINVAL, with nothing written, if @stream is wiped or would
 * pass 2^61 bytes.
 */
int streamcrypt_crypt(struct streamcrypt_stream *stream, u8 *dst, const u8 *src,
		      size_t len)
{
	struct sc_message m __uninitialized;
	int err;

	if (!stream->alg)
		return -EINVAL;
	m.src = sc_cursor_flat(src);
	m.dst = sc_cursor_flat(dst);
	m.len = len;
	sc_simd_begin(&m.simd, stream->alg->level, false);
	err = sc_stream_continue(stream->alg, &stream->state, &stream->state.used,
				 &m);
	sc_simd_end(&m.simd);
	return err;
}
EXPORT_SYMBOL_GPL(streamcrypt_crypt);

/**
 * streamcrypt_wipe() - erase a stream's secrets
 * @stream: the stream
 */
void streamcrypt_wipe(struct streamcrypt_stream *stream)
{
	sc_wipe(stream);
}
EXPORT_SYMBOL_GPL(streamcrypt_wipe);

static __always_inline int run_message(const struct streamcrypt_alg *alg,
				       const struct streamcrypt_msg *msg,
				       struct sc_message *m, bool decrypt)
{
	struct sc_cursor tag = sc_cursor_flat(msg->tag);

	m->key = msg->key;
	m->iv = msg->iv;
	m->aad = sc_cursor_flat(msg->aad);
	m->src = sc_cursor_flat(msg->src);
	m->dst = sc_cursor_flat(msg->dst);
	m->aad_len = msg->aad_len;
	m->len = msg->len;
	m->decrypt = decrypt;
	return sc_message_run(alg, m, &tag, msg->tag_len, false);
}

int sc_flat_run(const struct streamcrypt_alg *alg,
		const struct streamcrypt_msg *msg, bool aead, bool decrypt)
{
	struct sc_message m __uninitialized;

	return sc_msg_check(alg, msg, aead) ?: run_message(alg, msg, &m, decrypt);
}

/* Rounds up without overflow, as the bits may fill a 32-bit size_t. */
static size_t bytes_for(size_t bits)
{
	return bits / 8 + !!(bits % 8);
}

/**
 * sc_flat_run_bits() - do a 3GPP message whose lengths count bits
 * @alg: a bare cipher, or one in the mode of NCA4 or NIA4
 * @msg: the message, with fewer than 2^32 bits of text and of AAD
 * @aead: whether the caller expects an AEAD
 * @decrypt: whether that is to open
 *
 * Return: as streamcrypt_encrypt(), streamcrypt_seal() or streamcrypt_open().
 */
int sc_flat_run_bits(const struct streamcrypt_alg *alg,
		     const struct streamcrypt_msg *msg, bool aead, bool decrypt)
{
	struct streamcrypt_msg bytes = *msg;
	struct sc_bit_message b __uninitialized;
	struct streamcrypt_alg lent = *alg;
	int err;

	if (msg->len / 8 > SC_3GPP_MAX_LEN || msg->aad_len / 8 > SC_3GPP_MAX_LEN)
		return -EINVAL;
	/* What is left to check of the lengths is whether they may be other than 0. */
	bytes.len = !!msg->len;
	bytes.aad_len = !!msg->aad_len;
	err = sc_msg_check(alg, &bytes, aead);
	if (err)
		return err;

	bytes.len = bytes_for(msg->len);
	bytes.aad_len = bytes_for(msg->aad_len);
	b.spare = -msg->len % 8;
	b.aad_spare = -msg->aad_len % 8;
	if (aead)
		lent.mode = &sc_nca4_bits.mode;
	err = run_message(&lent, &bytes, &b.m, decrypt);
	if (!aead)
		sc_clear_spare(msg->dst, bytes.len, b.spare);
	return err;
}
EXPORT_SYMBOL_GPL(sc_flat_run_bits);

/**
 * streamcrypt_encrypt() - encrypt or decrypt a message with a bare cipher
 * @alg: the cipher, such as &streamcrypt_lolmini
 * @msg: the message, without AAD or tag
 *
 * Return: 0, or -EINVAL, with nothing written, for a wrong length or an AEAD.
 */
int streamcrypt_encrypt(const struct streamcrypt_alg *alg,
			const struct streamcrypt_msg *msg)
{
	return sc_flat_run(alg, msg, false, false);
}
EXPORT_SYMBOL_GPL(streamcrypt_encrypt);

/**
 * streamcrypt_seal() - encrypt and authenticate a message
 * @alg: an AEAD, such as &streamcrypt_lolmini_gcm
 * @msg: the message
 *
 * Return: 0, or -EINVAL, with nothing written, for a wrong length or a bare
 * cipher.
 */
int streamcrypt_seal(const struct streamcrypt_alg *alg,
		     const struct streamcrypt_msg *msg)
{
	return sc_flat_run(alg, msg, true, false);
}
EXPORT_SYMBOL_GPL(streamcrypt_seal);

/**
 * streamcrypt_open() - decrypt and verify a message
 * @alg: an AEAD, such as &streamcrypt_lolmini_gcm
 * @msg: the message
 *
 * Unverified plaintext is in @msg->dst during the call. With NMH, whoever can
 * read it there can forge.
 *
 * Return: 0; -EBADMSG, with @msg->dst zeroed, if the tag is wrong; or -EINVAL,
 * with nothing written, for a wrong length or a bare cipher.
 */
int streamcrypt_open(const struct streamcrypt_alg *alg,
		     const struct streamcrypt_msg *msg)
{
	return sc_flat_run(alg, msg, true, true);
}
EXPORT_SYMBOL_GPL(streamcrypt_open);
