// SPDX-License-Identifier: GPL-2.0-only
/*
 * What a user's sockets cost the kernel, and whom it charges.
 *
 * targets: uml x86_64
 */
#include <fcntl.h>
#include <sys/mount.h>
#include <sys/stat.h>

#include "kselftest_harness.h"

#include "afalg.h"
#include "drivers.h"

#define SOCKETS	450
#define GROUP	"/run/cgroups/tickets"

/* Its slot holds 160 bytes of registers and a step of 32. */
#define CIPHER		"loldouble"
#define STATE_SIZE	192

static const uint8_t zeros[32];

static long field(const char *path, const char *format)
{
	FILE *file = fopen(path, "r");
	long value = -1;
	char line[128];

	while (file && fgets(line, sizeof(line), file) && sscanf(line, format, &value) != 1)
		;
	if (file)
		fclose(file);
	return value;
}

static long kernel_bytes(void)
{
	return 1024 * (field("/proc/meminfo", "SUnreclaim: %ld") +
		       field("/proc/meminfo", "VmallocUsed: %ld"));
}

/* Returns the bytes for each of SOCKETS keyed transforms, which stay open. */
static long transform_cost(struct __test_metadata *_metadata, const char *name)
{
	long before;

	close(afalg_bind("skcipher", name));
	before = kernel_bytes();
	for (int i = 0; i < SOCKETS; i++) {
		int tfm = afalg_bind("skcipher", name);

		ASSERT_LE(0, tfm);
		ASSERT_EQ(0, afalg_set_key(tfm, zeros, sizeof(zeros)));
	}
	return (kernel_bytes() - before) / SOCKETS;
}

/* ChaCha20's transform is little more than its key, so the rest is the socket. */
TEST(idle_transform_is_small)
{
	long socket = transform_cost(_metadata, "chacha20");
	long ours = transform_cost(_metadata, CIPHER);

	TH_LOG("%ld bytes for each, against ChaCha20's %ld", ours, socket);
	ASSERT_LT(0, socket);
	ASSERT_GE(1024, ours - socket);
}

static bool write_file(const char *path, const char *text)
{
	int fd = open(path, O_WRONLY);

	return fd >= 0 && write(fd, text, strlen(text)) > 0 && !close(fd);
}

/*
 * The kernel gathers these statistics about every two seconds, and later when it
 * is busy. So this waits for at least @wanted bytes, for up to a minute.
 */
static long charged(long wanted)
{
	int tries = 20;
	long bytes;

	do {
		sleep(3);
		bytes = field(GROUP "/memory.stat", "slab_unreclaimable %ld");
	} while (bytes < wanted && --tries);
	return bytes;
}

TEST(slots_are_charged_to_the_caller)
{
	const struct afalg_header header = { .iv = zeros, .iv_len = sizeof(zeros) };
	static struct afalg algs[SOCKETS];
	uint8_t out[sizeof(zeros)];
	long before, each;

	mkdir("/run/cgroups", 0755);
	if (mount("none", "/run/cgroups", "cgroup2", 0, NULL) ||
	    !write_file("/run/cgroups/cgroup.subtree_control", "+memory"))
		SKIP(return, "this kernel has no memory cgroups");
	for (size_t i = 0; i < SOCKETS; i++)
		ASSERT_EQ(0, afalg_open(&algs[i], "skcipher", CIPHER, zeros, sizeof(zeros), 0));

	/* Only the requests are made inside the group. */
	ASSERT_EQ(0, mkdir(GROUP, 0755));
	ASSERT_TRUE(write_file(GROUP "/cgroup.procs", "0"));
	before = charged(0);
	for (size_t i = 0; i < SOCKETS; i++)
		ASSERT_EQ(sizeof(out), afalg_crypt(&algs[i], &header, zeros, sizeof(out), out));
	each = (charged(before + SOCKETS * STATE_SIZE) - before) / SOCKETS;
	TH_LOG("%ld bytes for each stream", each);
	EXPECT_LE(STATE_SIZE, each);
	EXPECT_GE(2 * STATE_SIZE, each);

	EXPECT_TRUE(write_file("/run/cgroups/cgroup.procs", "0"));
	EXPECT_EQ(0, rmdir(GROUP));
	EXPECT_EQ(0, umount("/run/cgroups"));
}

int main(int argc, char **argv)
{
	drivers_load(false);
	return test_harness_run(argc, argv);
}
