// SPDX-License-Identifier: GPL-2.0-only
/* Boxes: messages that carry a random IV, so that no caller has to invent one. */
#include <errno.h>
#include <unistd.h>

#include "modes/stream.h"

#define MAX_IV_SIZE	32

/* Describes a message with @len bytes of text, and checks all but where its buffers lie. */
static int describe(struct streamcrypt_msg *msg, const struct streamcrypt_alg *alg, size_t len,
		    const u8 *aad, size_t aad_len, const u8 *key)
{
	*msg = (struct streamcrypt_msg){
		.key = key, .key_len = STREAMCRYPT_KEY_SIZE,
		.iv_len = streamcrypt_iv_size(alg),
		.aad = aad, .aad_len = aad_len,
		.len = len,
		.tag_len = STREAMCRYPT_TAG_SIZE,
	};
	if (!alg || !sc_stream_mode(alg)->is_gcm || !key ||
	    len > SIZE_MAX - msg->iv_len - msg->tag_len)
		return -EINVAL;
	return sc_msg_check(alg, msg, true);
}

/* Whether the text lies apart from the box, at its start, or where its ciphertext does */
static bool text_fits(const struct streamcrypt_msg *msg, const u8 *text, const u8 *box)
{
	return text == box || text == box + msg->iv_len ||
	       !sc_overlap(text, msg->len, box, msg->iv_len + msg->len + msg->tag_len);
}

static bool spoils_key_or_aad(const struct streamcrypt_msg *msg, const u8 *dst, size_t len)
{
	return sc_overlap(dst, len, msg->key, msg->key_len) ||
	       sc_overlap(dst, len, msg->aad, msg->aad_len);
}

int streamcrypt_box(const struct streamcrypt_alg *alg, u8 *dst, const u8 *src, size_t len,
		    const u8 *aad, size_t aad_len, const u8 key[STREAMCRYPT_KEY_SIZE])
{
	struct streamcrypt_msg msg;
	int err = describe(&msg, alg, len, aad, aad_len, key);
	u8 iv[MAX_IV_SIZE] = {};	/* MemorySanitizer does not see getentropy() write it. */

	if (err)
		return err;
	if (!text_fits(&msg, src, dst) ||
	    spoils_key_or_aad(&msg, dst, msg.iv_len + len + msg.tag_len))
		return -EINVAL;
	/* Nothing is kept between calls, so a child of fork() cannot repeat its parent's IV. */
	if (getentropy(iv, msg.iv_len))
		return -errno;

	msg.dst = dst + msg.iv_len;
	msg.src = src == dst ? memmove(msg.dst, src, len) : src;
	msg.tag = msg.dst + len;
	msg.iv = memcpy(dst, iv, msg.iv_len);
	return streamcrypt_seal(alg, &msg);
}

int streamcrypt_unbox(const struct streamcrypt_alg *alg, u8 *dst, const u8 *src, size_t len,
		      const u8 *aad, size_t aad_len, const u8 key[STREAMCRYPT_KEY_SIZE])
{
	size_t overhead = streamcrypt_iv_size(alg) + STREAMCRYPT_TAG_SIZE;
	struct streamcrypt_msg msg;
	int err = describe(&msg, alg, len < overhead ? 0 : len - overhead, aad, aad_len, key);

	if (err)
		return err;
	if (len < overhead)
		return -EBADMSG;
	if (!text_fits(&msg, dst, src) || spoils_key_or_aad(&msg, dst, dst == src ? len : msg.len))
		return -EINVAL;

	msg.iv = src;
	msg.src = src + msg.iv_len;
	msg.tag = (u8 *)msg.src + msg.len;
	msg.dst = dst == src ? dst + msg.iv_len : dst;
	err = streamcrypt_open(alg, &msg);
	if (dst == src) {
		/* The move would leave a second copy of the text's end behind it. */
		memmove(dst, msg.dst, msg.len);
		memset(dst + msg.len, 0, overhead);
	}
	return err;
}
