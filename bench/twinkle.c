// SPDX-License-Identifier: GPL-2.0-only
/* Twinkle's library calls: runs of twinkle512b lines, prepared lines, and pointers. */
#include <linux/ktime.h>
#include <linux/sched.h>
#include <streamcrypt/twinkle.h>

#include "bench/bench.h"

#define LINE		64
#define MAX_LINES	64

/* Enough to dwarf reading the clock, and few enough to stay in the first-level cache */
#define PREPARED		192
#define PREPARED_SAMPLES	8

static struct twinkle_ae_key line_key;
static struct twinkle_pa_key pointer_key;

static int lines_calls(void *ctx, unsigned int calls, bool backward)
{
	static u8 tags[BENCH_MAX_CALLS][MAX_LINES * BENCH_TAG];
	struct bench *b = ctx;
	size_t count = b->len / LINE;
	u64 versions[MAX_LINES];
	int err = 0;

	for (unsigned int i = 0; i < calls && !err; i++) {
		unsigned int n = backward ? calls - 1 - i : i;

		for (size_t j = 0; j < count; j++)
			versions[j] = n;
		if (backward)
			err = twinkle_open_lines(&line_key, b->text, tags[n], b->text, 0,
						 versions, count, NULL);
		else
			twinkle_seal_lines(&line_key, b->text, tags[n], b->text, 0,
					   versions, count);
	}
	return err;
}

int bench_lines(struct bench *b)
{
	if (b->len > MAX_LINES * LINE)
		return -EINVAL;
	return twinkle_ae_setkey(&line_key, TWINKLE_512B, b->key, b->key_len) ?:
	       bench_time(b, lines_calls, b, b->len);
}

/* Times the last step alone, on one line, each time under another version. */
static int time_prepared(struct bench *b, struct twinkle_prepared_line *prepared, bool open)
{
	static u8 tags[PREPARED][BENCH_TAG];
	u64 start;
	int err = 0;

	for (u64 i = 0; i < PREPARED; i++)
		twinkle_prepare_lines(&line_key, &prepared[i], 0, &i, 1);
	start = ktime_get_ns();
	for (unsigned int i = 0, n = PREPARED - 1; i < PREPARED && !err; i++, n--)
		err = open ? twinkle_open_prepared(&prepared[n], b->text, tags[n], b->text) :
			     twinkle_seal_prepared(&prepared[i], b->text, tags[i], b->text);
	b->ps[open] = min(b->ps[open], div_u64((ktime_get_ns() - start) * 1000, PREPARED));
	return err;
}

int bench_prepared(struct bench *b)
{
	static struct twinkle_prepared_line prepared[PREPARED];
	int err = twinkle_ae_setkey(&line_key, TWINKLE_512B, b->key, b->key_len);

	for (int i = 0; i < PREPARED_SAMPLES && !err; i++) {
		err = time_prepared(b, prepared, false) ?: time_prepared(b, prepared, true);
		cond_resched();
	}
	return err;
}

static int pointer_calls(void *ctx, unsigned int calls, bool backward)
{
	static u64 pointers[BENCH_MAX_CALLS];

	for (unsigned int i = 0; i < calls; i++) {
		if (!backward)
			pointers[i] = twinkle_pa_sign(&pointer_key, 8 * i, i);
		else if (!twinkle_pa_check(&pointer_key, pointers[i], i))
			return -EBADMSG;
	}
	return 0;
}

int bench_pointer(struct bench *b)
{
	return twinkle_pa_setkey(&pointer_key, b->key, b->key_len, 16, 0) ?:
	       bench_time(b, pointer_calls, b, 0);
}
