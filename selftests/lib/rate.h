/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef SELFTESTS_RATE_H
#define SELFTESTS_RATE_H

#include <stdio.h>
#include <time.h>

static inline double rate_clock(void)
{
	struct timespec t;

	clock_gettime(CLOCK_MONOTONIC, &t);
	return t.tv_sec + t.tv_nsec / 1e9;
}

/* Prints the Gbit/s of moving @bytes since rate_clock() gave @start. */
static inline void rate_print(size_t bytes, double start)
{
	printf("%.4f\n", 8e-9 * bytes / (rate_clock() - start));
}

#endif
