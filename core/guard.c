// SPDX-License-Identifier: GPL-2.0-only
/*
 * Refuses the requests of dm-crypt, AF_ALG and ESP that would repeat keystream
 * or pass off part of a message as all of it.
 *
 * The crypto API does not say who is calling, so each caller is known by where
 * the parts of its request lie in memory. That also works through most templates.
 * A request that does not match is let through, so tests and benchmarks may repeat
 * an IV. Decryption is never refused for its IV, so what was stored can be read.
 */
#define pr_fmt(fmt) KBUILD_MODNAME ": " fmt

#include <crypto/if_alg.h>
#include <linux/siphash.h>
#include <linux/sizes.h>

#include "core/guard.h"

/* libkcapi and kcapi-enc cut their input into messages of at least this size. */
#define KCAPI_CHUNK	(60 * SZ_1K)

static bool allow_insecure;
module_param(allow_insecure, bool, 0644);
MODULE_PARM_DESC(allow_insecure, "Encrypt even where the IV repeats, which exposes the data");

#define refuse_iv(message) \
	(READ_ONCE(allow_insecure) ? 0 : ({ pr_err_ratelimited(message); -EPERM; }))

int sc_refuse_sector(void)
{
	return refuse_iv("dm-crypt write refused: this cipher repeats its keystream unless the IV mode is random; open the volume read-only and copy it to one with loldouble_x4-hbsh-plain64\n");
}

/* Whether @later can be part of the same small allocation as @earlier */
static bool shortly_after(const void *later, const void *earlier)
{
	return (unsigned long)later - (unsigned long)earlier < SZ_1K;
}

/*
 * Returns the socket that @req came from, or NULL if it is not AF_ALG's. AF_ALG
 * keeps the destination list, a list head that points back at it, and the request
 * in one structure, in that order. A template's subrequest comes after them. The
 * head is mapped whoever calls, since it lies between two objects that are less
 * than a page apart. But it may belong to neither, which KASAN would report.
 */
static __always_inline struct sock *af_alg_socket(const void *req, struct scatterlist *dst)
{
	struct af_alg_sgl *sgl = (void *)dst - SC_AF_ALG_SG_OFFSET;
	struct af_alg_async_req *areq = container_of(sgl, struct af_alg_async_req, first_rsgl.sgl);

	if (!shortly_after(req, &areq->cra_u) ||
	    READ_ONCE_NOCHECK(areq->rsgl_list.next) != &areq->first_rsgl.list)
		return NULL;
	return areq->sk;
}

/*
 * AF_ALG has already taken the request's @len bytes off the socket. If they had
 * filled its buffer, the sender may be waiting with more, and nothing records that.
 */
static int check_whole(struct sock *sk, unsigned int len)
{
	const struct af_alg_ctx *ctx = alg_sk(sk)->private;

	if (!ctx->more && !ctx->used && len + PAGE_SIZE <= af_alg_sndbuf(sk))
		return 0;
	pr_err_ratelimited("AF_ALG request refused: it may be only part of a message; read the whole output in one call, and keep a message a page smaller than SO_SNDBUF and SO_RCVBUF\n");
	return -EINVAL;
}

/* Sockets share a transform, and one word needs no lock. The digest need not be secret. */
static int check_message(struct sc_used_iv *last, const u8 *iv, unsigned int iv_len,
			 unsigned int len)
{
	static const siphash_key_t key;
	u64 digest = siphash(iv, iv_len, &key) | 1;

	if (atomic64_read(&last->digest) == digest)
		return refuse_iv("AF_ALG encryption refused: it repeats the last message's IV, as libkcapi and kcapi-enc do on long input; give each message a new IV, or use streamcrypt seal\n");
	atomic64_set(&last->digest, len >= KCAPI_CHUNK ? digest : 0);
	return 0;
}

/**
 * sc_guard_whole() - check a request of an algorithm that cannot work in pieces
 * @req: the skcipher or AEAD request
 * @dst: its destination
 * @len: the length of its input, with any associated data
 *
 * Return: 0, or -EINVAL if AF_ALG may have cut it from a longer message.
 */
int sc_guard_whole(const void *req, struct scatterlist *dst, unsigned int len)
{
	struct sock *sk = af_alg_socket(req, dst);

	return sk ? check_whole(sk, len) : 0;
}
EXPORT_SYMBOL_GPL(sc_guard_whole);

int sc_check_af_alg_skcipher(struct skcipher_request *req, unsigned int iv_len,
			     struct sc_used_iv *last)
{
	struct sock *sk = af_alg_socket(req, req->dst);
	const struct af_alg_ctx *ctx;

	if (!sk)
		return 0;
	/*
	 * A stream continues through the socket's IV. rfc3686() does not pass that on,
	 * and it asks us to encrypt in both directions.
	 */
	ctx = alg_sk(sk)->private;
	if (req->iv != ctx->iv && check_whole(sk, req->cryptlen))
		return -EINVAL;
	return ctx->enc ? check_message(last, req->iv, iv_len, req->cryptlen) : 0;
}

int sc_check_af_alg_aead(struct aead_request *req, unsigned int iv_len, struct sc_used_iv *last)
{
	unsigned int len = req->assoclen + req->cryptlen;
	struct sock *sk = af_alg_socket(req, req->dst);

	return sk ? check_whole(sk, len) ?: check_message(last, req->iv, iv_len, len) : 0;
}

/*
 * Checks an encryption by esp(). esp6_offload gives each segment of a GSO packet
 * the IV of the next sequence number, so the last shares its IV with the packet
 * that follows. A queue can reorder the two, so the previous IV is not enough.
 */
int sc_guard_esp(struct aead_request *req, struct sc_used_iv recent[SC_ESP_IVS])
{
	u64 iv = get_unaligned_be64(req->iv), digest = iv | (SC_ESP_IVS - 1);

	/* IPsec allocates the IV, the request and the lists together, in that order. */
	if (!shortly_after(req, req->iv) || !shortly_after(req->dst, req))
		return sc_guard_aead(req, recent);
	if (atomic64_xchg(&recent[iv % SC_ESP_IVS].digest, digest) != digest)
		return 0;
	return refuse_iv("ESP packet dropped: it repeats an IV, as esp6_offload makes packets do; block that module, and reboot\n");
}
