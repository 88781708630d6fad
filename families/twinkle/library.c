// SPDX-License-Identifier: GPL-2.0-only
/* The calls of <streamcrypt/twinkle.h>. */
#include <linux/math64.h>

#include "families/twinkle/twinkle.h"

/**
 * twinkle_ae_setkey() - prepare a key for sealing and opening lines
 * @key: receives it
 * @variant: which of the six AEADs
 * @raw: uniformly random bytes
 * @len: TWINKLE_KEY_SIZE plus the variant's line size
 *
 * Return: 0; or, with @key unchanged, -EINVAL, or -EPERM in FIPS mode or if
 * Twinkle has failed to start.
 */
int twinkle_ae_setkey(struct twinkle_ae_key *key, enum twinkle_ae_variant variant,
		      const u8 *raw, size_t len)
{
	if ((unsigned int)variant > TWINKLE_1024C)
		return -EINVAL;
	return twinkle_setkey(key, twinkle_algs[variant], raw, len);
}
EXPORT_SYMBOL_GPL(twinkle_ae_setkey);

/**
 * twinkle_seal_lines() - encrypt and tag consecutive lines
 * @key: the key
 * @dst: receives the ciphertext; is @src or does not overlap it
 * @tags: receives one tag for each line
 * @src: the plaintext
 * @address: the address that the first line is bound to
 * @versions: each line's version
 * @count: how many lines
 *
 * Line i's IV is @address plus i times the line size, then @versions[i], both
 * little-endian. No such pair may be sealed twice under one key.
 */
void twinkle_seal_lines(const struct twinkle_ae_key *key, u8 *dst, u8 *tags, const u8 *src,
			u64 address, const u64 *versions, size_t count)
{
	struct twinkle_lines lines = {
		.dst = dst, .src = src, .new_tags = tags,
		.address = address, .versions = versions,
	};

	twinkle_run_lines(key, &lines, count, TWINKLE_SEAL);
}
EXPORT_SYMBOL_GPL(twinkle_seal_lines);

/**
 * twinkle_open_lines() - check and decrypt consecutive lines
 * @key: the key
 * @dst: receives the plaintext; is @src or does not overlap it
 * @tags: one tag for each line
 * @src: the ciphertext
 * @address: the address that the first line was bound to
 * @versions: each line's current version
 * @count: how many lines
 * @bad: if not NULL, receives whether each line failed
 *
 * A line that fails comes out as zeros, and does not affect the others.
 *
 * Return: 0; -EBADMSG if any line failed; or -EINVAL if @key has been wiped.
 */
int twinkle_open_lines(const struct twinkle_ae_key *key, u8 *dst, const u8 *tags,
		       const u8 *src, u64 address, const u64 *versions, size_t count, bool *bad)
{
	struct twinkle_lines lines = {
		.dst = dst, .src = src, .tags = tags,
		.address = address, .versions = versions, .bad = bad,
	};

	return twinkle_run_lines(key, &lines, count, TWINKLE_OPEN);
}
EXPORT_SYMBOL_GPL(twinkle_open_lines);

/**
 * twinkle_prepare_lines() - compute consecutive lines' keystream before their text arrives
 * @key: the key; the results point to it, so do not free it before they are used
 * @prepared: receives one result for each line, which may not be moved or copied
 * @address: the address that the first line is bound to
 * @versions: each line's version
 * @count: how many lines
 *
 * The IVs are those of twinkle_seal_lines(), and so is the rule: no pair of address
 * and version may be sealed twice, however often it is prepared. Each result is good
 * for one call of twinkle_seal_prepared() or twinkle_open_prepared(). Wipe one that
 * goes unused, since it is as secret as the line.
 */
void twinkle_prepare_lines(const struct twinkle_ae_key *key, struct twinkle_prepared_line *prepared,
			   u64 address, const u64 *versions, size_t count)
{
	struct twinkle_lines lines = {
		.address = address, .versions = versions, .prepared = prepared,
	};

	twinkle_run_lines(key, &lines, count, TWINKLE_PREPARE);
}
EXPORT_SYMBOL_GPL(twinkle_prepare_lines);

/**
 * twinkle_seal_prepared() - encrypt and tag a line that was prepared
 * @prepared: from twinkle_prepare_lines(); is used up and wiped
 * @dst: receives the ciphertext; is @src or does not overlap it
 * @tag: receives the tag
 * @src: the plaintext
 *
 * Return: 0; or -EINVAL, with nothing written, if @prepared is used, wiped or a
 * copy, or if its key has been wiped or replaced.
 */
int twinkle_seal_prepared(struct twinkle_prepared_line *prepared, u8 *dst, u8 *tag, const u8 *src)
{
	const struct twinkle_lines line = { .dst = dst, .src = src, .new_tags = tag };

	return twinkle_finish_prepared(prepared, &line, true);
}
EXPORT_SYMBOL_GPL(twinkle_seal_prepared);

/**
 * twinkle_open_prepared() - check and decrypt a line that was prepared
 * @prepared: from twinkle_prepare_lines(); is used up and wiped, even if the line fails
 * @dst: receives the plaintext; is @src or does not overlap it
 * @tag: the tag
 * @src: the ciphertext
 *
 * Return: 0; -EBADMSG with zeros in @dst if the line fails; or -EINVAL with nothing
 * written, for the same reasons as twinkle_seal_prepared().
 */
