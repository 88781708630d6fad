// SPDX-License-Identifier: GPL-2.0-only
/*
 * LOL-MINI and LOL-DOUBLE (Feng et al., "LOL: A Highly Flexible Framework for
 * Designing Stream Ciphers", 2023), in the paper's names, and LOL-DOUBLE's four lanes.
 */
#include <linux/string.h>

#include "generic/aes_round.h"
#include "generic/burn.h"
#include "generic/lol_x4.h"

/* Each cell's polynomial; LOL-MINI has the first eight. */
static const u16 lol_c[16] = {
	0x35c9, 0x952b, 0xd4b1, 0x4ab5, 0xa291, 0x7eed, 0xa31b, 0x7ca1,
	0xc553, 0x7dc5, 0x0d83, 0xb2eb, 0xd52f, 0x9fb7, 0x44e1, 0xf069,
};

static const u8 lolmini_p[8] = { 1, 2, 7, 4, 6, 3, 0, 5 };

static const u8 loldouble_p[16] = {
	3, 12, 5, 1, 13, 10, 7, 4, 9, 0, 8, 2, 14, 15, 6, 11,
};

/* r is room for the AES rounds, here so that one wipe covers it. */
struct lolmini {
	struct {
		struct sc_block h, l, n, s0, s1, s2;
	} regs;
	struct sc_block r[4], z;
};

struct loldouble {
	struct {
		struct sc_block h[2], l[2], n[2], s0, s2, s1, s3;
	} regs;
	struct sc_block r[8], z[2];
};

/* Cells @first to @first + 3 of F = f(H, L), given the same cells of H */
static __always_inline u64 feedback_cells(u64 h, const struct sc_block *l,
					  const u8 *p, int first)
{
	u64 poly = 0, moved = 0;

#pragma GCC unroll 4
	for (int i = 0; i < 4; i++) {
		int from = p[first + i];
		u64 word = from & 4 ? l[from / 8].hi : l[from / 8].lo;

		poly |= (u64)lol_c[first + i] << 16 * i;
		moved |= (word >> 16 * (from % 4) & 0xffff) << 16 * i;
	}
	return sc_cells_mulx(h, poly) ^ moved;
}

/* Block @i of F */
static __always_inline struct sc_block feedback(const struct sc_block *h,
						const struct sc_block *l,
						const u8 *p, int i)
{
	return (struct sc_block){ feedback_cells(h[i].lo, l, p, 8 * i),
				  feedback_cells(h[i].hi, l, p, 8 * i + 4) };
}

static void lolmini_step(struct lolmini *c)
{
	typeof(c->regs) *s = &c->regs;
	struct sc_block *r = c->r, f;

	r[0] = s->s0;
	r[1] = s->s1;
	r[2] = s->s2;		/* becomes G */
	r[3] = s->n;
	sc_aes_round4(r);
	f = feedback(&s->h, &s->l, lolmini_p, 0);

	c->z  = sc_xor(r[2], s->n);
	s->n  = sc_xor(r[3], s->l);
	s->l  = s->h;
	s->h  = f;
	s->s0 = sc_xor(s->s0, sc_xor(f, r[2]));
	s->s1 = sc_xor(s->s1, r[0]);
	s->s2 = sc_xor(s->s2, r[1]);
}

static noinline void lolmini_init(struct streamcrypt_state *state,
				  const u8 *key, const u8 *iv, const u8 *iv_tail)
{
	struct lolmini c = {
		.regs.s0 = sc_load(iv),
		.regs.s1 = sc_load(key + 16),
		.regs.s2 = sc_load(key),
	};

	for (int t = 0; t < LOL_INIT_STEPS; t++) {
		lolmini_step(&c);
		c.regs.h = sc_xor(c.regs.h, c.z);
		c.regs.n = sc_xor(c.regs.n, c.z);
	}
	/* As the paper's vector has it; its text exchanges the two halves. */
	c.regs.h = sc_xor(c.regs.h, sc_load(key));
	c.regs.s0 = sc_xor(c.regs.s0, sc_load(key + 16));

	sc_store_blocks(state->regs, (void *)&c.regs, sizeof(c.regs));
	memzero_explicit(&c, sizeof(c));
}

static noinline void lolmini_xor(struct streamcrypt_state *state, u8 *dst,
				 const u8 *src, size_t len)
{
	struct lolmini c;

	sc_load_blocks((void *)&c.regs, state->regs, sizeof(c.regs));
	for (size_t i = 0; i < len;) {
		lolmini_step(&c);
		i += sc_xor_step(dst + i, src + i, len - i, &c.z, 16,
				 state->last);
	}
	sc_store_blocks(state->regs, (void *)&c.regs, sizeof(c.regs));
	memzero_explicit(&c, sizeof(c));
}

