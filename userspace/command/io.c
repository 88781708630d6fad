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
	struct file in = { STDIN_FILENO, "standard input" };

	if (!is_standard(path))
		in = (struct file){ open(path, O_RDONLY | O_CLOEXEC | O_NOCTTY), path };
	if (in.fd < 0)
		die_of_errno(path);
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

		if (put < 0)
			wait_or_die(out, POLLOUT);
		else
			done += put;
	}
}

void random_bytes(void *buf, size_t len)
{
	if (getentropy(buf, len))
		die_of_errno("cannot get random bytes");
}
