/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * All that modes/ needs from its surroundings, here the kernel. User space has
 * a header of the same name.
 *
 *	SC_X86, SC_ARM64	defined where that folder of asm/ is built
 *	SC_TESTING		defined where tests may veto SIMD sections
 *	struct sc_simd_regs	room that a SIMD section must lend
 *	sc_simd_enter(regs)	opens a section, if sc_simd_usable()
 *	sc_simd_leave(regs)	closes it
 *	__uninitialized		spares a local the compiler's zeroing
 */
#ifndef _SC_PLATFORM_H
#define _SC_PLATFORM_H

#include <crypto/scatterwalk.h>
#include <linux/cacheflush.h>
#include <linux/fips.h>
#include <linux/sched.h>

#include "core/compat.h"

#if IS_ENABLED(CONFIG_STREAMCRYPT_KUNIT_TEST)
#define SC_TESTING	1
#endif

#define sc_simd_usable()	crypto_simd_usable()

/* Offers the CPU to other tasks, between two sections. */
#define sc_yield()		cond_resched()

/* Whether the system allows approved algorithms only, which ours are not */
#define sc_fips_mode()		fips_enabled

/* Whether all of a segment, which is not empty, can be reached through sg_virt() */
static inline bool sc_segment_is_mapped(struct scatterlist *sg)
{
	return !IS_ENABLED(CONFIG_HIGHMEM) ||
	       !PageHighMem(sg_page(sg) + (sg->offset + sg->length - 1) / PAGE_SIZE);
}

/* Copies from any segment to @buf, or if @out the other way. */
static inline void sc_segment_copy(void *buf, struct scatterlist *sg,
				   size_t offset, size_t len, bool out)
{
	scatterwalk_map_and_copy(buf, sg, offset, len, out);
}

/* Follows a write through sg_virt(), which other mappings of the page must see. */
static inline void sc_segment_flush(u8 *addr, size_t len)
{
	if (ARCH_IMPLEMENTS_FLUSH_DCACHE_PAGE)
		for (u8 *p = PTR_ALIGN_DOWN(addr, PAGE_SIZE); p < addr + len;
		     p += PAGE_SIZE)
			flush_dcache_page(virt_to_page(p));
}

#endif
