// SPDX-License-Identifier: GPL-2.0-only
/*
 * The constant-time check.  Secrets are marked as undefined, so valgrind
 * reports every branch and address that depends on one.
 */
#include <err.h>
#include <stdio.h>

#include <valgrind/valgrind.h>

#include "check.h"

bool check_secrets(const struct job *job)
{
	bool must_leak = job->contract->leak == LEAK_DELIBERATE;
	unsigned int errors = VALGRIND_COUNT_ERRORS;
	static struct trial t;
	bool tainted = false;

	if (!RUNNING_ON_VALGRIND)
		errx(1, "this check must run under valgrind");

	for (unsigned long i = 0; i < job->trials; i++, ++*job->seed) {
		trial_start(&t, job->level, ROLE_PURE, *job->seed);
		job->contract->run(&t, job->contract->arg);
		trial_finish();
		if (errors != VALGRIND_COUNT_ERRORS)
			return must_leak;
		tainted |= t.tainted;
	}
	if (!tainted)
		puts("# no secret reached the output, so nothing was checked");
	return tainted && !must_leak;
}
