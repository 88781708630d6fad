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
#include "selftests/lib/rate.h"

#define PAGE		4096
#define MAX_LEN		16384
#define SAMPLE_SECONDS	200e-6
#define SAMPLES		6

static struct burst burst;

/* The least seconds that this many bursts took, and that reading the clock takes */
static double best_of(int samples, unsigned int calls)
{
	double best = 1e9;

	while (samples--) {
		double start = rate_clock();
		int failed = burst_calls(&burst, calls, false);
		double seconds = rate_clock() - start;

		if (failed || burst_calls(&burst, calls, true))
			errx(1, "the library refused a message");
		if (seconds < best)
			best = seconds;
	}
	return best;
}

int main(int argc, char **argv)
{
	static _Alignas(PAGE) uint8_t pages[PAGE + BURST_JOBS * MAX_LEN];
	static uint8_t keys[BURST_KEY_BYTES];
	size_t aad_len, len;
	unsigned int calls = 1;
	char symbol[64];
	double clock;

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

	/* In User-Mode Linux a program's clock is a slow system call, and the kernel's is not. */
	clock = best_of(20, 0);
	while (calls < BURST_MAX_CALLS && best_of(2, calls) - clock < SAMPLE_SECONDS)
		calls *= 2;
	printf("%.0f\n", 1e12 * (best_of(SAMPLES, calls) - clock) / calls);
	return 0;
}
