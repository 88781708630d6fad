// SPDX-License-Identifier: GPL-2.0-only
/*
 * A user of the installed library, in what C and C++ have in common. It checks
 * known answers singly and in batches: before main(), then in several threads.
 * It prints the level that each algorithm runs at.
 */
#include <err.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <streamcrypt/lol.h>
#include <streamcrypt/snow.h>
#include <string.h>

#define THREADS	4
#define JOBS	9

struct field {
	const char *bytes;
	size_t len;
};

/* The test writes vectors.h, with one line for each vector in vectors/. */
static const struct vector {
	const char *name;
	const struct streamcrypt_alg *alg;
	struct field key, iv, aad, plaintext, ciphertext, tag;
} vectors[] = {
#include "vectors.h"
	{}
};

#ifdef __cplusplus
extern "C"
#endif
void print_level(const struct streamcrypt_alg *alg);

static struct streamcrypt_msg message(const struct vector *v, uint8_t *out)
{
	const struct streamcrypt_msg msg = {
		(const uint8_t *)v->key.bytes, v->key.len, (const uint8_t *)v->iv.bytes, v->iv.len,
		(const uint8_t *)v->aad.bytes, v->aad.len,
		out, (const uint8_t *)v->plaintext.bytes, v->plaintext.len,
		out + v->plaintext.len, v->tag.len,
	};

	return msg;
}

static void expect(const struct vector *v, const struct streamcrypt_msg *msg, int status,
		   const struct field *text)
{
	if (status)
		errx(1, "%s: %s", v->name, strerror(-status));
	if (memcmp(msg->dst, text->bytes, msg->len) || memcmp(msg->tag, v->tag.bytes, v->tag.len))
		errx(1, "%s: wrong answer", v->name);
}

/* arm64 lets a caller keep values in d8 to d15 across a call. */
static int encrypt_or_seal(const struct vector *v, const struct streamcrypt_msg *msg)
{
	int status;
#ifdef __aarch64__
	register double first asm("d8") = 8, last asm("d15") = 15;

	asm volatile("" : "+w" (first), "+w" (last));
#endif
	status = (v->tag.len ? streamcrypt_seal : streamcrypt_encrypt)(v->alg, msg);
#ifdef __aarch64__
	asm volatile("" : "+w" (first), "+w" (last));
	if (first != 8 || last != 15)
		errx(1, "%s changed its caller's registers", v->name);
#endif
	return status;
}

static void check(const struct vector *v)
{
	size_t size = v->plaintext.len + v->tag.len + 1;
	uint8_t *out = (uint8_t *)calloc(JOBS + 1, size);
	struct streamcrypt_msg msg = message(v, out + JOBS * size);
	struct streamcrypt_job jobs[JOBS];

	expect(v, &msg, encrypt_or_seal(v, &msg), &v->ciphertext);
	msg.src = msg.dst;
	expect(v, &msg, (v->tag.len ? streamcrypt_open : streamcrypt_encrypt)(v->alg, &msg),
	       &v->plaintext);

	for (int i = 0; i < JOBS; i++)
		jobs[i].msg = message(v, out + i * size);
	(v->tag.len ? streamcrypt_seal_batch : streamcrypt_encrypt_batch)(v->alg, jobs, JOBS);
	for (int i = 0; i < JOBS; i++)
		expect(v, &jobs[i].msg, jobs[i].status, &v->ciphertext);
	free(out);
}

static void *check_all(void *unused)
{
	for (const struct vector *v = vectors; v->name; v++)
		check(v);
	return unused;
}

/* The library must be ready for a program's own constructors. */
static void __attribute__((constructor)) before_main(void)
{
	for (const struct vector *v = vectors; v->name; v++) {
		if (v[1].alg != v->alg) {
			check(v);
			print_level(v->alg);
		}
	}
}

int main(void)
{
	pthread_t threads[THREADS];

	for (int i = 0; i < THREADS; i++)
		if (pthread_create(&threads[i], NULL, check_all, NULL))
			errx(1, "no thread");
	for (int i = 0; i < THREADS; i++)
		pthread_join(threads[i], NULL);
	return 0;
}
