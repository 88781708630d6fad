/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * The hash of the NMH mode: the sum of (x0 ^ k0) * (x1 ^ k1) over pairs of
 * blocks, kept as an unreduced 256-bit little-endian number.
 */
#ifndef _SC_GENERIC_NMH_H
#define _SC_GENERIC_NMH_H

#define SC_NMH_PAIR	32

/* Offsets for assembly */
#define SC_NMH_SUM	0
#define SC_NMH_KEYS	32

#ifndef __ASSEMBLER__
#include <linux/kernel.h>

/*
 * A hash in progress, and room for the keystream that it is about to use. A 32-bit
 * CPU has no assembly to fill a large room, and little stack to spare.
 */
struct sc_nmh {
	u8 sum[32];
	u8 keys[sizeof(long) == 8 ? 512 : 192];
};

static_assert(offsetof(struct sc_nmh, keys) == SC_NMH_KEYS);

/* Hashes @len bytes, a nonzero multiple of SC_NMH_PAIR, under as many of @keys. */
typedef void sc_nmh_hash_fn(u8 sum[32], const u8 *src, const u8 *keys,
			    size_t len);

/*
 * Encrypts or decrypts such a length and hashes its plaintext. @keys has twice
 * as many bytes: for each block, one block to encrypt it and one to hash it.
 */
typedef void sc_nmh_crypt_fn(u8 sum[32], const u8 *src, const u8 *keys,
			     size_t len, u8 *dst, bool decrypt);

/*
 * Draws the keystream from @state and does what sc_nmh_crypt_fn does with it, in
 * one loop. @len is a nonzero multiple of a unit that depends on the level.
 */
typedef void sc_xor_nmh_fn(void *state, u8 *dst, const u8 *src, size_t len,
			   struct sc_nmh *nmh, bool decrypt);

/* Each architecture has those of its own levels. */
sc_nmh_hash_fn sc_nmh_hash_generic, sc_nmh_hash_neon, sc_nmh_hash_ce;
sc_nmh_hash_fn sc_nmh_hash_aesni, sc_nmh_hash_avx2, sc_nmh_hash_avx512;
sc_nmh_crypt_fn sc_nmh_crypt_generic, sc_nmh_crypt_neon, sc_nmh_crypt_ce;
sc_nmh_crypt_fn sc_nmh_crypt_aesni, sc_nmh_crypt_avx2, sc_nmh_crypt_avx512;

void sc_nmh_final(const u8 sum[32], const u8 masks[32], u8 tag[16]);
#endif

#endif
