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

/* KUnit's own filter works only on suites that the module loader has found. */
static char *cases[16];
static int case_count;
module_param_array(cases, charp, &case_count, 0444);
MODULE_PARM_DESC(cases, "Run only the cases of these names");

static void kunit_oot_filter(struct kunit_suite *suite)
{
	struct kunit_case *kept = suite->test_cases, *each;

	for (each = suite->test_cases; each->run_case; each++)
		if (match_string((const char *const *)cases, case_count, each->name) >= 0)
			*kept++ = *each;
	memset(kept, 0, sizeof(*kept));
}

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
	unsigned int i, j;

	for (i = 0; i < mod->num_kp; i++) {
		const struct kunit_oot_suites *list = mod->kp[i].arg;

		if (mod->kp[i].ops != &kunit_oot_ops)
			continue;
		for (j = 0; case_count && j < list->count; j++)
			kunit_oot_filter(list->suites[j]);
		kunit_oot_run_suites(list);
	}
}
