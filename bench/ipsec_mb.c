// SPDX-License-Identifier: GPL-2.0-only
/*
 * Prints the Gbit/s at which libipsec-mb encrypts, as the benchmark's peer for SNOW-V.
 *
 * The library is given every advantage: aligned buffers, no argument checks, and the
 * best sample of any of its code paths that the CPU can run, in place or not.
 *
 * Link with -lIPSec_MB.
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "ipsec_mb.h"

#define MAX_LEN		(1 << 20)
#define AAD_SIZE	16
#define ROUNDS		8
#define SAMPLE_NS	1e6

static double now_ns(void)
{
	struct timespec t;

	clock_gettime(CLOCK_MONOTONIC, &t);
	return t.tv_sec * 1e9 + t.tv_nsec;
}

/* Nanoseconds for @count messages, each with a new IV */
static double sample(IMB_MGR *manager, struct peer_message m, long count)
{
	typedef uint64_t block __attribute__((vector_size(PEER_IV_SIZE)));
	double start = now_ns();
	/* Written whole, so that the library's load of it does not stall. */
	static block iv;

	m.iv = (const uint8_t *)&iv;
	while (count--) {
		iv += (block){ 1, 0 };
		peer_crypt(manager, &m, false);
	}
	return now_ns() - start;
}

static double best_gbit_s(struct peer_message m, uint8_t *const outputs[2])
{
	static const struct {
		uint64_t features;
		void (*init)(IMB_MGR *manager);
	} paths[] = {
		{ IMB_CPUFLAGS_SSE, init_mb_mgr_sse },
		{ IMB_CPUFLAGS_AVX, init_mb_mgr_avx },
		{ IMB_CPUFLAGS_AVX2, init_mb_mgr_avx2 },
		{ IMB_CPUFLAGS_AVX512, init_mb_mgr_avx512 },
	};
	IMB_MGR *manager = peer_manager();
	double best = 0;
	long count = 1;

	peer_crypt(manager, &m, true);
	while (sample(manager, m, count) < SAMPLE_NS / 2 || sample(manager, m, count) < SAMPLE_NS / 2)
		count *= 2;

	for (int round = 0; round < ROUNDS; round++) {
		for (size_t i = 0; i < sizeof(paths) / sizeof(*paths); i++) {
			if (paths[i].features & ~manager->features)
				continue;
			paths[i].init(manager);
			for (int out = 0; out < 2; out++) {
				double rate;

				m.dst = outputs[out];
				rate = 8.0 * m.len * count / sample(manager, m, count);
				if (rate > best)
					best = rate;
			}
		}
	}
	free_mb_mgr(manager);
	return best;
}

int main(int argc, char **argv)
{
	static _Alignas(64) uint8_t text[MAX_LEN], other[MAX_LEN];
	static uint8_t key[PEER_KEY_SIZE], iv[PEER_IV_SIZE], aad[AAD_SIZE], tag[PEER_TAG_SIZE];
	struct peer_message m = { .key = key, .iv = iv, .src = text, .dst = text };
	char *end;

	if (argc != 3 || (strcmp(argv[1], "snowv") && strcmp(argv[1], "snowv_gcm")))
		errx(2, "usage: ipsec_mb snowv|snowv_gcm BYTES");
	m.len = strtoul(argv[2], &end, 10);
	if (*end || !m.len || m.len > MAX_LEN)
		errx(2, "BYTES must be from 1 to %d", MAX_LEN);
	if (!strcmp(argv[1], "snowv_gcm")) {
		m.aad = aad;
		m.aad_len = sizeof(aad);
		m.tag = tag;
	}
	printf("%.3f\n", best_gbit_s(m, (uint8_t *const[]){ text, other }));
	return 0;
}
