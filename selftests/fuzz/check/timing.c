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

#define RANDOM_SHAPES	12	/* sets of lengths and addresses that the seed gives */
#define CANDIDATES	100	/* fixed ones, searched for those that reach more assembly */
#define MIN_SAMPLES	1000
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

static void run_once(const struct job *job, struct trial *t, u64 shape, u64 secrets, bool random)
{
	trial_start(t, job->level, ROLE_PURE, shape);
	t->secrets = secrets;
	t->secret_mask = -(u64)random;
	job->contract->run(t, job->contract->arg);
	trial_finish();
}

static unsigned int count_called(void)
{
	unsigned int count = 0;

	for (unsigned int i = 0; i < entry_count; i++)
		count += !!entry_called[i];
	return count;
}

/*
 * Random shapes alone can miss an entry point. So they are followed by each fixed
 * candidate that calls one which no shape has called yet. Returns how many there are.
 */
static size_t choose_shapes(const struct job *job, u64 shapes[RANDOM_SHAPES + CANDIDATES])
{
	static struct trial t;
	size_t count = 0;

	for (u64 i = 0; i < RANDOM_SHAPES + (job->level == SC_GENERIC ? 0 : CANDIDATES); i++) {
		unsigned int before = count_called();

		shapes[count] = i < RANDOM_SHAPES ? *job->seed + i : i;
		run_once(job, &t, shapes[count], 0, false);
		count += i < RANDOM_SHAPES || count_called() > before;
	}
	return count;
}

/* The half of the timing test that needs no statistics. The caller reports the coverage. */
bool check_shapes(const struct job *job)
{
	u64 shapes[RANDOM_SHAPES + CANDIDATES];

	return choose_shapes(job, shapes) >= RANDOM_SHAPES;
}

/* The largest t for one shape.  Interrupts make a long tail, so crop it. */
static double measure(const struct job *job, struct sample *samples, size_t count, u64 *generator)
{
	static const int percentiles[] = { 25, 50, 75, 90, 99 };
	static struct trial t;
	double worst = 0;

	for (size_t i = 0; i < count; i++) {
		samples[i].random = random64(generator) & 1;
		run_once(job, &t, *job->seed, random64(generator), samples[i].random);
		samples[i].ticks = t.ticks;
	}
	qsort(samples, count, sizeof(*samples), by_ticks);
	if (!samples[count - 1].ticks)
		errx(1, "there is no clock for this architecture");

	for (size_t i = 0; i < ARRAY_SIZE(percentiles); i++)
		worst = fmax(worst, welch(samples, count, samples[count * percentiles[i] / 100].ticks));
	return worst;
}

bool check_timing(const struct job *job)
{
	size_t count = max_t(size_t, job->trials, MIN_SAMPLES);
	struct sample *samples = calloc(count, sizeof(*samples));
	u64 generator = *job->seed, shapes[RANDOM_SHAPES + CANDIDATES];
	size_t shape_count = choose_shapes(job, shapes);
	double worst = 0;

	if (!samples)
		err(1, "cannot hold the samples");
	for (size_t i = 0; i < shape_count && worst <= T_LIMIT; i++) {
		double t = INFINITY;

		/* A leak shows every time; a disturbance does not. */
		*job->seed = shapes[i];
		for (int attempt = 0; attempt < ATTEMPTS && t > T_LIMIT; attempt++)
			t = measure(job, samples, count, &generator);
		worst = fmax(worst, t);
	}
	free(samples);
	printf("# |t| = %.1f\n", worst);
	return (worst > T_LIMIT) == (job->contract->leak == LEAK_DELIBERATE);
}
