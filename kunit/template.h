/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * The test cases that every skcipher and AEAD driver inherits. A family
 * describes its algorithms in a table and names the table in SC_TEST_SUITE().
 * The cases reach each driver through the crypto API, by its driver name.
 *
 * checkpatch-ignore: COMPLEX_MACRO MACRO_ARG_REUSE TRAILING_SEMICOLON
 */
#ifndef _SC_KUNIT_TEMPLATE_H
#define _SC_KUNIT_TEMPLATE_H

#include <kunit/test.h>
#include <linux/prandom.h>

#include "core/driver.h"

/* The sizes @min, @min + @step and so on up to @max. Left out, it is 0 alone. */
struct sc_test_range {
	unsigned int min, max, step;
};

#define SC_ONLY(size)		{ size, size }
#define SC_ANY			{ 0, UINT_MAX }

enum sc_test_chaining {
	SC_NO_CHAINING,
	SC_TICKETS,
	SC_COUNTER,	/* a ticket only where a request ends inside a block */
};

/**
 * struct sc_test_alg - what an algorithm promises
 * @name: its name in the crypto API
 * @instance: for a template's instance, its driver name with %s for the suffix
 * @levels: BIT() of each level that has code; SC_GENERIC goes without saying
 * @aes_based: SC_AVX2 also needs VAES and VPCLMULQDQ
 * @no_zmm: SC_AVX512 stays first choice where 512-bit registers are avoided
 * @key: the key sizes
 * @iv_len: the IV size
 * @tag: the tag sizes; an algorithm with none is an skcipher
 * @aad: the sizes of associated data
 * @aad_ignored: how many bytes at the end of that are not authenticated
 * @len: the sizes of text; its step is the block size
 * @chaining: what a request leaves in its IV
 * @counter_block: for SC_COUNTER, the bytes of keystream that one counter gives
 * @cost: for a slow algorithm, what to divide the number of trials by
 * @vectors: known answers; see SC_VECTORS()
 * @vector_count: how many
 */
struct sc_test_alg {
	const char *name, *instance;
	unsigned int levels;
	bool aes_based, no_zmm;
	struct sc_test_range key;
	unsigned int iv_len;
	struct sc_test_range tag, aad;
	unsigned int aad_ignored;
	struct sc_test_range len;
	enum sc_test_chaining chaining;
	unsigned int counter_block;
	unsigned int cost;
	const struct sc_vector *vectors;
	size_t vector_count;
};

#define SC_VECTORS(array)	.vectors = array, .vector_count = ARRAY_SIZE(array)

/* The levels at which LOL and SNOW have code */
#define SC_TEST_AES_LEVELS	(BIT(SC_AESNI) | BIT(SC_AVX2) | BIT(SC_AVX512) | \
				 BIT(SC_NEON) | BIT(SC_CE))

/* Why this CPU cannot run a level, or NULL. Does not consult the core. */
const char *sc_test_cpu_lacks(enum sc_level level, bool aes_based);

/* Scales a number of trials that suits native speed to this machine; at least 2 */
unsigned int sc_test_trials(unsigned int native);

/* A seeded random number from 0 to @max */
static inline unsigned int sc_test_upto(struct rnd_state *rng, unsigned int max)
{
	return (prandom_u32_state(rng) * (max + 1ULL)) >> 32;
}

/*
 * Forbids the n-th SIMD section from now if bit n % 32 of @pattern is set.
 * sc_test_veto_end() returns how many sections were asked for.
 */
void sc_test_veto_begin(u32 pattern);
unsigned int sc_test_veto_end(void);

/**
 * struct sc_test_secret_call - a call that must leave no secret on the stack
 * @prepare: sets the call up with secrets number @which, 0 or 1. Everything
 *	     else, addresses included, must be the same each time.
 * @run: makes the call, and no other after it
 * @ctx: passed to both
 * @public: what the call may leave behind although it depends on the secrets
 * @public_len: its length
 */
struct sc_test_secret_call {
	void (*prepare)(void *ctx, int which);
	void (*run)(void *ctx);
	void *ctx;
	const u8 *public;
	size_t public_len;
};

void sc_test_expect_clean_stack(struct kunit *test, const char *what,
				const struct sc_test_secret_call *call);
void sc_test_peek(void *copy, const void *memory, size_t size);

/* Whether the @size bytes at @memory contain @part */
static inline bool sc_test_contains(const u8 *memory, size_t size, const u8 *part,
				    size_t len)
{
	for (size_t i = 0; i + len <= size; i++)
		if (memory[i] == *part && !memcmp(memory + i, part, len))
			return true;
	return false;
}

/* Which of a family's drivers a case is run for */
enum sc_test_filter {
	SC_TEST_LISTED,		/* even if the CPU cannot run it */
	SC_TEST_EVERY,
	SC_TEST_SIMD,
	SC_TEST_TRACED,		/* fewer where the case can only skip */
	SC_TEST_TEXT,		/* takes text, and not only AAD */
	SC_TEST_LONG,		/* takes more than a piece of text or of AAD */
	SC_TEST_LIMITED,	/* refuses some length */
	SC_TEST_AEAD,
	SC_TEST_AAD,		/* takes AAD of more than one length */
	SC_TEST_EMPTY,		/* an AEAD that needs no text */
	SC_TEST_CHAINED,
	SC_TEST_TICKETS,	/* one driver of each chained algorithm */
};

