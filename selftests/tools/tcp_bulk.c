// SPDX-License-Identifier: GPL-2.0-only
/*
 * Usage: tcp_bulk FROM_NETNS TO_NETNS ADDRESS MIB
 *
 * Sends that much over TCP to ADDRESS, where it listens itself, and checks every
 * byte. Prints the rate in Gbit/s.
 */
#include <arpa/inet.h>
#include <err.h>
#include <fcntl.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "rate.h"

#define CHUNK	65536
/* A prime, so that a misplaced packet or page does not match */
#define PERIOD	65521

static char pattern[PERIOD + CHUNK];

static int socket_in(const char *netns, int family)
{
	const struct timeval patience = { .tv_sec = 30 };
	char path[256];
	int fd;

	snprintf(path, sizeof(path), "/run/netns/%s", netns);
	if (setns(open(path, O_RDONLY), CLONE_NEWNET))
		err(1, "cannot enter %s", path);
	fd = socket(family, SOCK_STREAM, 0);
	if (fd < 0 ||
	    setsockopt(fd, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof(patience)) ||
	    setsockopt(fd, SOL_SOCKET, SO_SNDTIMEO, &patience, sizeof(patience)))
		err(1, "socket");
	return fd;
}

/* One process serves both ends, so that no figure depends on the scheduler. */
static void transfer(int out, int in, size_t total)
{
	static char buf[CHUNK];
	size_t sent = 0, received = 0;

	while (received < total) {
		ssize_t n = 0;

		if (sent < total)
			n = send(out, pattern + sent % PERIOD,
				 total - sent < CHUNK ? total - sent : CHUNK,
				 MSG_DONTWAIT);
		if (n > 0)
			sent += n;
		n = recv(in, buf, CHUNK, 0);
		if (n <= 0)
			errx(1, "only %zu of %zu bytes arrived", received, total);
		if (memcmp(buf, pattern + received % PERIOD, n))
			errx(1, "wrong data after %zu bytes", received);
		received += n;
	}
}

int main(int argc, char **argv)
{
	union {
		struct sockaddr_in v4;
		struct sockaddr_in6 v6;
	} address = {};
	socklen_t size = sizeof(address);
	int family, listener, out, in;
	size_t total;
	double start;

	if (argc == 5 && inet_pton(AF_INET, argv[3], &address.v4.sin_addr))
		family = AF_INET;
	else if (argc == 5 && inet_pton(AF_INET6, argv[3], &address.v6.sin6_addr))
		family = AF_INET6;
	else
		errx(2, "usage: tcp_bulk FROM_NETNS TO_NETNS ADDRESS MIB");
	address.v4.sin_family = family;
	total = strtoul(argv[4], NULL, 10) << 20;
	for (size_t i = 0; i < sizeof(pattern); i++)
		pattern[i] = i < PERIOD ? random() : pattern[i - PERIOD];

	listener = socket_in(argv[2], family);
	if (bind(listener, (void *)&address, size) || listen(listener, 1) ||
	    getsockname(listener, (void *)&address, &size))
		err(1, "cannot listen on %s", argv[3]);
	out = socket_in(argv[1], family);
	if (connect(out, (void *)&address, size))
		err(1, "cannot connect to %s", argv[3]);
	in = accept(listener, NULL, NULL);
	if (in < 0)
		err(1, "accept");

	start = rate_clock();
	transfer(out, in, total);
	rate_print(total, start);
	return 0;
}
