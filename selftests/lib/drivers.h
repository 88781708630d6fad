/* SPDX-License-Identifier: GPL-2.0-only */
/* The project's drivers, as /proc/crypto lists them. */
#ifndef SELFTESTS_DRIVERS_H
#define SELFTESTS_DRIVERS_H

#include <stdbool.h>
#include <stddef.h>

/* A row of the file MODULES */
struct family {
	char module[64];
	bool stream;		/* whether it uses the shared modes of the stream ciphers */
};

struct driver {
	char algorithm[128];
	char name[128];
	char module[64];
	char type[16];		/* "skcipher", "aead", "shash" or "cipher" */
	size_t block_len;
	size_t min_key_len;	/* these two are 0 for an AEAD or a hash */
	size_t max_key_len;
	size_t iv_len;
	size_t tag_len;		/* the longest */
	bool stream;		/* as for its family */
};

/* Every cipher module, ended by an empty name */
const struct family *families_list(void);

/* Loads the stream ciphers, or with @all every family. Exits on failure. */
void drivers_load(bool all);

/* Those now registered, ended by an empty name; valid until the next call. */
const struct driver *drivers_list(void);

#define for_each_driver(d, list) for (const struct driver *d = (list); *d->name; d++)

/* The name of the generic driver of @d's algorithm; valid until the next call. */
const char *driver_generic(const struct driver *d);

/* Whether this guest is emulated, and so too slow for exhaustive tests */
bool guest_is_slow(void);

#endif
