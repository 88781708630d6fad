// SPDX-License-Identifier: GPL-2.0-only
/* lowmc-sample: prints a fresh LowMC instance as C. */
#include <ctype.h>
#include <err.h>
#include <getopt.h>
#include <stdlib.h>
#include <string.h>

#include "scripts/gen/lowmc/host.h"

static const char usage[] =
	"usage: lowmc-sample [--bits FILE | --grain] [--name NAME] N S R\n"
	"\n"
	"Prints a fresh LowMC instance as C, to be used with lowmc_setkey().\n"
	"\n"
	"  N            bits in a block and a key: 128, 192 or 256\n"
	"  S            S-box bits in a round: 3, 6, ... 30\n"
	"  R            rounds, up to 3000 / S; nothing checks that they are enough\n"
	"  --bits FILE  draw from FILE, or - for standard input (default /dev/urandom)\n"
	"  --grain      draw from the Grain generator, always with the same result\n"
	"  --name NAME  the instance's name in C (default lowmc_fresh)\n";

struct file_bits {
	struct lowmc_bits bits;	/* must be first */
	const char *path;
	FILE *file;
};

static u64 next_from_file(struct lowmc_bits *bits)
{
	struct file_bits *source = (struct file_bits *)bits;
	u8 word[8];

	if (fread(word, sizeof(word), 1, source->file))
		return get_unaligned_be64(word);
	if (ferror(source->file))
		err(1, "cannot read %s", source->path);
	errx(1, "%s ended too soon; 1 MiB is enough for any instance",
	     source->path);
}

static unsigned int parse_count(const char *what, const char *text)
{
	char *end;
	unsigned long value = strtoul(text, &end, 10);

	if (!isdigit((unsigned char)*text) || *end)
		errx(2, "%s must be a number, not '%s'", what, text);
	return min(value, 1000000UL);
}

static void check_parameters(unsigned int n, unsigned int s, unsigned int r)
{
	if (!lowmc_build_size(n, 3, 1))
		errx(2, "N must be 128, 192 or 256");
	if (!lowmc_build_size(n, s, 1))
		errx(2, "S must be a multiple of 3 from 3 to %d", LOWMC_MAX_S);
	if (!lowmc_build_size(n, s, r))
		errx(2, "R must be from 1 to %u when S is %u",
		     LOWMC_MAX_SBOX_BITS / s, s);
}

static void check_name(const char *name)
{
	const char *c = name;

	while (*c == '_' || isalnum((unsigned char)*c))
		c++;
	if (*c || c == name || isdigit((unsigned char)*name))
		errx(2, "NAME must be a C identifier, not '%s'", name);
}

static void print_hex(const char *label, const u8 *bytes, unsigned int len)
{
	printf(" * %s: ", label);
	while (len--)
		printf("%02x", *bytes++);
	putchar('\n');
}

/* Lets whoever takes the instance check their copy of it. */
static void print_known_answer(const struct lowmc_instance *inst, u64 used)
{
	u8 raw[LOWMC_MAX_BYTES], block[LOWMC_MAX_BYTES];
	struct lowmc_key key;
	unsigned int i;

	for (i = 0; i < LOWMC_MAX_BYTES; i++) {
		raw[i] = i;
		block[i] = 0x80 + i;
	}
	printf("\n/*\n * bits_used: %llu\n", (unsigned long long)used);
	print_hex("key", raw, inst->n / 8);
	print_hex("plaintext", block, inst->n / 8);
	lowmc_expand_key(&key, inst, raw, lowmc_mul_generic);
	lowmc_encrypt_block(&key, block, block, &lowmc_generic);
	print_hex("ciphertext", block, inst->n / 8);
	puts(" */");
}

int main(int argc, char **argv)
{
	static const struct option options[] = {
		{ "bits", required_argument, NULL, 'b' },
		{ "grain", no_argument, NULL, 'g' },
		{ "name", required_argument, NULL, 'n' },
		{ "help", no_argument, NULL, 'h' },
		{}
	};
	struct file_bits file = { .bits.next = next_from_file };
	struct lowmc_bits *bits = &file.bits;
	const char *name = "lowmc_fresh";
	struct lowmc_instance inst;
	struct lowmc_grain grain;
	unsigned int n, s, r;
	int option;

	while ((option = getopt_long(argc, argv, "h", options, NULL)) != -1) {
		switch (option) {
		case 'b':
			file.path = optarg;
			break;
		case 'g':
			bits = lowmc_grain_start(&grain);
			break;
		case 'n':
			name = optarg;
			break;
		case 'h':
			fputs(usage, stdout);
			return 0;
		default:
			fputs(usage, stderr);
			return 2;
		}
	}
	if (argc - optind != 3) {
		fputs(usage, stderr);
		return 2;
	}
	n = parse_count("N", argv[optind]);
	s = parse_count("S", argv[optind + 1]);
	r = parse_count("R", argv[optind + 2]);
	check_parameters(n, s, r);
	check_name(name);

	if (bits == &file.bits) {
		file.path = file.path ?: "/dev/urandom";
		file.file = strcmp(file.path, "-") ? fopen(file.path, "rb") : stdin;
		if (!file.file)
			err(1, "cannot open %s", file.path);
	} else if (file.path) {
		errx(2, "give --bits or --grain, not both");
	}

	instance_sample(&inst, n, s, r, bits);
	print_preamble(stdout);
	print_known_answer(&inst, bits->used);
	print_instance(stdout, name, &inst);
	instance_free(&inst);
	if (fflush(stdout) || ferror(stdout))
		err(1, "cannot write the instance");
	return 0;
}
