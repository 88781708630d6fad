// SPDX-License-Identifier: GPL-2.0-only
/*
 * The sealed file, which docs/format.md defines. A chunk's IV holds its number
 * and whether it is the last, so that none can be moved, dropped or added.
 * <streamcrypt/file.h> describes the calls.
 */
#include <crypto/utils.h>
#include <errno.h>
#include <linux/kernel.h>
#include <linux/string.h>
#include <linux/unaligned.h>
#include <streamcrypt/lol.h>
#include <unistd.h>

#include "modes/stream.h"
#include "userspace/lib/file.h"

#define MAGIC		SC_FILE_STEM "1\n"
#define IV_SIZE		LOLDOUBLE_X4_IV_SIZE
#define TAG_SIZE	STREAMCRYPT_TAG_SIZE

struct header {
	char magic[sizeof(MAGIC)];
	u8 salt[IV_SIZE];
	u8 check[TAG_SIZE];
};

static_assert(sizeof(struct header) == STREAMCRYPT_FILE_HEADER_SIZE, "the format is frozen");

static int library_crypt(const struct streamcrypt_msg *msg, int open)
{
	return (open ? streamcrypt_open : streamcrypt_seal)(&streamcrypt_loldouble_x4_gcm, msg);
}

void streamcrypt_file_wipe(struct streamcrypt_file *file)
{
	if (file)
		memzero_explicit(file, sizeof(*file));
}

/* file->key || header->check = seal(key, salt, magic, 32 zero bytes), for a wiped @file */
static int derive(struct streamcrypt_file *file, struct header *header, const u8 *key,
		  sc_file_crypt *crypt)
{
	const struct streamcrypt_msg msg = {
		.key = key, .key_len = STREAMCRYPT_KEY_SIZE,
		.iv = header->salt, .iv_len = sizeof(header->salt),
		.aad = (const u8 *)header->magic, .aad_len = sizeof(header->magic),
		.dst = file->key, .src = file->key, .len = sizeof(file->key),
		.tag = header->check, .tag_len = sizeof(header->check),
	};
	int err = crypt(&msg, false);

	if (err)
		streamcrypt_file_wipe(file);
	else
		file->crypt = crypt;
	return err;
}

int sc_file_make_header(struct streamcrypt_file *file, u8 *header, const u8 *key,
			sc_file_crypt *crypt)
{
	struct header made = { .magic = MAGIC };
	int err;

	streamcrypt_file_wipe(file);
	if (!file || !header || !key)
		return -EINVAL;
	if (getentropy(made.salt, sizeof(made.salt)))
		return -errno;
	err = derive(file, &made, key, crypt);
	if (err)
		return err;
	memcpy(header, &made, sizeof(made));
	file->sealer = file;
	return 0;
}

int streamcrypt_file_make_header(struct streamcrypt_file *file, u8 *header,
				 const u8 key[STREAMCRYPT_KEY_SIZE])
{
	return sc_file_make_header(file, header, key, library_crypt);
}

static bool names_newer_version(const u8 *header, size_t len)
{
	size_t at = strlen(SC_FILE_STEM);
	unsigned int version = 0;

	if (len > at && !memcmp(header, SC_FILE_STEM, at))
		for (; at < len && header[at] >= '0' && header[at] <= '9'; at++)
			version = 10 * version + header[at] - '0';
	return version > 1;
}

int sc_file_check_header(struct streamcrypt_file *file, const u8 *header, size_t len,
			 const u8 *key, sc_file_crypt *crypt)
{
	size_t magic_len = min(len, sizeof(MAGIC));
	struct header wanted;
	int err;

	streamcrypt_file_wipe(file);
	if (!file || (!header && len) || !key)
		return -EINVAL;
	if (!len || memcmp(header, MAGIC, magic_len))
		return names_newer_version(header, magic_len) ? -EPROTONOSUPPORT : -ENOMSG;
	if (len < sizeof(wanted))
		return -ENODATA;

	memcpy(&wanted, header, sizeof(wanted));
	err = derive(file, &wanted, key, crypt);
	if (!err && crypto_memneq(&wanted, header, sizeof(wanted))) {
		streamcrypt_file_wipe(file);
		err = -EKEYREJECTED;
	}
	/* If the header was forged, this is the check that would have made it pass. */
	memzero_explicit(&wanted, sizeof(wanted));
	return err;
}

int streamcrypt_file_check_header(struct streamcrypt_file *file, const u8 *header, size_t len,
				  const u8 key[STREAMCRYPT_KEY_SIZE])
{
	return sc_file_check_header(file, header, len, key, library_crypt);
}

/* Whether @text, of @len bytes, and its @chunk are in place or wholly apart */
static bool buffers_fit(const u8 *chunk, const u8 *text, size_t len)
{
	if (!chunk || len > STREAMCRYPT_FILE_TEXT_SIZE)
		return false;
	return !len || (text && (text == chunk || !sc_overlap(text, len, chunk, len + TAG_SIZE)));
}

/* A chunk is the last if its text, of @len bytes, is short. */
static int crypt_chunk(const struct streamcrypt_file *file, u64 number, u8 *dst, const u8 *src,
		       size_t len, bool open)
{
	u8 iv[IV_SIZE] = { [IV_SIZE - 1] = len < STREAMCRYPT_FILE_TEXT_SIZE };
	/* An empty text may have no buffer. */
	const struct streamcrypt_msg msg = {
		.key = file->key, .key_len = sizeof(file->key),
		.iv = iv, .iv_len = sizeof(iv),
		.dst = dst ?: (u8 *)src, .src = src ?: dst, .len = len,
		.tag = (open ? (u8 *)src : dst) + len, .tag_len = TAG_SIZE,
	};

	put_unaligned_le64(number, iv);
	return file->crypt(&msg, open);
}

int streamcrypt_file_seal_chunk(struct streamcrypt_file *file, u8 *dst, const u8 *src, size_t len)
{
	/* A copy has the same count as its original, and so would repeat that one's IVs. */
	if (!file || file->sealer != file || !buffers_fit(dst, src, len))
		return -EINVAL;
	if (len < STREAMCRYPT_FILE_TEXT_SIZE)
		file->sealer = NULL;
	return crypt_chunk(file, file->sealed++, dst, src, len, false);
}

int streamcrypt_file_open_chunk(const struct streamcrypt_file *file, uint64_t number, u8 *dst,
				const u8 *src, size_t len)
{
	if (!file || !file->crypt)
		return -EINVAL;
	if (len < TAG_SIZE)
		return -ENODATA;
	if (!buffers_fit(src, dst, len - TAG_SIZE))
		return -EINVAL;
	return crypt_chunk(file, number, dst, src, len - TAG_SIZE, true);
}
