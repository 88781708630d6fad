// SPDX-License-Identifier: GPL-2.0-only
/*
 * modes/: each algorithm of the glue files' tables, over scatterlists, in batches
 * and as a stream. The reference is always one plain call of the generic code.
 */
#include <stdio.h>

#include "families/snow/snow.h"
#include "modes.h"
#include "modes/hbsh.h"

#define MAX_SEGMENTS	24
#define MAX_JOBS	(2 * SC_BATCH_WIDTH + 4)

static struct trial *running;

static bool forbid_section(void)
{
	return trial_level(running) == SC_GENERIC;
}

/* A copy of the algorithm at this run's level, whose sections are now and then refused */
struct streamcrypt_alg at_level(struct trial *t, const void *arg)
{
	struct streamcrypt_alg alg = *(const struct streamcrypt_alg *)arg;

	trial_choose_build(t);
	alg.level = t->role == ROLE_REFERENCE ? SC_GENERIC : t->level;
	running = t;
	sc_simd_veto = forbid_section;
	return alg;
}

static bool is_aead(const struct streamcrypt_alg *alg)
{
	return alg->mode->type == SC_AEAD;
}

bool is_hbsh(const struct streamcrypt_alg *alg)
{
	return alg->mode == &sc_hbsh.mode;
}

size_t any_length(struct trial *t, size_t max)
{
	return trial_below(t, 12) ? trial_length(t, 1, max) : 0;
}

/* A valid message of secrets, of about these lengths. It has no destination yet. */
struct streamcrypt_msg new_message(struct trial *t, const struct streamcrypt_alg *alg,
				   size_t aad_len, size_t len)
{
	const struct sc_stream_mode *mode = sc_stream_mode(alg);
	const struct sc_stream_cipher *cipher = alg->cipher;
	struct streamcrypt_msg msg = {
		.key_len = STREAMCRYPT_KEY_SIZE,
		.iv_len = cipher->iv_len,
		.aad_len = min_t(u64, aad_len, mode->max_aad),
		.len = min_t(u64, len, mode->max_len),
	};

	if (is_aead(alg))
		msg.tag_len = mode->min_tag +
			      trial_below(t, STREAMCRYPT_TAG_SIZE - mode->min_tag + 1);
	msg.key = trial_secret(t, msg.key_len, 1);
	msg.iv = trial_secret(t, msg.iv_len, 1);
	msg.aad = trial_secret(t, msg.aad_len, 1);
	msg.src = trial_secret(t, msg.len, 1);
	msg.tag = trial_buffer(t, msg.tag_len, 1);
	return msg;
}

static int run_flat(const struct streamcrypt_alg *alg, const struct streamcrypt_msg *msg, bool open)
{
	if (!is_aead(alg))
		return streamcrypt_encrypt(alg, msg);
	return open ? streamcrypt_open(alg, msg) : streamcrypt_seal(alg, msg);
}

/* Makes a sealed message the input for opening. Returns whether it also spoiled a bit. */
static bool turn_round(struct trial *t, struct streamcrypt_msg *msg)
{
	size_t at;

	msg->src = msg->dst;
	msg->dst = trial_destination(t, msg->dst, msg->len);
	if (trial_below(t, 3))
		return false;
	at = trial_below(t, 3) ? trial_below(t, msg->tag_len + msg->aad_len + msg->len) : 0;
	*(u8 *)(at < msg->tag_len ? &msg->tag[at] :
		at < msg->tag_len + msg->aad_len ? &msg->aad[at - msg->tag_len] :
		&msg->src[at - msg->tag_len - msg->aad_len]) ^= 1 << trial_below(t, 8);
	return true;
}

static void record(struct trial *t, const struct streamcrypt_msg *msg, int status)
{
	trial_record(t, &status, sizeof(status));
	trial_record(t, msg->dst, msg->len);
	trial_record(t, msg->tag, msg->tag_len);
}

bool is_zero(const void *p, size_t len)
{
	return !len || (!*(const u8 *)p && !memcmp(p, p + 1, len - 1));
}

/* Copies bytes to a new list. Some segments are empty or unmapped, and the last is full. */
struct scatterlist *scatter(struct trial *t, const u8 *bytes, size_t len)
{
	struct scatterlist cuts[MAX_SEGMENTS];
	size_t count = 0;

	for (size_t at = 0, n; at < len || !count; at += n) {
		n = count == MAX_SEGMENTS - 1 ? len - at : trial_segment(t, len - at);
		cuts[count++] = (struct scatterlist){
			.bytes = memcpy(trial_buffer(t, n, 1), bytes + at, n),
			.length = n,
			.unmapped = !(random64(&t->layout) % 12),
		};
	}
	return memcpy(trial_buffer(t, count * sizeof(*cuts), __alignof__(*cuts)), cuts,
		      count * sizeof(*cuts));
}

