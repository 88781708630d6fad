/* SPDX-License-Identifier: GPL-2.0-only */
/* The algorithms of libstreamcrypt, as the glue files list them. */
#ifndef _SC_FUZZ_ALGORITHMS_H
#define _SC_FUZZ_ALGORITHMS_H

#include "modes/stream.h"

/* All are at SC_GENERIC, and none has been tested. NULL ends the list. */
extern const struct streamcrypt_alg *algorithms[];

#endif
