/* SPDX-License-Identifier: GPL-2.0-only */
/* The kernel's ciphers through AF_ALG. Every failure is a negative errno. */
#ifndef SELFTESTS_AFALG_H
#define SELFTESTS_AFALG_H

#include <linux/if_alg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/socket.h>
#include <sys/types.h>

#define AFALG_MAX_KEY	512
#define AFALG_MAX_IV	64
#define AFALG_MAX_TAG	16

/* This much always fits a socket's buffers. */
#define AFALG_CHUNK	65536

/* What begins a message */
struct afalg_header {
	bool decrypt;
	const uint8_t *iv;	/* NULL keeps the socket's */
	size_t iv_len;
	size_t aad_len;
};

/* A keyed transform, and one socket for requests */
struct afalg {
	int tfm;
	int op;
	size_t tag_len;
};

/* The steps, one by one. @type is "skcipher", "aead" or "hash". */
int afalg_bind(const char *type, const char *name);
int afalg_set_key(int tfm, const void *key, size_t len);
int afalg_set_tag_len(int tfm, size_t len);
int afalg_accept(int tfm);

/* Neither ever waits. Without @header, a send continues the message. */
ssize_t afalg_send(int op, const struct afalg_header *header, const void *data,
		   size_t len, int flags);
ssize_t afalg_recv(int op, void *data, size_t len);

/* Binds, sets @key unless it is NULL and @tag_len unless it is 0, and accepts. */
int afalg_open(struct afalg *alg, const char *type, const char *name,
	       const void *key, size_t key_len, size_t tag_len);
void afalg_close(struct afalg *alg);

/*
 * One whole message; returns the length of the output. An AEAD's input and output
 * both begin with the AAD, and the sealed one ends with the tag. An AEAD's message
 * must fit the socket's buffers; an skcipher's may have any length.
 */
ssize_t afalg_crypt(const struct afalg *alg, const struct afalg_header *header,
		    const void *in, size_t len, void *out);

/* For a "hash": @out_len bytes of the digest of @in. */
ssize_t afalg_hash(const struct afalg *alg, const void *in, size_t len, void *out,
		   size_t out_len);

/* Like strerror(-err), but gives the cause and the fix where AF_ALG hides them. */
const char *afalg_strerror(int err);

#endif
