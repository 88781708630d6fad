/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * Sixteen messages through the library, each with its own key, IV and buffer.
 * The module and library.c both time this, so that their figures compare.
 */
#ifndef _SC_BENCH_BURST_H
#define _SC_BENCH_BURST_H

#include <streamcrypt/streamcrypt.h>

#define BURST_JOBS	16
#define BURST_MAX_CALLS	2048
#define BURST_KEY_BYTES	(16 * BURST_JOBS + 16)

struct burst {
	const struct streamcrypt_alg *alg;
	bool singly;
	struct streamcrypt_job jobs[BURST_JOBS];
	uint64_t ivs[BURST_JOBS][4];
	uint8_t tags[BURST_MAX_CALLS][BURST_JOBS][STREAMCRYPT_TAG_SIZE];
};

/*
 * Lays the messages out from @text on, and returns the bytes that they span.
 * They are an AEAD's if there is associated data, which lies before @text.
 * A @len of 0 asks for a mix of 64, 576 and 1420 bytes.
 */
static inline size_t burst_plan(struct burst *u, const uint8_t *keys, size_t iv_len,
				uint8_t *text, size_t aad_len, size_t len)
{
	static const size_t mix[] = { 64, 576, 1420 };
	size_t span = 0;

	for (int j = 0; j < BURST_JOBS; j++) {
		size_t own = len ?: mix[j % 3];

		u->jobs[j].msg = (struct streamcrypt_msg){
			.key = keys + 16 * j, .key_len = STREAMCRYPT_KEY_SIZE,
			.iv = (uint8_t *)u->ivs[j], .iv_len = iv_len,
			.aad = text - aad_len, .aad_len = aad_len,
			.dst = text + span, .src = text + span, .len = own,
			.tag_len = aad_len ? STREAMCRYPT_TAG_SIZE : 0,
		};
		span += (own + 63) / 64 * 64;
	}
	return span;
}

static inline int burst_send(struct burst *u, bool backward)
{
	bool aead = u->jobs[0].msg.tag_len;
	int err = 0;

	if (!u->singly) {
		if (!aead)
			return streamcrypt_encrypt_batch(u->alg, u->jobs, BURST_JOBS);
		return backward ? streamcrypt_open_batch(u->alg, u->jobs, BURST_JOBS) :
				  streamcrypt_seal_batch(u->alg, u->jobs, BURST_JOBS);
	}
	for (int j = 0; j < BURST_JOBS; j++) {
		const struct streamcrypt_msg *msg = &u->jobs[j].msg;

		if (!aead)
			err |= streamcrypt_encrypt(u->alg, msg);
		else
			err |= backward ? streamcrypt_open(u->alg, msg) :
					  streamcrypt_seal(u->alg, msg);
	}
	return err;
}

/* A bench_fn, for a struct burst */
static inline int burst_calls(void *ctx, unsigned int calls, bool backward)
{
	struct burst *u = ctx;

	for (unsigned int i = 0; i < calls; i++) {
		unsigned int n = backward ? calls - 1 - i : i;

		for (int j = 0; j < BURST_JOBS; j++) {
			u->ivs[j][1] = n;
			u->jobs[j].msg.tag = u->tags[n][j];
		}
		if (burst_send(u, backward))
			return -EBADMSG;
	}
	return 0;
}

#endif
