// SPDX-License-Identifier: GPL-2.0-only
/* Twinkle's library: runs of lines, signed pointers and counter mode at an offset. */
#include <linux/module.h>
#include <linux/prandom.h>
#include <linux/unaligned.h>

#include "kunit/twinkle_common.h"
#include "families/twinkle/twinkle.h"

/* Two of the widest batches, and one line more */
#define LINES	65

/* Each buffer has a spare line or tag, to show a write beyond the end. */
struct run {
	struct twinkle_ae_key key;
	size_t line, tag;
	u64 address, versions[LINES];
	u8 plain[LINES * TWINKLE_MAX_LINE_SIZE];
	u8 sealed[LINES * TWINKLE_MAX_LINE_SIZE], tags[LINES * TWINKLE_MAX_TAG_SIZE];
	u8 out[(LINES + 1) * TWINKLE_MAX_LINE_SIZE], out_tags[(LINES + 1) * TWINKLE_MAX_TAG_SIZE];
	bool bad[LINES + 1];
};

/* Seals random lines one at a time in C, and then moves the key to the test's level. */
static void prepare(struct kunit *test, struct run *r, enum twinkle_ae_variant variant)
{
	const struct sc_vector *v = ae_vectors[variant].first;
	enum sc_level level = level_of(test);

	fill(r, sizeof(*r), variant);
	KUNIT_ASSERT_EQ(test, twinkle_ae_setkey(&r->key, variant, r->plain, v->key_len), 0);
	r->line = v->plaintext_len;
	r->tag = v->tag_len;
	/* The addresses wrap in the middle of the first batch. */
	r->address = -5 * (u64)r->line;
	r->key.prf.level = SC_GENERIC;
	for (size_t i = 0; i < LINES; i++)
		twinkle_seal_lines(&r->key, r->sealed + i * r->line, r->tags + i * r->tag,
				   r->plain + i * r->line, r->address + i * r->line,
				   &r->versions[i], 1);
	r->key.prf.level = level;
}

static int open_run(struct run *r, const u8 *src, size_t count)
{
	return twinkle_open_lines(&r->key, r->out, r->tags, src, r->address, r->versions, count,
				  r->bad);
}

static void lines_match_the_vectors(struct kunit *test)
{
	struct run *r = zeros(test, sizeof(*r));

	for (int variant = 0; variant < ARRAY_SIZE(ae_vectors); variant++) {
		for_each_vector(v, ae_vectors[variant]) {
			u64 address = get_unaligned_le64(v->iv);
			u64 version = get_unaligned_le64(v->iv + 8);

			KUNIT_ASSERT_EQ(test, twinkle_ae_setkey(&r->key, variant, v->key,
								v->key_len), 0);
			r->key.prf.level = level_of(test);
			twinkle_seal_lines(&r->key, r->out, r->tags, v->plaintext, address,
					   &version, 1);
			KUNIT_EXPECT_EQ(test, memcmp(r->out, v->ciphertext, v->ciphertext_len), 0);
			KUNIT_EXPECT_EQ(test, memcmp(r->tags, v->tag, v->tag_len), 0);
			KUNIT_EXPECT_EQ(test, twinkle_open_lines(&r->key, r->out, v->tag,
								 v->ciphertext, address, &version,
								 1, NULL), 0);
			KUNIT_EXPECT_EQ(test, memcmp(r->out, v->plaintext, v->plaintext_len), 0);
		}
	}
}

static void check_run(struct kunit *test, struct run *r, size_t count)
{
	size_t len = count * r->line;

	memset(r->out, POISON, sizeof(r->out));
	memset(r->out_tags, POISON, sizeof(r->out_tags));
	memset(r->bad, true, sizeof(r->bad));
	twinkle_seal_lines(&r->key, r->out, r->out_tags, r->plain, r->address, r->versions, count);
	KUNIT_EXPECT_TRUE_MSG(test, holds(r->out, sizeof(r->out), r->sealed, len) &&
			      holds(r->out_tags, sizeof(r->out_tags), r->tags, count * r->tag),
			      "sealing %zu lines of %zu bytes", count, r->line);
	KUNIT_EXPECT_TRUE_MSG(test, !open_run(r, r->out, count) &&
			      holds(r->out, sizeof(r->out), r->plain, len) &&
			      !memchr_inv(r->bad, false, count) && r->bad[count],
			      "opening %zu lines of %zu bytes", count, r->line);
}

