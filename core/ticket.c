// SPDX-License-Identifier: GPL-2.0-only
#include <linux/list.h>
#include <linux/random.h>
#include <linux/slab.h>

#include "core/ticket.h"

/* No slot ever has this number, so such a ticket is always stale. */
#define VOID_TICKET	0

/*
 * A template may let a request sleep that comes from a disk's write path, so
 * reclaim must start no I/O. A lost ticket is better than the OOM killer.
 */
#define SLOT_GFP	(GFP_NOIO | __GFP_ACCOUNT | __GFP_RETRY_MAYFAIL | __GFP_NOWARN)

struct slot {
	struct list_head node;
	const u8 *owner;	/* an IV buffer; compared, never followed */
	u64 ticket;
	size_t len;		/* how much of the state is in use */
	unsigned long state[];
};

/**
 * sc_tickets_alloc() - make a transform's table, with no slots yet
 *
 * Return: the table, or NULL if memory is short.
 */
struct sc_tickets *sc_tickets_alloc(void)
{
	struct sc_tickets *tickets = kzalloc(sizeof(*tickets), GFP_KERNEL_ACCOUNT);

	if (!tickets)
		return NULL;
	get_random_bytes(tickets->marker, sizeof(tickets->marker));
	spin_lock_init(&tickets->lock);
	INIT_LIST_HEAD(&tickets->slots);
	return tickets;
}
EXPORT_SYMBOL_GPL(sc_tickets_alloc);

/**
 * sc_tickets_free() - wipe and free a table
 * @tickets: the table
 */
void sc_tickets_free(struct sc_tickets *tickets)
{
	struct slot *slot, *next;

	list_for_each_entry_safe(slot, next, &tickets->slots, node)
		kfree_sensitive(slot);
	kfree_sensitive(tickets);
}
EXPORT_SYMBOL_GPL(sc_tickets_free);

static void empty_slot(struct slot *slot)
{
	slot->ticket = VOID_TICKET;
	memzero_explicit(slot->state, slot->len);
	slot->len = 0;
}

/**
 * sc_tickets_revoke() - make every ticket stale, as a new key must
 * @tickets: the table
 *
 * The marker stays, so that an old ticket is not mistaken for a fresh IV. This may
 * be called in any context. It takes no lock, since the crypto API allows no
 * request on a transform while its key is being set.
 */
void sc_tickets_revoke(struct sc_tickets *tickets)
{
	struct slot *slot;

	list_for_each_entry(slot, &tickets->slots, node)
		empty_slot(slot);
}
EXPORT_SYMBOL_GPL(sc_tickets_revoke);

/**
 * sc_ticket_redeem() - fetch the state that a request's IV stands for, if any
 * @tickets: the table
 * @req: the request, with an IV of 16, 24 or 32 bytes
 * @state: receives the bytes that were saved
 *
 * Return: 1 if @state was filled, which uses the ticket up; 0 for an ordinary
 * IV; -ESTALE for a ticket that is no longer good; -EINVAL for any ticket in a
 * request that may not sleep, and so could not be given the next.
 */
int sc_ticket_redeem(struct sc_tickets *tickets, struct skcipher_request *req, void *state)
{
	struct slot *slot;
	int ret = -ESTALE;
	u64 ticket;

	if (!sc_ticket_given(tickets, req))
		return 0;
	if (!sc_may_sleep(&req->base))
		return -EINVAL;

	ticket = get_unaligned_le64(req->iv);
	if (ticket == VOID_TICKET)
		return ret;
	spin_lock(&tickets->lock);
	list_for_each_entry(slot, &tickets->slots, node) {
		if (slot->ticket == ticket) {
			memcpy(state, slot->state, slot->len);
			empty_slot(slot);
			ret = 1;
			break;
		}
	}
	spin_unlock(&tickets->lock);
	return ret;
}
EXPORT_SYMBOL_GPL(sc_ticket_redeem);

/*
 * Each IV buffer has at most one slot, so a busy socket cannot evict the others.
 * Returns NULL if @owner has none and the table has room for another.
 */
static struct slot *find_slot(struct sc_tickets *tickets, const u8 *owner)
{
	struct slot *slot;

	list_for_each_entry(slot, &tickets->slots, node)
		if (slot->owner == owner)
			return slot;
	if (tickets->count < SC_TICKET_SLOTS)
		return NULL;
	return list_last_entry(&tickets->slots, struct slot, node);
}

/* Returns the ticket to @state, or VOID_TICKET if memory is short. */
static u64 save(struct sc_tickets *tickets, const u8 *owner, const unsigned long *state,
		size_t len, size_t size)
{
	struct slot *slot, *spare = NULL;
	u64 ticket;

	spin_lock(&tickets->lock);
	slot = find_slot(tickets, owner);
	if (!slot) {
		spin_unlock(&tickets->lock);
		spare = kmalloc(sizeof(*spare) + size, SLOT_GFP);
		if (!spare)
			return VOID_TICKET;
		spin_lock(&tickets->lock);
		/* Other requests may have filled the table meanwhile. */
		slot = find_slot(tickets, owner);
	}
	if (!slot) {
		swap(slot, spare);
		slot->len = 0;
		INIT_LIST_HEAD(&slot->node);
		tickets->count++;
	}
	if (slot->len > len)
		empty_slot(slot);
	ticket = ++tickets->serial;
	slot->ticket = ticket;
	slot->owner = owner;
	slot->len = len;
	/* A short request saves only a few words, and memcpy() is slow to start. */
	for (size_t i = 0; i < len / sizeof(long); i++)
		WRITE_ONCE(slot->state[i], state[i]);
	if (!list_is_first(&slot->node, &tickets->slots))
		list_move(&slot->node, &tickets->slots);
	spin_unlock(&tickets->lock);
	if (unlikely(spare))
		kfree(spare);
	return ticket;
}

/**
 * sc_ticket_issue() - save a state and put its ticket in the request's IV
 * @tickets: the table
 * @req: the request, which may sleep
 * @state: the state, or NULL after a failure, to issue a ticket that is already stale
 * @len: how many bytes of it to save, which are aligned words
 * @size: the most that this table is ever given
 *
 * The ticket is stale too if there is no memory for a new slot.
 */
void sc_ticket_issue(struct sc_tickets *tickets, struct skcipher_request *req,
		     const void *state, size_t len, size_t size)
{
	u64 *marker = (u64 *)(req->iv + SC_TICKET_SIZE);
	u64 ticket = state ? save(tickets, req->iv, state, len, size) : VOID_TICKET;

	put_unaligned_le64(ticket, req->iv);
	for (unsigned int i = 0; i < sc_marker_words(req); i++)
		put_unaligned(tickets->marker[i], &marker[i]);
}
EXPORT_SYMBOL_GPL(sc_ticket_issue);
