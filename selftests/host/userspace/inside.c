// SPDX-License-Identifier: GPL-2.0-only
/* What user.c cannot see or do through the public headers. */
#include <stdio.h>
#include <streamcrypt/streamcrypt.h>

#include "core/cpu.h"

/* Only a program that is linked with the loose objects can reach this. */
#pragma weak sc_cpu_has

void print_level(const struct streamcrypt_alg *alg)
{
	bool (*has)(enum sc_level level) = sc_cpu_has;

	printf("%s%s\n", streamcrypt_driver(alg),
	       has && has(SC_AVX2) ? " (AVX2 is usable)" : "");
}

/* With the linker's --wrap, a test puts this in the place of a cipher's code. */
void do_nothing(void)
{
}
