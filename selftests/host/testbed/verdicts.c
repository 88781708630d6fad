// SPDX-License-Identifier: GPL-2.0-only
/* One KUnit case of each verdict, to show that each reaches the runner's totals. */
#include <kunit/test.h>
#include <linux/module.h>

static void passes(struct kunit *test)
{
	KUNIT_EXPECT_EQ(test, 1, 1);
}

static void fails(struct kunit *test)
{
	KUNIT_ASSERT_EQ(test, 1, 2);
}

static void skips(struct kunit *test)
{
	kunit_skip(test, "on purpose");
}

static struct kunit_case cases[] = {
	KUNIT_CASE(passes),
	KUNIT_CASE(fails),
	KUNIT_CASE(skips),
	{}
};

static struct kunit_suite verdicts = { .name = "verdicts", .test_cases = cases };
kunit_test_suite(verdicts);

MODULE_DESCRIPTION("KUnit verdicts for testing the test runner");
MODULE_LICENSE("GPL");
