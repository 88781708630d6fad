/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef _SC_USER_LINUX_LINKAGE_H
#define _SC_USER_LINUX_LINKAGE_H

#ifdef __ASSEMBLER__
#define SYM_FUNC_START_LOCAL(name)	.balign 16; .type name, %function; name:
#define SYM_FUNC_START(name)		.globl name; SYM_FUNC_START_LOCAL(name)
#define SYM_FUNC_END(name)		.size name, . - name
#define RET				ret

	.pushsection .note.GNU-stack, "", %progbits
	.popsection
#else
#include <linux/compiler.h>
#endif

#endif
