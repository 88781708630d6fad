// SPDX-License-Identifier: GPL-2.0-only
/*
 * Batches: independent messages side by side, each in one block of wide registers.
 *
 * Jobs are started several at a time, just before they are needed. When a running
 * job has less than a round left, the next job takes its place at once. What is
 * left of the old one, like its AAD and tag, is done by the code for one message.
 */
#include "generic/polyval.h"
#include "modes/message.h"

/* A job's hash lies in its private members, from the one named header to the end. */
static_assert(sizeof(struct streamcrypt_job) - offsetof(struct streamcrypt_job, header) >=
	      sizeof(struct sc_gcm_hash));

/*
 * Every running job pauses while one is replaced. For a job under this many bytes
 * that costs more than running it alone.
 */
#define SHORT		(3 * SC_BATCH_ROUND)

/* The widest register of any CPU holds this many jobs, which then cost about as much as one. */
#define PER_REGISTER	4

/**
 * struct batch - the scheduler's state
 * @alg: the algorithm
 * @widest: its widest function at the level in use
 * @narrowest: its narrowest; any others lie between the two
 * @simd: the call's use of the vector registers
 * @aead: whether the jobs have tags
 * @direction: SC_DECRYPT or 0
 * @next: the first job that has not run
 * @ready: the first job that has no state yet
 * @end: the end of the jobs
 * @busy: how many of @running, from the first, have a job
 * @running: where each of those jobs has come to
 * @left: the bytes that each has still to do
 */
struct batch {
	const struct streamcrypt_alg *alg;
	const struct sc_batch_code *widest, *narrowest;
	struct sc_simd *simd;
	bool aead;
	unsigned long direction;
	struct streamcrypt_job *next, *ready, *end;
	unsigned int busy;
	struct sc_batched running[SC_BATCH_WIDTH];
	size_t left[SC_BATCH_WIDTH];
};

static struct streamcrypt_job *job_of(const struct sc_batched *entry)
{
	return container_of(entry->stream.state, struct streamcrypt_job, state);
}

static void enter(const struct batch *b, struct sc_batched *entry, struct streamcrypt_job *job)
{
	sc_stream_set_key(&entry->stream, b->alg, job->msg.key, job->msg.iv);
	entry->stream.state = &job->state;
	entry->stream.hash = (u8 *)job + offsetof(struct streamcrypt_job, header);
	entry->dst = job->msg.dst;
	entry->src = job->msg.src;
}

/* The most bytes of each of @count jobs that fit one SIMD section */
static size_t longest_run(unsigned int count)
{
	static_assert(SC_BATCH_WIDTH <= 2 * PER_REGISTER);
	return count > PER_REGISTER ? SC_PIECE / 2 : SC_PIECE;
}

/* Charges the section for @len bytes of each of @count jobs, and returns its level. */
static enum sc_level spend(struct batch *b, size_t len, unsigned int count)
{
	return sc_simd_spend(b->simd, len * DIV_ROUND_UP(count, PER_REGISTER));
}

/*
 * Runs @count entries through the narrowest function that holds them. Returns
 * false, with nothing done, if there is only one or SIMD is not usable now.
 */
static __always_inline bool run_together(struct batch *b, struct sc_batched *entries,
					 unsigned int count, size_t len, unsigned long flags)
{
	const struct sc_batch_code *code = b->narrowest;

	if (spend(b, len ?: PER_REGISTER * SC_BATCH_ROUND, count) == SC_GENERIC || count == 1)
		return false;
	while (code->width < count)
		code++;
	for (unsigned int i = count; i < code->width; i++)
		entries[i] = entries[0];
	code->run(entries, len, flags | b->direction);
	return true;
}

static void zero_piece(void *ctx, enum sc_level level, u8 *dst, const u8 *src, size_t len)
{
	memset(dst, 0, len);
}

