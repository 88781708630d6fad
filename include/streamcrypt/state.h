/* SPDX-License-Identifier: GPL-2.0-only */
/* What the other headers need in order to size their structures. Nothing here is for callers. */
#ifndef _STREAMCRYPT_STATE_H
#define _STREAMCRYPT_STATE_H

#ifdef __KERNEL__
#include <linux/compiler.h>
#include <linux/types.h>
#else
#include <stddef.h>
#include <stdint.h>
#ifndef __must_check
#define __must_check	__attribute__((__warn_unused_result__))
#endif
#endif

/**
 * struct streamcrypt_state - a keystream's position; private to streamcrypt
 * @regs: the cipher's registers, as byte strings that C and assembly share
 * @last: the output of the latest step, if only part of it has been used
 * @used: keystream bytes handed out so far
 */
struct streamcrypt_state {
	uint8_t regs[160];
	uint8_t last[32];
	unsigned long long used;
};

#endif
