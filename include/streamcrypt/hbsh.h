/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * hbsh(loldouble_x4): a cipher for disk sectors and other data with no room for an IV
 * or a tag. The output is as long as the input, and all of it depends on every input
 * bit. In place of an IV it takes a tweak. A tweak may be used again, which reveals
 * only whether the two texts are equal. Nothing is authenticated.
 *
 * The rules at the top of <streamcrypt/streamcrypt.h>, on buffers, threads and errors,
 * hold here too.
 */
#ifndef _STREAMCRYPT_HBSH_H
#define _STREAMCRYPT_HBSH_H

#include <streamcrypt/streamcrypt.h>

#ifdef __cplusplus
extern "C" {
#endif

#define STREAMCRYPT_HBSH_TWEAK_SIZE	32

/**
 * struct streamcrypt_hbsh_key - an expanded key, which takes 7 KiB
 *
 * Any number of threads may encrypt and decrypt with it at once, as long as none sets
 * or wipes it. It holds secrets, so end with streamcrypt_hbsh_wipe(). It is good only
 * in the process that made it, or in a child of fork().
 */
struct streamcrypt_hbsh_key {
	/* private: */
	uint64_t words[857];
};

/**
 * streamcrypt_hbsh_setkey() - expand a key
 * @key: receives the expanded key
 * @raw: a secret, random key that serves no other algorithm
 * @raw_len: STREAMCRYPT_KEY_SIZE
 *
 * Return: 0; -EINVAL for a wrong length; or -EPERM. After an error @key is wiped, so
 * it cannot go on as an earlier key.
 */
int __must_check streamcrypt_hbsh_setkey(struct streamcrypt_hbsh_key *key,
					 const uint8_t *raw, size_t raw_len);

/**
 * streamcrypt_hbsh_encrypt() - encrypt one whole message
 * @key: the expanded key
 * @dst: room for @len bytes of output, which may be @src
 * @src: the plaintext
 * @len: its length, from 16 to 2^61 + 16
 * @tweak: STREAMCRYPT_HBSH_TWEAK_SIZE bytes that say which message this is, such as a
 *	   sector's number followed by zeros
 *
 * Return: 0, or -EINVAL for a wrong length or a wiped key.
 */
int __must_check streamcrypt_hbsh_encrypt(const struct streamcrypt_hbsh_key *key,
					  uint8_t *dst, const uint8_t *src, size_t len,
					  const uint8_t *tweak);

/**
 * streamcrypt_hbsh_decrypt() - undo streamcrypt_hbsh_encrypt()
 * @key: the expanded key
 * @dst: room for @len bytes of output, which may be @src
 * @src: the ciphertext. If it was changed, the output is noise, and no error says so.
 * @len: its length, from 16 to 2^61 + 16
 * @tweak: the tweak that it was encrypted with
 *
 * Return: 0, or -EINVAL for a wrong length or a wiped key.
 */
int __must_check streamcrypt_hbsh_decrypt(const struct streamcrypt_hbsh_key *key,
					  uint8_t *dst, const uint8_t *src, size_t len,
					  const uint8_t *tweak);

/**
 * streamcrypt_hbsh_wipe() - erase an expanded key
 * @key: the key, which need not have been set
 */
void streamcrypt_hbsh_wipe(struct streamcrypt_hbsh_key *key);

#ifdef __cplusplus
}
#endif

#endif
