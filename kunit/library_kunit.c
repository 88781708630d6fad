// SPDX-License-Identifier: GPL-2.0-only
/* The library's calls for one stream or one message. */
#include <linux/sizes.h>
#include <linux/vmalloc.h>

#include "modes/simd.h"
#include "kunit/library.h"

#define LONG_LEN	(3 * SC_SECTION)

static void picks_the_best_level(struct kunit *test)
{
	for (size_t i = 0; i < ARRAY_SIZE(library_algs); i++) {
		const struct streamcrypt_alg *alg = library_algs[i];
		enum sc_level best = SC_LEVELS - 1;

		while (!level_runs(best) ||
		       (best == SC_AVX512 && !alg->no_zmm && sc_cpu_avoids_zmm()))
			best--;
		KUNIT_EXPECT_EQ_MSG(test, alg->level, best, "%s", alg->name);
	}
}

static void known_answer(struct kunit *test)
{
	const struct subject *s = test->param_value;
	const struct sc_vector *v = s->alg.kat;
	struct streamcrypt_msg msg = known_msg(test, v);

	KUNIT_ASSERT_EQ(test, run_single(&s->alg, &msg, false), 0);
	KUNIT_EXPECT_EQ(test, memcmp(msg.dst, v->ciphertext, msg.len), 0);
	KUNIT_EXPECT_EQ(test, memcmp(msg.tag, v->tag, msg.tag_len), 0);
	msg.src = msg.dst;
	KUNIT_ASSERT_EQ(test, run_single(&s->alg, &msg, true), 0);
	KUNIT_EXPECT_EQ(test, memcmp(msg.dst, v->plaintext, msg.len), 0);
	KUNIT_EXPECT_NULL(test, memchr_inv(msg.tag + msg.tag_len, POISON, STREAMCRYPT_TAG_SIZE));
}

/* With nothing to read or write, a caller need pass no buffers. */
static void null_buffers(struct kunit *test)
{
	const struct subject *s = test->param_value;
	struct streamcrypt_msg msg = known_msg(test, s->alg.kat);

	msg.aad = NULL;
	msg.src = NULL;
	msg.dst = NULL;
	msg.aad_len = 0;
	msg.len = 0;
	if (!msg.tag_len)
		msg.tag = NULL;
	KUNIT_ASSERT_EQ(test, run_single(&s->alg, &msg, false), 0);
	KUNIT_EXPECT_EQ(test, run_single(&s->generic, &msg, true), 0);
}

static void stream_continues(struct kunit *test)
{
	const struct subject *s = test->param_value;
	struct streamcrypt_msg msg = known_msg(test, s->alg.kat);
	u8 *plain = zalloc(test, LONG_LEN), *got = zalloc(test, LONG_LEN + 1);
	struct streamcrypt_stream stream;
	struct rnd_state rng;

	prandom_seed_state(&rng, test->param_index);
	prandom_bytes_state(&rng, plain, LONG_LEN);
	msg.src = plain;
	msg.dst = zalloc(test, LONG_LEN);
	msg.len = LONG_LEN;
	KUNIT_ASSERT_EQ(test, streamcrypt_encrypt(&s->generic, &msg), 0);

	/* Every first length up to two of the longest steps, and then any */
	for (unsigned int first = 0; first <= 65; first++) {
		unsigned int total = first % 16 ? 400 : LONG_LEN, len = first;

		memset(got, POISON, total + 1);
		sc_test_veto_begin(first % 2 ? prandom_u32_state(&rng) : 0);
		KUNIT_ASSERT_EQ(test, streamcrypt_init(&stream, &s->alg, msg.key, msg.key_len,
						       msg.iv, msg.iv_len), 0);
		for (unsigned int at = 0; at < total;) {
			const u8 *src = plain + at;

			if (sc_test_upto(&rng, 1))
				src = memcpy(got + at, src, len);
			KUNIT_ASSERT_EQ(test, streamcrypt_crypt(&stream, got + at, src, len), 0);
			at += len;
			KUNIT_ASSERT_EQ(test, got[at], POISON);
			len = sc_test_upto(&rng, sc_test_upto(&rng, 2) ? 70 : total);
			len = min(len, total - at);
		}
		KUNIT_ASSERT_EQ_MSG(test, memcmp(got, msg.dst, total), 0, "first %u", first);
	}
}

