// SPDX-License-Identifier: GPL-2.0-only
/*
 * targets: uml debug
 * timeout: 1800
 *
 * Seeded random orders of bind, setkey, accept, send, partial read and close, with bad
 * lengths and stale tickets. A model of each socket says what every call must return;
 * the bytes must be those that the generic driver makes in a single request.
 *
 * STRESS_OPERATIONS and STRESS_SEED replace the defaults.
 */
#include <errno.h>
#include <sys/param.h>

#include "kselftest_harness.h"

#include "afalg.h"
#include "drivers.h"
#include "seeded.h"

#define TRANSFORMS	4
#define SOCKETS		6
#define SLOTS		128
#define MAX_LEN		9000
#define POISON		0xa5

struct socket {
	int fd;			/* -1 if closed */
	bool begun;		/* a stream is under way */
	bool ended;		/* the last send had no MSG_MORE */
	bool evicted;		/* it has lost its slot, if it had one */
	bool stale;		/* it has been told so */
	size_t len, sent, got;
	uint8_t text[MAX_LEN], expected[MAX_LEN];
};

struct transform {
	const struct driver *d;	/* NULL if closed */
	int fd;
	bool keyed;
	struct afalg generic;
	struct socket sockets[SOCKETS];
};

static struct transform transforms[TRANSFORMS];
static const struct driver *candidates[512];
static size_t candidate_count;
static uint8_t out[MAX_LEN + AFALG_MAX_TAG + 1];
static uint64_t seed;
static struct {
	long operations, bytes, refusals, forgeries, stale;
} seen;

static size_t below(size_t limit)
{
	return seeded_below(&seed, limit);
}

/* From 1 to @most, small ones more often */
static size_t some(size_t most)
{
	size_t limit = 2 << below(14);

	return 1 + below(MIN(most, limit));
}

static void close_socket(struct socket *s)
{
	if (s->fd >= 0)
		close(s->fd);
	s->fd = -1;
}

static void close_transform(struct transform *t)
{
	/* The sockets keep the transform alive, so either order must work. */
	bool parent_first = below(2);

	if (parent_first)
		close(t->fd);
	for (int i = 0; i < SOCKETS; i++)
		close_socket(&t->sockets[i]);
	if (!parent_first)
		close(t->fd);
	afalg_close(&t->generic);
	t->d = NULL;
}

static void open_transform(struct __test_metadata *_metadata, struct transform *t)
{
	t->d = candidates[below(candidate_count)];
	t->fd = afalg_bind(t->d->type, t->d->name);
	ASSERT_LE(0, t->fd);
	t->keyed = false;
	t->generic = (struct afalg){ -1, -1 };
	for (int i = 0; i < SOCKETS; i++)
		t->sockets[i].fd = -1;
}

static void set_key(struct __test_metadata *_metadata, struct transform *t)
{
	size_t len = t->d->max_key_len ?: 32;
	uint8_t key[AFALG_MAX_KEY];
	bool busy = false;

	seeded_fill(&seed, key, sizeof(key));
	for (int i = 0; i < SOCKETS; i++) {
		if (below(8))
			close_socket(&t->sockets[i]);
		busy |= t->sockets[i].fd >= 0;
	}
	if (busy) {
		ASSERT_EQ(-EBUSY, afalg_set_key(t->fd, key, len));
		return;
	}
	if (!below(3)) {
		ASSERT_EQ(-EINVAL, afalg_set_key(t->fd, key, below(2) ? below(16) : len + some(99)));
		seen.refusals++;
	}
	ASSERT_EQ(0, afalg_set_key(t->fd, key, len));
	afalg_close(&t->generic);
	ASSERT_EQ(0, afalg_open(&t->generic, t->d->type, driver_generic(t->d), key, len,
				t->d->tag_len));
	t->keyed = true;
}

static void send_bad_iv(struct __test_metadata *_metadata, struct transform *t, struct socket *s)
{
	struct afalg_header header = { .iv = out, .iv_len = below(AFALG_MAX_IV) };

	header.iv_len += header.iv_len == t->d->iv_len;
	ASSERT_EQ(-EINVAL, afalg_send(s->fd, &header, out, 16, 0));
	seen.refusals++;
}

