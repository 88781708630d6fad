// SPDX-License-Identifier: GPL-2.0-only
/* streamcrypt_3gpp_batch() gives each job what the call for one packet gives. */
#include <linux/sizes.h>

#include "kunit/library.h"

#define JOBS	100
#define LONGEST	700

typedef int packet_fn(const struct streamcrypt_3gpp *packet, const struct streamcrypt_msg *msg);

static const struct operation {
	const char *name;
	unsigned int seal, open;
	packet_fn *seal_one, *open_one;
} operations[] = {
	{ "nea4", STREAMCRYPT_NEA4, STREAMCRYPT_NEA4, streamcrypt_nea4, streamcrypt_nea4 },
	{ "nia4", STREAMCRYPT_NIA4_SIGN, STREAMCRYPT_NIA4_VERIFY,
	  streamcrypt_nia4_sign, streamcrypt_nia4_verify },
	{ "nca4", STREAMCRYPT_NCA4_SEAL, STREAMCRYPT_NCA4_OPEN,
	  streamcrypt_nca4_seal, streamcrypt_nca4_open },
	{ "nea4 in bits", STREAMCRYPT_NEA4 | STREAMCRYPT_3GPP_BITS,
	  STREAMCRYPT_NEA4 | STREAMCRYPT_3GPP_BITS, streamcrypt_nea4_bits, streamcrypt_nea4_bits },
	{ "nia4 in bits", STREAMCRYPT_NIA4_SIGN | STREAMCRYPT_3GPP_BITS,
	  STREAMCRYPT_NIA4_VERIFY | STREAMCRYPT_3GPP_BITS,
	  streamcrypt_nia4_sign_bits, streamcrypt_nia4_verify_bits },
	{ "nca4 in bits", STREAMCRYPT_NCA4_SEAL | STREAMCRYPT_3GPP_BITS,
	  STREAMCRYPT_NCA4_OPEN | STREAMCRYPT_3GPP_BITS,
	  streamcrypt_nca4_seal_bits, streamcrypt_nca4_open_bits },
};

static void describe(const struct operation *op, char *desc)
{
	strscpy(desc, op->name, KUNIT_PARAM_DESC_SIZE);
}

KUNIT_ARRAY_PARAM(operation, operations, describe);

struct output {
	u8 text[LONGEST], tag[STREAMCRYPT_TAG_SIZE];
};

/* The jobs work in place on @got, and the single calls on @want. */
struct burst {
	struct streamcrypt_3gpp packets[JOBS];
	struct streamcrypt_msg msgs[JOBS];
	struct streamcrypt_job *jobs;
	struct output *got, *want;
	u8 bytes[JOBS + LONGEST];
};

/* The first 70 jobs are whole bytes, so that several full groups run. */
static struct burst *new_burst(struct kunit *test, unsigned int operation)
{
	unsigned int mode = operation & ~STREAMCRYPT_3GPP_BITS, unit = mode == operation ? 1 : 8;
	struct burst *b = zalloc(test, sizeof(*b));

	b->jobs = zalloc(test, JOBS * sizeof(*b->jobs));
	b->got = zalloc(test, JOBS * sizeof(*b->got));
	b->want = zalloc(test, JOBS * sizeof(*b->want));
	for (size_t i = 0; i < sizeof(b->bytes); i++)
		b->bytes[i] = i * i / 3;
	for (size_t i = 0; i < JOBS; i++) {
		size_t len = i * 97 % LONGEST * unit + (i >= 70 && i % 3 ? i % unit : 0);
		size_t aad_len = i % 40 * unit + (i >= 70 && i % 2 ? i % unit : 0);

		b->packets[i] = (struct streamcrypt_3gpp){ i << 20 | i, i % 32, i % 2, { i } };
		memcpy(&b->got[i], b->bytes + i, LONGEST);
		b->msgs[i] = (struct streamcrypt_msg){
			.key = b->bytes + i, .key_len = STREAMCRYPT_KEY_SIZE,
			.aad = b->bytes, .aad_len = mode == STREAMCRYPT_NIA4_SIGN ? len :
						    mode == STREAMCRYPT_NEA4 ? 0 : aad_len,
			.dst = b->got[i].text, .src = b->got[i].text,
			.len = mode == STREAMCRYPT_NIA4_SIGN ? 0 : len,
			.tag = b->got[i].tag, .tag_len = mode == STREAMCRYPT_NEA4 ? 0 : 4 + i % 13,
		};
	}
	return b;
}

