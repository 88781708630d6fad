// SPDX-License-Identifier: GPL-2.0-only
/* Puts the sample on the guest's PATH. */
#include "../../samples/af_alg_aead.c"
