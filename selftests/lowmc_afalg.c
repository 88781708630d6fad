// SPDX-License-Identifier: GPL-2.0-only
/* checkpatch-ignore: COMPLEX_MACRO TRAILING_STATEMENTS NAKED_SSCANF */
/* Every LowMC driver through AF_ALG: Picnic's vectors, the limits, long messages. */
#include <errno.h>

#include "afalg.h"
#include "drivers.h"
#include "kselftest_harness.h"
#include "seeded.h"

#define PICNIC_VECTORS	"../shared/vectors/outside/lowmc.json"
#define MAX_BLOCK	32
#define POISON		0xa5

/* Whole blocks of any size, and more than a page */
#define LONG_LEN	(96 * 50)

static const struct afalg_header encrypting, decrypting = { .decrypt = true };
static const uint8_t any_key[2 * MAX_BLOCK] = { 1, 2, 3 };

static const char *const one_way[] = {
	"lowmc_128_30_20", "lowmc_192_30_30", "lowmc_256_30_38",
	"lowmc_128_3_182", "lowmc_192_3_284", "lowmc_256_3_363",
};

static bool is_one_way(const struct driver *d)
{
	for (size_t i = 0; i < ARRAY_SIZE(one_way); i++)
		if (strstr(d->algorithm, one_way[i]))
			return true;
	return false;
}

/* Runs a statement for each driver whose algorithm's name starts with @prefix. */
#define for_each_named(d, drivers, prefix) \
	for_each_driver(d, drivers) if (strstr(d->algorithm, prefix) == d->algorithm)

FIXTURE(lowmc) {
	const struct driver *drivers;
	uint8_t in[LONG_LEN], out[LONG_LEN], expected[LONG_LEN];
};

FIXTURE_SETUP(lowmc)
{
	uint64_t seed = 7;

	if (access("/sys/module/lowmc", F_OK))
		ASSERT_EQ(0, system("modprobe lowmc"));
	self->drivers = drivers_list();
	seeded_fill(&seed, self->in, LONG_LEN);
}

FIXTURE_TEARDOWN(lowmc)
{
}

/* Finds the next string member called @name, and moves @cursor to its value. */
static bool next_member(const char **cursor, const char *name)
{
	char pattern[32];

	snprintf(pattern, sizeof(pattern), "\"%s\": \"", name);
	*cursor = strstr(*cursor, pattern);
	if (*cursor)
		*cursor += strlen(pattern);
	return *cursor;
}

static size_t next_hex(const char **cursor, const char *name, uint8_t out[MAX_BLOCK])
{
	size_t len = 0;

	if (next_member(cursor, name))
		while (len < MAX_BLOCK && sscanf(*cursor + 2 * len, "%2hhx", &out[len]) == 1)
			len++;
	return len;
}

TEST_F(lowmc, picnic_vectors)
{
	FILE *file = fopen(PICNIC_VECTORS, "r");
	static char json[65536];
	const char *cursor;
	int count = 0;

	if (!file)
		SKIP(return, "no " PICNIC_VECTORS);
	ASSERT_LT(fread(json, 1, sizeof(json), file), sizeof(json));
	fclose(file);
	cursor = strstr(json, "\"vectors\"");
	ASSERT_NE(NULL, cursor);

	for (; next_member(&cursor, "algorithm"); count++) {
		uint8_t key[MAX_BLOCK], plain[MAX_BLOCK], cipher[MAX_BLOCK];
		int n, s, r, tried = 0;
		char name[64];
		ssize_t len;

		ASSERT_EQ(3, sscanf(cursor, "lowmc-%d-%d-%d", &n, &s, &r));
		snprintf(name, sizeof(name), "ecb(lowmc_%d_%d_%d)", n, s, r);
		len = n / 8;
		ASSERT_EQ(len, next_hex(&cursor, "key", key));
		ASSERT_EQ(len, next_hex(&cursor, "plaintext", plain));
		ASSERT_EQ(len, next_hex(&cursor, "ciphertext", cipher));

		for_each_named(d, self->drivers, name) {
			struct afalg alg;

			ASSERT_EQ(0, afalg_open(&alg, "skcipher", d->name, key, len, 0));
			EXPECT_EQ(len, afalg_crypt(&alg, &encrypting, plain, len, self->out));
			EXPECT_EQ(0, memcmp(self->out, cipher, len))
				TH_LOG("%s, vector %d", d->name, count);
			EXPECT_EQ(len, afalg_crypt(&alg, &decrypting, cipher, len, self->out));
			EXPECT_EQ(0, memcmp(self->out, plain, len))
				TH_LOG("%s, vector %d", d->name, count);
			afalg_close(&alg);
			tried++;
		}
		EXPECT_GT(tried, 0);
	}
	EXPECT_EQ(18, count);
}

/* Whether a request of @len bytes gets EINVAL, in both directions, and writes nothing */
static bool refuses(const struct driver *d, const uint8_t *in, size_t len)
{
	uint8_t out[4 * MAX_BLOCK], poison[sizeof(out)];
	bool refused = true;

	memset(out, POISON, sizeof(out));
	memset(poison, POISON, sizeof(poison));
	for (int decrypt = 0; decrypt < 2; decrypt++) {
		struct afalg alg;

		if (afalg_open(&alg, "skcipher", d->name, any_key, d->block_len, 0))
			return false;
		refused &= afalg_crypt(&alg, decrypt ? &decrypting : &encrypting,
				       in, len, out) == -EINVAL;
		afalg_close(&alg);
	}
	return refused && !memcmp(out, poison, sizeof(out));
}

