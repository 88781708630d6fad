// SPDX-License-Identifier: GPL-2.0-only
/* Twinkle's lines, with their keystream computed before their text arrives. */
#include <linux/unaligned.h>

#include "kunit/twinkle_common.h"

/* The widest batch, and one line more */
#define LINES	33

struct work {
	struct twinkle_ae_key key;
	struct twinkle_prepared_line prepared[LINES + 1];
	u64 versions[LINES];
	u8 plain[LINES * TWINKLE_MAX_LINE_SIZE], sealed[LINES * TWINKLE_MAX_LINE_SIZE];
	u8 tags[LINES * TWINKLE_MAX_TAG_SIZE];
	u8 out[2 * TWINKLE_MAX_LINE_SIZE], tag[2 * TWINKLE_MAX_TAG_SIZE];
	enum sc_level level;
	int err;
};

/* Sets the key of @v, and prepares its line. The outputs start as poison. */
static void prepare(struct kunit *test, struct work *w, enum twinkle_ae_variant variant,
		    const struct sc_vector *v)
{
	u64 version = get_unaligned_le64(v->iv + 8);

	KUNIT_ASSERT_EQ(test, twinkle_ae_setkey(&w->key, variant, v->key, v->key_len), 0);
	if (test->param_value)
		w->key.prf.level = level_of(test);
	twinkle_prepare_lines(&w->key, w->prepared, get_unaligned_le64(v->iv), &version, 1);
	memset(w->out, POISON, sizeof(w->out));
	memset(w->tag, POISON, sizeof(w->tag));
}

static void expect_refused(struct kunit *test, struct work *w, struct twinkle_prepared_line *line)
{
	memset(w->out, POISON, sizeof(w->out));
	memset(w->tag, POISON, sizeof(w->tag));
	KUNIT_EXPECT_EQ(test, twinkle_seal_prepared(line, w->out, w->tag, w->plain), -EINVAL);
	KUNIT_EXPECT_EQ(test, twinkle_open_prepared(line, w->out, w->tag, w->plain), -EINVAL);
	KUNIT_EXPECT_NULL(test, memchr_inv(w->out, POISON, sizeof(w->out)));
	KUNIT_EXPECT_NULL(test, memchr_inv(w->tag, POISON, sizeof(w->tag)));
}

static void expect_used_up(struct kunit *test, struct work *w)
{
	KUNIT_EXPECT_NULL(test, memchr_inv(w->prepared, 0, sizeof(*w->prepared)));
	expect_refused(test, w, w->prepared);
}

static void prepared_lines_match_the_vectors_once(struct kunit *test)
{
	struct work *w = zeros(test, sizeof(*w));

	for (int variant = 0; variant < ARRAY_SIZE(ae_vectors); variant++) {
		for_each_vector(v, ae_vectors[variant]) {
			const size_t len = v->plaintext_len;

			prepare(test, w, variant, v);
			KUNIT_EXPECT_EQ(test, twinkle_seal_prepared(w->prepared, w->out, w->tag,
								    v->plaintext), 0);
			KUNIT_EXPECT_TRUE(test, holds(w->out, sizeof(w->out), v->ciphertext, len));
			KUNIT_EXPECT_TRUE(test, holds(w->tag, sizeof(w->tag), v->tag, v->tag_len));
			expect_used_up(test, w);

			prepare(test, w, variant, v);
			KUNIT_EXPECT_EQ(test, twinkle_open_prepared(w->prepared, w->out, v->tag,
								    v->ciphertext), 0);
			KUNIT_EXPECT_TRUE(test, holds(w->out, sizeof(w->out), v->plaintext, len));
			expect_used_up(test, w);
		}
	}
}

static void a_forgery_gives_zeros_and_no_second_try(struct kunit *test)
{
	struct work *w = zeros(test, sizeof(*w));

	for (int variant = 0; variant < ARRAY_SIZE(ae_vectors); variant++) {
		const struct sc_vector *v = ae_vectors[variant].first;

		for (size_t i = 0; i < v->tag_len; i++) {
			prepare(test, w, variant, v);
			memcpy(w->tag, v->tag, v->tag_len);
			w->tag[i] ^= BIT(i % 8);
			KUNIT_EXPECT_EQ(test, twinkle_open_prepared(w->prepared, w->out, w->tag,
								    v->ciphertext), -EBADMSG);
			KUNIT_EXPECT_TRUE(test, holds(w->out, sizeof(w->out), w->plain,
						      v->plaintext_len));
			expect_used_up(test, w);
		}
	}
}

