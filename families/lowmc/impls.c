// SPDX-License-Identifier: GPL-2.0-only
/* LowMC's code at each level. All its assembly at SC_AVX512 uses the 512-bit registers. */
#include <linux/linkage.h>

#include "families/common.h"
#include "families/lowmc/impls.h"

#if defined(SC_X86)
#include <asm/cpufeature.h>

/* Linux is not compiled to use POPCNT, so the rounds for s = 3 are compiled again here with it. */
static __always_inline u64 parity_at(u64 x, unsigned int i)
{
	asm("popcnt %0, %0" : "+r" (x) : : "cc");
	return x << 63 >> i;
}

#define parity_at parity_at
#include "generic/lowmc/layer.h"

static void narrow_popcnt(const struct lowmc_key *key, u8 *state, bool decrypt)
{
	narrow_rounds(key, state, decrypt);
}

asmlinkage lowmc_mul_t lowmc_mul_avx2, lowmc_mul_avx512;
asmlinkage lowmc_transpose_t lowmc_transpose_x64_avx512, lowmc_transpose_x128_avx512;
asmlinkage lowmc_sliced_mul_t lowmc_sliced_mul_avx2,
	lowmc_sliced_mul_x64_avx512, lowmc_sliced_mul_x128_avx512;
asmlinkage lowmc_sliced_rounds_t
	lowmc_sliced_encrypt_avx2, lowmc_sliced_decrypt_avx2,
	lowmc_sliced_encrypt_x64_avx512, lowmc_sliced_decrypt_x64_avx512,
	lowmc_sliced_encrypt_x128_avx512, lowmc_sliced_decrypt_x128_avx512;

/* A "kernel" encrypts many blocks at once. The values of min_blocks were measured on Zen 5. */
static const struct lowmc_kernel kernel_avx2 = {
	.lanes		= 16,
	.min_blocks	= 2,
	.mul		= lowmc_sliced_mul_avx2,
	.encrypt	= lowmc_sliced_encrypt_avx2,
	.decrypt	= lowmc_sliced_decrypt_avx2,
};

static const struct lowmc_kernel kernel_x64_avx512 = {
	.lanes		= 64,
	.min_blocks	= 1,
	.transpose	= lowmc_transpose_x64_avx512,
	.mul		= lowmc_sliced_mul_x64_avx512,
	.encrypt	= lowmc_sliced_encrypt_x64_avx512,
	.decrypt	= lowmc_sliced_decrypt_x64_avx512,
};

static const struct lowmc_kernel kernel_x128_avx512 = {
	.lanes		= 128,
	.min_blocks	= 65,
	.transpose	= lowmc_transpose_x128_avx512,
	.mul		= lowmc_sliced_mul_x128_avx512,
	.encrypt	= lowmc_sliced_encrypt_x128_avx512,
	.decrypt	= lowmc_sliced_decrypt_x128_avx512,
	.narrower	= &kernel_x64_avx512,
};

#elif defined(SC_ARM64)
asmlinkage lowmc_mul_t lowmc_mul_neon;
asmlinkage lowmc_sliced_mul_t lowmc_sliced_mul_neon;
asmlinkage lowmc_sliced_rounds_t lowmc_sliced_encrypt_neon, lowmc_sliced_decrypt_neon;

/* This min_blocks was estimated by counting instructions, and has not been measured. */
static const struct lowmc_kernel kernel_neon = {
	.lanes		= 16,
	.min_blocks	= 3,
	.mul		= lowmc_sliced_mul_neon,
	.encrypt	= lowmc_sliced_encrypt_neon,
	.decrypt	= lowmc_sliced_decrypt_neon,
};
#endif

#define IMPL(mul, narrow, kernel)	(&(const struct lowmc_impl){ mul, narrow, &(kernel) })

const struct lowmc_impl *lowmc_impls[SC_LEVELS] __impl_table = {
	[SC_GENERIC] = &lowmc_generic,
#if defined(SC_X86)
	[SC_AVX2] = IMPL(lowmc_mul_avx2, narrow_popcnt, kernel_avx2),
	[SC_AVX512] = IMPL(lowmc_mul_avx512, narrow_popcnt, kernel_x128_avx512),
#elif defined(SC_ARM64)
	[SC_NEON] = IMPL(lowmc_mul_neon, lowmc_narrow_generic, kernel_neon),
#endif
};
SC_EXPORT_FOR_TESTS(lowmc_impls);

/* Removes the code that needs POPCNT if the CPU lacks it, as a virtual one with AVX2 might. */
void lowmc_find_impls(void)
{
#if defined(SC_X86)
	if (!boot_cpu_has(X86_FEATURE_POPCNT)) {
		lowmc_impls[SC_AVX2] = NULL;
		lowmc_impls[SC_AVX512] = NULL;
	}
#endif
}
