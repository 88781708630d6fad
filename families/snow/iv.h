/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef _SC_FAMILIES_SNOW_IV_H
#define _SC_FAMILIES_SNOW_IV_H

#include <linux/unaligned.h>
#include <streamcrypt/snow.h>

#include "modes/stream.h"

/*
 * Builds the IV of NEA4, NIA4 or NCA4, whichever @alg runs. Only its first byte keeps
 * the three modes and their tag lengths apart. Returns 0 or -EINVAL.
 */
static __always_inline int sc_3gpp_iv(u8 iv[SNOW_IV_SIZE], const struct streamcrypt_alg *alg,
				      const struct streamcrypt_3gpp *packet, size_t tag_len)
{
	bool has_tag = alg != &streamcrypt_snow5g;
	u8 first = tag_len << 3 | (alg == &streamcrypt_snow5g_nca4) << 2;

	if (packet->bearer > 31 || packet->direction > 1 ||
	    (has_tag && (tag_len < SC_3GPP_MIN_TAG || tag_len > STREAMCRYPT_TAG_SIZE)))
		return -EINVAL;
	put_unaligned_le16(first | (packet->bearer << 1 | packet->direction) << 8, iv);
	memcpy(iv + 2, packet->extra_iv, sizeof(packet->extra_iv));
	put_unaligned_be64((u64)packet->count << 32, iv + 8);
	return 0;
}

#endif
