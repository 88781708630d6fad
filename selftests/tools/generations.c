// SPDX-License-Identifier: GPL-2.0-only
/*
 * generations write DEVICE SECTOR_SIZE GENERATION: rewrites the whole device for ever, one
 * generation after another, and prints the number of each once it is synced.
 *
 * generations check DEVICE SECTOR_SIZE: prints the oldest and the newest generation there, and
 * fails if a sector is unreadable or belongs to none. Generation 0 is all zeros.
 */
#include <err.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/param.h>
#include <unistd.h>

#include "seeded.h"

#define CHUNK	32768

static _Alignas(4096) uint8_t buffer[CHUNK];
static size_t sector_size;

static void fill(uint8_t *sector, uint64_t generation, off_t offset)
{
	uint64_t seed = generation << 40 | offset;

	memset(sector, 0, sector_size);
	if (generation)
		seeded_fill(&seed, sector, sector_size);
	memcpy(sector, &generation, sizeof(generation));
}

static void write_generation(int fd, off_t size, uint64_t generation)
{
	for (off_t at = 0; at < size; at += CHUNK) {
		ssize_t len = MIN(CHUNK, size - at);

		for (ssize_t i = 0; i < len; i += sector_size)
			fill(buffer + i, generation, at + i);
		if (pwrite(fd, buffer, len, at) != len)
			err(1, "write at %jd", (intmax_t)at);
	}
	if (fsync(fd))
		err(1, "fsync");
	dprintf(STDOUT_FILENO, "synced %ju\n", (uintmax_t)generation);
}

static void check(int fd, off_t size)
{
	uint64_t oldest = UINT64_MAX, newest = 0, generation;
	static uint8_t expected[4096];

	for (off_t at = 0; at < size; at += CHUNK) {
		ssize_t len = MIN(CHUNK, size - at);

		if (pread(fd, buffer, len, at) != len)
			err(1, "read at %jd", (intmax_t)at);
		for (ssize_t i = 0; i < len; i += sector_size) {
			memcpy(&generation, buffer + i, sizeof(generation));
			fill(expected, generation, at + i);
			if (memcmp(buffer + i, expected, sector_size))
				errx(1, "the sector at %jd was never written so", (intmax_t)(at + i));
			oldest = MIN(oldest, generation);
			newest = MAX(newest, generation);
		}
	}
	printf("found %ju %ju\n", (uintmax_t)oldest, (uintmax_t)newest);
}

int main(int argc, char **argv)
{
	int writing = argc == 5 && !strcmp(argv[1], "write"), fd;
	off_t size;

	if (!writing && (argc != 4 || strcmp(argv[1], "check")))
		errx(2, "usage: generations write|check DEVICE SECTOR_SIZE [GENERATION]");
	sector_size = atoi(argv[3]);
	if (sector_size != 512 && sector_size != 4096)
		errx(2, "a sector has 512 or 4096 bytes");
	fd = open(argv[2], (writing ? O_WRONLY : O_RDONLY) | O_DIRECT);
	size = lseek(fd, 0, SEEK_END);
	if (size <= 0)
		errx(1, "%s is missing or empty", argv[2]);

	if (writing)
		for (uint64_t generation = atoll(argv[4]); ; generation++)
			write_generation(fd, size, generation);
	check(fd, size);
	return 0;
}
