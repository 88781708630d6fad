// SPDX-License-Identifier: GPL-2.0-only
/*
 * Judges a dm-crypt target by its line in the table. The modules refuse to write
 * under the repeating IVs that they can recognise, but they cannot see through
 * essiv, tcw or a wrapping template, nor tell that a tweak repeats. The line can.
 */
#include <stdio.h>
#include <string.h>

#include "command.h"

/* Whether any word of @spec is one of @words, which are set between spaces */
static bool has_word(const char *spec, const char *words)
{
	char word[LINE_SIZE];

	for (size_t len; *spec; spec += len + !!spec[len]) {
		len = strcspn(spec, ":-(),");
		snprintf(word, sizeof(word), " %.*s ", (int)len, spec);
		if (strstr(words, word))
			return true;
	}
	return false;
}

/* Whether @spec names one of our ciphers. LowMC is the only one that is not a stream cipher. */
static bool has_our_cipher(const char *spec, bool streams_only)
{
	for (size_t len; *spec; spec += len + !!spec[len]) {
		len = strcspn(spec, ":-(),");
		if (names_our_cipher(spec) && !(streams_only && begins_with(spec, "lowmc")))
			return true;
	}
	return false;
}

/*
 * @spec is CIPHER[:KEYS]-MODE-IV[:OPTION] or capi:NAME-IV[:OPTION], and NAME may
 * be a driver's or nest templates. Its words tell in every form.
 */
bool spec_is_ours(const char *spec)
{
	return has_our_cipher(spec, false);
}

/* The IV mode follows the last dash before any option. dm-crypt has a default for each form. */
static bool iv_mode_is(const char *spec, const char *mode)
{
	const char *dash = strchr(spec, '-');
	const char *iv = begins_with(spec, "capi:") ? "null" : "plain";

	if (dash)
		iv = (char *)memrchr(dash, '-', strcspn(dash, ":")) + 1;
	return begins_with(iv, mode) && strchr(":", iv[strlen(mode)]);
}

/* Returns what repeats on a target of ours that uses @iv_count IVs, or NULL if nothing does. */
const char *spec_fault(const char *spec, u64 iv_count)
{
	bool wide = has_word(spec, " hbsh hctr2 hctr2_base adiantum ");
	bool stream = has_our_cipher(spec, true) ||
		      has_word(spec, " ctr xctr ofb cfb gcm gcm_base ccm ccm_base ");

	if (stream && !wide) {
		if (!iv_mode_is(spec, "random"))
			return "repeats keystream on every rewrite";
		if (has_word(spec, " esp rfc3686 rfc4106 rfc4309 rfc4543 "))
			return "has random IVs of only 8 bytes, so keystream will repeat by chance";
		return NULL;
	}
	/* XTS and LRW are built on ECB, and may name it. */
	if (!wide && has_word(spec, " ecb ") && !has_word(spec, " xts lrw "))
		return "has no IV, so equal blocks look equal on the disk";
	if (iv_mode_is(spec, "null"))
		return "gives every sector the same tweak";
	if (iv_mode_is(spec, "plain") && iv_count > 1ULL << 32)
		return "has only 32 bits of tweak, too few for a volume of this size";
	return NULL;
}

/* Whether two targets that share a key and sector numbers would share IVs */
bool spec_counts_sectors(const char *spec)
{
	return !iv_mode_is(spec, "random");
}
