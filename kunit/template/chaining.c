// SPDX-License-Identifier: GPL-2.0-only
/* The cases for skciphers whose stream goes on from one request to the next. */
#include "fixture.h"

#define SLOTS	128

/* An IV buffer, and how far into the message the stream in it has come */
struct stream {
	u8 iv[MAX_IV];
	unsigned int done;
};

static void start(struct fixture *f, struct stream *s)
{
	memcpy(s->iv, f->msg.iv, MAX_IV);
	s->done = 0;
}

/* Returns the request's error, or -EILSEQ if it gave other bytes than the message's. */
static int feed(struct fixture *f, struct transform *tfm, struct stream *s,
		unsigned int len, bool may_sleep)
{
	const struct plan plan = { len > 1 ? RANDOM : FLAT };
	struct call call = {
		.src = f->src.sg, .dst = f->src.sg, .crypt_len = len, .iv = s->iv,
		.decrypt = upto(f, 1), .may_sleep = may_sleep,
	};
	u8 before[MAX_IV];
	int err;

	memcpy(before, s->iv, MAX_IV);
	sc_buffer_lay_out(f, &f->src, &plan, len, true);
	sc_buffer_fill(&f->src, f->msg.plain + s->done, len);
	err = sc_transform_call(tfm, &call);
	if (err) {
		/* A caller who tries again must not start afresh from a spoilt IV. */
		KUNIT_ASSERT_EQ(f->test, memcmp(before, s->iv, MAX_IV), 0);
		KUNIT_ASSERT_EQ(f->test, memcmp(f->src.start, f->src.image, f->src.used), 0);
		return err;
	}
	sc_buffer_expect(&f->src, 0, f->msg.sealed + s->done, len);
	s->done += len;
	return memcmp(f->src.start, f->src.image, f->src.used) ? -EILSEQ : 0;
}

#define EXPECT_FEED(f, s, len, result) \
	KUNIT_ASSERT_EQ((f)->test, feed(f, &(f)->tfm, s, len, true), result)

DEFINE_CASE(pieces_equal_whole)
{
	struct stream s;

	/* A second read must not be given the first one's keystream. */
	sc_new_message(f, 0, 256);
	start(f, &s);
	EXPECT_FEED(f, &s, 64, 0);
	EXPECT_FEED(f, &s, 192, 0);

	for (unsigned int i = 0; i < trials(f, 40); i++) {
		unsigned int block = f->alg->counter_block ?: 16;

		sc_new_message(f, 0, upto(f, i % 8 == 7 ? 12000 : 700));
		for (start(f, &s); s.done < f->msg.len;) {
			unsigned int len = upto(f, upto(f, 1) ? 40 : f->msg.len / 2);

			if (!upto(f, 3))
				len = roundup(s.done + len, block) - s.done;
			len = min(len, f->msg.len - s.done);
			/* Each request may find SIMD unusable, whatever the last did. */
			sc_test_veto_begin(upto(f, 3) ? 0 : ~0);
			KUNIT_ASSERT_EQ_MSG(f->test, feed(f, &f->tfm, &s, len, true), 0,
					    "%u bytes up to byte %u", len, s.done);
			sc_test_veto_end();
		}
	}
}

/* Odd totals end inside a block, so that counter modes give tickets too. */
static void start_with_ticket(struct fixture *f, struct stream *s)
{
	sc_new_message(f, 0, 1000);
	start(f, s);
	EXPECT_FEED(f, s, 5, 0);
}

DEFINE_CASE(ticket_works_once)
{
	struct stream s, copy;

	start_with_ticket(f, &s);
	copy = s;
	EXPECT_FEED(f, &s, 32, 0);
	EXPECT_FEED(f, &copy, 32, -ESTALE);
	EXPECT_FEED(f, &copy, 32, -ESTALE);

	/* Whichever buffer brings it first has the stream. */
	copy = s;
	EXPECT_FEED(f, &copy, 32, 0);
	EXPECT_FEED(f, &s, 32, -ESTALE);
	EXPECT_FEED(f, &copy, 32, 0);

	/* With the marker, no other number is a ticket, not even that of an empty slot. */
	for (unsigned int bit = 0; bit < 64; bit++) {
		s = copy;
		s.iv[bit / 8] ^= BIT(bit % 8);
		EXPECT_FEED(f, &s, 32, -ESTALE);
	}
	memset(s.iv, 0, 8);
	EXPECT_FEED(f, &s, 32, -ESTALE);
	EXPECT_FEED(f, &copy, 32, 0);
}

