/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * Counter mode, for keystream blocks of any size. The whole IV is the counter:
 * one big-endian number, which wraps.
 */
#ifndef _SC_CORE_CTR_H
#define _SC_CORE_CTR_H

#include <linux/unaligned.h>

#include "core/driver.h"
#include "modes/walk.h"

#define SC_CTR_MAX_SIZE		32
#define SC_CTR_MAX_BLOCK	144

/**
 * struct sc_ctr_position - a place in a keystream
 * @counter: the counter of the block that holds the next byte
 * @skip: how many bytes of that block have been used
 */
struct sc_ctr_position {
	u8 counter[SC_CTR_MAX_SIZE];
	unsigned int skip;
} __aligned(sizeof(u64));

/*
 * XORs @len bytes, from 1 to SC_PIECE, with the keystream from @at on, at the
 * level of @simd, whose section has already counted @len. @dst is @src or does not
 * overlap it. Unless @last is NULL, it receives all of the last block used.
 */
typedef void sc_ctr_xor_fn(const void *key, struct sc_simd *simd, u8 *dst,
			   const u8 *src, size_t len,
			   const struct sc_ctr_position *at, u8 *last);

/**
 * struct sc_ctr - a keyed cipher in counter mode
 * @xor: the cipher
 * @key: for @xor
 * @level: the code to use
 * @counter_size: 16, 24 or 32
 * @block_size: the bytes of keystream that one counter gives
 */
struct sc_ctr {
	sc_ctr_xor_fn *xor;
	const void *key;
	enum sc_level level;
	unsigned int counter_size, block_size;
};

/**
 * struct sc_ctr_mode - a family's counter mode in the crypto API
 * @mode: its describe() calls sc_ctr_describe()
 * @key_size: the size of an expanded key
 * @block_size: the bytes of keystream that one counter gives; 0 for the IV's size
 * @expand: makes an expanded key from a raw one of the right length
 * @xor: the cipher
 */
struct sc_ctr_mode {
	struct sc_mode mode;
	unsigned int key_size, block_size;
	void (*expand)(void *key, const struct streamcrypt_alg *alg, const u8 *raw);
	sc_ctr_xor_fn *xor;
};

static inline void sc_ctr_add(u8 *counter, unsigned int size, u64 carry)
{
	for (u8 *word = counter + size; carry && word > counter;) {
		u64 sum;

		word -= sizeof(u64);
		sum = get_unaligned_be64(word) + carry;
		put_unaligned_be64(sum, word);
		carry = sum < carry;
	}
}

void sc_ctr_walk(const struct sc_ctr *ctr, struct sc_ctr_position *at,
		 struct sc_cursor *dst, struct sc_cursor *src, size_t len,
		 bool may_sleep);
void sc_ctr_describe(struct sc_driver *driver, unsigned int key_len,
		     unsigned int iv_len);

#endif
