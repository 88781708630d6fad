// SPDX-License-Identifier: GPL-2.0-only
/* For selftests/failed_load.sh: fails the nth allocation of the next module's init. */
#include <crypto/algapi.h>
#include <linux/module.h>
#include <linux/sched.h>
#include <linux/tracepoint.h>

static unsigned int nth;
module_param(nth, uint, 0644);
MODULE_PARM_DESC(nth, "Which allocation to fail, from 1; afterwards 0 if it was reached");

static struct task_struct *loader;

static void on_start(void *data, initcall_t fn)
{
	if (nth && !cmpxchg(&loader, NULL, current))
		current->fail_nth = nth;
}

static void on_finish(void *data, initcall_t fn, int ret)
{
	if (loader != current)
		return;
	nth = current->fail_nth;
	current->fail_nth = 0;
	loader = NULL;
}

/*
 * Spares the allocations with which the crypto manager starts a test thread. If
 * one fails, the kernel itself warns, and makes any lookup wait for a minute.
 */
static int spare_manager(struct notifier_block *self, unsigned long event, void *alg)
{
	struct notifier_block *manager = rcu_dereference_raw(self->next);
	unsigned int left = current->fail_nth;
	int ret;

	if (event != CRYPTO_MSG_ALG_REGISTER)
		return NOTIFY_DONE;
	current->fail_nth = 0;
	ret = manager->notifier_call(manager, event, alg);
	current->fail_nth = left;
	return ret;
}

static struct notifier_block notifier = { .notifier_call = spare_manager, .priority = 1 };

/* The initcall tracepoints are not exported by name. */
static void switch_probe(struct tracepoint *point, void *on)
{
	void *probe = !strcmp(point->name, "initcall_start") ? (void *)on_start :
		      !strcmp(point->name, "initcall_finish") ? (void *)on_finish : NULL;

	if (probe && on)
		tracepoint_probe_register(point, probe, NULL);
	else if (probe)
		tracepoint_probe_unregister(point, probe, NULL);
}

static int __init failing_init(void)
{
	int err = crypto_register_notifier(&notifier);

	if (!err)
		for_each_kernel_tracepoint(switch_probe, &notifier);
	return err;
}
module_init(failing_init);

static void __exit failing_exit(void)
{
	for_each_kernel_tracepoint(switch_probe, NULL);
	tracepoint_synchronize_unregister();
	crypto_unregister_notifier(&notifier);
}
module_exit(failing_exit);

MODULE_DESCRIPTION("Fails one allocation in a module's init, for a selftest");
MODULE_LICENSE("GPL");
