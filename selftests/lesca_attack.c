// SPDX-License-Identifier: GPL-2.0-only
/*
 * The evidence for LESCA's warning.  Each driver encrypts a message, and an
 * attacker who knows 384 bytes of it, but not the key, decrypts the rest.
 * The attack shares no code with the cipher.
 */
#include <endian.h>

#include "afalg.h"
#include "drivers.h"
#include "kselftest_harness.h"
#include "seeded.h"

#define WORDS		16
#define INTERVAL	64			/* blocks from Update to Update */
#define BLOCKS		(4 * INTERVAL + 8)
#define KEYS		12

/* Counting from 0, this is the first block after an Update. */
#define UPDATED		(INTERVAL - 1)

struct block {
	uint64_t w[WORDS];
};

struct tables {
	uint8_t p1[WORDS], p2[WORDS], p3[WORDS], p4[WORDS];
};

static uint64_t ror(uint64_t x, unsigned int n)
{
	return x >> n | x << (-n & 63);
}

static uint64_t step_word(const struct block *v, int w, int p1, int p2)
{
	uint64_t x = v->w[w] ^ v->w[p1] ^ v->w[p2];

	x ^= x >> 12;
	x ^= x << 25;
	x ^= x >> 27;
	return ror(x, p1);
}

static struct block step(struct block v, const struct tables *t)
{
	struct block next;

	for (int w = 0; w < WORDS; w++)
		next.w[w] = step_word(&v, w, t->p1[w], t->p2[w]);
	return next;
}

static struct block update_words(struct block v, const struct tables *t)
{
	struct block next;

	for (int w = 0; w < WORDS; w++)
		next.w[w] = (ror(v.w[w], 8) + v.w[t->p1[w]]) ^ v.w[t->p2[w]];
	return next;
}

static struct tables update_tables(struct tables t)
{
	struct tables next = t;

	for (int w = 0; w < WORDS; w++) {
		next.p1[w] = t.p1[t.p3[w]];
		next.p2[w] = t.p2[t.p4[w]];
		next.p3[w] = t.p3[t.p4[w]];
	}
	return next;
}

/* Finds P1 and P2 from a Step's input and output: 256 guesses for each word. */
static struct tables guess_tables(struct block in, struct block out)
{
	struct tables t = {};

	for (int w = 0; w < WORDS; w++) {
		for (int guess = 0; guess < WORDS * WORDS; guess++) {
			if (step_word(&in, w, guess / WORDS, guess % WORDS) == out.w[w]) {
				t.p1[w] = guess / WORDS;
				t.p2[w] = guess % WORDS;
			}
		}
	}
	return t;
}

/* Fills in all of @z from the three blocks that it holds: 0, 1 and UPDATED. */
static void predict(struct block z[BLOCKS])
{
	struct tables t = guess_tables(z[0], z[1]), after;

	for (int n = 2; n < UPDATED; n++)
		z[n] = step(z[n - 1], &t);

	/* Update's words need only P1 and P2, whose change shows P3 and P4. */
	after = guess_tables(update_words(z[UPDATED - 1], &t), z[UPDATED]);
	for (int w = 0; w < WORDS; w++) {
		for (int i = 0; i < WORDS; i++) {
			if (t.p1[i] == after.p1[w])
				t.p3[w] = i;
			if (t.p2[i] == after.p2[w])
				t.p4[w] = i;
		}
	}
	t = update_tables(t);

	for (int n = UPDATED + 1; n < BLOCKS; n++) {
		struct block v = z[n - 1];

		if (n % INTERVAL == UPDATED) {
			v = update_words(v, &t);
			t = update_tables(t);
		}
		z[n] = step(v, &t);
	}
}

/* Of @plain, the attacker's copy, only three blocks are filled in on entry. */
static void attack(struct block plain[BLOCKS], const struct block cipher[BLOCKS])
{
	static struct block z[BLOCKS];

	for (int n = 0; n < BLOCKS; n++)
		for (int w = 0; w < WORDS; w++)
			z[n].w[w] = le64toh(plain[n].w[w] ^ cipher[n].w[w]);
	predict(z);
	for (int n = 0; n < BLOCKS; n++)
		for (int w = 0; w < WORDS; w++)
			plain[n].w[w] = cipher[n].w[w] ^ htole64(z[n].w[w]);
}

/* Returns how many leading blocks of a random message the attack recovers. */
static int blocks_recovered(const char *driver, size_t key_len, uint64_t *seed)
{
	static struct block plain[BLOCKS], cipher[BLOCKS], guess[BLOCKS];
	uint8_t key[32], iv[16];
	struct afalg_header header = { .iv = iv, .iv_len = sizeof(iv) };
	struct afalg alg;
	int err, n = 0;

	seeded_fill(seed, key, sizeof(key));
	seeded_fill(seed, iv, sizeof(iv));
	seeded_fill(seed, plain, sizeof(plain));
	err = afalg_open(&alg, "skcipher", driver, key, key_len, 0);
	if (err)
		return err;
	err = afalg_crypt(&alg, &header, plain, sizeof(plain), cipher);
	afalg_close(&alg);
	if (err < 0)
		return err;

	memset(guess, 0, sizeof(guess));
	guess[0] = plain[0];
	guess[1] = plain[1];
	guess[UPDATED] = plain[UPDATED];
	attack(guess, cipher);
	while (n < BLOCKS && !memcmp(&guess[n], &plain[n], sizeof(*plain)))
		n++;
	return n;
}

TEST(three_known_blocks_decrypt_everything)
{
	uint64_t seed = 1;
	int drivers = 0;

	ASSERT_EQ(0, system("modprobe lesca allow_insecure=1"));
	for_each_driver(d, drivers_list()) {
		if (strcmp(d->algorithm, "lesca"))
			continue;
		drivers++;
		for (int i = 0; i < KEYS; i++) {
			EXPECT_EQ(BLOCKS, blocks_recovered(d->name, 16 + i % 3 * 8, &seed))
				TH_LOG("%s, key %d", d->name, i);
		}
	}
	EXPECT_GT(drivers, 0);
}

/* The same attack on a sound cipher must stop at the blocks it was given. */
TEST(the_attack_fails_on_snow)
{
	uint64_t seed = 1;

	EXPECT_EQ(2, blocks_recovered("snowvi", 32, &seed));
}

TEST_HARNESS_MAIN
