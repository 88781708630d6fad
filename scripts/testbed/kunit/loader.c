// SPDX-License-Identifier: GPL-2.0-only
/* Runs a module's suites once it is loaded, as a kernel with KUnit would. */
#include <kunit/test.h>

struct kunit *kunit_oot_current;
EXPORT_SYMBOL_GPL(kunit_oot_current);

static int kunit_oot_set(const char *value, const struct kernel_param *param)
{
	return -EPERM;
}

const struct kernel_param_ops kunit_oot_ops = { .set = kunit_oot_set };
EXPORT_SYMBOL_GPL(kunit_oot_ops);

static void kunit_oot_run_suites(const struct kunit_oot_suites *list)
{
#ifdef KUNIT_CASE_SLOW	/* came with kunit_exec_run_tests() */
	struct kunit_suite_set set = { list->suites, list->suites + list->count };

	kunit_exec_run_tests(&set, false);
#else
	pr_info("1..%d\n", list->count);
	__kunit_test_suites_init(list->suites, list->count);
#endif
}

void kunit_oot_run(const struct module *mod)
{
	unsigned int i;

	for (i = 0; i < mod->num_kp; i++)
		if (mod->kp[i].ops == &kunit_oot_ops)
			kunit_oot_run_suites(mod->kp[i].arg);
}
