/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * The LOL and SNOW stream ciphers and their AEADs, as plain functions on buffers.
 * An AEAD encrypts and authenticates. A bare cipher only encrypts, so it detects
 * no tampering. <streamcrypt/lol.h> and <streamcrypt/snow.h> list the algorithms,
 * with their sizes and limits.
 *
 * These rules hold for every call of the library, unless it says otherwise:
 *
 * - Lengths are in bytes. A buffer needs no alignment, and may be NULL if its
 *   length is 0.
 * - An output may be the very same buffer as its input. If the two overlap only
 *   in part, the call returns -EINVAL and writes nothing. An output must overlap
 *   nothing else that the call is given. Inputs may overlap each other.
 * - Threads may share algorithms, keys and other inputs. A stream, a job or an
 *   output belongs to one thread at a time.
 * - No call allocates memory, or keeps a pointer to a buffer after it returns.
 * - An error is a negative number from <errno.h>. After -EINVAL or -EPERM, no
 *   output has been written.
 * - A NULL algorithm gives -EINVAL, or 0 or NULL from a call that only describes it.
 * - The library tests its code as it is loaded, and uses the fastest that passed.
 *   If even the plain C failed, a call that takes a key returns -EPERM.
 */
#ifndef _STREAMCRYPT_STREAMCRYPT_H
#define _STREAMCRYPT_STREAMCRYPT_H

#ifdef __KERNEL__
/*
 * In the kernel, every call works in task, softirq and hardirq context, and none
 * sleeps. A call that takes a key also returns -EPERM in FIPS mode.
 */
#endif
#include <streamcrypt/state.h>

