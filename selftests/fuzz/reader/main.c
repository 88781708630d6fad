// SPDX-License-Identifier: GPL-2.0-only
/* checkpatch-ignore: SSCANF_TO_KSTRTO */
/*
 * Fuzzes <streamcrypt/file.h> and the command's reader of key files. A sealed file
 * is spoiled at random. The calls must then release exactly the chunks before the
 * first changed byte, and give the right error.
 */
#include <err.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "userspace/command/command.h"

#define STEM		13
#define MAGIC		16
#define HEADER		STREAMCRYPT_FILE_HEADER_SIZE
#define TEXT		STREAMCRYPT_FILE_TEXT_SIZE
#define TAG		STREAMCRYPT_TAG_SIZE
#define CHUNK		STREAMCRYPT_FILE_CHUNK_SIZE
#define MAX_SIZE	(8 * CHUNK)

struct bytes {
	size_t len;
	u8 p[MAX_SIZE];
};

static struct file in = { .name = "in" };

static size_t below(size_t limit)
{
	return limit ? random() % limit : 0;
}

static void fill(u8 *p, size_t len)
{
	while (len--)
		*p++ = random();
}

/* This takes the C library's place, so that a seed gives the same salts again. */
int getentropy(void *buf, size_t len)
{
	fill(buf, len);
	return 0;
}

/* Anywhere, but most often in the header or near the edge of a chunk */
static size_t place(size_t len)
{
	size_t edge = HEADER + below(len / CHUNK + 2) * CHUNK + below(41) - 20;
	size_t places[] = { below(HEADER), edge, edge, len - below(20), below(len) };
	size_t at = places[below(ARRAY_SIZE(places))];

	return min(at, len);
}

static void spoil(struct bytes *file)
{
	size_t at = place(file->len), chunks = file->len / CHUNK, len;
	u8 *one = file->p + HEADER + below(chunks) * CHUNK;

	switch (below(8)) {
	case 0:
		file->len = at;
		break;
	case 1:
		len = below(2) ? below(40) : below(CHUNK + 1);
		memmove(file->p + at + len, file->p + at, file->len - at);
		fill(file->p + at, len);
		file->len += len;
		break;
	case 2:
		len = below(2) ? below(40) : CHUNK;
		len = min(len, file->len - at);
		memmove(file->p + at, file->p + at + len, file->len - at - len);
		file->len -= len;
		break;
	case 3:
		/* A chunk in another's place */
		memmove(one, file->p + HEADER + below(chunks) * CHUNK, chunks ? CHUNK : 0);
		break;
	case 4:
		file->p[STEM + below(3)] = "0123456789\r\n"[below(12)];
		break;
	default:
		file->p[at] ^= 1 << below(8);
	}
}

static int predict_magic(const struct bytes *file)
{
	char magic[MAGIC + 1] = {};
	unsigned int version;

	memcpy(magic, file->p, min(file->len, MAGIC));
	if (sscanf(magic, "streamcrypt v%u", &version) == 1 && version > 1 &&
	    magic[STEM - 2] == ' ' && magic[STEM - 1] == 'v' && magic[STEM] >= '0')
		return -EPROTONOSUPPORT;
	return -ENOMSG;
}

/* Returns the error that must come, and sets @released to the bytes of text before it. */
static int predict(const struct bytes *sealed, const struct bytes *file, size_t *released)
{
	size_t at = 0, chunks;

	while (at < min(sealed->len, file->len) && sealed->p[at] == file->p[at])
		at++;
	*released = 0;
	if (!file->len || (at < MAGIC && at < file->len))
		return predict_magic(file);
	if (at < HEADER)
		return file->len < HEADER ? -ENODATA : -EKEYREJECTED;

	chunks = (at - HEADER) / CHUNK;
	if (at == sealed->len && at == file->len) {
		*released = at - HEADER - TAG * (chunks + 1);
		return 0;
	}
	*released = chunks * TEXT;
	return file->len - HEADER - chunks * CHUNK < TAG ? -ENODATA : -EBADMSG;
}

/* A buffer of exactly @len bytes, so that ASan sees any access past it */
static u8 *exactly(const u8 *from, size_t len)
{
	u8 *p = malloc(len);

	if (!p)
		err(1, "malloc");
	return memcpy(p, from, len);
}

static int seal_all(struct bytes *sealed, const struct bytes *text, const u8 *key)
{
	struct streamcrypt_file file;
	int error = streamcrypt_file_make_header(&file, sealed->p, key);

	sealed->len = HEADER;
	for (size_t at = 0; !error && at <= text->len; at += TEXT) {
		size_t len = min(text->len - at, TEXT);

		error = streamcrypt_file_seal_chunk(&file, sealed->p + sealed->len, text->p + at, len);
		sealed->len += len + TAG;
	}
	return error;
}

