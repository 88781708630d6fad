// SPDX-License-Identifier: GPL-2.0-only
/* LowMC's arm64 implementation. The threshold rests on instruction counts. */
#include <linux/linkage.h>

#include "generic/lowmc/sliced.h"

asmlinkage lowmc_mul_t lowmc_mul_neon;
asmlinkage lowmc_sliced_mul_t lowmc_sliced_mul_neon;
asmlinkage lowmc_sliced_rounds_t lowmc_sliced_encrypt_neon,
	lowmc_sliced_decrypt_neon;

static const struct lowmc_kernel kernel_neon = {
	.lanes		= 16,
	.min_blocks	= 3,
	.mul		= lowmc_sliced_mul_neon,
	.encrypt	= lowmc_sliced_encrypt_neon,
	.decrypt	= lowmc_sliced_decrypt_neon,
};

const struct lowmc_impl lowmc_neon = {
	.mul	= lowmc_mul_neon,
	.narrow	= lowmc_narrow_generic,
	.kernel	= &kernel_neon,
};
