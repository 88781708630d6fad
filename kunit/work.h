/* SPDX-License-Identifier: GPL-2.0-only */
/* Counts a request's work, in all and in each SIMD section. The includer says what work is. */
#ifndef _SC_KUNIT_WORK_H
#define _SC_KUNIT_WORK_H

#include <linux/scatterlist.h>

#include "kunit/template.h"
#include "modes/simd.h"

#define WORK_BYTES	(2 * SC_PIECE)

static struct tally {
	unsigned int sections, total, in_section, most_in_section;
} tally;

static bool note_section(void)
{
	tally.sections++;
	tally.in_section = 0;
	return false;
}

static inline void note_work(unsigned int amount)
{
	tally.total += amount;
	tally.in_section += amount;
	tally.most_in_section = max(tally.most_in_section, tally.in_section);
}

static inline void start_tally(void)
{
	tally = (struct tally){};
	WRITE_ONCE(sc_simd_veto, note_section);
}

static inline void stop_tally(void)
{
	WRITE_ONCE(sc_simd_veto, NULL);
}

/* Encrypts or decrypts @len zeros into @text, in segments of @cut bytes. */
static inline int tally_once(struct crypto_sync_skcipher *tfm, u8 *text, unsigned int len,
			     unsigned int cut, bool decrypt)
{
	SYNC_SKCIPHER_REQUEST_ON_STACK(req, tfm);
	unsigned int count = DIV_ROUND_UP(len, cut);
	struct scatterlist *sg = kvmalloc_array(count, sizeof(*sg), GFP_KERNEL);
	u8 iv[32] = {};
	int err;

	if (!sg)
		return -ENOMEM;
	memset(text, 0, len);
	sg_init_table(sg, count);
	for (unsigned int i = 0; i < count; i++)
		sg_set_buf(&sg[i], text + i * cut, min(cut, len - i * cut));
	skcipher_request_set_sync_tfm(req, tfm);
	skcipher_request_set_callback(req, 0, NULL, NULL);
	skcipher_request_set_crypt(req, sg, sg, len, iv);
	start_tally();
	err = decrypt ? crypto_skcipher_decrypt(req) : crypto_skcipher_encrypt(req);
	stop_tally();
	kvfree(sg);
	return err;
}

/*
 * Leaves in tally the work of one request to the driver @stem at @level, and
 * checks its output against that of a flat one. Never aborts the test, since the
 * caller has a table of code to put back.
 */
static inline void tally_request(struct kunit *test, const char *stem, enum sc_level level,
				 unsigned int key_len, unsigned int len, unsigned int cut,
				 bool decrypt)
{
	u8 *flat = kzalloc(len, GFP_KERNEL), *text = kmalloc(len, GFP_KERNEL);
	struct crypto_sync_skcipher *tfm;
	char driver[64];
	int err;

	snprintf(driver, sizeof(driver), "%s-%s", stem, sc_level_name(level));
	tfm = crypto_alloc_sync_skcipher(driver, 0, 0);
	err = flat && text ? PTR_ERR_OR_ZERO(tfm) : -ENOMEM;
	err = err ?: crypto_sync_skcipher_setkey(tfm, flat, key_len) ?:
	      tally_once(tfm, flat, len, len, decrypt) ?: tally_once(tfm, text, len, cut, decrypt);
	KUNIT_EXPECT_TRUE_MSG(test, !err && !memcmp(flat, text, len),
			      "%s in segments of %u: error %d", driver, cut, err);
	/* Stepping to a segment is work too: some tens of nanoseconds. */
	if (level != SC_GENERIC)
		KUNIT_EXPECT_GE_MSG(test, tally.sections, len / cut / 512,
				    "%s in segments of %u", driver, cut);
	if (!IS_ERR(tfm))
		crypto_free_sync_skcipher(tfm);
	kfree(text);
	kfree(flat);
}

#endif
