// SPDX-License-Identifier: GPL-2.0-only
/*
 * Batches: independent messages side by side in the lanes of wide registers.
 *
 * Jobs are initialised a registerful at a time, just ahead of need. A lane whose
 * message has no whole round left takes the next job at once; the remainder of
 * the old one, like its hash, is done by the single-message code.
 */
#include "core/gcm.h"
#include "core/stream.h"

static_assert(sizeof_field(struct streamcrypt_job, header) == SC_MAX_HEADER);

struct batch {
	const struct sc_stream_cipher *cipher;
	const struct sc_poly_mode *poly;	/* NULL for a bare cipher */
	const struct sc_lanes_impl *widest;
	struct sc_simd *simd;
	bool decrypt;
	/* Jobs before @next have had a lane; those before @ready have a state. */
	struct streamcrypt_job *next, *ready, *end;
	unsigned int busy;
	struct sc_lane lanes[SC_MAX_LANES];
	size_t left[SC_MAX_LANES];
};

static struct streamcrypt_job *job_in(const struct sc_lane *lane)
{
	return container_of(lane->state, struct streamcrypt_job, state);
}

/*
 * Picks the narrowest code for @count lanes and fills its spare ones. Returns
 * NULL if one at a time is better, or all that this section can do.
 */
static const struct sc_lanes_impl *fit(const struct batch *b,
				       enum sc_level level,
				       struct sc_lane *lanes, unsigned int count)
{
	const struct sc_lanes_impl *impl = b->widest;

	if (level == SC_GENERIC || count == 1)
		return NULL;
	while (impl->narrower && impl->narrower->width >= count)
		impl = impl->narrower;
	for (unsigned int i = count; i < impl->width; i++)
		lanes[i] = lanes[0];
	return impl;
}

/* Initialises the next few valid jobs. */
static noinline_for_stack void prepare(struct batch *b)
{
	struct sc_lane lanes[SC_MAX_LANES] __uninitialized;
	const struct sc_lanes_impl *impl;
	unsigned int count = 0;
	enum sc_level level;

	for (; b->ready < b->end && count < b->widest->width; b->ready++) {
		struct streamcrypt_job *job = b->ready;

		if (job->status)
			continue;
		lanes[count].state = &job->state;
		lanes[count].key = job->msg.key;
		lanes[count].iv = job->msg.iv;
		lanes[count++].iv_tail = sc_iv_tail(b->cipher, job->msg.iv);
	}
	if (!count)
		return;

	level = sc_simd_spend(b->simd, count * SC_LANE_ROUND);
	impl = fit(b, level, lanes, count);
	if (impl)
		impl->init(lanes);
	for (unsigned int i = 0; i < count; i++) {
		const struct sc_lane *lane = &lanes[i];

		if (!impl)
			b->cipher->impl[level]->init(lane->state, lane->key,
						     lane->iv, lane->iv_tail);
		if (b->poly)
			b->cipher->impl[level]->xor(lane->state,
						    job_in(lane)->header, sc_zeros,
						    b->poly->header_len);
	}
}

/* Writes or checks the tag of a job whose ciphertext is whole. */
static noinline_for_stack void authenticate(struct batch *b,
					    struct streamcrypt_job *job)
{
	const struct streamcrypt_msg *msg = &job->msg;
	struct sc_cursor aad = sc_cursor_flat(msg->aad);
	struct sc_cursor text = sc_cursor_flat(b->decrypt ? msg->src : msg->dst);
	struct {
		struct sc_polyval hash;
		u8 tag[STREAMCRYPT_TAG_SIZE];
	} t __uninitialized;

	b->poly->init(&t.hash, job->header);
	sc_walk(b->simd, NULL, &aad, msg->aad_len, 16, sc_hash_piece, &t.hash);
	sc_walk(b->simd, NULL, &text, msg->len, 16, sc_hash_piece, &t.hash);
	b->poly->finish(&t.hash, b->simd->level, job->header, msg->aad_len,
			msg->len, t.tag);

	if (!b->decrypt) {
		memcpy(msg->tag, t.tag, msg->tag_len);
	} else if (crypto_memneq(msg->tag, t.tag, msg->tag_len)) {
		text = sc_cursor_flat(msg->dst);
		sc_cursor_zero(&text, msg->len);
		job->status = -EBADMSG;
	}
	sc_wipe(&t);
	sc_wipe(&job->header);
}

/* Finishes a lane's job, of which @left bytes remain: less than a round. */
static void retire(struct batch *b, const struct sc_lane *lane, size_t left)
{
	if (left)
		b->cipher->impl[sc_simd_spend(b->simd, left)]->xor(lane->state, lane->dst,
								   lane->src, left);
	if (b->poly && !b->decrypt)
		authenticate(b, job_in(lane));
	sc_wipe(lane->state);
}

