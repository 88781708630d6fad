// SPDX-License-Identifier: GPL-2.0-only
/* Runs a module's suites once it is loaded, as a kernel with KUnit would. */
#include <kunit/test.h>
#include <linux/notifier.h>

struct kunit *kunit_oot_current;
EXPORT_SYMBOL_GPL(kunit_oot_current);

static int kunit_oot_set(const char *value, const struct kernel_param *param)
{
	return -EPERM;
}

const struct kernel_param_ops kunit_oot_ops = { .set = kunit_oot_set };
EXPORT_SYMBOL_GPL(kunit_oot_ops);

static int kunit_oot_notify(struct notifier_block *block, unsigned long state,
			    void *data)
{
	const struct module *mod = data;
	unsigned int i;

	if (state != MODULE_STATE_LIVE)
		return NOTIFY_DONE;

	for (i = 0; i < mod->num_kp; i++) {
		const struct kunit_oot_suites *set = mod->kp[i].arg;

		if (mod->kp[i].ops != &kunit_oot_ops)
			continue;
		pr_info("KTAP version 1\n");
		pr_info("1..%d\n", set->count);
		__kunit_test_suites_init(set->suites, set->count);
	}
	return NOTIFY_OK;
}

static struct notifier_block kunit_oot_notifier = {
	.notifier_call = kunit_oot_notify,
};

/* These take the place of the module's entry points in test.c. */
static int __init kunit_oot_init(void)
{
	return register_module_notifier(&kunit_oot_notifier);
}
module_init(kunit_oot_init);

static void __exit kunit_oot_exit(void)
{
	unregister_module_notifier(&kunit_oot_notifier);
}
module_exit(kunit_oot_exit);
