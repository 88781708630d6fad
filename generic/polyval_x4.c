// SPDX-License-Identifier: GPL-2.0-only
/* The four lanes' GHASH in C: each in turn is run as a plain one. */
#include <linux/export.h>

#include "generic/block.h"
#include "generic/polyval.h"
#include "generic/x4.h"

/**
 * sc_x4_ghash_generic() - sc_x4_ghash_fn for any CPU
 * @hash: the four hashes
 * @src: the bytes to deal
 * @len: how many
 */
void sc_x4_ghash_generic(struct sc_x4_ghash *hash, const u8 *src, size_t len)
{
	struct sc_polyval lane;

	for (size_t i = 0; i < min_t(size_t, len, SC_X4_ROW); i += 16) {
		sc_ghash_init(&lane, hash->keys + i);
		memcpy(lane.acc, hash->acc + i, 16);
		for (size_t at = i; at < len; at += SC_X4_ROW)
			sc_polyval_generic(&lane, src + at,
					   min_t(size_t, len - at, 16));
		memcpy(hash->acc + i, lane.acc, 16);
	}
	memzero_explicit(&lane, sizeof(lane));
}
EXPORT_SYMBOL_GPL(sc_x4_ghash_generic);

/* The XOR of the four lanes' tags */
void sc_x4_ghash_final(const struct sc_x4_ghash *hash, u8 tag[16])
{
	struct sc_block sum = {};

	for (int i = 0; i < SC_X4_ROW; i += 16) {
		sum = sc_xor(sum, sc_load(hash->masks + i));
		sum.lo ^= get_unaligned_be64(hash->acc + i + 8);
		sum.hi ^= get_unaligned_be64(hash->acc + i);
	}
	sc_store(tag, sum);
}
