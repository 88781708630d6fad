// SPDX-License-Identifier: GPL-2.0-only
/* The library's batches must do just what single calls to the generic code do. */
#include <linux/mm.h>
#include <linux/vmalloc.h>

#include "modes/simd.h"
#include "kunit/library.h"

#define MAX_JOBS	33
#define MAX_LEN		(2 * SC_SECTION)
#define MAX_AAD		300
#define MARGIN		64
#define AREA_SIZE	PAGE_ALIGN(MAX_LEN + MARGIN)

#define PRIVATE_START	offsetof(struct streamcrypt_job, state)
#define PRIVATE_SIZE	(sizeof(struct streamcrypt_job) - PRIVATE_START)

/* One job's memory. Its source and its destination each end at an unmapped page. */
struct slot {
	u8 *src_area, *dst_area;
	u8 key[STREAMCRYPT_KEY_SIZE], iv[32], aad[MAX_AAD], tag[STREAMCRYPT_TAG_SIZE + 1];
	/* What the single call gave */
	u8 text[MAX_LEN], want_tag[STREAMCRYPT_TAG_SIZE + 1];
	int status;
};

struct batch {
	struct kunit *test;
	const struct subject *s;
	struct rnd_state rng;
	bool decrypt;
	struct streamcrypt_job jobs[MAX_JOBS];
	struct slot slots[MAX_JOBS];
};

/* Mapping this much for each of several hundred cases would be slow. */
static struct batch *b;

static unsigned int upto(unsigned int max)
{
	return sc_test_upto(&b->rng, max);
}

/* Sets up a valid job: plaintext to seal, or a sealed message to open. */
static void new_job(unsigned int i, size_t len)
{
	const struct streamcrypt_alg *alg = &b->s->generic;
	struct streamcrypt_msg *msg = &b->jobs[i].msg;
	struct slot *slot = &b->slots[i];
	size_t aad_len = !is_aead(alg) ? 0 : upto(upto(7) ? 33 : MAX_AAD);
	u8 *src;

	len = has_text(alg) ? len : 0;
	src = slot->src_area + AREA_SIZE - len;
	memset(&b->jobs[i], POISON, sizeof(b->jobs[i]));
	memset((u8 *)&b->jobs[i] + PRIVATE_START, 0, PRIVATE_SIZE);
	memset(slot->tag, POISON, sizeof(slot->tag));
	prandom_bytes_state(&b->rng, slot->key, sizeof(slot->key));
	prandom_bytes_state(&b->rng, slot->iv, sizeof(slot->iv));
	prandom_bytes_state(&b->rng, slot->aad, aad_len);
	prandom_bytes_state(&b->rng, src, len);
	*msg = (struct streamcrypt_msg){
		.key = slot->key, .key_len = sizeof(slot->key),
		.iv = slot->iv, .iv_len = alg->kat->iv_len,
		.aad = slot->aad, .aad_len = aad_len,
		.dst = src, .src = src, .len = len,
		.tag = slot->tag, .tag_len = is_3gpp(alg) ? 4 + upto(12) : alg->kat->tag_len,
	};
	if (b->decrypt)
		KUNIT_ASSERT_EQ(b->test, run_single(alg, msg, false), 0);
	if (upto(1))
		msg->dst = memset(slot->dst_area + AREA_SIZE - len, POISON, len);
	memset(msg->dst - MARGIN, POISON, MARGIN);
}

/* Returns the status that the job has earned. */
static int spoil_job(unsigned int i)
{
	struct streamcrypt_msg *msg = &b->jobs[i].msg;

	if (b->decrypt && msg->tag_len && upto(2)) {
		msg->tag[upto(msg->tag_len - 1)] ^= BIT(upto(7));
		return -EBADMSG;
	}
	/* Nothing may be read through the pointers of an invalid job. */
	msg->key = NULL;
	msg->iv = NULL;
	if (upto(1))
		msg->key_len--;
	else if (upto(1))
		msg->iv_len = 0;
	else
		msg->tag_len = STREAMCRYPT_TAG_SIZE + 1;
	return -EINVAL;
}

