// SPDX-License-Identifier: GPL-2.0-only
/* Whole reads and writes. */
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <string.h>
#include <unistd.h>

#include "command.h"

/* Whether an argument, which may be absent, means standard input or output */
bool is_standard(const char *path)
{
	return !path || !strcmp(path, "-");
}

struct file input_open(const char *path)
{
	struct file in = { .fd = STDIN_FILENO, .name = "standard input" };

	if (!is_standard(path)) {
		in.fd = open(path, O_RDONLY | O_CLOEXEC | O_NOCTTY);
		in.name = path;
	}
	if (in.fd < 0 || fstat(in.fd, &in.about))
		die_of_errno(in.name);
	return in;
}

/* Whoever shares a pipe or terminal with us may have made it non-blocking. */
static void wait_or_die(const struct file *file, short event)
{
	if (errno != EAGAIN && errno != EINTR)
		die_of_errno(file->name);
	poll(&(struct pollfd){ .fd = file->fd, .events = event }, 1, -1);
}

/* Returns less than @len only at the end of the input. */
size_t read_fully(const struct file *in, void *buf, size_t len)
{
	size_t done = 0;

	while (done < len) {
		ssize_t got = read(in->fd, buf + done, len - done);

		if (!got)
			break;
		if (got < 0)
			wait_or_die(in, POLLIN);
		else
			done += got;
	}
	return done;
}

void write_fully(const struct file *out, const void *buf, size_t len)
{
	size_t done = 0;

	while (done < len) {
		ssize_t put = write(out->fd, buf + done, len - done);

		/* Some devices say in this way that they are full. */
		if (!put)
			errno = ENOSPC;
		if (put <= 0)
			wait_or_die(out, POLLOUT);
		else
			done += put;
	}
}

/* EINVAL means that there is nothing to sync, as for a pipe or a terminal. */
void sync_file(const struct file *out)
{
	if (fsync(out->fd) && errno != EINVAL)
		die_of_errno(out->name);
}

void random_bytes(void *buf, size_t len)
{
	if (getentropy(buf, len))
		die_of_errno("cannot get random bytes");
}
