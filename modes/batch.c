// SPDX-License-Identifier: GPL-2.0-only
/*
 * Batches: independent messages side by side in the lanes of wide registers.
 *
 * Jobs are initialised a registerful at a time, just ahead of need. A lane whose
 * message has no whole round left takes the next job at once; the remainder of
 * the old one, like its AAD and tag, is done by the single-message code.
 */
#include "modes/gcm.h"
#include "modes/stream.h"
#include "generic/block.h"

static_assert(sizeof_field(struct streamcrypt_job, header) == SC_MAX_HEADER);
static_assert(sizeof_field(struct streamcrypt_job, hash) == sizeof(struct sc_polyval));

/*
 * Every lane pauses while one is refilled. For a job under this many bytes that
 * costs more than running it singly.
 */
#define SHORT		(3 * SC_LANE_ROUND)

#define REGISTER_LANES	4	/* in the widest register of any CPU */

/**
 * struct batch - the scheduler's state
 * @cipher: the cipher
 * @poly: how the mode hashes; NULL for a bare cipher
 * @widest: the code for initialisation, and for jobs that are alike
 * @widest_text: the code for other text
 * @simd: the call's sections
 * @decrypt: whether an AEAD is opening
 * @next: the first job that has not had a lane
 * @ready: the first job that has no state yet
 * @end: the end of the jobs
 * @busy: how many of @lanes, from the first, have a job
 * @lanes: where each of those jobs has come to
 * @left: the bytes that each has still to do
 */
struct batch {
	const struct sc_stream_cipher *cipher;
	const struct sc_poly_mode *poly;
	const struct sc_lanes_impl *widest;
	const struct sc_lanes_impl *widest_text;
	struct sc_simd *simd;
	bool decrypt;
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

	for (; b->ready < b->end && count < b->widest->width; b->ready++) {
		if (b->ready->status)
			continue;
		set_lane(b, &lanes[count], b->ready);
		count++;
	}
	if (!count)
		return;

	level = sc_simd_spend(b->simd, count * SC_LANE_ROUND);
	impl = fit(b->widest, level, lanes, count);
	if (impl) {
		impl->init(lanes);
	} else {
		for (unsigned int i = 0; i < count; i++)
			b->cipher->impl[level]->init(lanes[i].state, lanes[i].key,
						     lanes[i].iv, lanes[i].iv_tail);
	}
	if (!b->poly)
		return;

	/* Phase by phase, so that the CPU overlaps one job's waits with the next. */
	for (unsigned int i = 0; i < count; i++)
		b->cipher->impl[level]->xor(lanes[i].state, job_in(&lanes[i])->header,
					    sc_zeros, b->poly->header_len);
	for (unsigned int i = 0; i < count; i++) {
		struct streamcrypt_job *job = job_in(&lanes[i]);

		b->poly->init(lanes[i].hash, job->header, job->msg.aad_len,
			      job->msg.len);
	}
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

/* The lanes keep the key's powers in registers, so there are often none to wipe. */
static void wipe_hash(struct sc_polyval *hash, bool had_powers)
{
	if (had_powers || hash->npowers > 1) {
		sc_wipe(hash);
		return;
	}
	sc_wipe(&hash->powers[SC_POLYVAL_MAX_POWERS - 1]);
	sc_wipe(&hash->acc);
	hash->npowers = 0;
	hash->ghash = 0;
}

/* Writes or checks the tag of a job whose text is done. */
static void authenticate(const struct batch *b, struct streamcrypt_job *job,
			 struct sc_polyval *hash)
{
	const struct streamcrypt_msg *msg = &job->msg;
	/* NCA4 ends with a new key, and forgets the old one's powers. */
	bool had_powers = hash->npowers > 1;
	u8 *tag = job->state.last;

