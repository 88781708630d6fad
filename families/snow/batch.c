// SPDX-License-Identifier: GPL-2.0-only
/* A burst of 3GPP packets in one call, on top of the batches that take finished IVs. */
#include "families/snow/iv.h"

/* This many jobs run as one batch. Their IVs must fit on the kernel's stack. */
#define GROUP	32

static const struct operation {
	const struct streamcrypt_alg *alg;
	typeof(streamcrypt_seal_batch) *batch;
	typeof(streamcrypt_nea4) *one[2];	/* for lengths in bytes, and in bits */
} operations[] = {
	[STREAMCRYPT_NEA4] = { &streamcrypt_snow5g, streamcrypt_encrypt_batch,
		{ streamcrypt_nea4, streamcrypt_nea4_bits } },
	[STREAMCRYPT_NIA4_SIGN] = { &streamcrypt_snow5g_nia4, streamcrypt_seal_batch,
		{ streamcrypt_nia4_sign, streamcrypt_nia4_sign_bits } },
	[STREAMCRYPT_NIA4_VERIFY] = { &streamcrypt_snow5g_nia4, streamcrypt_open_batch,
		{ streamcrypt_nia4_verify, streamcrypt_nia4_verify_bits } },
	[STREAMCRYPT_NCA4_SEAL] = { &streamcrypt_snow5g_nca4, streamcrypt_seal_batch,
		{ streamcrypt_nca4_seal, streamcrypt_nca4_seal_bits } },
	[STREAMCRYPT_NCA4_OPEN] = { &streamcrypt_snow5g_nca4, streamcrypt_open_batch,
		{ streamcrypt_nca4_open, streamcrypt_nca4_open_bits } },
};

/* Builds a job's IV, unless the job is invalid or its tag would cover part of a byte. */
static __always_inline bool can_batch(const struct streamcrypt_alg *alg, bool bits, u8 *iv,
				      const struct streamcrypt_3gpp *packet,
				      const struct streamcrypt_msg *msg)
{
	if (msg->iv_len || (bits ? msg->len / 8 : msg->len) > SC_3GPP_MAX_LEN)
		return false;
	if (bits && (msg->aad_len % 8 || (msg->tag_len && msg->len % 8)))
		return false;
	return !sc_3gpp_iv(iv, alg, packet, msg->tag_len);
}

static __always_inline size_t run_jobs(const struct operation *op, bool bits,
				       const struct streamcrypt_3gpp *packets,
				       struct streamcrypt_job *jobs, size_t count,
				       u8 ivs[GROUP][SNOW_IV_SIZE], u8 unused_bits[GROUP])
{
	const struct streamcrypt_alg *alg = op->alg;
	size_t failed = 0;

	for (size_t n; count; packets += n, jobs += n, count -= n) {
		/* While they run, the messages have IVs, and lengths in bytes. */
		for (n = 0; n < min_t(size_t, count, GROUP); n++) {
			struct streamcrypt_msg *msg = &jobs[n].msg;

			if (!can_batch(alg, bits, ivs[n], &packets[n], msg))
				break;
			msg->iv = ivs[n];
			msg->iv_len = SNOW_IV_SIZE;
			if (bits) {
				unused_bits[n] = -msg->len % 8;
				msg->len = msg->len / 8 + !!unused_bits[n];
				msg->aad_len /= 8;
			}
		}
		if (!n) {
			jobs->status = op->one[bits](packets, &jobs->msg);
			failed += !!jobs->status;
			n = 1;
			continue;
		}

		failed += op->batch(alg, jobs, n);
		for (size_t i = 0; i < n; i++) {
			struct streamcrypt_msg *msg = &jobs[i].msg;

			msg->iv = NULL;
			msg->iv_len = 0;
			if (bits) {
				if (unused_bits[i] && !jobs[i].status)
					msg->dst[msg->len - 1] &= 0xff << unused_bits[i];
				msg->len = 8 * msg->len - unused_bits[i];
				msg->aad_len *= 8;
			}
		}
	}
	return failed;
}

size_t streamcrypt_3gpp_batch(unsigned int operation, const struct streamcrypt_3gpp *packets,
			      struct streamcrypt_job *jobs, size_t count)
{
	u8 ivs[GROUP][SNOW_IV_SIZE] __uninitialized, unused_bits[GROUP];
	unsigned int index = operation & ~STREAMCRYPT_3GPP_BITS;

	if (index >= ARRAY_SIZE(operations)) {
		for (size_t i = 0; i < count; i++)
			jobs[i].status = -EINVAL;
		return count;
	}
	/* Each call is inlined, so that short packets in bytes pay nothing for bits. */
	if (operation & STREAMCRYPT_3GPP_BITS)
		return run_jobs(&operations[index], true, packets, jobs, count, ivs, unused_bits);
	return run_jobs(&operations[index], false, packets, jobs, count, ivs, unused_bits);
}
EXPORT_SYMBOL_GPL(streamcrypt_3gpp_batch);
