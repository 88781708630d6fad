/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * The steps of the Twinkle permutation, on lanes. They are in a header so that
 * the tests can check the state after each.
 */
#ifndef _SC_GENERIC_TWINKLE_STEPS_H
#define _SC_GENERIC_TWINKLE_STEPS_H

#include <linux/compiler.h>
#include <linux/string.h>
#include <linux/unaligned.h>

#include "generic/transpose.h"
#include "generic/twinkle/twinkle.h"

#define TWINKLE_HALF_BITS	40
#define TWINKLE_HALF_MASK	((1ULL << TWINKLE_HALF_BITS) - 1)

/* Bit z of half[h][p] is bit p of slice 40h + z. */
struct twinkle_state {
	u64 half[2][16];
};

static const u8 twinkle_rot0[16] = { TWINKLE_ROT0 };
static const u8 twinkle_rot1[16] = { TWINKLE_ROT1 };

/* Transposes the four 16x16 bit matrices that lie across @x. */
static inline void twinkle_transpose16(u64 x[16])
{
	u64 mask = 0x00ff00ff00ff00ffULL;

#pragma GCC unroll 4
	for (int n = 8; n; n >>= 1) {
#pragma GCC unroll 16
		for (int i = 0; i < 16; i++)
			if (!(i & n))
				sc_swap_bits(&x[i], &x[i + n], n, mask);
		mask ^= mask << (n >> 1);
	}
}

static inline void twinkle_from_bytes(struct twinkle_state *s, const u8 *bytes)
{
	memset(s, 0, sizeof(*s));
	for (int h = 0; h < 2; h++) {
		for (int z = 0; z < TWINKLE_HALF_BITS; z++, bytes += 2)
			s->half[h][z % 16] |= (u64)get_unaligned_le16(bytes) << (z & ~15);
		twinkle_transpose16(s->half[h]);
	}
}

/* Destroys @s. */
static inline void twinkle_to_bytes(u8 *bytes, struct twinkle_state *s)
{
	for (int h = 0; h < 2; h++) {
		twinkle_transpose16(s->half[h]);
#pragma GCC unroll 40
		for (int z = 0; z < TWINKLE_HALF_BITS; z++, bytes += 2)
			put_unaligned_le16(s->half[h][z % 16] >> (z & ~15), bytes);
	}
}

/*
 * Copy m of the IV is byte m of every lane. Let a be the inverse of that
 * copy's multiplier. Then bit u of lane p's byte is IV bit a(16u + p - m),
 * modulo 128: the byte starts at bit first = a(p - m) and goes on in steps of
 * 16a. Only a % 8 matters in the step. So the IV is transposed once for each
 * of the steps 1, 3, 5 and 7, such that bit u of byte j is IV bit
 * j + 16 * step * u, and every byte of the state is one of those, rotated.
 */
static inline void twinkle_expand(struct twinkle_state *s, const u8 *iv)
{
	static const u8 inverses[10] = { TWINKLE_EXPAND_INVERSES };
	u8 transposed[4][16];

#pragma GCC unroll 8
	for (int i = 0; i < 8; i++) {
		int step = i | 1, half = i & 1;
		u64 x = 0;

#pragma GCC unroll 8
		for (int u = 0; u < 8; u++)
			x |= (u64)iv[2 * (step * u % 8) + half] << 8 * u;
		put_unaligned_le64(sc_transpose_bits(x), &transposed[step / 2][8 * half]);
	}

#pragma GCC unroll 16
	for (int p = 0; p < 16; p++) {
		/* Or the compiler keeps rotated bytes for later lanes, in 600 bytes of spills. */
		barrier_data(transposed);
		s->half[0][p] = 0;
		s->half[1][p] = 0;
#pragma GCC unroll 10
		for (int m = 0; m < 10; m++) {
			int first = inverses[m] * (128 + p - m) % 128;
			int step = inverses[m] % 8, turn = step * (first / 16) % 8;
			u8 byte = transposed[step / 2][first % 16];

			byte = byte >> turn | byte << (8 - turn);
			s->half[m / 5][p] |= (u64)byte << 8 * (m % 5);
		}
	}
}

/* The S-box 0d69a75ec2f3b418, as a circuit of 13 gates on lanes 4y..4y+3 */
static __always_inline void twinkle_sub(struct twinkle_state *s)
{
#pragma GCC unroll 8
	for (int i = 0; i < 8; i++) {
		u64 *lane = &s->half[i % 2][i / 2 * 4];
		u64 a = lane[0], b = lane[1], c = lane[2], d = lane[3];
		u64 e = b ^ d, f = (e & ~a) ^ c, g = (a & ~c) ^ e;

		lane[3] = (e | c) ^ a ^ b;
		lane[1] = f ^ d;
		lane[0] = f ^ (g | lane[3]);
		lane[2] = g ^ (lane[0] & lane[1]);
	}
}

static __always_inline void twinkle_rotate(struct twinkle_state *s, const u8 counts[16])
{
#pragma GCC unroll 16
	for (int p = 0; p < 16; p++) {
		int h = counts[p] / TWINKLE_HALF_BITS, n = counts[p] % TWINKLE_HALF_BITS;
		u64 lo = s->half[h][p], hi = s->half[!h][p];

		s->half[0][p] = (lo >> n | hi << (TWINKLE_HALF_BITS - n)) & TWINKLE_HALF_MASK;
		s->half[1][p] = (hi >> n | lo << (TWINKLE_HALF_BITS - n)) & TWINKLE_HALF_MASK;
	}
}

static __always_inline void twinkle_mix(struct twinkle_state *out, const struct twinkle_state *in)
{
	for (int h = 0; h < 2; h++) {
		const u64 *lane = in->half[h];

#pragma GCC unroll 16
		for (int p = 0; p < 16; p++)
			out->half[h][p] = lane[p] ^ lane[(p + 4) % 16] ^ lane[(p + 11) % 16];
	}
}

/* XORs a key or a round constant onto @s. */
static __always_inline void twinkle_add(struct twinkle_state *s, const u64 lanes[][2])
{
#pragma GCC unroll 16
	for (int p = 0; p < 16; p++) {
		s->half[0][p] ^= lanes[TWINKLE_SLOT(p)][0];
		s->half[1][p] ^= lanes[TWINKLE_SLOT(p)][1];
	}
}

#endif
