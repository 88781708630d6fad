// SPDX-License-Identifier: GPL-2.0-only
/* checkpatch-ignore: COMPLEX_MACRO MACRO_ARG_UNUSED */
/* targets: uml x86_64* arm64* i386 debug */
/* Bochs gets GFNI wrong, so the -avx512 drivers fail their self-test there. */

/* LowMC's library calls against the plain cipher; its sampler; xts() and cmac(). */
#include <crypto/hash.h>
#include <linux/scatterlist.h>
#include <linux/timer.h>

#include "core/scratch.h"
#include "kunit/template.h"
#include "vectors/cmac-lowmc-128-3-287.gen.h"
#include "vectors/lowmc-sampled.gen.h"
#include "vectors/xts-lowmc-128-3-287.gen.h"

/* kbuild cannot link one object into two modules. */
#include "generic/lowmc/grain.c"
/* Built in, the test links to the family's own copy of this one. */
#ifdef MODULE
#include "generic/lowmc/matrix.c"
#endif
#include "generic/lowmc/plain.c"

/* Enough for the widest kernel, then the next */
#define MAX_BLOCKS	131

#define EXPECT_SAME(test, a, b, len, ...) \
	KUNIT_EXPECT_EQ_MSG(test, memcmp(a, b, len), 0, __VA_ARGS__)

struct work {
	struct lowmc_key key;
	struct lowmc_grain grain;
	u8 raw[LOWMC_MAX_BYTES];
	u8 text[MAX_BLOCKS * LOWMC_MAX_BYTES];
	u8 expected[MAX_BLOCKS * LOWMC_MAX_BYTES];
	u8 out[MAX_BLOCKS * LOWMC_MAX_BYTES];
};

static int make_work(struct kunit *test)
{
	struct work *w = kunit_kzalloc(test, sizeof(*w), GFP_KERNEL);
	struct rnd_state rng;

	if (!w)
		return -ENOMEM;
	prandom_seed_state(&rng, 7);
	prandom_bytes_state(&rng, w->raw, sizeof(w->raw));
	prandom_bytes_state(&rng, w->text, sizeof(w->text));
	test->priv = w;
	return 0;
}

/* The product by its definition, so that the reference shares no fast code */
static void mul_by_rows(u8 *sum, const u8 *matrix, const u8 *x,
			unsigned int bytes, unsigned int panels)
{
	for (unsigned int row = 0; row < 32 * panels; row++) {
		const u8 *entry = matrix + row / 32 * 32 * bytes + row % 32;
		u8 masked = 0;

		for (unsigned int i = 0; i < bytes; i++)
			masked ^= entry[32 * i] & x[i];
		sum[row / 8] ^= (hweight8(masked) & 1) << (7 - row % 8);
	}
}

static void compare_with_plain(struct kunit *test, const struct lowmc_instance *inst)
{
	const unsigned int bytes = inst->n / 8, count = inst->sliced ? MAX_BLOCKS : 2;
	struct work *w = test->priv;
	struct lowmc_plain *plain;

	KUNIT_ASSERT_EQ(test, lowmc_setkey(&w->key, inst, w->raw, bytes), 0);
	lowmc_encrypt(&w->key, w->out, w->text, count);

	plain = kvmalloc(sizeof(*plain) + lowmc_plain_size(inst->n, inst->r), GFP_KERNEL);
	KUNIT_ASSERT_NOT_NULL(test, plain);
	lowmc_plain_draw(plain, inst->n, inst->s, inst->r, lowmc_grain_start(&w->grain));
	/* The plain cipher is slow, so sample both ends and the middle. */
	for (unsigned int i = 0; i < count; i += DIV_ROUND_UP(count - 1, 5)) {
		lowmc_plain_encrypt(plain, w->raw, w->expected, w->text + i * bytes,
				    mul_by_rows);
		EXPECT_SAME(test, w->out + i * bytes, w->expected, bytes,
			    "%u-%u-%u, block %u", inst->n, inst->s, inst->r, i);
	}
	kvfree(plain);

	lowmc_decrypt(&w->key, w->out, w->out, count);
	EXPECT_SAME(test, w->out, w->text, count * bytes, "%u-%u-%u, decrypting",
		    inst->n, inst->s, inst->r);
}