/* To another transform it is an IV like any other, even under the same key. */
DEFINE_CASE(ticket_is_for_one_transform)
{
	struct stream s, twin, copy;

	start_with_ticket(f, &s);
	start(f, &twin);
	KUNIT_ASSERT_EQ(f->test, feed(f, &f->generic, &twin, 5, true), 0);
	copy = s;
	KUNIT_ASSERT_EQ(f->test, feed(f, &f->generic, &copy, 32, true), -EILSEQ);
	KUNIT_ASSERT_EQ(f->test, feed(f, &f->generic, &twin, 32, true), 0);
	EXPECT_FEED(f, &s, 32, 0);
}

/* ESTALE shows that the marker was kept: without it the ticket would pass for an IV. */
DEFINE_CASE(setkey_revokes_tickets)
{
	struct stream s, old;

	start_with_ticket(f, &s);
	old = s;
	sc_use_key(f, &f->tfm);
	EXPECT_FEED(f, &s, 32, -ESTALE);

	/* Nor does it come back to life when its slot is filled again. */
	sc_new_key(f);
	start_with_ticket(f, &s);
	EXPECT_FEED(f, &old, 32, -ESTALE);
	EXPECT_FEED(f, &s, 32, 0);
}

DEFINE_CASE(ticket_needs_may_sleep)
{
	struct stream s, *others = kunit_kcalloc(f->test, SLOTS, sizeof(s), GFP_KERNEL);

	KUNIT_ASSERT_NOT_NULL(f->test, others);
	start_with_ticket(f, &s);
	KUNIT_ASSERT_EQ(f->test, feed(f, &f->tfm, &s, 32, false), -EINVAL);

	/* Such requests are whole messages, and take no slots. */
	for (unsigned int i = 0; i < SLOTS; i++) {
		start(f, &others[i]);
		KUNIT_ASSERT_EQ(f->test, feed(f, &f->tfm, &others[i], 1, false), 0);
	}
	EXPECT_FEED(f, &s, 32, 0);
}

static void use_buffers(struct fixture *f, struct stream *streams, unsigned int count)
{
	for (unsigned int i = 0; i < count; i++) {
		start(f, &streams[i]);
		EXPECT_FEED(f, &streams[i], 1, 0);
	}
}

DEFINE_CASE(ticket_outlives_127_buffers)
{
	struct stream s, *others = kunit_kcalloc(f->test, 2 * SLOTS, sizeof(s), GFP_KERNEL);

	KUNIT_ASSERT_NOT_NULL(f->test, others);
	start_with_ticket(f, &s);
	use_buffers(f, others, SLOTS - 1);
	EXPECT_FEED(f, &s, 2, 0);

	/* The count runs from a stream's last request, not its first. */
	use_buffers(f, others + SLOTS, SLOTS - 1);
	EXPECT_FEED(f, &others[SLOTS - 2], 2, -ESTALE);
	EXPECT_FEED(f, &s, 2, 0);

	use_buffers(f, others, SLOTS);
	EXPECT_FEED(f, &s, 2, -ESTALE);
	for (unsigned int i = 0; i < SLOTS; i++)
		EXPECT_FEED(f, &others[i], 2, 0);
}

DEFINE_CASE(buffer_holds_one_slot)
{
	struct stream s, busy, abandoned;

	start_with_ticket(f, &s);
	use_buffers(f, &busy, 1);
	abandoned = busy;
	for (unsigned int i = 0; i < SLOTS + 1; i++)
		use_buffers(f, &busy, 1);
	EXPECT_FEED(f, &abandoned, 2, -ESTALE);
	EXPECT_FEED(f, &s, 32, 0);
}