static void loldouble_step(struct loldouble *c)
{
	typeof(c->regs) *s = &c->regs;
	struct sc_block *r = c->r, f0, f1;

	r[0] = s->s0;
	r[1] = s->s1;		/* becomes G0 */
	r[2] = s->s2;
	r[3] = s->s3;		/* becomes G1 */
	r[4] = s->n[0];
	r[5] = s->n[1];
	sc_aes_round4(r);
	sc_aes_round4(r + 4);
	f0 = feedback(s->h, s->l, loldouble_p, 0);
	f1 = feedback(s->h, s->l, loldouble_p, 1);

	c->z[0] = sc_xor(r[3], s->n[1]);
	c->z[1] = sc_xor(r[1], s->n[0]);
	s->n[0] = sc_xor(r[4], s->l[0]);
	s->n[1] = sc_xor(r[5], s->l[1]);
	s->l[0] = s->h[0];
	s->l[1] = s->h[1];
	s->h[0] = f0;
	s->h[1] = f1;
	s->s0 = sc_xor(s->s0, sc_xor(f0, r[3]));
	s->s1 = sc_xor(s->s1, r[0]);
	s->s2 = sc_xor(s->s2, sc_xor(f1, r[1]));
	s->s3 = sc_xor(s->s3, r[2]);
}

/* In memory the blocks of the registers are @pitch bytes apart, which is a row in a lane. */
static void loldouble_load(struct loldouble *c, const u8 *state, size_t pitch)
{
	for (size_t i = 0; i < sizeof(c->regs) / 16; i++)
		((struct sc_block *)&c->regs)[i] = sc_load(state + pitch * i);
}

static void loldouble_put_away(struct loldouble *c, u8 *state, size_t pitch)
{
	for (size_t i = 0; i < sizeof(c->regs) / 16; i++)
		sc_store(state + pitch * i, ((struct sc_block *)&c->regs)[i]);
	memzero_explicit(c, sizeof(*c));
}

static noinline void lane_init(u8 *state, size_t pitch, int lane, const u8 *key, const u8 *iv,
			       const u8 *iv_tail)
{
	struct loldouble c = {
		.regs.s0 = sc_load(iv),
		.regs.s1 = sc_load(iv_tail),
		.regs.s2 = sc_load(key),
		.regs.s3 = sc_load(key + 16),
	};

	c.regs.s1.lo ^= lane;
	for (int t = 0; t < LOL_INIT_STEPS; t++) {
		loldouble_step(&c);
		for (int i = 0; i < 2; i++) {
			c.regs.h[i] = sc_xor(c.regs.h[i], c.z[i]);
			c.regs.n[i] = sc_xor(c.regs.n[i], c.z[i]);
		}
	}
	for (int i = 0; i < 2; i++)
		c.regs.h[i] = sc_xor(c.regs.h[i], sc_load(key + 16 * i));
	loldouble_put_away(&c, state + 16 * lane, pitch);
}

static void loldouble_init(u8 *state, const u8 *key, const u8 *iv, const u8 *iv_tail)
{
	lane_init(state, 16, 0, key, iv, iv_tail);
}

static noinline void loldouble_xor(struct streamcrypt_state *state, u8 *dst,
				   const u8 *src, size_t len)
{
	struct loldouble c = {};

	loldouble_load(&c, state->regs, 16);
	for (size_t i = 0; i < len;) {
		loldouble_step(&c);
		i += sc_xor_step(dst + i, src + i, len - i, c.z, 32,
				 state->last);
	}
	loldouble_put_away(&c, state->regs, 16);
}

static void loldouble_x4_init(u8 *state, const u8 *key, const u8 *iv, const u8 *iv_tail)
{
	for (int lane = 0; lane < SC_X4_LANES; lane++)
		lane_init(state, SC_X4_ROW, lane, key, iv, iv_tail);
}

/* Does whole steps. Each lane in turn takes its own block of every row. */
static noinline void lanes_xor(u8 *state, u8 *dst, const u8 *src, size_t len)
{
	struct loldouble c = {};

	for (size_t column = 0; column < SC_X4_ROW; column += 16) {
		loldouble_load(&c, state + column, SC_X4_ROW);
		for (size_t at = column; at < len;) {
			loldouble_step(&c);
			for (int i = 0; i < 2; i++, at += SC_X4_ROW)
				sc_store(dst + at, sc_xor(sc_load(src + at), c.z[i]));
		}
		loldouble_put_away(&c, state + column, SC_X4_ROW);
	}
}

static void loldouble_x4_xor(u8 *state, u8 *dst, const u8 *src, size_t len)
{
	size_t whole = len - len % SC_X4_STEP;
	u8 *last = state + LOL_X4_STATE_SIZE;

	if (whole)
		lanes_xor(state, dst, src, whole);
	if (len > whole) {
		memset(last, 0, SC_X4_STEP);
		lanes_xor(state, last, last, SC_X4_STEP);
		crypto_xor_cpy(dst + whole, src + whole, last, len - whole);
	}
}

#define DEFINE_LOL(name, stack, stack32)				\
SC_DEFINE_BURN(name##_burn, stack, stack32)				\
void name##_init_generic(void *state, const u8 *key, const u8 *iv,	\
			 const u8 *iv_tail)				\
{									\
	name##_init(state, key, iv, iv_tail);				\
	name##_burn();							\
}									\
void name##_xor_generic(void *state, u8 *dst, const u8 *src, size_t len)\
{									\
	name##_xor(state, dst, src, len);				\
	name##_burn();							\
}

DEFINE_LOL(lolmini, 768, 1024)
DEFINE_LOL(loldouble, 960, 1280)
DEFINE_LOL(loldouble_x4, 960, 1280)
