// SPDX-License-Identifier: GPL-2.0-only
/*
 * Times SIMD sections through the tests' hook, which is called as each begins.
 * A section is taken to last until the next begins or the call returns. That
 * errs on the long side, by whatever the driver does between the two.
 */
#include <linux/ktime.h>
#include <linux/sched.h>
#include <linux/string.h>

#include "bench/bench.h"
#include "modes/simd.h"

#if IS_ENABLED(CONFIG_STREAMCRYPT_KUNIT_TEST)

#define MAX_SECTIONS	SZ_32K
#define REPEATS		3

/*
 * Every repeat of a call is cut into the same sections, so each can keep its
 * own best time: an interrupt would have to hit the same one in every repeat.
 */
static u32 best_ns[2][MAX_SECTIONS];

static struct {
	struct task_struct *task;
	u32 *best_ns;
	unsigned int begun;
	u64 start;
} watch;

static void end_section(void)
{
	u64 ns = ktime_get_ns() - watch.start;

	if (watch.begun && watch.begun <= MAX_SECTIONS) {
		u32 *best = &watch.best_ns[watch.begun - 1];

		*best = min_t(u64, *best, ns);
	}
}

static bool begin_section(void)
{
	if (in_task() && current == watch.task) {
		end_section();
		watch.begun++;
		watch.start = ktime_get_ns();
	}
	return false;
}

int bench_time_sections(struct bench *b, bench_fn *fn, void *ctx)
{
	unsigned int count[2] = {};
	int err = 0;

	memset(best_ns, 0xff, sizeof(best_ns));
	watch.task = current;
	WRITE_ONCE(sc_simd_veto, begin_section);
	for (int i = 0; i < 2 * REPEATS && !err; i++) {
		bool backward = i % 2;

		watch.best_ns = best_ns[backward];
		watch.begun = 0;
		err = fn(ctx, 1, backward);
		end_section();
		count[backward] = max(count[backward], watch.begun);
		if (watch.begun > MAX_SECTIONS)
			err = -E2BIG;
		cond_resched();
	}
	WRITE_ONCE(sc_simd_veto, NULL);

	for (int way = 0; way < 2 && !err; way++) {
		b->ps[way] = 0;
		for (unsigned int i = 0; i < count[way]; i++)
			b->ps[way] = max(b->ps[way], 1000ULL * best_ns[way][i]);
	}
	return err;
}

#else

int bench_time_sections(struct bench *b, bench_fn *fn, void *ctx)
{
	return -EOPNOTSUPP;
}

#endif