static void a_run_equals_its_lines(struct kunit *test)
{
	/* Around every implementation's batch size, and its threshold for one */
	static const u8 counts[] = { 0, 2, 5, 6, 8, 9, 11, 12, 16, 17, 22, 31, 32, 33, 44, LINES };
	struct run *r = zeros(test, sizeof(*r));

	for (int variant = 0; variant < ARRAY_SIZE(ae_vectors); variant++) {
		prepare(test, r, variant);
		for (int i = 0; i < ARRAY_SIZE(counts); i++)
			if (IS_ENABLED(CONFIG_UML) || variant == TWINKLE_512B || counts[i] == 33)
				check_run(test, r, counts[i]);
	}
}

static void only_the_bad_lines_fail(struct kunit *test)
{
	struct run *r = zeros(test, sizeof(*r));

	for (int variant = 0; variant < ARRAY_SIZE(ae_vectors); variant++) {
		prepare(test, r, variant);
		/* Lines 0..15 get a wrong tag, so that each of its bytes has a turn. */
		for (size_t i = 0; i < 16; i++)
			r->tags[i * r->tag + i % r->tag] ^= BIT(i % 8);
		r->sealed[17 * r->line - 1] ^= 0x80;
		r->versions[17]++;
		/* Line 18 is a whole, valid line from another address. */
		memcpy(r->sealed + 18 * r->line, r->sealed + 19 * r->line, r->line);
		memcpy(r->tags + 18 * r->tag, r->tags + 19 * r->tag, r->tag);
		r->versions[18] = r->versions[19];

		KUNIT_EXPECT_EQ(test, open_run(r, r->sealed, LINES), -EBADMSG);
		memset(r->plain, 0, 19 * r->line);
		KUNIT_EXPECT_EQ(test, memcmp(r->out, r->plain, LINES * r->line), 0);
		for (size_t i = 0; i < LINES; i++)
			KUNIT_EXPECT_EQ_MSG(test, r->bad[i], i < 19, "line %zu", i);
	}
}

static void a_run_survives_losing_simd_and_interrupts(struct kunit *test)
{
	struct run *r = zeros(test, sizeof(*r));
	unsigned long flags;
	int err;

	prepare(test, r, TWINKLE_512B);
	sc_test_veto_begin(0x55555555);
	check_run(test, r, LINES);
	/* A section is at most 32 lines, in each direction. */
	KUNIT_EXPECT_EQ(test, sc_test_veto_end(), level_of(test) == SC_GENERIC ? 0 : 2 * 3);

	memset(r->out, 0, sizeof(r->out));
	local_irq_save(flags);
	err = open_run(r, r->sealed, LINES);
	local_irq_restore(flags);
	KUNIT_EXPECT_EQ(test, err, 0);
	KUNIT_EXPECT_EQ(test, memcmp(r->out, r->plain, LINES * r->line), 0);
}

static bool scratch_is_blank(void)
{
	bool blank = !memchr_inv(sc_scratch_get(twinkle_scratch), 0, twinkle_scratch_size);

	sc_scratch_put(twinkle_scratch);
	return blank;
}

static void scratch_is_wiped(struct kunit *test)
{
	struct run *r = zeros(test, sizeof(*r));

	prepare(test, r, TWINKLE_1024B);
	migrate_disable();
	KUNIT_EXPECT_EQ(test, open_run(r, r->sealed, LINES), 0);
	KUNIT_EXPECT_TRUE(test, scratch_is_blank());
	twinkle_ctr_crypt(&r->key.prf, r->out, r->plain, 4096, r->tags, 0);
	KUNIT_EXPECT_TRUE(test, scratch_is_blank());
	migrate_enable();
}

/* As in an interrupt that arrives during a batch */
static void busy_scratch_is_left_alone(struct kunit *test)
{
	struct run *r = zeros(test, sizeof(*r));
	bool untouched;
	u8 *scratch;
	int err;

	prepare(test, r, TWINKLE_512B);
	scratch = sc_scratch_get(twinkle_scratch);
	memset(scratch, POISON, twinkle_scratch_size);
	err = open_run(r, r->sealed, LINES);
	untouched = !memchr_inv(scratch, POISON, twinkle_scratch_size);
	memset(scratch, 0, twinkle_scratch_size);
	sc_scratch_put(twinkle_scratch);

	KUNIT_EXPECT_TRUE(test, untouched);
	KUNIT_EXPECT_EQ(test, err, 0);
	KUNIT_EXPECT_EQ(test, memcmp(r->out, r->plain, LINES * r->line), 0);
}

