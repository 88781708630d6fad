// SPDX-License-Identifier: GPL-2.0-only
/*
 * SNOW-V and SNOW-Vi (Ekdahl, Johansson, Maximov and Yang, 2019 and 2021) and
 * SNOW 5G (3GPP TS 35.240), in the papers' names.
 */
#include <linux/string.h>

#include "generic/aes_round.h"
#include "generic/burn.h"
#include "generic/snow.h"

enum variant { SNOW_V, SNOW_VI, SNOW_5G };

/* r is room for the AES rounds, here so that one wipe covers it. */
struct snow {
	struct {
		struct sc_block a0, b0, a1, b1, r1, r2, r3;
	} regs;
	struct sc_block r[4], z;
};

/* Adds the lanes whose top bits are @tops, with no carry between them. */
static u64 add_lanes(u64 x, u64 y, u64 tops)
{
	return ((x & ~tops) + (y & ~tops)) ^ ((x ^ y) & tops);
}

static struct sc_block add(enum variant v, struct sc_block x, struct sc_block y)
{
	u64 tops = v == SNOW_5G ? SC_CELLS << 15 : 0x8000000080000000ULL;

	return (struct sc_block){ add_lanes(x.lo, y.lo, tops),
				  add_lanes(x.hi, y.hi, tops) };
}

/* Transposes the bytes as a 4 x 4 matrix: its 2 x 2 tiles, then inside them. */
static struct sc_block sigma(struct sc_block x)
{
	u64 t = (x.lo >> 16 ^ x.hi) & 0x0000ffff0000ffffULL;

	x.lo ^= t << 16;
	x.hi ^= t;
	t = (x.lo ^ x.lo >> 24) & 0xff00ff00;
	x.lo ^= t | t << 24;
	t = (x.hi ^ x.hi >> 24) & 0xff00ff00;
	x.hi ^= t | t << 24;
	return x;
}

static struct sc_block mul(struct sc_block x, u16 c)
{
	return (struct sc_block){ sc_cells_mulx(x.lo, c * SC_CELLS),
				  sc_cells_mulx(x.hi, c * SC_CELLS) };
}

static u64 div_cells(u64 x, u16 d)
{
	return (x & ~SC_CELLS) >> 1 ^ (sc_cell_masks(x) & d * SC_CELLS);
}

static struct sc_block div(struct sc_block x, u16 d)
{
	return (struct sc_block){ div_cells(x.lo, d), div_cells(x.hi, d) };
}

/* Cells @first to @first + 7 of @x0 followed by @x1 */
static __always_inline struct sc_block tap(struct sc_block x0,
					   struct sc_block x1, int first)
{
	const u64 words[] = { x0.lo, x0.hi, x1.lo, x1.hi };
	const u64 *w = words + first / 4;
	int bits = first % 4 * 16;

	if (!bits)
		return (struct sc_block){ w[0], w[1] };
	return (struct sc_block){ w[0] >> bits | w[1] << (64 - bits),
				  w[1] >> bits | w[2] << (64 - bits) };
}

static void snow_step(enum variant v, struct snow *c)
{
	typeof(c->regs) *s = &c->regs;
	struct sc_block na, nb, t2;

	c->r[0] = s->r1;
	c->r[1] = s->r2;
	sc_aes_round4(c->r);

	if (v == SNOW_V) {
		t2 = s->a0;
		na = sc_xor(mul(s->a0, SNOWV_ALPHA), div(s->a1, SNOWV_ALPHA_INV));
		nb = sc_xor(mul(s->b0, SNOWV_BETA), div(s->b1, SNOWV_BETA_INV));
		na = sc_xor(na, tap(s->a0, s->a1, SNOWV_TAP_A));
		nb = sc_xor(nb, tap(s->b0, s->b1, SNOWV_TAP_B));
	} else {
		t2 = s->a1;
		na = mul(s->a0, SNOWVI_ALPHA);
		nb = mul(s->b0, SNOWVI_BETA);
		na = sc_xor(na, tap(s->a0, s->a1, SNOWVI_TAP_A));
		nb = sc_xor(nb, tap(s->b0, s->b1, SNOWVI_TAP_B));
	}
	na = sc_xor(na, s->b0);
	nb = sc_xor(nb, s->a0);

	c->z  = sc_xor(add(v, s->r1, s->b1), s->r2);
	s->r1 = sigma(add(v, s->r2, sc_xor(s->r3, t2)));
	s->r2 = c->r[0];
	s->r3 = c->r[1];
	s->a0 = s->a1;
	s->a1 = na;
	s->b0 = s->b1;
	s->b1 = nb;
}

static noinline void snow_init(enum variant v, struct streamcrypt_state *state,
			       const u8 *key, const u8 *iv, const u8 *d)
{
	struct snow c = {
		.regs.a0 = sc_load(iv),
		.regs.a1 = sc_load(key),
		.regs.b0 = sc_load(d),
		.regs.b1 = sc_load(key + 16),
	};

	for (int t = 1; t <= SNOW_INIT_STEPS; t++) {
		snow_step(v, &c);
		c.regs.a1 = sc_xor(c.regs.a1, c.z);
		if (t == SNOW_INIT_STEPS - 1)
			c.regs.r1 = sc_xor(c.regs.r1, sc_load(key));
	}
	c.regs.r1 = sc_xor(c.regs.r1, sc_load(key + 16));

	sc_store_blocks(state->regs, (void *)&c.regs, sizeof(c.regs));
	memzero_explicit(&c, sizeof(c));
}

static noinline void snow_xor(enum variant v, struct streamcrypt_state *state,
			      u8 *dst, const u8 *src, size_t len)
{
	struct snow c = {};

	sc_load_blocks((void *)&c.regs, state->regs, sizeof(c.regs));
	for (size_t i = 0; i < len;) {
		snow_step(v, &c);
		i += sc_xor_step(dst + i, src + i, len - i, &c.z, 16,
				 state->last);
	}
	sc_store_blocks(state->regs, (void *)&c.regs, sizeof(c.regs));
	memzero_explicit(&c, sizeof(c));
}

SC_DEFINE_BURN(snow_burn, 896, 1408)

#define DEFINE_SNOW(name, variant)					\
void name##_init_generic(void *state, const u8 *key, const u8 *iv,	\
			 const u8 *iv_tail)				\
{									\
	snow_init(variant, state, key, iv, iv_tail);			\
	snow_burn();							\
}									\
void name##_xor_generic(void *state, u8 *dst, const u8 *src, size_t len)\
{									\
	snow_xor(variant, state, dst, src, len);			\
	snow_burn();							\
}

DEFINE_SNOW(snowv, SNOW_V)
DEFINE_SNOW(snowvi, SNOW_VI)
DEFINE_SNOW(snow5g, SNOW_5G)
