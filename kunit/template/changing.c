// SPDX-License-Identifier: GPL-2.0-only
/*
 * A source that an interrupt changes in mid-request, as a program changes a cached
 * page that dm-crypt is writing back.
 */
#include "fixture.h"

#define PERIOD		(100 * NSEC_PER_USEC)
#define MAX_TICKS	20000

/**
 * struct meddler - an interrupt that flips the low bit of some bytes
 * @timer: its source
 * @text: the first of those bytes
 * @len: how far they reach
 * @spacing: the distance from one to the next
 * @inside: set while a request runs; at other times nothing is changed
 * @flips: how often they have been flipped
 * @ticks: how often the interrupt has come
 */
struct meddler {
	struct hrtimer timer;
	u8 *text;
	unsigned int len, spacing;
	bool inside;
	unsigned int flips, ticks;
};

static enum hrtimer_restart meddle(struct hrtimer *timer)
{
	struct meddler *m = container_of(timer, struct meddler, timer);

	if (READ_ONCE(m->inside)) {
		for (unsigned int i = 0; i < m->len; i += m->spacing)
			m->text[i] ^= 1;
		WRITE_ONCE(m->flips, m->flips + 1);
	}
	WRITE_ONCE(m->ticks, m->ticks + 1);
	/* From now, so that the requests get on however slow the machine is. */
	hrtimer_set_expires(timer, ktime_add_ns(ktime_get(), PERIOD));
	return HRTIMER_RESTART;
}

static int send(struct fixture *f, struct any_request *req, u8 *dst, u8 *src, bool decrypt,
		bool *inside)
{
	const struct message *msg = &f->msg;
	unsigned int size = msg->aad_len + msg->len + msg->tag_len;
	struct scatterlist from, to;
	int err;

	sg_init_one(&from, src, size);
	sg_init_one(&to, dst, size);
	sc_request_set(req, &(struct call){
		.src = &from, .dst = &to, .iv = memcpy(f->iv, msg->iv, MAX_IV), .decrypt = decrypt,
		.aad_len = msg->aad_len, .crypt_len = msg->len + (decrypt ? msg->tag_len : 0),
	});
	WRITE_ONCE(*inside, true);
	err = sc_request_run(req);
	WRITE_ONCE(*inside, false);
	return err;
}

/* What was sealed must open, and may differ from the message only in the bits that changed. */
static bool seals_soundly(struct fixture *f, struct any_request *req, u8 *out, unsigned int spacing)
{
	const struct message *msg = &f->msg;
	bool unused;

	memcpy(out, msg->plain, msg->aad_len);
	if (send(f, req, out, out, true, &unused))
		return false;
	for (unsigned int i = 0, at = msg->aad_len; i < msg->len; i++, at++)
		if ((out[at] ^ msg->plain[at]) > !(i % spacing))
			return false;
	return true;
}

static void change_source(struct fixture *f, bool decrypt)
{
	const struct message *msg = &f->msg;
	size_t size = msg->aad_len + msg->len + msg->tag_len;
	struct meddler *m = kunit_kzalloc(f->test, sizeof(*m), GFP_KERNEL);
	u8 *src = kunit_kzalloc(f->test, 2 * size, GFP_KERNEL), *dst = src + size;
	unsigned int hits = 0, wrong = 0, wanted = 4 + trials(f, 40);
	struct any_request req;

	KUNIT_ASSERT_TRUE(f->test, m && src);
	KUNIT_ASSERT_EQ(f->test, sc_request_alloc(&req, &f->tfm), 0);
	memcpy(src, decrypt ? msg->sealed : msg->plain, size - (decrypt ? 0 : msg->tag_len));
	/* A changed ciphertext can still match its tag only if few of its bytes change. */
	m->spacing = decrypt ? msg->len : 16;
	m->len = decrypt ? 1 : msg->len;
	m->text = src + msg->aad_len + (decrypt ? msg->len - 1 : 0);
	sc_timer_setup(&m->timer, meddle, HRTIMER_MODE_REL_PINNED_HARD);
	/* On one CPU, the interrupt cannot change the source after a request has ended. */
	migrate_disable();
	hrtimer_start(&m->timer, PERIOD, HRTIMER_MODE_REL_PINNED_HARD);

	while (hits < wanted && READ_ONCE(m->ticks) < MAX_TICKS) {
		unsigned int before = READ_ONCE(m->flips);
		int err = send(f, &req, dst, src, decrypt, &m->inside);

		if (READ_ONCE(m->flips) == before)
			continue;
		hits++;
		if (!decrypt)
			wrong += err || !seals_soundly(f, &req, dst, m->spacing);
		else if (err != -EBADMSG)
			wrong += err || memcmp(dst + msg->aad_len, msg->plain + msg->aad_len, msg->len);
	}
	hrtimer_cancel(&m->timer);
	migrate_enable();
	sc_request_free(&req);
	KUNIT_EXPECT_GT_MSG(f->test, hits, 0, "no interrupt came during a request");
	KUNIT_EXPECT_EQ_MSG(f->test, wrong, 0, "of %u %s whose source changed", hits,
			    decrypt ? "decryptions" : "encryptions");
}

DEFINE_CASE(source_changes)
{
	/* A disk sector and a packet take different paths. */
	static const unsigned int lengths[] = { 4096, 1420 };

	for (int i = 0; i < ARRAY_SIZE(lengths); i++) {
		sc_new_message(f, 16, lengths[i] / (f->alg->cost ?: 1));
		change_source(f, false);
		if (f->msg.tag_len)
			change_source(f, true);
	}
}
