/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * One message over four lanes: what C and assembly offer to modes/x4_gcm.c.
 *
 * A string is dealt in 16-byte blocks, block j to lane j % 4. So a "row" of 64
 * bytes has one block of each lane, and each lane has a GHASH of its own.
 */
#ifndef _SC_GENERIC_X4_H
#define _SC_GENERIC_X4_H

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
#define SC_X4_PROGRESS_AAD	48
#define SC_X4_PROGRESS_AAD_LEN	56
#define SC_X4_PROGRESS_LEN	64
#define SC_X4_PROGRESS_TAG	72

#ifndef __ASSEMBLER__
#include <linux/string.h>

/**
 * struct sc_x4_ghash - four hashes in progress; each array is a row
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
 * Deals @len bytes, at least one, padded with zeros to a whole block. A lane
 * that gets no block of the last row does not multiply.
 */
typedef void sc_x4_ghash_fn(struct sc_x4_ghash *hash, const u8 *src, size_t len);

/*
 * sc_xor_fn, and sc_x4_ghash_fn of the ciphertext, which is @dst when sealing
 * and @src when opening. @len is a nonzero multiple of SC_X4_CHUNK.
 */
typedef void sc_x4_crypt_fn(void *state, u8 *dst, const u8 *src, size_t len,
			    struct sc_x4_ghash *hash);

/**
 * struct sc_x4_progress - how far a GCM message has come
 * @stream: that of its cipher; the hashes are started when the cipher is
 * @aad: all the associated data; read only by the start
 * @aad_len: its length
 * @len: the length of the whole text
 * @tag: where the tag goes
 */
struct sc_x4_progress {
	struct sc_progress stream;
	const u8 *aad;
	size_t aad_len, len;
	u8 *tag;
};

static_assert(sizeof(void *) != 8 ||
	      (offsetof(struct sc_x4_progress, aad) == SC_X4_PROGRESS_AAD &&
	       offsetof(struct sc_x4_progress, aad_len) == SC_X4_PROGRESS_AAD_LEN &&
	       offsetof(struct sc_x4_progress, len) == SC_X4_PROGRESS_LEN &&
	       offsetof(struct sc_x4_progress, tag) == SC_X4_PROGRESS_TAG));

/*
 * sc_fused_fn for GCM. The first piece also starts @hash and deals it the AAD.
 * The last also writes the tag, and leaves no secret in @hash.
 */
typedef void sc_x4_fused_fn(const struct sc_x4_progress *p, u8 *dst,
			    const u8 *src, size_t len, struct sc_x4_ghash *hash);

/**
 * struct sc_x4_impl - one implementation of a four-lane cipher
 * @stream: what the cipher's table of levels points to
 * @ghash: see sc_x4_ghash_fn
 * @seal: optional; without it the hash is a pass of its own
 * @open: optional in the same way
 * @seal_fused: optional, and then used for all text; see sc_x4_fused_fn
 * @open_fused: present if @seal_fused is
 */
struct sc_x4_impl {
	struct sc_stream_impl stream;
	sc_x4_ghash_fn *ghash;
	sc_x4_crypt_fn *seal, *open;
	sc_x4_fused_fn *seal_fused, *open_fused;
};

sc_x4_ghash_fn sc_x4_ghash_generic;

void sc_x4_lengths(u8 row[SC_X4_ROW], u64 aad_len, u64 len);
void sc_x4_ghash_final(const struct sc_x4_ghash *hash, u8 tag[16]);

/* Copies the first @len bytes of @lane's share of @rows, in whole blocks. */
static inline void sc_x4_take(u8 *share, const u8 *rows, int lane, size_t len)
{
	for (size_t i = 0; i < len; i += 16)
		memcpy(share + i, rows + SC_X4_LANES * i + 16 * lane, 16);
}

/* The reverse */
static inline void sc_x4_put(u8 *rows, int lane, const u8 *share, size_t len)
{
	for (size_t i = 0; i < len; i += 16)
		memcpy(rows + SC_X4_LANES * i + 16 * lane, share + i, 16);
}
#endif

#endif
