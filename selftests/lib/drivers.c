// SPDX-License-Identifier: GPL-2.0-only
#include <err.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "drivers.h"

#define MAX_DRIVERS	512
#define MAX_FAMILIES	64
#define HELPERS		". selftests/lib/drivers.sh && "

const struct family *families_list(void)
{
	static struct family list[MAX_FAMILIES + 1];
	char line[256], module[64], kind[16];
	struct family *f = list;
	FILE *file;

	if (*list->module)
		return list;
	file = fopen("MODULES", "r");
	if (!file)
		err(1, "MODULES");
	while (fgets(line, sizeof(line), file)) {
		if (sscanf(line, " %63[a-z0-9_] %*s %15s", module, kind) != 2)
			continue;
		if (f == list + MAX_FAMILIES)
			errx(1, "more than %d modules", MAX_FAMILIES);
		snprintf(f->module, sizeof(f->module), "%s", module);
		f->stream = !strcmp(kind, "stream");
		f++;
	}
	fclose(file);
	return list;
}

void drivers_load(bool all)
{
	const char *command = all ? HELPERS "load_all" : HELPERS "modprobe -a $(modules_of stream)";

	if (system(command))
		errx(1, "failed: %s", command);
}

/* Notes @d's kind, and returns whether it is ours at all. */
static bool classify(struct driver *d)
{
	for (const struct family *f = families_list(); *f->module; f++) {
		if (!strcmp(d->module, f->module)) {
			d->stream = f->stream;
			return true;
		}
	}
	return !strcmp(d->module, "streamcrypt");
}

static bool parse_line(struct driver *d, const char *line)
{
	return sscanf(line, "name : %127s", d->algorithm) == 1 ||
	       sscanf(line, "driver : %127s", d->name) == 1 ||
	       sscanf(line, "module : %63s", d->module) == 1 ||
	       sscanf(line, "type : %15s", d->type) == 1 ||
	       sscanf(line, "blocksize : %zu", &d->block_len) == 1 ||
	       sscanf(line, "min keysize : %zu", &d->min_key_len) == 1 ||
	       sscanf(line, "max keysize : %zu", &d->max_key_len) == 1 ||
	       sscanf(line, "ivsize : %zu", &d->iv_len) == 1 ||
	       sscanf(line, "maxauthsize : %zu", &d->tag_len) == 1 ||
	       sscanf(line, "digestsize : %zu", &d->tag_len) == 1;
}

const struct driver *drivers_list(void)
{
	static struct driver list[MAX_DRIVERS + 1];
	FILE *file = fopen("/proc/crypto", "r");
	struct driver *d = list;
	char line[256];

	if (!file)
		err(1, "/proc/crypto");
	*d = (struct driver){};
	while (fgets(line, sizeof(line), file)) {
		if (*line != '\n') {
			parse_line(d, line);
			continue;
		}
		if (classify(d) && ++d > list + MAX_DRIVERS)
			errx(1, "more than %d drivers", MAX_DRIVERS);
		*d = (struct driver){};
	}
	fclose(file);
	return list;
}

const char *driver_generic(const struct driver *d)
{
	static char name[sizeof(d->name) + sizeof("-generic")];

	sprintf(name, "%.*s-generic", (int)(strrchr(d->name, '-') - d->name), d->name);
	return name;
}

bool guest_is_slow(void)
{
	return strcmp(getenv("STREAMCRYPT_TARGET") ?: "", "uml");
}
