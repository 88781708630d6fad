/* SPDX-License-Identifier: GPL-2.0-only */
/* checkpatch-ignore: MULTISTATEMENT_MACRO_USE_DO_WHILE TRAILING_SEMICOLON MACRO_WITH_FLOW_CONTROL */
/*
 * What makes a kernel module of a glue file's tables. User space has a header
 * of the same name.
 */
#ifndef _SC_MODULE_H
#define _SC_MODULE_H

#include "core/driver.h"
#include "core/version.h"

/* Defines a module's init and exit. The rest initialises a &struct sc_family. */
#define SC_MODULE(table, ...)						\
	static struct sc_module sc_this_module = {			\
		.family = {						\
			.algs = table,					\
			.count = ARRAY_SIZE(table),			\
			__VA_ARGS__					\
		},							\
		.owner = THIS_MODULE,					\
		.name = KBUILD_MODNAME,					\
	};								\
	static int __init sc_module_init(void)				\
	{								\
		return sc_module_start(&sc_this_module);		\
	}								\
	module_init(sc_module_init);					\
	static void __exit sc_module_exit(void)				\
	{								\
		sc_module_stop(&sc_this_module);			\
	}								\
	module_exit(sc_module_exit);					\
	SC_SAME_BUILD()

/* Aliases for the SIMD drivers of every family, and for those that need AES */
#if defined(SC_X86)
#define SC_SIMD_ALIASES(stem)						\
	MODULE_ALIAS_CRYPTO(stem "-avx2");				\
	MODULE_ALIAS_CRYPTO(stem "-avx512");
#define SC_AES_ALIAS(stem)	MODULE_ALIAS_CRYPTO(stem "-aesni");
#elif defined(SC_ARM64)
#define SC_SIMD_ALIASES(stem)	MODULE_ALIAS_CRYPTO(stem "-neon");
#define SC_AES_ALIAS(stem)	MODULE_ALIAS_CRYPTO(stem "-ce");
#else
#define SC_SIMD_ALIASES(stem)
#define SC_AES_ALIAS(stem)
#endif

/* Lets a request for an algorithm, or a driver named after @stem, load the module. */
#define SC_ALIASES(name, stem)						\
	SC_SIMD_ALIASES(stem)						\
	MODULE_ALIAS_CRYPTO(stem "-generic");				\
	MODULE_ALIAS_CRYPTO(name)

#endif
