// SPDX-License-Identifier: GPL-2.0-only
/* Prints the best picoseconds in which libstreamcrypt sends a burst, as the module does. */
#include <dlfcn.h>
#include <err.h>
#include <errno.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "bench/burst.h"
#include "bench/timer.h"

#define PAGE		4096
#define MAX_LEN		16384

_Static_assert(TIMER_MAX_CALLS <= BURST_MAX_CALLS, "each call has its own tags");

static struct burst burst;

int main(int argc, char **argv)
{
	static _Alignas(PAGE) uint8_t pages[PAGE + BURST_JOBS * MAX_LEN];
	static uint8_t keys[BURST_KEY_BYTES];
	size_t aad_len, len;
	char symbol[64];

	if (argc != 6)
		errx(2, "usage: library batch|singly ALGORITHM IV_BYTES AAD_BYTES BYTES");
	aad_len = strtoul(argv[4], NULL, 10);
	len = strtoul(argv[5], NULL, 10);
	if (aad_len > PAGE || len > MAX_LEN)
		errx(2, "at most %d bytes of associated data, and %d of text", PAGE, MAX_LEN);
	snprintf(symbol, sizeof(symbol), "streamcrypt_%s", argv[2]);
	burst.alg = dlsym(RTLD_DEFAULT, symbol);
	if (!burst.alg)
		errx(1, "the library has no %s", symbol);
	burst.singly = !strcmp(argv[1], "singly");
	for (size_t i = 0; i < sizeof(keys); i++)
		keys[i] = i;
	burst_plan(&burst, keys, strtoul(argv[3], NULL, 10), pages + PAGE, aad_len, len);

	printf("%.0f\n", timer_picoseconds(burst_calls, &burst));
	return 0;
}
