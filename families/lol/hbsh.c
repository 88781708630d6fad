// SPDX-License-Identifier: GPL-2.0-only
/* The calls of <streamcrypt/hbsh.h>. */
#include "families/lol/lol.h"

static_assert(sizeof(struct sc_hbsh_key) <= sizeof(struct streamcrypt_hbsh_key));

/**
 * streamcrypt_hbsh_setkey() - expand a key
 * @key: receives the expanded key
 * @raw: the key, which must serve this algorithm only
 * @raw_len: STREAMCRYPT_KEY_SIZE
 *
 * Return: 0; or, with nothing written, -EINVAL for a wrong length or -EPERM if
 * the family could not start.
 */
int streamcrypt_hbsh_setkey(struct streamcrypt_hbsh_key *key, const u8 *raw,
			    size_t raw_len)
{
	int err = raw_len == STREAMCRYPT_KEY_SIZE ? sc_alg_check(&lol_hbsh) : -EINVAL;

	if (!err)
		sc_hbsh_setkey((struct sc_hbsh_key *)key, &lol_hbsh, raw);
	return err;
}
EXPORT_SYMBOL_GPL(streamcrypt_hbsh_setkey);

static int crypt_flat(const struct streamcrypt_hbsh_key *opaque, u8 *dst,
		      const u8 *src, size_t len, const u8 *tweak, bool decrypt)
{
	const struct sc_hbsh_key *key = (const struct sc_hbsh_key *)opaque;
	struct sc_hbsh_message m = {
		.src = sc_cursor_flat(src),
		.dst = sc_cursor_flat(dst),
		.len = len,
		.tweak = tweak,
		.decrypt = decrypt,
	};

	return key->alg == &lol_hbsh ? sc_hbsh_crypt(key, &m) : -EINVAL;
}

/**
 * streamcrypt_hbsh_encrypt() - encrypt one whole message
 * @key: the expanded key
 * @dst: room for @len bytes of output
 * @src: the plaintext
 * @len: its length, at least 16
 * @tweak: STREAMCRYPT_HBSH_TWEAK_SIZE bytes that say which message this is, such
 *	   as a sector's number
 *
 * Return: 0, or -EINVAL, with nothing written, for a wrong length or a zeroed key.
 */
int streamcrypt_hbsh_encrypt(const struct streamcrypt_hbsh_key *key, u8 *dst,
			     const u8 *src, size_t len, const u8 *tweak)
{
	return crypt_flat(key, dst, src, len, tweak, false);
}
EXPORT_SYMBOL_GPL(streamcrypt_hbsh_encrypt);

/**
 * streamcrypt_hbsh_decrypt() - undo streamcrypt_hbsh_encrypt()
 * @key: the expanded key
 * @dst: room for @len bytes of output
 * @src: the ciphertext; if it was changed, the output is noise
 * @len: its length, at least 16
 * @tweak: the one it was encrypted with
 *
 * Return: 0, or -EINVAL, with nothing written, for a wrong length or a zeroed key.
 */
int streamcrypt_hbsh_decrypt(const struct streamcrypt_hbsh_key *key, u8 *dst,
			     const u8 *src, size_t len, const u8 *tweak)
{
	return crypt_flat(key, dst, src, len, tweak, true);
}
EXPORT_SYMBOL_GPL(streamcrypt_hbsh_decrypt);
