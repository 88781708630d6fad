// SPDX-License-Identifier: GPL-2.0-only
/* Functions that leak on purpose, to show that the checks for leaks can fail. */
#include "check/check.h"

#define SIZE	64

static noinline u8 leak_by_branch(const u8 *secret)
{
	u8 i = 0;

	while (i < SIZE && !secret[i])
		i++;
	return i;
}

/* As a table-driven S-box does, with a table too big to stay in the L1 cache */
static noinline u8 leak_by_index(const u8 *secret)
{
	static u8 table[1 << 16][16];
	u8 x = 0;

	barrier_data(table);
	for (int i = 0; i < SIZE; i += 2)
		x = ++table[secret[i] << 8 | (secret[i + 1] ^ x)][0] >> 7;
	return x;
}

static bool in_c_only(enum sc_level level, const void *arg)
{
	return level == SC_GENERIC;
}

static void run(struct trial *t, const void *arg)
{
	typeof(leak_by_branch) *leak = arg;
	const u8 *secret = trial_secret(t, SIZE, 1);
	u8 result;

	TIMED(t, result = leak(secret));
	trial_record(t, &result, 1);
}

CONTRACTS(
	{ "deliberate_branch", in_c_only, run, leak_by_branch, .leak = LEAK_DELIBERATE },
	{ "deliberate_index", in_c_only, run, leak_by_index, .leak = LEAK_DELIBERATE },
)
