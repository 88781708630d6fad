// SPDX-License-Identifier: GPL-2.0-only
/*
 * The sealed file, which docs/format.md defines: a header, then chunks that are
 * sealed one by one. A chunk's IV holds its number and whether it is the last,
 * so that none can be moved, dropped or added.
 */
#include <crypto/utils.h>
#include <errno.h>
#include <linux/unaligned.h>
#include <streamcrypt/lol.h>

#include "command.h"

#define MAGIC_STEM	"streamcrypt v"
#define MAGIC		MAGIC_STEM "1\n"
#define CHUNK_SIZE	65536
#define IV_SIZE		16
#define TAG_SIZE	STREAMCRYPT_TAG_SIZE

struct header {
	char magic[sizeof(MAGIC)];
	u8 salt[SEALED_SALT_SIZE];
	u8 check[TAG_SIZE];
};

/* One chunk, worked on in place: small enough to stay in the cache from read() to write() */
static u8 chunk[CHUNK_SIZE + TAG_SIZE] __aligned(4096);
static u8 file_key[STREAMCRYPT_KEY_SIZE];

static int library_crypt(const struct streamcrypt_msg *msg, bool open)
{
	return (open ? streamcrypt_open : streamcrypt_seal)(&streamcrypt_loldouble_x4_gcm, msg);
}

const struct engine library_engine = { .crypt = library_crypt };

/* Returns false if @msg was to be opened and is not authentic. */
static bool run(const struct engine *engine, const struct streamcrypt_msg *msg, bool open)
{
	int err = engine->crypt(msg, open);

	if (err == -EPERM && engine == &library_engine)
		die("%s failed its self-test: this build or this CPU is faulty", SEALED_ALGORITHM);
	if (err && !(open && err == -EBADMSG))
		die("%s failed: %s", SEALED_ALGORITHM, strerror(-err));
	return !err;
}

/* file_key || check = seal(key, salt, magic, 32 zero bytes) */
static void derive(const struct engine *engine, const u8 *key, const struct header *header,
		   u8 check[TAG_SIZE])
{
	const struct streamcrypt_msg msg = {
		.key = key, .key_len = STREAMCRYPT_KEY_SIZE,
		.iv = header->salt, .iv_len = sizeof(header->salt),
		.aad = (const u8 *)header->magic, .aad_len = sizeof(header->magic),
		.dst = file_key, .src = file_key, .len = sizeof(file_key),
		.tag = check, .tag_len = TAG_SIZE,
	};

	memset(file_key, 0, sizeof(file_key));
	if (engine->set_key)
		engine->set_key(key);
	run(engine, &msg, false);
	if (engine->set_key)
		engine->set_key(file_key);
}

/* A chunk is the last if its text, of @len bytes, is short. Its tag follows the text. */
static bool crypt_chunk(const struct engine *engine, u64 number, size_t len, bool open)
{
	u8 iv[IV_SIZE] = { [IV_SIZE - 1] = len < CHUNK_SIZE };
	const struct streamcrypt_msg msg = {
		.key = file_key, .key_len = sizeof(file_key),
		.iv = iv, .iv_len = sizeof(iv),
		.dst = chunk, .src = chunk, .len = len,
		.tag = chunk + len, .tag_len = TAG_SIZE,
	};

	put_unaligned_le64(number, iv);
	return run(engine, &msg, open);
}

static void wipe(void)
{
	memzero_explicit(file_key, sizeof(file_key));
	memzero_explicit(chunk, sizeof(chunk));
}

void seal_file(const struct engine *engine, const u8 key[STREAMCRYPT_KEY_SIZE],
	       const u8 salt[SEALED_SALT_SIZE], const struct file *in, const struct file *out)
{
	struct header header = { .magic = MAGIC };
	size_t len = CHUNK_SIZE;

	memcpy(header.salt, salt, sizeof(header.salt));
	derive(engine, key, &header, header.check);
	for (u64 number = 0; len == CHUNK_SIZE; number++) {
		len = read_fully(in, chunk, CHUNK_SIZE);
		crypt_chunk(engine, number, len, false);
		/* Not sooner, so that an input that cannot be read gives no output. */
		if (!number)
			write_fully(out, &header, sizeof(header));
		write_fully(out, chunk, len + TAG_SIZE);
		progress_add(len);
	}
	wipe();
}

/* Says what a file is, whose first @len bytes are in @magic and are not ours. */
static _Noreturn void refuse_magic(const struct file *in, const char *magic, size_t len)
{
	size_t at = strlen(MAGIC_STEM);
	unsigned int version = 0;

	if (len > at && !memcmp(magic, MAGIC_STEM, at))
		for (; at < len && magic[at] >= '0' && magic[at] <= '9'; at++)
			version = 10 * version + magic[at] - '0';
	if (version > 1)
		die("%s: sealed in a newer version of the format (v%u); upgrade streamcrypt",
		    in->name, version);
	if (version == 1 && at < len && magic[at] == '\r')
		die("%s: damaged at offset %zu: its line ends were converted, as if it were text",
		    in->name, at);
	die("%s: not a sealed file%s", in->name, len ? "" : ": it is empty");
}

static void open_header(const struct engine *engine, const u8 *key, const struct file *in)
{
	struct header header;
	size_t len = read_fully(in, &header, sizeof(header));
	size_t magic_len = min(len, sizeof(header.magic));
	u8 check[TAG_SIZE];

	if (!len || memcmp(header.magic, MAGIC, magic_len))
		refuse_magic(in, header.magic, magic_len);
	if (len < sizeof(header))
		die("%s: cut short at offset %zu, in its header", in->name, len);
	derive(engine, key, &header, check);
	if (crypto_memneq(check, header.check, sizeof(check)))
		die("%s: wrong key (or its header is damaged)", in->name);
}

void open_file(const struct engine *engine, const u8 key[STREAMCRYPT_KEY_SIZE],
	       const struct file *in, const struct file *out)
{
	size_t len = sizeof(chunk);

	open_header(engine, key, in);
	for (u64 number = 0; len == sizeof(chunk); number++) {
		u64 offset = sizeof(struct header) + number * sizeof(chunk);

		len = read_fully(in, chunk, sizeof(chunk));
		if (len < TAG_SIZE)
			die("%s: cut short at offset %llu", in->name, offset + len);
		if (!crypt_chunk(engine, number, len - TAG_SIZE, true)) {
			if (len == sizeof(chunk))
				die("%s: damaged in the chunk at offset %llu", in->name, offset);
			/* The piece of a chunk that a cut leaves looks like a bad last chunk. */
			die("%s: cut short, or damaged in its last chunk, at offset %llu",
			    in->name, offset);
		}
		write_fully(out, chunk, len - TAG_SIZE);
		progress_add(len);
	}
	wipe();
}
