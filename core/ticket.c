// SPDX-License-Identifier: GPL-2.0-only
#include <linux/hash.h>
#include <linux/list.h>
#include <linux/random.h>
#include <linux/sizes.h>
#include <linux/slab.h>
#include <linux/spinlock.h>
#include <linux/unaligned.h>

#include "core/ticket.h"

#define BUCKET_BITS	6

/*
 * A ticket is an IV's first 8 bytes: a serial number times SC_TICKET_SLOTS, plus
 * the slot's index. The marker is the remaining 8, 16 or 24.
 */
#define TICKET_SIZE	8
#define MARKER_WORDS	3

/* No slot ever answers to this one. */
#define VOID_TICKET	0

struct slot {
	struct list_head lru;
	struct slot *next;	/* in its owner's bucket */
	const u8 *owner;	/* an IV buffer; compared, never followed */
	u64 ticket;
	u8 state[SC_TICKET_STATE_SIZE];
};

struct sc_tickets {
	u64 marker[MARKER_WORDS];
	spinlock_t lock;	/* guards all below */
	u64 serial;
	unsigned int owned;	/* how many slots, from the first, have owners */
	struct list_head lru;	/* those slots, oldest first */
	struct slot *buckets[1 << BUCKET_BITS];
	struct slot slots[SC_TICKET_SLOTS];
};

static_assert(sizeof(struct sc_tickets) <= SZ_32K);

/**
 * sc_tickets_alloc() - make a transform's table
 *
 * Return: the table, or NULL if memory is short.
 */
struct sc_tickets *sc_tickets_alloc(void)
{
	struct sc_tickets *tickets = kvzalloc(sizeof(*tickets), GFP_KERNEL);

	if (!tickets)
		return NULL;
	get_random_bytes(tickets->marker, sizeof(tickets->marker));
	spin_lock_init(&tickets->lock);
	INIT_LIST_HEAD(&tickets->lru);
	return tickets;
}
EXPORT_SYMBOL_GPL(sc_tickets_alloc);

/**
 * sc_tickets_free() - wipe and free a table
 * @tickets: the table, or NULL
 */
void sc_tickets_free(struct sc_tickets *tickets)
{
	kvfree_sensitive(tickets, sizeof(*tickets));
}
EXPORT_SYMBOL_GPL(sc_tickets_free);

static void empty_slot(struct slot *slot, size_t size)
{
	slot->ticket = VOID_TICKET;
	memzero_explicit(slot->state, size);
}

/**
 * sc_tickets_revoke() - make every ticket stale, as a new key must
 * @tickets: the table
 *
 * The marker stays, so that an old ticket is not mistaken for a fresh IV.
 */
void sc_tickets_revoke(struct sc_tickets *tickets)
{
	unsigned long flags;

	spin_lock_irqsave(&tickets->lock, flags);
	for (unsigned int i = 0; i < tickets->owned; i++)
		empty_slot(&tickets->slots[i], SC_TICKET_STATE_SIZE);
	spin_unlock_irqrestore(&tickets->lock, flags);
}
EXPORT_SYMBOL_GPL(sc_tickets_revoke);

static unsigned int marker_words(struct skcipher_request *req)
{
	return (crypto_skcipher_ivsize(crypto_skcipher_reqtfm(req)) -
		TICKET_SIZE) / sizeof(u64);
}

static bool has_marker(const struct sc_tickets *tickets,
		       struct skcipher_request *req)
{
	const u64 *marker = (const u64 *)(req->iv + TICKET_SIZE);
	u64 diff = 0;

	for (unsigned int i = 0; i < marker_words(req); i++)
		diff |= get_unaligned(&marker[i]) ^ tickets->marker[i];
	return !diff;
}

/**
 * sc_ticket_redeem() - fetch the state that a request's IV stands for, if any
 * @tickets: the table
 * @req: the request, with an IV of 16, 24 or 32 bytes
 * @state: receives the state
 * @size: its size, at most SC_TICKET_STATE_SIZE
 *
 * Return: 1 if @state was filled, which uses the ticket up; 0 for an ordinary
 * IV; -ESTALE for a ticket that is no longer good; -EINVAL for any ticket in a
 * request that may not sleep, and so could not be given the next.
 */
int sc_ticket_redeem(struct sc_tickets *tickets, struct skcipher_request *req,
		     void *state, size_t size)
{
	unsigned long flags;
	struct slot *slot;
	int ret = -ESTALE;
	u64 ticket;

	if (!has_marker(tickets, req))
		return 0;
	if (!sc_may_sleep(&req->base))
		return -EINVAL;

	ticket = get_unaligned_le64(req->iv);
	slot = &tickets->slots[ticket % SC_TICKET_SLOTS];
	spin_lock_irqsave(&tickets->lock, flags);
	if (ticket != VOID_TICKET && ticket == slot->ticket) {
		memcpy(state, slot->state, size);
		empty_slot(slot, size);
		ret = 1;
	}
	spin_unlock_irqrestore(&tickets->lock, flags);
	return ret;
}
EXPORT_SYMBOL_GPL(sc_ticket_redeem);

/* The link that points to @owner's slot, or the NULL that ends its bucket */
static struct slot **link_to(struct sc_tickets *tickets, const u8 *owner)
{
	struct slot **link = &tickets->buckets[hash_ptr(owner, BUCKET_BITS)];

	while (*link && (*link)->owner != owner)
		link = &(*link)->next;
	return link;
}

/* One slot for each buffer keeps a busy socket from evicting the others. */
static struct slot *claim_slot(struct sc_tickets *tickets, const u8 *owner)
{
	struct slot *slot = *link_to(tickets, owner);

	if (!slot) {
		if (tickets->owned < SC_TICKET_SLOTS) {
			slot = &tickets->slots[tickets->owned++];
			INIT_LIST_HEAD(&slot->lru);
		} else {
			slot = list_first_entry(&tickets->lru, struct slot, lru);
			*link_to(tickets, slot->owner) = slot->next;
		}
		slot->owner = owner;
		slot->next = NULL;
		*link_to(tickets, owner) = slot;
	}
	list_move_tail(&slot->lru, &tickets->lru);
	return slot;
}

/**
 * sc_ticket_issue() - save a state and put its ticket in the request's IV
 * @tickets: the table
 * @req: the request; if it may not sleep, nothing is done
 * @state: the state, or NULL after a failure, for a ticket that is born stale
 * @size: its size, at most SC_TICKET_STATE_SIZE
 */
void sc_ticket_issue(struct sc_tickets *tickets, struct skcipher_request *req,
		     const void *state, size_t size)
{
	u64 *marker = (u64 *)(req->iv + TICKET_SIZE);
	u64 ticket = VOID_TICKET;

	if (!sc_may_sleep(&req->base))
		return;

	if (state) {
		unsigned long flags;
		struct slot *slot;

		spin_lock_irqsave(&tickets->lock, flags);
		slot = claim_slot(tickets, req->iv);
		ticket = ++tickets->serial * SC_TICKET_SLOTS +
			 (slot - tickets->slots);
		slot->ticket = ticket;
		memcpy(slot->state, state, size);
		spin_unlock_irqrestore(&tickets->lock, flags);
	}
	put_unaligned_le64(ticket, req->iv);
	for (unsigned int i = 0; i < marker_words(req); i++)
		put_unaligned(tickets->marker[i], &marker[i]);
}
EXPORT_SYMBOL_GPL(sc_ticket_issue);
