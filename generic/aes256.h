/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * One block of AES-256 (FIPS 197), in constant time. The kernel's own falls back
 * to tables, which leak the key through the cache.
 */
#ifndef _SC_GENERIC_AES256_H
#define _SC_GENERIC_AES256_H

#define SC_AES256_ROUNDS	14

/* Offsets for assembly, which may assume no alignment */
#define SC_AES256_ENCRYPT	0
#define SC_AES256_DECRYPT	240

#ifndef __ASSEMBLER__
#include <linux/kernel.h>

/**
 * struct sc_aes256 - the round keys, each set in the order of its use
 * @encrypt: those of the cipher
 * @decrypt: those of the equivalent inverse cipher (FIPS 197, section 5.3.5)
 */
struct sc_aes256 {
	u8 encrypt[SC_AES256_ROUNDS + 1][16];
	u8 decrypt[SC_AES256_ROUNDS + 1][16];
};

static_assert(offsetof(struct sc_aes256, decrypt) == SC_AES256_DECRYPT);

/* @dst may be @src. */
typedef void sc_aes256_fn(const struct sc_aes256 *aes, u8 *dst, const u8 *src);

/* Each architecture has those of its own levels. AES-NI serves all three of x86. */
sc_aes256_fn sc_aes256_encrypt_generic, sc_aes256_decrypt_generic;
sc_aes256_fn sc_aes256_encrypt_aesni, sc_aes256_decrypt_aesni;
sc_aes256_fn sc_aes256_encrypt_neon, sc_aes256_decrypt_neon;
sc_aes256_fn sc_aes256_encrypt_ce, sc_aes256_decrypt_ce;

void sc_aes256_setkey(struct sc_aes256 *aes, const u8 key[32]);
#endif

#endif