/* Returns how many jobs failed. */
static size_t compare(struct kunit *test, struct burst *b, unsigned int operation,
		      packet_fn *one)
{
	size_t failed, wanted = 0;

	memcpy(b->want, b->got, JOBS * sizeof(*b->got));
	memset(b->jobs, POISON, JOBS * sizeof(*b->jobs));
	for (size_t i = 0; i < JOBS; i++)
		b->jobs[i].msg = b->msgs[i];
	failed = streamcrypt_3gpp_batch(operation, b->packets, b->jobs, JOBS);
	for (size_t i = 0; i < JOBS; i++) {
		struct streamcrypt_msg msg = b->msgs[i];
		int status;

		KUNIT_ASSERT_EQ_MSG(test, memcmp(&b->jobs[i].msg, &msg, sizeof(msg)), 0,
				    "job %zu", i);
		msg.dst = b->want[i].text;
		msg.src = b->want[i].text;
		msg.tag = b->want[i].tag;
		status = one ? one(&b->packets[i], &msg) : -EINVAL;
		KUNIT_ASSERT_EQ_MSG(test, b->jobs[i].status, status, "job %zu", i);
		KUNIT_ASSERT_EQ_MSG(test, memcmp(&b->got[i], &b->want[i], sizeof(*b->got)), 0,
				    "job %zu", i);
		wanted += !!status;
	}
	KUNIT_EXPECT_EQ(test, failed, wanted);
	return failed;
}

static void good_jobs(struct kunit *test)
{
	const struct operation *op = test->param_value;
	struct burst *b = new_burst(test, op->seal);

	KUNIT_EXPECT_EQ(test, compare(test, b, op->seal, op->seal_one), 0);
	KUNIT_EXPECT_EQ(test, compare(test, b, op->open, op->open_one), 0);
}

static void bad_jobs_spoil_no_others(struct kunit *test)
{
	const struct operation *op = test->param_value;
	struct burst *b = new_burst(test, op->seal);
	bool bits = op->seal & STREAMCRYPT_3GPP_BITS;

	b->packets[0].bearer = 32;
	b->packets[5].direction = 2;
	b->msgs[6].iv_len = SNOW_IV_SIZE;
	b->msgs[31].tag_len = 3;
	b->msgs[71].key_len = 16;
	/* A 32-bit length cannot hold too many bits. */
	if (bits && sizeof(size_t) == 4)
		b->msgs[JOBS - 1].key_len = 0;
	else
		b->msgs[JOBS - 1].len = bits ? (size_t)SZ_4G : SZ_512M;
	KUNIT_EXPECT_EQ(test, compare(test, b, op->seal, op->seal_one), 6);

	b->got[10].tag[0] ^= 1;
	b->got[73].tag[0] ^= 1;
	KUNIT_EXPECT_EQ(test, compare(test, b, op->open, op->open_one),
			op->seal == op->open ? 6 : 8);
}

static void unknown_operations(struct kunit *test)
{
	struct burst *b = new_burst(test, STREAMCRYPT_NEA4);

	KUNIT_EXPECT_EQ(test, compare(test, b, STREAMCRYPT_NCA4_OPEN + 1, NULL), JOBS);
	KUNIT_EXPECT_EQ(test, compare(test, b, STREAMCRYPT_3GPP_BITS << 1, NULL), JOBS);
	KUNIT_EXPECT_EQ(test, streamcrypt_3gpp_batch(STREAMCRYPT_NEA4, NULL, NULL, 0), 0);
}

static struct kunit_case burst_cases[] = {
	KUNIT_CASE_PARAM(good_jobs, operation_gen_params),
	KUNIT_CASE_PARAM(bad_jobs_spoil_no_others, operation_gen_params),
	KUNIT_CASE(unknown_operations),
	{}
};

static struct kunit_suite burst_suite = {
	.name = "3gpp_burst",
	.test_cases = burst_cases,
};

kunit_test_suites(&burst_suite);

MODULE_DESCRIPTION("KUnit tests for bursts of 3GPP packets");
MODULE_LICENSE("GPL");
