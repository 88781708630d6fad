// SPDX-License-Identifier: GPL-2.0-only
/* checkpatch-ignore: TRAILING_SEMICOLON */
/* Prints the tables of LowMC's nine named instances, for the module's build. */
#include <err.h>
#include <stdlib.h>

#include "scripts/gen/lowmc/host.h"

static void generate(const char *name, unsigned int n, unsigned int s,
		     unsigned int r, unsigned int d)
{
	struct lowmc_instance inst;
	struct lowmc_grain grain;
	struct lowmc_plain *plain = plain_new(n, s, r, lowmc_grain_start(&grain));

	/* Without the many-blocks tables, the drivers refuse more than two blocks, as d = 1 needs. */
	instance_optimise(&inst, plain, d > 1);
	print_instance(stdout, name, &inst);
	printf("EXPORT_SYMBOL_GPL(%s);\n", name);
	instance_free(&inst);
	free(plain);
}

int main(void)
{
	print_preamble(stdout);
	puts("\n#include <linux/export.h>");
#define GENERATE(n, s, r, d) generate("lowmc_" #n "_" #s "_" #r, n, s, r, d);
	LOWMC_INSTANCES(GENERATE)
	if (fflush(stdout) || ferror(stdout))
		err(1, "cannot write the tables");
	return 0;
}
