// SPDX-License-Identifier: GPL-2.0-only
/*
 * One keyless AES round on four blocks, bit-sliced so that no address or branch
 * depends on the data.
 *
 * Each of the eight input words holds two columns. Transposing moves bit b of
 * every byte into word b and keeps the byte's place in its word, so a row is
 * still a byte position and a column still half a word.
 */
#include <linux/export.h>

#include "generic/aes_round.h"

static __always_inline void swap_bits(u64 *a, u64 *b, u64 mask, int shift)
{
	u64 t = (*a >> shift ^ *b) & mask;

	*a ^= t << shift;
	*b ^= t;
}

/* Its own inverse */
static __always_inline void transpose(u64 q[8])
{
#pragma GCC unroll 4
	for (int i = 0; i < 8; i += 2)
		swap_bits(&q[i], &q[i + 1], 0x5555555555555555ULL, 1);
#pragma GCC unroll 4
	for (int i = 0; i < 4; i++)
		swap_bits(&q[i + (i & 2)], &q[i + (i & 2) + 2],
			  0x3333333333333333ULL, 2);
#pragma GCC unroll 4
	for (int i = 0; i < 4; i++)
		swap_bits(&q[i], &q[i + 4], 0x0f0f0f0f0f0f0f0fULL, 4);
}

/* A 32-bit CPU takes half of each word at a time, or it would spill most of a KiB. */
#define PARTS	(sizeof(u64) / sizeof(ulong))
#define Q(b)	part[(b) * PARTS]

/*
 * The circuit of Boyar and Peralta, "A new combinational logic minimization
 * technique with applications to cryptology" (2010), in their names.
 */
static __always_inline void sub_bytes(ulong *part)
{
	const ulong x0 = Q(7), x1 = Q(6), x2 = Q(5), x3 = Q(4);
	const ulong x4 = Q(3), x5 = Q(2), x6 = Q(1), x7 = Q(0);
	/* Top linear layer */
	const ulong y14 = x3 ^ x5, y13 = x0 ^ x6, y9 = x0 ^ x3;
	const ulong y8 = x0 ^ x5, t0 = x1 ^ x2, y1 = t0 ^ x7;
	const ulong y4 = y1 ^ x3, y12 = y13 ^ y14, y2 = y1 ^ x0;
	const ulong y5 = y1 ^ x6, y3 = y5 ^ y8, t1 = x4 ^ y12;
	const ulong y15 = t1 ^ x5, y20 = t1 ^ x1, y6 = y15 ^ x7;
	const ulong y10 = y15 ^ t0, y11 = y20 ^ y9, y7 = x7 ^ y11;
	const ulong y17 = y10 ^ y11, y19 = y10 ^ y8, y16 = t0 ^ y11;
	const ulong y21 = y13 ^ y16, y18 = x0 ^ y16;
	/* Inversion */
	const ulong t2 = y12 & y15, t3 = y3 & y6, t4 = t3 ^ t2;
	const ulong t5 = y4 & x7, t6 = t5 ^ t2, t7 = y13 & y16;
	const ulong t8 = y5 & y1, t9 = t8 ^ t7, t10 = y2 & y7;
	const ulong t11 = t10 ^ t7, t12 = y9 & y11, t13 = y14 & y17;
	const ulong t14 = t13 ^ t12, t15 = y8 & y10, t16 = t15 ^ t12;
	const ulong t17 = t4 ^ t14, t18 = t6 ^ t16, t19 = t9 ^ t14;
	const ulong t20 = t11 ^ t16, t21 = t17 ^ y20, t22 = t18 ^ y19;
	const ulong t23 = t19 ^ y21, t24 = t20 ^ y18, t25 = t21 ^ t22;
	const ulong t26 = t21 & t23, t27 = t24 ^ t26, t28 = t25 & t27;
	const ulong t29 = t28 ^ t22, t30 = t23 ^ t24, t31 = t22 ^ t26;
	const ulong t32 = t31 & t30, t33 = t32 ^ t24, t34 = t23 ^ t33;
	const ulong t35 = t27 ^ t33, t36 = t24 & t35, t37 = t36 ^ t34;
	const ulong t38 = t27 ^ t36, t39 = t29 & t38, t40 = t25 ^ t39;
	const ulong t41 = t40 ^ t37, t42 = t29 ^ t33, t43 = t29 ^ t40;
	const ulong t44 = t33 ^ t37, t45 = t42 ^ t41, z0 = t44 & y15;
	const ulong z1 = t37 & y6, z2 = t33 & x7, z3 = t43 & y16;
	const ulong z4 = t40 & y1, z5 = t29 & y7, z6 = t42 & y11;
	const ulong z7 = t45 & y17, z8 = t41 & y10, z9 = t44 & y12;
	const ulong z10 = t37 & y3, z11 = t33 & y4, z12 = t43 & y13;
	const ulong z13 = t40 & y5, z14 = t29 & y2, z15 = t42 & y9;
	const ulong z16 = t45 & y14, z17 = t41 & y8;
	/* Bottom linear layer */
	const ulong t46 = z15 ^ z16, t47 = z10 ^ z11, t48 = z5 ^ z13;
	const ulong t49 = z9 ^ z10, t50 = z2 ^ z12, t51 = z2 ^ z5;
	const ulong t52 = z7 ^ z8, t53 = z0 ^ z3, t54 = z6 ^ z7;
	const ulong t55 = z16 ^ z17, t56 = z12 ^ t48, t57 = t50 ^ t53;
	const ulong t58 = z4 ^ t46, t59 = z3 ^ t54, t60 = t46 ^ t57;
	const ulong t61 = z14 ^ t57, t62 = t52 ^ t58, t63 = t49 ^ t58;
	const ulong t64 = z4 ^ t59, t65 = t61 ^ t62, t66 = z1 ^ t63;
	const ulong t67 = t64 ^ t65;

	Q(7) = t59 ^ t63;
	Q(4) = t53 ^ t66;
	Q(6) = t64 ^ ~Q(4);
	Q(5) = t55 ^ ~t67;
	Q(3) = t51 ^ t66;
	Q(2) = t47 ^ t65;
	Q(1) = t56 ^ ~t62;
	Q(0) = t48 ^ ~t60;
}

