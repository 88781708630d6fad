/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef _STREAMCRYPT_STATE_H
#define _STREAMCRYPT_STATE_H

#include <linux/types.h>

/**
 * struct streamcrypt_state - a keystream's position; private to streamcrypt
 * @regs: the cipher's registers, as byte strings that C and assembly share
 * @last: the output of the latest step, if only part of it has been used
 * @used: keystream bytes handed out so far
 */
struct streamcrypt_state {
	u8 regs[160];
	u8 last[32];
	u64 used;
};

#endif
