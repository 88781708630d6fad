// SPDX-License-Identifier: GPL-2.0-only
/* The streamcrypt command: its arguments, and the files that they name. */
#include <fcntl.h>
#include <getopt.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <unistd.h>

#include "command.h"

static const char help[] =
	"Usage: streamcrypt keygen [-o KEY]\n"
	"       streamcrypt seal -k KEY [-o OUT] [--kernel] [FILE]\n"
	"       streamcrypt open -k KEY [-o OUT] [--kernel] [FILE]\n"
	"       streamcrypt status\n"
	"       streamcrypt bench [NAME...]\n"
	"\n"
	"  keygen  write a new key, readable by its owner alone\n"
	"  seal    encrypt and authenticate FILE\n"
	"  open    verify and decrypt FILE\n"
	"  status  say whether the kernel modules are installed, loaded and reachable\n"
	"  bench   time the algorithms called NAME, or all of them, on this machine\n"
	"\n"
	"  -k, --key=KEY     read the key, 64 hex digits, from the file KEY\n"
	"  -o, --output=OUT  write to OUT; a new file appears only when all is well\n"
	"      --kernel      use the kernel's cipher, through AF_ALG; the format is the same\n"
	"  -h, --help        show this help\n"
	"  -V, --version     show the version\n"
	"\n"
	"FILE and OUT are standard input and output if they are left out or are '-'.\n"
	"The cipher is a research design: see streamcrypt(1).\n";

struct arguments {
	const char *key, *output, *input;
	bool kernel;
	/* The words after the command, in order */
	char **operands;
	size_t count;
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

	args->operands = calloc(argc + 1, sizeof(*argv));
	if (!args->operands)
		die_of_errno("arguments");
	/* The leading "-" hands over each operand as option 1, whatever POSIXLY_CORRECT says. */
	for (int at = 1; (option = getopt_long(argc, argv, "-:k:o:hV", options, NULL)) != -1;
	     at = optind) {
		switch (option) {
		case 1:
			if (command)
				args->operands[args->count++] = optarg;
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
		die_of_usage("no command: give keygen, seal, open, status or bench");
	while (optind < argc)
		args->operands[args->count++] = argv[optind++];
	return command;
}

static struct file load_key(const char *path, const struct file *in, u8 key[STREAMCRYPT_KEY_SIZE])
{
	struct file file;
	const char *why;

	/* The message must not repeat a key that was given in place of its file. */
	if (strlen(path) == KEY_DIGITS && access(path, F_OK) &&
	    !path[strspn(path, "0123456789abcdefABCDEF")])
		die_of_usage("-k takes the name of a key file, not the key itself");
	file = input_open(path);
	if (same_file(&file.about, &in->about) &&
	    (!S_ISREG(file.about.st_mode) || is_standard(path)))
		die_of_usage("the key and the input cannot both come from %s", file.name);
	why = key_read(&file, key);
	if (why)
		die("%s: not a key file of %d hex digits: %s", file.name, KEY_DIGITS, why);
	return file;
}

/* How much of a file or disk is still to be read; 0 for any other input */
static u64 bytes_left(const struct file *in)
{
	off_t start = is_stored(&in->about) ? lseek(in->fd, 0, SEEK_CUR) : -1;
	off_t end = in->about.st_size;

	if (start >= 0 && S_ISBLK(in->about.st_mode)) {
		end = lseek(in->fd, 0, SEEK_END);
		if (lseek(in->fd, start, SEEK_SET) < 0)
			die_of_errno(in->name);
	}
	return start >= 0 && end > start ? end - start : 0;
}

static void seal_or_open(const struct arguments *args, bool seal)
{
	u8 key[STREAMCRYPT_KEY_SIZE];
	struct file in, key_file;
	struct output job = {
		.path = args->output, .content = seal ? CIPHERTEXT : PLAINTEXT,
		.input = &in, .key_file = &key_file, .key = key,
	};
	u64 size;

	if (!args->key)
		die_of_usage("-k KEY is missing; 'streamcrypt keygen -o KEY' makes one");
	in = input_open(args->input);
	if (!seal && isatty(in.fd))
		die("will not read ciphertext from a terminal; name a file, or redirect the input");
	key_file = load_key(args->key, &in, key);
	/* A disk's size says nothing about the sealed file on it. */
	size = seal || !S_ISBLK(in.about.st_mode) ? bytes_left(&in) : 0;
	job.size = seal ? sealed_size(size) : opened_size(size);
	if (!output_open(&job) && !isatty(in.fd))
		progress_start(size);

	(seal ? seal_file : open_file)(&in, key, args->kernel);
	explicit_bzero(key, sizeof(key));
	af_alg_wipe();
	/* NFS and FUSE would keep a replaced input under a hidden name while it is open. */
	if (S_ISREG(in.about.st_mode))
		close(in.fd);
	output_commit();
	progress_end();
}

static void keygen(const char *path)
{
	char text[KEY_DIGITS + 1];

	output_open(&(struct output){ .path = path, .content = NEW_KEY });
	key_generate(text);
	output_write(text, sizeof(text));
	explicit_bzero(text, sizeof(text));
	output_commit();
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
	static struct arguments args;
	const char *command;

	reserve_standard_streams();
	/* A limit on file size then gives an error like any other. */
	signal(SIGXFSZ, SIG_IGN);
	/* A core dump would leave the key and plaintext in a file that nobody named. */
	prctl(PR_SET_DUMPABLE, 0L, 0L, 0L, 0L);
	command = parse(argc, argv, &args);

	if (!strcmp(command, "seal") || !strcmp(command, "open")) {
		for (size_t i = 0; i < args.count; i++)
			set_path(&args.input, args.operands[i], "input file");
		seal_or_open(&args, !strcmp(command, "seal"));
	} else if (!strcmp(command, "keygen")) {
		if (args.key || args.count || args.kernel)
			die_of_usage("keygen takes only -o KEY");
		keygen(args.output);
	} else if (!strcmp(command, "status")) {
		if (args.key || args.count || args.kernel || args.output)
			die_of_usage("status takes no arguments");
		finish_printing(report_status());
	} else if (!strcmp(command, "bench")) {
		if (args.key || args.kernel || args.output)
			die_of_usage("bench takes only the names of algorithms");
		finish_printing(report_bench(args.operands, args.count));
	} else {
		die_of_usage("unknown command '%s'", command);
	}
	return EXIT_SUCCESS;
}
