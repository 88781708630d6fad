/* SPDX-License-Identifier: GPL-2.0-only */
/* What C and assembly offer to modes/hbsh.h, which describes the mode. */
#ifndef _SC_GENERIC_HBSH_H
#define _SC_GENERIC_HBSH_H

#include "generic/aes256.h"
#include "generic/polyval_table.h"

/*
 * The hash's first block: twice the tweak's bits, plus 2, and 1 more if the text
 * is not whole blocks
 */
#define SC_HBSH_HEADER		514

/* Offsets for assembly, which may assume no alignment */
#define SC_HBSH_AES		SC_POWERS_END
#define SC_HBSH_STREAM_KEY	(SC_HBSH_AES + 480)

#ifndef __ASSEMBLER__
/**
 * struct sc_hbsh_keys - all that setkey derives
 * @table: the hash's key
 * @aes: the block cipher's
 * @stream: the stream cipher's, which is the user's
 */
struct sc_hbsh_keys {
	struct sc_polyval_table table;
	struct sc_aes256 aes;
	u8 stream[32];
};

static_assert(offsetof(struct sc_hbsh_keys, aes) == SC_HBSH_AES &&
	      offsetof(struct sc_hbsh_keys, stream) == SC_HBSH_STREAM_KEY);

/*
 * sc_xor_fn, and sc_polyval_rows_fn of what it wrote. The cipher's step is one
 * row.
 */
typedef void sc_xor_rows_fn(void *state, u8 *dst, const u8 *src, size_t len,
			    const struct sc_polyval_table *table, u8 *lead);

/*
 * Encrypts or decrypts a whole message of 1 to SC_POLYVAL_MAX_ROWS rows, as every
 * disk sector is. The cipher's state never leaves the registers, and each byte of
 * @src is read once.
 */
typedef void sc_hbsh_sector_fn(const struct sc_hbsh_keys *keys, u8 *dst,
			       const u8 *src, size_t len, const u8 *tweak);
#endif

#endif
