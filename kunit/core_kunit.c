// SPDX-License-Identifier: GPL-2.0-only
/* What no honest driver shows: failed self-tests and registration, and the choice of code. */
#include <linux/kmsg_dump.h>

#include "core/stream.h"
#include "kunit/library.h"

#define NAME	"streamcrypt_faulty"

/* LOL-MINI under another name, with the generic code at every level that runs */
static struct streamcrypt_alg alg, sound;
static struct sc_stream_cipher cipher;
static struct sc_code code;
static sc_crypt_fn *generic;
static struct streamcrypt_alg *const algs[] = { &sound, &alg };
static unsigned int setups, teardowns;

static int setup(void)
{
	setups++;
	return 0;
}

static void teardown(void)
{
	teardowns++;
}

static struct sc_module faulty_module = {
	.family = { algs, ARRAY_SIZE(algs), setup, .teardown = teardown, .needs_vaes = true },
	.owner = THIS_MODULE,
	.name = KBUILD_MODNAME,
};

static void wrong_at_the_end(struct sc_progress *p, u8 *dst, const u8 *src, size_t len)
{
	generic(p, dst, src, len);
	if (len)
		dst[len - 1] ^= 1;
}

static void wrong_in_pieces(struct sc_progress *p, u8 *dst, const u8 *src, size_t len)
{
	(p->flags & SC_START ? generic : wrong_at_the_end)(p, dst, src, len);
}

static void wrong_when_opening(struct sc_progress *p, u8 *dst, const u8 *src, size_t len)
{
	(p->flags & SC_DECRYPT ? wrong_at_the_end : generic)(p, dst, src, len);
}

/* Two messages, one after the other */
static void right_batch(const struct sc_batched *batch, size_t len, unsigned long flags)
{
	sc_crypt_fn *bare = sc_code_of(&streamcrypt_lolmini)->crypt[SC_GENERIC];

	for (int i = 0; i < 2; i++) {
		struct sc_progress p = { batch[i].stream, flags };

		(len ? generic : bare)(&p, batch[i].dst, batch[i].src, len);
	}
}

static unsigned long wrong_flags;

/* Spoils the second message, in calls that have exactly @wrong_flags. */
static void wrong_batch(const struct sc_batched *batch, size_t len, unsigned long flags)
{
	right_batch(batch, len, flags);
	if (len && flags == wrong_flags)
		batch[1].dst[len - 1] ^= 1;
}

static void copy_algorithm(const struct streamcrypt_alg *real)
{
	cipher = *(const struct sc_stream_cipher *)real->cipher;
	generic = cipher.code->crypt[SC_GENERIC];
	code = (struct sc_code){ cipher.code->state_size, cipher.code->step, { generic } };
	cipher.code = &code;
	alg = *real;
	alg.name = NAME;
	alg.cipher = &cipher;
	sound = streamcrypt_lolmini;
	sound.name = "streamcrypt_sound";
}

static bool registered(const char *name)
{
	return crypto_has_alg(name, 0, CRYPTO_NOLOAD);
}

static unsigned int log_lines_with(const char *text)
{
	struct kmsg_dump_iter iter;
	unsigned int count = 0;
	char line[160];
	size_t len;

	kmsg_dump_rewind(&iter);
	iter.cur_seq = max_t(s64, iter.next_seq - 20, iter.cur_seq);
	while (kmsg_dump_get_line(&iter, false, line, sizeof(line), &len))
		count += !!strnstr(line, text, len);
	return count;
}

static enum sc_level simd_level(struct kunit *test)
{
	for (enum sc_level level = SC_GENERIC + 1; level < SC_LEVELS; level++)
		if (!sc_test_cpu_lacks(level, true))
			return level;
	kunit_skip(test, "the CPU runs only generic drivers");
	return SC_GENERIC;
}

/* Starts @real's copy with one more level, whose code is @crypt or else generic, and @run. */
static void expect_driver(struct kunit *test, const struct streamcrypt_alg *real,
			  sc_crypt_fn *crypt, sc_batch_fn *run, bool kept)
{
	enum sc_level level = simd_level(test);
	const struct sc_batch_code batch = { sc_build(level), 2, run };
	char name[CRYPTO_MAX_ALG_NAME];

	sprintf(name, NAME "-%s", sc_level_name(level));
	copy_algorithm(real);
	code.crypt[level] = crypt ?: generic;
	code.crypt[sc_build(level)] = crypt ?: generic;
	code.batches = &batch;
	code.batch_count = !!run;
	KUNIT_ASSERT_EQ(test, sc_module_start(&faulty_module), 0);
	KUNIT_EXPECT_EQ(test, registered(name), kept);
	KUNIT_EXPECT_TRUE(test, registered(NAME "-generic"));
	KUNIT_EXPECT_EQ_MSG(test, alg.level, kept ? level : SC_GENERIC, "for the library");
	if (!kept)
		KUNIT_EXPECT_GE(test, log_lines_with(strcat(name, " failed its self-test")), 1);
	sc_module_stop(&faulty_module);
	KUNIT_EXPECT_FALSE(test, registered(NAME));
}

