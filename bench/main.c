// SPDX-License-Identifier: GPL-2.0-only
/*
 * Times one contender on request. Write "KIND DRIVER KEY_LEN AAD_LEN LEN" to the
 * parameter "run", then read "FORWARD_PS BACKWARD_PS REQUEST_SIZE" from it.
 * A sixth word, "sleep" or "apart", asks for requests that may sleep, or whose
 * destination is not their source. "flat" or "bytewise" in its place asks for
 * the longest SIMD section instead of the time of a call.
 * bench/measure.py does so for every contender in turn, many times over.
 */
#include <linux/ktime.h>
#include <linux/mm.h>
#include <linux/module.h>
#include <linux/random.h>
#include <linux/sched.h>

#include "bench/bench.h"

/* Short enough that some samples escape interrupts and noisy neighbours */
#define SAMPLE_NS	(100 * NSEC_PER_USEC)
#define SAMPLES		3

#define ORDER		get_order(SZ_2M)

/* Each call takes @len cycles, in a chain of additions and XORs. */
static int chain_calls(void *ctx, unsigned int calls, bool backward)
{
	const struct bench *b = ctx;
	unsigned long x = 1, y = 3;

	OPTIMIZER_HIDE_VAR(y);
	for (u64 left = (u64)calls * (b->len / 16); left; left--) {
#pragma GCC unroll 8
		for (int i = 0; i < 8; i++) {
			x = (x + y) ^ y;
			OPTIMIZER_HIDE_VAR(x);
		}
	}
	barrier_data(x);
	return 0;
}

static int bench_clock(struct bench *b)
{
	return bench_time(b, chain_calls, b, 0);
}

static const struct {
	const char *name;
	int (*run)(struct bench *b);
} kinds[] = {
	{ "clock", bench_clock },
	{ "skcipher", bench_skcipher },
	{ "aead", bench_aead },
	{ "shash", bench_shash },
	{ "batch", bench_batch },
	{ "singly", bench_singly },
#if IS_ENABLED(CONFIG_STREAMCRYPT_TWINKLE)
	{ "lines", bench_lines },
	{ "prepared", bench_prepared },
	{ "pointer", bench_pointer },
#endif
};

/* The parameter's lock guards these. */
static struct bench bench;
static unsigned long pages;

static u8 pattern(size_t i)
{
	return i * 151 + (i >> 8);
}

static int time_calls(struct bench *b, bench_fn *fn, void *ctx)
{
	unsigned int calls = 1;

	for (int samples = 0; samples < SAMPLES;) {
		u64 ns[2];

		for (int backward = 0; backward < 2; backward++) {
			u64 start = ktime_get_ns();
			int err = fn(ctx, calls, backward);

			ns[backward] = ktime_get_ns() - start;
			if (err)
				return err;
		}
		cond_resched();
		if (ns[0] < SAMPLE_NS / 2 && calls < BENCH_MAX_CALLS) {
			u64 enough = div64_u64(SAMPLE_NS * calls, ns[0] + 1) + 1;

			calls = min3(enough, 64ULL * calls, (u64)BENCH_MAX_CALLS);
			continue;
		}
		for (int i = 0; i < 2; i++)
			b->ps[i] = min(b->ps[i], div_u64(ns[i] * 1000, calls));
		samples += ns[0] > 10 * SAMPLE_NS ? SAMPLES : 1;
	}
	return 0;
}

/*
 * Each sample encrypts the first @span bytes of text, over and over
 * under fresh IVs, then decrypts as often. So the decryptions are of genuine
 * messages, and a contender that skipped work would not get the text back.
 */
int bench_time(struct bench *b, bench_fn *fn, void *ctx, size_t span)
{
	int err;

	for (size_t i = 0; i < span; i++)
		b->text[i] = pattern(i);
	err = b->sections ? bench_time_sections(b, fn, ctx) : time_calls(b, fn, ctx);
	for (size_t i = 0; i < span && !err; i++)
		if (b->text[i] != pattern(i))
			err = -EILSEQ;
	return err;
}

static int run_set(const char *line, const struct kernel_param *kp)
{
	struct bench *b = &bench;
	char kind[16], how[16] = "";

	BUILD_BUG_ON(sizeof(b->driver) < 128);
	if (!pages ||
	    sscanf(line, "%15s %127s %u %u %u %15s", kind, b->driver, &b->key_len,
		   &b->aad_len, &b->len, how) < 5 ||
	    b->key_len > BENCH_MAX_KEY || b->aad_len > BENCH_MAX_BYTES ||
	    b->len > BENCH_MAX_BYTES - b->aad_len)
		return -EINVAL;

	b->bytewise = !strcmp(how, "bytewise");
	b->sections = b->bytewise || !strcmp(how, "flat");
	b->may_sleep = !strcmp(how, "sleep");
	b->apart = !strcmp(how, "apart");
	if (*how && !b->sections && !b->may_sleep && !b->apart)
		return -EINVAL;

	b->text = (u8 *)pages + PAGE_ALIGN(b->aad_len);
	b->request_size = 0;
	b->ps[0] = U64_MAX;
	b->ps[1] = U64_MAX;
	for (size_t i = 0; i < ARRAY_SIZE(kinds); i++)
		if (!strcmp(kind, kinds[i].name))
			return kinds[i].run(b);
	return -EINVAL;
}

static int run_get(char *buf, const struct kernel_param *kp)
{
	return sprintf(buf, "%llu %llu %u\n", bench.ps[0], bench.ps[1],
		       bench.request_size);
}

static const struct kernel_param_ops run_ops = { .set = run_set, .get = run_get };
module_param_cb(run, &run_ops, NULL, 0600);
MODULE_PARM_DESC(run, "Write a contender to time it; read the result");

static int __init bench_init(void)
{
	get_random_bytes(bench.key, sizeof(bench.key));
	pages = __get_free_pages(GFP_KERNEL | __GFP_ZERO | __GFP_NOWARN, ORDER);
	return pages ? 0 : -ENOMEM;
}
module_init(bench_init);

/* The parameter outlives this function. */
static void __exit bench_exit(void)
{
	kernel_param_lock(THIS_MODULE);
	free_pages(pages, ORDER);
	pages = 0;
	kernel_param_unlock(THIS_MODULE);
}
module_exit(bench_exit);

MODULE_DESCRIPTION("Benchmark for streamcrypt and its peers");
MODULE_LICENSE("GPL");
