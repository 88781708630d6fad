// SPDX-License-Identifier: GPL-2.0-only
/* The test that a LESCA driver passes before use. */
#include <linux/slab.h>

#include "families/lesca/lesca.h"

/* Returns 0 if @src comes out in @dst as @answer. */
static int check(const struct streamcrypt_alg *alg, u8 *dst, const u8 *src, const u8 *answer)
{
	const struct sc_vector *v = alg->kat;
	struct lesca_state state;
	int err = lesca_start(&state, v->key, v->key_len, v->iv);

	if (err)
		return err;
	lesca_walk(&state, alg->level, true, sc_cursor_flat(dst), sc_cursor_flat(src),
		   v->plaintext_len);
	return memcmp(dst, answer, v->plaintext_len) ? -EBADMSG : 0;
}

int lesca_selftest(const struct streamcrypt_alg *alg)
{
	const struct sc_vector *v = alg->kat;
	u8 *text = kzalloc(v->plaintext_len, GFP_KERNEL);
	int err;

	if (!text)
		return -ENOMEM;
	err = check(alg, text, v->plaintext, v->ciphertext) ?:
	      check(alg, text, text, v->plaintext);
	kfree(text);
	return err;
}
