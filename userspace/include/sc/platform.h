/* SPDX-License-Identifier: GPL-2.0-only */
/* User space's twin of core/include/sc/platform.h. A program may always use SIMD. */
#ifndef _SC_USER_PLATFORM_H
#define _SC_USER_PLATFORM_H

#include <linux/kernel.h>
#include <linux/scatterlist.h>

#if defined(__x86_64__) && !defined(__ILP32__)
#define SC_X86		1
#elif defined(__AARCH64EL__)
#define SC_ARM64	1
#endif

struct sc_simd_regs {};
#define sc_simd_enter(regs)	do {} while (0)
#define sc_simd_leave(regs)	do {} while (0)
#define sc_simd_usable()	true
#define sc_yield()		do {} while (0)
#define sc_fips_mode()		false
#define __uninitialized

#define sc_segment_is_mapped(sg)			true
#define sc_segment_copy(buf, sg, offset, len, out)	__builtin_trap()
#define sc_segment_flush(addr, len)			do {} while (0)

#endif
