/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef _SC_USER_LINUX_CACHE_H
#define _SC_USER_LINUX_CACHE_H

#define __read_mostly
#define __ro_after_init

#endif