/* Does the stages in @flags and @len bytes of one job. SC_HEADER brings all its AAD too. */
static void run_alone(struct batch *b, const struct sc_batched *entry, size_t len,
		      unsigned long flags)
{
	struct streamcrypt_job *job = job_of(entry);
	const struct streamcrypt_msg *msg = &job->msg;
	struct sc_progress p __uninitialized;
	struct sc_cursor tag;

	p.stream = entry->stream;
	p.flags = flags | b->direction;
	p.aad = msg->aad;
	p.aad_len = flags & SC_HEADER ? msg->aad_len : 0;
	p.text_bits = 8ULL * msg->len;
	p.aad_bits = 8ULL * msg->aad_len;
	sc_crypt(b->alg, sc_simd_spend(b->simd, p.aad_len + len), &p, entry->dst, entry->src, len);
	if (!b->aead || !(flags & SC_FINISH))
		return;

	tag = sc_cursor_flat(msg->tag);
	if (!sc_settle_tag(&p, &tag, msg->tag_len, b->direction)) {
		struct sc_cursor dst = sc_cursor_flat(msg->dst), src = dst;

		sc_walk_pieces(b->simd, &dst, &src, msg->len, 1, zero_piece, NULL);
		job->status = -EBADMSG;
	}
}

/* Gives the next few valid jobs their states, and an AEAD's jobs their hashes. */
static noinline_for_stack void prepare(struct batch *b)
{
	struct sc_batched entries[SC_BATCH_WIDTH] __uninitialized;
	unsigned long flags = b->aead ? SC_HEADER | SC_AAD_END : 0;
	unsigned int count = 0;

	for (; b->ready < b->end && count < b->widest->width; b->ready++)
		if (!b->ready->status)
			enter(b, &entries[count++], b->ready);
	if (count && !run_together(b, entries, count, 0, SC_START))
		flags |= SC_START;
	for (unsigned int i = 0; flags && i < count; i++)
		run_alone(b, &entries[i], 0, flags);
}

/* A short job runs beside others only if they are as short, and so end with it. */
static bool deserves_place(const struct batch *b, size_t len)
{
	size_t neighbour = b->busy ? b->left[b->busy - 1] :
			   b->next < b->end ? b->next->msg.len : 0;

	return len >= (neighbour < SHORT ? SC_BATCH_ROUND : SHORT);
}

/*
 * Runs the next jobs from start to end in one call, if they are bare and all have
 * one length of whole rounds, as sectors do. No job may be running or prepared.
 */
static bool run_alike(struct batch *b)
{
	unsigned int count = min_t(size_t, b->widest->width, b->end - b->next);
	size_t len = b->next->msg.len;

	if (b->aead || !len || len % SC_BATCH_ROUND || len > longest_run(count))
		return false;
	for (unsigned int i = 0; i < count; i++) {
		if (b->next[i].status || b->next[i].msg.len != len)
			return false;
		enter(b, &b->running[i], &b->next[i]);
	}
	if (!run_together(b, b->running, count, len, SC_WHOLE))
		return false;
	b->next += count;
	b->ready = b->next;
	return true;
}

/* Fills the free places with the next jobs, and finishes on the way those that deserve none. */
static void refill(struct batch *b)
{
	while (b->busy < b->widest->width && b->next < b->end) {
		struct streamcrypt_job *job = b->next;

		if (job == b->ready) {
			if (!b->busy && run_alike(b))
				continue;
			prepare(b);
		}
		b->next++;
		if (job->status)
			continue;

		enter(b, &b->running[b->busy], job);
		if (deserves_place(b, job->msg.len))
			b->left[b->busy++] = job->msg.len;
		else
			run_alone(b, &b->running[b->busy], job->msg.len, SC_FINISH);
	}
}

