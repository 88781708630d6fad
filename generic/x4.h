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
#define SC_X4_MESSAGE_KEY	0
#define SC_X4_MESSAGE_IV	8
#define SC_X4_MESSAGE_IV_TAIL	16
#define SC_X4_MESSAGE_AAD	24
#define SC_X4_MESSAGE_AAD_LEN	32
#define SC_X4_MESSAGE_LEN	40
#define SC_X4_MESSAGE_TAG	48

#ifndef __ASSEMBLER__
#include <linux/string.h>

/**
 * struct sc_x4_ghash - four hashes in progress; each array is a row
 * @keys: the hash keys as the keystream gives them, in GHASH's byte order
 * @masks: what the tags are masked with. With @keys it is the first step.
 * @acc: the hashes so far, bytes reversed, as in &struct sc_polyval
 * @powers: room for assembly to keep the keys' powers in any form. One message
 *	    meets only one level of assembly, and C, which does not look here.
 * @npowers: 0 at first, and then for assembly to say what @powers holds
 */
struct sc_x4_ghash {
	u8 keys[SC_X4_ROW];
	u8 masks[SC_X4_ROW];
	u8 acc[SC_X4_ROW];
	u8 powers[8][SC_X4_ROW];
	u64 npowers;
};

static_assert(offsetof(struct sc_x4_ghash, masks) == SC_X4_GHASH_MASKS &&
	      offsetof(struct sc_x4_ghash, acc) == SC_X4_GHASH_ACC &&
	      offsetof(struct sc_x4_ghash, powers) == SC_X4_GHASH_POWERS &&
	      offsetof(struct sc_x4_ghash, npowers) == SC_X4_GHASH_NPOWERS);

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

/* The rest of a message that lies in one piece; see sc_x4_whole_fn. */
struct sc_x4_message {
	const u8 *key, *iv, *iv_tail;
	const u8 *aad;
	size_t aad_len, len;
	u8 *tag;
};

static_assert(sizeof(void *) != 8 ||
	      (offsetof(struct sc_x4_message, iv) == SC_X4_MESSAGE_IV &&
	       offsetof(struct sc_x4_message, iv_tail) == SC_X4_MESSAGE_IV_TAIL &&
	       offsetof(struct sc_x4_message, aad) == SC_X4_MESSAGE_AAD &&
	       offsetof(struct sc_x4_message, aad_len) == SC_X4_MESSAGE_AAD_LEN &&
	       offsetof(struct sc_x4_message, len) == SC_X4_MESSAGE_LEN &&
	       offsetof(struct sc_x4_message, tag) == SC_X4_MESSAGE_TAG));

/*
 * All of GCM, from the key to the tag, with the state never leaving the
 * registers. @len is m->len; it and m->aad_len may be 0. @scratch need not be
 * initialised, and is left with no secret in it.
 */
typedef void sc_x4_whole_fn(const struct sc_x4_message *m, u8 *dst,
			    const u8 *src, size_t len,
			    struct sc_x4_ghash *scratch);

/**
 * struct sc_x4_impl - one implementation of a four-lane cipher
 * @stream: what the cipher's table of levels points to
 * @ghash: see sc_x4_ghash_fn
 * @seal: optional; without it the hash is a pass of its own
 * @open: optional in the same way
 * @seal_whole: optional; see sc_x4_whole_fn
 * @open_whole: present if @seal_whole is
 */
struct sc_x4_impl {
	struct sc_stream_impl stream;
	sc_x4_ghash_fn *ghash;
	sc_x4_crypt_fn *seal, *open;
	sc_x4_whole_fn *seal_whole, *open_whole;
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