static void pointers_match_the_vectors(struct kunit *test)
{
	struct twinkle_pa_key *key = zeros(test, sizeof(*key));

	for_each_vector(v, VECTORS(twinkle_pa)) {
		u64 pointer = get_unaligned_le64(v->plaintext);
		u64 context = get_unaligned_le64(v->plaintext + 8);

		for (unsigned int bits = 1; bits <= 32; bits++) {
			u64 tag = get_unaligned_le32(v->tag) & (BIT_ULL(bits) - 1);
			u64 expected = pointer ^ tag << (64 - bits);

			/* Only the top bits of the base count. */
			KUNIT_ASSERT_EQ(test, twinkle_pa_setkey(key, v->key, v->key_len, bits,
								pointer ^ U64_MAX >> bits), 0);
			key->prf.level = level_of(test);
			KUNIT_EXPECT_EQ(test, twinkle_pa_sign(key, pointer, context), expected);
			KUNIT_EXPECT_EQ(test, twinkle_pa_strip(key, expected), pointer);
			KUNIT_EXPECT_TRUE(test, twinkle_pa_check(key, expected, context));
			KUNIT_EXPECT_FALSE(test, twinkle_pa_check(key, expected ^ BIT_ULL(63),
								  context));
			KUNIT_EXPECT_FALSE(test, twinkle_pa_check(key, expected ^ BIT_ULL(64 - bits),
								  context));
		}
	}
}

static void every_bit_of_a_pointer_and_its_context_counts(struct kunit *test)
{
	struct twinkle_pa_key *key = zeros(test, sizeof(*key));
	const u64 pointer = 0xffff888012345678, context = 0x42;
	const struct sc_vector *v = twinkle_pa_vectors;
	u64 good;

	KUNIT_ASSERT_EQ(test, twinkle_pa_setkey(key, v->key, v->key_len, 32, pointer), 0);
	good = twinkle_pa_sign(key, pointer, context);
	KUNIT_EXPECT_TRUE(test, twinkle_pa_check(key, good, context));
	for (int bit = 0; bit < 64; bit++) {
		KUNIT_EXPECT_FALSE(test, twinkle_pa_check(key, good ^ BIT_ULL(bit), context));
		KUNIT_EXPECT_FALSE(test, twinkle_pa_check(key, good, context ^ BIT_ULL(bit)));
	}
	/* Stripping could not give this one back, so it must not pass. */
	good = twinkle_pa_sign(key, pointer ^ BIT_ULL(40), context);
	KUNIT_EXPECT_FALSE(test, twinkle_pa_check(key, good, context));
}

/* Refused forgeries, so that no output may be left on the stack either */
struct forgery {
	struct run run;
	struct twinkle_pa_key pa;
	enum sc_level level;
	bool refused;
};

static void change_keys(void *ctx, int which)
{
	struct forgery *f = ctx;

	fill(f->run.plain, 224, which);
	f->refused = !twinkle_ae_setkey(&f->run.key, TWINKLE_512B, f->run.plain, 224) &&
		     !twinkle_pa_setkey(&f->pa, f->run.plain, 160, 32, 0);
	f->run.key.prf.level = f->level;
	f->pa.prf.level = f->level;
}

static void forge_lines(void *ctx)
{
	struct forgery *f = ctx;

	f->refused &= open_run(&f->run, f->run.sealed, 32) == -EBADMSG;
}

static void forge_pointer(void *ctx)
{
	struct forgery *f = ctx;

	f->refused &= !twinkle_pa_check(&f->pa, 0x1000, 0);
}

static void no_secret_stays_on_the_stack(struct kunit *test)
{
	struct forgery *f = zeros(test, sizeof(*f));
	struct sc_test_secret_call call = { .prepare = change_keys, .run = forge_lines, .ctx = f };

	f->level = level_of(test);
	sc_test_expect_clean_stack(test, "opening lines", &call);
	KUNIT_EXPECT_TRUE(test, f->refused);
	call.run = forge_pointer;
	sc_test_expect_clean_stack(test, "checking a pointer", &call);
	KUNIT_EXPECT_TRUE(test, f->refused);
}