static void equals_plain_cipher(struct kunit *test)
{
#define INSTANCE(n, s, r, d) &lowmc_##n##_##s##_##r,
	static const struct lowmc_instance *const all[] = { LOWMC_INSTANCES(INSTANCE) };

	/* An emulator takes seconds to draw any of the others. */
	for (size_t i = 0; i < ARRAY_SIZE(all); i++) {
		if (all[i] == &lowmc_128_30_20 || IS_ENABLED(CONFIG_UML))
			compare_with_plain(test, all[i]);
		cond_resched();
	}
}

static void wrong_key_length_writes_nothing(struct kunit *test)
{
	struct work *w = test->priv;

	for (size_t len = 0; len <= 65; len++)
		if (len != 24)
			KUNIT_EXPECT_EQ(test, lowmc_setkey(&w->key, &lowmc_192_3_413, w->text, len),
					-EINVAL);
	KUNIT_EXPECT_NULL(test, memchr_inv(&w->key, 0, sizeof(w->key)));
}

/* Built in, the library is there although nothing registers in FIPS mode. */
static void no_key_is_taken_in_fips_mode(struct kunit *test)
{
#ifdef CONFIG_CRYPTO_FIPS
	struct work *w = test->priv;

	fips_enabled = 1;
	KUNIT_EXPECT_EQ(test, lowmc_setkey(&w->key, &lowmc_128_3_287, w->raw, 16), -EPERM);
	fips_enabled = 0;
	KUNIT_EXPECT_NULL(test, memchr_inv(&w->key, 0, sizeof(w->key)));
#else
	kunit_skip(test, "this kernel has no FIPS mode");
#endif
}

/* Encrypts a block with a fresh instance, checks the way back, and frees it. */
static void use_sampled(struct kunit *test, struct lowmc_instance *inst,
			const u8 *raw, u8 *dst, const u8 *src)
{
	struct work *w = test->priv;
	u8 back[LOWMC_MAX_BYTES];

	KUNIT_ASSERT_NOT_ERR_OR_NULL(test, inst);
	KUNIT_ASSERT_EQ(test, lowmc_setkey(&w->key, inst, raw, inst->n / 8), 0);
	lowmc_encrypt(&w->key, dst, src, 1);
	lowmc_decrypt(&w->key, back, dst, 1);
	EXPECT_SAME(test, back, src, inst->n / 8, "%u-%u-%u", inst->n, inst->s, inst->r);
	lowmc_free(inst);
}

static void sampler_known_answers(struct kunit *test)
{
	/* In the order of vectors/lowmc-sampled.json */
	static const struct { unsigned int n, s, r, bits_used; } shapes[] = {
		{ 128, 30, 20, 350600 }, { 128, 3, 182, 377557 }, { 256, 3, 363, 1305777 },
	};
	struct work *w = test->priv;

	BUILD_BUG_ON(ARRAY_SIZE(shapes) != ARRAY_SIZE(lowmc_sampled_vectors));
	for (size_t i = 0; i < ARRAY_SIZE(shapes); i++) {
		const struct sc_vector *v = &lowmc_sampled_vectors[i];
		struct lowmc_bits *bits = lowmc_grain_start(&w->grain);

		use_sampled(test, lowmc_sample(shapes[i].n, shapes[i].s, shapes[i].r, bits),
			    v->key, w->out, v->plaintext);
		EXPECT_SAME(test, w->out, v->ciphertext, v->ciphertext_len, "vector %zu", i);
		KUNIT_EXPECT_EQ(test, bits->used, shapes[i].bits_used);
	}
}

/* The largest key that there is room for, and the fewest rounds */
static void sampler_extremes(struct kunit *test)
{
	struct work *w = test->priv;
	struct lowmc_bits *bits = lowmc_grain_start(&w->grain);

	use_sampled(test, lowmc_sample(256, 30, 100, bits), w->raw, w->out, w->text);
	use_sampled(test, lowmc_sample(256, 3, 1000, bits), w->raw, w->out, w->text);
	use_sampled(test, lowmc_sample(128, 3, 1, bits), w->raw, w->out, w->text);
}

static void sampler_default_bits_are_fresh(struct kunit *test)
{
	struct work *w = test->priv;

	use_sampled(test, lowmc_sample(192, 9, 8, NULL), w->raw, w->out, w->text);
	use_sampled(test, lowmc_sample(192, 9, 8, NULL), w->raw, w->expected, w->text);
	KUNIT_EXPECT_NE(test, memcmp(w->out, w->expected, 24), 0);
}