void gather(u8 *bytes, const struct scatterlist *sg, size_t len)
{
	for (size_t at = 0; at < len; at += sg++->length)
		memcpy(bytes + at, sg->bytes, sg->length);
}

/* What run_flat() does, as a request to the crypto API would have it done */
static int run_scattered(struct trial *t, const struct streamcrypt_alg *alg,
			 const struct streamcrypt_msg *msg, bool open)
{
	struct scatterlist *src = scatter(t, msg->src, msg->len);
	struct scatterlist *dst = msg->dst == msg->src ? src : scatter(t, msg->dst, msg->len);
	struct scatterlist *tag = scatter(t, msg->tag, msg->tag_len);
	struct sc_cursor at_tag = sc_cursor_sg(tag);
	struct sc_message m = {
		.aad = sc_cursor_sg(scatter(t, msg->aad, msg->aad_len)),
		.src = sc_cursor_sg(src), .dst = sc_cursor_sg(dst),
	};
	int status;

	sc_message_init(&m, alg, msg->key, msg->iv, msg->aad_len, msg->len, open);
	TIMED(t, status = sc_message_run(&m, &at_tag, msg->tag_len, true));
	gather(msg->dst, dst, msg->len);
	gather(msg->tag, tag, msg->tag_len);
	return status;
}

static int run_either_way(struct trial *t, const struct streamcrypt_alg *alg,
			  const struct streamcrypt_msg *msg, bool open)
{
	int status;

	if (t->role != ROLE_REFERENCE && random64(&t->layout) % 4)
		status = run_scattered(t, alg, msg, open);
	else
		TIMED(t, status = run_flat(alg, msg, open));
	record(t, msg, status);
	return status;
}

static void run_message(struct trial *t, const void *arg)
{
	const struct streamcrypt_alg alg = at_level(t, arg);
	size_t aad_len = any_length(t, trial_below(t, 8) ? 256 : MAX_LEN);
	struct streamcrypt_msg msg = new_message(t, &alg, aad_len, any_length(t, MAX_LEN));
	u8 *text = memcpy(trial_buffer(t, msg.len, 1), msg.src, msg.len);
	bool spoiled;
	int status;

	msg.dst = trial_destination(t, (u8 *)msg.src, msg.len);
	status = run_either_way(t, &alg, &msg, false);
	assert(!status);
	/* Opening branches on whether the tag is right, which the checks for leaks would report. */
	if (!is_aead(&alg) || t->role == ROLE_PURE)
		return;

	spoiled = turn_round(t, &msg);
	status = run_either_way(t, &alg, &msg, true);
	if (spoiled)
		assert(status == -EBADMSG && is_zero(msg.dst, msg.len));
	else
		assert(!status && !memcmp(msg.dst, text, msg.len));
}

static void run_jobs(struct trial *t, const struct streamcrypt_alg *alg,
		     struct streamcrypt_job *jobs, size_t count, bool open)
{
	const size_t public = offsetof(struct streamcrypt_job, state);
	size_t failed = 0;

	for (size_t i = 0; i < count; i++) {
		memset((u8 *)&jobs[i] + public, 0, sizeof(*jobs) - public);
		jobs[i].status = t->role == ROLE_REFERENCE ? run_flat(alg, &jobs[i].msg, open) : 1;
		failed += !!jobs[i].status;
	}
	if (t->role != ROLE_REFERENCE)
		TIMED(t, failed = (!is_aead(alg) ? streamcrypt_encrypt_batch :
				   open ? streamcrypt_open_batch :
				   streamcrypt_seal_batch)(alg, jobs, count));
	trial_record(t, &failed, sizeof(failed));
	for (size_t i = 0; i < count; i++) {
		record(t, &jobs[i].msg, jobs[i].status);
		assert(t->role == ROLE_PURE ||
		       is_zero((u8 *)&jobs[i] + public, sizeof(*jobs) - public));
	}
}

