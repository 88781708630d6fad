/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef _SC_USER_LINUX_COMPILER_H
#define _SC_USER_LINUX_COMPILER_H

/* glibc defines __always_inline there, so ours has to come after it. */
#include <features.h>

#undef __always_inline
#define __always_inline	inline __attribute__((__always_inline__))
#define __aligned(n)	__attribute__((__aligned__(n)))
#define __maybe_unused	__attribute__((__unused__))
#define __must_check	__attribute__((__warn_unused_result__))
#define noinline	__attribute__((__noinline__))
#define noinline_for_stack noinline
#define __force
#define asmlinkage
#define likely(x)	__builtin_expect(!!(x), 1)
#define unlikely(x)	__builtin_expect(!!(x), 0)
#define barrier_data(p)	({ __asm__ __volatile__("" : : "r"(p) : "memory"); })
#define OPTIMIZER_HIDE_VAR(v) ({ __asm__("" : "+r"(v)); })
#define WRITE_ONCE(x, value)	(*(volatile __typeof__(x) *)&(x) = (value))

#if __has_attribute(__uninitialized__)
#define __uninitialized	__attribute__((__uninitialized__))
#else
#define __uninitialized
#endif

#endif
