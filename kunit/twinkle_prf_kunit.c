// SPDX-License-Identifier: GPL-2.0-only
/* The Twinkle PRF against its vectors, step by step and round by round. */
#include <linux/module.h>

#include "generic/twinkle/steps.h"
#include "kunit/twinkle_common.h"
#include "vectors/twinkle128.gen.h"
#include "vectors/twinkle256.gen.h"
#include "vectors/twinkle64.gen.h"

#include "vectors/twinkle128-states.gen.h"
#include "vectors/twinkle256-states.gen.h"
#include "vectors/twinkle64-states.gen.h"

#define PRF(n) {							\
	TWINKLE##n, twinkle##n##_vectors, twinkle##n##_states,		\
	ARRAY_SIZE(twinkle##n##_vectors), ARRAY_SIZE(twinkle##n##_states) }

static const struct prf {
	unsigned int half_rounds;
	const struct sc_vector *vectors, *states;
	size_t vector_count, state_count;
} prfs[] = { PRF(64), PRF(128), PRF(256) };

#define for_each_prf(prf) \
	for (const struct prf *prf = prfs; prf < prfs + ARRAY_SIZE(prfs); prf++)

static const u64 constants[][2] = {
#define RC_LANE(low, high) { low, high },
#include "generic/twinkle/constants.h"
};

/* NULL if the vectors do not record that step */
static const u8 *state_after(const struct prf *prf, const char *step)
{
	for (size_t i = 0; i < prf->state_count; i++)
		if (!strcmp(prf->states[i].source, step))
			return prf->states[i].plaintext;
	return NULL;
}

static void set_key(struct kunit *test, struct twinkle_key *key, const struct sc_vector *v)
{
	KUNIT_ASSERT_EQ(test, twinkle_ctr_setkey(key, TWINKLE128, v->key, v->key_len), 0);
}

/* Returns whether there was a recorded state to compare with. */
static noinline bool check_state(struct kunit *test, const struct prf *prf,
				 const struct twinkle_state *s, const char *step)
{
	const u8 *expected = state_after(prf, step);
	struct twinkle_state copy = *s;
	u8 bytes[TWINKLE_STATE_SIZE];

	if (!expected)
		return false;
	twinkle_to_bytes(bytes, &copy);
	KUNIT_EXPECT_EQ_MSG(test, memcmp(bytes, expected, sizeof(bytes)), 0,
			    "%s of %u half rounds", step, prf->half_rounds);
	return true;
}

static void steps_give_the_recorded_states(struct kunit *test)
{
	struct twinkle_state *s = zeros(test, 2 * sizeof(*s));
	struct twinkle_key *key = zeros(test, sizeof(*key));

	for_each_prf(prf) {
		size_t checked = 0;
		char step[24];

#define CHECK(...) ({ snprintf(step, sizeof(step), __VA_ARGS__); \
		      checked += check_state(test, prf, s, step); })
		set_key(test, key, prf->vectors);
		twinkle_expand(s, prf->vectors->iv);
		CHECK("expanded_iv");
		twinkle_add(s, key->lanes);
		CHECK("whitened");
		for (unsigned int round = 1; round <= prf->half_rounds / 2; round++) {
			twinkle_sub(s);
			CHECK("round%u_sub", round);
			twinkle_rotate(s, twinkle_rot0);
			CHECK("round%u_rot0", round);
			s[1] = s[0];
			twinkle_mix(s, &s[1]);
			CHECK("round%u_mix", round);
			twinkle_rotate(s, twinkle_rot1);
			CHECK("round%u_rot1", round);
			twinkle_add(s, &constants[16 * (round - 1)]);
			CHECK("round%u", round);
		}
		if (prf->half_rounds % 2) {
			twinkle_sub(s);
			twinkle_rotate(s, twinkle_rot0);
			CHECK("half_round");
		}
		/* k1 and final show only in the output, where the next test checks them. */
		KUNIT_EXPECT_EQ(test, checked, prf->state_count - 2);
	}
}

/* One block of counter mode is the bare PRF, and the key says how many rounds. */
static void run_prf(struct kunit *test, u8 *out, const struct sc_vector *v,
		    unsigned int half_rounds)
{
	struct twinkle_key *key = zeros(test, sizeof(*key));

	set_key(test, key, v);
	key->level = level_of(test);
	key->half_rounds = half_rounds;
	memset(out, 0, TWINKLE_BLOCK_SIZE);
	twinkle_ctr_crypt(key, out, out, TWINKLE_BLOCK_SIZE, v->iv, 0);
}

/* Checks the output of a PRF cut short against @state XOR @final_key. */
static void check_output(struct kunit *test, const struct prf *prf, unsigned int half_rounds,
			 const u8 *state, const u8 *final_key)
{
	u8 out[TWINKLE_BLOCK_SIZE];

	KUNIT_ASSERT_NOT_NULL(test, state);
	run_prf(test, out, prf->vectors, half_rounds);
	for (int i = 0; i < TWINKLE_BLOCK_SIZE; i++)
		out[i] ^= state[i] ^ state[i + 16] ^ final_key[i] ^ final_key[i + 16];
	KUNIT_EXPECT_NULL_MSG(test, memchr_inv(out, 0, sizeof(out)), "%u of %u half rounds",
			      half_rounds, prf->half_rounds);
}

static void fewer_rounds_give_the_recorded_states(struct kunit *test)
{
	for_each_prf(prf) {
		const u8 *k1 = state_after(prf, "k1");

		KUNIT_ASSERT_NOT_NULL(test, k1);
		check_output(test, prf, 2, state_after(prf, "round1"), k1);
		check_output(test, prf, 4, state_after(prf, "round2"), k1);
		check_output(test, prf, prf->half_rounds, state_after(prf, "final"),
			     zeros(test, TWINKLE_STATE_SIZE));
	}
}

static void outputs_match_the_vectors(struct kunit *test)
{
	u8 out[TWINKLE_BLOCK_SIZE];

	for_each_prf(prf) {
		for (size_t i = 0; i < prf->vector_count; i++) {
			const struct sc_vector *v = &prf->vectors[i];

			run_prf(test, out, v, prf->half_rounds);
			KUNIT_EXPECT_EQ_MSG(test, memcmp(out, v->tag, v->tag_len), 0,
					    "vector %zu of %u half rounds", i, prf->half_rounds);
		}
	}
}

static struct kunit_case cases[] = {
	KUNIT_CASE(steps_give_the_recorded_states),
	LEVEL_CASE(fewer_rounds_give_the_recorded_states),
	LEVEL_CASE(outputs_match_the_vectors),
	{}
};

static struct kunit_suite suite = { .name = "twinkle_prf", .test_cases = cases };
kunit_test_suite(suite);

MODULE_DESCRIPTION("KUnit tests of the Twinkle PRF");
MODULE_LICENSE("GPL");
