/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef _SC_GENERIC_CLMUL_H
#define _SC_GENERIC_CLMUL_H

#include "generic/block.h"

struct sc_block sc_clmul64(u64 a, u64 b);
void sc_clmul128(struct sc_block product[2], struct sc_block a,
		 struct sc_block b);

#endif
