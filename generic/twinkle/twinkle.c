// SPDX-License-Identifier: GPL-2.0-only
/* The Twinkle PRF and Twinkle-AE's hash, in constant time. See docs/twinkle.md. */
#include <linux/kernel.h>

#include "generic/burn.h"
#include "generic/clmul.h"
#include "generic/twinkle/steps.h"

static_assert(offsetof(struct twinkle_key, lanes) == TWINKLE_KEY_LANES);
static_assert(offsetof(struct twinkle_key, mask) == TWINKLE_KEY_MASK);
static_assert(offsetof(struct twinkle_key, spread) == TWINKLE_KEY_SPREAD);

const u64 twinkle_rc[18 * 16][2] __aligned(64) = {
#define RC_LANE(low, high) { low, high },
#include "generic/twinkle/constants.h"
};

/* Follows each noinline function below, and covers the deepest of them. */
SC_DEFINE_BURN(burn, 512, 896)

/* Byte @i of the final key, ror1280(K, 1) ^ (K >> 1279) */
static u8 final_key_byte(const u8 *k, int i)
{
	u8 byte = k[i] >> 1 | k[(i + 1) % TWINKLE_STATE_SIZE] << 7;

	return i ? byte : byte ^ k[TWINKLE_STATE_SIZE - 1] >> 7;
}

static noinline void convert_key(struct twinkle_key *key, const u8 *raw, struct twinkle_state *s)
{
	twinkle_from_bytes(s, raw);
	for (int p = 0; p < 16; p++) {
		key->lanes[TWINKLE_SLOT(p)][0] = s->half[0][p];
		key->lanes[TWINKLE_SLOT(p)][1] = s->half[1][p];
		for (int z = 0; z < 80; z++)
			key->spread[TWINKLE_SLOT(p)][z] = -(raw[2 * z + p / 8] >> p % 8 & 1);
	}
	for (int i = 0; i < TWINKLE_BLOCK_SIZE; i++)
		key->mask[i] = final_key_byte(raw, i) ^ final_key_byte(raw, i + 16);
}

void twinkle_prepare_key(struct twinkle_key *key, const u8 raw[TWINKLE_KEY_SIZE])
{
	struct twinkle_state s;

	convert_key(key, raw, &s);
	burn();
	memzero_explicit(&s, sizeof(s));
}

static void xor_stream(u8 *dst, const u8 *src, const u8 *stream, unsigned int len)
{
	for (unsigned int i = 0; i < len; i += 16)
		sc_store(dst + i, sc_xor(sc_load(src + i), sc_load(stream + i)));
}

static noinline void start(struct twinkle_state *s, const struct twinkle_key *key, const u8 *iv)
{
	twinkle_expand(s, iv);
	twinkle_add(s, key->lanes);
}

static noinline void first_half(struct twinkle_state *s)
{
	twinkle_sub(s);
	twinkle_rotate(s, twinkle_rot0);
}

static noinline void second_half(struct twinkle_state *restrict out,
				 const struct twinkle_state *restrict in, unsigned int round)
{
	twinkle_mix(out, in);
	twinkle_rotate(out, twinkle_rot1);
	twinkle_add(out, &twinkle_rc[16 * round]);
}

static noinline void finish(u8 *out, const struct twinkle_key *key, struct twinkle_state *s,
			    u8 bytes[TWINKLE_STATE_SIZE])
{
	twinkle_to_bytes(bytes, s);
	xor_stream(out, bytes, bytes + 16, TWINKLE_BLOCK_SIZE);
	xor_stream(out, out, key->mask, TWINKLE_BLOCK_SIZE);
}

static void prf(const struct twinkle_key *key, const u8 *iv, u8 *out, unsigned int half_rounds)
{
	struct twinkle_state states[2], *s = &states[0], *spare = &states[1];

	start(s, key, iv);
	for (unsigned int round = 0; round < half_rounds / 2; round++) {
		first_half(s);
		second_half(spare, s, round);
		swap(s, spare);
	}
	if (half_rounds % 2)
		first_half(s);
	finish(out, key, s, (u8 *)spare);
	burn();
	memzero_explicit(states, sizeof(states));
}

/* Reads the word at byte @i of @line just once, and encrypts it too unless @dst is NULL. */
static __always_inline u64 take_word(const u8 *line, unsigned int i, u8 *dst, const u8 *stream)
{
	u64 word = get_unaligned_le64(line + i);

	/* The compiler could otherwise load it again for its second use. */
	OPTIMIZER_HIDE_VAR(word);
	if (dst)
		put_unaligned_le64(word ^ get_unaligned_le64(stream + i), dst + i);
	return word;
}

/* In GF(2)[x] / (x^64 + x^4 + x^3 + x + 1) */
static noinline void sum64(u8 *tag, const u8 *key, const u8 *line, unsigned int len,
			   u8 *dst, const u8 *stream)
{
	struct sc_block sum = { get_unaligned_le64(tag), 0 };
	u64 over;

	for (unsigned int i = 0; i < len; i += 8)
		sum = sc_xor(sum, sc_clmul64(take_word(line, i, dst, stream),
					     get_unaligned_le64(key + i)));
	/* The bits that the shifts below push out are reduced with the rest. */
	over = sum.hi ^ sum.hi >> 63 ^ sum.hi >> 61 ^ sum.hi >> 60;
	put_unaligned_le64(sum.lo ^ over ^ over << 1 ^ over << 3 ^ over << 4, tag);
}

/* Adds @word * (x^7 + x^2 + x + 1) to the 128 bits at @lo and @hi. */
static void fold128(u64 *lo, u64 *hi, u64 word)
{
	*lo ^= word ^ word << 1 ^ word << 2 ^ word << 7;
	*hi ^= word >> 63 ^ word >> 62 ^ word >> 57;
}

/* In GF(2)[x] / (x^128 + x^7 + x^2 + x + 1) */
static noinline void sum128(u8 *tag, const u8 *key, const u8 *line, unsigned int len,
			    u8 *dst, const u8 *stream)
{
	struct sc_block low = sc_load(tag), high = {}, product[2];

	for (unsigned int i = 0; i < len; i += 16) {
		struct sc_block piece = { take_word(line, i, dst, stream),
					  take_word(line, i + 8, dst, stream) };

		sc_clmul128(product, piece, sc_load(key + i));
		low = sc_xor(low, product[0]);
		high = sc_xor(high, product[1]);
	}
	fold128(&low.hi, &high.lo, high.hi);
	fold128(&low.lo, &low.hi, high.lo);
	sc_store(tag, low);
}

static void hash64(u8 *tag, const u8 *key, const u8 *line, unsigned int len,
		   u8 *dst, const u8 *stream)
{
	sum64(tag, key, line, len, dst, stream);
	burn();
}

static void hash128(u8 *tag, const u8 *key, const u8 *line, unsigned int len,
		    u8 *dst, const u8 *stream)
{
	sum128(tag, key, line, len, dst, stream);
	burn();
}

const struct twinkle_impl twinkle_generic = {
	.prf		= prf,
	.xor_stream	= xor_stream,
	.hash64		= hash64,
	.hash128	= hash128,
};
