/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef _SC_GENERIC_AES_ROUND_H
#define _SC_GENERIC_AES_ROUND_H

#include "generic/block.h"

void sc_aes_round4(struct sc_block x[4]);

#endif