static void wrong_driver_is_left_out(struct kunit *test)
{
	expect_driver(test, &streamcrypt_lolmini, NULL, NULL, true);
	expect_driver(test, &streamcrypt_lolmini, wrong_at_the_end, NULL, false);
	expect_driver(test, &streamcrypt_lolmini, wrong_in_pieces, NULL, false);
	expect_driver(test, &streamcrypt_lolmini_gcm, wrong_when_opening, NULL, false);
}

static void wrong_batch_is_left_out(struct kunit *test)
{
	expect_driver(test, &streamcrypt_lolmini, NULL, right_batch, true);
	wrong_flags = SC_WHOLE;
	expect_driver(test, &streamcrypt_lolmini, NULL, wrong_batch, false);
	wrong_flags = 0;
	expect_driver(test, &streamcrypt_lolmini, NULL, wrong_batch, false);
}

static void batch_that_cannot_open_is_left_out(struct kunit *test)
{
	expect_driver(test, &streamcrypt_lolmini_gcm, NULL, right_batch, true);
	wrong_flags = SC_DECRYPT;
	expect_driver(test, &streamcrypt_lolmini_gcm, NULL, wrong_batch, false);
}

/* Built in, the library outlives a failed start. */
static void expect_failure(struct kunit *test, int err)
{
	struct streamcrypt_job *jobs = zalloc(test, 2 * sizeof(*jobs));
	const struct sc_vector *v = sound.kat;
	struct streamcrypt_stream stream;
	u8 text[16] = {};

	jobs[0].msg = (struct streamcrypt_msg){
		.key = v->key, .key_len = v->key_len, .iv = v->iv, .iv_len = v->iv_len,
		.dst = text, .src = text, .len = sizeof(text),
	};
	jobs[1] = jobs[0];
	setups = 0;
	teardowns = 0;
	KUNIT_ASSERT_EQ(test, sc_module_start(&faulty_module), err);
	KUNIT_EXPECT_TRUE(test, setups == 1 && teardowns == 1);
	KUNIT_EXPECT_FALSE(test, registered(NAME));
	KUNIT_EXPECT_FALSE(test, registered(sound.name));

	KUNIT_EXPECT_EQ(test, streamcrypt_encrypt(&sound, &jobs[0].msg), -EPERM);
	KUNIT_EXPECT_EQ(test, streamcrypt_encrypt_batch(&sound, jobs, 2), 2);
	KUNIT_EXPECT_EQ(test, jobs[1].status, -EPERM);
	KUNIT_EXPECT_EQ(test, streamcrypt_init(&stream, &sound, v->key, v->key_len, v->iv,
					       v->iv_len), -EPERM);
	KUNIT_EXPECT_NULL(test, memchr_inv(text, 0, sizeof(text)));
}

/* Every driver falls back to the generic code, so none may stay. */
static void wrong_generic_tag_fails_the_module(struct kunit *test)
{
	struct sc_vector kat = *streamcrypt_lolmini_gcm.kat;
	u8 tag[STREAMCRYPT_TAG_SIZE];

	kat.tag = memcpy(tag, kat.tag, sizeof(tag));
	tag[sizeof(tag) - 1] ^= 1;
	copy_algorithm(&streamcrypt_lolmini_gcm);
	alg.kat = &kat;
	expect_failure(test, -ELIBBAD);
}

/* The drivers before the clash have only just been given to the manager's threads. */
static void name_clash_fails_the_module(struct kunit *test)
{
	for (unsigned int i = 0; i < sc_test_trials(20); i++) {
		copy_algorithm(&streamcrypt_lolmini);
		/* Linux 6.1 lets a driver replace its namesake, but refuses this. */
		alg.name = "lolmini-generic";
		expect_failure(test, -EEXIST);
	}
	KUNIT_EXPECT_TRUE(test, registered("lolmini-generic"));
}

static size_t calls, wide_bytes;

static void count_wide(const struct sc_batched *batch, size_t len, unsigned long flags)
{
	wide_bytes += 8 * len;
}