/* The scheduler treats jobs of one length apart, so most batches have runs of those. */
static void run_batch(struct trial *t, const void *arg)
{
	const struct streamcrypt_alg alg = at_level(t, arg);
	size_t count = trial_below(t, MAX_JOBS + 1), max = trial_below(t, 8) ? 1024 : SC_PIECE + 512;
	size_t variety = trial_below(t, 3), aad_len = 0, len = 0;
	struct streamcrypt_job *jobs = trial_buffer(t, count * sizeof(*jobs), __alignof__(*jobs));

	for (size_t i = 0; i < count; i++) {
		struct streamcrypt_msg *msg = &jobs[i].msg;

		if (!i || variety == 2 || (variety && !trial_below(t, 6))) {
			aad_len = any_length(t, trial_below(t, 4) ? 64 : max);
			len = any_length(t, max);
		}
		*msg = new_message(t, &alg, aad_len, len);
		msg->dst = trial_destination(t, (u8 *)msg->src, msg->len);
		/* A job that is refused writes nothing, whether or not it is in place. */
		if (variety && !trial_below(t, 16)) {
			memmove(msg->dst, msg->src, msg->len);
			msg->key_len--;
		}
	}
	run_jobs(t, &alg, jobs, count, false);
	if (!is_aead(&alg) || t->role == ROLE_PURE)
		return;
	for (size_t i = 0; i < count; i++) {
		turn_round(t, &jobs[i].msg);
		memmove(jobs[i].msg.dst, jobs[i].msg.src, jobs[i].msg.len);
	}
	run_jobs(t, &alg, jobs, count, true);
}

/* A keystream that stops at any byte, in exactly the room that its cipher declares */
static void run_stream(struct trial *t, const void *arg)
{
	const struct streamcrypt_alg alg = at_level(t, arg);
	const struct sc_code *code = sc_code_of(&alg);
	struct streamcrypt_msg msg = new_message(t, &alg, 0, trial_length(t, 1, MAX_LEN));
	void *state = trial_buffer(t, code->state_size + code->step, 8);
	struct sc_message m;
	u64 used = 0;

	msg.dst = trial_destination(t, (u8 *)msg.src, msg.len);
	if (t->role == ROLE_REFERENCE) {
		record(t, &msg, run_flat(&alg, &msg, false));
		return;
	}
	sc_message_from_msg(&m, &alg, &msg, false);
	m.p.flags = SC_START;
	while (used < msg.len) {
		int status;

		m.len = trial_segment(t, msg.len - used);
		TIMED(t, status = sc_stream_continue(&m, state, &used, false));
		assert(!status);
	}
	record(t, &msg, 0);
}

/* 3GPP's lengths in bits. The bits past the end must not count, so only the reference has 0s. */
static void run_bits(struct trial *t, const void *arg)
{
	const struct streamcrypt_alg alg = at_level(t, arg);
	size_t aad_len = any_length(t, 256);
	struct streamcrypt_msg bytes = new_message(t, &alg, aad_len, any_length(t, MAX_LEN)), bits;
	size_t spare_aad = bytes.aad_len ? trial_below(t, 8) : 0;
	size_t spare = bytes.len ? trial_below(t, 8) : 0;

	if (t->role == ROLE_REFERENCE && spare_aad)
		((u8 *)bytes.aad)[bytes.aad_len - 1] &= 0xff << spare_aad;
	if (t->role == ROLE_REFERENCE && spare)
		((u8 *)bytes.src)[bytes.len - 1] &= 0xff << spare;
	bytes.dst = trial_destination(t, (u8 *)bytes.src, bytes.len);

	for (int open = 0; open <= (is_aead(&alg) && t->role != ROLE_PURE); open++) {
		int status;

		bits = bytes;
		bits.aad_len = 8 * bytes.aad_len - spare_aad;
		bits.len = 8 * bytes.len - spare;
		TIMED(t, status = sc_flat_run_bits(&alg, &bits, is_aead(&alg), open));
		assert(!status);
		record(t, &bytes, status);
		bytes.src = bytes.dst;
	}
}

bool exists_at(enum sc_level level, const void *alg)
{
	return sc_code_of(alg)->crypt[level];
}

void add_for_algorithm(const struct streamcrypt_alg *alg, const char *way,
		       void (*run)(struct trial *t, const void *alg), unsigned int cost,
		       enum leak leak)
{
	static struct contract contracts[192];
	static char names[ARRAY_SIZE(contracts)][48];
	static size_t count;

	assert(count < ARRAY_SIZE(contracts));
	snprintf(names[count], sizeof(*names), "%s_%s", is_hbsh(alg) ? "hbsh" : alg->name, way);
	contracts[count] = (struct contract){ names[count], exists_at, run, alg, true, leak, cost };
	add_contracts(&contracts[count++], 1);
}

static void __attribute__((constructor)) add_modes(void)
{
	for (const struct streamcrypt_alg **alg = algorithms; *alg; alg++) {
		if (is_hbsh(*alg))
			continue;
		add_for_algorithm(*alg, "message", run_message, 4, LEAK_NONE);
		add_for_algorithm(*alg, "batch", run_batch, 10, LEAK_NONE);
		if (!is_aead(*alg))
			add_for_algorithm(*alg, "stream", run_stream, 4, LEAK_NONE);
		if (!strncmp((*alg)->name, "snow5g", 6))
			add_for_algorithm(*alg, "bits", run_bits, 4, LEAK_NONE);
	}
}
