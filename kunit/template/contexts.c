// SPDX-License-Identifier: GPL-2.0-only
/* One transform, used at once by two tasks and by a softirq that interrupts them. */
#include <linux/completion.h>
#include <linux/kthread.h>
#include <linux/timer.h>

#include "fixture.h"

#define TASKS	2
#define TICKS	4

/* Each has a message of its own, so that one's state would spoil another's. */
struct caller {
	struct transform *tfm;
	struct message msg;
	u8 *buf;
	unsigned int cut;
	unsigned int runs, wrong;
	struct completion done;
	struct timer_list timer;
	bool stop;
};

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
	if (cut && sc_transform_call(u->tfm, &call))
		return false;
	sg_init_one(&sg, u->buf + cut, len + msg->tag_len - cut);
	call.crypt_len = msg->len - cut;
	if (sc_transform_call(u->tfm, &call) || memcmp(u->buf, msg->sealed, len + msg->tag_len))
		return false;

	memcpy(iv, msg->iv, MAX_IV);
	sg_init_one(&sg, u->buf, len + msg->tag_len);
	call.crypt_len = msg->len + msg->tag_len;
	call.decrypt = true;
	return !sc_transform_call(u->tfm, &call) && !memcmp(u->buf, msg->plain, len);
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

static void timer_fn(struct timer_list *timer)
{
	struct caller *u = container_of(timer, struct caller, timer);

	u->wrong += !round_trip(u, false);
	if (++u->runs < TICKS)
		mod_timer(timer, jiffies);
	else
		complete(&u->done);
}

static void prepare(struct fixture *f, struct caller *u, unsigned int len)
{
	size_t size;

	sc_new_message(f, 20, len / (f->alg->cost ?: 1) + upto(f, 100));
	size = f->msg.aad_len + f->msg.len + f->msg.tag_len;
	u->buf = kunit_kmalloc(f->test, 3 * size, GFP_KERNEL);
	KUNIT_ASSERT_NOT_NULL(f->test, u->buf);
	u->tfm = &f->tfm;
	u->msg = f->msg;
	u->msg.plain = memcpy(u->buf + size, f->msg.plain, size);
	u->msg.sealed = memcpy(u->buf + 2 * size, f->msg.sealed, size);
	/* The tasks contend for the table of tickets too. */
	u->cut = f->alg->chaining ? f->msg.len / 2 | 1 : 0;
	init_completion(&u->done);
}

DEFINE_CASE(tasks_and_softirq)
{
	struct caller *callers = kunit_kcalloc(f->test, TASKS + 1, sizeof(*callers), GFP_KERNEL);
	unsigned int cpu = cpumask_first(cpu_online_mask), started;
	struct caller *softirq;

	KUNIT_ASSERT_NOT_NULL(f->test, callers);
	softirq = &callers[TASKS];
	for (unsigned int i = 0; i < TASKS; i++)
		prepare(f, &callers[i], 4000);
	prepare(f, softirq, 600);

	for (started = 0; started < TASKS; started++) {
		struct task_struct *task = kthread_create(task_fn, &callers[started], "sc_test");

		if (IS_ERR(task))
			break;
		kthread_bind(task, cpu);
		wake_up_process(task);
		if (cpumask_next(cpu, cpu_online_mask) < nr_cpu_ids)
			cpu = cpumask_next(cpu, cpu_online_mask);
	}
	timer_setup(&softirq->timer, timer_fn, TIMER_PINNED);
	softirq->timer.expires = jiffies;
	add_timer_on(&softirq->timer, cpu);
	wait_for_completion(&softirq->done);

	for (unsigned int i = 0; i < started; i++)
		WRITE_ONCE(callers[i].stop, true);
	for (unsigned int i = 0; i < started; i++)
		wait_for_completion(&callers[i].done);
	KUNIT_EXPECT_EQ(f->test, started, TASKS);
	for (unsigned int i = 0; i <= TASKS; i++)
		KUNIT_EXPECT_EQ_MSG(f->test, callers[i].wrong, 0, "of %u runs in a %s",
				    callers[i].runs, i < TASKS ? "task" : "softirq");
}
