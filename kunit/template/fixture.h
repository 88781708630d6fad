/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * What the template's cases share: a driver, a message, and ways to lay it out.
 *
 * checkpatch-ignore: EXPORT_SYMBOL
 */
#ifndef _SC_KUNIT_FIXTURE_H
#define _SC_KUNIT_FIXTURE_H

#include <linux/hrtimer.h>
#include <linux/scatterlist.h>
#include <linux/sizes.h>

#include "kunit/template.h"

#define MAX_KEY		320
#define MAX_IV		32
#define MAX_TAG		16
#define MAX_MESSAGE	(SZ_16K + SZ_8K)
#define MAX_SEGMENTS	16
#define POISON		0xa5

#define DEFINE_CASE(name)						\
	static void name(struct fixture *f);				\
	void sc_test_##name(struct kunit *test)				\
	{								\
		name(sc_fixture(test));					\
	}								\
	EXPORT_SYMBOL_GPL(sc_test_##name);				\
	static void name(struct fixture *f)

/* An skcipher or an AEAD; the other is NULL. */
struct transform {
	struct crypto_skcipher *skcipher;
	struct crypto_aead *aead;
	struct crypto_tfm *base;
};

struct call {
	struct scatterlist *src, *dst;
	unsigned int aad_len, crypt_len;
	u8 *iv;
	bool decrypt, may_sleep;
};

/* A request for an skcipher or for an AEAD; the other is NULL. */
struct any_request {
	struct skcipher_request *skcipher;
	struct aead_request *aead;
	bool decrypt;
};

/* @plain is the AAD and the text. @sealed is the AAD, the text and the tag. */
struct message {
	unsigned int key_len, aad_len, len, tag_len;
	u8 key[MAX_KEY], iv[MAX_IV];
	u8 *plain, *sealed;
};

/**
 * struct buffer - a scatterlist, and what the memory around it should hold
 * @memory: room for the segments, with poison between them
 * @pages: the first of its pages
 * @guarded: a page between unmapped ones, or NULL
 * @start: the part of either that is in use
 * @used: its length
 * @image: what it should hold
 * @sg: the segments
 */
struct buffer {
	u8 *memory, *guarded, *start;
	struct page *pages;
	size_t used;
	u8 *image;
	struct scatterlist sg[MAX_SEGMENTS];
};

enum placing {
	FLAT,
	RANDOM,
	CUT,		/* as &struct plan's cuts say */
	AFTER_HOLE,	/* the page before is unmapped */
	BEFORE_HOLE,	/* the page after is unmapped */
};

/**
 * struct plan - how to put a message through a driver
 * @placing: the layout of the buffers
 * @cuts: for CUT, the segments' lengths and then 0; one more takes the rest
 * @decrypt: the direction
 * @in_place: whether the destination is the source
 * @may_sleep: the request's flag
 * @error: what it should return
 */
struct plan {
	enum placing placing;
	const unsigned int *cuts;
	bool decrypt, in_place, may_sleep;
	int error;
};

struct fixture {
	struct kunit *test;
	const struct sc_test_alg *alg;
	enum sc_level level;
	char name[CRYPTO_MAX_ALG_NAME];
	struct transform tfm, generic, spare;
	struct rnd_state rng;
	struct message msg;
	struct buffer src, dst;
	u8 *guarded;	/* for keys and IVs */
	u8 iv[MAX_IV + 16];
};

static inline unsigned int range_step(const struct sc_test_range *range)
{
	return range->step ?: 1;
}

static inline bool range_has(const struct sc_test_range *range, unsigned int size)
{
	return size >= range->min && size <= range->max &&
	       !((size - range->min) % range_step(range));
}

/* The greatest size that is at most @size, or else the least of all */
static inline unsigned int range_fit(const struct sc_test_range *range,
				     unsigned int size)
{
	size = clamp(size, range->min, range->max);
	return size - (size - range->min) % range_step(range);
}

static inline unsigned int upto(struct fixture *f, unsigned int max)
{
	return sc_test_upto(&f->rng, max);
}

static inline unsigned int trials(struct fixture *f, unsigned int native)
{
	return sc_test_trials(native / (f->alg->cost ?: 1));
}

/* machine.c */
void sc_driver_name(char *name, const struct sc_test_alg *alg, enum sc_level level);
unsigned int sc_sweep_next(const struct fixture *f, unsigned int size,
			   const struct sc_test_range *range);

/* contexts.c */
void sc_timer_setup(struct hrtimer *timer, enum hrtimer_restart (*fn)(struct hrtimer *timer),
		    enum hrtimer_mode mode);

/* transform.c */
int sc_transform_alloc(struct transform *tfm, const struct sc_test_alg *alg,
		       const char *name);
void sc_transform_free(struct transform *tfm);
int sc_transform_setkey(struct transform *tfm, const u8 *key, unsigned int len);
int sc_request_alloc(struct any_request *req, struct transform *tfm);
void sc_request_free(struct any_request *req);
void sc_request_set(struct any_request *req, const struct call *call);
int sc_request_run(struct any_request *req);
int sc_transform_call(struct transform *tfm, const struct call *call);

/* buffer.c */
int sc_buffers_alloc(struct fixture *f);
void sc_buffers_free(struct fixture *f);
bool sc_buffers_can_guard(struct fixture *f);
void sc_buffer_lay_out(struct fixture *f, struct buffer *buf,
		       const struct plan *plan, size_t len, bool written);
u8 *sc_buffer_address(const struct buffer *buf, const struct scatterlist *sg);
void sc_buffer_fill(struct buffer *buf, const u8 *data, size_t len);
void sc_buffer_expect(struct buffer *buf, size_t offset, const u8 *data, size_t len);

/* fixture.c */
struct fixture *sc_fixture(struct kunit *test);
void sc_use_key(struct fixture *f, struct transform *tfm);
void sc_new_key(struct fixture *f);
void sc_seal_message(struct fixture *f);
void sc_new_message(struct fixture *f, unsigned int aad_len, unsigned int len);
void sc_check(struct fixture *f, struct plan plan);
void sc_check_both_ways(struct fixture *f, struct plan plan);
void sc_check_all_ways(struct fixture *f, struct plan plan);

#endif
