/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef _SC_USER_LINUX_EXPORT_H
#define _SC_USER_LINUX_EXPORT_H

#define EXPORT_SYMBOL_GPL(sym)	extern typeof(sym) sym

#endif
