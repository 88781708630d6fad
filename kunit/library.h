/* SPDX-License-Identifier: GPL-2.0-only */
/* Runs a case for each of the library's algorithms, pinned to each level in turn. */
#ifndef _SC_KUNIT_LIBRARY_H
#define _SC_KUNIT_LIBRARY_H

#include <streamcrypt/lol.h>
#include <streamcrypt/snow.h>

#include "kunit/template.h"

#define POISON	0xa5

static const struct streamcrypt_alg *const library_algs[] = {
	&streamcrypt_lolmini, &streamcrypt_lolmini_gcm, &streamcrypt_lolmini_nmh,
	&streamcrypt_loldouble, &streamcrypt_loldouble_gcm, &streamcrypt_loldouble_nmh,
	&streamcrypt_loldouble_gcm_iv16,
	&streamcrypt_loldouble_x4, &streamcrypt_loldouble_x4_gcm,
	&streamcrypt_snowv, &streamcrypt_snowv_gcm, &streamcrypt_snowv_nmh,
	&streamcrypt_snowvi, &streamcrypt_snowvi_gcm, &streamcrypt_snowvi_nmh,
	&streamcrypt_snow5g, &streamcrypt_snow5g_nca4, &streamcrypt_snow5g_nia4,
};

/* A case's parameter: copies of library_algs[@index], at one level and in C */
struct subject {
	struct streamcrypt_alg alg, generic;
	size_t index;
};

static inline bool is_aead(const struct streamcrypt_alg *alg)
{
	return alg->kat->tag_len;
}

static inline bool is_3gpp(const struct streamcrypt_alg *alg)
{
	return strstarts(alg->name, "snow5g_");
}

static inline bool has_text(const struct streamcrypt_alg *alg)
{
	return strcmp(alg->name, "snow5g_nia4");
}

/* The drivers' suites report the levels that are passed over here. */
static inline bool level_runs(enum sc_level level)
{
	return (level == SC_GENERIC || SC_TEST_AES_LEVELS & BIT(level)) &&
	       !sc_test_cpu_lacks(level, true);
}

static inline const void *next_subject(bool first, char *desc, bool bare, bool aeads)
{
	static struct subject s;
	static unsigned int next;

	for (next = first ? 0 : next + 1; next < ARRAY_SIZE(library_algs) * SC_LEVELS; next++) {
		s.index = next / SC_LEVELS;
		s.alg = *library_algs[s.index];
		s.generic = s.alg;
		s.alg.level = next % SC_LEVELS;
		s.generic.level = SC_GENERIC;
		if (level_runs(s.alg.level) && (is_aead(&s.alg) ? aeads : bare)) {
			snprintf(desc, KUNIT_PARAM_DESC_SIZE, "%s-%s", s.alg.name,
				 sc_level_name(s.alg.level));
			return &s;
		}
	}
	return NULL;
}

static inline const void *every_alg(SC_TEST_GENERATOR_ARGS)
{
	return next_subject(!prev, desc, true, true);
}

/* Those that streamcrypt_init() takes; lol_x4_kunit.c sees it refuse the other. */
static inline const void *bare_algs(SC_TEST_GENERATOR_ARGS)
{
	const struct subject *s = next_subject(!prev, desc, true, false);

	while (s && library_algs[s->index] == &streamcrypt_loldouble_x4)
		s = next_subject(false, desc, true, false);
	return s;
}

static inline const void *aead_algs(SC_TEST_GENERATOR_ARGS)
{
	return next_subject(!prev, desc, false, true);
}

/* The single call that suits @alg */
static inline int run_single(const struct streamcrypt_alg *alg,
			     const struct streamcrypt_msg *msg, bool decrypt)
{
	if (!is_aead(alg))
		return streamcrypt_encrypt(alg, msg);
	return decrypt ? streamcrypt_open(alg, msg) : streamcrypt_seal(alg, msg);
}

static inline size_t run_batch(const struct streamcrypt_alg *alg,
			       struct streamcrypt_job *jobs, size_t count, bool decrypt)
{
	if (!is_aead(alg))
		return streamcrypt_encrypt_batch(alg, jobs, count);
	return decrypt ? streamcrypt_open_batch(alg, jobs, count) :
			 streamcrypt_seal_batch(alg, jobs, count);
}

static inline void *zalloc(struct kunit *test, size_t size)
{
	void *memory = kunit_kzalloc(test, size, GFP_KERNEL);

	KUNIT_ASSERT_NOT_NULL(test, memory);
	return memory;
}

/* A vector's inputs, with the text and then the tag going to @out */
static inline struct streamcrypt_msg vector_msg(const struct sc_vector *v, u8 *out)
{
	return (struct streamcrypt_msg){
		.key = v->key, .key_len = v->key_len, .iv = v->iv, .iv_len = v->iv_len,
		.aad = v->aad, .aad_len = v->aad_len,
		.dst = out, .src = v->plaintext, .len = v->plaintext_len,
		.tag = out + v->plaintext_len, .tag_len = v->tag_len,
	};
}

/* The same, into poison that goes on past the tag */
static inline struct streamcrypt_msg known_msg(struct kunit *test, const struct sc_vector *v)
{
	size_t size = v->plaintext_len + 2 * STREAMCRYPT_TAG_SIZE;

	return vector_msg(v, memset(zalloc(test, size), POISON, size));
}

#endif
