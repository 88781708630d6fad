/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef _SC_USER_LINUX_BITOPS_H
#define _SC_USER_LINUX_BITOPS_H

#include <linux/types.h>

#define BIT(n)		(1UL << (n))
#define BIT_ULL(n)	(1ULL << (n))

static inline u16 rol16(u16 x, unsigned int n)
{
	return x << (n & 15) | x >> (-n & 15);
}

static inline u16 ror16(u16 x, unsigned int n)
{
	return x >> (n & 15) | x << (-n & 15);
}

static inline u32 rol32(u32 x, unsigned int n)
{
	return x << (n & 31) | x >> (-n & 31);
}

static inline u32 ror32(u32 x, unsigned int n)
{
	return x >> (n & 31) | x << (-n & 31);
}

static inline u64 rol64(u64 x, unsigned int n)
{
	return x << (n & 63) | x >> (-n & 63);
}

static inline u64 ror64(u64 x, unsigned int n)
{
	return x >> (n & 63) | x << (-n & 63);
}

#endif
