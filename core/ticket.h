/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * Continues a keystream from one skcipher request to the next.
 *
 * AF_ALG cuts a message into requests and keeps only the IV between them, but
 * these ciphers cannot seek. So a request that may sleep leaves its state in a
 * table, and replaces the IV with a secret marker and a ticket to that state.
 */
#ifndef _SC_CORE_TICKET_H
#define _SC_CORE_TICKET_H

#include <crypto/skcipher.h>

#define SC_TICKET_SLOTS		128
#define SC_TICKET_STATE_SIZE	208

struct sc_tickets;

struct sc_tickets *sc_tickets_alloc(void);
void sc_tickets_free(struct sc_tickets *tickets);
void sc_tickets_revoke(struct sc_tickets *tickets);

int sc_ticket_redeem(struct sc_tickets *tickets, struct skcipher_request *req,
		     void *state, size_t size);
void sc_ticket_issue(struct sc_tickets *tickets, struct skcipher_request *req,
		     const void *state, size_t size);

static inline bool sc_may_sleep(const struct crypto_async_request *req)
{
	return req->flags & CRYPTO_TFM_REQ_MAY_SLEEP;
}

#endif
