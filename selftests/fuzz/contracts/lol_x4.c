// SPDX-License-Identifier: GPL-2.0-only
/* LOL-DOUBLE in four lanes: alone, with its GHASH, and as whole messages. */
#include <asm/cpufeature.h>

#include "check/check.h"
#include "families/lol/lol.h"
#include "generic/lol_x4.h"

#define MAX_LEN	4096

static void __attribute__((constructor)) add_assembly(void)
{
	lol_find_impls();
}

static const struct sc_x4_impl *impl_at(enum sc_level level)
{
	return container_of(loldouble_x4_impls[level], struct sc_x4_impl, stream);
}

static bool exists(enum sc_level level, const void *arg)
{
	return loldouble_x4_impls[level];
}

/* A level may have two builds, as -ce has with and without EOR3. */
static struct sc_x4_message new_message(struct trial *t)
{
	struct sc_x4_message m = { .len = trial_below(t, 16) ? trial_length(t, 1, MAX_LEN) : 0 };
	u8 *tail = trial_secret(t, 16, 1);

	hide_cpu_features = trial_below(t, 2);
	add_assembly();
	tail[0] = 0;
	m.iv_tail = tail;
	m.key = trial_secret(t, 32, 1);
	m.iv = trial_secret(t, 16, 1);
	return m;
}

static u8 *start(struct trial *t, const struct sc_x4_message *m)
{
	u8 *state = trial_buffer(t, LOL_X4_STATE_SIZE + SC_X4_STEP, 8);

	TIMED(t, impl_at(trial_level(t))->stream.init(state, m->key, m->iv, m->iv_tail));
	return state;
}

static void run_xor(struct trial *t, const void *arg)
{
	struct sc_x4_message m = new_message(t);
	u8 *src = trial_secret(t, m.len, 1), *dst = trial_destination(t, src, m.len), *state;
	bool whole = !trial_below(t, 3);
	sc_whole_fn *fn = impl_at(trial_level(t))->stream.whole;

	/* An empty message must write nothing, but a trial needs a record. */
	trial_record(t, &m.len, sizeof(m.len));
	if (whole && fn) {
		TIMED(t, fn(m.key, dst, src, m.len, m.iv, m.iv_tail));
		trial_record(t, dst, m.len);
		return;
	}
	state = start(t, &m);
	for (size_t at = 0, n; at < m.len; at += n) {
		n = trial_piece(t, m.len - at, SC_X4_STEP);
		TIMED(t, impl_at(trial_level(t))->stream.xor(state, dst + at, src + at, n));
	}
	trial_record(t, dst, m.len);
	if (!whole)
		trial_record(t, state, LOL_X4_STATE_SIZE + (m.len % SC_X4_STEP ? SC_X4_STEP : 0));
}

static void gcm_piece(struct trial *t, u8 *state, u8 *dst, const u8 *src, size_t len,
		      struct sc_x4_ghash *hash, bool decrypt)
{
	const struct sc_x4_impl *impl = impl_at(trial_level(t));
	sc_x4_crypt_fn *woven = decrypt ? impl->open : impl->seal;
	size_t done = woven ? round_down(len, SC_X4_CHUNK) : 0;

	if (done)
		TIMED(t, woven(state, dst, src, done, hash));
	if (len == done)
		return;
	if (decrypt)
		TIMED(t, impl->ghash(hash, src + done, len - done));
	TIMED(t, impl->stream.xor(state, dst + done, src + done, len - done));
	if (!decrypt)
		TIMED(t, impl->ghash(hash, dst + done, len - done));
}

static void gcm_in_pieces(struct trial *t, const struct sc_x4_message *m, u8 *dst,
			  const u8 *src, struct sc_x4_ghash *hash, bool decrypt)
{
	u8 *state = start(t, m), *lengths = trial_buffer(t, SC_X4_ROW, 1);

	memset(hash, 0, offsetof(struct sc_x4_ghash, powers));
	hash->npowers = 0;
	impl_at(trial_level(t))->stream.xor(state, (u8 *)hash, (u8 *)hash, SC_X4_STEP);
	for (size_t at = 0, n; at < m->aad_len; at += n) {
		n = trial_piece(t, m->aad_len - at, SC_X4_ROW);
		TIMED(t, impl_at(trial_level(t))->ghash(hash, m->aad + at, n));
	}
	for (size_t at = 0, n; at < m->len; at += n) {
		n = trial_piece(t, m->len - at, SC_X4_STEP);
		gcm_piece(t, state, dst + at, src + at, n, hash, decrypt);
	}
	sc_x4_lengths(lengths, m->aad_len, m->len);
	TIMED(t, impl_at(trial_level(t))->ghash(hash, lengths, SC_X4_ROW));
	sc_x4_ghash_final(hash, m->tag);
}

static void run_gcm(struct trial *t, const void *arg)
{
	struct sc_x4_message m = new_message(t);
	u8 *src = trial_secret(t, m.len, 1), *dst = trial_destination(t, src, m.len);
	bool decrypt = trial_below(t, 2), whole = trial_below(t, 2);
	const struct sc_x4_impl *impl = impl_at(trial_level(t));
	sc_x4_whole_fn *fn = decrypt ? impl->open_whole : impl->seal_whole;
	struct sc_x4_ghash *hash = trial_new(t, struct sc_x4_ghash);

	m.aad_len = trial_below(t, 8) ? trial_length(t, 1, trial_below(t, 2) ? 200 : MAX_LEN) : 0;
	m.aad = trial_secret(t, m.aad_len, 1);
	m.tag = trial_buffer(t, 16, 1);
	if (whole && fn)
		TIMED(t, fn(&m, dst, src, m.len, hash));
	else
		gcm_in_pieces(t, &m, dst, src, hash, decrypt);
	trial_record(t, dst, m.len);
	trial_record(t, m.tag, 16);
}

CONTRACTS(
	{ "loldouble_x4", exists, run_xor, .vaes = true },
	{ "loldouble_x4_gcm", exists, run_gcm, .vaes = true, .cost = 2 },
)
