// SPDX-License-Identifier: GPL-2.0-only
/* AF_ALG for scripts. */
#include <err.h>
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#include "afalg.h"

static const char usage[] =
	"usage: afalg bind TYPE NAME\n"
	"       afalg keystream NAME KEY IV BYTES\n"
	"       afalg batch\n"
	"keystream makes a single request, if net.core.optmem_max is a tenth of BYTES or more.\n"
	"batch answers each line 'encrypt|decrypt NAME TAG_BYTES KEY IV AAD INPUT' with the\n"
	"output less the AAD, or an errno's name. TAG_BYTES is 0 for an skcipher.\n"
	"Data is in hex, with - for none.";

static size_t unhex(const char *hex, uint8_t *out, size_t room)
{
	size_t len = strlen(hex) / 2;

	if (!strcmp(hex, "-"))
		return 0;
	if (len > room || strlen(hex) % 2 || hex[strspn(hex, "0123456789abcdef")])
		errx(2, "not lower-case hex of at most %zu bytes: %.40s", room, hex);
	for (size_t i = 0; i < 2 * len; i++)
		out[i / 2] = (i % 2 ? out[i / 2] << 4 : 0) |
			     (hex[i] <= '9' ? hex[i] - '0' : hex[i] - 'a' + 10);
	return len;
}

static void print_hex(const uint8_t *data, size_t len)
{
	for (size_t i = 0; i < len; i++) {
		putchar_unlocked("0123456789abcdef"[data[i] >> 4]);
		putchar_unlocked("0123456789abcdef"[data[i] & 15]);
	}
	puts(len ? "" : "-");
}

static ssize_t must(ssize_t ret, const char *name)
{
	if (ret < 0)
		errx(1, "%s: %s", name, afalg_strerror(ret));
	return ret;
}

/* With buffers that hold it all, the kernel does not cut the message, so no ticket is used. */
static void keystream(const char *name, const char *key_hex, const char *iv_hex, size_t len)
{
	uint8_t key[AFALG_MAX_KEY], iv[AFALG_MAX_IV];
	struct afalg_header header = { .iv = iv, .iv_len = unhex(iv_hex, iv, sizeof(iv)) };
	int room = len + AFALG_CHUNK;
	struct afalg alg;
	uint8_t *data;

	if (!len || len > INT_MAX / 4)
		errx(2, "BYTES must be from 1 to %d", INT_MAX / 4);
	data = mmap(NULL, len, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_POPULATE,
		    -1, 0);
	if (data == MAP_FAILED)
		err(1, "mmap");
	must(afalg_open(&alg, "skcipher", name, key, unhex(key_hex, key, sizeof(key)), 0), name);
	if (setsockopt(alg.op, SOL_SOCKET, SO_SNDBUFFORCE, &room, sizeof(room)) ||
	    setsockopt(alg.op, SOL_SOCKET, SO_RCVBUFFORCE, &room, sizeof(room)))
		err(1, "cannot enlarge the socket's buffers");
	if (must(afalg_send(alg.op, &header, data, len, 0), name) != len ||
	    must(afalg_recv(alg.op, data, len), name) != len)
		errx(1, "%s: the message was cut; raise net.core.optmem_max", name);
	fwrite(data, 1, len, stdout);
}

static void answer(char *line)
{
	enum { OP, NAME, TAG_BYTES, KEY, IV, AAD, INPUT, FIELDS };
	static uint8_t in[2 * AFALG_CHUNK], out[sizeof(in) + AFALG_MAX_TAG];
	uint8_t key[AFALG_MAX_KEY], iv[AFALG_MAX_IV];
	struct afalg_header header = { .iv = iv };
	size_t len, tag_len;
	char *field[FIELDS];
	struct afalg alg;
	ssize_t ret;

	for (int i = 0; i < FIELDS; i++) {
		field[i] = strtok(i ? NULL : line, "\n ");
		if (!field[i])
			errx(2, "a line needs %d fields", FIELDS);
	}
	header.decrypt = !strcmp(field[OP], "decrypt");
	if (!header.decrypt && strcmp(field[OP], "encrypt"))
		errx(2, "neither encrypt nor decrypt: %s", field[OP]);
	header.iv_len = unhex(field[IV], iv, sizeof(iv));
	header.aad_len = unhex(field[AAD], in, sizeof(in));
	len = header.aad_len + unhex(field[INPUT], in + header.aad_len, sizeof(in) - header.aad_len);
	tag_len = atoi(field[TAG_BYTES]);

	ret = afalg_open(&alg, tag_len ? "aead" : "skcipher", field[NAME], key,
			 unhex(field[KEY], key, sizeof(key)), tag_len);
	if (ret == -ENOENT)
		must(ret, field[NAME]);
	if (!ret)
		ret = afalg_crypt(&alg, &header, in, len, out);
	afalg_close(&alg);
	if (ret < 0)
		puts(strerrorname_np(-ret));
	else
		print_hex(out + header.aad_len, ret - header.aad_len);
}

int main(int argc, char **argv)
{
	char *line = NULL;
	size_t size;

	if (argc == 4 && !strcmp(argv[1], "bind"))
		must(afalg_bind(argv[2], argv[3]), argv[3]);
	else if (argc == 6 && !strcmp(argv[1], "keystream"))
		keystream(argv[2], argv[3], argv[4], strtoul(argv[5], NULL, 10));
	else if (argc == 2 && !strcmp(argv[1], "batch"))
		while (getline(&line, &size, stdin) > 0)
			answer(line);
	else
		errx(2, "%s", usage);
	if (fflush(stdout) || ferror(stdout))
		err(1, "standard output");
	return 0;
}
