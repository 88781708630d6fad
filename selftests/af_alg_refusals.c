// SPDX-License-Identifier: GPL-2.0-only
/*
 * targets: uml x86_64 x86_64-6.1 x86_64-latest debug
 *
 * AF_ALG gives the right bytes or an error: it refuses a message that a socket's
 * buffers have cut, and the IV of a long message when it comes a second time.
 */
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/wait.h>

#include "kselftest_harness.h"

#include "afalg.h"
#include "drivers.h"

#define KIB	1024
#define LONG	(60 * KIB)
#define ROOM	(512 * KIB)

static uint8_t key[AFALG_MAX_KEY], iv[AFALG_MAX_IV], text[ROOM], out[ROOM], back[ROOM];

struct subject {
	const char *name;
	size_t key_len, iv_len, tag_len, aad_len;
};

static const struct subject hbsh = { "hbsh(loldouble_x4)", 32, 32 };
static const struct subject gcm = { "lolmini_gcm", 32, 16, 16 };
static const struct subject esp = { "esp(lolmini_gcm)", 40, 8, 16, 16 };
static const struct subject rfc3686 = { "rfc3686(lolmini)", 36, 8 };

/* Those that cannot continue a message from one request to the next */
static const struct subject *const indivisible[] = { &hbsh, &gcm, &esp, &rfc3686 };

static const struct subject *const keystreams[] = {
	&gcm, &esp, &rfc3686,
	&(const struct subject){ "loldouble", 32, 32 },
	&(const struct subject){ "snowv_nmh", 32, 16, 16 },
	/* Emulated guests stop here. */
	&(const struct subject){ "lesca", 32, 16 },
	&(const struct subject){ "ctr(twinkle128)", 160, 16 },
	&(const struct subject){ "ctr(lowmc_128_3_287)", 16, 16 },
};

static struct afalg start(struct __test_metadata *_metadata, const struct subject *s,
			  struct afalg_header *header)
{
	struct afalg alg;

	*header = (struct afalg_header){ false, iv, s->iv_len, s->aad_len };
	ASSERT_EQ(0, afalg_open(&alg, s->tag_len ? "aead" : "skcipher", s->name, key, s->key_len,
				s->tag_len))
		TH_LOG("%s", s->name);
	return alg;
}

/* One send and one read. Returns the length of the input, or an error. */
static ssize_t exchange(struct afalg *alg, const struct afalg_header *header, const void *in,
			size_t len, void *to)
{
	ssize_t extra = header->decrypt ? -alg->tag_len : alg->tag_len;
	ssize_t ret = afalg_send(alg->op, header, in, len, 0);

	if (ret != (ssize_t)len)
		return -EMSGSIZE;
	ret = afalg_recv(alg->op, to, len + extra);
	return ret < 0 ? ret : ret - extra;
}

/* The kernel doubles the size that it is given. */
static void set_buffer(struct __test_metadata *_metadata, struct afalg *alg, int which, int size)
{
	size /= 2;
	ASSERT_EQ(0, setsockopt(alg->op, SOL_SOCKET, which, &size, sizeof(size)));
}

static void set_parameter(struct __test_metadata *_metadata, const char *value)
{
	int fd = open("/sys/module/streamcrypt/parameters/allow_insecure", O_WRONLY);

	ASSERT_EQ(1, write(fd, value, 1));
	close(fd);
}

TEST(a_message_that_fits_the_buffers_is_whole)
{
	for (size_t i = 0; i < ARRAY_SIZE(indivisible); i++) {
		struct afalg_header header;
		struct afalg alg = start(_metadata, indivisible[i], &header);
		const size_t len = 256 * KIB;

		set_buffer(_metadata, &alg, SO_SNDBUFFORCE, len + getpagesize());
		set_buffer(_metadata, &alg, SO_RCVBUFFORCE, len + getpagesize());
		ASSERT_EQ(len, exchange(&alg, &header, text, len, out));
		set_buffer(_metadata, &alg, SO_SNDBUFFORCE, ROOM);
		header.decrypt = true;
		ASSERT_EQ(len + alg.tag_len, exchange(&alg, &header, out, len + alg.tag_len, back));
		ASSERT_EQ(0, memcmp(back, text, len));
		ASSERT_NE(0, memcmp(out, text, len));
		afalg_close(&alg);
	}
}

TEST(the_receive_buffer_cuts_it)
{
	for (size_t i = 0; i < ARRAY_SIZE(indivisible); i++) {
		struct afalg_header header;
		struct afalg alg = start(_metadata, indivisible[i], &header);

		set_buffer(_metadata, &alg, SO_SNDBUFFORCE, ROOM);
		set_buffer(_metadata, &alg, SO_RCVBUFFORCE, 128 * KIB);
		EXPECT_EQ(-EINVAL, exchange(&alg, &header, text, 256 * KIB, out))
			TH_LOG("%s", indivisible[i]->name);
		afalg_close(&alg);
	}
}

