/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef _SC_USER_LINUX_SLAB_H
#define _SC_USER_LINUX_SLAB_H

#include <stdlib.h>

#define kmalloc(size, flags)		malloc(size)
#define kzalloc(size, flags)		calloc(1, size)
#define kvmalloc(size, flags)		malloc(size)
#define kvzalloc(size, flags)		calloc(1, size)
#define kvcalloc(count, size, flags)	calloc(count, size)
#define kfree(p)			free(p)
#define kvfree(p)			free(p)

#endif
