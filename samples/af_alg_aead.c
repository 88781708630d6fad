// SPDX-License-Identifier: GPL-2.0-only
/*
 * Seals or opens one message with lolmini_gcm through AF_ALG.
 *
 *	af_alg_aead seal|open KEY_FILE AAD <input >output
 *
 * A sealed message is the IV, the ciphertext and the tag.
 */
#include <err.h>
#include <errno.h>
#include <linux/if_alg.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <sys/random.h>
#include <sys/socket.h>
#include <unistd.h>

#define ALGORITHM	"lolmini_gcm"
#define KEY_SIZE	32
#define IV_SIZE		16
#define TAG_SIZE	16
/* AAD and text together. A message must fit the socket's buffers, or the kernel cuts it. */
#define MAX_SIZE	65536

static int open_aead(const uint8_t key[KEY_SIZE])
{
	struct sockaddr_alg address = {
		.salg_family = AF_ALG, .salg_type = "aead", .salg_name = ALGORITHM,
	};
	int tfm = socket(AF_ALG, SOCK_SEQPACKET, 0), op;

	if (tfm < 0)
		err(1, "AF_ALG");
	if (bind(tfm, (struct sockaddr *)&address, sizeof(address))) {
		if (errno == ENOENT)
			errx(1, "no %s: install lol.ko; from Linux 7.3, also run: sysctl crypto.af_alg_restrict=0",
			     ALGORITHM);
		err(1, "bind");
	}
	if (setsockopt(tfm, SOL_ALG, ALG_SET_KEY, key, KEY_SIZE))
		err(1, "cannot set the key");
	op = accept(tfm, NULL, NULL);
	if (op < 0)
		err(1, "accept");
	close(tfm);
	return op;
}

/* Works in place on @data, which begins with the AAD. Returns its new length. */
static size_t run_aead(int op, uint32_t direction, const uint8_t iv[IV_SIZE], uint32_t aad_len,
		       uint8_t *data, size_t len)
{
	const uint32_t fields[][2] = {
		{ ALG_SET_OP, direction }, { ALG_SET_AEAD_ASSOCLEN, aad_len }, { ALG_SET_IV, IV_SIZE },
	};
	_Alignas(struct cmsghdr) char control[2 * CMSG_SPACE(4) + CMSG_SPACE(4 + IV_SIZE)] = {};
	struct iovec iov = { data, len };
	struct msghdr msg = {
		.msg_iov = &iov, .msg_iovlen = 1,
		.msg_control = control, .msg_controllen = sizeof(control),
	};
	size_t out_len = direction == ALG_OP_ENCRYPT ? len + TAG_SIZE : len - TAG_SIZE;
	struct cmsghdr *cmsg = CMSG_FIRSTHDR(&msg);

	for (int i = 0; i < 3; i++, cmsg = CMSG_NXTHDR(&msg, cmsg)) {
		size_t extra = fields[i][0] == ALG_SET_IV ? IV_SIZE : 0;

		cmsg->cmsg_level = SOL_ALG;
		cmsg->cmsg_type = fields[i][0];
		cmsg->cmsg_len = CMSG_LEN(4 + extra);
		memcpy(CMSG_DATA(cmsg), &fields[i][1], 4);
		memcpy(CMSG_DATA(cmsg) + 4, iv, extra);
	}
	if (sendmsg(op, &msg, 0) != (ssize_t)len)
		err(1, "sendmsg");

	/*
	 * Ask for exactly the whole output: a shorter read would seal only a prefix. But a
	 * read of 0 bytes does nothing, and would let an empty message pass unchecked.
	 */
	errno = EIO;
	if (read(op, data, out_len ? out_len : 1) != (ssize_t)out_len)
		err(1, errno == EBADMSG ? "the message is not authentic" : "read");
	return out_len;
}

int main(int argc, char **argv)
{
	static uint8_t data[MAX_SIZE + TAG_SIZE + 1];
	uint8_t key[KEY_SIZE + 1], iv[IV_SIZE];
	size_t aad_len, len, tag_len;
	FILE *key_file;
	int seal, op;

	if (argc != 4 || (strcmp(argv[1], "seal") && strcmp(argv[1], "open")))
		errx(2, "usage: af_alg_aead seal|open KEY_FILE AAD <input >output");
	seal = !strcmp(argv[1], "seal");
	key_file = fopen(argv[2], "rb");
	if (!key_file)
		err(1, "%s", argv[2]);
	if (fread(key, 1, sizeof(key), key_file) != KEY_SIZE)
		errx(1, "the key must be %d bytes", KEY_SIZE);
	op = open_aead(key);
	explicit_bzero(key, sizeof(key));

	/* An IV must never repeat under a key. 16 random bytes will not. */
	if (seal && getrandom(iv, IV_SIZE, 0) != IV_SIZE)
		err(1, "getrandom");
	if (!seal && fread(iv, 1, IV_SIZE, stdin) != IV_SIZE)
		errx(1, "the message is too short");

	aad_len = strnlen(argv[3], sizeof(data));
	memcpy(data, argv[3], aad_len);
	len = aad_len + fread(data + aad_len, 1, sizeof(data) - aad_len, stdin);
	tag_len = seal ? 0 : TAG_SIZE;
	if (ferror(stdin))
		err(1, "standard input");
	if (len < aad_len + tag_len || len > MAX_SIZE + tag_len)
		errx(1, "the message is too %s", len > MAX_SIZE ? "long" : "short");

	len = run_aead(op, seal ? ALG_OP_ENCRYPT : ALG_OP_DECRYPT, iv, aad_len, data, len);
	if (seal)
		fwrite(iv, 1, IV_SIZE, stdout);
	fwrite(data + aad_len, 1, len - aad_len, stdout);
	if (fflush(stdout) || ferror(stdout))
		err(1, "standard output");
	return 0;
}
