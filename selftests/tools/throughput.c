// SPDX-License-Identifier: GPL-2.0-only
/* Times an AEAD through AF_ALG, or a block device, and prints Gbit/s. */
#include <err.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "afalg.h"
#include "rate.h"

#define MIB		(1 << 20)
#define AAD_SIZE	16
#define TAG_SIZE	16

static const char usage[] =
	"usage: throughput seal MIB AEAD IV_BYTES\n"
	"       throughput read|write MIB DEVICE";

/* Aligned for O_DIRECT */
static _Alignas(4096) uint8_t buf[MIB];

static void seal(size_t total, const char *name, size_t iv_len)
{
	const size_t len = AAD_SIZE + AFALG_CHUNK;
	uint8_t key[32] = {}, iv[AFALG_MAX_IV] = {};
	const struct afalg_header header = {
		.iv = iv, .iv_len = iv_len, .aad_len = AAD_SIZE,
	};
	struct afalg alg;
	double start;
	ssize_t ret;

	ret = afalg_open(&alg, "aead", name, key, sizeof(key), TAG_SIZE);
	start = rate_clock();
	for (size_t done = 0; done < total && ret >= 0; done += AFALG_CHUNK) {
		memcpy(iv, &done, sizeof(done));
		ret = afalg_crypt(&alg, &header, buf, len, buf + MIB / 2);
	}
	if (ret < 0)
		errx(1, "%s: %s", name, afalg_strerror(ret));
	rate_print(total, start);
}

static void disk(size_t total, const char *path, bool writing)
{
	int fd = open(path, O_DIRECT | O_RDWR);
	double start = rate_clock();

	if (fd < 0)
		err(1, "%s", path);
	for (size_t done = 0; done < total; done += MIB)
		if ((writing ? write(fd, buf, MIB) : read(fd, buf, MIB)) != MIB)
			err(1, "%s", path);
	rate_print(total, start);
}

int main(int argc, char **argv)
{
	size_t total = argc > 2 ? strtoul(argv[2], NULL, 10) * MIB : 0;

	/* Takes the page faults before the clock starts. */
	memset(buf, 1, sizeof(buf));
	if (argc == 5 && !strcmp(argv[1], "seal"))
		seal(total, argv[3], atoi(argv[4]));
	else if (argc == 4 && (!strcmp(argv[1], "read") || !strcmp(argv[1], "write")))
		disk(total, argv[3], argv[1][0] == 'w');
	else
		errx(2, "%s", usage);
	return 0;
}