static void stream_send(struct __test_metadata *_metadata, struct transform *t, struct socket *s)
{
	uint8_t iv[AFALG_MAX_IV];
	struct afalg_header header = { .decrypt = below(2), .iv = iv, .iv_len = t->d->iv_len };
	bool idle = s->sent == s->got;
	bool fresh = !s->begun || (idle && (s->sent == s->len || !below(s->stale ? 2 : 16)));
	size_t n;

	if (fresh) {
		/* LowMC is some hundred times slower than the rest. */
		s->len = some(strcmp(t->d->module, "lowmc") ? MAX_LEN : 200);
		seeded_fill(&seed, iv, sizeof(iv));
		seeded_fill(&seed, s->text, s->len);
		ASSERT_EQ(s->len, afalg_crypt(&t->generic, &header, s->text, s->len, s->expected));
		s->sent = 0;
		s->got = 0;
		s->begun = true;
		s->evicted = false;
		s->stale = false;
	} else if (s->ended && !idle) {
		ASSERT_EQ(-EINVAL, afalg_send(s->fd, NULL, out, 1, 0));
		seen.refusals++;
		return;
	} else if (s->sent == s->len) {
		return;
	}
	n = some(s->len - s->sent);
	s->ended = !below(4);
	ASSERT_EQ(n, afalg_send(s->fd, fresh ? &header : NULL, s->text + s->sent, n,
				s->ended ? 0 : MSG_MORE));
	s->sent += n;
}

static void stream_read(struct __test_metadata *_metadata, struct transform *t, struct socket *s)
{
	size_t queued = s->sent - s->got, n = queued ? some(queued) : 1;
	bool counter = !strncmp(t->d->algorithm, "ctr(", 4);
	ssize_t ret;

	memset(out, POISON, n + 1);
	ret = afalg_recv(s->fd, out, n);
	if (!queued) {
		ASSERT_EQ(-EAGAIN, ret);
		return;
	}
	/* A counter that stands between blocks has no ticket to lose. */
	if (s->stale || (s->evicted && (!counter || ret < 0))) {
		ASSERT_EQ(-ESTALE, ret);
		ASSERT_EQ(POISON, out[0]);
		s->stale = true;
		seen.stale++;
	} else {
		ASSERT_EQ(n, ret);
		ASSERT_EQ(0, memcmp(out, s->expected + s->got, n));
		s->evicted = false;
		seen.bytes += n;
	}
	ASSERT_EQ(POISON, out[n]);
	s->got += n;
}

/* Takes every slot of the transform. */
static void evict(struct __test_metadata *_metadata, struct transform *t)
{
	uint8_t iv[AFALG_MAX_IV] = {};
	struct afalg_header header = { .iv = iv, .iv_len = t->d->iv_len };
	int crowd[SLOTS];

	for (int i = 0; i < SLOTS; i++) {
		crowd[i] = afalg_accept(t->fd);
		ASSERT_EQ(1, afalg_send(crowd[i], &header, out, 1, 0));
		ASSERT_EQ(1, afalg_recv(crowd[i], out, 1));
	}
	for (int i = 0; i < SLOTS; i++)
		close(crowd[i]);
	for (int i = 0; i < SOCKETS; i++)
		t->sockets[i].evicted = t->sockets[i].got;
}

