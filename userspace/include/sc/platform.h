/* SPDX-License-Identifier: GPL-2.0-only */
/* What modes/ needs from its surroundings; core/include/sc/platform.h defines each. */
#ifndef _SC_USER_SC_PLATFORM_H
#define _SC_USER_SC_PLATFORM_H

#include <linux/kernel.h>
#include <linux/scatterlist.h>
#include <linux/string.h>
#include <sc/arch.h>

#ifdef SC_ARM64
/*
 * A caller may keep values in d8 to d15, and the assembly uses all 32 registers.
 * Our own C has none there, since it is built with -mgeneral-regs-only.
 */
struct sc_simd_regs {
	u64 d[8];
};

#define SC_CALLEE_SAVED(op)						\
	".arch_extension fp\n"						\
	op " d8, d9, [%0]\n"		op " d10, d11, [%0, #16]\n"	\
	op " d12, d13, [%0, #32]\n"	op " d14, d15, [%0, #48]\n"

static inline void sc_simd_enter(struct sc_simd_regs *regs)
{
	asm volatile(SC_CALLEE_SAVED("stp") : : "r" (regs->d) : "memory");
}

static inline void sc_simd_leave(struct sc_simd_regs *regs)
{
	asm volatile(SC_CALLEE_SAVED("ldp") : : "r" (regs->d) : "memory");
}
#else
/* On x86-64 a call may change every vector register. */
struct sc_simd_regs {};
#define sc_simd_enter(regs)	do {} while (0)
#define sc_simd_leave(regs)	do {} while (0)
#endif

#define sc_simd_usable()	true
#define sc_yield()		do {} while (0)

/* That policy binds the kernel's crypto API. A program answers for its own. */
#define sc_fips_mode()		false

#define sc_segment_is_mapped(sg)	(!(sg)->unmapped)
#define sc_segment_flush(addr, len)	do {} while (0)

static inline void sc_segment_copy(void *buf, struct scatterlist *sg,
				   size_t offset, size_t len, bool out)
{
	if (out)
		memcpy(sg->bytes + offset, buf, len);
	else
		memcpy(buf, sg->bytes + offset, len);
}

#endif
