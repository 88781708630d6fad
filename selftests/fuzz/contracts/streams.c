// SPDX-License-Identifier: GPL-2.0-only
/* LOL and SNOW: alone, interleaved with a hash, and several streams at once. */
/* checkpatch-ignore: COMPLEX_MACRO MACRO_ARG_UNUSED */
#include "families/lol/lol.h"
#include "families/snow/snow.h"
#include "hashes.h"

#define MAX_LEN	4096

struct cipher {
	size_t step;
	size_t regs_size;
	const struct sc_stream_impl *const *impl;
};

static const struct cipher lolmini = { 16, 96, lolmini_impls };
static const struct cipher loldouble = { 32, 160, loldouble_impls };
static const struct cipher snowv = { 16, 112, snowv_impls };
static const struct cipher snowvi = { 16, 112, snowvi_impls };
static const struct cipher snow5g = { 16, 112, snow5g_impls };

static const struct cipher *choose_build(struct trial *t, const void *cipher)
{
	trial_choose_build(t);
	return cipher;
}

static struct sc_lane new_stream(struct trial *t, size_t len)
{
	struct sc_lane s = { .state = trial_new(t, struct streamcrypt_state) };
	u8 *src = trial_secret(t, len, 1);

	s.src = src;
	s.dst = trial_destination(t, src, len);
	s.key = trial_secret(t, 32, 1);
	s.iv = trial_secret(t, 16, 1);
	s.iv_tail = trial_secret(t, 16, 1);
	return s;
}

static void start(struct trial *t, const struct cipher *c, const struct sc_lane *s)
{
	TIMED(t, c->impl[trial_level(t)]->init(s->state, s->key, s->iv, s->iv_tail));
}

static void record(struct trial *t, const struct cipher *c, const struct sc_lane *s,
		   size_t len)
{
	trial_record(t, s->dst, len);
	trial_record(t, s->state->regs, c->regs_size);
	trial_record(t, &s->state->used, sizeof(s->state->used));
	if (len % c->step)
		trial_record(t, s->state->last, c->step);
	if (s->hash)
		trial_record(t, s->hash->acc, sizeof(s->hash->acc));
}

/* The reference for interleaved code, which hashes the bytes at @hashed, if any */
static void xor_and_hash(const struct cipher *c, const struct sc_lane *s, size_t at,
			 size_t len, const u8 *hashed, bool decrypt)
{
	if (hashed && decrypt)
		sc_polyval_generic(s->hash, hashed, len);
	c->impl[SC_GENERIC]->xor(s->state, s->dst + at, s->src + at, len);
	if (hashed && !decrypt)
		sc_polyval_generic(s->hash, hashed, len);
}

/* Starts a hash, and half the time feeds it, which may compute key powers. */
static void start_hash(struct trial *t, struct sc_lane *s, bool ghash)
{
	s->hash = trial_polyval(t, ghash);
	if (trial_below(t, 2)) {
		size_t len = trial_length(t, 1, 1024);

		sc_hashes[trial_level(t)].polyval(s->hash, trial_secret(t, len, 1), len);
	}
}

static bool has_xor(enum sc_level level, const void *arg)
{
	return ((const struct cipher *)arg)->impl[level];
}

static void run_xor(struct trial *t, const void *arg)
{
	size_t len = trial_length(t, 1, MAX_LEN);
	struct sc_lane s = new_stream(t, len);
	const struct cipher *c = choose_build(t, arg);

	start(t, c, &s);
	for (size_t at = 0, n; at < len; at += n) {
		n = trial_piece(t, len - at, c->step);
		TIMED(t, c->impl[trial_level(t)]->xor(s.state, s.dst + at, s.src + at, n));
	}
	record(t, c, &s, len);
}

static bool has_xor_hash(enum sc_level level, const void *arg)
{
	const struct cipher *c = arg;

	return c->impl[level] && c->impl[level]->xor_hash;
}

static void run_xor_hash(struct trial *t, const void *arg)
{
	const struct cipher *c = choose_build(t, arg);
	const struct sc_stream_impl *impl = c->impl[t->level];
	/* Sealing hashes the output, a chunk behind. */
	size_t lag = trial_below(t, 2) ? impl->chunk : 0;
	size_t len = lag + trial_length(t, impl->chunk, MAX_LEN);
	struct sc_lane s = new_stream(t, len);

	start(t, c, &s);
	start_hash(t, &s, trial_below(t, 2));
	if (lag)
		impl->xor(s.state, s.dst, s.src, lag);

	for (size_t at = lag, n; at < len; at += n) {
		const u8 *hashed = lag ? s.dst + at - lag : s.src + at;

		n = trial_piece(t, len - at, impl->chunk);
		if (trial_level(t) != SC_GENERIC)
			TIMED(t, impl->xor_hash(s.state, s.dst + at, s.src + at, n, s.hash, hashed));
		else
			xor_and_hash(c, &s, at, n, hashed, !lag);
	}
	record(t, c, &s, len);
}

static bool has_xor_nmh(enum sc_level level, const void *arg)
{
	const struct cipher *c = arg;

	return c->impl[level] && c->impl[level]->xor_nmh;
}

