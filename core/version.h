/* SPDX-License-Identifier: GPL-2.0-only */
/* checkpatch-ignore: MULTISTATEMENT_MACRO_USE_DO_WHILE */
/*
 * Keeps modules of different builds apart. They share private structures, and
 * meet after an upgrade, because an open volume holds the old core.
 */
#ifndef _SC_CORE_VERSION_H
#define _SC_CORE_VERSION_H

#include <linux/module.h>
#include <linux/stringify.h>

#include "version.gen.h"

#define SC_VERSION	SC_RELEASE "+" __stringify(SC_DIGEST)

/*
 * Only the core of this very build has this symbol. No code of ours runs when a
 * module lacks one, but the kernel logs its name, so the name is the advice.
 * MODVERSIONS allows it 55 characters.
 */
#define sc_core_version	__PASTE(streamcrypt_differs__reboot_or_unload_it_, SC_DIGEST)
extern const char sc_core_version[];

/* For every module that uses the core's private names */
#define SC_SAME_BUILD()							\
	static const char *const sc_needed_core __used = sc_core_version; \
	MODULE_VERSION(SC_VERSION)

#endif
