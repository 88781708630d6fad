/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef _SC_USER_LINUX_UNALIGNED_H
#define _SC_USER_LINUX_UNALIGNED_H

#include <endian.h>

#include <linux/string.h>

#define SC_UNALIGNED(e, bits)						\
static inline u##bits get_unaligned_##e##bits(const void *p)		\
{									\
	u##bits x;							\
									\
	memcpy(&x, p, sizeof(x));					\
	return e##bits##toh(x);						\
}									\
static inline void put_unaligned_##e##bits(u##bits x, void *p)		\
{									\
	x = hto##e##bits(x);						\
	memcpy(p, &x, sizeof(x));					\
}

SC_UNALIGNED(le, 16)
SC_UNALIGNED(le, 32)
SC_UNALIGNED(le, 64)
SC_UNALIGNED(be, 16)
SC_UNALIGNED(be, 32)
SC_UNALIGNED(be, 64)

#endif