#ifdef __cplusplus
extern "C" {
#endif

#define STREAMCRYPT_KEY_SIZE	32
#define STREAMCRYPT_TAG_SIZE	16

/* An algorithm. Only its address is ever used, and that stays valid. */
struct streamcrypt_alg;

#ifndef __KERNEL__
/**
 * streamcrypt_box() - encrypt and authenticate a message under a random IV
 * @alg: an algorithm with "_gcm" in its name, such as &streamcrypt_loldouble_gcm
 * @dst: receives the box, which is the IV, the ciphertext and the tag. That is
 *	 streamcrypt_iv_size() + @len + streamcrypt_tag_size() bytes.
 * @src: the plaintext
 * @len: its length, from 0 to the algorithm's limit
 * @aad: associated data, which is authenticated but is not put in the box
 * @aad_len: its length
 * @key: a secret, random key that serves no other algorithm
 *
 * Start with this call, since it leaves no IV to get wrong. Each IV comes from
 * getentropy(), so any number of threads and processes may use one key, before
 * and after fork(). After 2^48 boxes under one key, the chance that any two share
 * an IV is below 2^-32. Early in a boot, the call waits for the system's random
 * number generator.
 *
 * To work in place, @src may be @dst or, which saves a copy, @dst +
 * streamcrypt_iv_size(). Any other overlap of @dst with @src, @aad or @key is
 * refused.
 *
 * Return: 0, or one of these with nothing written:
 * * -EINVAL for another kind of algorithm, a NULL key, a length past the limit
 *   or an overlap that is not allowed
 * * -EPERM if the algorithm failed its self-test
 * * the error of getentropy(), such as -ENOSYS in a sandbox that forbids it
 */
int __must_check streamcrypt_box(const struct streamcrypt_alg *alg, uint8_t *dst,
				 const uint8_t *src, size_t len,
				 const uint8_t *aad, size_t aad_len,
				 const uint8_t key[STREAMCRYPT_KEY_SIZE]);

/**
 * streamcrypt_unbox() - verify and decrypt what streamcrypt_box() made
 * @alg: the algorithm that made the box
 * @dst: receives the plaintext, which is @len - streamcrypt_iv_size() -
 *	 streamcrypt_tag_size() bytes
 * @src: the box
 * @len: the length of the whole box
 * @aad: the associated data that the box was made with
 * @aad_len: its length
 * @key: the key
 *
 * To work in place, @dst may be @src + streamcrypt_iv_size(). It may also be @src,
 * and then the whole box counts as output: what follows the plaintext is zeroed.
 * Any other overlap of @dst with @src, @aad or @key is refused. Nothing else may
 * read @dst or change @src until the call returns.
 *
 * Return: 0, or one of these:
 * * -EBADMSG, with @dst zeroed, if the box, @aad or @key is not the right one
 * * -EBADMSG, with nothing written, if @len is too short for an IV and a tag
 * * -EINVAL or -EPERM, as for streamcrypt_box()
 */
int __must_check streamcrypt_unbox(const struct streamcrypt_alg *alg, uint8_t *dst,
				   const uint8_t *src, size_t len,
				   const uint8_t *aad, size_t aad_len,
				   const uint8_t key[STREAMCRYPT_KEY_SIZE]);

/**
 * streamcrypt_find() - look up an algorithm by name
 * @name: its exact name, in lower case, such as "lolmini_gcm"
 *
 * HBSH is not among these algorithms. It has its own calls, in <streamcrypt/hbsh.h>.
 *
 * Return: the algorithm, or NULL if there is none or @name is NULL.
 */
const struct streamcrypt_alg *streamcrypt_find(const char *name);

/**
 * streamcrypt_alg_at() - list the algorithms that streamcrypt_find() knows
 * @index: a number from 0 up. The order may differ in another version.
 *
 * Return: an algorithm, or NULL after the last.
 */
const struct streamcrypt_alg *streamcrypt_alg_at(size_t index);

/**
 * streamcrypt_name() - get an algorithm's name
 * @alg: the algorithm
 *
 * Return: a constant string, such as "lolmini", or NULL if @alg is NULL.
 */
const char *streamcrypt_name(const struct streamcrypt_alg *alg);

/**
 * streamcrypt_driver() - tell which code runs an algorithm on this CPU
 * @alg: the algorithm
 *
 * Return: a constant string, such as "lolmini-avx2", which ends in "-generic"
 * for plain C. It is NULL if @alg is NULL or failed its self-test.
 */
const char *streamcrypt_driver(const struct streamcrypt_alg *alg);

/**
 * streamcrypt_iv_size() - get the length of an algorithm's IV
 * @alg: the algorithm
 *
 * Return: 16 or 32, or 0 if @alg is NULL.
 */
size_t streamcrypt_iv_size(const struct streamcrypt_alg *alg);

/**
 * streamcrypt_tag_size() - get the length of an algorithm's full tag
 * @alg: the algorithm
 *
 * Return: STREAMCRYPT_TAG_SIZE for an AEAD, or 0 for a bare cipher or NULL.
 */
size_t streamcrypt_tag_size(const struct streamcrypt_alg *alg);

/**
 * streamcrypt_version() - get the version of the library that is running
 *
 * Return: a constant string, such as "0.3.0".
 */
const char *streamcrypt_version(void);
#endif

/**
 * struct streamcrypt_msg - one whole message, with an IV that the caller chose
 * @key: a secret, random key that serves one algorithm only
 * @key_len: STREAMCRYPT_KEY_SIZE
 * @iv: the IV. Two messages with one key and IV reveal their plaintexts, and let
 *	others forge tags.
 * @iv_len: the algorithm's IV size
 * @aad: associated data, which is authenticated but not encrypted
 * @aad_len: its length; 0 for a bare cipher
 * @dst: room for @len bytes of output, which may be @src
 * @src: @len bytes of input
 * @len: the length of the text, without the tag
 * @tag: written by sealing, and read by opening
 * @tag_len: STREAMCRYPT_TAG_SIZE; 4 to 16 for 3GPP's AEADs; 0 for a bare cipher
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

/**
 * streamcrypt_encrypt() - encrypt or decrypt a message with a bare cipher
 * @alg: a bare cipher, such as &streamcrypt_lolmini
 * @msg: the message, without associated data or tag
 *
 * Return: 0; -EINVAL for an AEAD or a wrong length; or -EPERM.
 */
int __must_check streamcrypt_encrypt(const struct streamcrypt_alg *alg,
				     const struct streamcrypt_msg *msg);

/**
 * streamcrypt_seal() - encrypt a message and compute its tag
 * @alg: an AEAD, such as &streamcrypt_lolmini_gcm
 * @msg: the message, whose @msg->dst and @msg->tag are written
 *
 * Return: 0; -EINVAL for a bare cipher or a wrong length; or -EPERM.
 */
int __must_check streamcrypt_seal(const struct streamcrypt_alg *alg,
				  const struct streamcrypt_msg *msg);

/**
 * streamcrypt_open() - decrypt a message and verify its tag
 * @alg: an AEAD, such as &streamcrypt_lolmini_gcm
 * @msg: the message, whose @msg->src is the ciphertext
 *
 * Nothing else may read @msg->dst or change @msg->src until the call returns,
 * because the text is decrypted before it is verified. With NMH, whoever sees that
 * unverified text can forge tags.
 *
 * Return: 0; -EBADMSG, with @msg->dst zeroed, if the tag is wrong; -EINVAL for a
 * bare cipher or a wrong length; or -EPERM.
 */
int __must_check streamcrypt_open(const struct streamcrypt_alg *alg,
				  const struct streamcrypt_msg *msg);

/**
 * struct streamcrypt_stream - a keystream that continues from call to call
 *
 * It holds secrets, so end with streamcrypt_wipe(). A copy of it, such as fork()
 * makes, gives the same keystream again: encrypt with only one of the two.
 */
struct streamcrypt_stream {
	/* private: */
	const struct streamcrypt_alg *alg;
	struct streamcrypt_state state;
};

/**
 * streamcrypt_init() - start a keystream
 * @stream: the stream, which may be new or in use
 * @alg: a bare cipher. The state of &streamcrypt_loldouble_x4 does not fit in
 *	 @stream, so that one is refused.
 * @key: the key
 * @key_len: STREAMCRYPT_KEY_SIZE
 * @iv: the IV, which must never repeat under @key
 * @iv_len: the cipher's IV size
 *
 * Return: 0; -EINVAL for an unfit algorithm or a wrong length; or -EPERM. After an
 * error @stream is wiped, so it cannot go on under an earlier key.
 */
int __must_check streamcrypt_init(struct streamcrypt_stream *stream,
				  const struct streamcrypt_alg *alg,
				  const uint8_t *key, size_t key_len,
				  const uint8_t *iv, size_t iv_len);

/**
 * streamcrypt_crypt() - encrypt or decrypt the next bytes of a stream
 * @stream: a stream that streamcrypt_init() has started
 * @dst: room for @len bytes of output, which may be @src
 * @src: the input
 * @len: any length. The output does not depend on how the text is cut into calls.
 *
 * Return: 0, or -EINVAL if @stream is wiped or would pass 2^61 bytes.
 */
int __must_check streamcrypt_crypt(struct streamcrypt_stream *stream, uint8_t *dst,
				   const uint8_t *src, size_t len);

/**
 * streamcrypt_wipe() - erase a stream's secrets
 * @stream: the stream, which need not have been started
 */
void streamcrypt_wipe(struct streamcrypt_stream *stream);

/**
 * struct streamcrypt_job - one message of a batch
 * @msg: the message, which the caller fills in. Its outputs must not overlap the
 *	 buffers of any other job.
 * @status: receives what the call for a single message would have returned
 *
 * A batch runs independent messages side by side in wide registers, which is
 * faster than one after another. Each job has its own key, IV and lengths. One
 * that fails does not affect the others. A job takes about 620 bytes.
 */
struct streamcrypt_job {
	struct streamcrypt_msg msg;
	int status;
	/* private: working space, which needs no setting up and keeps no secret */
	struct streamcrypt_state state;
	uint8_t header[48];
	uint64_t hash[35];
};

/**
 * streamcrypt_encrypt_batch() - do streamcrypt_encrypt() for several messages
 * @alg: a bare cipher
 * @jobs: the messages, each of which gets its own status
 * @count: how many there are, from 0 up
 *
 * Return: the number of jobs that failed.
 */
size_t streamcrypt_encrypt_batch(const struct streamcrypt_alg *alg,
				 struct streamcrypt_job *jobs, size_t count);

/**
 * streamcrypt_seal_batch() - do streamcrypt_seal() for several messages
 * @alg: an AEAD
 * @jobs: the messages, each of which gets its own status
 * @count: how many there are, from 0 up
 *
 * Return: the number of jobs that failed.
 */
size_t streamcrypt_seal_batch(const struct streamcrypt_alg *alg,
			      struct streamcrypt_job *jobs, size_t count);

/**
 * streamcrypt_open_batch() - do streamcrypt_open() for several messages
 * @alg: an AEAD
 * @jobs: the messages, each of which gets its own status
 * @count: how many there are, from 0 up
 *
 * Return: the number of jobs that failed, those with a wrong tag included.
 */
size_t streamcrypt_open_batch(const struct streamcrypt_alg *alg,
			      struct streamcrypt_job *jobs, size_t count);

#ifdef __cplusplus
}
#endif

#endif
