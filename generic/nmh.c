// SPDX-License-Identifier: GPL-2.0-only
#include <linux/string.h>

#include "generic/burn.h"
#include "generic/clmul.h"
#include "generic/nmh.h"

/* Adds the product of @x's two blocks to @sum, and destroys them. */
static void add_product(u8 sum[32], struct sc_block x[2])
{
	sc_clmul128(x, x[0], x[1]);
	sc_store(sum, sc_xor(sc_load(sum), x[0]));
	sc_store(sum + 16, sc_xor(sc_load(sum + 16), x[1]));
}

static noinline void nmh_hash(u8 sum[32], const u8 *src, const u8 *keys,
			      size_t len)
{
	struct sc_block x[2];

	for (size_t i = 0; i < len; i += 16) {
		x[i / 16 % 2] = sc_xor(sc_load(src + i), sc_load(keys + i));
		if (i / 16 % 2)
			add_product(sum, x);
	}
	memzero_explicit(x, sizeof(x));
}

static noinline void nmh_crypt(u8 sum[32], const u8 *src, const u8 *keys,
			       size_t len, u8 *dst, bool decrypt)
{
	struct sc_block x[2];

	for (size_t i = 0; i < len; i += 16) {
		struct sc_block in = sc_load(src + i);
		struct sc_block out = sc_xor(in, sc_load(keys + 2 * i));

		sc_store(dst + i, out);
		x[i / 16 % 2] = sc_xor(decrypt ? out : in,
				       sc_load(keys + 2 * i + 16));
		if (i / 16 % 2)
			add_product(sum, x);
	}
	memzero_explicit(x, sizeof(x));
}

SC_DEFINE_BURN(nmh_burn, 512, 640)

void sc_nmh_hash_generic(u8 sum[32], const u8 *src, const u8 *keys, size_t len)
{
	nmh_hash(sum, src, keys, len);
	nmh_burn();
}

void sc_nmh_crypt_generic(u8 sum[32], const u8 *src, const u8 *keys, size_t len,
			  u8 *dst, bool decrypt)
{
	nmh_crypt(sum, src, keys, len, dst, decrypt);
	nmh_burn();
}

/* Replaces @w times x^128 by @w times x^7 + x^2 + x + 1. */
static void fold(u64 w, u64 *low, u64 *next)
{
	*low ^= w ^ w << 1 ^ w << 2 ^ w << 7;
	*next ^= w >> 63 ^ w >> 62 ^ w >> 57;
}

/* The message's one reduction, and the two tag masks */
void sc_nmh_final(const u8 sum[32], const u8 masks[32], u8 tag[16])
{
	struct sc_block lo = sc_load(sum), hi = sc_load(sum + 16);

	fold(hi.hi, &lo.hi, &hi.lo);
	fold(hi.lo, &lo.lo, &lo.hi);
	sc_store(tag, sc_xor(lo, sc_xor(sc_load(masks), sc_load(masks + 16))));
}
