// SPDX-License-Identifier: GPL-2.0-only
/* One transform, used at once by two tasks and by an interrupt that breaks in on them. */
/* checkpatch-ignore: LINUX_VERSION_CODE CONSTANT_COMPARISON */
#include <linux/completion.h>
#include <linux/kthread.h>

#include "modes/simd.h"
#include "fixture.h"

#define TASKS		2
#define MIN_TICKS	4
#define MAX_TICKS	5000
#define PERIOD		(300 * NSEC_PER_USEC)

/* Each has a message of its own, so that one's state would spoil another's. */
struct caller {
	struct any_request req;
	struct message msg;
	struct task_struct *task;
	u8 *buf;
	unsigned int cut;
	unsigned int runs, wrong;
	struct completion done;
	bool inside, stop;
};

/**
 * struct contest - the callers of one transform
 * @callers: the tasks, and then the interrupt
 * @timer: the interrupt's source
 * @mode: whether that is a softirq or a hardirq
 * @need_section: whether an interrupt can, and so must, find a SIMD section open
 * @broke_in: set once one has come during a request, and a section if need be
 */
struct contest {
	struct caller callers[TASKS + 1];
	struct hrtimer timer;
	enum hrtimer_mode mode;
	bool need_section, broke_in;
};

static int run(struct caller *u, const struct call *call)
{
	int err;

	sc_request_set(&u->req, call);
	WRITE_ONCE(u->inside, true);
	err = sc_request_run(&u->req);
	WRITE_ONCE(u->inside, false);
	return err;
}

static bool round_trip(struct caller *u, bool may_sleep)
{
	const struct message *msg = &u->msg;
	unsigned int len = msg->aad_len + msg->len, cut = may_sleep ? u->cut : 0;
	struct scatterlist sg;
	u8 iv[MAX_IV];
	struct call call = {
		.src = &sg, .dst = &sg, .iv = iv, .aad_len = msg->aad_len,
		.crypt_len = cut, .may_sleep = may_sleep,
	};

	memcpy(u->buf, msg->plain, len);
	memcpy(iv, msg->iv, MAX_IV);
	sg_init_one(&sg, u->buf, len + msg->tag_len);
	if (cut && run(u, &call))
		return false;
	sg_init_one(&sg, u->buf + cut, len + msg->tag_len - cut);
	call.crypt_len = msg->len - cut;
	if (run(u, &call) || memcmp(u->buf, msg->sealed, len + msg->tag_len))
		return false;

	memcpy(iv, msg->iv, MAX_IV);
	sg_init_one(&sg, u->buf, len + msg->tag_len);
	call.crypt_len = msg->len + msg->tag_len;
	call.decrypt = true;
	return !run(u, &call) && !memcmp(u->buf, msg->plain, len);
}

static int task_fn(void *data)
{
	struct caller *u = data;

	do {
		u->wrong += !round_trip(u, u->runs++ % 2);
		cond_resched();
	} while (!READ_ONCE(u->stop));
	kthread_complete_and_exit(&u->done, 0);
}

static enum hrtimer_restart tick(struct hrtimer *timer)
{
	struct contest *c = container_of(timer, struct contest, timer);
	struct caller *u = &c->callers[TASKS];
	/* On PREEMPT_RT a softirq is a thread, which preempts the task. */
	bool threaded = IS_ENABLED(CONFIG_PREEMPT_RT) && !in_hardirq();

	for (struct caller *task = c->callers; task < u; task++)
		if (READ_ONCE(task->inside) && (threaded || task->task == current) &&
		    !(c->need_section && sc_simd_usable()))
			c->broke_in = true;
	u->wrong += !round_trip(u, false);
	if (++u->runs >= (c->broke_in ? MIN_TICKS : MAX_TICKS)) {
		complete(&u->done);
		return HRTIMER_NORESTART;
	}
	/* From now, so that the tasks get on however slow the machine is. */
	hrtimer_set_expires(timer, ktime_add_ns(ktime_get(), PERIOD));
	return HRTIMER_RESTART;
}

