// SPDX-License-Identifier: GPL-2.0-only
#include <linux/string.h>

#include "generic/burn.h"
#include "generic/clmul.h"
#include "generic/polyval.h"

#define KEY(hash)	((hash)->powers[SC_POLYVAL_MAX_POWERS - 1])

static struct sc_block load_block(const u8 *p, bool reverse)
{
	if (!reverse)
		return sc_load(p);
	return (struct sc_block){ get_unaligned_be64(p + 8),
				  get_unaligned_be64(p) };
}

static void set_key(struct sc_polyval *hash, struct sc_block key)
{
	sc_store(KEY(hash), key);
	hash->npowers = 1;
}

/* Changes the key and keeps the hash so far. */
void sc_polyval_setkey(struct sc_polyval *hash, const u8 key[16])
{
	set_key(hash, sc_load(key));
}

void sc_polyval_init(struct sc_polyval *hash, const u8 key[16])
{
	sc_polyval_setkey(hash, key);
	sc_store(hash->acc, (struct sc_block){});
	hash->ghash = 0;
}

void sc_ghash_init(struct sc_polyval *hash, const u8 key[16])
{
	struct sc_block h = load_block(key, true);
	u64 carry = -(h.hi >> 63);

	h.hi = (h.hi << 1 | h.lo >> 63) ^ (carry & 0xc200000000000000ULL);
	h.lo = h.lo << 1 ^ (carry & 1);
	set_key(hash, h);
	sc_store(hash->acc, (struct sc_block){});
	hash->ghash = 1;
}

void sc_polyval_final(const struct sc_polyval *hash, const u8 mask[16],
		      u8 tag[16])
{
	sc_store(tag, sc_xor(load_block(hash->acc, hash->ghash), sc_load(mask)));
}

static noinline void polyval(struct sc_polyval *hash, const u8 *src, size_t len)
{
	struct sc_block p[2];
	u8 padded[16] = {};

	for (size_t i = 0; i < len; i += 16) {
		const u8 *block = src + i;

		if (len - i < 16)
			block = memcpy(padded, block, len - i);
		p[0] = sc_xor(sc_load(hash->acc), load_block(block, hash->ghash));
		sc_clmul128(p, p[0], sc_load(KEY(hash)));
		sc_store(hash->acc, sc_polyval_reduce(p[0], p[1]));
	}
	memzero_explicit(p, sizeof(p));
}

SC_DEFINE_BURN(polyval_burn, 512, 640)

void sc_polyval_generic(void *hash, const u8 *src, size_t len)
{
	polyval(hash, src, len);
	polyval_burn();
}
