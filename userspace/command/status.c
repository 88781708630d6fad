// SPDX-License-Identifier: GPL-2.0-only
/* streamcrypt status: is it working, and if not, what is to be done? */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "command.h"

/* The build takes SC_MODULES from the file MODULES. */
static const char *const modules[] = { "streamcrypt", SC_MODULES };

/* One algorithm of each module and socket type. LESCA is loaded by hand or not at all. */
static const struct probe {
	const char *module, *type, *name;
} probes[] = {
	{ "lol", "aead", SC_FILE_ALGORITHM },
	{ "lol", "skcipher", "lolmini" },
	{ "snowvi", "aead", "snowv_gcm" },
	{ "twinkle", "hash", "twinkle_pa" },
	{ "lowmc", "skcipher", "ecb(lowmc_128_3_287)" },
};

/* Returns whether the module is there in any form. */
static bool report_module(const char *module, bool *differs)
{
	char on_disk[LINE_SIZE], in_kernel[LINE_SIZE];
	enum module_place place = module_place(module);
	bool loaded = module_is_loaded(module), installed = place == ON_DISK;

	printf("  %-12s ", module);
	if (place == BUILT_IN) {
		puts("built into the kernel");
		return true;
	}
	if (installed)
		installed_version(module, on_disk);
	loaded_version(module, in_kernel);
	printf("%s%s, ", installed ? "installed " : "not installed", installed ? on_disk : "");
	printf("%s%s", loaded ? "loaded " : "not loaded", loaded ? in_kernel : "");
	if (installed && loaded && strcmp(on_disk, in_kernel)) {
		fputs(": they differ", stdout);
		*differs = true;
	}
	putchar('\n');
	return installed || loaded;
}

static bool report_modules(void)
{
	bool any = false, differs = false;

	puts("Modules");
	for (size_t i = 0; i < ARRAY_SIZE(modules); i++)
		any |= report_module(modules[i], &differs);
	if (differs)
		puts("  To load the installed ones, close what uses them and unload all; or reboot.");
	if (!any)
		puts("  error: none is installed for this kernel. seal and open work without them.");
	return any;
}

/* Returns false if a module that is installed did not load when it was asked for. */
static bool report_af_alg(void)
{
	char last[2 * LINE_SIZE] = "";
	bool ok = true;

	puts("AF_ALG");
	for (const struct probe *p = probes; p < probes + ARRAY_SIZE(probes); p++) {
		bool there = module_is_loaded(p->module) || module_place(p->module) != NOWHERE;
		const char *why;
		int fd;

		/* Any module may be left out of a build, but --kernel needs the first. */
		if (p != probes && !there)
			continue;
		fd = af_alg_bind(p->type, p->name);
		if (fd >= 0) {
			printf("  reaches %s (%s)\n", p->name, p->type);
			close(fd);
			continue;
		}
		ok &= !(there && af_alg_looked(fd, p->type) && !module_is_loaded(p->module));
		why = af_alg_explain(fd, p->type, p->name, p->module);
		if (strcmp(why, last))
			printf("  does not reach %s (%s): %s\n", p->name, p->type, why);
		snprintf(last, sizeof(last), "%s", why);
	}

	/* The setting comes with the module, so sysctl.d alone would be read too soon. */
	if (af_alg_restriction())
		puts("  Lifting the allow-list opens every algorithm to every user. To make it last:\n"
		     "    echo af_alg >/etc/modules-load.d/af_alg.conf\n"
		     "    echo crypto.af_alg_restrict=0 >/etc/sysctl.d/af_alg.conf");
	return ok;
}

/*
 * Returns false for an error: no modules, one that will not load, an unsafe volume,
 * or a failed self-test.
 */
bool report_status(void)
{
	const char *library = streamcrypt_driver(streamcrypt_find(SC_FILE_ALGORITHM));
	struct driver *drivers;
	size_t count;
	bool any, loads;

	printf("streamcrypt %s, whose library runs %s as %s\n", SC_VERSION, SC_FILE_ALGORITHM,
	       library ? strrchr(library, '-') + 1 : "nothing: its self-test failed");
	any = report_modules();
	/* This comes next, since it loads the modules whose drivers are to be listed. */
	loads = report_af_alg();

	count = chosen_drivers(&drivers);
	puts("Drivers");
	for (size_t i = 0; i < count; i++)
		printf("  %-24s %s\n", drivers[i].name, drivers[i].driver);
	if (!count)
		puts(any ? "  none is loaded; as root, run: modprobe -a lol snowvi twinkle lowmc" :
			  "  none");
	report_esp(drivers, count);
	free(drivers);
	return report_volumes() && any && loads && library;
}
