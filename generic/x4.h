/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * One message over four lanes: the hash that C and assembly share.
 *
 * A string is dealt in 16-byte blocks, block j to lane j % 4. So a "row" of 64
 * bytes has one block of each lane, and each lane has a GHASH of its own.
 */
#ifndef _SC_GENERIC_X4_H
#define _SC_GENERIC_X4_H

#include "generic/polyval.h"
#include "generic/stream.h"

#define SC_X4_LANES		4
#define SC_X4_ROW		64
#define SC_X4_STEP		128
#define SC_X4_CHUNK		256

/* Offsets for assembly, which may assume no alignment of these structures */
#define SC_X4_GHASH_KEYS	0
#define SC_X4_GHASH_MASKS	64
#define SC_X4_GHASH_ACC		128
#define SC_X4_GHASH_POWERS	192
#define SC_X4_GHASH_NPOWERS	704

#ifndef __ASSEMBLER__
/**
 * struct sc_x4_ghash - the &sc_stream.hash of four-lane GCM; each array is a row
 * @keys: the hash keys as the keystream gives them, in GHASH's byte order
 * @masks: what the tags are masked with. With @keys it is the first step.
 * @acc: the hashes so far, bytes reversed, as in &struct sc_polyval
 * @powers: room for assembly to keep the keys' powers in any form. One message
 *	    meets only one level of assembly, and C, which does not look here.
 *	    A 32-bit CPU has no assembly, and little stack to spare.
 * @npowers: 0 at first, and then for assembly to say what @powers holds
 */
struct sc_x4_ghash {
	u8 keys[SC_X4_ROW];
	u8 masks[SC_X4_ROW];
	u8 acc[SC_X4_ROW];
	u8 powers[sizeof(long) == 8 ? 8 : 0][SC_X4_ROW];
	u64 npowers;
};

static_assert(sizeof(long) != 8 ||
	      (offsetof(struct sc_x4_ghash, masks) == SC_X4_GHASH_MASKS &&
	       offsetof(struct sc_x4_ghash, acc) == SC_X4_GHASH_ACC &&
	       offsetof(struct sc_x4_ghash, powers) == SC_X4_GHASH_POWERS &&
	       offsetof(struct sc_x4_ghash, npowers) == SC_X4_GHASH_NPOWERS));

/*
 * These take a &struct sc_x4_ghash, and deal the blocks to its lanes. A lane that
 * gets no block of the last row does not multiply.
 */
sc_polyval_fn sc_x4_ghash_generic, sc_x4_ghash_neon;

void sc_x4_lengths(u8 row[SC_X4_ROW], u64 aad_len, u64 len);
void sc_x4_ghash_final(const struct sc_x4_ghash *hash, u8 tag[16]);
#endif

#endif