static void stream_ends(struct kunit *test)
{
	const struct subject *s = test->param_value;
	struct streamcrypt_msg msg = known_msg(test, s->alg.kat);
	struct streamcrypt_stream stream;

	KUNIT_ASSERT_EQ(test, streamcrypt_init(&stream, &s->alg, msg.key, msg.key_len,
					       msg.iv, msg.iv_len), 0);
	/* As if all but 32 bytes of the 2^64 bits had been drawn */
	stream.state.used = BIT_ULL(61) - 32;
	KUNIT_EXPECT_EQ(test, streamcrypt_crypt(&stream, msg.dst, msg.src, 33), -EINVAL);
	KUNIT_EXPECT_EQ(test, streamcrypt_crypt(&stream, msg.dst, msg.src, SIZE_MAX), -EINVAL);
	KUNIT_EXPECT_NULL(test, memchr_inv(msg.dst, POISON, 33));
	KUNIT_EXPECT_EQ(test, streamcrypt_crypt(&stream, msg.dst, msg.src, 32), 0);
	KUNIT_EXPECT_EQ(test, streamcrypt_crypt(&stream, msg.dst + 32, msg.src, 1), -EINVAL);

	streamcrypt_wipe(&stream);
	KUNIT_EXPECT_NULL(test, memchr_inv(&stream, 0, sizeof(stream)));
	KUNIT_EXPECT_EQ(test, streamcrypt_crypt(&stream, msg.dst + 32, msg.src, 1), -EINVAL);
	KUNIT_EXPECT_EQ(test, msg.dst[32], POISON);
}

static void bad_tag_leaves_zeros(struct kunit *test)
{
	const struct subject *s = test->param_value;
	const struct sc_vector *v = s->alg.kat;
	struct streamcrypt_msg msg = known_msg(test, v);

	for (size_t i = 0; i < v->tag_len; i++) {
		memcpy(msg.dst, v->ciphertext, msg.len);
		memcpy(msg.tag, v->tag, v->tag_len);
		msg.src = i % 2 ? msg.dst : v->ciphertext;
		msg.tag[i] ^= BIT(i % 8);
		KUNIT_ASSERT_EQ(test, streamcrypt_open(&s->alg, &msg), -EBADMSG);
		KUNIT_ASSERT_NULL(test, memchr_inv(msg.dst, 0, msg.len));
		msg.tag[i] ^= BIT(i % 8);
		KUNIT_ASSERT_EQ(test, memcmp(msg.tag, v->tag, v->tag_len), 0);
	}
}

static void expect_refused(struct kunit *test, const struct streamcrypt_msg *good,
			   size_t offset, size_t value)
{
	const struct subject *s = test->param_value;
	struct streamcrypt_msg msg = *good;

	*(size_t *)((u8 *)&msg + offset) = value;
	for (int decrypt = 0; decrypt < 2; decrypt++)
		KUNIT_ASSERT_EQ_MSG(test, run_single(&s->alg, &msg, decrypt), -EINVAL,
				    "with %zu at offset %zu", value, offset);
}

#define EXPECT_REFUSED(field, value) \
	expect_refused(test, &msg, offsetof(struct streamcrypt_msg, field), value)

