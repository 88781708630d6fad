/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * The hash of the NMH mode: the sum of (x0 ^ k0) * (x1 ^ k1) over pairs of
 * blocks, kept as an unreduced 256-bit little-endian number.
 */
#ifndef _SC_GENERIC_NMH_H
#define _SC_GENERIC_NMH_H

#include <linux/types.h>

/* In all of these, @len is a nonzero multiple of SC_NMH_PAIR. */
#define SC_NMH_PAIR	32

/* Hashes @len bytes under as many bytes of @keys. */
typedef void sc_nmh_hash_fn(u8 sum[32], const u8 *src, const u8 *keys,
			    size_t len);

/*
 * Encrypts or decrypts @len bytes and hashes their plaintext. @keys has twice
 * as many bytes: for each block, one block to encrypt it and one to hash it.
 */
typedef void sc_nmh_crypt_fn(u8 sum[32], const u8 *src, const u8 *keys,
			     size_t len, u8 *dst, bool decrypt);

sc_nmh_hash_fn sc_nmh_hash_generic;
sc_nmh_crypt_fn sc_nmh_crypt_generic;

void sc_nmh_final(const u8 sum[32], const u8 masks[32], u8 tag[16]);

#endif