TEST_F(lowmc, ecb_lengths)
{
	int generic = 0;

	for_each_named(d, self->drivers, "ecb(lowmc") {
		const size_t block = d->block_len;

		generic += !!strstr(d->name, "-generic");
		EXPECT_TRUE(refuses(d, self->in, block - 8)) TH_LOG("%s", d->name);
		EXPECT_TRUE(refuses(d, self->in, block + 8)) TH_LOG("%s", d->name);
		EXPECT_FALSE(refuses(d, self->in, 2 * block)) TH_LOG("%s", d->name);
		EXPECT_EQ(is_one_way(d), refuses(d, self->in, 3 * block)) TH_LOG("%s", d->name);
	}
	EXPECT_EQ(9, generic);
}

TEST_F(lowmc, one_way_instances_have_no_modes)
{
	static const char *const modes[] = { "ctr", "xts" };

	for (size_t i = 0; i < ARRAY_SIZE(one_way) * ARRAY_SIZE(modes); i++) {
		char name[64];

		/* Each failure costs several runs of modprobe. */
		if (guest_is_slow() && i)
			break;
		snprintf(name, sizeof(name), "%s(%s)", modes[i % ARRAY_SIZE(modes)],
			 one_way[i / ARRAY_SIZE(modes)]);
		EXPECT_GT(0, afalg_bind("skcipher", name)) TH_LOG("%s", name);
	}
}

/* The generic ECB driver of @d's instance, on LONG_LEN bytes */
static ssize_t generic_ecb(const struct driver *d, const uint8_t *in, uint8_t *out)
{
	const char *instance = strchr(d->algorithm, '(') + 1;
	struct afalg alg;
	char name[160];
	ssize_t ret;

	snprintf(name, sizeof(name), "ecb-%.*s-generic", (int)strlen(instance) - 1, instance);
	ret = afalg_open(&alg, "skcipher", name, any_key, d->min_key_len, 0);
	if (ret)
		return ret;
	ret = afalg_crypt(&alg, &encrypting, in, LONG_LEN, out);
	afalg_close(&alg);
	return ret;
}

/* Sends LONG_LEN bytes, and reads them back in pieces that split blocks. */
static ssize_t crypt_in_pieces(const struct driver *d, const struct afalg_header *header,
			       const uint8_t *in, uint8_t *out)
{
	static const size_t sizes[] = { 33, 47, 96, 4099 };
	struct afalg alg;
	ssize_t ret = afalg_open(&alg, "skcipher", d->name, any_key, d->min_key_len, 0);
	size_t done = 0;

	if (ret)
		return ret;
	ret = afalg_send(alg.op, header, in, LONG_LEN, 0);
	for (size_t i = 0; ret > 0 && done < LONG_LEN; i++) {
		size_t size = sizes[i % ARRAY_SIZE(sizes)], left = LONG_LEN - done;

		ret = afalg_recv(alg.op, out + done, size < left ? size : left);
		done += ret;
	}
	afalg_close(&alg);
	return ret > 0 ? done : ret;
}

TEST_F(lowmc, ecb_in_pieces)
{
	for_each_named(d, self->drivers, "ecb(lowmc") {
		if (is_one_way(d))
			continue;
		ASSERT_EQ(LONG_LEN, generic_ecb(d, self->in, self->expected));
		EXPECT_EQ(LONG_LEN, crypt_in_pieces(d, &encrypting, self->in, self->out));
		EXPECT_EQ(0, memcmp(self->out, self->expected, LONG_LEN)) TH_LOG("%s", d->name);
	}
}

/* The keystream is the ECB of the counters, which here wrap at the fourth. */
TEST_F(lowmc, ctr_in_pieces)
{
	int generic = 0;

	for_each_named(d, self->drivers, "ctr(lowmc") {
		const size_t block = d->iv_len;
		uint8_t iv[MAX_BLOCK];
		struct afalg_header header = { .iv = iv, .iv_len = block };

		generic += !!strstr(d->name, "-generic");
		memset(iv, 0xff, block);
		iv[block - 1] = 0xfd;
		memcpy(self->out, iv, block);
		for (size_t at = block; at < LONG_LEN; at += block) {
			memcpy(self->out + at, self->out + at - block, block);
			for (size_t i = block; i-- && !++self->out[at + i];)
				;
		}
		ASSERT_EQ(LONG_LEN, generic_ecb(d, self->out, self->expected));
		for (size_t i = 0; i < LONG_LEN; i++)
			self->expected[i] ^= self->in[i];

		EXPECT_EQ(LONG_LEN, crypt_in_pieces(d, &header, self->in, self->out));
		EXPECT_EQ(0, memcmp(self->out, self->expected, LONG_LEN)) TH_LOG("%s", d->name);
	}
	EXPECT_EQ(3, generic);
}

TEST_HARNESS_MAIN
