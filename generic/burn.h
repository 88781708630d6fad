/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * memzero_explicit() cannot reach the registers that a compiler spills. So code
 * that handles secrets in C runs in a noinline function, whose caller then
 * overwrites the stack that it used. The KUnit tests check that the depths given
 * are enough.
 */
#ifndef _SC_GENERIC_BURN_H
#define _SC_GENERIC_BURN_H

#include <linux/compiler.h>
#include <linux/types.h>

/* A kernel that zeroes every local would do the work twice. */
#if __has_attribute(__uninitialized__)
#define SC_BURN_ATTRIBUTES	__attribute__((__uninitialized__))
#else
#define SC_BURN_ATTRIBUTES
#endif

/*
 * Defines name(), which zeroes @bytes of stack below its caller's frame. The
 * barrier keeps the loop from becoming a memset(), which is slow to start.
 */
#define SC_DEFINE_BURN(name, bytes)					\
static noinline void name(void)						\
{									\
	unsigned long area[(bytes) / sizeof(long)] SC_BURN_ATTRIBUTES;	\
									\
	_Pragma("GCC unroll 128")					\
	for (size_t i = 0; i < (bytes) / sizeof(long); i++) {		\
		area[i] = 0;						\
		barrier_data(area);					\
	}								\
}

#endif
