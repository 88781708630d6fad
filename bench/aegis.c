// SPDX-License-Identifier: GPL-2.0-only
/*
 * Times libaegis and libstreamcrypt in turn, for one round. For each contender
 * and each size among the arguments, it prints a line of
 * "ALGORITHM:LIBRARY:OPERATION:BYTES:PICOSECONDS".
 *
 * As in the module, every message is encrypted in place under a new IV, and a
 * tag covers 16 bytes of associated data.
 */
#include <aegis.h>
#include <stdlib.h>
#include <streamcrypt/lol.h>

#include "bench/timer.h"

#define MAX_LEN		65536
#define AAD_SIZE	16
#define TAG_SIZE	STREAMCRYPT_TAG_SIZE

static _Alignas(4096) uint8_t text[MAX_LEN];
static _Alignas(64) uint8_t key[STREAMCRYPT_KEY_SIZE], aad[AAD_SIZE];
static _Alignas(64) uint64_t iv[4];
static uint8_t tags[TIMER_MAX_CALLS][TAG_SIZE];
static size_t len;

/* Gives call @i its IV, and returns the place of its tag. */
static uint8_t *next(unsigned int i, unsigned int calls, bool backward)
{
	iv[1] = backward ? calls - 1 - i : i;
	return tags[iv[1]];
}

struct ours {
	const struct streamcrypt_alg *alg;
	size_t iv_len;
};

static int ours_calls(void *ctx, unsigned int calls, bool backward)
{
	const struct ours *ours = ctx;
	struct streamcrypt_msg msg = {
		.key = key, .key_len = sizeof(key),
		.iv = (uint8_t *)iv, .iv_len = ours->iv_len,
		.aad = aad, .aad_len = sizeof(aad),
		.dst = text, .src = text, .len = len,
		.tag_len = TAG_SIZE,
	};
	int err = 0;

	for (unsigned int i = 0; i < calls; i++) {
		msg.tag = next(i, calls, backward);
		err |= backward ? streamcrypt_open(ours->alg, &msg) :
				  streamcrypt_seal(ours->alg, &msg);
	}
	return err;
}

struct aegis {
	typeof(aegis256_encrypt_detached) *seal;
	typeof(aegis256_decrypt_detached) *open;
};

static int aegis_calls(void *ctx, unsigned int calls, bool backward)
{
	const struct aegis *aegis = ctx;
	const uint8_t *nonce = (uint8_t *)iv;
	int err = 0;

	for (unsigned int i = 0; i < calls; i++) {
		uint8_t *tag = next(i, calls, backward);

		if (backward)
			err |= aegis->open(text, text, len, tag, TAG_SIZE, aad, AAD_SIZE, nonce, key);
		else
			err |= aegis->seal(text, tag, TAG_SIZE, text, len, aad, AAD_SIZE, nonce, key);
	}
	return err;
}

/*
 * The LOL paper times AEGIS-256's encryption with its tag left out. libaegis
 * deprecates these calls, but their successor computes something else.
 */
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
static int untagged_calls(void *ctx, unsigned int calls, bool backward)
{
	for (unsigned int i = 0; i < calls; i++) {
		next(i, calls, backward);
		if (backward)
			aegis256_decrypt_unauthenticated(text, text, len, (uint8_t *)iv, key);
		else
			aegis256_encrypt_unauthenticated(text, text, len, (uint8_t *)iv, key);
	}
	return 0;
}

#define OURS(name, iv_len) {						\
	#name ":libstreamcrypt:encrypt", ours_calls,			\
	&(struct ours){ &streamcrypt_##name, iv_len }			\
}

#define AEGIS(name) {							\
	#name ":libaegis:encrypt", aegis_calls,				\
	&(struct aegis){ name##_encrypt_detached, name##_decrypt_detached } \
}

static const struct contender {
	const char *label;
	timer_fn *calls;
	void *ctx;
} contenders[] = {
	OURS(lolmini_gcm, LOLMINI_IV_SIZE),
	OURS(loldouble_gcm, LOLDOUBLE_IV_SIZE),
	OURS(loldouble_x4_gcm, LOLDOUBLE_X4_IV_SIZE),
	AEGIS(aegis256),
	AEGIS(aegis256x4),
	{ "aegis256:libaegis:encrypt, no tag", untagged_calls },
};

static void time_one(const struct contender *c)
{
	double ps;

	for (size_t i = 0; i < len; i++)
		text[i] = i;
	ps = timer_picoseconds(c->calls, c->ctx);
	for (size_t i = 0; i < len; i++)
		if (text[i] != (uint8_t)i)
			errx(1, "%s did not give the text back", c->label);
	printf("%s:%zu:%.0f\n", c->label, len, ps);
}

int main(int argc, char **argv)
{
	/* Without this, libaegis would run its slowest code. */
	if (aegis_init())
		errx(1, "libaegis did not start");
	while (*++argv) {
		len = strtoul(*argv, NULL, 10);
		if (!len || len > MAX_LEN)
			errx(2, "usage: aegis BYTES..., each from 1 to %d", MAX_LEN);
		for (size_t i = 0; i < sizeof(contenders) / sizeof(*contenders); i++)
			time_one(&contenders[i]);
	}
	return 0;
}
