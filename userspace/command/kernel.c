// SPDX-License-Identifier: GPL-2.0-only
/* What the running system says of its modules and algorithms. */
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "command.h"

/* Reads and closes @file, which may be NULL. Leaves @line alone if there is none. */
static bool first_line(FILE *file, char line[LINE_SIZE])
{
	bool found = file && fgets(line, LINE_SIZE, file);

	if (found)
		line[strcspn(line, "\n")] = 0;
	if (file)
		fclose(file);
	return found;
}

bool read_line(const char *path, char line[LINE_SIZE])
{
	return first_line(fopen(path, "re"), line);
}

/* Reads a field of a module in the kernel. */
static bool module_loaded(const char *module, const char *field, char value[LINE_SIZE])
{
	char path[2 * LINE_SIZE];

	snprintf(path, sizeof(path), "/sys/module/%s/%s", module, field);
	return read_line(path, value);
}

/* Reads a field of the module that modprobe would load, which may be compressed. */
static bool module_installed(const char *module, const char *field, char value[LINE_SIZE])
{
	char *const argv[] = { "modinfo", "-F", (char *)field, (char *)module, NULL };
	int ends[2];
	bool found;
	pid_t child;

	if (pipe2(ends, O_CLOEXEC))
		die_of_errno("cannot run modinfo");
	child = fork();
	if (child < 0)
		die_of_errno("cannot run modinfo");
	if (!child) {
		dup2(ends[1], STDOUT_FILENO);
		dup2(open("/dev/null", O_WRONLY), STDERR_FILENO);
		/* modinfo would take a file of that name, in the working directory, for the module. */
		if (chdir("/proc"))
			_exit(EXIT_FAILURE);
		execvp(argv[0], argv);
		/* An ordinary user's PATH has no sbin. */
		execv("/sbin/modinfo", argv);
		_exit(EXIT_FAILURE);
	}
	close(ends[1]);
	found = first_line(fdopen(ends[0], "r"), value);
	waitpid(child, NULL, 0);
	return found;
}

bool module_is_loaded(const char *module)
{
	char state[LINE_SIZE];

	return module_loaded(module, "initstate", state);
}

enum module_place module_place(const char *module)
{
	char file[LINE_SIZE];

	if (!module_installed(module, "filename", file))
		return NOWHERE;
	/* Some versions of kmod print the name of a built-in module before any field. */
	if (!strcmp(file, "(builtin)") || begins_with(file, "name:"))
		return BUILT_IN;
	/* The index may have outlived the file. */
	return access(file, F_OK) ? NOWHERE : ON_DISK;
}

/* A version ends in a digest of the sources. The first release's modules have none. */
#define UNVERSIONED	"without a version"

void loaded_version(const char *module, char version[LINE_SIZE])
{
	if (!module_loaded(module, "version", version))
		snprintf(version, LINE_SIZE, UNVERSIONED);
}

void installed_version(const char *module, char version[LINE_SIZE])
{
	if (!module_installed(module, "version", version))
		snprintf(version, LINE_SIZE, UNVERSIONED);
}

bool begins_with(const char *text, const char *start)
{
	return !strncmp(text, start, strlen(start));
}

/* Whether @text begins with one of our ciphers. "snow3g" is someone else's. */
bool names_our_cipher(const char *text)
{
	static const char *const stems[] = {
		"lolmini", "loldouble", "snowv", "snow5g", "twinkle", "lowmc", "lesca",
	};

	for (size_t i = 0; i < ARRAY_SIZE(stems); i++)
		if (begins_with(text, stems[i]))
			return true;
	return false;
}

/* Ours are NAME and MODE(NAME), but not what ESP builds on those for each state. */
static bool is_listed(const struct driver *d)
{
	const char *inner = strchr(d->name, '(');

	return strcmp(d->type, "larval") && !begins_with(d->name, "esp(") &&
	       names_our_cipher(inner ? inner + 1 : d->name);
}

static int by_name_then_priority(const void *left, const void *right)
{
	const struct driver *a = left, *b = right;

	return strverscmp(a->name, b->name) ?: b->priority - a->priority;
}

static size_t read_drivers(struct driver **drivers)
{
	FILE *file = fopen("/proc/crypto", "re");
	struct driver d = {};
	char line[LINE_SIZE];
	size_t count = 0;

	/* Each entry is lines of "field : value", and an empty one. */
	while (file && fgets(line, sizeof(line), file)) {
		if (sscanf(line, "name : %255s", d.name) == 1 ||
		    sscanf(line, "driver : %255s", d.driver) == 1 ||
		    sscanf(line, "type : %255s", d.type) == 1 ||
		    sscanf(line, "priority : %d", &d.priority) == 1 ||
		    sscanf(line, "ivsize : %d", &d.iv_size) == 1 || *line != '\n')
			continue;
		if (is_listed(&d)) {
			*drivers = reallocarray(*drivers, count + 1, sizeof(d));
			if (!*drivers)
				die_of_errno("/proc/crypto");
			(*drivers)[count++] = d;
		}
		d = (struct driver){};
	}
	if (file)
		fclose(file);
	return count;
}

/* Lists, for each of our algorithms, the driver that its name gives. The caller frees it. */
size_t chosen_drivers(struct driver **drivers)
{
	size_t count, kept = 0;

	*drivers = NULL;
	count = read_drivers(drivers);
	if (count)
		qsort(*drivers, count, sizeof(**drivers), by_name_then_priority);
	for (size_t i = 0; i < count; i++)
		if (!kept || strcmp((*drivers)[i].name, (*drivers)[kept - 1].name))
			(*drivers)[kept++] = (*drivers)[i];
	return kept;
}
