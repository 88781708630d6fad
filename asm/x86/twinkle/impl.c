// SPDX-License-Identifier: GPL-2.0-only
#include "asm/common/twinkle.h"

asmlinkage twinkle_prf_fn twinkle_prf_avx2, twinkle_prf_avx512;
asmlinkage twinkle_prf_wide_fn twinkle_prf_wide_avx2, twinkle_prf_wide_avx512;
asmlinkage twinkle_xor_fn twinkle_xor_stream_avx2, twinkle_xor_stream_avx512;
asmlinkage twinkle_hash_fn twinkle_hash64_avx2, twinkle_hash64_avx512;
asmlinkage twinkle_hash_fn twinkle_hash128_avx2, twinkle_hash128_avx512;

const struct twinkle_impl twinkle_avx2 = {
	.prf		= twinkle_prf_avx2,
	.prf_wide	= twinkle_prf_wide_avx2,
	.xor_stream	= twinkle_xor_stream_avx2,
	.hash64		= twinkle_hash64_avx2,
	.hash128	= twinkle_hash128_avx2,
	.wide_blocks	= 16,
	.wide_min	= 6,
};

const struct twinkle_impl twinkle_avx512 = {
	.prf		= twinkle_prf_avx512,
	.prf_wide	= twinkle_prf_wide_avx512,
	.xor_stream	= twinkle_xor_stream_avx512,
	.hash64		= twinkle_hash64_avx512,
	.hash128	= twinkle_hash128_avx512,
	.wide_blocks	= 32,
	.wide_min	= 12,
};
