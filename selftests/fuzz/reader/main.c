// SPDX-License-Identifier: GPL-2.0-only
/* checkpatch-ignore: SSCANF_TO_KSTRTO */
/*
 * Fuzzes the readers of the streamcrypt command. A sealed file is spoiled at
 * random, and the reader must then release exactly the chunks before the first
 * changed byte, and name the right cause and offset.
 */
#include <err.h>
#include <errno.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "userspace/command/command.h"

#define MAGIC		16
#define HEADER		48
#define TEXT		65536
#define TAG		16
#define CHUNK		(TEXT + TAG)
#define MAX_SIZE	(8 * CHUNK)

struct bytes {
	size_t len;
	u8 p[MAX_SIZE];
};

static struct file in = { .name = "in" }, out = { .name = "out" };
static char complaint[512];
static jmp_buf refusal;

/* These take the place of report.c. */
void die(const char *format, ...)
{
	va_list args;

	va_start(args, format);
	vsnprintf(complaint, sizeof(complaint), format, args);
	va_end(args);
	longjmp(refusal, 1);
}

void die_of_errno(const char *subject)
{
	err(1, "%s", subject);
}

void progress_add(size_t bytes)
{
}

static size_t below(size_t limit)
{
	return limit ? random() % limit : 0;
}

static void fill(u8 *p, size_t len)
{
	while (len--)
		*p++ = random();
}

static void feed(const struct bytes *input)
{
	if (ftruncate(in.fd, 0) || ftruncate(out.fd, 0) || lseek(out.fd, 0, SEEK_SET) ||
	    lseek(in.fd, 0, SEEK_SET) || pwrite(in.fd, input->p, input->len, 0) < 0)
		err(1, "cannot fill a file");
	complaint[0] = 0;
}

static void collect(struct bytes *output)
{
	output->len = pread(out.fd, output->p, MAX_SIZE, 0);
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
		file->p[13 + below(3)] = "0123456789\r\n"[below(12)];
		break;
	default:
		file->p[at] ^= 1 << below(8);
	}
}

/* Returns how much text may be released, and puts in @cause what must be said. */
static size_t predict(const struct bytes *sealed, const struct bytes *file, char *cause)
{
	size_t at = 0, start;

	while (at < min(sealed->len, file->len) && sealed->p[at] == file->p[at])
		at++;
	*cause = 0;
	if (at == sealed->len && at == file->len)
		return sealed->len - HEADER - TAG * ((sealed->len - HEADER) / CHUNK + 1);
	if (!file->len || (at < MAGIC && at < file->len))
		sprintf(cause, "%s", at < 13 ? "not a sealed file" : "in: ");
	else if (file->len < HEADER)
		sprintf(cause, "cut short at offset %zu,", file->len);
	else if (at < HEADER)
		sprintf(cause, "wrong key");
	if (*cause)
		return 0;

	start = at - (at - HEADER) % CHUNK;
	if (file->len - start < TAG)
		sprintf(cause, "cut short at offset %zu", file->len);
	else if (file->len - start < CHUNK)
		sprintf(cause, "last chunk, at offset %zu", start);
	else
		sprintf(cause, "damaged in the chunk at offset %zu", start);
	return (start - HEADER) / CHUNK * TEXT;
}

static bool try_file(void)
{
	static struct bytes text, sealed, file, opened;
	static u8 key[STREAMCRYPT_KEY_SIZE], salt[SEALED_SALT_SIZE];
	const size_t tails[] = { 0, 1, TEXT - 1, below(64), below(TEXT) };
	char cause[64];
	size_t released;

	text.len = below(4) * TEXT;
	text.len += tails[below(ARRAY_SIZE(tails))];
	fill(text.p, min(text.len, 256));
	for (size_t i = 256; i < text.len; i += 256)
		memset(text.p + i, random(), 256);
	fill(key, sizeof(key));
	fill(salt, sizeof(salt));
	feed(&text);
	if (setjmp(refusal))
		return false;
	seal_file(&library_engine, key, salt, &in, &out);
	collect(&sealed);

	memcpy(&file, &sealed, offsetof(struct bytes, p) + sealed.len);
	for (size_t n = below(4); n; n--)
		spoil(&file);
	feed(&file);
	if (!setjmp(refusal))
		open_file(&library_engine, key, &in, &out);
	collect(&opened);

	released = predict(&sealed, &file, cause);
	return opened.len == released && !memcmp(opened.p, text.p, released) &&
	       (*cause ? !!strstr(complaint, cause) : !*complaint);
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

	feed(&file);
	if (setjmp(refusal))
		return !valid && strstr(complaint, "64 hex digits");
	key_read(&in, key);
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
			printf("# it said \"%s\"\n# to repeat: %s %lu 1\nnot ok %d %s\n", complaint,
			       program_invocation_name, seed, number, name);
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
	out.fd = memfd_create("out", 0);
	puts("KTAP version 1\n1..2");
	return !(run(1, "sealed files", try_file, seed, trials) &
		 run(2, "key files", try_key, seed, trials));
}
