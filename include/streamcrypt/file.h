/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * The sealed files of the streamcrypt command, made and read in buffers. These
 * calls are for programs only, and do no input or output themselves.
 *
 * A sealed file is a header followed by chunks. A chunk is some encrypted text
 * and then a tag of STREAMCRYPT_TAG_SIZE bytes. Every chunk has exactly
 * STREAMCRYPT_FILE_TEXT_SIZE bytes of text except the last, which has fewer and
 * may have none. Chunks are numbered from 0, and chunk n starts at the offset
 *
 *	STREAMCRYPT_FILE_HEADER_SIZE + n * STREAMCRYPT_FILE_CHUNK_SIZE
 *
 * To write a file, make a header, and then seal chunks up to and including a
 * short one. To read a file, check its header, and then open any chunks in any
 * order. One key may seal any number of files, of any size.
 *
 * No call allocates memory. Those that return int give 0 or a negative errno
 * value. Besides the errors listed with each, they give -EINVAL for a NULL
 * pointer, and -EPERM if the cipher failed its self-test.
 */
#ifndef _STREAMCRYPT_FILE_H
#define _STREAMCRYPT_FILE_H

#include <streamcrypt/streamcrypt.h>

#ifdef __cplusplus
extern "C" {
#endif

#define STREAMCRYPT_FILE_HEADER_SIZE	48
#define STREAMCRYPT_FILE_TEXT_SIZE	65536
#define STREAMCRYPT_FILE_CHUNK_SIZE	(STREAMCRYPT_FILE_TEXT_SIZE + STREAMCRYPT_TAG_SIZE)

/**
 * struct streamcrypt_file - one sealed file that is being written or read
 *
 * It holds a secret, so pass it to streamcrypt_file_wipe() when done. Any number
 * of threads may open chunks through it at once. For every other call, one
 * thread must have it to itself.
 */
struct streamcrypt_file {
	/* private: */
	uint8_t key[STREAMCRYPT_KEY_SIZE];
	uint64_t sealed;
	const struct streamcrypt_file *sealer;
	int (*crypt)(const struct streamcrypt_msg *msg, int open);
};

/**
 * streamcrypt_file_make_header() - begin a new sealed file
 * @file: is set up for sealing; it need not have been initialised
 * @header: receives the first STREAMCRYPT_FILE_HEADER_SIZE bytes of the file
 * @key: STREAMCRYPT_KEY_SIZE random bytes. A key file of the command holds them
 *	 as 64 hex digits.
 *
 * Each header has a new random salt, from which the file gets a key of its own.
 * Drawing the salt can block early in boot, until the kernel has random bytes.
 * @header and @key may overlap each other, but not @file.
 *
 * Return: 0, or the negated error of getentropy(). After a failure, @header is
 * unchanged and @file is wiped.
 */
int __must_check streamcrypt_file_make_header(struct streamcrypt_file *file, uint8_t *header,
					      const uint8_t key[STREAMCRYPT_KEY_SIZE]);

/**
 * streamcrypt_file_check_header() - begin to read a sealed file
 * @file: is set up for opening; it need not have been initialised
 * @header: the start of the file
 * @len: how many bytes @header has; any past STREAMCRYPT_FILE_HEADER_SIZE are ignored
 * @key: the STREAMCRYPT_KEY_SIZE bytes that the file was sealed with
 *
 * Neither @header nor @key may overlap @file. After a failure, @file is wiped.
 *
 * Return:
 * * 0			- the key is right
 * * -ENOMSG		- this is not a sealed file, or @len is 0
 * * -EPROTONOSUPPORT	- it is in a newer version of the format
 * * -ENODATA		- it ends inside its header
 * * -EKEYREJECTED	- the key is wrong, or the header is damaged
 */
int __must_check streamcrypt_file_check_header(struct streamcrypt_file *file,
					       const uint8_t *header, size_t len,
					       const uint8_t key[STREAMCRYPT_KEY_SIZE]);

/**
 * streamcrypt_file_seal_chunk() - make the next chunk of a new file
 * @file: set up by streamcrypt_file_make_header()
 * @dst: receives the chunk, which has @len + STREAMCRYPT_TAG_SIZE bytes
 * @src: the text. It is either @dst itself or does not overlap it, and may be
 *	 NULL if @len is 0.
 * @len: STREAMCRYPT_FILE_TEXT_SIZE, or less to end the file
 *
 * Every file needs a last chunk. If the text is a whole number of full chunks,
 * finish with a call whose @len is 0.
 *
 * Sealing two texts as the same chunk would expose both. So @file counts the
 * chunks itself, and it cannot seal if it was set up for reading, or once it has
 * been copied or moved to another address. It cannot notice fork(): only one of
 * the two processes may go on sealing a file that was begun before.
 *
 * Return: 0, or -EINVAL, with nothing written, if @len is too large, the buffers
 * overlap in part, the last chunk is already sealed, or @file cannot seal.
 */
int __must_check streamcrypt_file_seal_chunk(struct streamcrypt_file *file, uint8_t *dst,
					     const uint8_t *src, size_t len);

/**
 * streamcrypt_file_open_chunk() - verify and decrypt one chunk
 * @file: set up by either of the header calls
 * @number: the chunk's place in the file, from 0
 * @dst: receives the text, which has @len - STREAMCRYPT_TAG_SIZE bytes. It is
 *	 either @src itself or does not overlap it, and may be NULL if there is
 *	 no text.
 * @src: the chunk
 * @len: STREAMCRYPT_FILE_CHUNK_SIZE, or as many bytes as the file has left
 *
 * To read a whole file, go on until a chunk shorter than
 * STREAMCRYPT_FILE_CHUNK_SIZE has opened. Only that proves that the file is
 * complete. If the file ends sooner, pass the @len of 0 on, to get -ENODATA.
 * During the call @dst holds text that is not yet verified. A failure does not
 * spoil @file for other chunks.
 *
 * Return:
 * * 0		- @dst holds the text that was sealed as this chunk
 * * -EBADMSG	- the chunk is damaged, cut short or misplaced; @dst is zeroed
 * * -ENODATA	- @len is too small for a tag, so the file was cut short
 * * -EINVAL	- @len is too large, the buffers overlap in part, or @file is wiped
 */
int __must_check streamcrypt_file_open_chunk(const struct streamcrypt_file *file, uint64_t number,
					     uint8_t *dst, const uint8_t *src, size_t len);

/**
 * streamcrypt_file_wipe() - erase a file's key from memory
 * @file: in any state, or NULL. It refuses chunks until it is set up again.
 */
void streamcrypt_file_wipe(struct streamcrypt_file *file);

#ifdef __cplusplus
}
#endif

#endif
