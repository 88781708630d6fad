// SPDX-License-Identifier: GPL-2.0-only
/*
 * Finds secrets on the stack, in whatever form they were left: makes the same
 * call with two sets of secrets, and compares the dead stack after each. The
 * same copies show how much stack the call used.
 */
#include <linux/sched/task_stack.h>
#include <linux/sizes.h>

#include "kunit/template.h"

#define WORDS		(SZ_8K / sizeof(long))
#define ATTEMPTS	20

/* Not zero, because the code under test wipes the stack with zeros. */
#define PAINT		REPEAT_BYTE(0xa5)

/*
 * The most stack that a call may use. On 32-bit x86 the timer's interrupt runs on the
 * task's stack of 8 KiB, which must then hold two calls and the frames around them.
 */
#define MAX_DEPTH	(THREAD_SIZE / 2 - 512)

static noinline unsigned long *below_caller(void)
{
	return __builtin_frame_address(0);
}

/* Calls nothing between the painting, @call and the copy, so as to leave no marks. */
static noinline void record(const struct sc_test_secret_call *call, unsigned long *copy)
{
	unsigned long *top = below_caller();
	size_t words = min_t(size_t, WORDS, top - end_of_stack(current) - 1);

	for (size_t i = 1; i <= words; i++)
		WRITE_ONCE(top[-i], PAINT);
	call->run(call->ctx);
	for (size_t i = 1; i <= WORDS; i++)
		copy[WORDS - i] = i <= words ? READ_ONCE(top[-i]) : PAINT;
}

static size_t bytes_used(const unsigned long *copy)
{
	size_t untouched = 0;

	while (untouched < WORDS && copy[untouched] == PAINT)
		untouched++;
	return (WORDS - untouched) * sizeof(long);
}

/*
 * Counts the bytes that both calls with secrets 0 left, that the call with
 * secrets 1 did not, and that are no part of the public output.
 */
static size_t residue(const struct sc_test_secret_call *call, const u8 *first,
		      const u8 *other, const u8 *again, size_t depth[2])
{
	const size_t size = WORDS * sizeof(long);
	size_t found = 0;

	for (size_t at = 0, len; at < size; at += len ?: 1) {
		for (len = 0; at + len < size; len++)
			if (first[at + len] != again[at + len] ||
			    first[at + len] == other[at + len])
				break;
		if (!len || sc_test_contains(call->public, call->public_len, first + at, len))
			continue;
		if (!found)
			depth[0] = size - at;
		depth[1] = size - at - len;
		found += len;
	}
	return found;
}

void sc_test_expect_clean_stack(struct kunit *test, const char *what,
				const struct sc_test_secret_call *call)
{
	unsigned long (*copies)[WORDS];
	size_t found, used = SIZE_MAX, depth[2] = {};

	if (IS_ENABLED(CONFIG_KASAN) || IS_ENABLED(CONFIG_KMSAN))
		kunit_skip(test, "the sanitiser's stack frames are not the product's");
	copies = kunit_kcalloc(test, 3, sizeof(*copies), GFP_KERNEL);
	KUNIT_ASSERT_NOT_NULL(test, copies);

	/* An interrupt leaves registers behind too, but not every time. */
	for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
		for (int i = 0; i < 3; i++) {
			call->prepare(call->ctx, i % 2);
			record(call, copies[i]);
			used = min(used, bytes_used(copies[i]));
		}
		found = residue(call, (u8 *)copies[0], (u8 *)copies[1], (u8 *)copies[2], depth);
		if (!found && used <= MAX_DEPTH)
			break;
	}
	kunit_kfree(test, copies);
	KUNIT_EXPECT_LE_MSG(test, used, MAX_DEPTH, "%s used too much stack", what);
	KUNIT_EXPECT_EQ_MSG(test, found, 0,
			    "%s left secrets on the stack, from %zu to %zu bytes deep",
			    what, depth[1], depth[0]);
}
EXPORT_SYMBOL_GPL(sc_test_expect_clean_stack);
