// SPDX-License-Identifier: GPL-2.0-only
/* The streamcrypt command: its arguments, and the files that they name. */
#include <fcntl.h>
#include <getopt.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "command.h"

static const char help[] =
	"Usage: streamcrypt keygen [-o KEY]\n"
	"       streamcrypt seal -k KEY [-o OUT] [--kernel] [FILE]\n"
	"       streamcrypt open -k KEY [-o OUT] [--kernel] [FILE]\n"
	"       streamcrypt status\n"
	"\n"
	"  keygen  write a new key, readable by its owner alone\n"
	"  seal    encrypt and authenticate FILE\n"
	"  open    verify and decrypt FILE\n"
	"  status  say whether the kernel modules are installed, loaded and reachable\n"
	"\n"
	"  -k, --key=KEY     read the key, 64 hex digits, from the file KEY\n"
	"  -o, --output=OUT  write to OUT, which appears only when all is well\n"
	"      --kernel      use the kernel's cipher, through AF_ALG; the format is the same\n"
	"  -h, --help        show this help\n"
	"  -V, --version     show the version\n"
	"\n"
	"FILE and OUT are standard input and output if they are left out or are '-'.\n"
	"The cipher is a research design: see streamcrypt(1).\n";

struct arguments {
	const char *key, *output, *input;
	bool kernel;
};

static _Noreturn void finish_printing(bool ok)
{
	if (fflush(stdout) || ferror(stdout))
		die_of_errno("standard output");
	exit(ok ? EXIT_SUCCESS : EXIT_FAILURE);
}

static void set_path(const char **path, const char *value, const char *what)
{
	if (*path)
		die_of_usage("only one %s may be given", what);
	if (!*value)
		die_of_usage("the name of the %s is empty", what);
	*path = value;
}

/* Returns the command. */
static const char *parse(int argc, char **argv, struct arguments *args)
{
	enum { KERNEL = 256 };
	static const struct option options[] = {
		{ "key", required_argument, NULL, 'k' },
		{ "output", required_argument, NULL, 'o' },
		{ "kernel", no_argument, NULL, KERNEL },
		{ "help", no_argument, NULL, 'h' },
		{ "version", no_argument, NULL, 'V' },
		{}
	};
	const char *command = NULL;
	int option;

	/* The leading "-" hands over each operand as option 1, whatever POSIXLY_CORRECT says. */
	for (int at = 1; (option = getopt_long(argc, argv, "-:k:o:hV", options, NULL)) != -1;
	     at = optind) {
		switch (option) {
		case 1:
			if (command)
				set_path(&args->input, optarg, "input file");
			else
				command = optarg;
			break;
		case 'k':
			set_path(&args->key, optarg, "key file");
			break;
		case 'o':
			set_path(&args->output, optarg, "output file");
			break;
		case KERNEL:
			args->kernel = true;
			break;
		case 'h':
			fputs(help, stdout);
			finish_printing(true);
		case 'V':
			puts("streamcrypt " SC_VERSION);
			finish_printing(true);
		case ':':
			die_of_usage("%s needs a file's name", argv[at]);
		default:
			die_of_usage("unknown option '%s'", argv[at]);
		}
	}
	if (!command)
		die_of_usage("no command: give keygen, seal, open or status");
	while (optind < argc)
		set_path(&args->input, argv[optind++], "input file");
	return command;
}

static struct stat examine(const struct file *file)
{
	struct stat about;

	if (fstat(file->fd, &about))
		die_of_errno(file->name);
	return about;
}

static void load_key(const struct arguments *args, const struct stat *input,
		     u8 key[STREAMCRYPT_KEY_SIZE])
{
	struct stat about, output;
	struct file file;

	/* The message must not repeat a key that was given in place of its file. */
	if (strlen(args->key) == 2 * STREAMCRYPT_KEY_SIZE && access(args->key, F_OK) &&
	    !args->key[strspn(args->key, "0123456789abcdefABCDEF")])
		die_of_usage("-k takes the name of a key file, not the key itself");
	file = input_open(args->key);
	about = examine(&file);
	if (same_file(&about, input) && (!S_ISREG(about.st_mode) || is_standard(args->key)))
		die_of_usage("the key and the input cannot both come from %s", file.name);
	if (S_ISREG(about.st_mode) &&
	    !(is_standard(args->output) ? fstat(STDOUT_FILENO, &output) :
					  stat(args->output, &output)) &&
	    same_file(&about, &output))
		die("%s: is the key file, and will not be overwritten", file.name);
	key_read(&file, key);
}

static void seal_or_open(const struct arguments *args, bool seal)
{
	const struct engine *engine = args->kernel ? &kernel_engine : &library_engine;
	u8 key[STREAMCRYPT_KEY_SIZE], salt[SEALED_SALT_SIZE];
	struct stat input, output;
	struct file in, out;

	if (!args->key)
		die_of_usage("-k KEY is missing; 'streamcrypt keygen -o KEY' makes one");
	in = input_open(args->input);
	input = examine(&in);
	load_key(args, &input, key);
	out = output_open(args->output);
	output = examine(&out);

	if (seal && isatty(out.fd))
		die("will not write ciphertext to a terminal; use -o, or redirect the output");
	if (!seal && isatty(in.fd))
		die("will not read ciphertext from a terminal; name a file, or redirect the input");
	/* A file that -o replaces is not this one, which is new. */
	if (same_file(&input, &output) && (S_ISREG(input.st_mode) || S_ISBLK(input.st_mode)))
		die("%s: the output would be written into the input", in.name);
	if (!isatty(in.fd) && !isatty(out.fd))
		progress_start(S_ISREG(input.st_mode) ? input.st_size : 0);

	if (seal) {
		random_bytes(salt, sizeof(salt));
		seal_file(engine, key, salt, &in, &out);
	} else {
		open_file(engine, key, &in, &out);
	}
	explicit_bzero(key, sizeof(key));
	output_commit(&out);
	progress_end();
}

/* Else a file that we open would take the place of a closed stream. Using one still fails. */
static void reserve_standard_streams(void)
{
	for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++)
		if (fcntl(fd, F_GETFD) < 0 && open("/", O_PATH) < 0)
			die_of_errno("/");
}

int main(int argc, char **argv)
{
	struct arguments args = {};
	const char *command;

	reserve_standard_streams();
	/* A limit on file size then gives an error like any other. */
	signal(SIGXFSZ, SIG_IGN);
	command = parse(argc, argv, &args);

	if (!strcmp(command, "seal") || !strcmp(command, "open")) {
		seal_or_open(&args, !strcmp(command, "seal"));
	} else if (!strcmp(command, "keygen")) {
		if (args.key || args.input || args.kernel)
			die_of_usage("keygen takes only -o KEY");
		key_generate(args.output);
	} else if (!strcmp(command, "status")) {
		if (args.key || args.input || args.kernel || args.output)
			die_of_usage("status takes no arguments");
		finish_printing(report_status());
	} else {
		die_of_usage("unknown command '%s'", command);
	}
	return EXIT_SUCCESS;
}
