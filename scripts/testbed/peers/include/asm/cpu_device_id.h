/* SPDX-License-Identifier: GPL-2.0-only */
/* User-Mode Linux knows the CPU's features but not its model, so no model matches. */
#include <linux/mod_devicetable.h>

#define X86_MATCH_FEATURE(bit, ...)	{ .feature = (bit) }
#define X86_MATCH_VFM(...)		{ }

static inline bool x86_match_cpu(const struct x86_cpu_id *id)
{
	return id->feature && boot_cpu_has(id->feature);
}
