// SPDX-License-Identifier: GPL-2.0-only
/* Passes the input through <streamcrypt/file.h> a chunk at a time, and words its errors. */
#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "command.h"

#define HEADER_SIZE	STREAMCRYPT_FILE_HEADER_SIZE
#define TEXT_SIZE	STREAMCRYPT_FILE_TEXT_SIZE
#define CHUNK_SIZE	STREAMCRYPT_FILE_CHUNK_SIZE
#define TAG_SIZE	STREAMCRYPT_TAG_SIZE

/* A chunk is worked on in place where possible, to stay in the cache from read() to write(). */
static u8 chunk[CHUNK_SIZE] __aligned(4096);
static u8 spare[TEXT_SIZE] __aligned(4096);
static struct streamcrypt_file file;

/* For the errors that no input causes. af_alg_crypt() reports its own. */
static void must(int err)
{
	if (err == -EPERM)
		die("%s failed its self-test: this build or this CPU is faulty", SC_FILE_ALGORITHM);
	if (err)
		die("%s cannot run: %s", SC_FILE_ALGORITHM, strerror(-err));
}

static void wipe(void)
{
	streamcrypt_file_wipe(&file);
	explicit_bzero(chunk, sizeof(chunk));
	explicit_bzero(spare, sizeof(spare));
}

u64 sealed_size(u64 text_size)
{
	return HEADER_SIZE + text_size + TAG_SIZE * (text_size / TEXT_SIZE + 1);
}

u64 opened_size(u64 size)
{
	u64 overhead = HEADER_SIZE + TAG_SIZE;

	return size < overhead ? 0 : size - overhead - (size - overhead) / CHUNK_SIZE * TAG_SIZE;
}

void seal_file(const struct file *in, const u8 *key, bool kernel)
{
	u8 header[HEADER_SIZE];
	size_t len = TEXT_SIZE;

	must(kernel ? sc_file_make_header(&file, header, key, af_alg_crypt) :
		      streamcrypt_file_make_header(&file, header, key));
	for (bool first = true; len == TEXT_SIZE; first = false) {
		len = read_fully(in, chunk, TEXT_SIZE);
		must(streamcrypt_file_seal_chunk(&file, chunk, chunk, len));
		/* Not sooner, so that an input that cannot be read gives no output. */
		if (first)
			output_write(header, sizeof(header));
		output_write(chunk, len + TAG_SIZE);
		progress_add(len);
	}
	wipe();
}

static void open_header(const struct file *in, const u8 *key, bool kernel)
{
	u8 header[HEADER_SIZE + 1] = {};
	const char *text = (char *)header, *version = text + strlen(SC_FILE_STEM);
	size_t len = read_fully(in, header, HEADER_SIZE);
	int err = kernel ? sc_file_check_header(&file, header, len, key, af_alg_crypt) :
			   streamcrypt_file_check_header(&file, header, len, key);

	if (err == -EPROTONOSUPPORT)
		die("%s: sealed in a newer version of the format (v%.*s); upgrade streamcrypt",
		    in->name, (int)strspn(version, "0123456789"), version);
	if (err == -ENOMSG && begins_with(text, SC_FILE_STEM "1\r"))
		die("%s: damaged at offset %zu: its line ends were converted, as if it were text",
		    in->name, strlen(SC_FILE_STEM "1"));
	if (err == -ENOMSG)
		die("%s: not a sealed file%s", in->name, len ? "" : ": it is empty");
	if (err == -ENODATA)
		die("%s: cut short at offset %zu, in its header", in->name, len);
	if (err == -EKEYREJECTED)
		die("%s: wrong key (or its header is damaged)", in->name);
	must(err);
}

/*
 * A disk goes on after the file that was written to it, and only the last
 * chunk's tag shows where that ends. So every shorter length is tried, and *@len
 * is set to the one that opens. That gives a forger 2^16 guesses at a 128-bit
 * tag. The text goes to @spare, since each failure zeroes it.
 */
static int open_disk_chunk(u64 number, size_t *len)
{
	int err = streamcrypt_file_open_chunk(&file, number, spare, chunk, *len);

	for (size_t shorter = TAG_SIZE; err == -EBADMSG && shorter < *len; shorter++) {
		err = streamcrypt_file_open_chunk(&file, number, spare, chunk, shorter);
		if (!err)
			*len = shorter;
	}
	return err;
}

static void open_chunks(const struct file *in, bool write)
{
	bool disk = S_ISBLK(in->about.st_mode);
	size_t len = CHUNK_SIZE;

	for (u64 number = 0; len == CHUNK_SIZE; number++) {
		u64 offset = HEADER_SIZE + number * CHUNK_SIZE;
		int err;

		len = read_fully(in, chunk, CHUNK_SIZE);
		err = disk ? open_disk_chunk(number, &len) :
			     streamcrypt_file_open_chunk(&file, number, chunk, chunk, len);
		if (err == -ENODATA)
			die("%s: cut short at offset %llu", in->name, offset + len);
		if (err == -EBADMSG && len == CHUNK_SIZE)
			die("%s: damaged in the chunk at offset %llu", in->name, offset);
		/* The piece of a chunk that a cut leaves looks like a bad last chunk. */
		if (err == -EBADMSG)
			die("%s: cut short, or damaged in its last chunk, at offset %llu",
			    in->name, offset);
		must(err);
		if (write) {
			output_write(disk ? spare : chunk, len - TAG_SIZE);
			progress_add(len);
		}
	}
}

void open_file(const struct file *in, const u8 *key, bool kernel)
{
	open_header(in, key, kernel);
	/* A damaged input must not cost the user a file that cannot be put back. */
	if (output_is_in_place() && is_stored(&in->about)) {
		off_t start = lseek(in->fd, 0, SEEK_CUR);

		open_chunks(in, false);
		if (lseek(in->fd, start, SEEK_SET) < 0)
			die_of_errno(in->name);
	}
	open_chunks(in, true);
	wipe();
}
