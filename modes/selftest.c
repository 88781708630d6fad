// SPDX-License-Identifier: GPL-2.0-only
/* The known-answer test that a stream cipher's driver passes before use. */
#include <linux/slab.h>

#include "modes/stream.h"

/* Enough to reach the widest lanes, and then the narrower ones */
#define JOBS	(SC_MAX_LANES + 2)

static int check(const struct streamcrypt_alg *alg, struct streamcrypt_job *jobs,
		 size_t count, u8 *buf, bool decrypt)
{
	const struct sc_vector *v = alg->kat;
	const u8 *in = decrypt ? v->ciphertext : v->plaintext;
	const u8 *out = decrypt ? v->plaintext : v->ciphertext;
	size_t len = v->plaintext_len, failed;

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

/* A batch of one is the single call. */
int sc_stream_selftest(const struct streamcrypt_alg *alg)
{
	const struct sc_stream_cipher *cipher = alg->cipher;
	size_t size = alg->kat->plaintext_len + alg->kat->tag_len;
	struct streamcrypt_job *jobs;
	int err;
	u8 *buf;

	jobs = kvcalloc(JOBS, sizeof(*jobs) + size, GFP_KERNEL);
	if (!jobs)
		return -ENOMEM;
	buf = (u8 *)&jobs[JOBS];

	err = check(alg, jobs, 1, buf, false) ?: check(alg, jobs, 1, buf, true);
	if (!err && cipher->impl[alg->level]->lanes)
		err = check(alg, jobs, JOBS, buf, false);
	kvfree(jobs);
	return err;
}
