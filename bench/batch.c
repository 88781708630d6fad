// SPDX-License-Identifier: GPL-2.0-only
/* A burst of messages through the library, at the level of a driver. */
#include "bench/bench.h"
#include "bench/burst.h"
#include "core/stream.h"

static_assert(BENCH_MAX_CALLS <= BURST_MAX_CALLS && BURST_KEY_BYTES <= BENCH_MAX_KEY);

static struct streamcrypt_alg alg;
static struct burst burst = { .alg = &alg };

static int run(struct bench *b, bool singly)
{
	struct crypto_skcipher *skcipher = NULL;
	struct crypto_aead *aead = NULL;
	size_t span, iv_len;
	int err;

	if (!(strstarts(b->driver, "lol") || strstarts(b->driver, "snow")) ||
	    b->len + b->aad_len > BENCH_MAX_BYTES / BURST_JOBS - 64)
		return -EINVAL;

	/* The transform names the level, and keeps its module loaded. */
	if (b->aad_len) {
		aead = crypto_alloc_aead(b->driver, 0, 0);
		if (IS_ERR(aead))
			return PTR_ERR(aead);
		alg = *sc_alg_of(crypto_aead_alg(aead), aead);
		iv_len = crypto_aead_ivsize(aead);
	} else {
		skcipher = crypto_alloc_skcipher(b->driver, 0, 0);
		if (IS_ERR(skcipher))
			return PTR_ERR(skcipher);
		alg = *sc_alg_of(crypto_skcipher_alg(skcipher), skcipher);
		iv_len = crypto_skcipher_ivsize(skcipher);
	}
	burst.singly = singly;
	span = burst_plan(&burst, b->key, iv_len, b->text, b->aad_len, b->len);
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