static void run_xor_nmh(struct trial *t, const void *arg)
{
	static const u8 zeros[2 * SC_NMH_PAIR];
	const struct cipher *c = choose_build(t, arg);
	const struct sc_stream_impl *impl = c->impl[t->level];
	size_t len = trial_length(t, impl->chunk, MAX_LEN);
	struct sc_nmh *nmh = trial_new(t, struct sc_nmh);
	struct sc_lane s = new_stream(t, len);
	bool decrypt = trial_below(t, 2);

	trial_fill_secret(t, nmh->sum, sizeof(nmh->sum));
	start(t, c, &s);
	for (size_t at = 0, n; at < len; at += n) {
		n = trial_piece(t, len - at, impl->chunk);
		if (trial_level(t) != SC_GENERIC) {
			TIMED(t, impl->xor_nmh(s.state, s.dst + at, s.src + at, n, nmh, decrypt));
			continue;
		}
		for (size_t i = at; i < at + n; i += SC_NMH_PAIR) {
			c->impl[SC_GENERIC]->xor(s.state, nmh->keys, zeros, sizeof(zeros));
			sc_nmh_crypt_generic(nmh->sum, s.src + i, nmh->keys, SC_NMH_PAIR,
					     s.dst + i, decrypt);
		}
	}
	record(t, c, &s, len);
	trial_record(t, nmh->sum, sizeof(nmh->sum));
}

static bool has_lanes(enum sc_level level, const void *arg)
{
	const struct cipher *c = arg;

	return c->impl[level] && c->impl[level]->lanes;
}

static void xor_lanes(struct trial *t, const struct cipher *c, const struct sc_lanes_impl *impl,
		      const struct sc_lane *lanes, size_t busy, size_t len, bool decrypt)
{
	if (trial_level(t) == SC_GENERIC) {
		for (const struct sc_lane *s = lanes; s < lanes + busy; s++)
			xor_and_hash(c, s, 0, len, !s->hash ? NULL : decrypt ? s->src : s->dst,
				     decrypt);
	} else if (lanes->hash) {
		TIMED(t, impl->xor_hash(lanes, len, decrypt));
	} else {
		TIMED(t, impl->xor(lanes, len));
	}
}

static void whole_lanes(struct trial *t, const struct cipher *c, const struct sc_lanes_impl *impl,
			const struct sc_lane *lanes, size_t busy, size_t len)
{
	bool generic = trial_level(t) == SC_GENERIC;

	if (!generic)
		TIMED(t, impl->whole(lanes, len));
	for (const struct sc_lane *s = lanes; s < lanes + busy; s++) {
		if (generic) {
			start(t, c, s);
			c->impl[SC_GENERIC]->xor(s->state, s->dst, s->src, len);
		}
		trial_record(t, s->dst, len);
	}
}

static void run_lanes(struct trial *t, const void *arg)
{
	const struct cipher *c = choose_build(t, arg);
	const struct sc_lanes_impl *impl = c->impl[t->level]->lanes;
	size_t len = trial_length(t, SC_LANE_ROUND, MAX_LEN / 2), busy;
	struct sc_lane streams[SC_MAX_LANES], *lanes;
	bool ghash = trial_below(t, 2), decrypt = trial_below(t, 2), hashed;

	while (impl->narrower && trial_below(t, 2))
		impl = impl->narrower;
	busy = trial_below(t, 2) ? impl->width : 1 + trial_below(t, impl->width);
	hashed = impl->xor_hash && trial_below(t, 2);
	lanes = trial_buffer(t, impl->width * sizeof(*lanes), __alignof__(*lanes));
	for (size_t i = 0; i < impl->width; i++) {
		streams[i] = i < busy ? new_stream(t, len) : streams[trial_below(t, busy)];
		if (i < busy && hashed)
			start_hash(t, &streams[i], ghash);
		lanes[i] = streams[i];
	}

	if (!hashed && impl->whole && !trial_below(t, 3)) {
		whole_lanes(t, c, impl, lanes, busy, len);
		return;
	}

	if (trial_level(t) != SC_GENERIC)
		TIMED(t, impl->init(lanes));
	else
		for (size_t i = 0; i < busy; i++)
			start(t, c, &lanes[i]);

	for (size_t at = 0, n; at < len; at += n) {
		n = trial_piece(t, len - at, SC_LANE_ROUND);
		xor_lanes(t, c, impl, lanes, busy, n, decrypt);
		for (size_t i = 0; i < impl->width; i++) {
			lanes[i].dst += n;
			lanes[i].src += n;
		}
	}
	for (size_t i = 0; i < busy; i++)
		record(t, c, &streams[i], len);
}

#define STREAM(name)							\
	{ #name, has_xor, run_xor, &(name), .vaes = true },		\
	{ #name "_hash", has_xor_hash, run_xor_hash, &(name), .vaes = true }, \
	{ #name "_nmh", has_xor_nmh, run_xor_nmh, &(name), .vaes = true }, \
	{ #name "_lanes", has_lanes, run_lanes, &(name), .vaes = true, .cost = 2 }

CONTRACTS(STREAM(lolmini), STREAM(loldouble), STREAM(snowv), STREAM(snowvi), STREAM(snow5g))
