/* SPDX-License-Identifier: GPL-2.0-only */
/* The algorithms of lol.ko. Pass an address, such as &streamcrypt_lolmini. */
#ifndef _STREAMCRYPT_LOL_H
#define _STREAMCRYPT_LOL_H

#include <streamcrypt/streamcrypt.h>

#ifdef __cplusplus
extern "C" {
#endif

#define LOLMINI_IV_SIZE		16
#define LOLDOUBLE_IV_SIZE	32
#define LOLDOUBLE_X4_IV_SIZE	16

extern struct streamcrypt_alg streamcrypt_lolmini;
extern struct streamcrypt_alg streamcrypt_lolmini_gcm;
extern struct streamcrypt_alg streamcrypt_lolmini_nmh;
extern struct streamcrypt_alg streamcrypt_loldouble;
extern struct streamcrypt_alg streamcrypt_loldouble_gcm;
extern struct streamcrypt_alg streamcrypt_loldouble_nmh;

/* Takes a 16-byte IV and follows it with 16 zero bytes. */
extern struct streamcrypt_alg streamcrypt_loldouble_gcm_iv16;

/*
 * One message over four lanes of LOL-DOUBLE. The state is too wide for a
 * &struct streamcrypt_stream, so streamcrypt_init() refuses these.
 */
extern struct streamcrypt_alg streamcrypt_loldouble_x4;
extern struct streamcrypt_alg streamcrypt_loldouble_x4_gcm;

#ifdef __cplusplus
}
#endif

#endif
