/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef _SC_USER_LINUX_CFI_TYPES_H
#define _SC_USER_LINUX_CFI_TYPES_H

#include <linux/linkage.h>

#define SYM_TYPED_FUNC_START(name)	SYM_FUNC_START(name)

#endif