	b->poly->finish(hash, b->simd->level, job->header, tag);
	if (!b->decrypt && msg->tag_len == STREAMCRYPT_TAG_SIZE) {
		sc_store(msg->tag, sc_load(tag));
	} else if (!b->decrypt) {
		memcpy(msg->tag, tag, msg->tag_len);
	} else if (crypto_memneq(msg->tag, tag, msg->tag_len)) {
		struct sc_cursor dst = sc_cursor_flat(msg->dst), src = dst;

		sc_walk_pieces(b->simd, &dst, &src, msg->len, 1, zero_piece, NULL);
		job->status = -EBADMSG;
	}
	sc_wipe(&job->header);
	wipe_hash(hash, had_powers);
}

/*
 * Finishes the jobs of @count lanes, each with less than SHORT left. Phase by
 * phase, since a load of bytes that a masked store has just written must wait.
 */
static void retire(struct batch *b, unsigned int first, unsigned int count)
{
	const struct sc_lane *lanes = b->lanes + first;
	const size_t *left = b->left + first;
	enum sc_level level = sc_simd_spend(b->simd, count * SC_LANE_ROUND);

	for (unsigned int i = 0; i < count; i++) {
		if (!left[i])
			continue;
		hash_lane(b, &lanes[i], left[i], true);
		b->cipher->impl[level]->xor(lanes[i].state, lanes[i].dst,
					    lanes[i].src, left[i]);
	}
	for (unsigned int i = 0; i < count; i++)
		if (left[i])
			hash_lane(b, &lanes[i], left[i], false);
	for (unsigned int i = 0; i < count; i++) {
		if (b->poly)
			authenticate(b, job_in(&lanes[i]), lanes[i].hash);
		sc_wipe(lanes[i].state);
	}
}

/* A short job is given a lane only beside others as short, which end with it. */
static bool deserves_lane(const struct batch *b, size_t len)
{
	size_t neighbour = b->busy ? b->left[b->busy - 1] :
			   b->next < b->end ? b->next->msg.len : 0;

	return len >= (neighbour < SHORT ? SC_LANE_ROUND : SHORT);
}

/* Lanes take about as long as a lone message, a register of them at a time. */
static unsigned int registers(unsigned int lanes)
{
	return DIV_ROUND_UP(lanes, REGISTER_LANES);
}

/*
 * Runs the next jobs from start to end, if they fill the lanes and are alike, as
 * sectors are. No lane may be busy, and no job prepared.
 */
static bool run_alike(struct batch *b)
{
	const struct sc_lanes_impl *impl = b->widest;
	size_t len = b->next->msg.len;

	if (b->poly || !len || len > SC_PIECE || len % SC_LANE_ROUND)
		return false;
	/* The states never leave the registers, so one section must do it all. */
	while (impl && (impl->width > b->end - b->next ||
			len * registers(impl->width) > SC_PIECE))
		impl = impl->narrower;
	if (!impl || !impl->whole)
		return false;
	for (unsigned int i = 0; i < impl->width; i++) {
		if (b->next[i].status || b->next[i].msg.len != len)
			return false;
		set_lane(b, &b->lanes[i], &b->next[i]);
	}
	if (sc_simd_spend(b->simd, len * registers(impl->width)) == SC_GENERIC)
		return false;
	impl->whole(b->lanes, len);
	b->next += impl->width;
	b->ready = b->next;
	return true;
}

/* Gives idle lanes the next jobs, and finishes on the way those that deserve none. */
static void refill(struct batch *b)
{
	while (b->busy < b->widest_text->width && b->next < b->end) {
		struct sc_lane *lane = &b->lanes[b->busy];
		struct streamcrypt_job *job = b->next;

		if (job == b->ready) {
			if (!b->busy && run_alike(b))
				continue;
			prepare(b);
		}
		b->next++;
		if (job->status)
			continue;

		set_lane(b, lane, job);
		b->left[b->busy] = job->msg.len;
		if (deserves_lane(b, job->msg.len))
			b->busy++;
		else
			retire(b, b->busy, 1);
	}
}

/* Does the next @len bytes, whole rounds, of every busy lane. */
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
	size_t len = SC_PIECE / registers(b->busy);
	unsigned int was_busy = b->busy;

	for (unsigned int i = 0; i < b->busy; i++)
		len = min(len, b->left[i]);
	len = round_down(len, SC_LANE_ROUND);
	sc_simd_spend(b->simd, len * registers(b->busy));
	run_lanes(b, len);

	for (unsigned int i = 0; i < b->busy; i++) {
		b->lanes[i].dst += len;
		b->lanes[i].src += len;
		b->left[i] -= len;
	}

	/* Move finished lanes to the end, so that the busy ones stay together. */
	for (unsigned int i = b->busy; i--;) {
		if (b->left[i] >= SC_LANE_ROUND)
			continue;
		b->busy--;
		if (i == b->busy)
			continue;
		swap(b->lanes[i], b->lanes[b->busy]);
		swap(b->left[i], b->left[b->busy]);
	}
	retire(b, b->busy, was_busy - b->busy);
}

/* Even a cipher that runs one message without 512-bit registers has lanes in them. */
static const struct sc_lanes_impl *lanes_of(const struct streamcrypt_alg *alg)
{
	const struct sc_stream_cipher *cipher = alg->cipher;

	if (alg->level == SC_AVX512 && alg->avoid_zmm)
		return alg->passed & BIT(SC_AVX2) ? cipher->impl[SC_AVX2]->lanes : NULL;
	return cipher->impl[alg->level]->lanes;
}

static noinline_for_stack void schedule_jobs(const struct streamcrypt_alg *alg,
					     struct streamcrypt_job *jobs,
					     size_t count, bool decrypt,
					     struct sc_simd *simd)
{
	struct batch b __uninitialized;

	b.cipher = alg->cipher;
	b.poly = sc_stream_mode(alg)->poly;
	b.widest = lanes_of(alg);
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
	const struct sc_lanes_impl *lanes = lanes_of(alg);
	size_t failed = 0;

	if (count > 1 && lanes &&
	    (!aead || (sc_stream_mode(alg)->poly && !lanes->bare_only))) {
		struct sc_simd simd __uninitialized;

		for (size_t i = 0; i < count; i++)
			jobs[i].status = sc_msg_check(alg, &jobs[i].msg, aead);
		sc_simd_begin(&simd, alg->level, false);
		schedule_jobs(alg, jobs, count, decrypt, &simd);
		sc_simd_end(&simd);
	} else {
		for (size_t i = 0; i < count; i++)
			jobs[i].status = sc_flat_run(alg, &jobs[i].msg, aead, decrypt);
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
