// SPDX-License-Identifier: GPL-2.0-only
/*
 * Sixteen messages through the library, each with its own key, IV and buffer.
 * A length of 0 asks for a mix of 64, 576 and 1420 bytes.
 */
#include "bench/bench.h"
#include "core/stream.h"

#define JOBS	16

static struct burst {
	struct streamcrypt_alg alg;
	bool singly;
	struct streamcrypt_job jobs[JOBS];
	u64 ivs[JOBS][4];
	u8 tags[BENCH_MAX_CALLS][JOBS][BENCH_TAG];
} burst;

static int send(struct burst *u, bool backward)
{
	bool aead = u->alg.mode->type == SC_AEAD;
	int err = 0;

	if (!u->singly) {
		if (!aead)
			return streamcrypt_encrypt_batch(&u->alg, u->jobs, JOBS);
		return backward ? streamcrypt_open_batch(&u->alg, u->jobs, JOBS) :
				  streamcrypt_seal_batch(&u->alg, u->jobs, JOBS);
	}
	for (int j = 0; j < JOBS; j++) {
		const struct streamcrypt_msg *msg = &u->jobs[j].msg;

		if (!aead)
			err |= streamcrypt_encrypt(&u->alg, msg);
		else
			err |= backward ? streamcrypt_open(&u->alg, msg) :
					  streamcrypt_seal(&u->alg, msg);
	}
	return err;
}

static int burst_calls(void *ctx, unsigned int calls, bool backward)
{
	struct burst *u = ctx;

	for (unsigned int i = 0; i < calls; i++) {
		unsigned int n = backward ? calls - 1 - i : i;

		for (int j = 0; j < JOBS; j++) {
			u->ivs[j][1] = n;
			u->jobs[j].msg.tag = u->tags[n][j];
		}
		if (send(u, backward))
			return -EBADMSG;
	}
	return 0;
}

static int run(struct bench *b, bool singly)
{
	static const unsigned int mix[] = { 64, 576, 1420 };
	const struct sc_stream_cipher *cipher;
	struct crypto_skcipher *skcipher = NULL;
	struct crypto_aead *aead = NULL;
	size_t span = 0;
	int err;

	if (!(strstarts(b->driver, "lol") || strstarts(b->driver, "snow")) ||
	    b->len + b->aad_len > BENCH_MAX_BYTES / JOBS - 64)
		return -EINVAL;

	/* The transform names the level, and keeps its module loaded. */
	if (b->aad_len) {
		aead = crypto_alloc_aead(b->driver, 0, 0);
		if (IS_ERR(aead))
			return PTR_ERR(aead);
		burst.alg = *sc_alg_of(crypto_aead_alg(aead), aead);
	} else {
		skcipher = crypto_alloc_skcipher(b->driver, 0, 0);
		if (IS_ERR(skcipher))
			return PTR_ERR(skcipher);
		burst.alg = *sc_alg_of(crypto_skcipher_alg(skcipher), skcipher);
	}
	cipher = burst.alg.cipher;
	burst.singly = singly;

	for (int j = 0; j < JOBS; j++) {
		size_t len = b->len ?: mix[j % ARRAY_SIZE(mix)];

		burst.jobs[j].msg = (struct streamcrypt_msg){
			.key = b->key + 16 * j, .key_len = b->key_len,
			.iv = (u8 *)burst.ivs[j], .iv_len = cipher->iv_len,
			.aad = b->text - b->aad_len, .aad_len = b->aad_len,
			.dst = b->text + span, .src = b->text + span, .len = len,
			.tag_len = aead ? BENCH_TAG : 0,
		};
		span += round_up(len, 64);
	}
	err = bench_time(b, burst_calls, &burst, span);

	if (aead)
		crypto_free_aead(aead);
	else
		crypto_free_skcipher(skcipher);
	return err;
}

int bench_batch(struct bench *b)
{
	return run(b, false);
}

int bench_singly(struct bench *b)
{
	return run(b, true);
}
