/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef _SC_USER_LINUX_KERNEL_H
#define _SC_USER_LINUX_KERNEL_H

#include <assert.h>

#include <linux/types.h>

/* As in the kernel, the message is optional. C itself allows that only from C23. */
#undef static_assert
#define static_assert(c, ...)	_Static_assert(c, #c " " __VA_ARGS__)

#define ARRAY_SIZE(a)		(sizeof(a) / sizeof(*(a)))
#define DIV_ROUND_UP(n, d)	(((n) + (d) - 1) / (d))
#define round_down(x, y)	((x) & ~((typeof(x))(y) - 1))
#define round_up(x, y)		round_down((x) + (y) - 1, y)
#define min(a, b)		((a) < (b) ? (a) : (b))
#define max(a, b)		((a) > (b) ? (a) : (b))
#define min_t(t, a, b)		min((t)(a), (t)(b))
#define max_t(t, a, b)		max((t)(a), (t)(b))
#define swap(a, b)		({ typeof(a) __t = (a); (a) = (b); (b) = __t; })
#define BUILD_BUG_ON(c)		_Static_assert(!(c), #c)
#define PTR_ALIGN(p, a)		((typeof(p))round_up((unsigned long)(p), a))
#define rounddown(x, y)		((x) - (x) % (y))
#define sizeof_field(type, member) sizeof(((type *)0)->member)
#define container_of(p, type, member) ((type *)((char *)(p) - offsetof(type, member)))

#endif
