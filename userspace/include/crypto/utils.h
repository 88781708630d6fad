/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef _SC_USER_CRYPTO_UTILS_H
#define _SC_USER_CRYPTO_UTILS_H

#include <linux/types.h>

static inline void crypto_xor_cpy(u8 *dst, const u8 *a, const u8 *b,
				  unsigned int len)
{
	while (len--)
		*dst++ = *a++ ^ *b++;
}

static inline void crypto_xor(u8 *dst, const u8 *src, unsigned int len)
{
	crypto_xor_cpy(dst, dst, src, len);
}

#endif