static void check_pieces(struct kunit *test, enum twinkle_prf prf, struct vectors set)
{
	static const u16 sizes[] = { 7, 143, 145, 1729, U16_MAX };
	struct run *r = zeros(test, sizeof(*r));

	for_each_vector(v, set) {
		size_t len = v->plaintext_len;

		KUNIT_ASSERT_LT(test, len, sizeof(r->out));
		KUNIT_ASSERT_EQ(test, twinkle_ctr_setkey(&r->key.prf, prf, v->key, v->key_len), 0);
		r->key.prf.level = level_of(test);
		for (int i = 0; i < ARRAY_SIZE(sizes); i++) {
			/* Backwards, so that writing too far would spoil a finished piece */
			memset(r->out, POISON, sizeof(r->out));
			for (size_t at = len, n; at; at -= n) {
				n = min_t(size_t, at, sizes[i]);
				twinkle_ctr_crypt(&r->key.prf, r->out + at - n,
						  v->plaintext + at - n, n, v->iv, at - n);
			}
			KUNIT_EXPECT_TRUE_MSG(test, holds(r->out, sizeof(r->out), v->ciphertext, len),
					      "%zu bytes in pieces of %u", len, sizes[i]);
		}
	}
}

static void counter_mode_in_pieces_matches_the_vectors(struct kunit *test)
{
	check_pieces(test, TWINKLE128, VECTORS(ctr_twinkle128));
	check_pieces(test, TWINKLE256, VECTORS(ctr_twinkle256));
}

/* The reference is one block at a time in C, with the counter kept by crypto_inc(). */
static void the_counter_carries_out_of_every_byte(struct kunit *test)
{
	const size_t blocks = 34, len = blocks * TWINKLE_BLOCK_SIZE;
	struct run *r = zeros(test, sizeof(*r));
	struct twinkle_key *key = &r->key.prf;
	enum sc_level level = level_of(test);
	u8 iv[TWINKLE_IV_SIZE], counter[TWINKLE_IV_SIZE];

	fill(r->plain, len, 0);
	KUNIT_ASSERT_EQ(test, twinkle_ctr_setkey(key, TWINKLE128, r->plain, TWINKLE_KEY_SIZE), 0);
	for (int ones = 1; ones <= sizeof(iv); ones++) {
		memset(iv, 0x3c, sizeof(iv));
		memset(iv + sizeof(iv) - ones, 0xff, ones);
		iv[sizeof(iv) - 1] -= 2 * ones - 2;

		key->level = SC_GENERIC;
		memcpy(counter, iv, sizeof(iv));
		for (size_t at = 0; at < len; at += TWINKLE_BLOCK_SIZE) {
			twinkle_ctr_crypt(key, r->sealed + at, r->plain + at, TWINKLE_BLOCK_SIZE,
					  counter, 0);
			crypto_inc(counter, sizeof(counter));
		}
		key->level = level;
		twinkle_ctr_crypt(key, r->out, r->plain, len, iv, 0);
		KUNIT_EXPECT_EQ_MSG(test, memcmp(r->out, r->sealed, len), 0, "%d bytes", ones);
	}
}

static void an_offset_keeps_all_its_bits(struct kunit *test)
{
	u8 iv[TWINKLE_IV_SIZE] = {}, block[TWINKLE_BLOCK_SIZE] = {}, last = 0;
	struct twinkle_key *key = zeros(test, sizeof(*key));
	const struct sc_vector *v = ctr_twinkle128_vectors;

	KUNIT_ASSERT_EQ(test, twinkle_ctr_setkey(key, TWINKLE128, v->key, v->key_len), 0);
	put_unaligned_be64(U64_MAX, iv + 8);
	twinkle_ctr_crypt(key, &last, &last, 1, iv, U64_MAX);

	put_unaligned_be64(1, iv);
	put_unaligned_be64(U64_MAX / TWINKLE_BLOCK_SIZE - 1, iv + 8);
	twinkle_ctr_crypt(key, block, block, sizeof(block), iv, 0);
	KUNIT_EXPECT_EQ(test, last, block[U64_MAX % TWINKLE_BLOCK_SIZE]);
}

