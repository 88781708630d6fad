/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * hbsh(loldouble_x4), of lol.ko: a cipher for disk sectors and the like. The
 * output is as long as the input and all of it depends on every input bit, so a
 * tweak may repeat. Nothing is authenticated.
 *
 * The calls keep the promises of <streamcrypt/streamcrypt.h>. Any number of
 * them may use one key at once.
 */
#ifndef _STREAMCRYPT_HBSH_H
#define _STREAMCRYPT_HBSH_H

#include <streamcrypt/streamcrypt.h>

#ifdef __cplusplus
extern "C" {
#endif

#define STREAMCRYPT_HBSH_TWEAK_SIZE	32

/**
 * struct streamcrypt_hbsh_key - an expanded key
 *
 * It is too large for a kernel stack. Zero it when done.
 */
struct streamcrypt_hbsh_key {
	/* private: */
	uint64_t words[857];
};

int __must_check streamcrypt_hbsh_setkey(struct streamcrypt_hbsh_key *key,
					 const uint8_t *raw, size_t raw_len);
int __must_check streamcrypt_hbsh_encrypt(const struct streamcrypt_hbsh_key *key,
					  uint8_t *dst, const uint8_t *src, size_t len,
					  const uint8_t *tweak);
int __must_check streamcrypt_hbsh_decrypt(const struct streamcrypt_hbsh_key *key,
					  uint8_t *dst, const uint8_t *src, size_t len,
					  const uint8_t *tweak);
void streamcrypt_hbsh_wipe(struct streamcrypt_hbsh_key *key);

#ifdef __cplusplus
}
#endif

#endif
