// SPDX-License-Identifier: GPL-2.0-only
/*
 * A source that changes while it is read, as a cached page does during writeback.
 *
 * Only one of the source and the destination is mapped at a time. Each fault on
 * the destination flips the source between two values, so code that reads a byte
 * again after it has written anything finds it changed.
 */
#include <err.h>
#include <signal.h>
#include <sys/mman.h>

#include "modes.h"
#include "modes/hbsh.h"

#define SIZE	65536	/* whole pages on any CPU */
#define LONGEST	1024
#define JOBS	3

static u8 source[SIZE] __aligned(SIZE), output[SIZE] __aligned(SIZE);
static u8 flips[LONGEST];
static u64 chance;

static void set_access(bool to_source, bool to_output)
{
	if (mprotect(source, SIZE, to_source ? PROT_READ | PROT_WRITE : PROT_NONE) ||
	    mprotect(output, SIZE, to_output ? PROT_READ | PROT_WRITE : PROT_NONE))
		err(1, "cannot protect a page");
}

static void fault(int signal_number, siginfo_t *info, void *context)
{
	static void *earlier[2];
	u8 *at = info->si_addr;
	bool in_source = at >= source && at < source + SIZE;

	if (!in_source && (at < output || at >= output + SIZE))
		errx(1, "a stray access to %p", at);
	if (!in_source && random64(&chance) % 2) {
		set_access(true, false);
		for (size_t i = 0; i < LONGEST; i++)
			source[i] ^= flips[i];
	}
	/* One instruction that needs both, as a string copy does, would never end. */
	set_access(in_source || at == earlier[1], !in_source || at == earlier[1]);
	earlier[1] = earlier[0];
	earlier[0] = at;
}

static void start_changing(struct trial *t)
{
	chance = random64(&t->layout);
	sigaction(SIGSEGV, &(struct sigaction){ .sa_sigaction = fault, .sa_flags = SA_SIGINFO },
		  NULL);
	set_access(true, false);
}

/* Runs @msg from the source, alone or as several jobs of a batch, with outputs LONGEST apart. */
static void run_changing_jobs(struct trial *t, const struct streamcrypt_alg *alg,
			      struct streamcrypt_job *jobs, size_t count, bool open)
{
	for (size_t i = 0; i < count; i++) {
		jobs[i].msg.src = source;
		jobs[i].msg.dst = output + i * LONGEST;
	}
	start_changing(t);
	sc_batch_run(alg, jobs, count, alg->mode->type == SC_AEAD, open);
	set_access(true, true);
}

/* Each byte must be one of the two values that the source's byte had. */
static void expect_either(const u8 *got, const u8 *text, size_t len)
{
	for (size_t i = 0; i < len; i++)
		assert(got[i] == text[i] || got[i] == (text[i] ^ flips[i]));
}

static void check_stream_mode(struct trial *t, const struct streamcrypt_alg *alg, const u8 *text,
			      size_t len)
{
	struct streamcrypt_job *jobs = trial_buffer(t, JOBS * sizeof(*jobs), __alignof__(*jobs));
	size_t count = trial_below(t, 2) ? 1 : JOBS;
	bool aead = alg->mode->type == SC_AEAD;
	u8 *back = trial_buffer(t, len, 1);
	struct streamcrypt_msg msg;

	for (size_t i = 0; i < count; i++)
		jobs[i].msg = new_message(t, alg, 16, len);
	run_changing_jobs(t, alg, jobs, count, false);
	for (size_t i = 0; i < count; i++) {
		msg = jobs[i].msg;
		msg.src = msg.dst;
		msg.dst = back;
		assert(!jobs[i].status && !sc_flat_run(alg, &msg, aead, true));
		expect_either(back, text, len);
	}
	if (!aead)
		return;

	/* One bit of the ciphertext comes and goes. What opens must be what was sealed. */
	memcpy(source, msg.src, len);
	memset(flips, 0, sizeof(flips));
	flips[trial_below(t, len)] = 1;
	for (size_t i = 0; i < count; i++)
		jobs[i].msg = msg;
	run_changing_jobs(t, alg, jobs, count, true);
	for (size_t i = 0; i < count; i++)
		assert(jobs[i].status == -EBADMSG || !memcmp(jobs[i].msg.dst, back, len));
}

static void check_hbsh(struct trial *t, const struct streamcrypt_alg *alg, const u8 *text,
		       size_t len)
{
	struct sc_message m = { .src = sc_cursor_flat(source), .dst = sc_cursor_flat(output) };
	struct sc_hbsh_key *key = trial_new(t, struct sc_hbsh_key);
	const u8 *tweak = trial_secret(t, STREAMCRYPT_HBSH_TWEAK_SIZE, 1);
	bool decrypt = trial_below(t, 2);

	sc_hbsh_setkey(key, alg, trial_secret(t, STREAMCRYPT_KEY_SIZE, 1));
	start_changing(t);
	assert(!sc_hbsh_run(key, &m, len, tweak, decrypt, false));
	set_access(true, true);
	m.src = sc_cursor_flat(output);
	m.dst = m.src;
	assert(!sc_hbsh_run(key, &m, len, tweak, !decrypt, false));
	expect_either(output, text, len);
}

static void run_changing(struct trial *t, const void *arg)
{
	const struct streamcrypt_alg alg = at_level(t, arg);
	size_t len = trial_below(t, 2) ? 15 + trial_length(t, 1, LONGEST - 15) :
					 trial_length(t, 128, LONGEST);
	const u8 *text = trial_secret(t, len, 1);

	trial_record(t, text, len);
	if (t->role == ROLE_REFERENCE)
		return;
	memcpy(source, text, len);
	trial_fill_secret(t, flips, sizeof(flips));
	(is_hbsh(&alg) ? check_hbsh : check_stream_mode)(t, &alg, text, len);
}

static void __attribute__((constructor)) add_changing(void)
{
	for (const struct streamcrypt_alg **alg = algorithms; *alg; alg++)
		if (sc_stream_mode(*alg)->max_len)
			add_for_algorithm(*alg, "changing", run_changing, 8, LEAK_TOLERATED);
}
