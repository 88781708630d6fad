// SPDX-License-Identifier: GPL-2.0-only
/* What user.c cannot see or do through the public headers. */
#include <stdio.h>

#include "core/cpu.h"
#include "modes/family.h"

/* Only a static program can reach this. */
#pragma weak sc_cpu_has

void print_level(const struct streamcrypt_alg *alg)
{
	bool (*has)(enum sc_level level) = sc_cpu_has;

	printf("%s %s%s\n", alg->name, sc_level_name(alg->level),
	       has && has(SC_AVX2) ? " (AVX2 is usable)" : "");
}

/* With the linker's --wrap, a test puts this in the place of a cipher's code. */
void do_nothing(void)
{
}
