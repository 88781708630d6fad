/* SPDX-License-Identifier: GPL-2.0-only */
/* What makes part of a library of a glue file's tables. */
#ifndef _SC_USER_SC_MODULE_H
#define _SC_USER_SC_MODULE_H

#include <linux/cache.h>

#include "core/cpu.h"
#include "modes/family.h"

/*
 * The self-tests run as the library is loaded, before any thread can call it, and
 * nothing is written later. The priority puts them ahead of the constructors of a
 * program that is linked statically. After a failure every call refuses.
 */
#define SC_MODULE(table, ...)						\
	static const struct sc_family sc_this_family = {		\
		.algs = table,						\
		.count = ARRAY_SIZE(table),				\
		__VA_ARGS__						\
	};								\
	static void __attribute__((constructor(101))) sc_start(void)	\
	{								\
		sc_library_start(&sc_this_family);			\
	}								\
	SC_NOTHING

void sc_library_start(const struct sc_family *family);

#define SC_NOTHING			_Static_assert(1, "")
#define SC_ALIASES(name, stem)		SC_NOTHING
#define SC_AES_ALIAS(stem)
#define MODULE_DESCRIPTION(text)	SC_NOTHING
#define MODULE_LICENSE(text)		SC_NOTHING

#endif
