// SPDX-License-Identifier: GPL-2.0-only
/* The known-answer test that a stream cipher's driver passes before use. */
#include <linux/slab.h>
#include <linux/string.h>

#include "modes/stream.h"

static int check(const struct streamcrypt_alg *alg, struct streamcrypt_job *jobs,
		 size_t count, size_t len, bool decrypt)
{
	const struct sc_vector *v = alg->kat;
	const u8 *in = decrypt ? v->ciphertext : v->plaintext;
	const u8 *out = decrypt ? v->plaintext : v->ciphertext;
	u8 *buf = (u8 *)&jobs[SC_MAX_LANES];
	size_t failed;

	for (size_t i = 0; i < count; i++, buf += len + v->tag_len) {
		memset(buf, 0, len + v->tag_len);
		jobs[i].msg = (struct streamcrypt_msg){
			.key = v->key, .key_len = v->key_len,
			.iv = v->iv, .iv_len = v->iv_len,
			.aad = v->aad, .aad_len = v->aad_len,
			.dst = buf, .src = in, .len = len,
			.tag = decrypt ? (u8 *)v->tag : buf + len,
			.tag_len = v->tag_len,
		};
	}

	if (alg->mode->type != SC_AEAD)
		failed = streamcrypt_encrypt_batch(alg, jobs, count);
	else if (decrypt)
		failed = streamcrypt_open_batch(alg, jobs, count);
	else
		failed = streamcrypt_seal_batch(alg, jobs, count);

	for (size_t i = 0; i < count; i++)
		failed += memcmp(jobs[i].msg.dst, out, len) ||
			  memcmp(jobs[i].msg.tag, v->tag, v->tag_len);
	return failed ? -EBADMSG : 0;
}

static int check_both_ways(const struct streamcrypt_alg *alg,
			   struct streamcrypt_job *jobs, size_t count)
{
	size_t len = alg->kat->plaintext_len;

	return check(alg, jobs, count, len, false) ?:
	       check(alg, jobs, count, len, true);
}

int sc_stream_selftest(const struct streamcrypt_alg *alg)
{
	const struct sc_stream_cipher *cipher = alg->cipher;
	const struct sc_lanes_impl *lanes = cipher->impl[alg->level]->lanes;
	size_t len = alg->kat->plaintext_len;
	struct streamcrypt_job *jobs;
	int err;

	jobs = kvcalloc(SC_MAX_LANES, sizeof(*jobs) + len + alg->kat->tag_len,
			GFP_KERNEL);
	if (!jobs)
		return -ENOMEM;

	/* A batch of one is the single call. */
	err = check_both_ways(alg, jobs, 1);
	for (; lanes && !err; lanes = lanes->narrower) {
		err = check_both_ways(alg, jobs, lanes->width);
		/* Bare messages of whole rounds have code of their own. */
		if (!err && alg->mode->type != SC_AEAD)
			err = check(alg, jobs, lanes->width,
				    round_down(len, SC_LANE_ROUND), false);
	}
	kvfree(jobs);
	return err;
}