int twinkle_open_prepared(struct twinkle_prepared_line *prepared, u8 *dst, const u8 *tag,
			  const u8 *src)
{
	const struct twinkle_lines line = { .dst = dst, .src = src, .tags = tag };

	return twinkle_finish_prepared(prepared, &line, false);
}
EXPORT_SYMBOL_GPL(twinkle_open_prepared);

/**
 * twinkle_pa_setkey() - prepare a key for signing pointers
 * @key: receives it
 * @raw: uniformly random bytes
 * @len: TWINKLE_KEY_SIZE
 * @tag_bits: how many of a pointer's top bits carry the tag, from 1 to 32
 * @base: any value that agrees, in those bits, with every pointer to be signed
 *
 * Return: 0; or, with @key unchanged, -EINVAL, or -EPERM in FIPS mode or if
 * Twinkle has failed to start.
 */
int twinkle_pa_setkey(struct twinkle_pa_key *key, const u8 *raw, size_t len,
		      unsigned int tag_bits, u64 base)
{
	int err;

	if (!tag_bits || tag_bits > TWINKLE_PA_MAX_BITS)
		return -EINVAL;
	err = twinkle_setkey(&key->prf, twinkle_algs[TWINKLE_PA], raw, len);
	if (err)
		return err;
	key->tag_shift = 64 - tag_bits;
	key->top = base & GENMASK_ULL(63, key->tag_shift);
	return 0;
}
EXPORT_SYMBOL_GPL(twinkle_pa_setkey);

/**
 * twinkle_pa_sign() - tag a pointer
 * @key: the key
 * @pointer: the pointer
 * @context: whatever ties the pointer to one use, such as where it is stored
 *
 * Return: @pointer with the tag XORed onto its top bits.
 */
u64 twinkle_pa_sign(const struct twinkle_pa_key *key, u64 pointer, u64 context)
{
	return pointer ^ (u64)twinkle_pa_tag(&key->prf, pointer, context) << key->tag_shift;
}
EXPORT_SYMBOL_GPL(twinkle_pa_sign);

/**
 * twinkle_pa_strip() - remove a pointer's tag without checking it
 * @key: the key
 * @signed_pointer: a result of twinkle_pa_sign()
 *
 * Return: the pointer, with the top bits of the key's base.
 */
u64 twinkle_pa_strip(const struct twinkle_pa_key *key, u64 signed_pointer)
{
	return key->top | (signed_pointer & (BIT_ULL(key->tag_shift) - 1));
}
EXPORT_SYMBOL_GPL(twinkle_pa_strip);

/**
 * twinkle_pa_check() - verify a pointer's tag
 * @key: the key, which should be replaced after a failure
 * @signed_pointer: what claims to be a result of twinkle_pa_sign()
 * @context: the context that it should have been signed with
 *
 * Return: whether the tag is right.
 */
bool twinkle_pa_check(const struct twinkle_pa_key *key, u64 signed_pointer, u64 context)
{
	u64 pointer = twinkle_pa_strip(key, signed_pointer);
	u64 difference = twinkle_pa_sign(key, pointer, context) ^ signed_pointer;

	/* Only the top 32 bits can differ. Testing those alone is one comparison on any CPU. */
	return !upper_32_bits(difference);
}
EXPORT_SYMBOL_GPL(twinkle_pa_check);

/**
 * twinkle_ctr_setkey() - prepare a key for counter mode
 * @key: receives it
 * @prf: TWINKLE128 or TWINKLE256
 * @raw: uniformly random bytes
 * @len: TWINKLE_KEY_SIZE
 *
 * Return: 0; or, with @key unchanged, -EINVAL, or -EPERM in FIPS mode or if
 * Twinkle has failed to start.
 */
int twinkle_ctr_setkey(struct twinkle_key *key, enum twinkle_prf prf, const u8 *raw, size_t len)
{
	if (prf != TWINKLE128 && prf != TWINKLE256)
		return -EINVAL;
	return twinkle_setkey(key, twinkle_algs[TWINKLE_CTR128 + (prf == TWINKLE256)], raw, len);
}
EXPORT_SYMBOL_GPL(twinkle_ctr_setkey);

/**
 * twinkle_ctr_crypt() - encrypt or decrypt any part of a message
 * @key: the key
 * @dst: the output; is @src or does not overlap it
 * @src: the input
 * @len: how many bytes
 * @iv: the counter of the message's first block
 * @offset: where in the message @src belongs
 */
void twinkle_ctr_crypt(const struct twinkle_key *key, u8 *dst, const u8 *src, size_t len,
		       const u8 iv[TWINKLE_IV_SIZE], u64 offset)
{
	const struct sc_ctr ctr = {
		twinkle_ctr_xor, key, key->level, TWINKLE_IV_SIZE, TWINKLE_BLOCK_SIZE
	};
	struct sc_cursor to = sc_cursor_flat(dst), from = sc_cursor_flat(src);
	struct sc_ctr_position at __uninitialized;

	memcpy(at.counter, iv, TWINKLE_IV_SIZE);
	sc_ctr_add(at.counter, TWINKLE_IV_SIZE, div_u64_rem(offset, TWINKLE_BLOCK_SIZE, &at.skip));
	sc_ctr_walk(&ctr, &at, &to, &from, len, false);
}
EXPORT_SYMBOL_GPL(twinkle_ctr_crypt);