static u64 only_zeros(struct lowmc_bits *bits)
{
	return 0;
}

static u64 only_ones(struct lowmc_bits *bits)
{
	return U64_MAX;
}

static void sampler_refusals(struct kunit *test)
{
	static const unsigned int bad[][3] = {
		{ 0, 3, 10 }, { 160, 3, 10 }, { 320, 3, 10 }, { 128, 0, 10 }, { 128, 4, 10 },
		{ 128, 33, 10 }, { 128, 3, 0 }, { 128, 3, 1001 }, { 128, 30, 101 },
		{ 128, 3, UINT_MAX / 3 + 1 },
	};
	struct lowmc_bits zeros = { .next = only_zeros }, ones = { .next = only_ones };

	for (size_t i = 0; i < ARRAY_SIZE(bad); i++)
		KUNIT_EXPECT_EQ_MSG(test, PTR_ERR(lowmc_sample(bad[i][0], bad[i][1],
							       bad[i][2], NULL)),
				    -EINVAL, "case %zu", i);
	KUNIT_EXPECT_EQ(test, PTR_ERR(lowmc_sample(128, 3, 2, &zeros)), -ENODATA);
	KUNIT_EXPECT_EQ(test, PTR_ERR(lowmc_sample(128, 3, 2, &ones)), -ENODATA);
}

static void xts_known_answer(struct kunit *test)
{
	const struct sc_vector *v = &xts_lowmc_128_3_287_kat;
	struct crypto_skcipher *tfm = crypto_alloc_skcipher("xts(lowmc_128_3_287)", 0,
							    CRYPTO_ALG_ASYNC);
	struct skcipher_request *req;
	struct work *w = test->priv;
	struct scatterlist sg;

	KUNIT_ASSERT_NOT_ERR_OR_NULL(test, tfm);
	KUNIT_EXPECT_EQ(test, crypto_skcipher_setkey(tfm, v->key, v->key_len), 0);
	req = skcipher_request_alloc(tfm, GFP_KERNEL);
	KUNIT_EXPECT_NOT_NULL(test, req);
	memcpy(w->out, v->plaintext, v->plaintext_len);
	sg_init_one(&sg, w->out, v->plaintext_len);
	for (int decrypt = 0; req && decrypt < 2; decrypt++) {
		memcpy(w->raw, v->iv, v->iv_len);
		skcipher_request_set_callback(req, 0, NULL, NULL);
		skcipher_request_set_crypt(req, &sg, &sg, v->plaintext_len, w->raw);
		KUNIT_EXPECT_EQ(test, decrypt ? crypto_skcipher_decrypt(req) :
						crypto_skcipher_encrypt(req), 0);
		EXPECT_SAME(test, w->out, decrypt ? v->plaintext : v->ciphertext,
			    v->plaintext_len, "direction %d", decrypt);
	}
	skcipher_request_free(req);
	crypto_free_skcipher(tfm);
}

/* cmac() reaches each driver of the bare cipher by its name. */
static void cmac_known_answer(struct kunit *test)
{
	const struct sc_vector *v = &cmac_lowmc_128_3_287_kat;
	static const enum sc_level levels[] = { SC_GENERIC, SC_AVX2, SC_AVX512, SC_NEON };
	struct work *w = test->priv;

	for (size_t i = 0; i < ARRAY_SIZE(levels); i++) {
		struct crypto_shash *tfm;
		char name[48];

		if (sc_test_cpu_lacks(levels[i], false))
			continue;
		snprintf(name, sizeof(name), "cmac(lowmc_128_3_287-%s)", sc_level_name(levels[i]));
		tfm = crypto_alloc_shash(name, 0, 0);
		KUNIT_ASSERT_NOT_ERR_OR_NULL_MSG(test, tfm, "%s", name);
		KUNIT_EXPECT_EQ(test, crypto_shash_setkey(tfm, w->text, 24), -EINVAL);
		KUNIT_EXPECT_EQ(test, crypto_shash_setkey(tfm, v->key, v->key_len), 0);
		memset(w->out, 0, v->tag_len);
		KUNIT_EXPECT_EQ(test, crypto_shash_tfm_digest(tfm, v->plaintext,
							      v->plaintext_len, w->out), 0);
		EXPECT_SAME(test, w->out, v->tag, v->tag_len, "%s", name);
		crypto_free_shash(tfm);
	}
}

