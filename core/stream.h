/* SPDX-License-Identifier: GPL-2.0-only */
/* The requests of the stream modes. */
#ifndef _SC_CORE_STREAM_H
#define _SC_CORE_STREAM_H

#include "core/driver.h"
#include "modes/message.h"

/* Most requests work in place, and then one list's address is enough to look up. */
static __always_inline void sc_message_set_lists(struct sc_message *m, struct scatterlist *src,
						 struct scatterlist *dst)
{
	m->src = sc_cursor_sg(src);
	m->dst = dst == src ? m->src : sc_cursor_sg(dst);
}

void sc_bare_describe(struct sc_driver *driver);
void sc_hbsh_describe(struct sc_driver *driver);
void sc_aead_describe(struct sc_driver *driver);
bool sc_aead_is_gcm(struct aead_alg *alg);
int sc_aead_run(struct crypto_aead *tfm, struct aead_request *req, const u8 *iv,
		unsigned int aad_len, bool decrypt);

#endif