#define SC_COMMON_CASES(CASE)						\
	CASE(registered, LISTED)					\
	CASE(known_answers, EVERY)					\
	CASE(every_length, EVERY)					\
	CASE(long_messages, LONG)					\
	CASE(random_layouts, EVERY)					\
	CASE(short_walk_steps, EVERY)					\
	CASE(one_byte_segments, LONG)					\
	CASE(guard_pages, EVERY)					\
	CASE(simd_vetoed, SIMD)						\
	CASE(bad_keys, EVERY)						\
	CASE(bad_lengths, LIMITED)					\
	CASE(tasks_and_softirq, EVERY)					\
	CASE(tasks_and_hardirq, EVERY)					\
	CASE(source_changes, TEXT)					\
	CASE(requests_allocate_nothing, TRACED)				\
	CASE(stack_is_wiped, EVERY)					\
	CASE(requests_leave_context_alone, EVERY)

#define SC_AEAD_CASES(CASE)						\
	CASE(tag_sizes, AEAD)						\
	CASE(every_aad_length, AAD)					\
	CASE(empty_text, EMPTY)						\
	CASE(flipped_tags, AEAD)					\
	CASE(forgeries_leave_nothing, AEAD)

#define SC_CHAINING_CASES(CASE)						\
	CASE(pieces_equal_whole, CHAINED)				\
	CASE(ticket_works_once, TICKETS)				\
	CASE(ticket_is_for_one_transform, TICKETS)			\
	CASE(setkey_revokes_tickets, TICKETS)				\
	CASE(ticket_needs_may_sleep, TICKETS)				\
	CASE(ticket_outlives_127_buffers, TICKETS)			\
	CASE(buffer_holds_one_slot, TICKETS)

#define SC_NO_CASES(CASE)

#define SC_TEST_DECLARE(name, filter)	void sc_test_##name(struct kunit *test);
SC_COMMON_CASES(SC_TEST_DECLARE)
SC_AEAD_CASES(SC_TEST_DECLARE)
SC_CHAINING_CASES(SC_TEST_DECLARE)

/* A case's parameter. @alg is NULL if the family has no driver that suits it. */
struct sc_test_driver {
	const struct sc_test_alg *alg;
	enum sc_level level;
};

const void *sc_test_next_driver(struct sc_test_driver *driver, bool first,
				const struct sc_test_alg *algs, size_t count,
				enum sc_test_filter filter, char *desc);
void sc_test_exit(struct kunit *test);

/* Parameter generators gained an argument along with this macro. */
#ifdef KUNIT_CASE_PARAM_WITH_INIT
#define SC_TEST_GENERATOR_ARGS	struct kunit *test, const void *prev, char *desc
#else
#define SC_TEST_GENERATOR_ARGS	const void *prev, char *desc
#endif

#define SC_TEST_GENERATOR(algs, filter)					\
	static __maybe_unused const void *				\
	sc_test_drivers_##filter(SC_TEST_GENERATOR_ARGS)		\
	{								\
		static struct sc_test_driver driver;			\
									\
		return sc_test_next_driver(&driver, !prev, algs,	\
					   ARRAY_SIZE(algs),		\
					   SC_TEST_##filter, desc);	\
	}

#define SC_TEST_ENTRY(case_name, filter) {				\
	.name = #case_name,						\
	.run_case = sc_test_##case_name,				\
	.generate_params = sc_test_drivers_##filter,			\
},

/*
 * Defines the suite <family>_drivers, for kunit_test_suites(); once in a file.
 * @aead is SC_AEAD_CASES and @chaining is SC_CHAINING_CASES, or either is
 * SC_NO_CASES if the table has no such algorithm.
 */
#define SC_TEST_SUITE(family, algs, aead, chaining)			\
	SC_TEST_GENERATOR(algs, LISTED)					\
	SC_TEST_GENERATOR(algs, EVERY)					\
	SC_TEST_GENERATOR(algs, SIMD)					\
	SC_TEST_GENERATOR(algs, TRACED)					\
	SC_TEST_GENERATOR(algs, TEXT)					\
	SC_TEST_GENERATOR(algs, LONG)					\
	SC_TEST_GENERATOR(algs, LIMITED)				\
	SC_TEST_GENERATOR(algs, AEAD)					\
	SC_TEST_GENERATOR(algs, AAD)					\
	SC_TEST_GENERATOR(algs, EMPTY)					\
	SC_TEST_GENERATOR(algs, CHAINED)				\
	SC_TEST_GENERATOR(algs, TICKETS)				\
	static struct kunit_case family##_driver_cases[] = {		\
		SC_COMMON_CASES(SC_TEST_ENTRY)				\
		aead(SC_TEST_ENTRY)					\
		chaining(SC_TEST_ENTRY)					\
		{}							\
	};								\
	static struct kunit_suite family##_drivers = {			\
		.name = #family "_drivers",				\
		.exit = sc_test_exit,					\
		.test_cases = family##_driver_cases,			\
	}

#endif