/* The sender waits with the rest, and nothing in the socket says that there is more. */
static void read_from_blocked_sender(struct __test_metadata *_metadata, const struct subject *s,
				     int buffer)
{
	struct afalg_header header;
	struct afalg alg = start(_metadata, s, &header);
	struct pollfd room = { alg.op, POLLOUT };
	pid_t sender;

	set_buffer(_metadata, &alg, SO_SNDBUFFORCE, buffer);
	set_buffer(_metadata, &alg, SO_RCVBUFFORCE, ROOM);
	ASSERT_EQ(0, afalg_send(alg.op, &header, NULL, 0, 0));
	sender = fork();
	ASSERT_LE(0, sender);
	if (!sender)
		_exit(send(alg.op, text, buffer + 4096, 0) != buffer + 4096);
	while (poll(&room, 1, 0))
		usleep(1000);
	EXPECT_EQ(-EINVAL, afalg_recv(alg.op, out, ROOM))
		TH_LOG("%s with a buffer of %d bytes", s->name, buffer);
	ASSERT_EQ(sender, waitpid(sender, NULL, 0));
	afalg_close(&alg);
}

TEST(the_send_buffer_cuts_it)
{
	for (size_t i = 0; i < ARRAY_SIZE(indivisible); i++) {
		read_from_blocked_sender(_metadata, indivisible[i], 208 * KIB);
		read_from_blocked_sender(_metadata, indivisible[i], 16 * KIB);
	}
}

TEST(twinkle_seals_no_prefix)
{
	const struct subject twinkle = { "twinkle512b", 224, 16, 16 };
	struct afalg_header header;
	struct afalg alg = start(_metadata, &twinkle, &header);

	ASSERT_EQ(64, exchange(&alg, &header, text, 64, out));
	ASSERT_EQ(128, afalg_send(alg.op, &header, text, 128, 0));
	ASSERT_EQ(-EINVAL, afalg_recv(alg.op, out, 64 + 16));
	afalg_close(&alg);
}

static void repeat_iv(struct __test_metadata *_metadata, const struct subject *s)
{
	struct afalg_header header;
	struct afalg alg = start(_metadata, s, &header);

	TH_LOG("%s", s->name);
	/* Known-answer tests repeat the IV of a short message. */
	ASSERT_EQ(LONG - 1, exchange(&alg, &header, text, LONG - 1, out));
	ASSERT_EQ(LONG, exchange(&alg, &header, text, LONG, out));
	ASSERT_EQ(-EPERM, exchange(&alg, &header, text, 32, back));
	ASSERT_EQ(-EPERM, exchange(&alg, &header, text, LONG, back));

	header.decrypt = true;
	ASSERT_EQ(LONG + s->tag_len, exchange(&alg, &header, out, LONG + s->tag_len, back));
	ASSERT_EQ(0, memcmp(back, text, LONG));
	header.decrypt = false;

	set_parameter(_metadata, "1");
	EXPECT_EQ(32, exchange(&alg, &header, text, 32, back));
	set_parameter(_metadata, "0");

	/* The memory belongs to the key, and not to one socket. */
	close(alg.op);
	alg.op = afalg_accept(alg.tfm);
	ASSERT_EQ(-EPERM, exchange(&alg, &header, text, 32, back));
	close(alg.op);
	ASSERT_EQ(0, afalg_set_key(alg.tfm, key, s->key_len));
	alg.op = afalg_accept(alg.tfm);
	ASSERT_EQ(LONG, exchange(&alg, &header, text, LONG, back));

	iv[s->iv_len - 1] ^= 1;
	ASSERT_EQ(32, exchange(&alg, &header, text, 32, back));
	afalg_close(&alg);
}

FIXTURE(ivs) {};
FIXTURE_SETUP(ivs) {}
FIXTURE_TEARDOWN(ivs) {}

TEST_F_TIMEOUT(ivs, a_long_message_s_iv_is_not_used_again, 300)
{
	for (size_t i = 0; i < ARRAY_SIZE(keystreams) - 3 * guest_is_slow(); i++)
		repeat_iv(_metadata, keystreams[i]);
}

TEST(hbsh_may_repeat_its_tweak)
{
	struct afalg_header header;
	struct afalg alg = start(_metadata, &hbsh, &header);

	ASSERT_EQ(LONG, exchange(&alg, &header, text, LONG, out));
	ASSERT_EQ(LONG, exchange(&alg, &header, text, LONG, out));
	afalg_close(&alg);
}

int main(int argc, char **argv)
{
	drivers_load(!guest_is_slow());
	return test_harness_run(argc, argv);
}
