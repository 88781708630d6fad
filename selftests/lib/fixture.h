/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * For kselftests that do the same to each driver.
 *
 * checkpatch-ignore: MACRO_WITH_FLOW_CONTROL
 */
#ifndef SELFTESTS_FIXTURE_H
#define SELFTESTS_FIXTURE_H

#include "kselftest_harness.h"

#include "afalg.h"
#include "drivers.h"
#include "seeded.h"

/* Each test is a process of its own, so each starts from this. */
static uint64_t seed = 1;
static const struct driver *drivers;

/* Defines a test whose body runs with @d set to each driver that @wanted accepts. */
#define DRIVER_TEST(test, wanted)							\
static void test##_on(struct __test_metadata *_metadata, const struct driver *d);	\
TEST_F_TIMEOUT(each_driver, test, 300)							\
{											\
	for_each_driver(d, drivers) {							\
		if (!wanted(d))								\
			continue;							\
		self->current = d;							\
		test##_on(_metadata, d);						\
	}										\
	ASSERT_NE(NULL, self->current);							\
	self->current = NULL;								\
}											\
static void test##_on(struct __test_metadata *_metadata, const struct driver *d)

FIXTURE(each_driver) {
	const struct driver *current;
};

FIXTURE_SETUP(each_driver)
{
}

/* This runs after a failed assertion too. */
FIXTURE_TEARDOWN(each_driver)
{
	if (self->current)
		TH_LOG("the driver was %s", self->current->name);
}

/* Emulated guests leave the research ciphers to the format and stress tests. */
#define DRIVER_TESTS_MAIN					\
int main(int argc, char **argv)					\
{								\
	drivers_load(!guest_is_slow());				\
	drivers = drivers_list();				\
	return test_harness_run(argc, argv);			\
}

#endif
