// SPDX-License-Identifier: GPL-2.0-only
/* streamcrypt status: is it working, and if not, what is to be done? */
#include <stdio.h>
#include <stdlib.h>
#include <streamcrypt/lol.h>
#include <string.h>
#include <unistd.h>

#include "command.h"
#include "modes/family.h"

/* A version ends in a digest of the sources. The first release's modules have none. */
#define UNVERSIONED	"without a version"

static const char *const modules[] = {
	"streamcrypt", "lol", "snowvi", "twinkle", "lowmc", "lesca",
};

/* One algorithm of each module and socket type. LESCA is loaded by hand or not at all. */
static const struct probe {
	const char *module, *type, *name;
} probes[] = {
	{ "lol", "aead", SEALED_ALGORITHM },
	{ "lol", "skcipher", "lolmini" },
	{ "snowvi", "aead", "snowv_gcm" },
	{ "twinkle", "hash", "twinkle_pa" },
	{ "lowmc", "skcipher", "ecb(lowmc_128_3_287)" },
};

/* Returns whether the module is there in any form. */
static bool report_module(const char *module, bool *differs)
{
	char on_disk[LINE_SIZE] = UNVERSIONED, in_kernel[LINE_SIZE] = UNVERSIONED, value[LINE_SIZE];
	bool loaded = module_loaded(module, "initstate", value);
	bool installed = module_installed(module, "filename", value);

	printf("  %-12s ", module);
	if (installed && !strcmp(value, "(builtin)")) {
		puts("built into the kernel");
		return true;
	}
	module_installed(module, "version", on_disk);
	module_loaded(module, "version", in_kernel);
	printf("%s%s, ", installed ? "installed " : "not installed", installed ? on_disk : "");
	printf("%s%s", loaded ? "loaded " : "not loaded", loaded ? in_kernel : "");
	if (installed && loaded && strcmp(on_disk, in_kernel)) {
		fputs(": they differ", stdout);
		*differs = true;
	}
	putchar('\n');
	return installed || loaded;
}

static bool is_available(const char *module)
{
	char value[LINE_SIZE];

	return module_loaded(module, "initstate", value) ||
	       module_installed(module, "filename", value);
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

static void report_af_alg(void)
{
	char last[2 * LINE_SIZE] = "", restriction[LINE_SIZE] = "0";

	puts("AF_ALG");
	for (const struct probe *p = probes; p < probes + ARRAY_SIZE(probes); p++) {
		const char *why;
		int fd;

		/* Any module may be left out of a build, but --kernel needs the first. */
		if (p != probes && !is_available(p->module))
			continue;
		fd = af_alg_bind(p->type, p->name);
		if (fd >= 0) {
			printf("  reaches %s (%s)\n", p->name, p->type);
			close(fd);
			continue;
		}
		why = af_alg_explain(fd, p->type, p->name, p->module);
		if (strcmp(why, last))
			printf("  does not reach %s (%s): %s\n", p->name, p->type, why);
		snprintf(last, sizeof(last), "%s", why);
	}

	/* The setting comes with the module, so sysctl.d alone would be read too soon. */
	read_line(AF_ALG_RESTRICT, restriction);
	if (strcmp(restriction, "0"))
		puts("  That opens every algorithm in the kernel to every user. To keep it so:\n"
		     "    echo af_alg >/etc/modules-load.d/af_alg.conf\n"
		     "    echo crypto.af_alg_restrict=0 >/etc/sysctl.d/af_alg.conf");
}

/* Returns false if something is an error: no modules, an unsafe volume or a failed self-test. */
bool report_status(void)
{
	const struct streamcrypt_alg *library = &streamcrypt_loldouble_x4_gcm;
	struct driver *drivers;
	size_t count;
	bool ok;

	printf("streamcrypt %s, whose library runs %s as %s\n", SC_VERSION, SEALED_ALGORITHM,
	       library->refused ? "nothing: its self-test failed" : sc_level_name(library->level));
	ok = report_modules();
	/* This comes next, since it loads the modules whose drivers are to be listed. */
	report_af_alg();

	count = chosen_drivers(&drivers);
	puts("Drivers");
	for (size_t i = 0; i < count; i++)
		printf("  %-24s %s\n", drivers[i].name, drivers[i].driver);
	if (!count)
		puts(ok ? "  none is loaded; as root, run: modprobe -a lol snowvi twinkle lowmc" :
			  "  none");
	report_esp(drivers, count);
	free(drivers);
	return report_volumes() && ok && !library->refused;
}
