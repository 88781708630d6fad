/* SPDX-License-Identifier: GPL-2.0-only */
/* What LowMC's host programs share. */
#ifndef _SCRIPTS_LOWMC_H
#define _SCRIPTS_LOWMC_H

#include <stdio.h>

#include "generic/lowmc/build.h"
#include "generic/lowmc/plain.h"
#include "generic/lowmc/sliced.h"

/* These print a message and exit if they fail. */
struct lowmc_plain *plain_new(unsigned int n, unsigned int s, unsigned int r,
			      struct lowmc_bits *bits);
void instance_optimise(struct lowmc_instance *inst, struct lowmc_plain *plain,
		       bool sliced);
void instance_sample(struct lowmc_instance *inst, unsigned int n,
		     unsigned int s, unsigned int r, struct lowmc_bits *bits);
void instance_free(struct lowmc_instance *inst);

void print_preamble(FILE *out);
void print_instance(FILE *out, const char *name,
		    const struct lowmc_instance *inst);
void print_circuit(FILE *out, struct lowmc_plain *plain, const struct lowmc_instance *inst,
		   bool count_only);

#endif /* _SCRIPTS_LOWMC_H */
