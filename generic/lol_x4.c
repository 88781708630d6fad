// SPDX-License-Identifier: GPL-2.0-only
/* The four lanes in C: each in turn is lifted out and run as plain LOL-DOUBLE. */
#include <crypto/utils.h>
#include <linux/string.h>

#include "generic/lol_x4.h"

/* A lane's share of the registers and of a step, in bytes */
#define LANE_REGS	(LOL_X4_STATE_SIZE / SC_X4_LANES)
#define LANE_STEP	(SC_X4_STEP / SC_X4_LANES)

/* The most keystream that a lane gives in one call */
#define LANE_RUN	(8 * LANE_STEP)

void loldouble_x4_init_generic(void *state, const u8 *key, const u8 *iv,
			       const u8 *iv_tail)
{
	struct streamcrypt_state lane;
	u8 tail[16];

	memcpy(tail, iv_tail, sizeof(tail));
	for (int i = 0; i < SC_X4_LANES; i++) {
		tail[0] = i;
		loldouble_init_generic(&lane, key, iv, tail);
		sc_x4_put(state, i, lane.regs, LANE_REGS);
	}
	memzero_explicit(&lane, sizeof(lane));
}

/* XORs @len bytes, which are whole steps. */
static void xor_steps(u8 *state, u8 *dst, const u8 *src, size_t len)
{
	size_t share = len / SC_X4_LANES;
	struct streamcrypt_state lane;
	u8 text[LANE_RUN];

	for (int i = 0; i < SC_X4_LANES; i++) {
		sc_x4_take(lane.regs, state, i, LANE_REGS);
		for (size_t done = 0; done < share; done += LANE_RUN) {
			size_t n = min_t(size_t, share - done, LANE_RUN);

			sc_x4_take(text, src + SC_X4_LANES * done, i, n);
			loldouble_xor_generic(&lane, text, text, n);
			sc_x4_put(dst + SC_X4_LANES * done, i, text, n);
		}
		sc_x4_put(state, i, lane.regs, LANE_REGS);
	}
	memzero_explicit(&lane, sizeof(lane));
	memzero_explicit(text, sizeof(text));
}

void loldouble_x4_xor_generic(void *state, u8 *dst, const u8 *src, size_t len)
{
	size_t whole = len - len % SC_X4_STEP;
	u8 *last = state + LOL_X4_STATE_SIZE;

	if (whole)
		xor_steps(state, dst, src, whole);
	if (len > whole) {
		memset(last, 0, SC_X4_STEP);
		xor_steps(state, last, last, SC_X4_STEP);
		crypto_xor_cpy(dst + whole, src + whole, last, len - whole);
	}
}
