/* SPDX-License-Identifier: GPL-2.0-only */
/* The two shapes of row in the LOL and SNOW tables. */
#ifndef _SC_KUNIT_STREAMS_H
#define _SC_KUNIT_STREAMS_H

#include "kunit/template.h"

#define STREAM(alg_name, iv_size, known, ...) {				\
	.name = alg_name, .levels = SC_TEST_AES_LEVELS, .aes_based = true, \
	.key = SC_ONLY(32), .iv_len = iv_size, SC_VECTORS(known),	\
	__VA_ARGS__							\
}

#define BARE	.len = SC_ANY, .chaining = SC_TICKETS
#define AEAD	.len = SC_ANY, .aad = SC_ANY, .tag = SC_ONLY(16)

#endif
