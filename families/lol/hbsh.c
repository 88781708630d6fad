// SPDX-License-Identifier: GPL-2.0-only
/* The calls of <streamcrypt/hbsh.h>, which documents them. */
#include "families/lol/lol.h"

static_assert(sizeof(struct sc_hbsh_key) <= sizeof(struct streamcrypt_hbsh_key));

int streamcrypt_hbsh_setkey(struct streamcrypt_hbsh_key *key, const u8 *raw,
			    size_t raw_len)
{
	int err = raw_len == STREAMCRYPT_KEY_SIZE ? sc_alg_check(&lol_hbsh) : -EINVAL;

	/* A key that was in use must not go on working. */
	if (err)
		streamcrypt_hbsh_wipe(key);
	else
		sc_hbsh_setkey((struct sc_hbsh_key *)key, &lol_hbsh, raw);
	return err;
}
EXPORT_SYMBOL_GPL(streamcrypt_hbsh_setkey);

static int crypt_flat(const struct streamcrypt_hbsh_key *opaque, u8 *dst,
		      const u8 *src, size_t len, const u8 *tweak, bool decrypt)
{
	const struct sc_hbsh_key *key = (const struct sc_hbsh_key *)opaque;
	struct sc_message m __uninitialized;

	if (key->alg != &lol_hbsh || sc_overlap_in_part(dst, src, len))
		return -EINVAL;
	m.src = sc_cursor_flat(src);
	m.dst = sc_cursor_flat(dst);
	return sc_hbsh_run(key, &m, len, tweak, decrypt, false);
}

int streamcrypt_hbsh_encrypt(const struct streamcrypt_hbsh_key *key, u8 *dst,
			     const u8 *src, size_t len, const u8 *tweak)
{
	return crypt_flat(key, dst, src, len, tweak, false);
}
EXPORT_SYMBOL_GPL(streamcrypt_hbsh_encrypt);

int streamcrypt_hbsh_decrypt(const struct streamcrypt_hbsh_key *key, u8 *dst,
			     const u8 *src, size_t len, const u8 *tweak)
{
	return crypt_flat(key, dst, src, len, tweak, true);
}
EXPORT_SYMBOL_GPL(streamcrypt_hbsh_decrypt);

void streamcrypt_hbsh_wipe(struct streamcrypt_hbsh_key *key)
{
	memzero_explicit(key, sizeof(*key));
}
EXPORT_SYMBOL_GPL(streamcrypt_hbsh_wipe);
