// SPDX-License-Identifier: GPL-2.0-only
/* Twinkle's code at each level. All of it at SC_AVX512 uses the 512-bit registers. */
#include "families/common.h"
#include "families/twinkle/impls.h"

const struct twinkle_impl *twinkle_impls[SC_LEVELS] __impl_table = {
	[SC_GENERIC] = &twinkle_generic,
};
SC_EXPORT_FOR_TESTS(twinkle_impls);

#if defined(SC_X86)
#include <asm/cpufeature.h>

asmlinkage twinkle_prf_fn twinkle_prf_avx2, twinkle_prf_avx512;
asmlinkage twinkle_prf_wide_fn twinkle_prf_wide_avx2, twinkle_prf_wide_avx512;
asmlinkage twinkle_xor_fn twinkle_xor_stream_avx2, twinkle_xor_stream_avx512;
asmlinkage twinkle_hash_fn twinkle_hash64_avx2, twinkle_hash64_avx512;
asmlinkage twinkle_hash_fn twinkle_hash128_avx2, twinkle_hash128_avx512;

static struct twinkle_impl twinkle_avx2 __ro_after_init = {
	.prf		= twinkle_prf_avx2,
	.prf_wide	= twinkle_prf_wide_avx2,
	.xor_stream	= twinkle_xor_stream_avx2,
	.wide_blocks	= 16,
	.wide_min	= 6,
};

static const struct twinkle_impl twinkle_avx512 = {
	.prf		= twinkle_prf_avx512,
	.prf_wide	= twinkle_prf_wide_avx512,
	.xor_stream	= twinkle_xor_stream_avx512,
	.hash64		= twinkle_hash64_avx512,
	.hash128	= twinkle_hash128_avx512,
	.wide_blocks	= 32,
	.wide_min	= 12,
};

/* Only the hashes need carry-less multiplication. Without it, they alone fall back to C. */
void twinkle_find_impls(void)
{
	bool clmul = boot_cpu_has(X86_FEATURE_PCLMULQDQ);

	twinkle_avx2.hash64 = clmul ? twinkle_hash64_avx2 : twinkle_generic.hash64;
	twinkle_avx2.hash128 = clmul ? twinkle_hash128_avx2 : twinkle_generic.hash128;
	twinkle_impls[SC_AVX2] = &twinkle_avx2;
	twinkle_impls[SC_AVX512] = &twinkle_avx512;
}

#elif defined(SC_ARM64)
#include <asm/cpufeature.h>

asmlinkage twinkle_prf_fn twinkle_prf_neon;
asmlinkage twinkle_prf_wide_fn twinkle_prf_wide_neon;
asmlinkage twinkle_xor_fn twinkle_xor_stream_neon;
asmlinkage twinkle_hash_fn twinkle_hash64_ce, twinkle_hash128_ce;

static struct twinkle_impl twinkle_neon __ro_after_init = {
	.prf		= twinkle_prf_neon,
	.prf_wide	= twinkle_prf_wide_neon,
	.xor_stream	= twinkle_xor_stream_neon,
	.wide_blocks	= 8,
	.wide_min	= 6,
};

/* Only the hashes need carry-less multiplication. Without it, they alone fall back to C. */
void twinkle_find_impls(void)
{
	bool clmul = cpu_have_named_feature(PMULL);

	twinkle_neon.hash64 = clmul ? twinkle_hash64_ce : twinkle_generic.hash64;
	twinkle_neon.hash128 = clmul ? twinkle_hash128_ce : twinkle_generic.hash128;
	twinkle_impls[SC_NEON] = &twinkle_neon;
}

#else
void twinkle_find_impls(void)
{
}
#endif
