/* SPDX-License-Identifier: GPL-2.0-only */
/* Which assembly is built, if any. userspace/sources.mk asks this file too. */
#ifndef _SC_USER_SC_ARCH_H
#define _SC_USER_SC_ARCH_H

/* MemorySanitizer cannot see what assembly writes, and would call it uninitialised. */
#ifdef __has_feature
#if __has_feature(memory_sanitizer)
#define SC_PLAIN_C	1
#endif
#endif

#if defined(__LP64__) && !defined(SC_PLAIN_C)
#if defined(__x86_64__)
#define SC_X86		1
#elif defined(__AARCH64EL__)
#define SC_ARM64	1
#endif
#endif

#endif
