/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef _SC_MODES_GCM_H
#define _SC_MODES_GCM_H

#include "modes/hash.h"
#include "modes/stream.h"

#define SC_MAX_HEADER	48

/**
 * struct sc_poly_mode - how GCM and 3GPP's NCA4 differ
 * @header_len: keystream bytes that precede the text: hash keys, then the mask
 * @init: starts the hash from the header's first block, and puts the lengths in
 *	  its place. Written last thing, they would stall the hash's wider load.
 * @finish: hashes the lengths and masks the result
 */
struct sc_poly_mode {
	unsigned int header_len;
	void (*init)(struct sc_polyval *hash, u8 *header, u64 aad_len, u64 len);
	void (*finish)(struct sc_polyval *hash, enum sc_level level,
		       const u8 *header, u8 tag[16]);
};

void sc_hash_piece(void *hash, enum sc_level level, u8 *dst, const u8 *src,
		   size_t len);

/* A message for sc_nca4_bits, whose last bytes end in @aad_spare and @spare unused bits */
struct sc_bit_message {
	struct sc_message m;
	unsigned int aad_spare, spare;
};

extern const struct sc_stream_mode sc_nca4_bits;

int sc_flat_run_bits(const struct streamcrypt_alg *alg,
		     const struct streamcrypt_msg *msg, bool aead, bool decrypt);

/* Zeroes the unused bits of a string's last byte, which are its lowest. */
static inline void sc_clear_spare(u8 *bytes, size_t len, unsigned int spare)
{
	if (spare)
		bytes[len - 1] &= 0xff << spare;
}

#endif
