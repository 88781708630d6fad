/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * The SNOW algorithms, and 3GPP's 256-NEA4, 256-NIA4 and 256-NCA4. The rules at the
 * top of <streamcrypt/streamcrypt.h>, on buffers, threads and errors, hold here too.
 *
 * Pass an algorithm's address, such as &streamcrypt_snowv, to the calls of that
 * header. Each has a 32-byte key and a 16-byte IV. The most that one message holds is:
 *
 *	a bare cipher		2^61 bytes
 *	_gcm			2^61 - 32 bytes of text, and 2^61 - 1 of associated data
 *	_nmh			2^59 bytes of each
 *	_nca4 and _nia4		2^29 - 1 bytes of each, but _nia4 takes no text
 */
#ifndef _STREAMCRYPT_SNOW_H
#define _STREAMCRYPT_SNOW_H

#include <streamcrypt/streamcrypt.h>

#ifdef __cplusplus
extern "C" {
#endif

#define SNOW_IV_SIZE	16

/* SNOW-V and SNOW-Vi: each as a bare cipher and as two AEADs. Prefer GCM to NMH. */
extern struct streamcrypt_alg streamcrypt_snowv;
extern struct streamcrypt_alg streamcrypt_snowv_gcm;
extern struct streamcrypt_alg streamcrypt_snowv_nmh;
extern struct streamcrypt_alg streamcrypt_snowvi;
extern struct streamcrypt_alg streamcrypt_snowvi_gcm;
extern struct streamcrypt_alg streamcrypt_snowvi_nmh;

/* SNOW 5G and its two AEADs. These take a finished IV, which the calls below build for you. */
extern struct streamcrypt_alg streamcrypt_snow5g;
extern struct streamcrypt_alg streamcrypt_snow5g_nca4;
extern struct streamcrypt_alg streamcrypt_snow5g_nia4;

/**
 * struct streamcrypt_3gpp - what 3GPP builds a packet's IV from
 * @count: COUNT
 * @bearer: BEARER, 0 to 31
 * @direction: DIRECTION, 0 or 1
 * @extra_iv: EXTRA_IV, or zeros if it is not used
 *
 * Two packets under one key must differ in at least one of these. So change the
 * key before COUNT wraps around.
 *
 * The calls that take this structure also take a &struct streamcrypt_msg. Leave its
 * iv NULL and its iv_len 0. Its text and its associated data must each be shorter
 * than 2^32 bits.
 */
struct streamcrypt_3gpp {
	uint32_t count;
	uint8_t bearer;
	uint8_t direction;
	uint8_t extra_iv[6];
};

/**
 * streamcrypt_nea4() - encrypt or decrypt a packet with 256-NEA4
 * @packet: what the IV is built from
 * @msg: the key and the text; no associated data and no tag
 *
 * Return: 0; -EINVAL for a bad @packet, a wrong length or an IV in @msg; or -EPERM.
 */
int __must_check streamcrypt_nea4(const struct streamcrypt_3gpp *packet,
				  const struct streamcrypt_msg *msg);

/**
 * streamcrypt_nia4_sign() - compute a packet's 256-NIA4 tag
 * @packet: what the IV is built from
 * @msg: the key, the packet as @msg->aad, and room for a tag of 4 to 16 bytes; no text
 *
 * Return: 0; -EINVAL for a bad @packet, a wrong length or an IV in @msg; or -EPERM.
 */
int __must_check streamcrypt_nia4_sign(const struct streamcrypt_3gpp *packet,
				       const struct streamcrypt_msg *msg);

/**
 * streamcrypt_nia4_verify() - check a packet's 256-NIA4 tag
 * @packet: what the IV is built from
 * @msg: the key, the packet as @msg->aad, and the tag; no text
 *
 * Return: -EBADMSG if the tag is wrong, and otherwise as streamcrypt_nia4_sign().
 */
int __must_check streamcrypt_nia4_verify(const struct streamcrypt_3gpp *packet,
					 const struct streamcrypt_msg *msg);

/**
 * streamcrypt_nca4_seal() - encrypt and authenticate a packet with 256-NCA4
 * @packet: what the IV is built from
 * @msg: the key, the associated data, the text, and room for a tag of 4 to 16 bytes
 *
 * Return: 0; -EINVAL for a bad @packet, a wrong length or an IV in @msg; or -EPERM.
 */
int __must_check streamcrypt_nca4_seal(const struct streamcrypt_3gpp *packet,
				       const struct streamcrypt_msg *msg);

/**
 * streamcrypt_nca4_open() - decrypt and verify a packet with 256-NCA4
 * @packet: what the IV is built from
 * @msg: the key, the associated data, the ciphertext and the tag
 *
 * Return: -EBADMSG, with @msg->dst zeroed, if the tag is wrong, and otherwise as
 * streamcrypt_nca4_seal().
 */
int __must_check streamcrypt_nca4_open(const struct streamcrypt_3gpp *packet,
				       const struct streamcrypt_msg *msg);

/*
 * These five are the calls above, with @msg->len and @msg->aad_len counting bits.
 * The lengths of the key and the tag still count bytes. If the last byte is only
 * partly used, its highest bits are the ones that count. The others are ignored in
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

/* The operations of streamcrypt_3gpp_batch(). Each does what the call of that name does. */
#define STREAMCRYPT_NEA4		0
#define STREAMCRYPT_NIA4_SIGN		1
#define STREAMCRYPT_NIA4_VERIFY		2
#define STREAMCRYPT_NCA4_SEAL		3
#define STREAMCRYPT_NCA4_OPEN		4

/* OR this into an operation to count lengths in bits, as the _bits calls do. */
#define STREAMCRYPT_3GPP_BITS		0x100

/**
 * streamcrypt_3gpp_batch() - do one operation on a burst of packets
 * @operation: such as STREAMCRYPT_NEA4, or STREAMCRYPT_NIA4_SIGN | STREAMCRYPT_3GPP_BITS
 * @packets: for each job, what its IV is built from
 * @jobs: the messages, without IVs. Each has its own key and lengths.
 * @count: how many entries each of the two arrays has, from 0 up
 *
 * Each job gets the output and the status that the call for one packet would give,
 * so a bad job does not affect the others. An unknown @operation gives them all
 * -EINVAL. The call changes each job's msg while it runs, and then restores it.
 *
 * This is faster than a call for each packet, except for a packet of NIA4 or NCA4
 * that ends inside a byte, which is run on its own.
 *
 * Return: the number of jobs that failed.
 */
size_t streamcrypt_3gpp_batch(unsigned int operation, const struct streamcrypt_3gpp *packets,
			      struct streamcrypt_job *jobs, size_t count);

/**
 * streamcrypt_nea4_iv() - build the IV of 256-NEA4, for &streamcrypt_snow5g
 * @iv: receives the IV
 * @packet: what it is built from
 *
 * The calls above build their own IVs. This one and the next two are for passing a
 * packet to code that takes a finished IV.
 *
 * Return: 0, or -EINVAL if BEARER or DIRECTION is out of range.
 */
int __must_check streamcrypt_nea4_iv(uint8_t iv[SNOW_IV_SIZE],
				     const struct streamcrypt_3gpp *packet);

/**
 * streamcrypt_nia4_iv() - build the IV of 256-NIA4, for &streamcrypt_snow5g_nia4
 * @iv: receives the IV
 * @packet: what it is built from
 * @tag_len: the length of the tag, from 4 to 16, which is part of the IV
 *
 * Return: 0, or -EINVAL if BEARER, DIRECTION or @tag_len is out of range.
 */
int __must_check streamcrypt_nia4_iv(uint8_t iv[SNOW_IV_SIZE],
				     const struct streamcrypt_3gpp *packet, size_t tag_len);

/**
 * streamcrypt_nca4_iv() - build the IV of 256-NCA4, for &streamcrypt_snow5g_nca4
 * @iv: receives the IV
 * @packet: what it is built from
 * @tag_len: the length of the tag, from 4 to 16, which is part of the IV
 *
 * Return: 0, or -EINVAL if BEARER, DIRECTION or @tag_len is out of range.
 */
int __must_check streamcrypt_nca4_iv(uint8_t iv[SNOW_IV_SIZE],
				     const struct streamcrypt_3gpp *packet, size_t tag_len);

#ifdef __cplusplus
}
#endif

#endif
