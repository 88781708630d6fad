/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef _SC_BENCH_BENCH_H
#define _SC_BENCH_BENCH_H

#include <linux/crypto.h>
#include <linux/sizes.h>

#define BENCH_MAX_KEY	288
#define BENCH_MAX_BYTES	(SZ_2M - 2 * PAGE_SIZE)
#define BENCH_MAX_CALLS	2048
#define BENCH_TAG	16

/**
 * struct bench - one contender at one size
 * @driver: its name in the crypto API
 * @key_len: bytes of key
 * @aad_len: bytes of associated data, which lie just before @text
 * @len: bytes of text
 * @sections: time the longest SIMD section of a call, in place of the call
 * @bytewise: give a request its text in segments of one byte
 * @may_sleep: send requests with CRYPTO_TFM_REQ_MAY_SLEEP, as AF_ALG does
 * @apart: give a request a destination that is not its source
 * @key: random bytes
 * @text: page-aligned and physically contiguous, BENCH_MAX_BYTES and a tag long
 * @request_size: set to the size of the driver's request context
 * @ps: set to the best picoseconds per call, forward and backward
 */
struct bench {
	char driver[CRYPTO_MAX_ALG_NAME];
	unsigned int key_len, aad_len, len;
	bool sections, bytewise, may_sleep, apart;
	u8 key[BENCH_MAX_KEY];
	u8 *text;
	unsigned int request_size;
	u64 ps[2];
};

/* Makes calls number 0 to @calls - 1; or, if @backward, undoes them in reverse. */
typedef int bench_fn(void *ctx, unsigned int calls, bool backward);

int bench_time(struct bench *b, bench_fn *fn, void *ctx, size_t span);
int bench_time_sections(struct bench *b, bench_fn *fn, void *ctx);

int bench_skcipher(struct bench *b);
int bench_aead(struct bench *b);
int bench_shash(struct bench *b);
int bench_batch(struct bench *b);
int bench_singly(struct bench *b);
int bench_lines(struct bench *b);
int bench_prepared(struct bench *b);
int bench_pointer(struct bench *b);

#endif
