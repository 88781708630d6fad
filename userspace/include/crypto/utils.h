/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef _SC_USER_CRYPTO_UTILS_H
#define _SC_USER_CRYPTO_UTILS_H

#include <linux/unaligned.h>

static inline void crypto_xor_cpy(u8 *dst, const u8 *a, const u8 *b,
				  unsigned int len)
{
	for (; len >= 8; len -= 8, dst += 8, a += 8, b += 8)
		put_unaligned_le64(get_unaligned_le64(a) ^ get_unaligned_le64(b), dst);
	while (len--)
		*dst++ = *a++ ^ *b++;
}

static inline void crypto_xor(u8 *dst, const u8 *src, unsigned int len)
{
	crypto_xor_cpy(dst, dst, src, len);
}

static inline int crypto_memneq(const void *a, const void *b, size_t len)
{
	u64 difference = 0;

	for (; len >= 8; len -= 8, a += 8, b += 8) {
		difference |= get_unaligned_le64(a) ^ get_unaligned_le64(b);
		OPTIMIZER_HIDE_VAR(difference);
	}
	while (len--) {
		difference |= *(const u8 *)a++ ^ *(const u8 *)b++;
		OPTIMIZER_HIDE_VAR(difference);
	}
	return difference != 0;
}

#endif
