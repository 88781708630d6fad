/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef _SC_CHECK_CHECK_H
#define _SC_CHECK_CHECK_H

#include "trial.h"

/* The build's stubs name each assembly entry, and flag it when it is called. */
extern const unsigned int entry_count;
extern const char *const entry_names[];
extern u8 *entry_called;

enum leak {
	LEAK_NONE,
	LEAK_TOLERATED,		/* the cipher promises nothing */
	LEAK_DELIBERATE,	/* a check that misses it is broken */
};

/**
 * struct contract - how to use one part of modes/, generic/ and asm/
 * @name: for the report, which adds the level
 * @exists: whether the part has code at a level
 * @run: one trial
 * @arg: for @exists and @run
 * @vaes: the -avx2 code also needs VAES and VPCLMULQDQ
 * @leak: whether secrets may affect branches and addresses
 * @cost: divides the number of trials, for slow code
 */
struct contract {
	const char *name;
	bool (*exists)(enum sc_level level, const void *arg);
	void (*run)(struct trial *t, const void *arg);
	const void *arg;
	bool vaes;
	enum leak leak;
	unsigned int cost;
};

void add_contracts(const struct contract *contracts, size_t count);

#define CONTRACTS(...)							\
static void __attribute__((constructor)) add_these_contracts(void)	\
{									\
	static const struct contract these[] = { __VA_ARGS__ };		\
									\
	add_contracts(these, ARRAY_SIZE(these));			\
}

/* The feature that @level needs and this CPU lacks, or NULL */
const char *missing_feature(enum sc_level level, bool vaes);

/**
 * struct job - one implementation to check
 * @contract: the part
 * @level: its implementation
 * @seed: the next trial's seed, in memory that outlives a crash
 * @trials: how many to run
 */
struct job {
	const struct contract *contract;
	enum sc_level level;
	u64 *seed;
	unsigned long trials;
};

/* Each returns whether it passed. */
bool check_results(const struct job *job);
bool check_secrets(const struct job *job);
bool check_shapes(const struct job *job);
bool check_timing(const struct job *job);

#endif
