/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * Counter mode, for keystream blocks of any size. The whole IV is the counter:
 * one big-endian number, which wraps.
 */
#ifndef _SC_CORE_CTR_H
#define _SC_CORE_CTR_H

#include "core/skcipher.h"

#define SC_CTR_MAX_SIZE	32

/**
 * struct sc_ctr_position - a place in a keystream
 * @counter: the counter of the block that holds the next byte
 * @skip: how many bytes of that block have been used
 */
struct sc_ctr_position {
	u8 counter[SC_CTR_MAX_SIZE];
	unsigned int skip;
};

/*
 * XORs @len bytes, from 1 to SC_PIECE, with the keystream from @at on. Runs
 * inside a SIMD section unless @level is SC_GENERIC. @key is the key member of
 * the transform's &struct sc_skcipher_ctx. @dst is @src or does not overlap it.
 */
typedef void sc_ctr_xor_fn(const void *key, enum sc_level level, u8 *dst,
			   const u8 *src, size_t len,
			   const struct sc_ctr_position *at);

int sc_ctr_crypt(struct skcipher_request *req, unsigned int block_size,
		 sc_ctr_xor_fn *xor);
void sc_ctr_fill(u8 *dst, u8 *counter, unsigned int size, unsigned int count);

#endif
