// SPDX-License-Identifier: GPL-2.0-only
#include <err.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "drivers.h"

#define MAX_DRIVERS	512

void drivers_load(bool all)
{
	const char *command = all ? ". selftests/lib/drivers.sh && load_all" :
				    "modprobe -a lol snowvi";

	if (system(command))
		errx(1, "failed: %s", command);
}

static bool is_ours(const struct driver *d)
{
	static const char *const modules[] = {
		"streamcrypt", "lol", "snowvi", "twinkle", "lowmc", "lesca", NULL
	};

	for (const char *const *module = modules; *module; module++)
		if (!strcmp(d->module, *module))
			return true;
	return false;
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
		if (is_ours(d) && ++d > list + MAX_DRIVERS)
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
