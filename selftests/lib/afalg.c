// SPDX-License-Identifier: GPL-2.0-only
#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/param.h>
#include <unistd.h>

#include "afalg.h"

static ssize_t or_errno(ssize_t ret)
{
	return ret < 0 ? -errno : ret;
}

int afalg_bind(const char *type, const char *name)
{
	struct sockaddr_alg address = { .salg_family = AF_ALG };
	int tfm = or_errno(socket(AF_ALG, SOCK_SEQPACKET | SOCK_CLOEXEC, 0));
	int err;

	if (tfm < 0)
		return tfm;
	snprintf((char *)address.salg_type, sizeof(address.salg_type), "%s", type);
	snprintf((char *)address.salg_name, sizeof(address.salg_name), "%s", name);
	err = or_errno(bind(tfm, (struct sockaddr *)&address, sizeof(address)));
	if (err)
		close(tfm);
	return err ?: tfm;
}

int afalg_set_key(int tfm, const void *key, size_t len)
{
	return or_errno(setsockopt(tfm, SOL_ALG, ALG_SET_KEY, key, len));
}

int afalg_set_tag_len(int tfm, size_t len)
{
	return or_errno(setsockopt(tfm, SOL_ALG, ALG_SET_AEAD_AUTHSIZE, NULL, len));
}

int afalg_accept(int tfm)
{
	return or_errno(accept4(tfm, NULL, NULL, SOCK_CLOEXEC));
}

/* Appends a control message that begins with @word; returns what follows that. */
static void *add_control(struct msghdr *msg, int type, uint32_t word, size_t extra)
{
	struct cmsghdr *cmsg = msg->msg_control + msg->msg_controllen;

	cmsg->cmsg_level = SOL_ALG;
	cmsg->cmsg_type = type;
	cmsg->cmsg_len = CMSG_LEN(sizeof(word) + extra);
	msg->msg_controllen += CMSG_SPACE(sizeof(word) + extra);
	return mempcpy(CMSG_DATA(cmsg), &word, sizeof(word));
}

ssize_t afalg_send(int op, const struct afalg_header *header, const void *data,
		   size_t len, int flags)
{
	union {
		char bytes[3 * CMSG_SPACE(sizeof(uint32_t)) + AFALG_MAX_IV];
		struct cmsghdr align;
	} control = {};
	struct iovec iov = { (void *)data, len };
	struct msghdr msg = { .msg_iov = &iov, .msg_iovlen = 1, .msg_control = &control };

	if (header) {
		if (header->iv_len > AFALG_MAX_IV)
			return -E2BIG;
		add_control(&msg, ALG_SET_OP, header->decrypt ? ALG_OP_DECRYPT : ALG_OP_ENCRYPT, 0);
		add_control(&msg, ALG_SET_AEAD_ASSOCLEN, header->aad_len, 0);
		if (header->iv)
			memcpy(add_control(&msg, ALG_SET_IV, header->iv_len, header->iv_len),
			       header->iv, header->iv_len);
	}
	return or_errno(sendmsg(op, &msg, flags | MSG_DONTWAIT));
}

ssize_t afalg_recv(int op, void *data, size_t len)
{
	return or_errno(recv(op, data, len, MSG_DONTWAIT));
}

int afalg_open(struct afalg *alg, const char *type, const char *name,
	       const void *key, size_t key_len, size_t tag_len)
{
	int err = 0;

	*alg = (struct afalg){ afalg_bind(type, name), -1, tag_len };
	if (alg->tfm < 0)
		return alg->tfm;
	if (key)
		err = afalg_set_key(alg->tfm, key, key_len);
	if (!err && tag_len)
		err = afalg_set_tag_len(alg->tfm, tag_len);
	if (!err) {
		alg->op = afalg_accept(alg->tfm);
		err = MIN(alg->op, 0);
	}
	if (err)
		afalg_close(alg);
	return err;
}

void afalg_close(struct afalg *alg)
{
	if (alg->op >= 0)
		close(alg->op);
	if (alg->tfm >= 0)
		close(alg->tfm);
	alg->op = -1;
	alg->tfm = -1;
}

static ssize_t exchange(int op, const struct afalg_header *header, const void *in,
			size_t in_len, int flags, void *out, size_t out_len)
{
	ssize_t ret = afalg_send(op, header, in, in_len, flags);
	uint8_t spare;

	if (ret != (ssize_t)in_len)
		return ret < 0 ? ret : -EMSGSIZE;
	/* A read of nothing would make no request, and so check no tag. */
	ret = out_len ? afalg_recv(op, out, out_len) : afalg_recv(op, &spare, 1);
	return ret < 0 || ret == (ssize_t)out_len ? ret : -EIO;
}

ssize_t afalg_crypt(const struct afalg *alg, const struct afalg_header *header,
		    const void *in, size_t len, void *out)
{
	/* Whole blocks of 16, 24 or 32 bytes */
	const size_t chunk = AFALG_CHUNK / 96 * 96;
	size_t done = 0;

	if (alg->tag_len)
		return exchange(alg->op, header, in, len, 0, out,
				header->decrypt ? len - MIN(len, alg->tag_len) :
						  len + alg->tag_len);
	do {
		size_t n = MIN(len - done, chunk);
		ssize_t ret = exchange(alg->op, done ? NULL : header, in + done, n,
				       done + n < len ? MSG_MORE : 0, out + done, n);

		if (ret < 0)
			return ret;
		done += n;
	} while (done < len);
	return len;
}

ssize_t afalg_hash(const struct afalg *alg, const void *in, size_t len, void *out,
		   size_t out_len)
{
	return exchange(alg->op, NULL, in, len, 0, out, out_len);
}

static bool is_restricted(void)
{
	FILE *file = fopen("/proc/sys/crypto/af_alg_restrict", "r");
	bool restricted = file && fgetc(file) != '0';

	if (file)
		fclose(file);
	return restricted;
}

const char *afalg_strerror(int err)
{
	if (err == -ENOENT && is_restricted())
		return "not on this kernel's AF_ALG allow-list; as root, run: sysctl crypto.af_alg_restrict=0";
	if (err == -ENOENT)
		return "no such algorithm; check the name, and that its module is installed";
	if (err == -EAFNOSUPPORT)
		return "AF_ALG is blocked, or the kernel lacks CONFIG_CRYPTO_USER_API";
	return strerror(-err);
}
