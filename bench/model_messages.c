// SPDX-License-Identifier: GPL-2.0-only
/*
 * Sends messages through libstreamcrypt on arm64, for model_messages.py to trace.
 *
 * Each argument is four words: an algorithm, "seal" or "open", and the bytes of AAD
 * and of text. It is built against the last release too, and so uses no newer call.
 */
#include <err.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <sys/auxv.h>

#include <streamcrypt/hbsh.h>
#include <streamcrypt/lol.h>
#include <streamcrypt/snow.h>

#define ALG(name, iv_len, tag_len)	{ #name, &streamcrypt_##name, iv_len, tag_len }
#define MAX_LEN				16384

static const struct algorithm {
	const char *name;
	const struct streamcrypt_alg *alg;
	size_t iv_len, tag_len;
} algorithms[] = {
	ALG(lolmini, 16, 0), ALG(lolmini_gcm, 16, 16), ALG(lolmini_nmh, 16, 16),
	ALG(loldouble, 32, 0), ALG(loldouble_gcm, 32, 16), ALG(loldouble_nmh, 32, 16),
	ALG(loldouble_x4, 16, 0), ALG(loldouble_x4_gcm, 16, 16),
	ALG(snowv, 16, 0), ALG(snowv_gcm, 16, 16), ALG(snowv_nmh, 16, 16),
	ALG(snowvi, 16, 0), ALG(snowvi_gcm, 16, 16), ALG(snowvi_nmh, 16, 16),
	ALG(snow5g, 16, 0), ALG(snow5g_nca4, 16, 16),
	{ "hbsh" },
};

static uint8_t key[32], iv[32], tag[16], aad[MAX_LEN], plain[MAX_LEN], sealed[MAX_LEN];
static struct streamcrypt_hbsh_key hbsh_key;

/* The library chooses its level by this. The linker puts it in place of getauxval(). */
unsigned long __wrap_getauxval(unsigned long type)
{
	return type == AT_HWCAP ? FEATURES : 0;
}

/* What runs between two calls of this is one message. */
static void __attribute__((__noipa__)) mark(void)
{
}

static int run(const struct algorithm *a, const struct streamcrypt_msg *m, bool open)
{
	if (!a->alg)
		return open ? streamcrypt_hbsh_decrypt(&hbsh_key, m->dst, m->src, m->len, iv) :
			      streamcrypt_hbsh_encrypt(&hbsh_key, m->dst, m->src, m->len, iv);
	if (!a->tag_len)
		return streamcrypt_encrypt(a->alg, m);
	return open ? streamcrypt_open(a->alg, m) : streamcrypt_seal(a->alg, m);
}

static void trace(const struct algorithm *a, bool open, size_t aad_len, size_t len)
{
	struct streamcrypt_msg m = {
		.key = key, .key_len = sizeof(key), .iv = iv, .iv_len = a->iv_len,
		.aad = aad, .aad_len = a->tag_len ? aad_len : 0,
		.dst = sealed, .src = plain, .len = len, .tag = tag, .tag_len = a->tag_len,
	};
	/* This makes a tag that opens, and gets any work of a first call done. */
	int failed = run(a, &m, false);

	if (open) {
		m.dst = plain;
		m.src = sealed;
	}
	mark();
	failed |= run(a, &m, open);
	mark();
	if (failed)
		errx(1, "%s refuses %zu bytes", a->name, len);
}

int main(int argc, char **argv)
{
	const struct algorithm *end = algorithms + sizeof(algorithms) / sizeof(*end), *a;

	if (streamcrypt_hbsh_setkey(&hbsh_key, key, sizeof(key)))
		errx(1, "hbsh refuses its key");
	for (int i = 1; i < argc; i++) {
		char name[32], verb[8];
		size_t aad_len, len;

		if (sscanf(argv[i], "%31s %7s %zu %zu", name, verb, &aad_len, &len) != 4 ||
		    aad_len > MAX_LEN || len > MAX_LEN)
			errx(1, "cannot send '%s': the limit is %d bytes", argv[i], MAX_LEN);
		for (a = algorithms; a < end && strcmp(a->name, name); a++)
			;
		if (a == end)
			errx(1, "no algorithm is named %s", name);
		trace(a, !strcmp(verb, "open"), aad_len, len);
	}
	return 0;
}
