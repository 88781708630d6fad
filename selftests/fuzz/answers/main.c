// SPDX-License-Identifier: GPL-2.0-only
/*
 * Runs the portable C on behalf of vectors.py.  A request is one line: an
 * operation, then its arguments, each an "x" and hexadecimal bytes.  The answer
 * is a line of hexadecimal bytes.  vectors.py is trusted with the lengths.
 *
 * checkpatch-ignore: MACRO_ARG_UNUSED
 */
#include <err.h>
#include <stdio.h>
#include <stdlib.h>

#include <streamcrypt/hbsh.h>

#include "algorithms.h"
#include "generic/lesca.h"
#include "generic/lowmc/sliced.h"
#include "generic/twinkle/modes.h"

struct bytes {
	u8 *p;
	size_t len;
};

/* Decodes the next argument where it lies. */
static struct bytes take(void)
{
	char *word = strtok(NULL, "\n ");
	struct bytes b = { (u8 *)word };

	if (!word)
		errx(1, "too few arguments");
	for (const char *hex = word + 1; hex[0] && hex[1]; hex += 2)
		b.p[b.len++] = strtoul((char[]){ hex[0], hex[1], 0 }, NULL, 16);
	return b;
}

static void give(const u8 *p, size_t len)
{
	for (size_t i = 0; i < len; i++)
		printf("%02x", p[i]);
}

/* name, key, IV, AAD, text, room for the tag */
static void library(const void *arg)
{
	struct bytes name = take(), key = take(), iv = take(), aad = take();
	struct bytes text = take(), tag = take();
	const struct streamcrypt_alg **alg = algorithms;
	const struct streamcrypt_msg msg = {
		.key = key.p, .key_len = key.len, .iv = iv.p, .iv_len = iv.len,
		.aad = aad.p, .aad_len = aad.len, .dst = text.p, .src = text.p, .len = text.len,
		.tag = tag.p, .tag_len = tag.len,
	};

	name.p[name.len] = 0;
	while (*alg && strcmp((*alg)->name, (char *)name.p))
		alg++;
	if (!*alg || (tag.len ? streamcrypt_seal : streamcrypt_encrypt)(*alg, &msg))
		errx(1, "libstreamcrypt refuses %s", name.p);
	give(text.p, text.len);
	give(tag.p, tag.len);
}

/* key, tweak, text to encrypt, text to decrypt */
static void hbsh(const void *arg)
{
	struct bytes raw = take(), tweak = take(), plain = take(), cipher = take();
	static struct streamcrypt_hbsh_key key;

	if (streamcrypt_hbsh_setkey(&key, raw.p, raw.len) ||
	    streamcrypt_hbsh_encrypt(&key, plain.p, plain.p, plain.len, tweak.p) ||
	    streamcrypt_hbsh_decrypt(&key, cipher.p, cipher.p, cipher.len, tweak.p))
		errx(1, "the library refuses HBSH");
	give(plain.p, plain.len);
	give(cipher.p, cipher.len);
}

static const struct twinkle_engine engine = { &twinkle_generic };

/* key, number of half rounds */
static struct bytes take_twinkle_key(struct twinkle_key *key)
{
	struct bytes raw = take();

	twinkle_prepare_key(key, raw.p);
	key->half_rounds = *take().p;
	return raw;
}

/* key, half rounds, counter, text */
static void twinkle_ctr(const void *arg)
{
	struct twinkle_position at = {};
	struct twinkle_key key;
	struct bytes iv, text;

	take_twinkle_key(&key);
	iv = take();
	text = take();
	at.high = get_unaligned_be64(iv.p);
	at.low = get_unaligned_be64(iv.p + 8);
	twinkle_xor_ctr(&engine, &key, text.p, text.p, text.len, &at, NULL);
	give(text.p, text.len);
}

/* key, half rounds, IV, line, room for the tag */
static void twinkle_seal(const void *arg)
{
	struct twinkle_ae_key key;
	struct bytes raw = take_twinkle_key(&key.prf), iv = take(), text = take(), tag = take();
	u64 version = get_unaligned_le64(iv.p + 8);
	struct twinkle_lines line = {
		.dst = text.p, .src = text.p, .new_tags = tag.p,
		.address = get_unaligned_le64(iv.p), .versions = &version,
	};

	memcpy(key.hash_key, raw.p + TWINKLE_KEY_SIZE, text.len);
	key.line_size = text.len;
	key.tag_size = tag.len;
	twinkle_crypt_lines(&engine, &key, &line, 1, TWINKLE_SEAL);
	give(text.p, text.len);
	give(tag.p, tag.len);
}

/* key, blocks to encrypt, blocks to decrypt */
static void lowmc(const void *arg)
{
	const struct lowmc_instance *instance = arg;
	struct lowmc_key key;

	lowmc_impl_setkey(&lowmc_generic, &key, instance, take().p);
	for (int decrypt = 0; decrypt < 2; decrypt++) {
		struct bytes text = take();

		lowmc_impl_crypt(&lowmc_generic, &key, text.p, text.p,
				 text.len / (instance->n / 8), decrypt, NULL);
		give(text.p, text.len);
	}
}

/* DV, text */
static void lesca(const void *arg)
{
	struct bytes dv = take(), text = take();
	struct lesca_state state;

	lesca_setup(&state, dv.p);
	lesca_crypt(&state, text.p, text.p, text.len, lesca_steps_generic);
	give(text.p, text.len);
}

#define LOWMC(n, s, r, d) { "lowmc-" #n "-" #s "-" #r, lowmc, &lowmc_##n##_##s##_##r },

static const struct operation {
	const char *name;
	void (*run)(const void *arg);
	const void *arg;
} operations[] = {
	{ "library", library },
	{ "hbsh", hbsh },
	{ "twinkle-ctr", twinkle_ctr },
	{ "twinkle-seal", twinkle_seal },
	{ "lesca", lesca },
	LOWMC_INSTANCES(LOWMC)
	{}
};

int main(void)
{
	char *line = NULL;
	size_t size;

	while (getline(&line, &size, stdin) > 0) {
		const char *name = strtok(line, "\n ") ?: "";
		const struct operation *op = operations;

		while (op->name && strcmp(op->name, name))
			op++;
		if (!op->name)
			errx(1, "no operation '%s'", name);
		op->run(op->arg);
		putchar('\n');
		fflush(stdout);
	}
	free(line);
	return 0;
}
