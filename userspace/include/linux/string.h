/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef _SC_USER_LINUX_STRING_H
#define _SC_USER_LINUX_STRING_H

#include <string.h>

#include <linux/types.h>

static inline void memzero_explicit(void *p, size_t n)
{
	memset(p, 0, n);
	barrier_data(p);
}

#endif
