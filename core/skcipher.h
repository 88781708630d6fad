/* SPDX-License-Identifier: GPL-2.0-only */
/* The transform of any skcipher that continues through tickets. */
#ifndef _SC_CORE_SKCIPHER_H
#define _SC_CORE_SKCIPHER_H

#include "core/guard.h"
#include "core/ticket.h"

struct sc_skcipher_ctx {
	const struct streamcrypt_alg *alg;
	struct sc_tickets *tickets;
	struct sc_used_iv last;
	unsigned int key_len;
	u8 key[] __aligned(8);
};

void sc_skcipher_forget(struct sc_skcipher_ctx *ctx);
void sc_skcipher_describe(struct sc_driver *driver, unsigned int key_len,
			  unsigned int iv_len,
			  int (*crypt)(struct skcipher_request *req));

#endif
