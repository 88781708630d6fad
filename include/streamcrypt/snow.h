/* SPDX-License-Identifier: GPL-2.0-only */
/* The algorithms of snowvi.ko. Pass an address, such as &streamcrypt_snowv. */
#ifndef _STREAMCRYPT_SNOW_H
#define _STREAMCRYPT_SNOW_H

#include <streamcrypt/streamcrypt.h>

#ifdef __cplusplus
extern "C" {
#endif

#define SNOW_IV_SIZE	16

extern struct streamcrypt_alg streamcrypt_snowv;
extern struct streamcrypt_alg streamcrypt_snowv_gcm;
extern struct streamcrypt_alg streamcrypt_snowv_nmh;
extern struct streamcrypt_alg streamcrypt_snowvi;
extern struct streamcrypt_alg streamcrypt_snowvi_gcm;
extern struct streamcrypt_alg streamcrypt_snowvi_nmh;

/* These take a finished IV; the calls below build it. */
extern struct streamcrypt_alg streamcrypt_snow5g;
extern struct streamcrypt_alg streamcrypt_snow5g_nca4;
extern struct streamcrypt_alg streamcrypt_snow5g_nia4;

/**
 * struct streamcrypt_3gpp - what 3GPP builds a packet's IV from
 * @count: COUNT
 * @bearer: BEARER, 0 to 31
 * @direction: DIRECTION, 0 or 1
 * @extra_iv: EXTRA_IV, zero if unused
 */
struct streamcrypt_3gpp {
	uint32_t count;
	uint8_t bearer;
	uint8_t direction;
	uint8_t extra_iv[6];
};

/* For batches, whose messages carry their IVs */
int __must_check streamcrypt_nea4_iv(uint8_t iv[SNOW_IV_SIZE],
				     const struct streamcrypt_3gpp *packet);
int __must_check streamcrypt_nia4_iv(uint8_t iv[SNOW_IV_SIZE],
				     const struct streamcrypt_3gpp *packet,
				     size_t tag_len);
int __must_check streamcrypt_nca4_iv(uint8_t iv[SNOW_IV_SIZE],
				     const struct streamcrypt_3gpp *packet,
				     size_t tag_len);

/* For one message, whose iv and iv_len are left unset */
int __must_check streamcrypt_nea4(const struct streamcrypt_3gpp *packet,
				  const struct streamcrypt_msg *msg);
int __must_check streamcrypt_nia4_sign(const struct streamcrypt_3gpp *packet,
				       const struct streamcrypt_msg *msg);
int __must_check streamcrypt_nia4_verify(const struct streamcrypt_3gpp *packet,
					 const struct streamcrypt_msg *msg);
int __must_check streamcrypt_nca4_seal(const struct streamcrypt_3gpp *packet,
				       const struct streamcrypt_msg *msg);
int __must_check streamcrypt_nca4_open(const struct streamcrypt_3gpp *packet,
				       const struct streamcrypt_msg *msg);

/*
 * The same, with len and aad_len counting bits; tag_len and key_len still count
 * bytes. The top bits of a last byte come first. Its other bits are ignored in
 * the input, and are zero in the output.
 */
int __must_check streamcrypt_nea4_bits(const struct streamcrypt_3gpp *packet,
				       const struct streamcrypt_msg *msg);
int __must_check streamcrypt_nia4_sign_bits(const struct streamcrypt_3gpp *packet,
					    const struct streamcrypt_msg *msg);
int __must_check streamcrypt_nia4_verify_bits(const struct streamcrypt_3gpp *packet,
					      const struct streamcrypt_msg *msg);
int __must_check streamcrypt_nca4_seal_bits(const struct streamcrypt_3gpp *packet,
					    const struct streamcrypt_msg *msg);
int __must_check streamcrypt_nca4_open_bits(const struct streamcrypt_3gpp *packet,
					    const struct streamcrypt_msg *msg);

#ifdef __cplusplus
}
#endif

#endif
