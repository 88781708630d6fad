/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * Twinkle as a library: cache lines, pointers and counter mode. Every call
 * works in any context and never sleeps or allocates. docs/twinkle.md defines
 * the schemes and says what they are safe for.
 *
 * The members of these structures are private. Wipe a key after use.
 */
#ifndef _STREAMCRYPT_TWINKLE_H
#define _STREAMCRYPT_TWINKLE_H

#include <linux/types.h>

#define TWINKLE_KEY_SIZE	160	/* an AEAD's key is longer by one line */
#define TWINKLE_IV_SIZE		16
#define TWINKLE_BLOCK_SIZE	144	/* of keystream in counter mode */
#define TWINKLE_MAX_LINE_SIZE	128
#define TWINKLE_MAX_TAG_SIZE	16
#define TWINKLE_PA_MAX_BITS	32

/* The three PRFs. Each value is the number of half rounds. */
enum twinkle_prf {
	TWINKLE64 = 10,
	TWINKLE128 = 19,
	TWINKLE256 = 37,
};

/* Only the b variants meet their designers' claims. */
enum twinkle_ae_variant {
	TWINKLE_512A,		/* 64-byte lines, 8-byte tags */
	TWINKLE_512B,		/* 64-byte lines, 16-byte tags */
	TWINKLE_512C,		/* 64-byte lines, 16-byte tags */
	TWINKLE_1024A,		/* 128-byte lines, 8-byte tags */
	TWINKLE_1024B,		/* 128-byte lines, 16-byte tags */
	TWINKLE_1024C,		/* 128-byte lines, 16-byte tags */
};

/**
 * struct twinkle_key - a key of the PRF, in the forms that the code needs
 * @lanes: K, as the two 40-bit halves of each lane
 * @mask: what the final key addition contributes to the output
 * @spread: K, as a byte of 0 or 0xff for each bit of each lane
 * @level: which code to run where SIMD is usable
 * @half_rounds: which PRF this is a key of
 */
struct twinkle_key {
	u64 lanes[16][2];
	u8 mask[TWINKLE_BLOCK_SIZE];
	u8 spread[16][80];
	unsigned int level;
	unsigned int half_rounds;
};

/**
 * struct twinkle_ae_key - a key for sealing lines
 * @prf: K
 * @hash_key: K'
 * @line_size: bytes in a line
 * @tag_size: bytes in a tag
 * @serial: a number that differs each time that a key is set
 */
struct twinkle_ae_key {
	struct twinkle_key prf;
	u8 hash_key[TWINKLE_MAX_LINE_SIZE];
	unsigned int line_size;
	unsigned int tag_size;
	unsigned long serial;
};

/**
 * struct twinkle_prepared_line - a line's PRF output, computed before its text and used once
 * @block: the keystream, then the tag's mask
 * @key: the key that made it
 * @serial: that key's serial then, to show whether it has been wiped or set again
 * @self: its own address until it is used, so that a copy can be recognised and refused
 */
struct twinkle_prepared_line {
	u8 block[TWINKLE_BLOCK_SIZE];
	const struct twinkle_ae_key *key;
	unsigned long serial;
	struct twinkle_prepared_line *self;
};

/**
 * struct twinkle_pa_key - a key for signing pointers
 * @prf: K
 * @tag_shift: the position of the tag's lowest bit
 * @top: what a plain pointer has in place of the tag
 */
struct twinkle_pa_key {
	struct twinkle_key prf;
	unsigned int tag_shift;
	u64 top;
};

int __must_check twinkle_ae_setkey(struct twinkle_ae_key *key, enum twinkle_ae_variant variant,
				   const u8 *raw, size_t len);
void twinkle_seal_lines(const struct twinkle_ae_key *key, u8 *dst, u8 *tags, const u8 *src,
			u64 address, const u64 *versions, size_t count);
int __must_check twinkle_open_lines(const struct twinkle_ae_key *key, u8 *dst, const u8 *tags,
				    const u8 *src, u64 address, const u64 *versions,
				    size_t count, bool *bad);

void twinkle_prepare_lines(const struct twinkle_ae_key *key, struct twinkle_prepared_line *prepared,
			   u64 address, const u64 *versions, size_t count);
int __must_check twinkle_seal_prepared(struct twinkle_prepared_line *prepared, u8 *dst, u8 *tag,
				       const u8 *src);
int __must_check twinkle_open_prepared(struct twinkle_prepared_line *prepared, u8 *dst,
				       const u8 *tag, const u8 *src);

int __must_check twinkle_pa_setkey(struct twinkle_pa_key *key, const u8 *raw, size_t len,
				   unsigned int tag_bits, u64 base);
u64 twinkle_pa_sign(const struct twinkle_pa_key *key, u64 pointer, u64 context);
bool __must_check twinkle_pa_check(const struct twinkle_pa_key *key, u64 signed_pointer,
				   u64 context);
u64 twinkle_pa_strip(const struct twinkle_pa_key *key, u64 signed_pointer);

int __must_check twinkle_ctr_setkey(struct twinkle_key *key, enum twinkle_prf prf,
				    const u8 *raw, size_t len);
void twinkle_ctr_crypt(const struct twinkle_key *key, u8 *dst, const u8 *src, size_t len,
		       const u8 iv[TWINKLE_IV_SIZE], u64 offset);

#endif
