/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef _SC_USER_LINUX_SLAB_H
#define _SC_USER_LINUX_SLAB_H

/* Under -mgeneral-regs-only, GCC 8 refuses the inline atof() of <stdlib.h>. */
#define kmalloc(size, flags)		__builtin_malloc(size)
#define kzalloc(size, flags)		__builtin_calloc(1, size)
#define kvmalloc(size, flags)		__builtin_malloc(size)
#define kvzalloc(size, flags)		__builtin_calloc(1, size)
#define kvcalloc(count, size, flags)	__builtin_calloc(count, size)
#define kfree(p)			__builtin_free(p)
#define kvfree(p)			__builtin_free(p)

#endif
