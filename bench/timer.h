/* SPDX-License-Identifier: GPL-2.0-only */
/* Times calls in a program, as bench_time() does in the module. */
#ifndef _SC_BENCH_TIMER_H
#define _SC_BENCH_TIMER_H

#include <err.h>
#include <stdbool.h>

#include "selftests/lib/rate.h"

#define TIMER_MAX_CALLS		2048
#define TIMER_SAMPLE_SECONDS	200e-6
#define TIMER_SAMPLES		6

/* Makes calls number 0 to @calls - 1; or, if @backward, undoes them in reverse. */
typedef int timer_fn(void *ctx, unsigned int calls, bool backward);

/* The least seconds that this many calls took, together with reading the clock */
static inline double timer_best(timer_fn *fn, void *ctx, int samples, unsigned int calls)
{
	double best = 1e9;

	while (samples--) {
		double start = rate_clock();
		int failed = fn(ctx, calls, false);
		double seconds = rate_clock() - start;

		if (failed || fn(ctx, calls, true))
			errx(1, "the library refused a message");
		if (seconds < best)
			best = seconds;
	}
	return best;
}

/* The best picoseconds for one call, from a few short samples */
static inline double timer_picoseconds(timer_fn *fn, void *ctx)
{
	/* In User-Mode Linux a program's clock is a slow system call, and the kernel's is not. */
	double clock = timer_best(fn, ctx, 20, 0);
	unsigned int calls = 1;

	while (calls < TIMER_MAX_CALLS &&
	       timer_best(fn, ctx, 2, calls) - clock < TIMER_SAMPLE_SECONDS)
		calls *= 2;
	return 1e12 * (timer_best(fn, ctx, TIMER_SAMPLES, calls) - clock) / calls;
}

#endif
