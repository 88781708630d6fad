/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef _SC_GENERIC_AES_ROUND_H
#define _SC_GENERIC_AES_ROUND_H

#include "generic/block.h"

/* Moves the bytes of both columns in @x up by @rows. */
static __always_inline u64 sc_aes_rotate_rows(u64 x, int rows)
{
	const u64 keep = (0xffffffffULL >> 8 * rows) * 0x100000001ULL;

	return (x >> 8 * rows & keep) | (x << (32 - 8 * rows) & ~keep);
}

void sc_aes_round4(struct sc_block x[4]);

#endif