#define INTERRUPTIONS	20
#define FEW_BLOCKS	8

struct intruder {
	struct timer_list timer;
	const struct work *w;
	unsigned int runs, wrong;
	struct completion done;
};

/* Other blocks than the task's, so that shared scratch memory would show */
static void intrude(struct timer_list *timer)
{
	struct intruder *in = container_of(timer, struct intruder, timer);
	u8 out[16 * FEW_BLOCKS];

	lowmc_decrypt(&in->w->key, out, in->w->expected, FEW_BLOCKS);
	in->wrong += !!memcmp(out, in->w->text, sizeof(out));
	if (++in->runs < INTERRUPTIONS)
		mod_timer(timer, jiffies + 1);
	else
		complete(&in->done);
}

static void interrupted_by_softirqs(struct kunit *test)
{
	struct intruder *in = kunit_kzalloc(test, sizeof(*in), GFP_KERNEL);
	struct work *w = test->priv;
	unsigned int wrong = 0;

	KUNIT_ASSERT_NOT_NULL(test, in);
	KUNIT_ASSERT_EQ(test, lowmc_setkey(&w->key, &lowmc_128_3_287, w->raw, 16), 0);
	lowmc_encrypt(&w->key, w->expected, w->text, MAX_BLOCKS);

	in->w = w;
	init_completion(&in->done);
	timer_setup(&in->timer, intrude, TIMER_PINNED);
	migrate_disable();
	mod_timer(&in->timer, jiffies + 1);
	while (!try_wait_for_completion(&in->done)) {
		lowmc_encrypt(&w->key, w->out, w->text, MAX_BLOCKS);
		wrong += !!memcmp(w->out, w->expected, 16 * MAX_BLOCKS);
		cond_resched();
	}
	migrate_enable();
	KUNIT_EXPECT_EQ(test, wrong, 0);
	KUNIT_EXPECT_EQ(test, in->wrong, 0);

	/* Unmasking softirqs here would draw a warning, which fails the run. */
	local_irq_disable();
	lowmc_decrypt(&w->key, w->out, w->expected, FEW_BLOCKS);
	local_irq_enable();
	EXPECT_SAME(test, w->out, w->text, 16 * FEW_BLOCKS, "with interrupts off");
}

static void scratch_has_one_holder(struct kunit *test)
{
	struct sc_scratch __percpu *scratch = sc_scratch_alloc(100);

	KUNIT_ASSERT_TRUE(test, !!scratch);
	for (int i = 0; i < 2; i++) {
		void *first = sc_scratch_get(scratch);
		void *second = sc_scratch_get(scratch);
		bool masked = softirq_count();

		if (second)
			sc_scratch_put(scratch);
		if (first)
			sc_scratch_put(scratch);
		KUNIT_EXPECT_TRUE(test, first && IS_ALIGNED((unsigned long)first, 64));
		KUNIT_EXPECT_NULL(test, second);
		KUNIT_EXPECT_EQ(test, masked, !IS_ENABLED(CONFIG_PREEMPT_RT));
		KUNIT_EXPECT_EQ(test, softirq_count(), 0);
	}
	free_percpu(scratch);
}

static struct kunit_case lowmc_library_cases[] = {
	KUNIT_CASE(equals_plain_cipher),
	KUNIT_CASE(wrong_key_length_writes_nothing),
	KUNIT_CASE(no_key_is_taken_in_fips_mode),
	KUNIT_CASE(sampler_known_answers),
	KUNIT_CASE(sampler_extremes),
	KUNIT_CASE(sampler_default_bits_are_fresh),
	KUNIT_CASE(sampler_refusals),
	KUNIT_CASE(xts_known_answer),
	KUNIT_CASE(cmac_known_answer),
	KUNIT_CASE(interrupted_by_softirqs),
	KUNIT_CASE(scratch_has_one_holder),
	{}
};

static struct kunit_suite lowmc_library = {
	.name = "lowmc_library",
	.init = make_work,
	.test_cases = lowmc_library_cases,
};

kunit_test_suites(&lowmc_library);

MODULE_DESCRIPTION("KUnit tests for the LowMC library calls");
MODULE_LICENSE("GPL");
