/* SPDX-License-Identifier: GPL-2.0-only */
/* What a stream cipher's C and assembly offer to the modes. */
#ifndef _SC_GENERIC_STREAM_H
#define _SC_GENERIC_STREAM_H

/* Offsets for assembly, which may assume no alignment of these structures */
#define SC_STATE_LAST		160
#define SC_LANE_STATE		0
#define SC_LANE_DST		8
#define SC_LANE_SRC		16
#define SC_LANE_KEY		24
#define SC_LANE_IV		32
#define SC_LANE_IV_TAIL		40
#define SC_LANE_HASH		48
#define SC_LANE_SIZE		56
#define SC_PROGRESS_KEY		0
#define SC_PROGRESS_IV		8
#define SC_PROGRESS_IV_TAIL	16
#define SC_PROGRESS_STATE	24
#define SC_PROGRESS_STARTED	32
#define SC_PROGRESS_LEFT	40

/* The limits of what a cipher may declare */
#define SC_MAX_STATE_SIZE	640
#define SC_MAX_STEP		128

#define SC_MAX_LANES		8
#define SC_LANE_ROUND		64

#ifndef __ASSEMBLER__
#include <linux/kernel.h>
#include <streamcrypt/state.h>

struct sc_nmh;
struct sc_polyval;

/*
 * A state is the cipher's registers, in as many bytes as it declares, and then
 * room for one step's output. A &struct streamcrypt_state is that of a cipher
 * that declares SC_STATE_LAST bytes.
 */

/* Loads and mixes the registers; @iv and @iv_tail are 16 bytes each. */
typedef void sc_init_fn(void *state, const u8 *key, const u8 *iv,
			const u8 *iv_tail);

/*
 * XORs @len bytes, at least one, with the output of fresh steps. If @len ends
 * inside a step, that step's whole output is left after the registers. @dst is
 * @src or does not overlap it. Touches no byte beyond @len.
 */
typedef void sc_xor_fn(void *state, u8 *dst, const u8 *src, size_t len);

/**
 * struct sc_progress - how far a message has come, for code that does it all
 * @key: as for sc_init_fn
 * @iv: likewise
 * @iv_tail: likewise
 * @state: where the state waits between pieces
 * @started: 0 until @state has been made, then 1
 * @left: the bytes of text that follow this piece
 */
struct sc_progress {
	const u8 *key, *iv, *iv_tail;
	void *state;
	size_t started, left;
};

/*
 * sc_init_fn unless p->started, and then sc_xor_fn. @len is whole steps unless
 * nothing is left, and in that case no secret remains in p->state. So the state
 * of a message in one piece never leaves the registers.
 */
typedef void sc_fused_fn(const struct sc_progress *p, u8 *dst, const u8 *src,
			 size_t len);

/*
 * Like sc_xor_fn, and hashes @len bytes at @hash_src meanwhile. @len is a
 * nonzero multiple of the implementation's chunk. @hash_src is @src when
 * opening and @dst less one chunk when sealing, so a chunk must be hashed after
 * the one before is stored, and before it is itself overwritten.
 */
typedef void sc_xor_hash_fn(struct streamcrypt_state *state, u8 *dst,
			    const u8 *src, size_t len, struct sc_polyval *hash,
			    const u8 *hash_src);

/*
 * Encrypts or decrypts for NMH, as sc_xor_fn followed by sc_nmh_crypt_fn would.
 * @len is a nonzero multiple of the implementation's chunk.
 */
typedef void sc_xor_nmh_fn(struct streamcrypt_state *state, u8 *dst,
			   const u8 *src, size_t len, struct sc_nmh *nmh,
			   bool decrypt);

/* One of several independent streams that run side by side */
struct sc_lane {
	struct streamcrypt_state *state;
	u8 *dst;
	const u8 *src;
	const u8 *key;
	const u8 *iv;
	const u8 *iv_tail;
	struct sc_polyval *hash;
};

/*
 * As sc_init_fn and sc_xor_fn for each lane, leaving @lanes unchanged. @len is
 * a nonzero multiple of SC_LANE_ROUND. A spare lane is a copy of a busy one, so
 * every lane's input for a round is read before any output is written.
 */
typedef void sc_init_lanes_fn(const struct sc_lane *lanes);
typedef void sc_xor_lanes_fn(const struct sc_lane *lanes, size_t len);

/* Those two in one, for whole messages: the states never leave the registers. */
typedef void sc_whole_lanes_fn(const struct sc_lane *lanes, size_t len);

/* Also hashes each lane's ciphertext. All the hashes are GHASH, or none is. */
typedef void sc_xor_hash_lanes_fn(const struct sc_lane *lanes, size_t len,
				  bool decrypt);

/**
 * struct sc_lanes_impl - code that runs several streams at once
 * @width: how many; at most SC_MAX_LANES
 * @init: see sc_init_lanes_fn
 * @xor: see sc_xor_lanes_fn
 * @whole: optional; see sc_whole_lanes_fn
 * @xor_hash: optional; see sc_xor_hash_lanes_fn
 * @bare_only: set if AEADs do better one message at a time
 * @narrower: optional code for when fewer lanes are busy
 */
struct sc_lanes_impl {
	unsigned int width;
	sc_init_lanes_fn *init;
	sc_xor_lanes_fn *xor;
	sc_whole_lanes_fn *whole;
	sc_xor_hash_lanes_fn *xor_hash;
	bool bare_only;
	const struct sc_lanes_impl *narrower;
};

/**
 * struct sc_stream_impl - one implementation of one stream cipher
 * @init: see sc_init_fn
 * @xor: see sc_xor_fn
 * @fused: optional; see sc_fused_fn
 * @xor_hash: optional; without it the hash is a pass of its own
 * @xor_nmh: optional in the same way
 * @chunk: the granularity of those two: a power of two, at least 32
 * @lanes: optional; without it a batch runs one message at a time
 */
struct sc_stream_impl {
	sc_init_fn *init;
	sc_xor_fn *xor;
	sc_fused_fn *fused;
	sc_xor_hash_fn *xor_hash;
	sc_xor_nmh_fn *xor_nmh;
	unsigned int chunk;
	const struct sc_lanes_impl *lanes;
};

static_assert(offsetof(struct streamcrypt_state, last) == SC_STATE_LAST);
static_assert(sizeof(void *) != 8 ||
	      (offsetof(struct sc_lane, dst) == SC_LANE_DST &&
	       offsetof(struct sc_lane, src) == SC_LANE_SRC &&
	       offsetof(struct sc_lane, key) == SC_LANE_KEY &&
	       offsetof(struct sc_lane, iv) == SC_LANE_IV &&
	       offsetof(struct sc_lane, iv_tail) == SC_LANE_IV_TAIL &&
	       offsetof(struct sc_lane, hash) == SC_LANE_HASH &&
	       sizeof(struct sc_lane) == SC_LANE_SIZE));
static_assert(sizeof(void *) != 8 ||
	      (offsetof(struct sc_progress, iv) == SC_PROGRESS_IV &&
	       offsetof(struct sc_progress, iv_tail) == SC_PROGRESS_IV_TAIL &&
	       offsetof(struct sc_progress, state) == SC_PROGRESS_STATE &&
	       offsetof(struct sc_progress, started) == SC_PROGRESS_STARTED &&
	       offsetof(struct sc_progress, left) == SC_PROGRESS_LEFT));
#endif

#endif
