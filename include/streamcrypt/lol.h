/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * The LOL algorithms. Pass an address, such as &streamcrypt_lolmini, to the calls of
 * <streamcrypt/streamcrypt.h>. Each has a 32-byte key. A name with _gcm or _nmh is an
 * AEAD with a 16-byte tag; prefer GCM. The most that one message holds is:
 *
 *	a bare cipher	2^61 bytes
 *	_gcm		2^61 - 32 bytes of text, and 2^61 - 1 of associated data
 *	_nmh		2^59 bytes of each
 */
#ifndef _STREAMCRYPT_LOL_H
#define _STREAMCRYPT_LOL_H

#include <streamcrypt/streamcrypt.h>

#ifdef __cplusplus
extern "C" {
#endif

#define LOLMINI_IV_SIZE		16
#define LOLDOUBLE_IV_SIZE	32
#define LOLDOUBLE_X4_IV_SIZE	16

/* LOL-MINI, which is the fastest in batches */
extern struct streamcrypt_alg streamcrypt_lolmini;
extern struct streamcrypt_alg streamcrypt_lolmini_gcm;
extern struct streamcrypt_alg streamcrypt_lolmini_nmh;

/* LOL-DOUBLE, which is faster on one message at a time */
extern struct streamcrypt_alg streamcrypt_loldouble;
extern struct streamcrypt_alg streamcrypt_loldouble_gcm;
extern struct streamcrypt_alg streamcrypt_loldouble_nmh;

/* This is loldouble_gcm with a 16-byte IV, to which it appends 16 zero bytes. */
extern struct streamcrypt_alg streamcrypt_loldouble_gcm_iv16;

/*
 * These spread one message over four copies of LOL-DOUBLE, which is the fastest for
 * long messages. The construction is this project's own, and has had no review.
 */
extern struct streamcrypt_alg streamcrypt_loldouble_x4;
extern struct streamcrypt_alg streamcrypt_loldouble_x4_gcm;

#ifdef __cplusplus
}
#endif

#endif
