/* SPDX-License-Identifier: GPL-2.0-only */
/* Wraps <kunit/test.h> for a kernel that was built without CONFIG_KUNIT. */
#ifndef KUNIT_OOT_TEST_H
#define KUNIT_OOT_TEST_H

/* CONFIG_KUNIT adds fields to the structures of these two, so they go first. */
#include <linux/module.h>
#include <linux/sched.h>

#define CONFIG_KUNIT_MODULE 1
#define CONFIG_KUNIT_AUTORUN_ENABLED 1
#define CONFIG_KUNIT_DEFAULT_ENABLED 1
#define CONFIG_KUNIT_DEFAULT_FILTER ""
#define CONFIG_KUNIT_DEFAULT_FILTER_ACTION ""
#define CONFIG_KUNIT_DEFAULT_FILTER_GLOB ""
#define CONFIG_KUNIT_DEFAULT_TIMEOUT 300

#include_next <kunit/test.h>

/* Stands in for current->kunit_test; tests run one at a time. */
extern struct kunit *kunit_oot_current;

struct kunit_oot_suites {
	struct kunit_suite **suites;
	int count;
};

extern const struct kernel_param_ops kunit_oot_ops;

void kunit_oot_run(const struct module *mod);

/*
 * The module loader ignores the section that lists a module's suites, but it
 * does record parameters. So each list becomes one, which loader.c recognises
 * by its operations.
 */
#undef __kunit_test_suites
#define __kunit_test_suites(id, ...) kunit_oot_declare(id, __VA_ARGS__)
#define kunit_oot_declare(id, ...)					\
	static struct kunit_suite *id##_list[] = { __VA_ARGS__ };	\
	static struct kunit_oot_suites id = {				\
		id##_list, ARRAY_SIZE(id##_list)			\
	};								\
	module_param_cb(id, &kunit_oot_ops, &id, 0)

#endif
