/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * Continues a keystream from one skcipher request to the next.
 *
 * AF_ALG cuts a message into requests and keeps only the IV between them, but
 * these ciphers cannot seek. So a request that may sleep leaves its state in a
 * slot, and replaces the IV with a secret marker and a ticket to that slot.
 */
#ifndef _SC_CORE_TICKET_H
#define _SC_CORE_TICKET_H

#include <linux/spinlock.h>
#include <linux/unaligned.h>

#include "core/driver.h"
#include "generic/wipe.h"

/* The most streams that one transform keeps */
#define SC_TICKET_SLOTS		128

/* A ticket is an IV's first 8 bytes, a serial number. The marker is the other 8 to 24. */
#define SC_TICKET_SIZE	8
#define SC_MARKER_WORDS	3

struct sc_tickets {
	u64 marker[SC_MARKER_WORDS];
	spinlock_t lock;	/* guards all below; only a request that may sleep takes it */
	u64 serial;
	unsigned int count;
	/* The latest used comes first, so a search for a busy stream is short. */
	struct list_head slots;
};

static inline unsigned int sc_marker_words(struct skcipher_request *req)
{
	return (crypto_skcipher_ivsize(crypto_skcipher_reqtfm(req)) -
		SC_TICKET_SIZE) / sizeof(u64);
}

/* Returns whether the request's IV is a ticket of this table, good or stale. */
static inline bool sc_ticket_given(const struct sc_tickets *tickets, struct skcipher_request *req)
{
	const u64 *marker = (const u64 *)(req->iv + SC_TICKET_SIZE);
	u64 diff = 0;

	for (unsigned int i = 0; i < sc_marker_words(req); i++)
		diff |= get_unaligned(&marker[i]) ^ tickets->marker[i];
	return !diff;
}

struct sc_tickets *sc_tickets_alloc(void);
void sc_tickets_free(struct sc_tickets *tickets);
void sc_tickets_revoke(struct sc_tickets *tickets);

int sc_ticket_redeem(struct sc_tickets *tickets, struct skcipher_request *req, void *state);
void sc_ticket_issue(struct sc_tickets *tickets, struct skcipher_request *req,
		     const void *state, size_t len, size_t size);

/* An sc_continue_fn returns this if the IV now holds all that the next request needs. */
#define SC_NO_TICKET	1

/*
 * Does a request's text. @state is where the last request left it if @resumed,
 * and else is to be made from the IV. Returns 0, SC_NO_TICKET or an error.
 */
typedef int sc_continue_fn(struct skcipher_request *req, void *state,
			   bool resumed);

/*
 * Handles a request: redeems its ticket, if any, calls @fn, issues the next
 * ticket and wipes @state. That is the caller's room for @size bytes of aligned
 * words; a transform always has the same @size.
 */
static __always_inline int sc_ticket_run(struct sc_tickets *tickets,
					 struct skcipher_request *req,
					 void *state, size_t size,
					 sc_continue_fn *fn)
{
	int ret = sc_ticket_redeem(tickets, req, state);

	if (ret < 0)
		return ret;
	ret = fn(req, state, ret);
	if (ret != SC_NO_TICKET && sc_may_sleep(&req->base))
		sc_ticket_issue(tickets, req, ret ? NULL : state, size, size);
	sc_wipe_words(state, size);
	return min(ret, 0);
}

#endif
