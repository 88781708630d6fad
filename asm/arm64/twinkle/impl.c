// SPDX-License-Identifier: GPL-2.0-only
#include "asm/common/twinkle.h"

asmlinkage twinkle_prf_fn twinkle_prf_neon;
asmlinkage twinkle_prf_wide_fn twinkle_prf_wide_neon;
asmlinkage twinkle_xor_fn twinkle_xor_stream_neon;
asmlinkage twinkle_hash_fn twinkle_hash64_pmull, twinkle_hash128_pmull;

const struct twinkle_impl twinkle_neon = {
	.prf		= twinkle_prf_neon,
	.prf_wide	= twinkle_prf_wide_neon,
	.xor_stream	= twinkle_xor_stream_neon,
	.hash64		= twinkle_hash64_pmull,
	.hash128	= twinkle_hash128_pmull,
	.wide_blocks	= 8,
	.wide_min	= 6,
};
