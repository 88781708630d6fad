/* SPDX-License-Identifier: GPL-2.0-only */
/* Wraps <kunit/test-bug.h>, which reads a field that task_struct lacks here. */
#ifndef KUNIT_OOT_TEST_BUG_H
#define KUNIT_OOT_TEST_BUG_H

#include <kunit/test.h>

struct kunit_oot_task {
	struct kunit *kunit_test;
};

#pragma push_macro("current")
#undef current
#define current (&(struct kunit_oot_task){ kunit_oot_current })
#include_next <kunit/test-bug.h>
#pragma pop_macro("current")

#endif
