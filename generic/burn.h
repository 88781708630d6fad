/* SPDX-License-Identifier: GPL-2.0-only */
/* checkpatch-ignore: COMPLEX_MACRO */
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

/* The barrier keeps the loop from becoming a memset(), which is slow to start. */
#define SC_BURN_FRAME(name, bytes, deeper)				\
static noinline void name(void)						\
{									\
	unsigned long area[(bytes) / sizeof(long)] SC_BURN_ATTRIBUTES;	\
									\
	deeper;								\
	_Pragma("GCC unroll 128")					\
	for (size_t i = 0; i < (bytes) / sizeof(long); i++) {		\
		area[i] = 0;						\
		barrier_data(area);					\
	}								\
}

/*
 * Defines name(), which zeroes @bytes of stack below its caller's frame. A 32-bit
 * CPU spills more, so there it is @bytes32, which may be too much for one frame.
 *
 * SC_DEFINE_BURN32() is for code so small that only a 32-bit CPU spills in it.
 */
#if __SIZEOF_LONG__ == 8
#define SC_DEFINE_BURN(name, bytes, bytes32)	SC_BURN_FRAME(name, bytes, (void)0)
#define SC_DEFINE_BURN32(name, bytes32)		static inline void name(void) {}
#else
#define SC_DEFINE_BURN(name, bytes, bytes32)				\
SC_BURN_FRAME(name##_deeper, (bytes32) / 2, (void)0)			\
SC_BURN_FRAME(name, (bytes32) / 2, name##_deeper())
#define SC_DEFINE_BURN32(name, bytes32)		SC_DEFINE_BURN(name, 0, bytes32)
#endif

#endif
