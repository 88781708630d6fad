/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * Every difference between the kernels that we support, probed by feature
 * because distributions backport. compat/ stands in for missing headers.
 *
 * checkpatch-ignore: LINUX_VERSION_CODE CONSTANT_COMPARISON
 */
#ifndef _SC_CORE_COMPAT_H
#define _SC_CORE_COMPAT_H

#include <linux/version.h>

#if LINUX_VERSION_CODE < KERNEL_VERSION(6, 1, 0)
#error "streamcrypt needs Linux 6.1 or later; upgrade the kernel"
#endif

#include <crypto/algapi.h>
#include <crypto/internal/simd.h>
#include <crypto/skcipher.h>
#include <linux/types.h>

#if defined(CONFIG_X86_64)
#define SC_X86	1
#elif defined(CONFIG_ARM64) && defined(CONFIG_KERNEL_MODE_NEON) && \
	!defined(CONFIG_CPU_BIG_ENDIAN)
#define SC_ARM64	1
#endif

#if defined(SC_X86)
#include <asm/fpu/api.h>
#include <asm/simd.h>

struct sc_simd_regs {};
#define sc_simd_enter(regs)	kernel_fpu_begin()
#define sc_simd_leave(regs)	kernel_fpu_end()

#ifdef CONFIG_UML
#include <asm/cpufeature.h>

#define XFEATURE_MASK_SSE	0x02
#define XFEATURE_MASK_YMM	0x04
#define XFEATURE_MASK_AVX512	0xe0

/* The host saves the registers, and has told the CPU which ones. */
static inline bool cpu_has_xfeatures(u64 wanted, const char **name)
{
	u32 a = 1, b, c = 0, d;

	asm("cpuid" : "+a" (a), "=b" (b), "+c" (c), "=d" (d));
	if (!(c & BIT(X86_FEATURE_OSXSAVE % 32)))
		return false;
	asm volatile("xgetbv" : "=a" (a), "=d" (d) : "c" (0));
	return (a & wanted) == wanted;
}
#endif

#elif defined(SC_ARM64)
#include <asm/neon.h>
#include <asm/simd.h>

#ifdef scoped_ksimd
/* From 6.19 the caller lends the room where preemption saves the registers. */
struct sc_simd_regs {
	struct user_fpsimd_state state;
};

#define sc_simd_enter(regs)	kernel_neon_begin(&(regs)->state)
#define sc_simd_leave(regs)	kernel_neon_end(&(regs)->state)
#else
struct sc_simd_regs {};
#define sc_simd_enter(regs)	kernel_neon_begin()
#define sc_simd_leave(regs)	kernel_neon_end()
#endif

#else
#include <asm/simd.h>

struct sc_simd_regs {};
#define sc_simd_enter(regs)	do {} while (0)
#define sc_simd_leave(regs)	do {} while (0)
#endif

/* How AF_ALG marks a request that is only a piece of a message; from 6.8 */
#ifdef CRYPTO_SKCIPHER_REQ_CONT
#define SC_REQ_PIECE	(CRYPTO_SKCIPHER_REQ_CONT | CRYPTO_SKCIPHER_REQ_NOTFINAL)
#else
#define SC_REQ_PIECE	0
#endif

/*
 * Where the scatterlist lies in struct af_alg_sgl. Linux 6.5 renamed it, put a
 * table before it, and dropped the array of pages that made the structure larger.
 */
#define SC_AF_ALG_SG_OFFSET								\
	(sizeof(struct af_alg_sgl) > sizeof(struct scatterlist[ALG_MAX_PAGES + 1]) +	\
				     ALG_MAX_PAGES * sizeof(struct page *) ?		\
	 0 : ALIGN(sizeof(struct sg_table), __alignof__(struct scatterlist)))

/* Spares a large local the zeroing of CONFIG_INIT_STACK_ALL_ZERO; from 6.10. */
#ifndef __uninitialized
#if __has_attribute(__uninitialized__)
#define __uninitialized		__attribute__((__uninitialized__))
#else
#define __uninitialized
#endif
#endif

#endif
