/* SPDX-License-Identifier: GPL-2.0-only */
/* What modes.c shares with the contracts of other modes. */
#ifndef _SC_CONTRACTS_MODES_H
#define _SC_CONTRACTS_MODES_H

#include "algorithms.h"
#include "check/check.h"

/* Past two pieces, so that a section ends within a message */
#define MAX_LEN		(2 * SC_PIECE + 1024)

struct streamcrypt_alg at_level(struct trial *t, const void *arg);
struct scatterlist *scatter(struct trial *t, const u8 *bytes, size_t len);
void gather(u8 *bytes, const struct scatterlist *sg, size_t len);

#endif
