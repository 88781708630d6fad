// SPDX-License-Identifier: GPL-2.0-only
/*
 * Loads and unloads the modules while other threads use them and load them by name.
 * On uml the kernel's memory must not grow; on debug, kmemleak has the last word.
 * $RELOADS changes the number of rounds.
 *
 * targets: uml debug
 * timeout: 1800
 */
#include <fcntl.h>
#include <limits.h>
#include <pthread.h>
#include <stdatomic.h>
#include <sys/syscall.h>

#include "kselftest_harness.h"

#include "afalg.h"
#include "drivers.h"

#define LEN		1000
#define WARM_UP		10
/* Less than one leaked allocation for each driver and round would come to */
#define MAX_GROWTH_KIB	400

static struct user {
	const char *type, *name;
	size_t key_len, iv_len, aad_len, tag_len;
	uint8_t want[LEN + AFALG_MAX_TAG];
	atomic_uint right, wrong;
	pthread_t thread;
} users[] = {
	{ "skcipher", "lolmini", 32, 16 },
	{ "aead", "snowvi_gcm", 32, 16, 16, 16 },
	{ "aead", "esp(lolmini_gcm)", 40, 8, 16, 16 },
};

/* Held for writing while the users must keep away */
static pthread_rwlock_t gate = PTHREAD_RWLOCK_WRITER_NONRECURSIVE_INITIALIZER_NP;
static atomic_bool stop;
static const uint8_t zeros[LEN];

static int open_for(struct user *u, struct afalg *alg)
{
	return afalg_open(alg, u->type, u->name, zeros, u->key_len, u->tag_len);
}

static bool encrypt(struct user *u, struct afalg *alg, uint8_t *out)
{
	struct afalg_header header = { .iv = zeros, .iv_len = u->iv_len, .aad_len = u->aad_len };

	memset(out, 0, sizeof(u->want));
	return afalg_crypt(alg, &header, zeros, LEN, out) >= LEN;
}

static bool answers_rightly(struct user *u, struct afalg *alg)
{
	uint8_t out[sizeof(u->want)];

	return encrypt(u, alg, out) && !memcmp(out, u->want, sizeof(out));
}

/* Opening may lose a race with unloading, but an open transform must work. */
static void *use(void *data)
{
	struct user *u = data;
	struct afalg alg;

	for (; !stop; usleep(2000)) {
		pthread_rwlock_rdlock(&gate);
		if (!open_for(u, &alg)) {
			if (answers_rightly(u, &alg))
				u->right++;
			else
				u->wrong++;
			afalg_close(&alg);
		}
		pthread_rwlock_unlock(&gate);
	}
	return NULL;
}

static int try_unload(const char *module)
{
	return syscall(SYS_delete_module, module, O_NONBLOCK) ? errno : 0;
}

static bool unload(const char *module)
{
	for (int err, tries = 0; (err = try_unload(module)) && err != ENOENT; usleep(300))
		if (++tries > 100000)
			return false;
	return true;
}

static bool unload_families(void)
{
	for (const struct family *f = families_list(); *f->module; f++)
		if (!unload(f->module))
			return false;
	return true;
}

static long kernel_kib(void)
{
	FILE *file = fopen("/proc/meminfo", "r");
	long total = 0, kib;
	char line[128];

	if (!file)
		return 0;
	while (fgets(line, sizeof(line), file))
		if (sscanf(line, "SUnreclaim: %ld", &kib) == 1 ||
		    sscanf(line, "VmallocUsed: %ld", &kib) == 1 ||
		    sscanf(line, "Percpu: %ld", &kib) == 1)
			total += kib;
	fclose(file);
	return total;
}

/* Work queues and RCU free memory late. Waits while it falls, or is still above @wanted. */
static long settled_kib(long wanted)
{
	long last, now = kernel_kib();
	int tries = 100;

	do {
		last = now;
		usleep(300000);
		now = kernel_kib();
	} while ((now < last || now > wanted) && --tries);
	return now;
}

FIXTURE(modules) {
};

FIXTURE_SETUP(modules)
{
	for (struct user *u = users; u < users + ARRAY_SIZE(users); u++) {
		struct afalg alg;

		ASSERT_EQ(0, open_for(u, &alg));
		ASSERT_TRUE(encrypt(u, &alg, u->want));
		afalg_close(&alg);
	}
}

FIXTURE_TEARDOWN(modules)
{
}

/* Begins and ends with the gate shut. The slow loaders join one round in ten. */
static void one_round(struct __test_metadata *_metadata, int round)
{
	struct user *u = &users[round % ARRAY_SIZE(users)];
	unsigned int before = u->right;
	struct afalg held;

	drivers_load(round % 10 == 0);
	ASSERT_EQ(0, open_for(&users[0], &held));
	pthread_rwlock_unlock(&gate);
	while (u->right == before && !u->wrong)
		usleep(300);

	ASSERT_EQ(EWOULDBLOCK, try_unload("lol"));
	ASSERT_TRUE(answers_rightly(&users[0], &held));
	afalg_close(&held);
	ASSERT_TRUE(unload_families());

	pthread_rwlock_wrlock(&gate);
	ASSERT_TRUE(unload_families() && unload("streamcrypt"));
}

TEST_F_TIMEOUT(modules, reload_under_use, 1800)
{
	int rounds = atoi(getenv("RELOADS") ?: guest_is_slow() ? "2" : "100");
	long before = 0, after;

	pthread_rwlock_wrlock(&gate);
	for (size_t i = 0; i < ARRAY_SIZE(users); i++)
		ASSERT_EQ(0, pthread_create(&users[i].thread, NULL, use, &users[i]));
	for (int round = 0; round < rounds; round++) {
		if (round == WARM_UP)
			before = settled_kib(LONG_MAX);
		one_round(_metadata, round);
	}
	after = settled_kib(before ? before + MAX_GROWTH_KIB - 1 : LONG_MAX);
	stop = true;
	pthread_rwlock_unlock(&gate);

	for (size_t i = 0; i < ARRAY_SIZE(users); i++) {
		pthread_join(users[i].thread, NULL);
		EXPECT_EQ(0, atomic_load(&users[i].wrong));
	}
	/* KASAN holds freed memory back. */
	if (!guest_is_slow() && rounds > WARM_UP) {
		TH_LOG("the kernel's memory went from %ld to %ld KiB", before, after);
		ASSERT_LT(0, before);
		ASSERT_GT(MAX_GROWTH_KIB, after - before);
	}
}

TEST_HARNESS_MAIN
