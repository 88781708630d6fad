// SPDX-License-Identifier: GPL-2.0-only
/* Standard error: the one line that names a failure, and progress on a terminal. */
#include <ctype.h>
#include <errno.h>
#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "command.h"

#define EXIT_USAGE	2

/* In milliseconds. Work that ends within the delay shows nothing. */
#define PROGRESS_DELAY		1000
#define PROGRESS_INTERVAL	250

static struct {
	bool wanted, shown;
	u64 done, total, started, due;
} progress;

u64 nanoseconds(void)
{
	struct timespec now;

	clock_gettime(CLOCK_MONOTONIC, &now);
	return now.tv_sec * 1000000000ULL + now.tv_nsec;
}

static u64 milliseconds(void)
{
	return nanoseconds() / 1000000;
}

/* @total is 0 if the input's size is unknown. */
void progress_start(u64 total)
{
	progress.wanted = isatty(STDERR_FILENO);
	progress.total = total;
	progress.started = milliseconds();
	progress.due = progress.started + PROGRESS_DELAY;
}

void progress_add(size_t bytes)
{
	u64 now;

	if (!progress.wanted)
		return;
	progress.done += bytes;
	now = milliseconds();
	if (now < progress.due)
		return;
	progress.due = now + PROGRESS_INTERVAL;
	progress.shown = true;

	fprintf(stderr, "\r%llu MiB", progress.done >> 20);
	if (progress.done <= progress.total)
		fprintf(stderr, " of %llu (%llu%%)", progress.total >> 20,
			progress.done * 100 / progress.total);
	fprintf(stderr, ", %llu MiB/s\033[K",
		progress.done / (now - progress.started) * 1000 >> 20);
}

void progress_end(void)
{
	if (progress.shown)
		fputs("\r\033[K", stderr);
	progress.shown = false;
}

static _Noreturn __printf(2, 0) void leave(int status, const char *format, va_list args)
{
	static char line[2 * PATH_MAX];

	vsnprintf(line, sizeof(line), format, args);
	/* A file's name may hold a line end, or a terminal's escape. */
	for (char *c = line; *c; c++)
		if (iscntrl((unsigned char)*c))
			*c = '?';
	progress_end();
	fprintf(stderr, "streamcrypt: %s%s\n", line,
		status == EXIT_USAGE ? "; try 'streamcrypt --help'" : "");
	exit(status);
}

void die(const char *format, ...)
{
	va_list args;

	va_start(args, format);
	leave(EXIT_FAILURE, format, args);
}

void die_of_usage(const char *format, ...)
{
	va_list args;

	va_start(args, format);
	leave(EXIT_USAGE, format, args);
}

void die_of_errno(const char *subject)
{
	die("%s: %s", subject, strerror(errno));
}