static void predict(unsigned int i, int status)
{
	struct streamcrypt_msg msg = b->jobs[i].msg;
	struct slot *slot = &b->slots[i];

	msg.dst = memcpy(slot->text, msg.dst, msg.len);
	msg.tag = memcpy(slot->want_tag, msg.tag, sizeof(slot->tag));
	slot->status = run_single(&b->s->generic, &msg, b->decrypt);
	KUNIT_ASSERT_EQ(b->test, slot->status, status);
}

static void check_batch(unsigned int count)
{
	size_t failed = run_batch(&b->s->alg, b->jobs, count, b->decrypt);

	for (unsigned int i = 0; i < count; i++) {
		const struct streamcrypt_job *job = &b->jobs[i];
		const struct slot *slot = &b->slots[i];
		const char *fault = NULL;

		if (job->status != slot->status)
			fault = "a wrong status";
		else if (memcmp(job->msg.dst, slot->text, job->msg.len))
			fault = "wrong text";
		else if (memcmp(slot->tag, slot->want_tag, sizeof(slot->tag)))
			fault = "a wrong tag";
		else if (memchr_inv(job->msg.dst - MARGIN, POISON, MARGIN))
			fault = "a write before its destination";
		else if (memchr_inv((const u8 *)job + PRIVATE_START, 0, PRIVATE_SIZE))
			fault = "secrets in its working space";
		KUNIT_ASSERT_NULL_MSG(b->test, fault,
				      "%scrypting, job %u of %u, with %zu bytes and %zu of AAD, has %s",
				      b->decrypt ? "de" : "en", i, count, job->msg.len,
				      job->msg.aad_len, fault);
		failed -= !!slot->status;
	}
	KUNIT_ASSERT_EQ(b->test, failed, 0);
}

/* Often a whole number of rounds, or one byte off it */
static size_t mixed_length(void)
{
	static const unsigned int limits[] = { 1, 64, 200, 200, 600, 1500 };

	if (!upto(2))
		return 64 * (1 + upto(4)) + upto(2) - 1;
	return upto(limits[upto(ARRAY_SIZE(limits) - 1)]);
}

/* One job in @bad_every is bad; none for 0. */
static void check_mixed(unsigned int count, unsigned int bad_every)
{
	for (unsigned int i = 0; i < count; i++) {
		new_job(i, mixed_length());
		predict(i, bad_every && !upto(bad_every - 1) ? spoil_job(i) : 0);
	}
	check_batch(count);
}

static void every_count(struct kunit *test)
{
	KUNIT_EXPECT_EQ(test, run_batch(&b->s->alg, NULL, 0, false), 0);
	for (unsigned int i = 0; i < max(sc_test_trials(2 * (MAX_JOBS + 1)), 10U); i++) {
		/* Every count in each direction, in an order that thins out evenly */
		b->decrypt = (i + i / (MAX_JOBS + 1)) % 2;
		check_mixed((MAX_JOBS + 11 * i) % (MAX_JOBS + 1), 0);
	}
}

/* Jobs that all end together are replaced together. */
static void equal_lengths(struct kunit *test)
{
	for (unsigned int n = 0; n < sc_test_trials(24); n++) {
		unsigned int count = 2 + (7 + 5 * n) % 16;
		size_t len = n % 3 ? mixed_length() : 256;

		b->decrypt = n % 2;
		for (unsigned int i = 0; i < count; i++) {
			new_job(i, len);
			predict(i, 0);
		}
		check_batch(count);
	}
}

/* Whole rounds take a path of their own, which a bad job or a veto must leave. */
static void sectors(struct kunit *test)
{
	for (unsigned int n = 0; n < max(sc_test_trials(16), 4U); n++) {
		unsigned int count = 4 + upto(13), odd = n % 4 ? upto(count - 1) : count;
		size_t len = n < 4 ? 512 : 64 << upto(6);

		b->decrypt = upto(1);
		for (unsigned int i = 0; i < count; i++) {
			new_job(i, i == odd && n % 4 == 1 ? len + 64 : len);
			predict(i, i == odd && n % 4 == 2 ? spoil_job(i) : 0);
		}
		sc_test_veto_begin(n % 4 == 3 ? 0x55555555 : 0);
		check_batch(count);
	}
}

static void bad_jobs_among_good(struct kunit *test)
{
	for (unsigned int n = 0; n < max(sc_test_trials(24), 4U); n++) {
		b->decrypt = n % 3;
		check_mixed(1 + upto(MAX_JOBS - 1), 4 - n % 4);
	}
}