static void refill(struct batch *b)
{
	while (b->busy < b->widest->width && b->next < b->end) {
		struct sc_lane *lane = &b->lanes[b->busy];
		struct streamcrypt_job *job = b->next;

		if (job == b->ready)
			prepare(b);
		b->next++;
		if (job->status)
			continue;
		if (b->decrypt)
			authenticate(b, job);

		lane->state = &job->state;
		lane->dst = job->msg.dst;
		lane->src = job->msg.src;
		if (job->status)
			retire(b, lane, 0);
		else if (job->msg.len < SC_LANE_ROUND)
			retire(b, lane, job->msg.len);
		else
			b->left[b->busy++] = job->msg.len;
	}
}

/* Runs the busy lanes until one ends or the section must. */
static void advance(struct batch *b)
{
	/* Lanes come cheap: a section's time holds at least twice its bytes. */
	size_t len = 2 * SC_PIECE / max(b->busy, 2U);
	const struct sc_lanes_impl *impl;
	enum sc_level level;

	for (unsigned int i = 0; i < b->busy; i++)
		len = min(len, b->left[i]);
	len = round_down(len, SC_LANE_ROUND);

	level = sc_simd_spend(b->simd, len * max(b->busy, 2U) / 2);
	impl = fit(b, level, b->lanes, b->busy);
	if (impl)
		impl->xor(b->lanes, len);

	for (unsigned int i = b->busy; i--;) {
		struct sc_lane *lane = &b->lanes[i];

		if (!impl)
			b->cipher->impl[b->simd->level]->xor(lane->state, lane->dst,
							     lane->src, len);
		lane->dst += len;
		lane->src += len;
		b->left[i] -= len;
		if (b->left[i] < SC_LANE_ROUND) {
			retire(b, lane, b->left[i]);
			*lane = b->lanes[--b->busy];
			b->left[i] = b->left[b->busy];
		}
	}
}

static noinline_for_stack void schedule_jobs(const struct streamcrypt_alg *alg,
					     struct streamcrypt_job *jobs,
					     size_t count, bool decrypt,
					     struct sc_simd *simd)
{
	struct batch b __uninitialized;

	b.cipher = alg->cipher;
	b.poly = sc_stream_mode(alg)->poly;
	b.widest = b.cipher->impl[alg->level]->lanes;
	b.simd = simd;
	b.decrypt = decrypt;
	b.next = jobs;
	b.ready = jobs;
	b.end = jobs + count;
	b.busy = 0;

	for (refill(&b); b.busy; refill(&b))
		advance(&b);
}

static size_t run_batch(const struct streamcrypt_alg *alg,
			struct streamcrypt_job *jobs, size_t count, bool aead,
			bool decrypt)
{
	const struct sc_stream_cipher *cipher = alg->cipher;
	size_t failed = 0;

	if (count > 1 && cipher->impl[alg->level]->lanes &&
	    (!aead || sc_stream_mode(alg)->poly)) {
		struct sc_simd simd __uninitialized;

		for (size_t i = 0; i < count; i++)
			jobs[i].status = sc_msg_valid(alg, &jobs[i].msg, aead) ?
					 0 : -EINVAL;
		sc_simd_begin(&simd, alg->level, false);
		schedule_jobs(alg, jobs, count, decrypt, &simd);
		sc_simd_end(&simd);
	} else {
		for (size_t i = 0; i < count; i++)
			jobs[i].status = sc_msg_run(alg, &jobs[i].msg, aead, decrypt);
	}
	for (size_t i = 0; i < count; i++)
		failed += !!jobs[i].status;
	return failed;
}

/**
 * streamcrypt_encrypt_batch() - streamcrypt_encrypt() for several messages
 * @alg: a bare cipher
 * @jobs: the messages, of any lengths; each gets its own status
 * @count: how many
 *
 * Return: the number of jobs that failed.
 */
size_t streamcrypt_encrypt_batch(const struct streamcrypt_alg *alg,
				 struct streamcrypt_job *jobs, size_t count)
{
	return run_batch(alg, jobs, count, false, false);
}
EXPORT_SYMBOL_GPL(streamcrypt_encrypt_batch);

/**
 * streamcrypt_seal_batch() - streamcrypt_seal() for several messages
 * @alg: an AEAD
 * @jobs: the messages, of any lengths; each gets its own status
 * @count: how many
 *
 * Return: the number of jobs that failed.
 */
size_t streamcrypt_seal_batch(const struct streamcrypt_alg *alg,
			      struct streamcrypt_job *jobs, size_t count)
{
	return run_batch(alg, jobs, count, true, false);
}
EXPORT_SYMBOL_GPL(streamcrypt_seal_batch);

/**
 * streamcrypt_open_batch() - streamcrypt_open() for several messages
 * @alg: an AEAD
 * @jobs: the messages, of any lengths; a bad tag affects only its own
 * @count: how many
 *
 * Return: the number of jobs that failed.
 */
size_t streamcrypt_open_batch(const struct streamcrypt_alg *alg,
			      struct streamcrypt_job *jobs, size_t count)
{
	return run_batch(alg, jobs, count, true, true);
}
EXPORT_SYMBOL_GPL(streamcrypt_open_batch);
