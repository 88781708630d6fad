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
	static uint8_t text[MTU], packets[BURST][MTU];
	static struct streamcrypt_job jobs[BURST];
	struct streamcrypt_3gpp ids[BURST];
	uint8_t key[STREAMCRYPT_KEY_SIZE];

	/* Fixed, so that the output can be checked. A real key comes from 5G-AKA. */
	memset(key, 'k', sizeof(key));
	memset(text, 'x', sizeof(text));

	/* A COUNT used twice under one key would repeat keystream. */
	for (unsigned int n = 0; n < BURST; n++) {
		ids[n] = (struct streamcrypt_3gpp){ .count = n, .bearer = 5, .direction = 1 };
		jobs[n].msg = (struct streamcrypt_msg){
			.key = key, .key_len = sizeof(key),
			.dst = packets[n], .src = text, .len = MTU - 97 * n,
		};
	}
	if (streamcrypt_3gpp_batch(STREAMCRYPT_NEA4, ids, jobs, BURST))
		errx(1, "a job failed, and its status says why");

	/* The receiver deciphers them one at a time, in place. */
	for (unsigned int n = 0; n < BURST; n++) {
		uint8_t *packet = packets[n];
		const struct streamcrypt_msg msg = {
			.key = key, .key_len = sizeof(key),
			.dst = packet, .src = packet, .len = jobs[n].msg.len,
		};

		printf("COUNT %u: %zu bytes, ending in ", ids[n].count, msg.len);
		for (size_t i = msg.len - 16; i < msg.len; i++)
			printf("%02x", packet[i]);
		putchar('\n');
		if (streamcrypt_nea4(&ids[n], &msg) || memcmp(packet, text, msg.len))
			errx(1, "the packet did not decipher");
	}
	printf("%d packets ciphered in one batch and deciphered\n", BURST);
	return 0;
}