static void bad_parameters_leave_the_key_alone(struct kunit *test)
{
	union {
		struct twinkle_ae_key ae;
		struct twinkle_pa_key pa;
		struct twinkle_key ctr;
	} *key = zeros(test, sizeof(*key));
	const u8 *raw = zeros(test, 300);

#define REFUSED(call)	KUNIT_EXPECT_EQ(test, call, -EINVAL)
	memset(key, POISON, sizeof(*key));
	for (size_t len = 0; len < 300; len++) {
		for (int variant = 0; variant < ARRAY_SIZE(ae_vectors); variant++)
			if (len != ae_vectors[variant].first->key_len)
				REFUSED(twinkle_ae_setkey(&key->ae, variant, raw, len));
		if (len != 160) {
			REFUSED(twinkle_pa_setkey(&key->pa, raw, len, 16, 0));
			REFUSED(twinkle_ctr_setkey(&key->ctr, TWINKLE128, raw, len));
		}
	}
	REFUSED(twinkle_ae_setkey(&key->ae, TWINKLE_1024C + 1, raw, 160));
	REFUSED(twinkle_ae_setkey(&key->ae, -1, raw, 224));
	REFUSED(twinkle_pa_setkey(&key->pa, raw, 160, 0, 0));
	REFUSED(twinkle_pa_setkey(&key->pa, raw, 160, 33, 0));
	REFUSED(twinkle_ctr_setkey(&key->ctr, TWINKLE64, raw, 160));
	KUNIT_EXPECT_NULL(test, memchr_inv(key, POISON, sizeof(*key)));
}

/* Built in, the library is there although nothing registers in FIPS mode. */
static void no_key_is_taken_in_fips_mode(struct kunit *test)
{
#ifdef CONFIG_CRYPTO_FIPS
	struct forgery *f = zeros(test, sizeof(*f));
	const u8 *raw = zeros(test, 224);

	fips_enabled = 1;
	KUNIT_EXPECT_EQ(test, twinkle_ae_setkey(&f->run.key, TWINKLE_512B, raw, 224), -EPERM);
	KUNIT_EXPECT_EQ(test, twinkle_pa_setkey(&f->pa, raw, 160, 16, 0), -EPERM);
	KUNIT_EXPECT_EQ(test, twinkle_ctr_setkey(&f->run.key.prf, TWINKLE128, raw, 160), -EPERM);
	fips_enabled = 0;
	KUNIT_EXPECT_NULL(test, memchr_inv(f, 0, sizeof(*f)));
#else
	kunit_skip(test, "this kernel has no FIPS mode");
#endif
}

static void the_library_takes_the_fastest_code(struct kunit *test)
{
	struct twinkle_key *key = zeros(test, sizeof(*key));
	unsigned int best = SC_GENERIC;

	for (int i = 0; i < ARRAY_SIZE(sliced_levels); i++)
		if (!sc_test_cpu_lacks(sliced_levels[i], false) &&
		    !(sliced_levels[i] == SC_AVX512 && sc_cpu_avoids_zmm()))
			best = sliced_levels[i];
	KUNIT_ASSERT_EQ(test, twinkle_ctr_setkey(key, TWINKLE256, zeros(test, 160), 160), 0);
	KUNIT_EXPECT_EQ(test, key->level, best);
}

static struct kunit_case cases[] = {
	LEVEL_CASE(lines_match_the_vectors),
	LEVEL_CASE(a_run_equals_its_lines),
	LEVEL_CASE(only_the_bad_lines_fail),
	LEVEL_CASE(a_run_survives_losing_simd_and_interrupts),
	LEVEL_CASE(scratch_is_wiped),
	LEVEL_CASE(busy_scratch_is_left_alone),
	LEVEL_CASE(pointers_match_the_vectors),
	KUNIT_CASE(every_bit_of_a_pointer_and_its_context_counts),
	LEVEL_CASE(no_secret_stays_on_the_stack),
	LEVEL_CASE(counter_mode_in_pieces_matches_the_vectors),
	LEVEL_CASE(the_counter_carries_out_of_every_byte),
	KUNIT_CASE(an_offset_keeps_all_its_bits),
	KUNIT_CASE(bad_parameters_leave_the_key_alone),
	KUNIT_CASE(no_key_is_taken_in_fips_mode),
	KUNIT_CASE(the_library_takes_the_fastest_code),
	{}
};

static struct kunit_suite suite = { .name = "twinkle_library", .test_cases = cases };
kunit_test_suite(suite);

MODULE_DESCRIPTION("KUnit tests of Twinkle's library");
MODULE_LICENSE("GPL");
