// SPDX-License-Identifier: GPL-2.0-only
/* Key files: 64 hex digits, with any white space around them. No branch depends on a digit. */
#include <string.h>
#include <unistd.h>

#include "command.h"

#define DIGITS		(2 * STREAMCRYPT_KEY_SIZE)
/* So that a device or a large file, named by mistake, is refused at once */
#define MAX_FILE_SIZE	(1024 * 1024)

#define UTF8_MARK	"\xef\xbb\xbf"

/* All ones if @low <= @c <= @high, else 0 */
static int within(int c, int low, int high)
{
	return ((low - 1 - c) & (c - high - 1)) >> 8;
}

static char to_digit(int value)
{
	return '0' + value + (within(value, 10, 15) & ('a' - '0' - 10));
}

/* Returns -1 for anything but a hex digit. */
static int from_digit(u8 c)
{
	int lower = c | 0x20;

	return -1 + (within(c, '0', '9') & (c - '0' + 1)) +
	       (within(lower, 'a', 'f') & (lower - 'a' + 11));
}

static bool is_space(u8 c)
{
	return within(c, '\t', '\r') | within(c, ' ', ' ');
}

void key_generate(const char *path)
{
	struct file out = is_standard(path) ? output_open(NULL) : output_create_private(path);
	u8 key[STREAMCRYPT_KEY_SIZE];
	char text[DIGITS + 1];
	struct stat file;

	/* After "keygen >KEY" the shell has made the file, under the umask. */
	if (!fstat(out.fd, &file) && S_ISREG(file.st_mode) && (file.st_mode & 077) &&
	    fchmod(out.fd, file.st_mode & 0700))
		die("%s: cannot be made private: %m", out.name);

	random_bytes(key, sizeof(key));
	for (size_t i = 0; i < sizeof(key); i++) {
		text[2 * i] = to_digit(key[i] >> 4);
		text[2 * i + 1] = to_digit(key[i] & 15);
	}
	text[DIGITS] = '\n';
	write_fully(&out, text, sizeof(text));
	explicit_bzero(key, sizeof(key));
	explicit_bzero(text, sizeof(text));
	output_commit(&out);
}

static _Noreturn void refuse(const struct file *in, const char *why)
{
	die("%s: not a key file of %d hex digits: %s", in->name, DIGITS, why);
}

void key_read(const struct file *in, u8 key[STREAMCRYPT_KEY_SIZE])
{
	static u8 text[MAX_FILE_SIZE + 1];
	size_t len = read_fully(in, text, sizeof(text));
	const u8 *start = text, *end = text + len;

	if (len > MAX_FILE_SIZE)
		refuse(in, "it is larger than 1 MiB");
	/* Editors on Windows put these marks first. */
	if (!memcmp(text, "\xff\xfe", 2) || !memcmp(text, "\xfe\xff", 2))
		refuse(in, "it is UTF-16; save it as plain text");
	if (!memcmp(text, UTF8_MARK, strlen(UTF8_MARK)))
		start += strlen(UTF8_MARK);
	while (start < end && is_space(*start))
		start++;
	while (start < end && is_space(end[-1]))
		end--;

	for (const u8 *c = start; c < end; c++)
		if (from_digit(*c) < 0)
			refuse(in, "it has other characters");
	if (end - start != DIGITS)
		refuse(in, start == end ? "it is empty" :
			   end - start < DIGITS ? "it has too few" : "it has too many");
	for (size_t i = 0; i < STREAMCRYPT_KEY_SIZE; i++)
		key[i] = from_digit(start[2 * i]) << 4 | from_digit(start[2 * i + 1]);
	explicit_bzero(text, len);
}
