// SPDX-License-Identifier: GPL-2.0-only
/*
 * Ciphers a burst of one bearer's packets with 256-NEA4, in a program. One call
 * takes them all, so that the CPU can work on several at once.
 *
 *	cc nea4_user.c $(pkg-config --cflags --libs streamcrypt)
 */
#include <err.h>
#include <stdio.h>
#include <streamcrypt/snow.h>
#include <string.h>

#define BURST	16
#define MTU	1500

int main(void)
{
	static uint8_t text[MTU], packets[BURST][MTU], ivs[BURST][SNOW_IV_SIZE];
	static struct streamcrypt_job jobs[BURST];
	struct streamcrypt_3gpp id = { .bearer = 5, .direction = 1 };
	uint8_t key[STREAMCRYPT_KEY_SIZE];

	/* Fixed, so that the output can be checked. A real key comes from 5G-AKA. */
	memset(key, 'k', sizeof(key));
	memset(text, 'x', sizeof(text));

	/* A COUNT used twice under one key would repeat keystream. */
	for (id.count = 0; id.count < BURST; id.count++) {
		if (streamcrypt_nea4_iv(ivs[id.count], &id))
			errx(1, "BEARER or DIRECTION is out of range");
		jobs[id.count].msg = (struct streamcrypt_msg){
			.key = key, .key_len = sizeof(key),
			.iv = ivs[id.count], .iv_len = SNOW_IV_SIZE,
			.dst = packets[id.count], .src = text, .len = MTU - 97 * id.count,
		};
	}
	if (streamcrypt_encrypt_batch(&streamcrypt_snow5g, jobs, BURST))
		errx(1, "a job failed, and its status says why");

	/* The receiver deciphers them one at a time, in place. */
	for (id.count = 0; id.count < BURST; id.count++) {
		uint8_t *packet = packets[id.count];
		const struct streamcrypt_msg msg = {
			.key = key, .key_len = sizeof(key),
			.dst = packet, .src = packet, .len = jobs[id.count].msg.len,
		};

		printf("COUNT %u: %zu bytes, ending in ", id.count, msg.len);
		for (size_t i = msg.len - 16; i < msg.len; i++)
			printf("%02x", packet[i]);
		putchar('\n');
		if (streamcrypt_nea4(&id, &msg) || memcmp(packet, text, msg.len))
			errx(1, "the packet did not decipher");
	}
	printf("%d packets ciphered in one batch and deciphered\n", BURST);
	return 0;
}
