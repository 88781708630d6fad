/* SPDX-License-Identifier: GPL-2.0-only */
/* The modes that hash the AAD and the ciphertext with a polynomial, in C. */
#ifndef _SC_MODES_GCM_H
#define _SC_MODES_GCM_H

#include "generic/block.h"
#include "generic/polyval.h"
#include "generic/x4.h"
#include "modes/bare.h"

/* The widest vector of any CPU, which is also whole steps and whole hash blocks */
#define SC_GCM_STRIDE	64

/*
 * SC_GCM is the mode of the SNOW-V paper. SC_NCA4 is 3GPP's, which hashes with
 * POLYVAL and has a second key for the last product; NIA4 is the same without text.
 * In SC_X4_GCM each of four lanes seals its shares of the AAD and the text under
 * its own hash key and mask, and the tag is the XOR of the four tags.
 */
enum sc_gcm_kind { SC_GCM, SC_NCA4, SC_X4_GCM };

static __always_inline void sc_gcm_header(struct sc_progress *p, enum sc_gcm_kind kind,
					  sc_crypt_fn *bare)
{
	struct sc_x4_ghash *x4 = p->stream.hash;
	struct sc_gcm_hash *g = p->stream.hash;

	if (kind == SC_X4_GCM) {
		sc_bare_call(bare, p, p->flags & SC_START, (u8 *)x4, sc_zeros, SC_X4_STEP);
		memset(x4->acc, 0, sizeof(x4->acc));
		x4->npowers = 0;
	} else if (kind == SC_NCA4) {
		sc_bare_call(bare, p, p->flags & SC_START, (u8 *)g->header, sc_zeros, 48);
		sc_polyval_init(&g->polyval, g->header[0]);
	} else {
		sc_bare_call(bare, p, p->flags & SC_START, (u8 *)g->header + 16, sc_zeros, 32);
		sc_ghash_init(&g->polyval, g->header[1]);
	}
}

static __always_inline void sc_gcm_tag(struct sc_progress *p, enum sc_gcm_kind kind,
				       sc_polyval_fn *hash)
{
	struct sc_x4_ghash *x4 = p->stream.hash;
	struct sc_gcm_hash *g = p->stream.hash;
	u8 lengths[SC_X4_ROW] __uninitialized;

	if (kind == SC_X4_GCM) {
		sc_x4_lengths(lengths, p->aad_bits / 8, p->text_bits / 8);
		hash(x4, lengths, SC_X4_ROW);
		sc_x4_ghash_final(x4, p->tag);
		sc_wipe(x4);
		return;
	}
	if (kind == SC_NCA4) {
		sc_store(lengths, (struct sc_block){ p->text_bits, p->aad_bits });
		sc_polyval_setkey(&g->polyval, g->header[1]);
	} else {
		put_unaligned_be64(p->aad_bits, lengths);
		put_unaligned_be64(p->text_bits, lengths + 8);
	}
	hash(g, lengths, 16);
	sc_polyval_final(&g->polyval, g->header[2], p->tag);
	sc_wipe(g);
}

/* An sc_crypt_fn, made of a bare cipher and a hash that suits @kind */
static __always_inline void sc_gcm_crypt(struct sc_progress *p, u8 *dst, const u8 *src,
					 size_t len, enum sc_gcm_kind kind, sc_crypt_fn *bare,
					 sc_polyval_fn *hash)
{
	unsigned long flags = p->flags;

	if (flags & SC_HEADER)
		sc_gcm_header(p, kind, bare);
	if (p->aad_len)
		hash(p->stream.hash, p->aad, p->aad_len);
	if (len && flags & SC_DECRYPT) {
		src = sc_steady_copy(dst, src, len);
		hash(p->stream.hash, src, len);
	}
	sc_bare_call(bare, p, flags & SC_FINISH, dst, src, len);
	if (len && !(flags & SC_DECRYPT))
		hash(p->stream.hash, dst, len);
	if (flags & SC_FINISH)
		sc_gcm_tag(p, kind, hash);
}

#endif