static void simd_vetoed(struct kunit *test)
{
	for (unsigned int n = 0; n < sc_test_trials(8); n++) {
		unsigned int count = 3 + upto(7), sections;
		size_t total = 0;

		b->decrypt = n % 2;
		for (unsigned int i = 0; i < count; i++) {
			new_job(i, i < 3 ? MAX_LEN - upto(SC_PIECE) : mixed_length());
			predict(i, 0);
			total += b->jobs[i].msg.len;
		}
		sc_test_veto_begin(n < 2 ? 0x55555555U << n : prandom_u32_state(&b->rng));
		check_batch(count);
		sections = sc_test_veto_end();
		/* Four messages side by side take as long as one. */
		if (b->s->alg.level != SC_GENERIC)
			KUNIT_ASSERT_GT(test, sections, total / (4 * SC_SECTION));
	}
}

#define PROBE_JOBS	5

static void prepare_probe(void *ctx, int which)
{
	u8 *tags = ctx;

	prandom_seed_state(&b->rng, 0);
	for (unsigned int i = 0; i < PROBE_JOBS; i++) {
		struct streamcrypt_msg *msg = &b->jobs[i].msg;

		new_job(i, 30 + 150 * i);
		for (size_t k = 0; k < STREAMCRYPT_KEY_SIZE; k++)
			b->slots[i].key[k] ^= -which;
		msg->dst = (u8 *)msg->src;
		msg->tag = tags + i * STREAMCRYPT_TAG_SIZE;
		if (b->decrypt)
			KUNIT_ASSERT_EQ(b->test, run_single(&b->s->generic, msg, false), 0);
	}
}

static void run_probe(void *ctx)
{
	b->slots[0].status = run_batch(&b->s->alg, b->jobs, PROBE_JOBS, b->decrypt);
}

static void stack_is_wiped(struct kunit *test)
{
	u8 tags[PROBE_JOBS * STREAMCRYPT_TAG_SIZE] = {};
	struct sc_test_secret_call call = { prepare_probe, run_probe, tags, tags, sizeof(tags) };

	for (int decrypt = 0; decrypt < 2; decrypt++) {
		b->decrypt = decrypt;
		sc_test_expect_clean_stack(test, decrypt ? "opening" : "sealing", &call);
		KUNIT_EXPECT_EQ(test, b->slots[0].status, 0);
	}
}

static int batch_init(struct kunit *test)
{
	b->test = test;
	b->s = test->param_value;
	prandom_seed_state(&b->rng, test->param_index);
	return 0;
}

static void batch_exit(struct kunit *test)
{
	sc_test_veto_end();
}

static void unmap_slots(struct kunit_suite *suite)
{
	for (unsigned int i = 0; i < MAX_JOBS; i++) {
		vfree(b->slots[i].src_area);
		vfree(b->slots[i].dst_area);
	}
	vfree(b);
}

static int map_slots(struct kunit_suite *suite)
{
	b = vzalloc(sizeof(*b));
	if (!b)
		return -ENOMEM;
	for (unsigned int i = 0; i < MAX_JOBS; i++) {
		b->slots[i].src_area = vmalloc(AREA_SIZE);
		b->slots[i].dst_area = vmalloc(AREA_SIZE);
		if (!b->slots[i].src_area || !b->slots[i].dst_area) {
			unmap_slots(suite);
			return -ENOMEM;
		}
	}
	return 0;
}

static struct kunit_case batch_cases[] = {
	KUNIT_CASE_PARAM(every_count, every_alg),
	KUNIT_CASE_PARAM(equal_lengths, every_alg),
	KUNIT_CASE_PARAM(sectors, every_alg),
	KUNIT_CASE_PARAM(bad_jobs_among_good, every_alg),
	KUNIT_CASE_PARAM(simd_vetoed, every_alg),
	KUNIT_CASE_PARAM(stack_is_wiped, every_alg),
	{}
};

static struct kunit_suite batch_suite = {
	.name = "batch",
	.suite_init = map_slots,
	.suite_exit = unmap_slots,
	.init = batch_init,
	.exit = batch_exit,
	.test_cases = batch_cases,
};

kunit_test_suites(&batch_suite);

MODULE_DESCRIPTION("KUnit tests for the streamcrypt library's batches");
MODULE_LICENSE("GPL");
