// SPDX-License-Identifier: GPL-2.0-only
/* LOL-DOUBLE in four lanes: alone, with its GHASH, and fused with its start and end. */
#include "check/check.h"
#include "families/lol/lol.h"
#include "generic/lol_x4.h"

#define MAX_LEN		4096
#define STATE_ROOM	(LOL_X4_STATE_SIZE + SC_X4_STEP)

static const struct sc_x4_impl *next_impl(struct trial *t)
{
	return container_of(loldouble_x4_impls[trial_level(t)], struct sc_x4_impl, stream);
}

static bool exists(enum sc_level level, const void *arg)
{
	return loldouble_x4_impls[level];
}

static struct sc_progress new_progress(struct trial *t, size_t len)
{
	struct sc_progress p = { .state = trial_buffer(t, STATE_ROOM, 8), .left = len };
	u8 *tail = trial_secret(t, 16, 1);

	trial_choose_build(t);
	tail[0] = 0;
	p.iv_tail = tail;
	p.key = trial_secret(t, 32, 1);
	p.iv = trial_secret(t, 16, 1);
	return p;
}

static void run_xor(struct trial *t, const void *arg)
{
	size_t len = trial_length(t, 1, MAX_LEN);
	u8 *src = trial_secret(t, len, 1), *dst = trial_destination(t, src, len);
	struct sc_progress p = new_progress(t, len);
	bool fuse = trial_below(t, 2);

	for (size_t at = 0, n; at < len; at += n, p.started = 1) {
		const struct sc_stream_impl *impl = &next_impl(t)->stream;

		n = trial_piece(t, len - at, SC_X4_STEP);
		p.left -= n;
		if (fuse && impl->fused) {
			TIMED(t, impl->fused(&p, dst + at, src + at, n));
			continue;
		}
		if (!at)
			TIMED(t, impl->init(p.state, p.key, p.iv, p.iv_tail));
		TIMED(t, impl->xor(p.state, dst + at, src + at, n));
	}
	trial_record(t, dst, len);
	if (!fuse)
		trial_record(t, p.state, len % SC_X4_STEP ? STATE_ROOM : LOL_X4_STATE_SIZE);
}

static void start_gcm(struct trial *t, const struct sc_x4_progress *p, struct sc_x4_ghash *hash)
{
	const struct sc_stream_impl *impl = &next_impl(t)->stream;
	const struct sc_progress *s = &p->stream;

	memset(hash, 0, offsetof(struct sc_x4_ghash, powers));
	hash->npowers = 0;
	impl->init(s->state, s->key, s->iv, s->iv_tail);
	impl->xor(s->state, (u8 *)hash, (u8 *)hash, SC_X4_STEP);
	for (size_t at = 0, n; at < p->aad_len; at += n) {
		n = trial_piece(t, p->aad_len - at, SC_X4_ROW);
		TIMED(t, next_impl(t)->ghash(hash, p->aad + at, n));
	}
}

static void gcm_piece(struct trial *t, const struct sc_x4_progress *p, u8 *dst, const u8 *src,
		      size_t len, struct sc_x4_ghash *hash, bool decrypt, bool fuse)
{
	const struct sc_x4_impl *impl = next_impl(t);
	sc_x4_fused_fn *fused = decrypt ? impl->open_fused : impl->seal_fused;
	sc_x4_crypt_fn *woven = decrypt ? impl->open : impl->seal;
	size_t done = woven ? round_down(len, SC_X4_CHUNK) : 0;
	u8 lengths[SC_X4_ROW];

	if (fuse && fused) {
		TIMED(t, fused(p, dst, src, len, hash));
		return;
	}
	if (!p->stream.started)
		start_gcm(t, p, hash);
	if (done)
		TIMED(t, woven(p->stream.state, dst, src, done, hash));
	if (len > done) {
		if (decrypt)
			TIMED(t, impl->ghash(hash, src + done, len - done));
		TIMED(t, impl->stream.xor(p->stream.state, dst + done, src + done, len - done));
		if (!decrypt)
			TIMED(t, impl->ghash(hash, dst + done, len - done));
	}
	if (!p->stream.left) {
		sc_x4_lengths(lengths, p->aad_len, p->len);
		impl->ghash(hash, lengths, sizeof(lengths));
		sc_x4_ghash_final(hash, p->tag);
	}
}

static void run_gcm(struct trial *t, const void *arg)
{
	size_t len = trial_length(t, 1, MAX_LEN);
	u8 *src = trial_secret(t, len, 1), *dst = trial_destination(t, src, len);
	struct sc_x4_progress p = { .stream = new_progress(t, len), .len = len };
	struct sc_x4_ghash *hash = trial_new(t, struct sc_x4_ghash);
	bool decrypt = trial_below(t, 2), fuse = trial_below(t, 4);

	if (trial_below(t, 8))
		p.aad_len = trial_length(t, 1, trial_below(t, 2) ? 200 : MAX_LEN);
	p.aad = trial_secret(t, p.aad_len, 1);
	p.tag = trial_buffer(t, 16, 1);
	if (trial_below(t, 2)) {
		start_gcm(t, &p, hash);
		p.stream.started = 1;
	}
	for (size_t at = 0, n; at < len; at += n, p.stream.started = 1) {
		n = trial_piece(t, len - at, SC_X4_STEP);
		p.stream.left -= n;
		gcm_piece(t, &p, dst + at, src + at, n, hash, decrypt, fuse);
	}
	trial_record(t, dst, len);
	trial_record(t, p.tag, 16);
}

CONTRACTS(
	{ "loldouble_x4", exists, run_xor, .vaes = true },
	{ "loldouble_x4_gcm", exists, run_gcm, .vaes = true, .cost = 2 },
)