/* A whole message, sent in pieces: sealed, opened, or altered and so refused. */
static void aead_message(struct __test_metadata *_metadata, struct transform *t, struct socket *s)
{
	size_t tag_len = t->d->tag_len, len = some(MAX_LEN - tag_len) - 1, in_len, out_len;
	uint8_t iv[AFALG_MAX_IV], *in = s->text, *want = s->expected;
	struct afalg_header header = { false, iv, t->d->iv_len, some(len + 1) - 1 };
	bool forged = false;

	if (!strcmp(t->d->algorithm, "snow5g_nia4"))
		header.aad_len = len;
	seeded_fill(&seed, iv, sizeof(iv));
	seeded_fill(&seed, in, len);
	ASSERT_EQ(len + tag_len, afalg_crypt(&t->generic, &header, in, len, want));
	header.decrypt = below(2);
	in_len = header.decrypt ? len + tag_len : len;
	out_len = header.decrypt ? len : len + tag_len;
	if (header.decrypt) {
		in = s->expected;
		want = s->text;
		forged = below(2);
	}
	if (forged) {
		size_t at = below(in_len);

		in[at] ^= 1 << below(8);
		memcpy(want, in, header.aad_len);
		memset(want + header.aad_len, 0, len - header.aad_len);
		seen.forgeries++;
	}

	for (size_t sent = 0, n = 1; !sent || sent < in_len; sent += n ?: 1) {
		n = in_len && below(2) ? some(in_len - sent) : in_len - sent;
		ASSERT_EQ(n, afalg_send(s->fd, sent ? NULL : &header, in + sent, n,
					sent + n < in_len ? MSG_MORE : 0));
	}
	memset(out, POISON, out_len + 1);
	ASSERT_EQ(forged ? -EBADMSG : (ssize_t)out_len, afalg_recv(s->fd, out, out_len ?: 1));
	ASSERT_EQ(0, memcmp(out, want, out_len));
	ASSERT_EQ(POISON, out[out_len]);
	seen.bytes += out_len;
}

static void aead_too_short(struct __test_metadata *_metadata, struct transform *t, struct socket *s)
{
	uint8_t iv[AFALG_MAX_IV] = {};
	struct afalg_header header = { true, iv, t->d->iv_len, below(40) };
	size_t len = below(header.aad_len + t->d->tag_len);

	ASSERT_EQ(len, afalg_send(s->fd, &header, s->text, len, 0));
	ASSERT_EQ(-EINVAL, afalg_recv(s->fd, out, 100));
	seen.refusals++;
	/* The kernel keeps the refused bytes queued. */
	close_socket(s);
}

static void operate(struct __test_metadata *_metadata, struct transform *t)
{
	struct socket *s = &t->sockets[below(SOCKETS)];
	size_t roll = below(1000);

	if (!t->d) {
		open_transform(_metadata, t);
	} else if (roll < 5) {
		close_transform(t);
	} else if (!t->keyed || roll < 15) {
		set_key(_metadata, t);
	} else if (s->fd < 0) {
		memset(s, 0, offsetof(struct socket, text));
		s->fd = afalg_accept(t->fd);
		ASSERT_LE(0, s->fd);
	} else if (roll < 45) {
		close_socket(s);
	} else if (roll < 75) {
		send_bad_iv(_metadata, t, s);
	} else if (t->d->tag_len) {
		(roll < 120 ? aead_too_short : aead_message)(_metadata, t, s);
	} else if (roll < 80) {
		evict(_metadata, t);
	} else {
		(roll < 480 ? stream_send : stream_read)(_metadata, t, s);
	}
}

static long setting(const char *name, long otherwise)
{
	return getenv(name) ? atol(getenv(name)) : otherwise;
}

FIXTURE(stress) {
	const struct transform *current;
};

FIXTURE_SETUP(stress)
{
	seed = setting("STRESS_SEED", 1);
	drivers_load(true);
	for_each_driver(d, drivers_list()) {
		if (candidate_count < ARRAY_SIZE(candidates) && d->block_len == 1 &&
		    (d->stream || !strcmp(d->type, "skcipher")))
			candidates[candidate_count++] = d;
	}
	ASSERT_NE(0, candidate_count);
}

FIXTURE_TEARDOWN(stress)
{
	TH_LOG("%ld operations on %zu drivers: %ld right bytes, %ld EINVAL, %ld EBADMSG, %ld ESTALE",
	       seen.operations, candidate_count, seen.bytes, seen.refusals, seen.forgeries,
	       seen.stale);
	if (self->current && self->current->d)
		TH_LOG("the driver was %s", self->current->d->name);
}

TEST_F_TIMEOUT(stress, random_orders, 36000)
{
	long operations = setting("STRESS_OPERATIONS", guest_is_slow() ? 3000 : 10000);

	for (; seen.operations < operations; seen.operations++) {
		struct transform *t = &transforms[below(TRANSFORMS)];

		self->current = t;
		operate(_metadata, t);
	}
	self->current = NULL;
	ASSERT_TRUE(seen.bytes && seen.refusals && seen.forgeries && seen.stale)
		TH_LOG("too few operations to reach every outcome");
}

TEST_HARNESS_MAIN
