/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * Checks that refuse a request which would lose or leak data; see guard.c. Those
 * of dm-crypt are inline, because a call would show in a short sector's time.
 */
#ifndef _SC_CORE_GUARD_H
#define _SC_CORE_GUARD_H

#include <linux/sizes.h>
#include <linux/unaligned.h>

#include "core/driver.h"

/* What a transform remembers of an IV that it has used. A new key must clear it. */
struct sc_used_iv {
	atomic64_t digest;
};

/* esp() remembers one IV for each value of an IV's last byte. */
#define SC_ESP_IVS	256

int sc_guard_whole(const void *req, struct scatterlist *dst, unsigned int len);
int sc_guard_esp(struct aead_request *req, struct sc_used_iv recent[SC_ESP_IVS]);

int sc_refuse_sector(void);
int sc_check_af_alg_skcipher(struct skcipher_request *req, unsigned int iv_len,
			     struct sc_used_iv *last);
int sc_check_af_alg_aead(struct aead_request *req, unsigned int iv_len, struct sc_used_iv *last);

/* As in dm-crypt.c. The request's IV follows, and then dm-crypt's own copy of that IV. */
struct dm_crypt_request {
	void *ctx;
	struct scatterlist sg_in[4];
	struct scatterlist sg_out[4];
	u64 iv_sector;
};

/* authenc() passes on the lists without their two entries of associated data. */
static __always_inline bool sc_from_dm_crypt(const struct scatterlist *src,
					     const struct scatterlist *dst, const u8 *iv)
{
	const struct dm_crypt_request *dmreq = (const struct dm_crypt_request *)iv - 1;

	return (src == dmreq->sg_in && dst == dmreq->sg_out) ||
	       (src == dmreq->sg_in + 2 && dst == dmreq->sg_out + 2);
}

/*
 * Only the IV mode "random" is safe. A sector number leaves one of the first two
 * words zero. The IV differs from dm-crypt's copy if essiv() has encrypted it, or
 * if no IV mode has filled in either. The two words are equal in poisoned memory,
 * or if the IV has only 8 bytes. A random IV is refused 3 times in 2^64.
 */
static __always_inline int sc_check_sector(const u8 *iv, unsigned int iv_len)
{
	u64 first = get_unaligned((const u64 *)iv), second = get_unaligned((const u64 *)iv + 1);

	if (likely(first && second && first != second &&
		   first == get_unaligned((const u64 *)(iv + iv_len))))
		return 0;
	return sc_refuse_sector();
}

/* AF_ALG's request follows its destination list within 4 KiB. Other callers can skip a call. */
static __always_inline bool sc_maybe_af_alg(const void *req, const struct scatterlist *dst)
{
	return (unsigned long)req - (unsigned long)dst < SZ_4K;
}

/* Checks an encryption by a stream cipher or a counter mode. Returns 0, -EPERM or -EINVAL. */
static __always_inline int sc_guard_skcipher(struct skcipher_request *req, struct sc_used_iv *last)
{
	unsigned int iv_len = crypto_skcipher_ivsize(crypto_skcipher_reqtfm(req));

	if (sc_from_dm_crypt(req->src, req->dst, req->iv))
		return sc_check_sector(req->iv, iv_len);
	return sc_maybe_af_alg(req, req->dst) ? sc_check_af_alg_skcipher(req, iv_len, last) : 0;
}

/* Checks an encryption by an AEAD. Returns 0, -EPERM or -EINVAL. */
static __always_inline int sc_guard_aead(struct aead_request *req, struct sc_used_iv *last)
{
	unsigned int iv_len = crypto_aead_ivsize(crypto_aead_reqtfm(req));

	if (sc_from_dm_crypt(req->src, req->dst, req->iv))
		return sc_check_sector(req->iv, iv_len);
	return sc_maybe_af_alg(req, req->dst) ? sc_check_af_alg_aead(req, iv_len, last) : 0;
}

#endif
