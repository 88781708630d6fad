// SPDX-License-Identifier: GPL-2.0-only
/*
 * timeout: 900
 *
 * Every driver gives the digest that vectors/format.txt records for its algorithm, and
 * every algorithm has one. docs/format.md defines the inputs.
 */
#include <err.h>
#include <errno.h>

#include "kselftest.h"

#include "afalg.h"
#include "drivers.h"
#include "seeded.h"

#define MAX_ROWS	128
#define MAX_LEN		70000
#define SHA256_SIZE	32

struct row {
	char algorithm[64];
	char shape[16];
	size_t key_len, iv_len, tag_len, longest;
	char digest[2 * SHA256_SIZE + 1];
};

static struct row rows[MAX_ROWS];
static size_t row_count;
static const struct driver *drivers;

static const size_t lengths[] = { 0, 1, 15, 16, 17, 24, 25, 32, 33, 64, 127, 256, 1420, 4096 };

static bool is(const struct row *row, const char *shape)
{
	return !strcmp(row->shape, shape);
}

/* The length of message @i, or -1 to leave it out */
static ssize_t text_len(const struct row *row, size_t i)
{
	size_t len = i < ARRAY_SIZE(lengths) ? lengths[i] : row->longest;

	if (is(row, "line") || is(row, "hash"))
		return row->longest;
	if (i == ARRAY_SIZE(lengths))
		return len;
	if (is(row, "wide") && len < 16)
		return -1;
	if (is(row, "blocks"))
		len *= row->key_len;
	return len < row->longest ? len : -1;
}

static size_t aad_len(const struct row *row, size_t i)
{
	if (is(row, "esp"))
		return 16 + i % 2 * 4;
	return is(row, "aead") ? i * 13 % 67 : 0;
}

/* Feeds all the outputs to @sha256; returns 0 or an error. */
static int transcribe(const struct row *row, const char *driver, const struct afalg *sha256)
{
	static uint8_t key[AFALG_MAX_KEY], iv[AFALG_MAX_IV], in[MAX_LEN], out[MAX_LEN];
	bool hash = is(row, "hash") || is(row, "cmac");
	const char *type = hash ? "hash" : row->tag_len ? "aead" : "skcipher";
	uint64_t seed = 0;
	struct afalg alg;
	ssize_t ret;

	seeded_fill(&seed, key, row->key_len);
	ret = afalg_open(&alg, type, driver, key, row->key_len, hash ? 0 : row->tag_len);
	for (size_t i = 0; i <= ARRAY_SIZE(lengths) && ret >= 0; i++) {
		struct afalg_header header = { false, iv, row->iv_len, aad_len(row, i) };
		ssize_t len = text_len(row, i);

		if (len < 0)
			continue;
		len += header.aad_len;
		if (is(row, "mac"))
			header.aad_len = len;
		seeded_fill(&seed, iv, row->iv_len);
		seeded_fill(&seed, in, len);
		ret = hash ? afalg_hash(&alg, in, len, out, row->tag_len) :
			     afalg_crypt(&alg, &header, in, len, out);
		if (ret >= 0)
			ret = afalg_send(sha256->op, NULL, out + header.aad_len,
					 ret - header.aad_len, MSG_MORE);
		if (ret < 0 || hash)
			continue;

		/* What is frozen is that old data can be read. */
		header.decrypt = true;
		ret = afalg_crypt(&alg, &header, out, len + row->tag_len, out);
		if (ret >= 0 && memcmp(out, in, len))
			ret = -EILSEQ;
	}
	afalg_close(&alg);
	return ret < 0 ? ret : 0;
}

static const char *digest_of(const struct row *row, const char *driver)
{
	static char hex[2 * SHA256_SIZE + 1];
	uint8_t digest[SHA256_SIZE];
	struct afalg sha256;
	int ret = afalg_open(&sha256, "hash", "sha256", NULL, 0, 0);

	ret = ret ?: transcribe(row, driver, &sha256);
	ret = ret ?: afalg_recv(sha256.op, digest, sizeof(digest));
	afalg_close(&sha256);
	if (ret < 0)
		return afalg_strerror(ret);
	for (int i = 0; i < SHA256_SIZE; i++)
		sprintf(hex + 2 * i, "%02x", digest[i]);
	return hex;
}

/* The name to bind for @row's algorithm on @d, or NULL if @d is another's driver */
static const char *name_on(const struct row *row, const struct driver *d)
{
	static char name[sizeof(d->name) + 8];

	snprintf(name, sizeof(name), is(row, "esp") ? "esp(%s)" : "%s", d->algorithm);
	if (strcmp(name, row->algorithm) || !strcmp(d->module, "streamcrypt"))
		return NULL;
	if (!is(row, "esp") && !is(row, "cmac"))
		return d->name;
	/* These shapes are also the names of their templates. */
	snprintf(name, sizeof(name), "%.4s(%s)", row->shape, d->name);
	return name;
}

static bool row_holds(const struct row *row)
{
	int right = 0, wrong = 0;

	for_each_driver(d, drivers) {
		const char *name = name_on(row, d), *digest;

		if (!name)
			continue;
		digest = digest_of(row, name);
		if (!strcmp(digest, row->digest)) {
			right++;
		} else {
			ksft_print_msg("%s gives %s\n", name, digest);
			wrong++;
		}
	}
	if (!right && !wrong)
		ksft_print_msg("%s has no driver\n", row->algorithm);
	return right && !wrong;
}

static bool every_algorithm_has_a_row(void)
{
	bool all = true;

	for_each_driver(d, drivers) {
		bool found = false;

		for (size_t i = 0; i < row_count; i++)
			found |= !strcmp(rows[i].algorithm, d->algorithm);
		if (!found)
			ksft_print_msg("vectors/format.txt needs a line for %s\n", d->algorithm);
		all &= found;
	}
	return all;
}

static void read_rows(const char *path)
{
	FILE *file = fopen(path, "r");
	char line[256];

	if (!file)
		err(1, "%s", path);
	while (fgets(line, sizeof(line), file)) {
		struct row *row = &rows[row_count];

		if (*line == '#')
			continue;
		if (++row_count > MAX_ROWS ||
		    sscanf(line, "%63s %15s %zu %zu %zu %zu %64s", row->algorithm, row->shape,
			   &row->key_len, &row->iv_len, &row->tag_len, &row->longest,
			   row->digest) != 7 || row->key_len > AFALG_MAX_KEY ||
		    row->iv_len > AFALG_MAX_IV || row->longest > MAX_LEN - 100)
			errx(1, "%s: cannot use the line %s", path, line);
	}
	fclose(file);
}

int main(void)
{
	read_rows("vectors/format.txt");
	drivers_load(true);
	drivers = drivers_list();

	ksft_print_header();
	ksft_set_plan(row_count + 1);
	for (size_t i = 0; i < row_count; i++)
		ksft_test_result(row_holds(&rows[i]), "%s\n", rows[i].algorithm);
	ksft_test_result(every_algorithm_has_a_row(), "every algorithm has a digest\n");
	ksft_finished();
}