static void idle_batch(const struct sc_batched *batch, size_t len, unsigned long flags)
{
}

/* Eight sectors are too much for one SIMD section, but are still fastest eight at a time. */
static void sectors_stay_in_the_widest_batch(struct kunit *test)
{
	enum sc_level level = simd_level(test);
	const struct sc_batch_code batches[] = {
		{ sc_build(level), 4, idle_batch }, { sc_build(level), 8, count_wide },
	};
	struct streamcrypt_job *jobs = zalloc(test, 16 * sizeof(*jobs));
	u8 *text = zalloc(test, SC_PIECE);

	copy_algorithm(&streamcrypt_lolmini);
	alg.level = level;
	code.crypt[sc_build(level)] = generic;
	code.batches = batches;
	code.batch_count = ARRAY_SIZE(batches);
	for (int i = 0; i < 16; i++) {
		jobs[i].msg = vector_msg(alg.kat, text);
		jobs[i].msg.src = text;
		jobs[i].msg.len = SC_PIECE;
	}
	wide_bytes = 0;
	KUNIT_EXPECT_EQ(test, streamcrypt_encrypt_batch(&alg, jobs, 16), 0);
	KUNIT_EXPECT_EQ(test, wide_bytes, 16 * SC_PIECE);
}

static void count_call(struct sc_progress *p, u8 *dst, const u8 *src, size_t len)
{
	calls++;
	generic(p, dst, src, len);
}

static void contiguous_message_is_one_call(struct kunit *test)
{
	static const struct streamcrypt_alg *const real[] = {
		&streamcrypt_lolmini_gcm, &streamcrypt_lolmini_nmh, &streamcrypt_loldouble_x4_gcm,
	};

	for (int i = 0; i < ARRAY_SIZE(real); i++) {
		struct streamcrypt_msg msg = known_msg(test, real[i]->kat);

		copy_algorithm(real[i]);
		alg.level = SC_GENERIC;
		code.crypt[SC_GENERIC] = count_call;
		calls = 0;
		KUNIT_EXPECT_EQ(test, streamcrypt_seal(&alg, &msg), 0);
		KUNIT_EXPECT_EQ_MSG(test, calls, 1, "%s", real[i]->name);
	}
}

/* Built in, the library is there although nothing registers in FIPS mode. */
static void library_refuses_in_fips_mode(struct kunit *test)
{
#ifdef CONFIG_CRYPTO_FIPS
	struct streamcrypt_msg msg = known_msg(test, streamcrypt_lolmini_gcm.kat);
	int err;

	fips_enabled = 1;
	err = streamcrypt_seal(&streamcrypt_lolmini_gcm, &msg);
	fips_enabled = 0;
	KUNIT_EXPECT_EQ(test, err, -EPERM);
	KUNIT_EXPECT_NULL(test, memchr_inv(msg.dst, POISON, msg.len + msg.tag_len));
	KUNIT_EXPECT_EQ(test, streamcrypt_seal(&streamcrypt_lolmini_gcm, &msg), 0);
#else
	kunit_skip(test, "this kernel has no FIPS mode");
#endif
}

static void zmm_models(struct kunit *test)
{
	KUNIT_EXPECT_TRUE_MSG(test, sc_zmm_slows_intel(0x606a6), "an Ice Lake server");
	KUNIT_EXPECT_TRUE_MSG(test, sc_zmm_slows_intel(0x806c1), "Tiger Lake");
	KUNIT_EXPECT_FALSE_MSG(test, sc_zmm_slows_intel(0x806f8), "Sapphire Rapids");
	KUNIT_EXPECT_FALSE_MSG(test, sc_zmm_slows_intel(0x60fa6), "another family");
}

static struct kunit_case registration_cases[] = {
	KUNIT_CASE(wrong_driver_is_left_out),
	KUNIT_CASE(wrong_batch_is_left_out),
	KUNIT_CASE(batch_that_cannot_open_is_left_out),
	KUNIT_CASE(wrong_generic_tag_fails_the_module),
	KUNIT_CASE(name_clash_fails_the_module),
	KUNIT_CASE(sectors_stay_in_the_widest_batch),
	KUNIT_CASE(contiguous_message_is_one_call),
	KUNIT_CASE(library_refuses_in_fips_mode),
	KUNIT_CASE(zmm_models),
	{}
};

static struct kunit_suite registration_suite = {
	.name = "registration",
	.test_cases = registration_cases,
};

kunit_test_suite(registration_suite);

MODULE_DESCRIPTION("KUnit tests for streamcrypt's self-tests and registration");
MODULE_LICENSE("GPL");
