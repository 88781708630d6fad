// SPDX-License-Identifier: GPL-2.0-only
/*
 * The statistical timing test, after Reparaz, Balasch and Verbauwhede's dudect:
 * time the code on all-zero and on random secrets, in random order, and
 * compare the two classes with Welch's t-test.
 */
#include <err.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "check.h"

#define SHAPES		16	/* sets of lengths and addresses */
#define T_LIMIT		10	/* chance alone stays under about 4.5 */
#define ATTEMPTS	3

struct sample {
	u64 ticks;
	bool random;
};

static int by_ticks(const void *a, const void *b)
{
	const struct sample *x = a, *y = b;

	return (x->ticks > y->ticks) - (x->ticks < y->ticks);
}

/* Welch's t over the samples that took at most @limit ticks */
static double welch(const struct sample *samples, size_t count, u64 limit)
{
	double n[2] = {}, mean[2] = {}, squares[2] = {}, variance = 0;

	for (size_t i = 0; i < count && samples[i].ticks <= limit; i++) {
		int class = samples[i].random;
		double delta = samples[i].ticks - mean[class];

		mean[class] += delta / ++n[class];
		squares[class] += delta * (samples[i].ticks - mean[class]);
	}
	/* If one class has the fast end to itself, a later limit will show it. */
	if (n[0] < 100 || n[1] < 100)
		return 0;
	for (int class = 0; class < 2; class++)
		variance += squares[class] / (n[class] - 1) / n[class];
	return mean[0] == mean[1] ? 0 : fabs(mean[0] - mean[1]) / sqrt(variance);
}

/* The largest t for one shape.  Interrupts make a long tail, so crop it. */
static double measure(const struct job *job, struct sample *samples, u64 *generator)
{
	static const int percentiles[] = { 25, 50, 75, 90, 99 };
	static struct trial t;
	double worst = 0;

	for (size_t i = 0; i < job->trials; i++) {
		samples[i].random = random64(generator) & 1;
		trial_start(&t, job->level, ROLE_PURE, *job->seed);
		t.secrets = random64(generator);
		t.secret_mask = -(u64)samples[i].random;
		job->contract->run(&t, job->contract->arg);
		trial_finish();
		samples[i].ticks = t.ticks;
	}
	qsort(samples, job->trials, sizeof(*samples), by_ticks);
	if (!samples[job->trials - 1].ticks)
		errx(1, "there is no clock for this architecture");

	for (size_t i = 0; i < ARRAY_SIZE(percentiles); i++) {
		u64 limit = samples[job->trials * percentiles[i] / 100].ticks;

		worst = fmax(worst, welch(samples, job->trials, limit));
	}
	return worst;
}

bool check_timing(const struct job *job)
{
	struct sample *samples = calloc(job->trials, sizeof(*samples));
	u64 generator = *job->seed;
	double worst = 0;

	if (!samples)
		err(1, "cannot hold the samples");
	if (job->trials < 1000)
		errx(1, "%lu samples are too few", job->trials);

	for (int i = 0; i < SHAPES && worst <= T_LIMIT; i++) {
		double t = INFINITY;

		/* A leak shows every time; a disturbance does not. */
		*job->seed += !!i;
		for (int attempt = 0; attempt < ATTEMPTS && t > T_LIMIT; attempt++)
			t = measure(job, samples, &generator);
		worst = fmax(worst, t);
	}
	free(samples);
	printf("# |t| = %.1f\n", worst);
	return (worst > T_LIMIT) == (job->contract->leak == LEAK_DELIBERATE);
}