static void a_copy_is_refused(struct kunit *test)
{
	struct work *w = zeros(test, sizeof(*w));

	prepare(test, w, TWINKLE_512B, ae_vectors[TWINKLE_512B].first);
	w->prepared[1] = w->prepared[0];
	expect_refused(test, w, &w->prepared[1]);
	KUNIT_EXPECT_EQ(test, twinkle_seal_prepared(w->prepared, w->out, w->tag, w->plain), 0);
	expect_refused(test, w, &w->prepared[1]);
}

static void a_wiped_or_replaced_key_is_refused(struct kunit *test)
{
	const struct sc_vector *v = ae_vectors[TWINKLE_512B].first;
	struct work *w = zeros(test, sizeof(*w));

	prepare(test, w, TWINKLE_512B, v);
	fill(w->plain, v->key_len, 1);
	KUNIT_ASSERT_EQ(test, twinkle_ae_setkey(&w->key, TWINKLE_512B, w->plain, v->key_len), 0);
	expect_refused(test, w, w->prepared);
	expect_used_up(test, w);

	prepare(test, w, TWINKLE_512B, v);
	memzero_explicit(&w->key, sizeof(w->key));
	expect_refused(test, w, w->prepared);
	KUNIT_EXPECT_EQ(test, twinkle_open_lines(&w->key, w->out, w->tag, w->sealed, 0,
						 w->versions, 1, NULL), -EINVAL);

	/* Preparing with a wiped key must not leave an earlier result good, or make a new one. */
	prepare(test, w, TWINKLE_512B, v);
	memzero_explicit(&w->key, sizeof(w->key));
	twinkle_prepare_lines(&w->key, w->prepared, 0, w->versions, 1);
	expect_refused(test, w, w->prepared);
}

/* In place, last line first, and with the vector registers denied to every other line */
static void a_prepared_run_equals_a_sealed_one(struct kunit *test)
{
	struct work *w = zeros(test, sizeof(*w));

	for (int variant = 0; variant < ARRAY_SIZE(ae_vectors); variant++) {
		const struct sc_vector *v = ae_vectors[variant].first;
		const size_t len = v->plaintext_len;

		prepare(test, w, variant, v);
		fill(w->plain, sizeof(w->plain), variant);
		fill(w->versions, sizeof(w->versions), variant);
		twinkle_seal_lines(&w->key, w->sealed, w->tags, w->plain, 4096, w->versions, LINES);
		twinkle_prepare_lines(&w->key, w->prepared, 4096, w->versions, LINES);
		KUNIT_EXPECT_NULL(test, memchr_inv(&w->prepared[LINES], 0, sizeof(*w->prepared)));

		sc_test_veto_begin(0x55555555);
		for (size_t i = LINES; i--;) {
			u8 *line = w->plain + i * len;

			KUNIT_EXPECT_EQ(test, twinkle_seal_prepared(&w->prepared[i], line, w->tag,
								    line), 0);
			KUNIT_EXPECT_EQ(test, memcmp(w->tag, w->tags + i * v->tag_len,
						     v->tag_len), 0);
		}
		sc_test_veto_end();
		KUNIT_EXPECT_EQ(test, memcmp(w->plain, w->sealed, LINES * len), 0);
	}
}

static void change_key(void *ctx, int which)
{
	struct work *w = ctx;

	fill(w->plain, 224, which);
	w->err = twinkle_ae_setkey(&w->key, TWINKLE_512B, w->plain, 224);
	w->key.prf.level = w->level;
}

/* A refused forgery, so that no output may be left on the stack either */
static void forge(void *ctx)
{
	struct work *w = ctx;

	twinkle_prepare_lines(&w->key, w->prepared, 0, w->versions, 1);
	w->err = w->err ?: twinkle_open_prepared(w->prepared, w->out, w->tag, w->sealed);
}

static void no_secret_stays_on_the_stack(struct kunit *test)
{
	struct work *w = zeros(test, sizeof(*w));
	struct sc_test_secret_call call = { .prepare = change_key, .run = forge, .ctx = w };

	w->level = level_of(test);
	sc_test_expect_clean_stack(test, "preparing and opening a line", &call);
	KUNIT_EXPECT_EQ(test, w->err, -EBADMSG);
}

static struct kunit_case cases[] = {
	LEVEL_CASE(prepared_lines_match_the_vectors_once),
	LEVEL_CASE(a_forgery_gives_zeros_and_no_second_try),
	KUNIT_CASE(a_copy_is_refused),
	KUNIT_CASE(a_wiped_or_replaced_key_is_refused),
	LEVEL_CASE(a_prepared_run_equals_a_sealed_one),
	LEVEL_CASE(no_secret_stays_on_the_stack),
	{}
};

static struct kunit_suite suite = { .name = "twinkle_prepared", .test_cases = cases };
kunit_test_suite(suite);

MODULE_DESCRIPTION("KUnit tests of Twinkle's prepared lines");
MODULE_LICENSE("GPL");
