// SPDX-License-Identifier: GPL-2.0-only
/* checkpatch-ignore: AVOID_EXTERNS */
/*
 * A program that uses <streamcrypt/file.h>, with the key 00 01 .. 1f. "seal" and
 * "open" are filters. "chunk N" prints one chunk's text, by the manual's
 * function. "rules" checks what the header promises of wrong use.
 */
#include <assert.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <streamcrypt/file.h>
#include <string.h>
#include <sys/types.h>

#define HEADER	STREAMCRYPT_FILE_HEADER_SIZE
#define TEXT	STREAMCRYPT_FILE_TEXT_SIZE
#define CHUNK	STREAMCRYPT_FILE_CHUNK_SIZE
#define TAG	STREAMCRYPT_TAG_SIZE

ssize_t read_chunk(int fd, const uint8_t key[STREAMCRYPT_KEY_SIZE], uint64_t number,
		   uint8_t buf[STREAMCRYPT_FILE_CHUNK_SIZE]);

static uint8_t key[STREAMCRYPT_KEY_SIZE], header[HEADER], text[2 * CHUNK], chunk[2 * CHUNK];
static struct streamcrypt_file file;

static int seal_all(void)
{
	int err = streamcrypt_file_make_header(&file, header, key);

	fwrite(header, 1, HEADER, stdout);
	for (size_t len = TEXT; !err && len == TEXT;) {
		len = fread(text, 1, TEXT, stdin);
		err = streamcrypt_file_seal_chunk(&file, chunk, text, len);
		fwrite(chunk, 1, len + TAG, stdout);
	}
	return err;
}

static int open_all(void)
{
	int err = streamcrypt_file_check_header(&file, header, fread(header, 1, HEADER, stdin), key);
	uint64_t number = 0;

	for (size_t len = CHUNK; !err && len == CHUNK;) {
		len = fread(chunk, 1, CHUNK, stdin);
		err = streamcrypt_file_open_chunk(&file, number++, text, chunk, len);
		fwrite(text, 1, err ? 0 : len - TAG, stdout);
	}
	return err;
}

static void no_iv_can_repeat(void)
{
	struct streamcrypt_file other;

	assert(!streamcrypt_file_make_header(&file, header, key));
	other = file;
	assert(streamcrypt_file_seal_chunk(&other, chunk, text, TEXT) == -EINVAL);
	assert(!streamcrypt_file_check_header(&other, header, HEADER, key));
	assert(streamcrypt_file_seal_chunk(&other, chunk, text, TEXT) == -EINVAL);

	/* A refusal uses up no number, and the last chunk ends the file. */
	assert(streamcrypt_file_seal_chunk(&file, chunk, text, TEXT + 1) == -EINVAL);
	assert(!streamcrypt_file_seal_chunk(&file, chunk, NULL, 0));
	assert(streamcrypt_file_seal_chunk(&file, chunk, text, 1) == -EINVAL);
	assert(streamcrypt_file_open_chunk(&other, 1, NULL, chunk, TAG) == -EBADMSG);
	assert(!streamcrypt_file_open_chunk(&other, 0, NULL, chunk, TAG));
	assert(!streamcrypt_file_open_chunk(&file, 0, NULL, chunk, TAG));
}

/* Buffers may touch, but not overlap. The chunk is at @at, and its tag counts. */
static void overlaps_are_refused(void)
{
	const int len = 100;
	uint8_t *at = chunk + 1000;

	for (int gap = -len - 1; gap <= len + TAG + 1; gap++) {
		int wanted = gap && gap > -len && gap < len + TAG ? -EINVAL : 0;

		assert(!streamcrypt_file_make_header(&file, header, key));
		assert(streamcrypt_file_seal_chunk(&file, at, at + gap, len) == wanted);
		assert(streamcrypt_file_open_chunk(&file, 0, at + gap, at, len + TAG) == wanted);
	}
}

static void failures_leave_nothing_usable(void)
{
	static const struct streamcrypt_file wiped;
	uint8_t wrong[sizeof(key)] = { 1 };

	assert(!streamcrypt_file_make_header(&file, header, key));
	assert(streamcrypt_file_open_chunk(&file, 0, text, chunk, CHUNK + 1) == -EINVAL);
	assert(streamcrypt_file_open_chunk(&file, 0, NULL, chunk, CHUNK) == -EINVAL);
	assert(streamcrypt_file_seal_chunk(&file, NULL, text, 0) == -EINVAL);
	assert(streamcrypt_file_check_header(&file, header, HEADER, wrong) == -EKEYREJECTED);
	assert(!memcmp(&file, &wiped, sizeof(file)));
	assert(streamcrypt_file_open_chunk(&file, 0, text, chunk, CHUNK) == -EINVAL);
	assert(streamcrypt_file_seal_chunk(&file, chunk, text, 1) == -EINVAL);

	assert(!streamcrypt_file_make_header(&file, header, key));
	assert(streamcrypt_file_make_header(&file, header, NULL) == -EINVAL);
	assert(!memcmp(&file, &wiped, sizeof(file)));
	assert(!streamcrypt_file_make_header(&file, header, key));
	streamcrypt_file_wipe(&file);
	assert(!memcmp(&file, &wiped, sizeof(file)));
	assert(streamcrypt_file_check_header(NULL, header, HEADER, key) == -EINVAL);
	streamcrypt_file_wipe(NULL);
}

int main(int argc, char **argv)
{
	ssize_t len;

	for (size_t i = 0; i < sizeof(key); i++)
		key[i] = i;
	if (!strcmp(argv[1], "seal"))
		return -seal_all();
	if (!strcmp(argv[1], "open"))
		return -open_all();
	if (!strcmp(argv[1], "chunk")) {
		len = read_chunk(0, key, strtoull(argv[2], NULL, 10), chunk);
		return len < 0 ? -len : fwrite(chunk, 1, len, stdout) != (size_t)len;
	}
	no_iv_can_repeat();
	overlaps_are_refused();
	failures_leave_nothing_usable();
	return 0;
}
