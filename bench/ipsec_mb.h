/* SPDX-License-Identifier: GPL-2.0-only */
/* SNOW-V and SNOW-V-GCM from Intel's libipsec-mb, for the benchmark and the tests. */
#ifndef BENCH_IPSEC_MB_H
#define BENCH_IPSEC_MB_H

#include <err.h>
#include <intel-ipsec-mb.h>
#include <stdbool.h>

#define PEER_KEY_SIZE	32
#define PEER_IV_SIZE	16
#define PEER_TAG_SIZE	16

struct peer_message {
	bool decrypt;
	const uint8_t *key, *iv, *aad, *src;
	size_t aad_len, len;
	uint8_t *dst;
	/* Receives the computed tag in both directions; NULL for the bare cipher. */
	uint8_t *tag;
};

/* A manager with the code that the library thinks best for this CPU */
static inline IMB_MGR *peer_manager(void)
{
	IMB_MGR *manager = alloc_mb_mgr(0);

	if (!manager)
		errx(1, "libipsec-mb cannot allocate a manager");
	init_mb_mgr_auto(manager, NULL);
	if (imb_get_errno(manager))
		errx(1, "libipsec-mb: %s", imb_get_strerror(imb_get_errno(manager)));
	return manager;
}

/* The source offsets stay 0: version 1.3 hashes the wrong bytes otherwise. */
static inline void peer_fill(IMB_JOB *job, const struct peer_message *m)
{
	job->cipher_mode = m->tag ? IMB_CIPHER_SNOW_V_AEAD : IMB_CIPHER_SNOW_V;
	job->hash_alg = m->tag ? IMB_AUTH_SNOW_V_AEAD : IMB_AUTH_NULL;
	job->cipher_direction = m->decrypt ? IMB_DIR_DECRYPT : IMB_DIR_ENCRYPT;
	job->chain_order = m->decrypt ? IMB_ORDER_HASH_CIPHER : IMB_ORDER_CIPHER_HASH;
	job->enc_keys = m->key;
	job->dec_keys = m->key;
	job->key_len_in_bytes = PEER_KEY_SIZE;
	job->iv = m->iv;
	job->iv_len_in_bytes = PEER_IV_SIZE;
	job->src = m->src;
	job->dst = m->dst;
	job->cipher_start_src_offset_in_bytes = 0;
	job->hash_start_src_offset_in_bytes = 0;
	job->msg_len_to_cipher_in_bytes = m->len;
	job->msg_len_to_hash_in_bytes = m->len;
	job->u.SNOW_V_AEAD.aad = m->aad;
	job->u.SNOW_V_AEAD.aad_len_in_bytes = m->aad_len;
	job->auth_tag_output = m->tag;
	job->auth_tag_output_len_in_bytes = m->tag ? PEER_TAG_SIZE : 0;
}

/* SNOW-V has no multi-buffer code, so a job is finished when its submission returns. */
static inline void peer_crypt(IMB_MGR *manager, const struct peer_message *m, bool check)
{
	IMB_JOB *job;

	peer_fill(IMB_GET_NEXT_JOB(manager), m);
	job = check ? IMB_SUBMIT_JOB(manager) : IMB_SUBMIT_JOB_NOCHECK(manager);
	if (!job || job->status != IMB_STATUS_COMPLETED)
		errx(1, "libipsec-mb refused a job: %s", imb_get_strerror(imb_get_errno(manager)));
}

#endif
