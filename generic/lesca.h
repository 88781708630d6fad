/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * LESCA's state and primitives.  The cipher is broken (see docs/lesca.md), so
 * this is no part of the library interface.
 */
#ifndef _SC_GENERIC_LESCA_H
#define _SC_GENERIC_LESCA_H

#define LESCA_IV_SIZE		16
#define LESCA_MIN_KEY_SIZE	16
#define LESCA_MAX_KEY_SIZE	32
#define LESCA_DV_SIZE		64	/* SHA-512 of the key XOR the IV */
#define LESCA_WORDS		16
#define LESCA_BLOCK_SIZE	128
#define LESCA_UPDATE_INTERVAL	64	/* blocks */

/* Offsets in struct lesca_state, for assembly.  V is at 0. */
#define LESCA_STATE_P1		128
#define LESCA_STATE_P2		144

#ifndef __ASSEMBLER__

#include <linux/types.h>

/**
 * struct lesca_state - a position in one message's keystream
 * @v: the words V, which are also the latest keystream block
 * @p1: the table P1
 * @p2: the table P2
 * @p3: the table P3
 * @p4: the table P4
 * @steps_left: blocks that can be made before the next Update
 * @unused: bytes at the end of @v that have yet to encrypt anything
 */
struct lesca_state {
	u64 v[LESCA_WORDS];
	u8 p1[LESCA_WORDS];
	u8 p2[LESCA_WORDS];
	u8 p3[LESCA_WORDS];
	u8 p4[LESCA_WORDS];
	unsigned int steps_left;
	unsigned int unused;
};

/*
 * All that differs between implementations: run Step @nblocks times, at least
 * once, and XOR each new V onto the next block of @src.  It changes only
 * @state->v.  @dst may equal @src.
 */
typedef void lesca_steps_fn(struct lesca_state *state, u8 *dst, const u8 *src,
			    unsigned int nblocks);

lesca_steps_fn lesca_steps_generic;

void lesca_setup(struct lesca_state *state, const u8 dv[LESCA_DV_SIZE]);
void lesca_crypt(struct lesca_state *state, u8 *dst, const u8 *src,
		 unsigned int len, lesca_steps_fn *steps);

#endif /* !__ASSEMBLER__ */
#endif /* _SC_GENERIC_LESCA_H */
