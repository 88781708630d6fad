/* SPDX-License-Identifier: GPL-2.0-only */
/* HBSH: a cipher whose block is the whole message. */
#ifndef _SC_MODES_HBSH_H
#define _SC_MODES_HBSH_H

#include <streamcrypt/hbsh.h>

#include "generic/hbsh.h"
#include "modes/stream.h"

/* The middle block, which is also the shortest message */
#define SC_HBSH_BLOCK	16

/* The hash and the block cipher at one level */
struct sc_hbsh_parts {
	sc_polyval_rows_fn *hash;
	sc_aes256_fn *encrypt, *decrypt;
};

/* Has an entry for every level at which a stream cipher has one. */
extern const struct sc_hbsh_parts sc_hbsh_parts[SC_LEVELS];

/**
 * struct sc_hbsh_cipher - the &streamcrypt_alg.cipher of HBSH
 * @stream: the stream cipher's SC_LEVELS entries. It takes a 16-byte IV, and its
 *	    step is SC_POLYVAL_ROW bytes.
 * @impls: as many entries, which may be empty
 * @text_tail: what follows the IV for a message's keystream
 * @subkey_tail: and for the keystream that gives the other two keys
 */
struct sc_hbsh_cipher {
	const struct sc_stream_impl *const *stream;
	const struct sc_hbsh_impl *impls;
	u8 text_tail[16], subkey_tail[16];
};

/* What &struct streamcrypt_hbsh_key holds */
struct sc_hbsh_key {
	struct sc_hbsh_keys keys;
	const struct streamcrypt_alg *alg;
};

/* The caller's part of a message */
struct sc_hbsh_message {
	struct sc_cursor src, dst;
	size_t len;
	const u8 *tweak;
	bool decrypt, may_sleep;
};

extern const struct sc_mode sc_hbsh;

void sc_hbsh_setkey(struct sc_hbsh_key *key, const struct streamcrypt_alg *alg,
		    const u8 raw[STREAMCRYPT_KEY_SIZE]);
int sc_hbsh_crypt(const struct sc_hbsh_key *key, struct sc_hbsh_message *m);

#endif
