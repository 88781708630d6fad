// SPDX-License-Identifier: GPL-2.0-only
/* HBSH: AES-256, the hash with its table, and whole messages. */
#include "families/lol/lol.h"
#include "generic/polyval.h"
#include "modes.h"

#define ROW		SC_POLYVAL_ROW
#define MAX_ROWS_LEN	(SC_POLYVAL_MAX_ROWS * ROW)

static bool exists(enum sc_level level, const void *arg)
{
	return sc_hbsh_parts[level].hash;
}

static void run_aes(struct trial *t, const void *arg)
{
	struct sc_aes256 *aes = trial_new(t, struct sc_aes256);
	u8 *src = trial_secret(t, 16, 1), *dst = trial_destination(t, src, 16);
	const struct sc_hbsh_parts *parts = &sc_hbsh_parts[trial_level(t)];
	sc_aes256_fn *crypt = trial_below(t, 2) ? parts->decrypt : parts->encrypt;
	const u8 *key = trial_secret(t, 32, 1);

	sc_aes256_setkey(aes, key);
	TIMED(t, crypt(aes, dst, src));
	trial_record(t, dst, 16);
}

/* The reference is plain POLYVAL, which knows nothing of the table. */
static void run_rows(struct trial *t, const void *arg)
{
	struct sc_polyval_table *table = trial_new(t, struct sc_polyval_table);
	size_t len = trial_length(t, ROW, MAX_ROWS_LEN);
	const u8 *key = trial_secret(t, 16, 1), *src = trial_secret(t, len, 1);
	u8 *lead = trial_secret(t, SC_POLYVAL_LEAD, 1);

	if (t->role == ROLE_REFERENCE) {
		struct sc_polyval hash;

		sc_polyval_init(&hash, key);
		sc_polyval_generic(&hash, lead, SC_POLYVAL_LEAD);
		sc_polyval_generic(&hash, src, len - 16);
		memset(lead, 0, SC_POLYVAL_RESULT);
		sc_polyval_final(&hash, src + len - 16, lead + SC_POLYVAL_RESULT);
	} else {
		sc_polyval_table_setkey(table, key);
		for (size_t at = 0, n; at < len; at += n) {
			n = trial_piece(t, len - at, ROW);
			TIMED(t, sc_hbsh_parts[trial_level(t)].hash(table, lead, src + at, n));
		}
	}
	trial_record(t, lead, SC_POLYVAL_LEAD);
}

static void run_message(struct trial *t, const void *arg)
{
	const struct streamcrypt_alg alg = at_level(t, &lol_hbsh);
	struct sc_hbsh_key *key = trial_new(t, struct sc_hbsh_key);
	/* Sectors may have code of their own. */
	size_t len = trial_below(t, 3) ? SC_HBSH_BLOCK - 1 + trial_length(t, 1, MAX_LEN) :
					 trial_length(t, ROW, SC_PIECE + ROW);
	u8 *src = trial_secret(t, len, 1), *dst = trial_destination(t, src, len);
	struct scatterlist *from = NULL, *to = NULL;
	struct sc_hbsh_message m = { sc_cursor_flat(src), sc_cursor_flat(dst), len };
	int status;

	m.decrypt = trial_below(t, 2);
	m.tweak = trial_secret(t, STREAMCRYPT_HBSH_TWEAK_SIZE, 1);
	sc_hbsh_setkey(key, &alg, trial_secret(t, STREAMCRYPT_KEY_SIZE, 1));
	if (t->role != ROLE_REFERENCE && random64(&t->layout) % 2) {
		from = scatter(t, src, len);
		to = dst == src ? from : scatter(t, dst, len);
		m.src = sc_cursor_sg(from);
		m.dst = sc_cursor_sg(to);
	}
	TIMED(t, status = sc_hbsh_crypt(key, &m));
	assert(!status);
	if (to)
		gather(dst, to, len);
	trial_record(t, dst, len);
}

CONTRACTS(
	{ "aes256", exists, run_aes, .vaes = true },
	{ "polyval_rows", exists, run_rows, .vaes = true, .cost = 4 },
	{ "hbsh", exists, run_message, .vaes = true, .cost = 6 },
)
