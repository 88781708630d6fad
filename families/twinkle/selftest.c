// SPDX-License-Identifier: GPL-2.0-only
/*
 * The test that a Twinkle driver passes before use. The known answers are too
 * short to reach the code that computes many states at once. So that code is
 * compared with the generic C, which has passed its own test by then.
 */
#include <linux/slab.h>
#include <linux/unaligned.h>

#include "families/twinkle/twinkle.h"

#define LINES	TWINKLE_MAX_WIDE_BLOCKS

struct trial {
	struct twinkle_ae_key key;
	u64 versions[LINES];
	u8 tags[LINES * TWINKLE_MAX_TAG_SIZE];
	u8 text[LINES * TWINKLE_BLOCK_SIZE];
};

/* Seals many lines at one level and opens them at another. The tags match only if both agree. */
static bool batch_passes(struct trial *t, u64 address, enum sc_level seal, enum sc_level open)
{
	t->key.prf.level = seal;
	twinkle_seal_lines(&t->key, t->text, t->tags, t->text, address, t->versions, LINES);
	t->key.prf.level = open;
	return !twinkle_open_lines(&t->key, t->text, t->tags, t->text, address, t->versions,
				   LINES, NULL);
}

static bool ae_passes(struct trial *t, const struct sc_vector *v)
{
	u64 address = get_unaligned_le64(v->iv), version = get_unaligned_le64(v->iv + 8);
	enum sc_level level = t->key.prf.level;

	twinkle_seal_lines(&t->key, t->text, t->tags, v->plaintext, address, &version, 1);
	if (memcmp(t->text, v->ciphertext, v->ciphertext_len) ||
	    memcmp(t->tags, v->tag, v->tag_len) ||
	    twinkle_open_lines(&t->key, t->text, t->tags, t->text, address, &version, 1, NULL) ||
	    memcmp(t->text, v->plaintext, v->plaintext_len))
		return false;

	/* Lines of zeros would hash to zero, even in code that did nothing. */
	for (size_t i = 0; i < sizeof(t->text); i++)
		t->text[i] = v->ciphertext[i % (v->ciphertext_len - 1)];
	return level == SC_GENERIC || (batch_passes(t, address, level, SC_GENERIC) &&
				       batch_passes(t, address, SC_GENERIC, level));
}

static bool pa_passes(struct trial *t, const struct sc_vector *v)
{
	return twinkle_pa_tag(&t->key.prf, get_unaligned_le64(v->plaintext),
			      get_unaligned_le64(v->plaintext + 8)) == get_unaligned_le32(v->tag);
}

static bool ctr_passes(struct trial *t, const struct sc_vector *v)
{
	size_t len = min(v->plaintext_len, sizeof(t->text));
	struct twinkle_key *key = &t->key.prf;

	twinkle_ctr_crypt(key, t->text, v->plaintext, len, v->iv, 0);
	if (memcmp(t->text, v->ciphertext, len))
		return false;

	memset(t->text, 0, len);
	twinkle_ctr_crypt(key, t->text, t->text, sizeof(t->text), v->iv, 0);
	key->level = SC_GENERIC;
	twinkle_ctr_crypt(key, t->text, t->text, sizeof(t->text), v->iv, 0);
	return !memchr_inv(t->text, 0, sizeof(t->text));
}

int twinkle_selftest(const struct streamcrypt_alg *alg)
{
	struct trial *t = kvzalloc(sizeof(*t), GFP_KERNEL);
	enum sc_type type = alg->mode->type;
	bool passed;

	if (!t)
		return -ENOMEM;
	twinkle_expand_key(&t->key, alg, alg->kat->key);
	passed = type == SC_AEAD ? ae_passes(t, alg->kat) :
		 type == SC_SHASH ? pa_passes(t, alg->kat) : ctr_passes(t, alg->kat);
	kvfree(t);
	return passed ? 0 : -EBADMSG;
}