/* Runs the busy jobs until one of them ends, or the SIMD section must. */
static void advance(struct batch *b)
{
	size_t len = longest_run(b->busy);

	for (unsigned int i = 0; i < b->busy; i++)
		len = min(len, b->left[i]);
	len = round_down(len, SC_BATCH_ROUND);
	if (!run_together(b, b->running, b->busy, len, 0))
		for (unsigned int i = 0; i < b->busy; i++)
			run_alone(b, &b->running[i], len, 0);

	for (unsigned int i = b->busy; i--;) {
		b->running[i].dst += len;
		b->running[i].src += len;
		b->left[i] -= len;
		if (b->left[i] >= SC_BATCH_ROUND)
			continue;
		run_alone(b, &b->running[i], b->left[i], SC_FINISH);
		/* The last busy job moves into the gap, so that they stay together. */
		if (i != --b->busy) {
			b->running[i] = b->running[b->busy];
			b->left[i] = b->left[b->busy];
		}
	}
}

/* Finds the functions for @b->alg, and returns whether there are any. */
static bool find_code(struct batch *b)
{
	const struct sc_code *code = sc_code_of(b->alg);
	enum sc_level level = b->alg->level;

	/* Even a cipher that runs one message without 512-bit registers has batches in them. */
	if (level == SC_AVX512 && b->alg->avoid_zmm)
		level = b->alg->passed & BIT(SC_AVX2) ? SC_AVX2 : SC_GENERIC;
	b->narrowest = NULL;
	for (size_t i = 0; i < code->batch_count; i++) {
		if (code->batches[i].build == sc_build(level)) {
			b->widest = &code->batches[i];
			b->narrowest = b->narrowest ?: b->widest;
		}
	}
	return b->narrowest;
}

/* Returns false, with nothing done, if the jobs must run one after another. */
static noinline_for_stack bool schedule_jobs(const struct streamcrypt_alg *alg,
					     struct streamcrypt_job *jobs, size_t count, bool aead,
					     bool decrypt, struct sc_simd *simd)
{
	struct batch b __uninitialized;

	b.alg = alg;
	if (count < 2 || !sc_alg_suits(alg, aead) || sc_alg_check(alg) || !find_code(&b))
		return false;
	for (size_t i = 0; i < count; i++) {
		/* A job's AAD is hashed in one call, which must fit one SIMD section. */
		if (jobs[i].msg.aad_len > SC_PIECE)
			return false;
		jobs[i].status = sc_msg_valid(alg, &jobs[i].msg) ? 0 : -EINVAL;
	}
	b.simd = simd;
	b.aead = aead;
	b.direction = decrypt ? SC_DECRYPT : 0;
	b.next = jobs;
	b.ready = jobs;
	b.end = jobs + count;
	b.busy = 0;

	sc_simd_begin(simd, alg->level, false);
	for (refill(&b); b.busy; refill(&b))
		advance(&b);
	sc_simd_end(simd);
	return true;
}

/* Gives each job the status that sc_flat_run() would return. Returns how many failed. */
size_t sc_batch_run(const struct streamcrypt_alg *alg, struct streamcrypt_job *jobs,
		    size_t count, bool aead, bool decrypt)
{
	struct sc_simd simd __uninitialized;
	bool done = schedule_jobs(alg, jobs, count, aead, decrypt, &simd);
	size_t failed = 0;

	for (size_t i = 0; i < count; i++) {
		if (!done)
			jobs[i].status = sc_flat_run(alg, &jobs[i].msg, aead, decrypt);
		failed += !!jobs[i].status;
	}
	return failed;
}

size_t streamcrypt_encrypt_batch(const struct streamcrypt_alg *alg,
				 struct streamcrypt_job *jobs, size_t count)
{
	return sc_batch_run(alg, jobs, count, false, false);
}
EXPORT_SYMBOL_GPL(streamcrypt_encrypt_batch);

size_t streamcrypt_seal_batch(const struct streamcrypt_alg *alg,
			      struct streamcrypt_job *jobs, size_t count)
{
	return sc_batch_run(alg, jobs, count, true, false);
}
EXPORT_SYMBOL_GPL(streamcrypt_seal_batch);

size_t streamcrypt_open_batch(const struct streamcrypt_alg *alg,
			      struct streamcrypt_job *jobs, size_t count)
{
	return sc_batch_run(alg, jobs, count, true, true);
}
EXPORT_SYMBOL_GPL(streamcrypt_open_batch);