static void prepare(struct fixture *f, struct caller *u, unsigned int len)
{
	size_t size;

	sc_new_message(f, 20, len / (f->alg->cost ?: 1) + upto(f, 100));
	size = f->msg.aad_len + f->msg.len + f->msg.tag_len;
	u->buf = kunit_kmalloc(f->test, 3 * size, GFP_KERNEL);
	KUNIT_ASSERT_NOT_NULL(f->test, u->buf);
	u->msg = f->msg;
	u->msg.plain = memcpy(u->buf + size, f->msg.plain, size);
	u->msg.sealed = memcpy(u->buf + 2 * size, f->msg.sealed, size);
	/* The tasks contend for the table of tickets too. */
	u->cut = f->alg->chaining ? f->msg.len / 2 | 1 : 0;
	init_completion(&u->done);
	KUNIT_ASSERT_EQ(f->test, sc_request_alloc(&u->req, &f->tfm), 0);
}

/*
 * Only on a real x86 does an interrupt learn that it has broken into a section.
 * Newer kernels and PREEMPT_RT hold softirqs back until the section ends.
 */
static noinline bool sections_show(enum hrtimer_mode mode)
{
	struct sc_simd simd __uninitialized;
	bool masked;

	if (!IS_ENABLED(CONFIG_X86) || IS_ENABLED(CONFIG_UML))
		return false;
	sc_simd_begin(&simd, SC_AESNI, false);
	masked = IS_ENABLED(CONFIG_PREEMPT_RT) || softirq_count();
	sc_simd_end(&simd);
	return mode & HRTIMER_MODE_HARD || !masked;
}

void sc_timer_setup(struct hrtimer *timer, enum hrtimer_restart (*fn)(struct hrtimer *timer),
		    enum hrtimer_mode mode)
{
#if LINUX_VERSION_CODE < KERNEL_VERSION(6, 13, 0)
	hrtimer_init(timer, CLOCK_MONOTONIC, mode);
	timer->function = fn;
#else
	hrtimer_setup(timer, fn, CLOCK_MONOTONIC, mode);
#endif
}

static long start_timer(void *data)
{
	struct contest *c = data;

	hrtimer_start(&c->timer, PERIOD, c->mode);
	return 0;
}

static void contend(struct fixture *f, enum hrtimer_mode mode)
{
	struct contest *c = kunit_kzalloc(f->test, sizeof(*c), GFP_KERNEL);
	unsigned int cpu = cpumask_first(cpu_online_mask), started;

	KUNIT_ASSERT_NOT_NULL(f->test, c);
	for (unsigned int i = 0; i <= TASKS; i++)
		prepare(f, &c->callers[i], i < TASKS ? 4000 : 600);
	c->need_section = f->level != SC_GENERIC && sections_show(mode);

	for (started = 0; started < TASKS; started++) {
		struct caller *u = &c->callers[started];

		u->task = kthread_create(task_fn, u, "sc_test");
		if (IS_ERR(u->task))
			break;
		if (started && cpumask_next(cpu, cpu_online_mask) < nr_cpu_ids)
			cpu = cpumask_next(cpu, cpu_online_mask);
		kthread_bind(u->task, cpu);
		wake_up_process(u->task);
	}
	sc_timer_setup(&c->timer, tick, mode);
	c->mode = mode;
	work_on_cpu(cpu, start_timer, c);
	wait_for_completion(&c->callers[TASKS].done);
	hrtimer_cancel(&c->timer);

	for (unsigned int i = 0; i < started; i++)
		WRITE_ONCE(c->callers[i].stop, true);
	for (unsigned int i = 0; i < started; i++)
		wait_for_completion(&c->callers[i].done);
	KUNIT_EXPECT_EQ(f->test, started, TASKS);
	KUNIT_EXPECT_TRUE_MSG(f->test, c->broke_in, "no interrupt came during a %s",
			      c->need_section ? "SIMD section" : "request");
	for (unsigned int i = 0; i <= TASKS; i++) {
		KUNIT_EXPECT_EQ_MSG(f->test, c->callers[i].wrong, 0, "of %u runs in %s",
				    c->callers[i].runs, i < TASKS ? "a task" : "an interrupt");
		sc_request_free(&c->callers[i].req);
	}
}

DEFINE_CASE(tasks_and_softirq)
{
	contend(f, HRTIMER_MODE_REL_PINNED_SOFT);
}

DEFINE_CASE(tasks_and_hardirq)
{
	contend(f, HRTIMER_MODE_REL_PINNED_HARD);
}
