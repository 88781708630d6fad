// SPDX-License-Identifier: GPL-2.0-only
/* Key files: 64 hex digits, with any white space around them. No branch depends on a digit. */
#include <string.h>

#include "command.h"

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

/* Makes the content of a new key file, which ends with a line feed and is no C string. */
void key_generate(char text[KEY_DIGITS + 1])
{
	u8 key[STREAMCRYPT_KEY_SIZE];

	random_bytes(key, sizeof(key));
	for (size_t i = 0; i < sizeof(key); i++) {
		text[2 * i] = to_digit(key[i] >> 4);
		text[2 * i + 1] = to_digit(key[i] & 15);
	}
	text[KEY_DIGITS] = '\n';
	explicit_bzero(key, sizeof(key));
}

static bool has_mark(const u8 *start, const u8 *end, const char *mark)
{
	return (size_t)(end - start) >= strlen(mark) && !memcmp(start, mark, strlen(mark));
}

static const char *parse(const u8 *start, const u8 *end, u8 key[STREAMCRYPT_KEY_SIZE])
{
	/* Editors on Windows put these marks first. */
	if (has_mark(start, end, "\xff\xfe") || has_mark(start, end, "\xfe\xff"))
		return "it is UTF-16; save it as plain text";
	if (has_mark(start, end, UTF8_MARK))
		start += strlen(UTF8_MARK);
	while (start < end && is_space(*start))
		start++;
	while (start < end && is_space(end[-1]))
		end--;

	for (const u8 *c = start; c < end; c++)
		if (from_digit(*c) < 0)
			return "it has other characters";
	if (end - start != KEY_DIGITS)
		return start == end ? "it is empty" :
		       end - start < KEY_DIGITS ? "it has too few" : "it has too many";
	for (size_t i = 0; i < STREAMCRYPT_KEY_SIZE; i++)
		key[i] = from_digit(start[2 * i]) << 4 | from_digit(start[2 * i + 1]);
	return NULL;
}

/* Returns NULL, or the reason that @in is not a key file. */
const char *key_read(const struct file *in, u8 key[STREAMCRYPT_KEY_SIZE])
{
	static u8 text[MAX_FILE_SIZE + 1];
	size_t len = read_fully(in, text, sizeof(text));
	const char *why = len > MAX_FILE_SIZE ? "it is larger than 1 MiB" :
						parse(text, text + len, key);

	explicit_bzero(text, len);
	return why;
}
