// SPDX-License-Identifier: GPL-2.0-only
/*
 * For selftests/vector_registers.c: while loaded, encrypts from a timer softirq on
 * every CPU, with each of the library's algorithms at each level in turn.
 */
#include <linux/completion.h>
#include <linux/percpu.h>
#include <linux/timer.h>

#include "kunit/library.h"

#define MAX_TEXT	4096

struct ticker {
	struct timer_list timer;
	struct completion done;
	unsigned int next;
	u8 out[MAX_TEXT + STREAMCRYPT_TAG_SIZE];
};

static struct ticker __percpu *tickers;
static struct cpumask started;
static bool stopping;

static bool wrong;
module_param(wrong, bool, 0444);
MODULE_PARM_DESC(wrong, "Whether any answer has been wrong");

static unsigned int rounds;
module_param(rounds, uint, 0444);
MODULE_PARM_DESC(rounds, "Grows each time that a CPU has been through every algorithm");

static bool answers_rightly(const struct streamcrypt_alg *alg, u8 *out)
{
	const struct sc_vector *v = alg->kat;
	struct streamcrypt_msg msg = vector_msg(v, out);

	return msg.len <= MAX_TEXT && !run_single(alg, &msg, false) &&
	       !memcmp(msg.dst, v->ciphertext, msg.len) && !memcmp(msg.tag, v->tag, msg.tag_len);
}

static void tick(struct timer_list *timer)
{
	struct ticker *t = container_of(timer, struct ticker, timer);
	struct streamcrypt_alg alg = *library_algs[t->next];

	for (alg.level = 0; alg.level < SC_LEVELS; alg.level++)
		if (level_runs(alg.level) && !answers_rightly(&alg, t->out))
			WRITE_ONCE(wrong, true);
	t->next = (t->next + 1) % ARRAY_SIZE(library_algs);
	if (!t->next)
		WRITE_ONCE(rounds, READ_ONCE(rounds) + 1);
	if (READ_ONCE(stopping))
		complete(&t->done);
	else
		mod_timer(timer, jiffies + 1);
}

static int __init softirq_load_init(void)
{
	unsigned int cpu;

	tickers = alloc_percpu(struct ticker);
	if (!tickers)
		return -ENOMEM;
	cpumask_copy(&started, cpu_online_mask);
	for_each_cpu(cpu, &started) {
		struct ticker *t = per_cpu_ptr(tickers, cpu);

		init_completion(&t->done);
		timer_setup(&t->timer, tick, TIMER_PINNED);
		t->timer.expires = jiffies + 1;
		add_timer_on(&t->timer, cpu);
	}
	return 0;
}
module_init(softirq_load_init);

static void __exit softirq_load_exit(void)
{
	unsigned int cpu;

	WRITE_ONCE(stopping, true);
	for_each_cpu(cpu, &started)
		wait_for_completion(&per_cpu_ptr(tickers, cpu)->done);
	/* The last ticks have yet to return. */
	synchronize_rcu();
	free_percpu(tickers);
}
module_exit(softirq_load_exit);

MODULE_DESCRIPTION("Runs the streamcrypt library from a timer softirq, for a selftest");
MODULE_LICENSE("GPL");
