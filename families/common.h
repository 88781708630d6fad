/* SPDX-License-Identifier: GPL-2.0-only */
/* checkpatch-ignore: MULTISTATEMENT_MACRO_USE_DO_WHILE MACRO_ARG_UNUSED EXPORT_SYMBOL */
/* What the families that bring their own modes share: Twinkle, LowMC and LESCA. */
#ifndef _SC_FAMILIES_COMMON_H
#define _SC_FAMILIES_COMMON_H

#include <linux/cache.h>
#include <linux/export.h>
#include <sc/platform.h>

/* Defines an algorithm and its aliases, as SC_STREAM_ALG() does. Drivers are named after @stem. */
#define SC_ALG(variable, _name, stem, _mode, _cipher, _kat)		\
	static struct streamcrypt_alg variable __ro_after_init = {	\
		.name = _name,						\
		.mode = &(_mode),					\
		.cipher = _cipher,					\
		.kat = &(_kat),						\
	};								\
	SC_ALIASES(_name, stem)

/*
 * A table of code is read-only once its module has started, unless tests are
 * built: they count work by putting their own functions in it.
 */
#ifdef SC_TESTING
#define __impl_table			__read_mostly
#define SC_EXPORT_FOR_TESTS(symbol)	EXPORT_SYMBOL_GPL(symbol)
#else
#define __impl_table			__ro_after_init
#define SC_EXPORT_FOR_TESTS(symbol)	static_assert(true)
#endif

/*
 * Built in, a library outlasts a failed start. It then takes no new key, but one
 * that it took a moment before still works, and needs the scratch memory.
 */
#ifdef MODULE
#define sc_scratch_release(scratch)	free_percpu(scratch)
#else
#define sc_scratch_release(scratch)	do {} while (0)
#endif

#endif
