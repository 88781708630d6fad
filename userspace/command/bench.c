// SPDX-License-Identifier: GPL-2.0-only
/*
 * streamcrypt bench: the library's speed on this machine, by the method of "make
 * bench". Each message is encrypted in place under a new IV. All algorithms and
 * sizes take turns in very short samples, and each keeps its best. Other work can
 * only slow a sample down, and on a busy machine some samples still escape it.
 */
#include <stdio.h>
#include <stdlib.h>
#include <streamcrypt/hbsh.h>
#include <string.h>
#include <strings.h>
#include <sys/utsname.h>

#include "command.h"
#include "families/lol/lol.h"

#define MILLISECOND	1000000ULL
/* Far shorter than a scheduler's time slice, and far longer than reading the clock */
#define SAMPLE_NS	(MILLISECOND / 10)
/* In a row, since the first may find the caches cold and the vector units asleep */
#define SAMPLES		3
/* The run takes this long, whatever the machine's speed or load. */
#define MIN_RUN_NS	(2000 * MILLISECOND)
#define MAX_RUN_NS	(6000 * MILLISECOND)
#define ROW_NS		(500 * MILLISECOND)

#define AAD_SIZE	16
#define MAX_SIZE	16384

static const unsigned int sizes[] = { 64, 256, 512, 1420, 4096, MAX_SIZE };

struct cell {
	unsigned int calls;
	/* Bits a nanosecond, which is Gbit/s */
	double best;
};

/* @alg is NULL for HBSH, and @driver is empty after a failed self-test. */
struct row {
	const struct streamcrypt_alg *alg;
	const char *name;
	char driver[LINE_SIZE];
	bool chosen;
	struct cell cells[ARRAY_SIZE(sizes)];
};

static u8 text[MAX_SIZE] __aligned(4096);
static u8 key[STREAMCRYPT_KEY_SIZE];
static struct streamcrypt_hbsh_key hbsh_key;

/* The lookup calls leave HBSH out, since it has calls of its own. */
static void describe_hbsh(struct row *row)
{
	row->name = lol_hbsh.name;
	if (!streamcrypt_hbsh_setkey(&hbsh_key, key, sizeof(key)))
		snprintf(row->driver, sizeof(row->driver), "hbsh-loldouble_x4-%s",
			 sc_level_name(lol_hbsh.level));
}

static struct row *list_rows(size_t *count)
{
	struct row *rows;
	size_t algs = 0;

	while (streamcrypt_alg_at(algs))
		algs++;
	*count = algs + 1;
	rows = calloc(*count, sizeof(*rows));
	if (!rows)
		die_of_errno("bench");
	for (size_t i = 0; i < algs; i++) {
		rows[i].alg = streamcrypt_alg_at(i);
		rows[i].name = streamcrypt_name(rows[i].alg);
		snprintf(rows[i].driver, sizeof(rows[i].driver), "%s",
			 streamcrypt_driver(rows[i].alg) ?: "");
	}
	describe_hbsh(&rows[algs]);
	return rows;
}

static void choose(struct row *rows, size_t count, const char *name)
{
	char known[4 * LINE_SIZE] = "";

	for (struct row *row = rows; row < rows + count; row++) {
		/* "hbsh" spares the user from quoting the brackets. */
		if (!strcasecmp(name, row->name) || (!row->alg && !strcasecmp(name, "hbsh"))) {
			row->chosen = true;
			return;
		}
		snprintf(known + strlen(known), sizeof(known) - strlen(known), " %s", row->name);
	}
	die_of_usage("unknown algorithm '%s'; the library has:%s", name, known);
}

/* Returns the nanoseconds that @calls messages of @size bytes took. */
static u64 sample(const struct row *row, size_t size, unsigned int calls)
{
	static u8 aad[AAD_SIZE], tag[STREAMCRYPT_TAG_SIZE];
	static u64 iv[4];
	size_t tag_len = streamcrypt_tag_size(row->alg);
	/* NIA4 only authenticates, so its message is all associated data. */
	bool mac = strstr(row->name, "_nia4");
	const struct streamcrypt_msg msg = {
		.key = key, .key_len = sizeof(key),
		.iv = (u8 *)iv, .iv_len = streamcrypt_iv_size(row->alg),
		.aad = mac ? text : aad, .aad_len = mac ? size : tag_len ? sizeof(aad) : 0,
		.dst = text, .src = text, .len = mac ? 0 : size,
		.tag = tag, .tag_len = tag_len,
	};
	u64 start = nanoseconds();
	int err = 0;

	while (calls-- && !err) {
		iv[1]++;
		if (!row->alg)
			err = streamcrypt_hbsh_encrypt(&hbsh_key, text, text, size, msg.iv);
		else if (tag_len)
			err = streamcrypt_seal(row->alg, &msg);
		else
			err = streamcrypt_encrypt(row->alg, &msg);
	}
	if (err)
		die("%s failed: %s", row->name, strerror(-err));
	return nanoseconds() - start;
}

