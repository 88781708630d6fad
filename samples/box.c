// SPDX-License-Identifier: GPL-2.0-only
/*
 * Encrypts a message into a box, opens it, and sees a changed box refused.
 *
 *	cc box.c $(pkg-config --cflags --libs streamcrypt)
 */
#include <err.h>
#include <stdio.h>
#include <streamcrypt/lol.h>
#include <string.h>
#include <unistd.h>

int main(void)
{
	const struct streamcrypt_alg *alg = &streamcrypt_loldouble_gcm;
	const uint8_t text[] = "hello";
	uint8_t box[LOLDOUBLE_IV_SIZE + sizeof(text) + STREAMCRYPT_TAG_SIZE];
	uint8_t key[STREAMCRYPT_KEY_SIZE], opened[sizeof(text)];
	int status;

	if (getentropy(key, sizeof(key)))
		err(1, "cannot make a key");

	status = streamcrypt_box(alg, box, text, sizeof(text), NULL, 0, key);
	if (status)
		errx(1, "cannot make the box: %s", strerror(-status));
	status = streamcrypt_unbox(alg, opened, box, sizeof(box), NULL, 0, key);
	if (status)
		errx(1, "cannot open the box: %s", strerror(-status));
	printf("a box of %zu bytes opens as \"%s\"\n", sizeof(box), (char *)opened);

	box[0] ^= 1;
	status = streamcrypt_unbox(alg, opened, box, sizeof(box), NULL, 0, key);
	printf("with one bit changed: %s\n", strerror(-status));
	return 0;
}