static void partial_overlap(struct kunit *test)
{
	const struct subject *s = test->param_value;
	struct streamcrypt_msg msg = known_msg(test, s->alg.kat);
	u8 *room = zalloc(test, 3 * msg.len + 1), *src = room + msg.len;
	struct streamcrypt_stream stream;

	msg.src = src;
	if (msg.len) {
		EXPECT_REFUSED(dst, (size_t)(src + 1));
		EXPECT_REFUSED(dst, (size_t)(src + msg.len - 1));
		EXPECT_REFUSED(dst, (size_t)(room + 1));
	}
	if (!streamcrypt_init(&stream, &s->alg, msg.key, msg.key_len, msg.iv, msg.iv_len))
		KUNIT_EXPECT_EQ(test, streamcrypt_crypt(&stream, src + 1, src, 2), -EINVAL);
	KUNIT_EXPECT_NULL(test, memchr_inv(room, 0, 3 * msg.len));
	/* Buffers that only touch are fine. */
	msg.dst = room;
	KUNIT_EXPECT_EQ(test, run_single(&s->alg, &msg, false), 0);
	msg.dst = src + msg.len;
	KUNIT_EXPECT_EQ(test, run_single(&s->alg, &msg, false), 0);
}

static void bad_lengths(struct kunit *test)
{
	const struct subject *s = test->param_value;
	const struct streamcrypt_alg *alg = &s->alg;
	struct streamcrypt_msg msg = known_msg(test, alg->kat);
	struct streamcrypt_stream stream = {};

	for (size_t len = 0; len <= 65; len++) {
		if (len != STREAMCRYPT_KEY_SIZE) {
			EXPECT_REFUSED(key_len, len);
			KUNIT_EXPECT_EQ(test, streamcrypt_init(&stream, alg, msg.key, len, msg.iv,
							       msg.iv_len), -EINVAL);
		}
		if (len != msg.iv_len) {
			EXPECT_REFUSED(iv_len, len);
			KUNIT_EXPECT_EQ(test, streamcrypt_init(&stream, alg, msg.key, msg.key_len,
							       msg.iv, len), -EINVAL);
		}
		if (is_3gpp(alg) ? len < 4 || len > 16 : len != msg.tag_len)
			EXPECT_REFUSED(tag_len, len);
	}
	if (!has_text(alg))
		EXPECT_REFUSED(len, 1);
	if (is_3gpp(alg)) {
		EXPECT_REFUSED(len, SZ_512M);
		EXPECT_REFUSED(aad_len, SZ_512M);
	}
	if (BITS_PER_LONG == 64) {
		EXPECT_REFUSED(len, SIZE_MAX / 8 + 2);
		EXPECT_REFUSED(len, SIZE_MAX);
		EXPECT_REFUSED(aad_len, SIZE_MAX / 8 + 1);
	}

	/* Neither kind of algorithm may be taken for the other. */
	if (is_aead(alg)) {
		KUNIT_EXPECT_EQ(test, streamcrypt_encrypt(alg, &msg), -EINVAL);
		KUNIT_EXPECT_EQ(test, streamcrypt_init(&stream, alg, msg.key, msg.key_len, msg.iv,
						       msg.iv_len), -EINVAL);
	} else {
		EXPECT_REFUSED(aad_len, 1);
		KUNIT_EXPECT_EQ(test, streamcrypt_seal(alg, &msg), -EINVAL);
		KUNIT_EXPECT_EQ(test, streamcrypt_open(alg, &msg), -EINVAL);
	}
	KUNIT_EXPECT_NULL(test, memchr_inv(msg.dst, POISON, msg.len + 2 * STREAMCRYPT_TAG_SIZE));
	KUNIT_EXPECT_NULL(test, memchr_inv(&stream, 0, sizeof(stream)));
}