/* Row r becomes 2 * (a[r] ^ a[r+1]) ^ a[r+1] ^ (a[r+2] ^ a[r+3]). */
static __always_inline void mix_columns(u64 q[8])
{
	u64 top = q[7] ^ sc_aes_rotate_rows(q[7], 1), below = 0;

#pragma GCC unroll 8
	for (int b = 0; b < 8; b++) {
		u64 next = sc_aes_rotate_rows(q[b], 1), pair = q[b] ^ next;

		q[b] = below ^ next ^ sc_aes_rotate_rows(pair, 2);
		if (0x1b >> b & 1)
			q[b] ^= top;
		below = pair;
	}
}

/* Rows 2 and 3 move by two columns, then rows 1 and 3 by one. */
static __always_inline void shift_rows(u64 q[2], struct sc_block x)
{
	const u64 odd = 0xff00ff00ff00ff00ULL;

	swap_bits(&x.lo, &x.hi, 0xffff0000ffff0000ULL, 0);
	q[0] = (x.lo & ~odd) | ((x.lo >> 32 | x.hi << 32) & odd);
	q[1] = (x.hi & ~odd) | ((x.hi >> 32 | x.lo << 32) & odd);
}

/**
 * sc_aes_round4() - apply SubBytes, ShiftRows and MixColumns to four blocks
 * @x: the blocks, changed in place
 */
void sc_aes_round4(struct sc_block x[4])
{
	u64 q[8];

#pragma GCC unroll 4
	for (int i = 0; i < 4; i++)
		shift_rows(&q[2 * i], x[i]);
	transpose(q);
	for (size_t i = 0; i < PARTS; i++)
		sub_bytes((ulong *)q + i);
	mix_columns(q);
	transpose(q);
#pragma GCC unroll 4
	for (int i = 0; i < 4; i++)
		x[i] = (struct sc_block){ q[2 * i], q[2 * i + 1] };
}
EXPORT_SYMBOL_GPL(sc_aes_round4);
