/* SPDX-License-Identifier: GPL-2.0-only */
/* The hashes of the AEAD modes, at each level. */
#ifndef _SC_MODES_HASH_H
#define _SC_MODES_HASH_H

#include "generic/level.h"
#include "generic/nmh.h"
#include "generic/polyval.h"

struct sc_hash_impl {
	sc_polyval_fn *polyval;
	sc_nmh_hash_fn *nmh_hash;
	sc_nmh_crypt_fn *nmh_crypt;
};

#define SC_HASH_IMPL(suffix) {						\
	.polyval = sc_polyval_##suffix,					\
	.nmh_hash = sc_nmh_hash_##suffix,				\
	.nmh_crypt = sc_nmh_crypt_##suffix,				\
}

/* Has an entry for every level at which a stream cipher has one. */
extern const struct sc_hash_impl sc_hashes[SC_LEVELS];

#endif
