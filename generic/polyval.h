/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * POLYVAL, which also gives GHASH: reverse the bytes of every block and of the
 * result, and multiply the key by x (RFC 8452, appendix A).
 */
#ifndef _SC_GENERIC_POLYVAL_H
#define _SC_GENERIC_POLYVAL_H

#define SC_POLYVAL_MAX_POWERS	16

/* Offsets for assembly */
#define SC_POLYVAL_POWERS	0
#define SC_POLYVAL_ACC		256
#define SC_POLYVAL_NPOWERS	272
#define SC_POLYVAL_GHASH	276
#define SC_GCM_HEADER		280
#define SC_GCM_MASK		312
#define SC_GCM_HASH_SIZE	328

#ifndef __ASSEMBLER__
#include <linux/kernel.h>

/**
 * struct sc_polyval - a hash in progress, as little-endian field elements
 * @powers: the key's powers in descending order, ending with the key itself
 * @acc: the hash so far
 * @npowers: how many of the last @powers are valid. The key is new for each
 *	     message, so assembly adds more only when a length repays them.
 * @ghash: 1 if each block's bytes are reversed on the way in, else 0
 */
struct sc_polyval {
	u8 powers[SC_POLYVAL_MAX_POWERS][16];
	u8 acc[16];
	u32 npowers;
	u32 ghash;
};

/**
 * struct sc_gcm_hash - the &sc_stream.hash of GCM and of 3GPP's NCA4
 * @polyval: the hash
 * @header: the keystream that comes before the text's. NCA4 draws all three
 *	    blocks: the hash's key, the key for its last product, and the tag's
 *	    mask. GCM draws only the last two, which are the hash's key and the mask.
 */
struct sc_gcm_hash {
	struct sc_polyval polyval;
	u8 header[3][16];
};

static_assert(offsetof(struct sc_gcm_hash, header) == SC_GCM_HEADER &&
	      sizeof(struct sc_gcm_hash) == SC_GCM_HASH_SIZE);
static_assert(offsetof(struct sc_polyval, acc) == SC_POLYVAL_ACC &&
	      offsetof(struct sc_polyval, npowers) == SC_POLYVAL_NPOWERS &&
	      offsetof(struct sc_polyval, ghash) == SC_POLYVAL_GHASH);

/* Hashes @len bytes, at least one, padded with zeros to a whole block. */
typedef void sc_polyval_fn(void *hash, const u8 *src, size_t len);

/* These take a &struct sc_polyval. */
sc_polyval_fn sc_polyval_generic, sc_polyval_neon;

void sc_polyval_setkey(struct sc_polyval *hash, const u8 key[16]);
void sc_ghash_init(struct sc_polyval *hash, const u8 key[16]);
void sc_polyval_init(struct sc_polyval *hash, const u8 key[16]);
void sc_polyval_final(const struct sc_polyval *hash, const u8 mask[16],
		      u8 tag[16]);
#endif

#endif