/* Unlike a scatterlist, a flat destination can be guarded on every architecture. */
static void guard_pages(struct kunit *test)
{
	const struct subject *s = test->param_value;
	struct streamcrypt_msg want = known_msg(test, s->alg.kat), msg = want;
	const u8 *data = has_text(&s->alg) ? want.src : want.aad;
	u8 *page = vmalloc(PAGE_SIZE);

	test->priv = page;
	KUNIT_ASSERT_NOT_NULL(test, page);
	msg.tag = zalloc(test, STREAMCRYPT_TAG_SIZE);
	want.aad_len = 0;
	msg.aad_len = 0;
	for (size_t len = 1; len <= 256; len += len < 66 ? 1 : 19) {
		u8 *at[] = { page, page + PAGE_SIZE - len };

		*(has_text(&s->alg) ? &want.len : &want.aad_len) = len;
		want.aad = data;
		KUNIT_ASSERT_EQ(test, run_single(&s->generic, &want, false), 0);
		for (int i = 0; i < 2; i++) {
			msg.dst = memcpy(at[i], data, len);
			msg.src = msg.dst;
			msg.aad = msg.dst;
			msg.len = want.len;
			msg.aad_len = want.aad_len;
			KUNIT_ASSERT_EQ(test, run_single(&s->alg, &msg, false), 0);
			KUNIT_ASSERT_EQ(test, memcmp(msg.dst, want.dst, msg.len), 0);
			KUNIT_ASSERT_EQ(test, memcmp(msg.tag, want.tag, msg.tag_len), 0);
			KUNIT_ASSERT_EQ(test, run_single(&s->alg, &msg, true), 0);
			KUNIT_ASSERT_EQ(test, memcmp(at[i], data, len), 0);
		}
	}
}

struct stream_probe {
	const struct streamcrypt_alg *alg;
	struct streamcrypt_stream stream;
	u8 key[STREAMCRYPT_KEY_SIZE], text[100];
	int err;
};

static void start_stream(void *ctx)
{
	struct stream_probe *p = ctx;

	p->err |= streamcrypt_init(&p->stream, p->alg, p->key, sizeof(p->key), p->alg->kat->iv,
				   p->alg->kat->iv_len);
}

static void use_stream(void *ctx)
{
	struct stream_probe *p = ctx;

	p->err |= streamcrypt_crypt(&p->stream, p->text, p->text, sizeof(p->text));
}

static void prepare_stream(void *ctx, int which)
{
	struct stream_probe *p = ctx;

	memset(p->key, which ? 0x5a : 0xc3, sizeof(p->key));
	memset(p->text, 0, sizeof(p->text));
	start_stream(p);
	use_stream(p);
}

static void stream_wipes_stack(struct kunit *test)
{
	const struct subject *s = test->param_value;
	struct stream_probe *p = zalloc(test, sizeof(*p));
	struct sc_test_secret_call call = { prepare_stream, start_stream, p };

	p->alg = &s->alg;
	sc_test_expect_clean_stack(test, "streamcrypt_init()", &call);
	call.run = use_stream;
	sc_test_expect_clean_stack(test, "streamcrypt_crypt()", &call);
	KUNIT_EXPECT_EQ(test, p->err, 0);
}

static void library_exit(struct kunit *test)
{
	sc_test_veto_end();
	vfree(test->priv);
	test->priv = NULL;
}

static struct kunit_case library_cases[] = {
	KUNIT_CASE(picks_the_best_level),
	KUNIT_CASE_PARAM(known_answer, every_alg),
	KUNIT_CASE_PARAM(null_buffers, every_alg),
	KUNIT_CASE_PARAM(stream_continues, bare_algs),
	KUNIT_CASE_PARAM(stream_ends, bare_algs),
	KUNIT_CASE_PARAM(bad_tag_leaves_zeros, aead_algs),
	KUNIT_CASE_PARAM(bad_lengths, every_alg),
	KUNIT_CASE_PARAM(partial_overlap, every_alg),
	KUNIT_CASE_PARAM(guard_pages, every_alg),
	KUNIT_CASE_PARAM(stream_wipes_stack, bare_algs),
	{}
};

static struct kunit_suite library_suite = {
	.name = "library",
	.exit = library_exit,
	.test_cases = library_cases,
};

kunit_test_suites(&library_suite);

MODULE_DESCRIPTION("KUnit tests for the streamcrypt library");
MODULE_LICENSE("GPL");
