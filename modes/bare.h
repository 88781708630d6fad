/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * The bare cipher, in C.
 *
 * This header, gcm.h, nmh.h and hbsh.h each give one mode's order of events as an
 * inline function. families/stream_code.h calls it with the functions of one
 * cipher at one level. Those arguments are constants, so each call is direct.
 */
#ifndef _SC_MODES_BARE_H
#define _SC_MODES_BARE_H

#include "modes/stream.h"

/* An sc_crypt_fn for a cipher whose state, with one step's keystream, has @size bytes */
static __always_inline void sc_bare_crypt(struct sc_progress *p, u8 *dst, const u8 *src,
					  size_t len, sc_init_fn *init, sc_xor_fn *xor,
					  size_t size)
{
	const struct sc_stream *s = &p->stream;

	if (p->flags & SC_START)
		init(s->state, s->key, s->iv, s->iv_tail);
	if (len)
		xor(s->state, dst, src, len);
	if (p->flags & SC_FINISH)
		sc_wipe_words(s->state, size);
}

/* Lets another mode call its bare cipher, with @flags in place of the message's. */
static __always_inline void sc_bare_call(sc_crypt_fn *bare, struct sc_progress *p,
					 unsigned long flags, u8 *dst, const u8 *src, size_t len)
{
	p->flags = flags;
	bare(p, dst, src, len);
}

#endif
