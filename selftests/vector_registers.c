// SPDX-License-Identifier: GPL-2.0-only
/*
 * A task's vector registers survive every driver's use of them, in the task's own
 * system call and in a softirq that interrupts it. User-Mode Linux keeps them in
 * another process, so it can show nothing.
 *
 * targets: x86_64* arm64* debug bochs
 * checkpatch-ignore: COMPLEX_MACRO
 */
#include <sys/syscall.h>

#include "kselftest_harness.h"

#include "afalg.h"
#include "drivers.h"
#include "seeded.h"

#define EACH_OF_8	".irp n, 0,1,2,3,4,5,6,7\n"
#define EACH_OF_16	".irp n, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15\n"
#define EACH_OF_32	".irp n, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15," \
			"16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31\n"

/* 64 bytes for each register, and then AVX-512's masks */
struct registers {
	uint8_t bytes[32 * 64 + 8 * 8];
};

/*
 * hold() loads the registers from @in, makes a system call, counts @spins down to
 * zero and stores the registers in @out.
 */
#if defined(__x86_64__)
#define HOLD(load, store)								\
	asm volatile(load ".endr\n syscall\n 1: dec %[spins]\n jnz 1b\n" store ".endr"	\
		     : "+a" (nr), [spins] "+&r" (spins)					\
		     : "D" (fd), "S" (buf), "d" (len), [in] "r" (in), [out] "r" (out)	\
		     : "rcx", "r11", "memory", "xmm0", "xmm1", "xmm2", "xmm3", "xmm4",	\
		       "xmm5", "xmm6", "xmm7", "xmm8", "xmm9", "xmm10", "xmm11",	\
		       "xmm12", "xmm13", "xmm14", "xmm15")

static long hold(const struct registers *in, struct registers *out, long spins,
		 long nr, long fd, void *buf, size_t len)
{
	if (__builtin_cpu_supports("avx512bw"))
		HOLD(EACH_OF_32 "vmovdqu64 64*\\n(%[in]), %%zmm\\n\n .endr\n"
		     EACH_OF_8 "kmovq 2048+8*\\n(%[in]), %%k\\n\n",
		     EACH_OF_32 "vmovdqu64 %%zmm\\n, 64*\\n(%[out])\n .endr\n"
		     EACH_OF_8 "kmovq %%k\\n, 2048+8*\\n(%[out])\n");
	else if (__builtin_cpu_supports("avx"))
		HOLD(EACH_OF_16 "vmovdqu 64*\\n(%[in]), %%ymm\\n\n",
		     EACH_OF_16 "vmovdqu %%ymm\\n, 64*\\n(%[out])\n");
	else
		HOLD(EACH_OF_16 "movdqu 64*\\n(%[in]), %%xmm\\n\n",
		     EACH_OF_16 "movdqu %%xmm\\n, 64*\\n(%[out])\n");
	return nr;
}
#elif defined(__aarch64__)
static long hold(const struct registers *in, struct registers *out, long spins,
		 long nr, long fd, void *buf, size_t len)
{
	register long x8 asm("x8") = nr, x0 asm("x0") = fd;
	register void *x1 asm("x1") = buf;
	register size_t x2 asm("x2") = len;

	asm volatile(EACH_OF_32 "ldr q\\n, [%[in], 64*\\n]\n .endr\n"
		     "svc 0\n 1: subs %[spins], %[spins], 1\n b.ne 1b\n"
		     EACH_OF_32 "str q\\n, [%[out], 64*\\n]\n .endr"
		     : "+&r" (x0), [spins] "+&r" (spins)
		     : "r" (x8), "r" (x1), "r" (x2), [in] "r" (in), [out] "r" (out)
		     : "cc", "memory", "v0", "v1", "v2", "v3", "v4", "v5", "v6", "v7",
		       "v8", "v9", "v10", "v11", "v12", "v13", "v14", "v15", "v16",
		       "v17", "v18", "v19", "v20", "v21", "v22", "v23", "v24", "v25",
		       "v26", "v27", "v28", "v29", "v30", "v31");
	return x0;
}
#endif

