// SPDX-License-Identifier: GPL-2.0-only
/* LowMC's x86 implementations. The thresholds were measured on Zen 5. */
#include <linux/linkage.h>

#include "generic/lowmc/sliced.h"

/* Every CPU with AVX2 has popcnt, which the kernel is not compiled for. */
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
asmlinkage lowmc_transpose_t lowmc_transpose_avx512_64,
	lowmc_transpose_avx512_128;
asmlinkage lowmc_sliced_mul_t lowmc_sliced_mul_avx2,
	lowmc_sliced_mul_avx512_64, lowmc_sliced_mul_avx512_128;
asmlinkage lowmc_sliced_rounds_t
	lowmc_sliced_encrypt_avx2, lowmc_sliced_decrypt_avx2,
	lowmc_sliced_encrypt_avx512_64, lowmc_sliced_decrypt_avx512_64,
	lowmc_sliced_encrypt_avx512_128, lowmc_sliced_decrypt_avx512_128;

static const struct lowmc_kernel kernel_avx2 = {
	.lanes		= 16,
	.min_blocks	= 2,
	.mul		= lowmc_sliced_mul_avx2,
	.encrypt	= lowmc_sliced_encrypt_avx2,
	.decrypt	= lowmc_sliced_decrypt_avx2,
};

static const struct lowmc_kernel kernel_avx512_64 = {
	.lanes		= 64,
	.min_blocks	= 1,
	.transpose	= lowmc_transpose_avx512_64,
	.mul		= lowmc_sliced_mul_avx512_64,
	.encrypt	= lowmc_sliced_encrypt_avx512_64,
	.decrypt	= lowmc_sliced_decrypt_avx512_64,
};

static const struct lowmc_kernel kernel_avx512_128 = {
	.lanes		= 128,
	.min_blocks	= 65,
	.transpose	= lowmc_transpose_avx512_128,
	.mul		= lowmc_sliced_mul_avx512_128,
	.encrypt	= lowmc_sliced_encrypt_avx512_128,
	.decrypt	= lowmc_sliced_decrypt_avx512_128,
	.narrower	= &kernel_avx512_64,
};

const struct lowmc_impl lowmc_avx2 = {
	.mul	= lowmc_mul_avx2,
	.narrow	= narrow_popcnt,
	.kernel	= &kernel_avx2,
};

const struct lowmc_impl lowmc_avx512 = {
	.mul	= lowmc_mul_avx512,
	.narrow	= narrow_popcnt,
	.kernel	= &kernel_avx512_128,
};
