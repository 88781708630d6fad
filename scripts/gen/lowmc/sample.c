// SPDX-License-Identifier: GPL-2.0-only
/* lowmc-sample: prints a LowMC instance as C, or as a Bristol Fashion circuit. */
#include <ctype.h>
#include <err.h>
#include <getopt.h>
#include <stdlib.h>
#include <string.h>

#include "scripts/gen/lowmc/host.h"

static const char usage[] =
	"usage: lowmc-sample [--bits FILE | --grain] [--name NAME] N S R\n"
	"       lowmc-sample --bristol [--plain | --bits FILE | --grain] [--count] N S R\n"
	"\n"
	"Prints a fresh LowMC instance as C, to be used with lowmc_setkey().\n"
	"\n"
	"  N            bits in a block and a key: 128, 192 or 256\n"
	"  S            S-box bits in a round: 3, 6, ... 30\n"
	"  R            rounds, up to 3000 / S; nothing checks that they are enough\n"
	"  --bits FILE  draw from FILE, or - for standard input (default /dev/urandom)\n"
	"  --grain      draw from the Grain generator, always with the same result\n"
	"  --name NAME  the instance's name in C (default lowmc_fresh)\n"
	"\n"
	"With --bristol, prints a Bristol Fashion circuit that takes a key and a block\n"
	"and encrypts the block. The cipher is the standard lowmc_N_S_R, as in lowmc.ko.\n"
	"With --bits or --grain it is the fresh instance that they would give as C.\n"
	"\n"
	"  --plain      use full matrices, not reduced round keys and compact layers\n"
	"  --count      print only the numbers of AND, XOR and INV gates\n";

/* What the command line asks for */
struct request {
	unsigned int n, s, r;
	const char *path, *name;
	bool grain, bristol, plain, count;
};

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

static void check_options(const struct request *q)
{
	if (q->grain && q->path)
		errx(2, "give --bits or --grain, not both");
	if (!q->bristol && (q->plain || q->count))
		errx(2, "%s needs --bristol", q->plain ? "--plain" : "--count");
	if (q->bristol && q->name)
		errx(2, "a circuit has no name; leave out --name");
	if (q->plain && (q->grain || q->path))
		errx(2, "only the standard instance has a plain form; leave out %s",
		     q->grain ? "--grain" : "--bits");
	if (q->name)
		check_name(q->name);
}

static struct request parse(int argc, char **argv)
{
	static const struct option options[] = {
		{ "bits", required_argument, NULL, 'b' },
		{ "grain", no_argument, NULL, 'g' },
		{ "name", required_argument, NULL, 'n' },
		{ "bristol", no_argument, NULL, 'B' },
		{ "plain", no_argument, NULL, 'p' },
		{ "count", no_argument, NULL, 'c' },
		{ "help", no_argument, NULL, 'h' },
		{}
	};
	struct request q = {};
	int option;

	while ((option = getopt_long(argc, argv, "h", options, NULL)) != -1) {
		switch (option) {
		case 'b':
			q.path = optarg;
			break;
		case 'g':
			q.grain = true;
			break;
		case 'n':
			q.name = optarg;
			break;
		case 'B':
			q.bristol = true;
			break;
		case 'p':
			q.plain = true;
			break;
		case 'c':
			q.count = true;
			break;
		case 'h':
			fputs(usage, stdout);
			exit(0);
		default:
			/* getopt_long() has named the mistake. */
			exit(2);
		}
	}
	if (argc == 1) {
		fputs(usage, stderr);
		exit(2);
	}
	if (argc - optind != 3)
		errx(2, "give three numbers, N S R, such as 128 3 287; see --help");
	q.n = parse_count("N", argv[optind]);
	q.s = parse_count("S", argv[optind + 1]);
	q.r = parse_count("R", argv[optind + 2]);
	check_parameters(q.n, q.s, q.r);
	check_options(&q);
	return q;
}

/* The standard instance is drawn as full matrices, which its designers' code does too. */
static void print_standard(const struct request *q)
{
	struct lowmc_grain grain;
	struct lowmc_plain *plain = plain_new(q->n, q->s, q->r, lowmc_grain_start(&grain));
	struct lowmc_instance inst;

	if (q->plain) {
		print_circuit(stdout, plain, NULL, q->count);
	} else {
		instance_optimise(&inst, plain, false);
		print_circuit(stdout, NULL, &inst, q->count);
		instance_free(&inst);
	}
	free(plain);
}

static void print_fresh(const struct request *q)
{
	struct file_bits file = { .bits.next = next_from_file, .path = q->path ?: "/dev/urandom" };
	struct lowmc_bits *bits = &file.bits;
	struct lowmc_instance inst;
	struct lowmc_grain grain;

	if (q->grain) {
		bits = lowmc_grain_start(&grain);
	} else {
		file.file = strcmp(file.path, "-") ? fopen(file.path, "rb") : stdin;
		if (!file.file)
			err(1, "cannot open %s", file.path);
	}
	instance_sample(&inst, q->n, q->s, q->r, bits);
	if (q->bristol) {
		print_circuit(stdout, NULL, &inst, q->count);
	} else {
		print_preamble(stdout);
		print_known_answer(&inst, bits->used);
		print_instance(stdout, q->name ?: "lowmc_fresh", &inst);
	}
	instance_free(&inst);
}

int main(int argc, char **argv)
{
	const struct request q = parse(argc, argv);

	if (q.bristol && !q.grain && !q.path)
		print_standard(&q);
	else
		print_fresh(&q);
	if (fflush(stdout) || ferror(stdout))
		err(1, "cannot write the instance");
	return 0;
}
