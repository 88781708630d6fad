// SPDX-License-Identifier: GPL-2.0-only
/* POLYVAL, GHASH and NMH's hash. */
#include "hashes.h"

#define MAX_LEN	4096

static bool exists(enum sc_level level, const void *arg)
{
	return sc_hashes[level].polyval;
}

/* A hash with a secret key, as GHASH or as POLYVAL */
struct sc_polyval *trial_polyval(struct trial *t, bool ghash)
{
	struct sc_polyval *hash = trial_new(t, struct sc_polyval);
	const u8 *key = trial_secret(t, 16, 1);

	if (ghash)
		sc_ghash_init(hash, key);
	else
		sc_polyval_init(hash, key);
	return hash;
}

/* Two padded strings and a tag, as in GCM; SNOW 5G changes the key on the way. */
static void run_polyval(struct trial *t, const void *arg)
{
	struct sc_polyval *hash = trial_polyval(t, trial_below(t, 2));
	u8 *tag = trial_buffer(t, 16, 1);

	for (int i = 0; i < 2; i++) {
		size_t len = trial_length(t, 1, MAX_LEN);
		const u8 *src = trial_secret(t, len, 1);

		for (size_t at = 0, n; at < len; at += n) {
			n = trial_piece(t, len - at, 16);
			TIMED(t, sc_hashes[trial_level(t)].polyval(hash, src + at, n));
		}
		if (!trial_below(t, 4))
			sc_polyval_setkey(hash, trial_secret(t, 16, 1));
	}
	sc_polyval_final(hash, trial_secret(t, 16, 1), tag);
	trial_record(t, tag, 16);
}

static void run_nmh(struct trial *t, const void *arg)
{
	size_t aad_len = trial_length(t, SC_NMH_PAIR, MAX_LEN);
	size_t len = trial_length(t, SC_NMH_PAIR, MAX_LEN);
	u8 *src = trial_secret(t, len, 1), *dst = trial_destination(t, src, len);
	u8 *sum = trial_secret(t, 32, 1), *tag = trial_buffer(t, 16, 1);
	const u8 *aad = trial_secret(t, aad_len, 1);
	const u8 *keys = trial_secret(t, aad_len, 1);
	bool decrypt = trial_below(t, 2);

	for (size_t at = 0, n; at < aad_len; at += n) {
		n = trial_piece(t, aad_len - at, SC_NMH_PAIR);
		TIMED(t, sc_hashes[trial_level(t)].nmh_hash(sum, aad + at, keys + at, n));
	}
	keys = trial_secret(t, 2 * len, 1);
	for (size_t at = 0, n; at < len; at += n) {
		n = trial_piece(t, len - at, SC_NMH_PAIR);
		TIMED(t, sc_hashes[trial_level(t)].nmh_crypt(sum, src + at, keys + 2 * at,
							     n, dst + at, decrypt));
	}
	sc_nmh_final(sum, trial_secret(t, 32, 1), tag);
	trial_record(t, dst, len);
	trial_record(t, tag, 16);
}

CONTRACTS(
	{ "polyval", exists, run_polyval, .vaes = true },
	{ "nmh", exists, run_nmh, .vaes = true },
)
