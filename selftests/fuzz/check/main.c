// SPDX-License-Identifier: GPL-2.0-only
/* Runs one check on each implementation in modes/, generic/ and asm/, and prints KTAP. */
#include <ctype.h>
#include <err.h>
#include <errno.h>
#include <fnmatch.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "check.h"

#define MAX_CONTRACTS	256

static const struct mode {
	const char *name;
	bool (*check)(const struct job *job);
	bool seeks_leaks;
} modes[] = {
	{ "results", check_results, false },
	{ "secrets", check_secrets, true },
	{ "shapes", check_shapes, true },
	{ "timing", check_timing, true },
};

static const struct contract *all_contracts[MAX_CONTRACTS];
static size_t contract_count;

void add_contracts(const struct contract *contracts, size_t count)
{
	assert(count <= MAX_CONTRACTS - contract_count);
	for (size_t i = 0; i < count; i++)
		all_contracts[contract_count++] = &contracts[i];
}

u8 *entry_called;

static struct subject {
	char name[64];
	const struct contract *contract;
	enum sc_level level;
} subjects[MAX_CONTRACTS * SC_LEVELS];
static unsigned int subject_count;

static void select_subjects(const struct mode *mode, const char *pattern)
{
	for (size_t i = 0; i < contract_count; i++) {
		const struct contract *c = all_contracts[i];

		if (c->leak == (mode->seeks_leaks ? LEAK_TOLERATED : LEAK_DELIBERATE))
			continue;
		for (enum sc_level level = 0; level < SC_LEVELS; level++) {
			struct subject *s = &subjects[subject_count];

			*s = (struct subject){ .contract = c, .level = level };
			snprintf(s->name, sizeof(s->name), "%s-%s", c->name,
				 sc_level_name(level));
			subject_count += c->exists(level, c->arg) &&
					 !fnmatch(pattern, s->name, FNM_EXTMATCH);
		}
	}
}

static unsigned int cost(const struct job *job)
{
	return job->contract->cost ?: 1;
}

/* A child does the work, so that a crash costs one result and names its seed. */
static bool passes(const struct mode *mode, const struct job *job, const char *name)
{
	pid_t child = fork();
	int status;

	if (!child)
		exit(!mode->check(job));
	if (child < 0 || waitpid(child, &status, 0) < 0)
		err(1, "cannot run a child");
	if (WIFSIGNALED(status))
		printf("# %s\n", strsignal(WTERMSIG(status)));
	if (status)
		printf("# to repeat: %s %s %llu %lu %s\n", program_invocation_name,
		       mode->name, (unsigned long long)*job->seed,
		       mode->check == check_timing ? job->trials * cost(job) : 1,
		       name);
	return !status;
}

/* An entry's name begins with that of its cipher. */
static bool may_leak(const char *entry)
{
	for (size_t i = 0; i < contract_count; i++) {
		const struct contract *c = all_contracts[i];

		if (c->leak == LEAK_TOLERATED && !strncmp(entry, c->name, strlen(c->name)))
			return true;
	}
	return false;
}

/* Assembly that no contract calls would pass every check unseen. */
static bool report_coverage(const struct mode *mode, unsigned int number, bool skipped_some)
{
	unsigned int wanted = 0, missed = 0;

	for (unsigned int i = 0; i < entry_count; i++) {
		if (mode->seeks_leaks && may_leak(entry_names[i]))
			continue;
		wanted++;
		if (!entry_called[i]) {
			printf("# no trial called %s\n", entry_names[i]);
			missed++;
		}
	}
	printf("%s %u all %u assembly entries were called%s\n",
	       missed && !skipped_some ? "not ok" : "ok", number, wanted,
	       missed && skipped_some ? " # SKIP this CPU cannot run them all" : "");
	return !missed || skipped_some;
}

static void *share_with_children(size_t size)
{
	void *p = mmap(NULL, size, PROT_READ | PROT_WRITE,
		       MAP_SHARED | MAP_ANONYMOUS, -1, 0);

	if (p == MAP_FAILED)
		err(1, "cannot map memory");
	return p;
}

static bool run_subjects(const struct mode *mode, u64 seed, unsigned long trials,
			 bool coverage)
{
	struct job job = { .seed = share_with_children(sizeof(*job.seed)) };
	bool all_ok = true, skipped_some = false;

	entry_called = share_with_children(entry_count + 1);
	printf("KTAP version 1\n1..%u\n", subject_count + coverage);
	for (unsigned int i = 0; i < subject_count; i++) {
		const struct subject *s = &subjects[i];
		const char *missing = missing_feature(s->level, s->contract->vaes);
		bool ok;

		if (missing) {
			printf("ok %u %s # SKIP no %s\n", i + 1, s->name, missing);
			skipped_some = true;
			continue;
		}
		job.contract = s->contract;
		job.level = s->level;
		job.trials = DIV_ROUND_UP(trials, cost(&job));
		*job.seed = seed;
		ok = passes(mode, &job, s->name);
		printf("%s %u %s\n", ok ? "ok" : "not ok", i + 1, s->name);
		all_ok &= ok;
	}
	if (coverage)
		all_ok &= report_coverage(mode, subject_count + 1, skipped_some);
	return all_ok;
}

static u64 parse_number(const char *text)
{
	char *end;
	u64 number;

	errno = 0;
	number = strtoull(text, &end, 10);
	if (!isdigit(*text) || *end || errno)
		errx(2, "'%s' is not a number", text);
	return number;
}

int main(int argc, char **argv)
{
	const char *pattern = argc == 5 ? argv[4] : "*";
	const struct mode *mode = NULL;
	unsigned long trials;
	u64 seed;

	for (size_t i = 0; i < ARRAY_SIZE(modes) && argc > 1; i++)
		if (!strcmp(argv[1], modes[i].name))
			mode = &modes[i];
	if (!mode || argc < 4 || argc > 5)
		errx(2, "usage: check results|secrets|shapes|timing SEED TRIALS [PATTERN]");
	seed = parse_number(argv[2]);
	trials = parse_number(argv[3]);
	if (!trials)
		errx(2, "TRIALS must be at least 1");

	select_subjects(mode, pattern);
	if (!subject_count)
		errx(2, "nothing matches '%s'", pattern);

	setlinebuf(stdout);
	/* Valgrind hides CPU features, so it can never call everything. */
	return !run_subjects(mode, seed, trials, argc == 4 && mode->check != check_secrets);
}
