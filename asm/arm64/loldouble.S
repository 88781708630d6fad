/* SPDX-License-Identifier: GPL-2.0-only */
/* One stream of LOL-DOUBLE: the entry points of stream.inc. */
#include "asm/arm64/loldouble.inc"

	define_cipher	loldouble, lanes=0
