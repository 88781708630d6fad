// SPDX-License-Identifier: GPL-2.0-only
/* What no honest driver shows: failed self-tests and registration, and the choice of code. */
#include <linux/kmsg_dump.h>

#include "core/stream.h"
#include "kunit/library.h"

#define NAME	"streamcrypt_faulty"

/* LOL-MINI under another name, with the generic code at every level that runs */
static struct streamcrypt_alg alg, sound;
static struct sc_stream_cipher cipher;
static const struct sc_stream_impl *impls[SC_LEVELS];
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
	.family = { algs, ARRAY_SIZE(algs), setup, .teardown = teardown },
	.owner = THIS_MODULE,
	.name = KBUILD_MODNAME,
};

static const struct sc_stream_impl *generic(void)
{
	const struct sc_stream_cipher *real = streamcrypt_lolmini.cipher;

	return real->impl[SC_GENERIC];
}

static void wrong_xor(void *state, u8 *dst, const u8 *src, size_t len)
{
	generic()->xor(state, dst, src, len);
	dst[len - 1] ^= 1;
}

static void init_lanes(const struct sc_lane *lanes)
{
	for (int i = 0; i < 2; i++)
		generic()->init(lanes[i].state, lanes[i].key, lanes[i].iv, lanes[i].iv_tail);
}

static void xor_lanes(const struct sc_lane *lanes, size_t len)
{
	for (int i = 0; i < 2; i++)
		generic()->xor(lanes[i].state, lanes[i].dst, lanes[i].src, len);
}

static void wrong_xor_lanes(const struct sc_lane *lanes, size_t len)
{
	xor_lanes(lanes, len);
	lanes[1].dst[len - 1] ^= 1;
}

static void wrong_whole_lanes(const struct sc_lane *lanes, size_t len)
{
	init_lanes(lanes);
	wrong_xor_lanes(lanes, len);
}

static void only_sealing_lanes(const struct sc_lane *lanes, size_t len)
{
	if (lanes[0].src == alg.kat->ciphertext)
		wrong_xor_lanes(lanes, len);
	else
		xor_lanes(lanes, len);
}

static void copy_algorithm(const struct streamcrypt_alg *real)
{
	cipher = *(const struct sc_stream_cipher *)real->cipher;
	cipher.impl = impls;
	memset(impls, 0, sizeof(impls));
	impls[SC_GENERIC] = generic();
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

/* Starts @real's copy with @lanes as the code for batches, or else with @xor. */
static void expect_driver(struct kunit *test, const struct streamcrypt_alg *real,
			  sc_xor_fn *xor, struct sc_lanes_impl *lanes, bool kept)
{
	const struct sc_stream_impl impl = { generic()->init, xor, .lanes = lanes };
	enum sc_level level = simd_level(test);
	char name[CRYPTO_MAX_ALG_NAME];

	sprintf(name, NAME "-%s", sc_level_name(level));
	copy_algorithm(real);
	impls[level] = &impl;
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
	expect_driver(test, &streamcrypt_lolmini, generic()->xor, NULL, true);
	expect_driver(test, &streamcrypt_lolmini, wrong_xor, NULL, false);
}

static void wrong_lane_is_left_out(struct kunit *test)
{
	struct sc_lanes_impl lanes = { 2, init_lanes, xor_lanes };

	expect_driver(test, &streamcrypt_lolmini, generic()->xor, &lanes, true);
	lanes.whole = wrong_whole_lanes;
	expect_driver(test, &streamcrypt_lolmini, generic()->xor, &lanes, false);
	lanes.whole = NULL;
	lanes.xor = wrong_xor_lanes;
	expect_driver(test, &streamcrypt_lolmini, generic()->xor, &lanes, false);
}

static void lanes_that_cannot_open_are_left_out(struct kunit *test)
{
	struct sc_lanes_impl lanes = { 2, init_lanes, xor_lanes };

	expect_driver(test, &streamcrypt_lolmini_gcm, generic()->xor, &lanes, true);
	lanes.xor = only_sealing_lanes;
	expect_driver(test, &streamcrypt_lolmini_gcm, generic()->xor, &lanes, false);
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

static unsigned int whole_calls;

static void count_whole(const struct sc_lane *lanes, size_t len)
{
	whole_calls++;
}

static void idle_init(const struct sc_lane *lanes)
{
}

static void idle_xor(const struct sc_lane *lanes, size_t len)
{
}

/* Eight lanes of 4096 bytes are too much for one section, but four are not. */
static void sectors_take_narrower_lanes(struct kunit *test)
{
	static const struct sc_lanes_impl four = { 4, idle_init, idle_xor, count_whole };
	static const struct sc_lanes_impl eight = {
		8, idle_init, idle_xor, idle_xor, .narrower = &four,
	};
	const struct sc_stream_impl impl = { generic()->init, generic()->xor, .lanes = &eight };
	struct streamcrypt_job *jobs = zalloc(test, 16 * sizeof(*jobs));
	u8 *text = zalloc(test, SC_PIECE);

	copy_algorithm(&streamcrypt_lolmini);
	alg.level = simd_level(test);
	impls[alg.level] = &impl;
	for (int i = 0; i < 16; i++) {
		jobs[i].msg = vector_msg(alg.kat, text);
		jobs[i].msg.src = text;
		jobs[i].msg.len = SC_PIECE;
	}
	whole_calls = 0;
	KUNIT_EXPECT_EQ(test, streamcrypt_encrypt_batch(&alg, jobs, 16), 0);
	KUNIT_EXPECT_EQ(test, whole_calls, 4);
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
	KUNIT_CASE(wrong_lane_is_left_out),
	KUNIT_CASE(lanes_that_cannot_open_are_left_out),
	KUNIT_CASE(wrong_generic_tag_fails_the_module),
	KUNIT_CASE(name_clash_fails_the_module),
	KUNIT_CASE(sectors_take_narrower_lanes),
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
