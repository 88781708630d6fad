/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef _SC_CONTRACTS_HASHES_H
#define _SC_CONTRACTS_HASHES_H

#include "check/check.h"
#include "modes/hash.h"

struct sc_polyval *trial_polyval(struct trial *t, bool ghash);

#endif
