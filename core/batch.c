// SPDX-License-Identifier: GPL-2.0-only
/*
 * Batches: independent messages side by side in the lanes of wide registers.
 *
 * Jobs are initialised a registerful at a time, just ahead of need. A lane whose
 * message has no whole round left takes the next job at once; the remainder of
 * the old one, like its AAD and tag, is done by the single-message code.
 */
#include "core/gcm.h"
#include "core/stream.h"

static_assert(sizeof_field(struct streamcrypt_job, header) == SC_MAX_HEADER);
static_assert(sizeof_field(struct streamcrypt_job, hash) == sizeof(struct sc_polyval));

struct batch {
	const struct sc_stream_cipher *cipher;
	const struct sc_poly_mode *poly;	/* NULL for a bare cipher */
	const struct sc_lanes_impl *widest;	/* for initialisation */
	const struct sc_lanes_impl *widest_text;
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

static void set_lane(const struct batch *b, struct sc_lane *lane,
		     struct streamcrypt_job *job)
{
	*lane = (struct sc_lane){
		.state = &job->state,
		.dst = job->msg.dst,
		.src = job->msg.src,
		.key = job->msg.key,
		.iv = job->msg.iv,
		.iv_tail = sc_iv_tail(b->cipher, job->msg.iv),
		.hash = (struct sc_polyval *)job->hash,
	};
}

/*
 * Picks the narrowest code for @count lanes and fills its spare ones. Returns
 * NULL if one at a time is better, or all that this section can do.
 */
static const struct sc_lanes_impl *fit(const struct sc_lanes_impl *impl,
				       enum sc_level level,
				       struct sc_lane *lanes, unsigned int count)
{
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

	for (; b->ready < b->end && count < b->widest->width; b->ready++)
		if (!b->ready->status)
			set_lane(b, &lanes[count++], b->ready);
	if (!count)
		return;

	level = sc_simd_spend(b->simd, count * SC_LANE_ROUND);
	impl = fit(b->widest, level, lanes, count);
	if (impl)
		impl->init(lanes);
	for (unsigned int i = 0; i < count && !impl; i++)
		b->cipher->impl[level]->init(lanes[i].state, lanes[i].key,
					     lanes[i].iv, lanes[i].iv_tail);
	if (!b->poly)
		return;

	/* Phase by phase, so that the CPU overlaps one job's waits with the next. */
	for (unsigned int i = 0; i < count; i++)
		b->cipher->impl[level]->xor(lanes[i].state, job_in(&lanes[i])->header,
					    sc_zeros, b->poly->header_len);
	for (unsigned int i = 0; i < count; i++)
		b->poly->init(lanes[i].hash, job_in(&lanes[i])->header);
	for (unsigned int i = 0; i < count; i++) {
		const struct streamcrypt_msg *msg = &job_in(&lanes[i])->msg;
		struct sc_cursor aad = sc_cursor_flat(msg->aad);

		sc_walk(b->simd, NULL, &aad, msg->aad_len, 16, sc_hash_piece,
			lanes[i].hash);
	}
}

/* Hashes a lane's next @len bytes, if it is time: before opening, after sealing. */
static void hash_lane(const struct batch *b, const struct sc_lane *lane,
		      size_t len, bool before)
{
	if (b->poly && b->decrypt == before)
		sc_hashes[b->simd->level].polyval(lane->hash,
						  before ? lane->src : lane->dst, len);
}

static void run_singly(const struct batch *b, const struct sc_lane *lane,
		       size_t len)
{
	hash_lane(b, lane, len, true);
	b->cipher->impl[b->simd->level]->xor(lane->state, lane->dst, lane->src, len);
	hash_lane(b, lane, len, false);
}

static void zero_piece(void *ctx, enum sc_level level, u8 *dst, const u8 *src,
		       size_t len)
{
	memset(dst, 0, len);
}

/* Writes or checks the tag of a job whose text is done. */
static void authenticate(const struct batch *b, struct streamcrypt_job *job,
			 struct sc_polyval *hash)
{
	const struct streamcrypt_msg *msg = &job->msg;
	u8 *tag = job->state.last;

	b->poly->finish(hash, b->simd->level, job->header, msg->aad_len, msg->len,
			tag);
	if (!b->decrypt) {
		memcpy(msg->tag, tag, msg->tag_len);
	} else if (crypto_memneq(msg->tag, tag, msg->tag_len)) {
		struct sc_cursor dst = sc_cursor_flat(msg->dst), src = dst;

		sc_walk_pieces(b->simd, &dst, &src, msg->len, 1, zero_piece, NULL);
		job->status = -EBADMSG;
	}
	sc_wipe(&job->header);
	sc_wipe(&job->hash);
}

/* Finishes a lane's job, of which @left bytes remain: less than a round. */
static void retire(struct batch *b, const struct sc_lane *lane, size_t left)
{
	sc_simd_spend(b->simd, SC_LANE_ROUND);
	if (left)
		run_singly(b, lane, left);
	if (b->poly)
		authenticate(b, job_in(lane), lane->hash);
	sc_wipe(lane->state);
}

static void refill(struct batch *b)
{
	while (b->busy < b->widest_text->width && b->next < b->end) {
		struct sc_lane *lane = &b->lanes[b->busy];
		struct streamcrypt_job *job = b->next;

		if (job == b->ready)
			prepare(b);
		b->next++;
		if (job->status)
			continue;

		set_lane(b, lane, job);
		if (job->msg.len < SC_LANE_ROUND)
			retire(b, lane, job->msg.len);
		else
			b->left[b->busy++] = job->msg.len;
	}
}

static void run_lanes(struct batch *b, size_t len)
{
	const struct sc_lanes_impl *impl = fit(b->widest_text, b->simd->level,
					       b->lanes, b->busy);

	if (!impl) {
		for (unsigned int i = 0; i < b->busy; i++)
			run_singly(b, &b->lanes[i], len);
	} else if (b->poly && impl->xor_hash) {
		impl->xor_hash(b->lanes, len, b->decrypt);
	} else {
		for (unsigned int i = 0; i < b->busy; i++)
			hash_lane(b, &b->lanes[i], len, true);
		impl->xor(b->lanes, len);
		for (unsigned int i = 0; i < b->busy; i++)
			hash_lane(b, &b->lanes[i], len, false);
	}
}

/* Runs the busy lanes until one ends or the section must. */
static void advance(struct batch *b)
{
	/* Lanes come cheap: a section's time holds twice its usual bytes. */
	unsigned int sharers = max(b->busy, 2U);
	size_t len = 2 * SC_PIECE / sharers;

	for (unsigned int i = 0; i < b->busy; i++)
		len = min(len, b->left[i]);
	len = round_down(len, SC_LANE_ROUND);
	sc_simd_spend(b->simd, len * sharers / 2);
	run_lanes(b, len);

	for (unsigned int i = b->busy; i--;) {
		struct sc_lane *lane = &b->lanes[i];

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
	b.widest_text = b.widest;
	/* Hashing in the lanes gains more than having more of them. */
	if (b.poly && b.widest->narrower && b.widest->narrower->xor_hash)
		b.widest_text = b.widest->narrower;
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
	const struct sc_lanes_impl *lanes = cipher->impl[alg->level]->lanes;
	size_t failed = 0;

	if (count > 1 && lanes &&
	    (!aead || (sc_stream_mode(alg)->poly && !lanes->bare_only))) {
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
