// SPDX-License-Identifier: GPL-2.0-only
/* Starts each family as the library is loaded, and tells a program what it then has. */
#include <sc/module.h>
#include <stdio.h>

#include "modes/hbsh.h"
#include "modes/stream.h"
#include "version.gen.h"

/*
 * A program that names an algorithm may hold a copy of it, of the size that it had
 * at link time, which the library then uses in place of its own.
 */
static_assert(sizeof(struct streamcrypt_alg) == 4 * sizeof(void *) + 16,
	      "a new size needs a new soname in userspace/Makefile");

/* Only constructors write these, so threads need no lock to read them. */
static struct entry {
	const struct streamcrypt_alg *alg;
	char driver[40];
} entries[64];
static size_t entry_count;

void sc_library_start(const struct sc_family *family)
{
	sc_family_start(family, sc_cpu_levels(family->needs_vaes), sc_cpu_avoids_zmm());

	for (size_t i = 0; i < family->count; i++) {
		const struct streamcrypt_alg *alg = family->algs[i];
		struct entry *entry = &entries[entry_count];

		/* HBSH has calls of its own, and those that take an algorithm cannot run it. */
		if (alg->mode == &sc_hbsh.mode)
			continue;
		assert(entry_count < ARRAY_SIZE(entries));
		entry_count++;
		entry->alg = alg;
		snprintf(entry->driver, sizeof(entry->driver), "%s-%s", alg->name,
			 sc_level_name(alg->level));
	}
}

const struct streamcrypt_alg *streamcrypt_find(const char *name)
{
	for (size_t i = 0; name && i < entry_count; i++)
		if (!strcmp(entries[i].alg->name, name))
			return entries[i].alg;
	return NULL;
}

const struct streamcrypt_alg *streamcrypt_alg_at(size_t index)
{
	return index < entry_count ? entries[index].alg : NULL;
}

const char *streamcrypt_name(const struct streamcrypt_alg *alg)
{
	return alg ? alg->name : NULL;
}

const char *streamcrypt_driver(const struct streamcrypt_alg *alg)
{
	for (size_t i = 0; i < entry_count; i++)
		if (entries[i].alg == alg && !alg->refused)
			return entries[i].driver;
	return NULL;
}

size_t streamcrypt_iv_size(const struct streamcrypt_alg *alg)
{
	return alg ? ((const struct sc_stream_cipher *)alg->cipher)->iv_len : 0;
}

size_t streamcrypt_tag_size(const struct streamcrypt_alg *alg)
{
	return alg && alg->mode->type == SC_AEAD ? STREAMCRYPT_TAG_SIZE : 0;
}

const char *streamcrypt_version(void)
{
	return SC_RELEASE;
}
