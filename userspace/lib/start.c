// SPDX-License-Identifier: GPL-2.0-only
/* Starts a family as the library is loaded. */
#include <sc/module.h>

/*
 * A program that names an algorithm may hold a copy of it, of the size that it had
 * at link time, which the library then uses in place of its own.
 */
static_assert(sizeof(struct streamcrypt_alg) == 4 * sizeof(void *) + 16,
	      "a new size needs a new soname in userspace/Makefile");

void sc_library_start(const struct sc_family *family)
{
	sc_family_start(family, sc_cpu_levels(), sc_cpu_avoids_zmm());
}
