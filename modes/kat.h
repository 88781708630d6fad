/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef _SC_MODES_KAT_H
#define _SC_MODES_KAT_H

#include <linux/types.h>

/* A known answer; scripts/gen/vectors.py writes these from vectors/. */
struct sc_vector {
	const char *source;
	const u8 *key, *iv, *aad, *plaintext, *ciphertext, *tag;
	size_t key_len, iv_len, aad_len, plaintext_len, ciphertext_len, tag_len;
};

#endif
