// SPDX-License-Identifier: GPL-2.0-only
#include <sc/platform.h>

#include "modes/hash.h"

#if defined(SC_X86)
#include "asm/x86/hash.h"
#elif defined(SC_ARM64)
#include "asm/arm64/hash.h"
#else
#define SC_ARCH_HASHES
#endif

const struct sc_hash_impl sc_hashes[SC_LEVELS] = {
	[SC_GENERIC] = SC_HASH_IMPL(generic),
	SC_ARCH_HASHES
};
