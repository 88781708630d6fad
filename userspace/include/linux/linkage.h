/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef _SC_USER_LINUX_LINKAGE_H
#define _SC_USER_LINUX_LINKAGE_H

#ifdef __ASSEMBLER__
#include "asm/common/unwind.inc"

/*
 * The linker turns off x86's CET, or arm64's branch protection, for a whole program
 * if one object lacks the mark. So the assembly follows the compiler's flags.
 */
#if defined(__CET__)
#include <cet.h>
#define SC_LANDING_PAD	_CET_ENDBR
#elif defined(__ARM_FEATURE_BTI_DEFAULT)
#define SC_LANDING_PAD	hint 34		/* bti c, for an assembler of any age */
#else
#define SC_LANDING_PAD
#endif

#ifdef __aarch64__
	.set	.Lfeatures, 0
#ifdef __ARM_FEATURE_BTI_DEFAULT
	.set	.Lfeatures, .Lfeatures | 1
#endif
/* The next two hold because no function of ours stores or changes its return address. */
#ifdef __ARM_FEATURE_PAC_DEFAULT
	.set	.Lfeatures, .Lfeatures | 2
#endif
#ifdef __ARM_FEATURE_GCS_DEFAULT
	.set	.Lfeatures, .Lfeatures | 4
#endif
.if .Lfeatures
	.pushsection .note.gnu.property, "a", %note
	.balign	8
	.long	4, 16, 5			/* two sizes, and NT_GNU_PROPERTY_TYPE_0 */
	.asciz	"GNU"
	.long	0xc0000000, 4, .Lfeatures, 0	/* GNU_PROPERTY_AARCH64_FEATURE_1_AND */
	.popsection
.endif
#endif

#define SYM_FUNC_START_LOCAL(name)	.balign 16; .type name, %function; name: CFI(.cfi_startproc)
#define SYM_FUNC_START(name) \
	.globl name; .hidden name; SYM_FUNC_START_LOCAL(name); SC_LANDING_PAD
#define SYM_FUNC_END(name)		CFI(.cfi_endproc); .size name, . - name
#define RET				ret

	.pushsection .note.GNU-stack, "", %progbits
	.popsection
#else
#include <linux/compiler.h>
#endif

#endif
