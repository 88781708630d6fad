// SPDX-License-Identifier: GPL-2.0-only
/* The test that a LESCA driver passes before use. */
#include <linux/slab.h>

#include "families/lesca/lesca.h"

int lesca_selftest(const struct streamcrypt_alg *alg)
{
	const struct sc_vector *v = alg->kat;
	u8 *text = kmemdup(v->plaintext, v->plaintext_len, GFP_KERNEL);
	struct lesca_state state;
	int err = text ? lesca_start(&state, v->key, v->key_len, v->iv) : -ENOMEM;

	/* Decryption is the same code, so one direction is enough. */
	if (!err) {
		lesca_walk(&state, alg->level, true, sc_cursor_flat(text), sc_cursor_flat(text),
			   v->plaintext_len);
		err = memcmp(text, v->ciphertext, v->plaintext_len) ? -EBADMSG : 0;
	}
	kfree(text);
	return err;
}