/* Adds a chunk's text to @text. Gives -EFAULT if a bad chunk left any. */
static int open_one(struct bytes *text, const struct streamcrypt_file *file, u64 number,
		    const u8 *chunk, size_t len)
{
	size_t text_len = len < TAG ? 0 : len - TAG;
	u8 *src = exactly(chunk, len), *dst = below(2) ? src : exactly(chunk, text_len);
	int error = streamcrypt_file_open_chunk(file, number, dst, src, len);

	for (size_t i = 0; error == -EBADMSG && i < text_len; i++)
		if (dst[i])
			error = -EFAULT;
	if (!error) {
		memcpy(text->p + text->len, dst, text_len);
		text->len += text_len;
	}
	if (dst != src)
		free(dst);
	free(src);
	return error;
}

static int open_all(struct bytes *text, const struct bytes *sealed, const u8 *key)
{
	size_t len = min(sealed->len, HEADER), at = HEADER;
	u8 *header = exactly(sealed->p, len);
	struct streamcrypt_file file;
	int error = streamcrypt_file_check_header(&file, header, len, key);

	free(header);
	text->len = 0;
	for (len = CHUNK; !error && len == CHUNK; at += len) {
		len = min(sealed->len - at, CHUNK);
		error = open_one(text, &file, (at - HEADER) / CHUNK, sealed->p + at, len);
	}
	return error;
}

static bool try_file(void)
{
	static struct bytes text, sealed, file, opened;
	const size_t tails[] = { 0, 1, TEXT - 1, below(64), below(TEXT) };
	u8 key[STREAMCRYPT_KEY_SIZE];
	size_t released;
	int got, wanted;

	text.len = below(4) * TEXT;
	text.len += tails[below(ARRAY_SIZE(tails))];
	fill(text.p, min(text.len, 256));
	for (size_t i = 256; i < text.len; i += 256)
		memset(text.p + i, random(), 256);
	fill(key, sizeof(key));
	if (seal_all(&sealed, &text, key))
		return false;

	memcpy(&file, &sealed, offsetof(struct bytes, p) + sealed.len);
	for (size_t n = below(4); n; n--)
		spoil(&file);
	got = open_all(&opened, &file, key);
	wanted = predict(&sealed, &file, &released);
	if (got == wanted && opened.len == released && !memcmp(opened.p, text.p, released))
		return true;
	printf("# got %d after %zu bytes; wanted %d after %zu\n", got, opened.len, wanted, released);
	return false;
}

/* The C library is the judge of what a key file means. */
static bool try_key(void)
{
	static u8 key[STREAMCRYPT_KEY_SIZE];
	static struct bytes file;
	char *text = (char *)file.p, digits[80] = "", more;
	bool valid;

	file.len = 0;
	for (size_t n = below(3); n; n--)
		text[file.len++] = " \t\n\v\f\r"[below(6)];
	for (size_t n = below(4) ? 64 : below(70); n; n--)
		text[file.len++] = "0123456789abcdefABCDEF"[below(22)];
	for (size_t n = below(3); n; n--)
		text[file.len++] = " \t\n\v\f\r"[below(6)];
	if (below(2))
		text[below(file.len)] = random();
	text[file.len] = 0;
	valid = strlen(text) == file.len && sscanf(text, " %79[0-9a-fA-F] %c", digits, &more) == 1 &&
		strlen(digits) == 2 * sizeof(key);

	if (ftruncate(in.fd, 0) || pwrite(in.fd, text, file.len, 0) < 0 || lseek(in.fd, 0, SEEK_SET))
		err(1, "cannot fill a file");
	if (key_read(&in, key))
		return !valid;
	for (size_t i = 0; i < sizeof(key) && valid; i++)
		valid = key[i] == strtoul((char []){ digits[2 * i], digits[2 * i + 1], 0 }, NULL, 16);
	return valid;
}

static bool run(int number, const char *name, bool (*try)(void), unsigned long seed,
		unsigned long trials)
{
	for (; trials; trials--, seed++) {
		srandom(seed);
		if (!try()) {
			printf("# to repeat: %s %lu 1\nnot ok %d %s\n", program_invocation_name,
			       seed, number, name);
			return false;
		}
	}
	printf("ok %d %s\n", number, name);
	return true;
}

int main(int argc, char **argv)
{
	unsigned long seed, trials;

	if (argc != 3 || sscanf(argv[1], "%lu", &seed) != 1 ||
	    sscanf(argv[2], "%lu", &trials) != 1 || !trials)
		errx(2, "usage: reader SEED TRIALS");
	in.fd = memfd_create("in", 0);
	puts("KTAP version 1\n1..2");
	return !(run(1, "sealed files", try_file, seed, trials) &
		 run(2, "key files", try_key, seed, trials));
}
