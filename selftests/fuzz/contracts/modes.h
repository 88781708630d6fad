/* SPDX-License-Identifier: GPL-2.0-only */
/* What modes.c shares with the other contracts of the stream modes. */
#ifndef _SC_CONTRACTS_MODES_H
#define _SC_CONTRACTS_MODES_H

#include "algorithms.h"
#include "check/check.h"

/* Past two pieces, so that a section ends within a message */
#define MAX_LEN		(2 * SC_PIECE + 1024)

struct streamcrypt_alg at_level(struct trial *t, const void *arg);
bool exists_at(enum sc_level level, const void *alg);
bool is_hbsh(const struct streamcrypt_alg *alg);
bool is_zero(const void *p, size_t len);
size_t any_length(struct trial *t, size_t max);
struct streamcrypt_msg new_message(struct trial *t, const struct streamcrypt_alg *alg,
				   size_t aad_len, size_t len);
struct scatterlist *scatter(struct trial *t, const u8 *bytes, size_t len);
void gather(u8 *bytes, const struct scatterlist *sg, size_t len);

/* Adds a contract named after @alg and @way, whose argument is @alg. */
void add_for_algorithm(const struct streamcrypt_alg *alg, const char *way,
		       void (*run)(struct trial *t, const void *alg), unsigned int cost,
		       enum leak leak);

#endif
