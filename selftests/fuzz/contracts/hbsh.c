// SPDX-License-Identifier: GPL-2.0-only
/* HBSH: whole messages, and the table of its hash against plain POLYVAL. */
#include "families/lol/lol.h"
#include "generic/polyval.h"
#include "modes.h"

#define ROW		SC_POLYVAL_ROW
#define MAX_ROWS_LEN	(SC_POLYVAL_MAX_ROWS * ROW)

static bool is_generic(enum sc_level level, const void *arg)
{
	return level == SC_GENERIC;
}

/* The reference knows nothing of the table. */
static void run_rows(struct trial *t, const void *arg)
{
	struct sc_polyval_table *table = trial_new(t, struct sc_polyval_table);
	size_t len = trial_length(t, ROW, MAX_ROWS_LEN);
	u8 *lead = trial_secret(t, SC_POLYVAL_LEAD, 1), *src = trial_secret(t, len, 1);
	const u8 *key = trial_secret(t, 16, 1);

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
			TIMED(t, sc_polyval_rows_generic(table, src + at, src + at, n, lead));
		}
	}
	trial_record(t, lead, SC_POLYVAL_LEAD);
}

static void run_message(struct trial *t, const void *arg)
{
	const struct streamcrypt_alg alg = at_level(t, arg);
	struct sc_hbsh_key *key = trial_new(t, struct sc_hbsh_key);
	/* Sectors may have code of their own. */
	size_t len = trial_below(t, 3) ? SC_HBSH_BLOCK - 1 + trial_length(t, 1, MAX_LEN) :
					 trial_length(t, ROW, SC_PIECE + ROW);
	u8 *src = trial_secret(t, len, 1), *dst = trial_destination(t, src, len);
	const u8 *tweak = trial_secret(t, STREAMCRYPT_HBSH_TWEAK_SIZE, 1);
	struct sc_message m = { .src = sc_cursor_flat(src), .dst = sc_cursor_flat(dst) };
	struct scatterlist *from = NULL, *to = NULL;
	bool decrypt = trial_below(t, 2);
	int status;

	sc_hbsh_setkey(key, &alg, trial_secret(t, STREAMCRYPT_KEY_SIZE, 1));
	if (t->role != ROLE_REFERENCE && random64(&t->layout) % 2) {
		from = scatter(t, src, len);
		to = dst == src ? from : scatter(t, dst, len);
		m.src = sc_cursor_sg(from);
		m.dst = sc_cursor_sg(to);
	}
	TIMED(t, status = sc_hbsh_run(key, &m, len, tweak, decrypt, false));
	assert(!status);
	if (to)
		gather(dst, to, len);
	trial_record(t, dst, len);
}

CONTRACTS(
	{ "polyval_rows", is_generic, run_rows, .cost = 4 },
	{ "hbsh", exists_at, run_message, &lol_hbsh, .vaes = true, .cost = 3 },
)
