/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef _SC_GENERIC_WIPE_H
#define _SC_GENERIC_WIPE_H

#include <linux/compiler.h>
#include <linux/kernel.h>

/*
 * memzero_explicit() for a few hundred bytes of aligned words. Compilers turn a
 * memset() of this size into a string instruction that is slow to start.
 */
static __always_inline void sc_wipe_words(void *words, size_t size)
{
	unsigned long *p = words, *end = p + size / sizeof(long);

	for (; end - p >= 8; p += 8) {
#pragma GCC unroll 8
		for (int i = 0; i < 8; i++)
			WRITE_ONCE(p[i], 0);
	}
	for (; p < end; p++)
		WRITE_ONCE(*p, 0);
}

/* The same for a whole object, with no loop */
#define sc_wipe(object) do {						\
	unsigned long *__p = (unsigned long *)(object);			\
									\
	BUILD_BUG_ON(sizeof(*(object)) % sizeof(long));			\
	_Pragma("GCC unroll 64")					\
	for (size_t __i = 0; __i < sizeof(*(object)) / sizeof(long); __i++) \
		WRITE_ONCE(__p[__i], 0);				\
} while (0)

#endif