static uint8_t data[8192];
static bool spoilt;

/* Sets spoilt if a register changes. */
static long watched_call(long spins, long nr, long fd, void *buf, size_t len)
{
	static uint64_t seed;
	struct registers in, out;
	long ret;

	seeded_fill(&seed, &in, sizeof(in));
	out = in;
	ret = hold(&in, &out, spins, nr, fd, buf, len);
	spoilt |= !!memcmp(&in, &out, sizeof(in));
	return ret;
}

/* Returns false if the driver does not take these sizes. */
static bool try_request(const struct driver *d, size_t key_len, size_t aad_len, size_t len)
{
	const bool hash = !strcmp(d->type, "shash");
	struct afalg_header header = { .iv = data, .iv_len = d->iv_len, .aad_len = aad_len };
	struct afalg alg;
	long ret = -1;

	if (afalg_open(&alg, hash ? "hash" : d->type, d->name, data, key_len, 0))
		return false;
	if (hash)
		ret = watched_call(1, SYS_write, alg.op, data, 16);
	else if (afalg_send(alg.op, &header, data, aad_len + len, 0) >= 0)
		ret = watched_call(1, SYS_read, alg.op, data, aad_len + len + d->tag_len);
	afalg_close(&alg);
	return ret > 0;
}

static bool make_request(const struct driver *d)
{
	const size_t keys[] = { d->max_key_len ?: 32, 160, 224, 288 };
	const size_t lens[] = { 6144, 128, 64, 2 * d->block_len };

	for (size_t k = 0; k < ARRAY_SIZE(keys); k++) {
		int tfm = afalg_bind(strcmp(d->type, "shash") ? d->type : "hash", d->name);
		int err = afalg_set_key(tfm, data, keys[k]);

		close(tfm);
		if (err)
			continue;
		for (size_t i = 0; i < ARRAY_SIZE(lens); i++)
			if (try_request(d, keys[k], 0, lens[i]))
				return true;
		return try_request(d, keys[k], 1024, 0);
	}
	return false;
}

static int parameter(const char *name)
{
	char path[128], text[16], *line;
	FILE *file;

	snprintf(path, sizeof(path), "/sys/module/softirq_load/parameters/%s", name);
	file = fopen(path, "r");
	if (!file)
		return -1;
	line = fgets(text, sizeof(text), file);
	fclose(file);
	if (!line)
		return -1;
	return *line == 'Y' ? 1 : atoi(line);
}

FIXTURE(registers) {
};

FIXTURE_SETUP(registers)
{
}

FIXTURE_TEARDOWN(registers)
{
	syscall(SYS_delete_module, "softirq_load", 0);
}

TEST_F_TIMEOUT(registers, survive_requests, 300)
{
	unsigned int tried = 0;

	drivers_load(true);
	for_each_driver(d, drivers_list()) {
		/* AF_ALG reaches a bare cipher only through a template. */
		if (!strcmp(d->type, "cipher"))
			continue;
		ASSERT_TRUE(make_request(d))
			TH_LOG("%s took no request", d->name);
		ASSERT_FALSE(spoilt)
			TH_LOG("after %s", d->name);
		tried++;
	}
	ASSERT_NE(0, tried);
}

TEST_F_TIMEOUT(registers, survive_softirqs, 300)
{
	ASSERT_EQ(0, system("modprobe softirq_load"));
	ASSERT_LE(0, parameter("rounds"));
	for (int end = parameter("rounds") + 5; parameter("rounds") < end;)
		watched_call(5000000, SYS_getpid, 0, NULL, 0);
	ASSERT_FALSE(spoilt);
	ASSERT_EQ(0, parameter("wrong"));
}

TEST_HARNESS_MAIN
