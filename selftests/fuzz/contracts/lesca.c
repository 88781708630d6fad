// SPDX-License-Identifier: GPL-2.0-only
#include "check/check.h"
#include "families/lesca/impls.h"

static bool exists(enum sc_level level, const void *arg)
{
	return lesca_impls[level];
}

static void run(struct trial *t, const void *arg)
{
	size_t len = trial_length(t, 1, 3 * LESCA_UPDATE_INTERVAL * LESCA_BLOCK_SIZE);
	struct lesca_state *state = trial_new(t, struct lesca_state);
	u8 *src = trial_secret(t, len, 1), *dst = trial_destination(t, src, len);

	lesca_setup(state, trial_secret(t, LESCA_DV_SIZE, 1));
	for (size_t at = 0, n; at < len; at += n) {
		n = trial_piece(t, len - at, 1);
		lesca_crypt(state, dst + at, src + at, n, lesca_impls[trial_level(t)]);
	}
	trial_record(t, dst, len);
	trial_record(t, state, sizeof(*state));
}

CONTRACTS({ "lesca", exists, run, .leak = LEAK_TOLERATED })
