// SPDX-License-Identifier: GPL-2.0-only
/*
 * Prints a LowMC instance as C. The tables are strings of bytes, so they suit
 * any target, and compile many times faster than lists of numbers would.
 */
#include "scripts/gen/lowmc/host.h"

#define BYTES_PER_LINE	32

static void print_table(FILE *out, const char *name, const char *part,
			const u8 *table, size_t size)
{
	static const char digits[] = "0123456789abcdef";
	size_t i = 0;

	fprintf(out, "\nstatic const u8 %s_%s[] __aligned(64) =", name, part);
	while (i < size) {
		char line[4 * BYTES_PER_LINE + 1], *end = line;

		do {
			*end++ = '\\';
			*end++ = 'x';
			*end++ = digits[table[i] >> 4];
			*end++ = digits[table[i] & 15];
		} while (++i % BYTES_PER_LINE && i < size);
		*end = '\0';
		fprintf(out, "\n\tBYTES(\"%s\")", line);
	}
	fputs(";\n", out);
}

void print_preamble(FILE *out)
{
	fputs("/* Generated LowMC tables; do not edit. */\n"
	      "#include <linux/compiler.h>\n"
	      "#include <streamcrypt/lowmc.h>\n"
	      "\n"
	      "/* sparse cannot take a string this long. */\n"
	      "#ifdef __CHECKER__\n"
	      "#define BYTES(string) \"\"\n"
	      "#else\n"
	      "#define BYTES(string) string\n"
	      "#endif\n", out);
}

void print_instance(FILE *out, const char *name,
		    const struct lowmc_instance *inst)
{
	/* The builder puts the key matrix first. */
	const u8 *base = inst->key_matrix;

	print_table(out, name, "tables", base, inst->size);
	if (inst->sliced)
		print_table(out, name, "sliced", inst->sliced,
			    inst->sliced_size);

	fprintf(out, "\nextern const struct lowmc_instance %s;\n", name);
	fprintf(out, "const struct lowmc_instance %s = {\n", name);
	fprintf(out, "\t.n = %u,\n\t.s = %u,\n\t.r = %u,\n\t.size = %u,\n",
		inst->n, inst->s, inst->r, inst->size);
#define PRINT_POINTER(member) \
	fprintf(out, "\t." #member " = %s_tables + %td,\n", name, inst->member - base)
	PRINT_POINTER(key_matrix);
	PRINT_POINTER(key_constant);
	PRINT_POINTER(layers);
	PRINT_POINTER(swaps);
	PRINT_POINTER(swaps_end);
	PRINT_POINTER(last);
	if (inst->sliced)
		fprintf(out, "\t.sliced_size = %u,\n\t.sliced = %s_sliced,\n",
			inst->sliced_size, name);
	fputs("};\n", out);
}
