/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef _SC_USER_LINUX_LOG2_H
#define _SC_USER_LINUX_LOG2_H

#include <linux/types.h>

static inline bool is_power_of_2(unsigned long n)
{
	return n && !(n & (n - 1));
}

#endif
