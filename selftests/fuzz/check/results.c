// SPDX-License-Identifier: GPL-2.0-only
/* The fuzzer: an implementation on split input against generic C on the whole. */
#include <stdio.h>

#include "check.h"

static void run(const struct job *job, struct trial *t, enum role role)
{
	trial_start(t, job->level, role, *job->seed);
	job->contract->run(t, job->contract->arg);
	trial_finish();
}

bool check_results(const struct job *job)
{
	static struct trial want, got;

	for (unsigned long i = 0; i < job->trials; i++, ++*job->seed) {
		size_t at = 0;

		run(job, &want, ROLE_REFERENCE);
		run(job, &got, ROLE_MIXED);
		assert(want.recorded && want.recorded == got.recorded);
		if (!memcmp(want.record, got.record, want.recorded))
			continue;

		while (want.record[at] == got.record[at])
			at++;
		printf("# output byte %zu of %zu is %02x, not %02x\n", at,
		       want.recorded, got.record[at], want.record[at]);
		return false;
	}
	return true;
}
