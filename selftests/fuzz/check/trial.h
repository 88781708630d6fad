/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * A trial is one seeded use of modes/, generic/ or asm/.  The same
 * description of a trial serves the fuzzer, valgrind and the timing test.
 */
#ifndef _SC_CHECK_TRIAL_H
#define _SC_CHECK_TRIAL_H

#include <linux/kernel.h>
#include <linux/string.h>

#include "generic/level.h"

#define TRIAL_MAX_BUFFER	(64 * 1024)
#define TRIAL_MAX_RECORD	(256 * 1024)

enum role {
	ROLE_REFERENCE,		/* generic C on whole messages */
	ROLE_PURE,		/* the level under test, on pieces */
	ROLE_MIXED,		/* the same, but some pieces go to generic C */
};

/**
 * struct trial - one run and its results
 * @level: the implementation under test
 * @role: what this run is for
 * @shape: generator of what is public and the same in both runs, as lengths are
 * @layout: generator of what must not matter: addresses and splits
 * @secrets: generator of keys, states and text
 * @secret_mask: ANDed onto the secrets; the timing test's fixed class has 0
 * @ticks: time spent inside TIMED()
 * @started: the clock at the start of TIMED()
 * @tainted: valgrind saw a secret reach the record
 * @recorded: bytes in @record
 * @record: the outputs, which must be equal in both runs
 */
struct trial {
	enum sc_level level;
	enum role role;
	u64 shape, layout, secrets, secret_mask;
	u64 ticks, started;
	bool tainted;
	size_t recorded;
	u8 record[TRIAL_MAX_RECORD];
};

u64 random64(u64 *generator);
void trial_start(struct trial *t, enum sc_level level, enum role role, u64 seed);
void trial_finish(void);

/* Choices that both runs share */
size_t trial_below(struct trial *t, size_t limit);
size_t trial_length(struct trial *t, size_t unit, size_t max);

/* A level may have two builds, as -ce has with and without EOR3. Chooses one. */
void trial_choose_build(struct trial *t);

/* The level for the next call */
enum sc_level trial_level(struct trial *t);

/* The next piece of @left bytes: all of it, or a multiple of @unit */
size_t trial_piece(struct trial *t, size_t left, size_t unit);

/* The next segment of @left bytes: often short or empty, in every run but the reference */
size_t trial_segment(struct trial *t, size_t left);

/*
 * Memory that lasts for the trial, often against an unmapped page.  A trial
 * that writes outside it fails.  Output buffers start out poisoned.
 */
void *trial_buffer(struct trial *t, size_t size, size_t align);
void *trial_secret(struct trial *t, size_t size, size_t align);
void trial_fill_secret(struct trial *t, void *p, size_t size);

/* Somewhere for the output of @src: itself, or a new buffer */
u8 *trial_destination(struct trial *t, u8 *src, size_t size);

void trial_record(struct trial *t, const void *p, size_t size);

#define trial_new(t, type) \
	((type *)trial_buffer(t, sizeof(type), __alignof__(type)))

static inline u64 trial_clock(void)
{
#ifdef __x86_64__
	u32 low, high;

	asm volatile("mfence; lfence; rdtsc; lfence"
		     : "=a"(low), "=d"(high) : : "memory");
	return (u64)high << 32 | low;
#else
	return 0;
#endif
}

#define TIMED(t, call) do {						\
	(t)->started = trial_clock();					\
	call;								\
	(t)->ticks += trial_clock() - (t)->started;			\
} while (0)

#endif
