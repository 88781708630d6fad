// SPDX-License-Identifier: GPL-2.0-only
/*
 * Usage: busy_page FILE DEVICE ROUNDS
 *
 * Makes FILE a block of zeros, and keeps rewriting one byte of it while it is
 * written back. After each of ROUNDS syncs it reads the block from DEVICE, which
 * holds the file system. Prints in how many rounds any other byte had changed.
 */
#include <err.h>
#include <fcntl.h>
#include <linux/fs.h>
#include <pthread.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#define BLOCK		4096
#define BUSY_BYTE	100

static const uint8_t zeros[BLOCK];
static _Alignas(BLOCK) uint8_t on_disk[BLOCK];
static int file;

static void *rewrite(void *unused)
{
	for (uint8_t value = 0;; value++)
		if (pwrite(file, &value, 1, BUSY_BYTE) != 1)
			err(1, "cannot write the busy byte");
	return NULL;
}

int main(int argc, char **argv)
{
	int device, block = 0, damaged = 0, changes = 0;
	uint8_t previous = 0;
	pthread_t writer;

	if (argc != 4)
		errx(2, "usage: busy_page FILE DEVICE ROUNDS");
	file = open(argv[1], O_RDWR | O_CREAT | O_TRUNC, 0600);
	if (write(file, zeros, BLOCK) != BLOCK || fsync(file) || ioctl(file, FIBMAP, &block))
		err(1, "%s", argv[1]);
	device = open(argv[2], O_RDONLY | O_DIRECT);
	if (pthread_create(&writer, NULL, rewrite, NULL))
		errx(1, "cannot start a thread");

	for (int rounds = atoi(argv[3]); rounds; rounds--) {
		if (fdatasync(file) || pread(device, on_disk, BLOCK, (off_t)block * BLOCK) != BLOCK)
			err(1, "cannot sync and read the block");
		changes += on_disk[BUSY_BYTE] != previous;
		previous = on_disk[BUSY_BYTE];
		on_disk[BUSY_BYTE] = 0;
		damaged += !!memcmp(on_disk, zeros, BLOCK);
	}
	if (!changes)
		errx(1, "the busy byte never reached the disk");
	printf("damaged: %d\n", damaged);
	return 0;
}