/* The number of calls in a sample grows until the sample is long enough to count. */
static void take_turn(const struct row *row, size_t size, struct cell *cell)
{
	for (int taken = 0; taken < SAMPLES;) {
		u64 ns;

		cell->calls = cell->calls ?: 1;
		ns = sample(row, size, cell->calls);
		if (ns < SAMPLE_NS * 2 / 3) {
			cell->calls *= 2;
			continue;
		}
		cell->best = max(cell->best, 8.0 * size * cell->calls / ns);
		taken += ns > 10 * SAMPLE_NS ? SAMPLES : 1;
	}
}

static void measure(struct row *rows, size_t count)
{
	u64 start = nanoseconds(), length = 0;
	bool all_had_one = false;

	for (size_t i = 0; i < count; i++)
		length += rows[i].chosen && *rows[i].driver ? ROW_NS : 0;
	if (!length)
		return;
	length = min(max(length, MIN_RUN_NS), MAX_RUN_NS);
	for (;; all_had_one = true)
		for (struct row *row = rows; row < rows + count; row++) {
			if (all_had_one && nanoseconds() - start >= length)
				return;
			for (size_t i = 0; i < ARRAY_SIZE(sizes) && row->chosen && *row->driver; i++)
				take_turn(row, sizes[i], &row->cells[i]);
		}
}

/* x86 has a model's name in /proc/cpuinfo. Arm has only its maker's and part's numbers. */
static void print_cpu(void)
{
	FILE *file = fopen("/proc/cpuinfo", "re");
	char line[LINE_SIZE], value[LINE_SIZE];
	struct utsname system;

	printf("CPU: %s", uname(&system) ? "unknown" : system.machine);
	while (file && fgets(line, sizeof(line), file) && strcmp(line, "\n")) {
		if (sscanf(line, "model name : %255[^\n]", value) == 1)
			printf(", %s", value);
		if (sscanf(line, "CPU implementer : %255s", value) == 1)
			printf(", implementer %s", value);
		if (sscanf(line, "CPU part : %255s", value) == 1)
			printf(", part %s", value);
	}
	putchar('\n');
	if (file)
		fclose(file);
}

static void print_table(const struct row *rows, size_t count)
{
	printf("%-19s %-26s", "algorithm", "driver");
	for (size_t i = 0; i < ARRAY_SIZE(sizes); i++)
		printf(" %6u", sizes[i]);
	putchar('\n');
	for (const struct row *row = rows; row < rows + count; row++) {
		if (!row->chosen)
			continue;
		printf("%-19s %-26s", row->name, *row->driver ? row->driver : "failed its self-test");
		for (size_t i = 0; i < ARRAY_SIZE(sizes) && *row->driver; i++) {
			double speed = row->cells[i].best;

			printf(" %6.*f", speed < 1 ? 4 : speed < 10 ? 2 : 1, speed);
		}
		putchar('\n');
	}
}

/* Times the algorithms named, or all if none is. Returns false if any failed its self-test. */
bool report_bench(char *const *names, size_t name_count)
{
	size_t count, passed = 0;
	struct row *rows;

	random_bytes(key, sizeof(key));
	rows = list_rows(&count);
	for (size_t i = 0; i < count; i++) {
		rows[i].chosen = !name_count;
		passed += !!*rows[i].driver;
	}
	for (size_t i = 0; i < name_count; i++)
		choose(rows, count, names[i]);

	printf("streamcrypt %s\n", streamcrypt_version());
	print_cpu();
	printf("Self-tests: %zu of %zu algorithms passed\n", passed, count);
	printf("Gbit/s on one core, by bytes in a message; AEADs add %d of associated data\n\n",
	       AAD_SIZE);
	fflush(stdout);
	measure(rows, count);
	print_table(rows, count);
	free(rows);
	return passed == count;
}
