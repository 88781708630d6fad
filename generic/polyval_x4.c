// SPDX-License-Identifier: GPL-2.0-only
/* The four lanes' GHASH in C: each in turn is run as a plain one. */
#include "generic/block.h"
#include "generic/polyval.h"
#include "generic/x4.h"

void sc_x4_ghash_generic(void *hashes, const u8 *src, size_t len)
{
	struct sc_x4_ghash *hash = hashes;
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

/* The bits that @lane is dealt of a string of @len bytes */
static u64 share_bits(u64 len, unsigned int lane)
{
	int last = len % SC_X4_ROW - 16 * lane;

	return 8 * (len / SC_X4_ROW * 16 + (last < 0 ? 0 : min(last, 16)));
}

/* The last row to hash: the lengths of each lane's own shares */
void sc_x4_lengths(u8 row[SC_X4_ROW], u64 aad_len, u64 len)
{
	for (unsigned int i = 0; i < SC_X4_LANES; i++) {
		put_unaligned_be64(share_bits(aad_len, i), row + 16 * i);
		put_unaligned_be64(share_bits(len, i), row + 16 * i + 8);
	}
}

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
