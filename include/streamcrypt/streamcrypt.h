/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * The stream ciphers and their AEADs as plain functions on flat buffers.
 *
 * Every call uses the fastest code that the CPU and the context allow, never
 * sleeps and never allocates. A destination is its source or does not overlap
 * it. The algorithms are named in <streamcrypt/lol.h> and <streamcrypt/snow.h>.
 *
 * A call that takes a key returns -EPERM, with nothing written, in FIPS mode or
 * if the algorithm's family failed to start, as after a failed self-test.
 */
#ifndef _STREAMCRYPT_STREAMCRYPT_H
#define _STREAMCRYPT_STREAMCRYPT_H

#include <streamcrypt/state.h>

#ifdef __cplusplus
extern "C" {
#endif

#define STREAMCRYPT_KEY_SIZE	32
#define STREAMCRYPT_TAG_SIZE	16

struct streamcrypt_alg;

/**
 * struct streamcrypt_stream - a keystream that continues across calls
 */
struct streamcrypt_stream {
	/* private: */
	const struct streamcrypt_alg *alg;
	struct streamcrypt_state state;
};

int __must_check streamcrypt_init(struct streamcrypt_stream *stream,
				  const struct streamcrypt_alg *alg,
				  const uint8_t *key, size_t key_len,
				  const uint8_t *iv, size_t iv_len);
int __must_check streamcrypt_crypt(struct streamcrypt_stream *stream, uint8_t *dst,
				   const uint8_t *src, size_t len);
void streamcrypt_wipe(struct streamcrypt_stream *stream);

/**
 * struct streamcrypt_msg - one whole message
 * @key: the key, which must serve one algorithm only
 * @key_len: STREAMCRYPT_KEY_SIZE
 * @iv: the IV, which must never repeat under @key
 * @iv_len: the algorithm's IV size
 * @aad: data that is authenticated but not encrypted
 * @aad_len: its length; 0 for a bare cipher
 * @dst: room for @len bytes of output
 * @src: @len bytes of input
 * @len: the length of the text, without the tag
 * @tag: written by sealing, read by opening
 * @tag_len: its length; 0 for a bare cipher
 */
struct streamcrypt_msg {
	const uint8_t *key;
	size_t key_len;
	const uint8_t *iv;
	size_t iv_len;
	const uint8_t *aad;
	size_t aad_len;
	uint8_t *dst;
	const uint8_t *src;
	size_t len;
	uint8_t *tag;
	size_t tag_len;
};

int __must_check streamcrypt_encrypt(const struct streamcrypt_alg *alg,
				     const struct streamcrypt_msg *msg);
int __must_check streamcrypt_seal(const struct streamcrypt_alg *alg,
				  const struct streamcrypt_msg *msg);
int __must_check streamcrypt_open(const struct streamcrypt_alg *alg,
				  const struct streamcrypt_msg *msg);

/**
 * struct streamcrypt_job - one message of a batch
 * @msg: the message, whose output may overlap no other job's buffers
 * @status: set to what the single call would have returned
 */
struct streamcrypt_job {
	struct streamcrypt_msg msg;
	int status;
	/* private: working space, wiped on return, that spares the stack */
	struct streamcrypt_state state;
	uint8_t header[48];
	uint64_t hash[35];
};

size_t streamcrypt_encrypt_batch(const struct streamcrypt_alg *alg,
				 struct streamcrypt_job *jobs, size_t count);
size_t streamcrypt_seal_batch(const struct streamcrypt_alg *alg,
			      struct streamcrypt_job *jobs, size_t count);
size_t streamcrypt_open_batch(const struct streamcrypt_alg *alg,
			      struct streamcrypt_job *jobs, size_t count);

#ifdef __cplusplus
}
#endif

#endif
