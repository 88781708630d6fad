/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef _SC_USER_LINUX_LINKAGE_H
#define _SC_USER_LINUX_LINKAGE_H

#ifdef __ASSEMBLER__
/* One object without the mark of CET would switch it off for a whole program. */
#ifdef __CET__
#include <cet.h>
#else
#define _CET_ENDBR
#endif

#define SYM_FUNC_START_LOCAL(name)	.balign 16; .type name, %function; name:
#define SYM_FUNC_START(name)		.globl name; .hidden name; SYM_FUNC_START_LOCAL(name) _CET_ENDBR
#define SYM_FUNC_END(name)		.size name, . - name
#define RET				ret

	.pushsection .note.GNU-stack, "", %progbits
	.popsection
#else
#include <linux/compiler.h>
#endif

#endif
