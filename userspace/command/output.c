// SPDX-License-Identifier: GPL-2.0-only
/*
 * The process's one output, and the rule for each kind, which the man page has
 * as a table. output_open() decides the kind and makes every refusal that can be
 * made before the input is read. Once output_commit() returns, the bytes are
 * where the user named, and a file or a disk keeps them through a power cut.
 */
#include <crypto/utils.h>
#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/mount.h>
#include <sys/sysmacros.h>
#include <unistd.h>

#include "command.h"

static enum {
	/* A descriptor, pipe, terminal or device: written as it is */
	DIRECT,
	/* A plain file: a draft takes its name at the end */
	DRAFT,
	/* A file that may be written but not replaced: emptied by the first write */
	IN_PLACE,
} kind;

static struct file out;
static bool text_only, begun;
static u8 last_byte;

static void refuse_if(bool wrong, const char *why)
{
	if (wrong)
		die("%s: %s", out.name, why);
}

static void use(int fd)
{
	out.fd = fd;
	if (fd < 0 || fstat(fd, &out.about))
		die_of_errno(out.name);
}

/* Whatever we open ourselves is closed on exec, so it cannot pass for the caller's. */
static void use_descriptor(int fd)
{
	refuse_if(fcntl(fd, F_GETFD) & FD_CLOEXEC, "Bad file descriptor: it is not open");
	refuse_if((fcntl(fd, F_GETFL) & (O_WRONLY | O_RDWR)) == 0,
		  "Bad file descriptor: it is not open for writing");
	use(fd);
}

/* With O_CREAT the kernel refuses what it refuses the shell's >, as in a folder like /tmp. */
static void use_existing(const char *path, const struct stat *expected)
{
	use(open(path, O_WRONLY | O_CREAT | O_CLOEXEC | O_NOCTTY, 0600));
	refuse_if(!same_file(&out.about, expected), "was replaced while it was being opened");
	if (S_ISBLK(out.about.st_mode)) {
		int fd = open(path, O_WRONLY | O_EXCL | O_CLOEXEC);

		refuse_if(fd < 0 && errno == EBUSY, "is mounted or otherwise in use");
		close(out.fd);
		use(fd);
	}
}

/* Inode numbers cannot tell: a pipe may have brought the key, and exFAT has one per spelling. */
static bool holds_key(const char *path, const u8 *key)
{
	struct file old = { .fd = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC), .name = out.name };
	u8 found[STREAMCRYPT_KEY_SIZE];
	bool same;

	if (old.fd < 0)
		return false;
	same = !key_read(&old, found) && !crypto_memneq(found, key, sizeof(found));
	explicit_bzero(found, sizeof(found));
	close(old.fd);
	return same;
}

static void protect_key(const struct output *job, const char *path)
{
	if (job->key && S_ISREG(out.about.st_mode))
		refuse_if(same_file(&out.about, &job->key_file->about) ||
			  (out.about.st_size && holds_key(path, job->key)),
			  "is the key file or a copy of it, and will not be overwritten");
}

/* Like cp and gzip, a new file shuts out whoever could not read the input. */
static mode_t new_mode(const struct stat *input)
{
	if (!S_ISREG(input->st_mode))
		return 0666;
	return 0600 | (input->st_mode & 0040 ? 0060 : 0) | (input->st_mode & 0004 ? 0006 : 0);
}

/* /dev/null, /dev/zero and /dev/full */
static bool keeps_nothing(const struct stat *device)
{
	return device->st_rdev == makedev(1, 3) || device->st_rdev == makedev(1, 5) ||
	       device->st_rdev == makedev(1, 7);
}

static void check_key_stream(const struct stat *about)
{
	refuse_if(S_ISBLK(about->st_mode), "is a disk, which a key will not overwrite");
	refuse_if(S_ISFIFO(about->st_mode) && (about->st_mode & 044),
		  "is a pipe that others can read; make it with mkfifo -m 600");
}

static void make_private(void)
{
	mode_t mode = out.about.st_mode;

	check_key_stream(&out.about);
	refuse_if(S_ISCHR(mode) && !isatty(out.fd) && !keeps_nothing(&out.about),
		  "is a device, where a key would not be private");
	if (!S_ISREG(mode))
		return;
	refuse_if(!(fcntl(out.fd, F_GETFL) & O_APPEND) &&
		  lseek(out.fd, 0, SEEK_CUR) < out.about.st_size,
		  "already has content, and will not be overwritten");
	/* The shell's > uses the umask. FAT ignores modes, sometimes without an error. */
	if (mode & 077)
		fchmod(out.fd, mode & 0700);
	use(out.fd);
	refuse_if(out.about.st_mode & 077,
		  "cannot be made private; on FAT or exFAT, mount with umask=077");
	refuse_if(kind == DRAFT && out.about.st_uid != geteuid(),
		  "cannot be made private: its file system gives it to another user");
}

static void open_path(const struct output *job)
{
	struct place place = locate(job->path);
	struct stat old;
	bool exists = !stat(job->path, &old);
	int fd;

	if (!exists && errno != ENOENT)
		die_of_errno(out.name);
	fd = exists && place.in_proc ? descriptor_at(&place, &old) : -1;
	if (fd >= 0) {
		use_descriptor(fd);
		protect_key(job, job->path);
	} else if (exists && (place.in_proc || !S_ISREG(old.st_mode))) {
		/* We cannot share its position, and its holder may be appending. */
		refuse_if(S_ISREG(old.st_mode) && old.st_size,
			  "is another process's descriptor and has content; pass it on as /dev/fd/N");
		/* Opening a pipe waits for a reader, so the refusal comes first. */
		if (job->content == NEW_KEY)
			check_key_stream(&old);
		use_existing(job->path, &old);
	} else if (job->content == NEW_KEY) {
		refuse_if(exists || place.links, "already exists, and will not be overwritten");
		use(draft_exclusive(&place));
		kind = DRAFT;
	} else if (!exists) {
		use(draft_new(&place, new_mode(&job->input->about)));
		kind = DRAFT;
	} else {
		use_existing(job->path, &old);
		protect_key(job, job->path);
		fd = draft_replacement(&place, &out);
		kind = fd < 0 ? IN_PLACE : DRAFT;
		if (kind == DRAFT) {
			close(out.fd);
			use(fd);
		}
	}
}

/* A seek fails past the end of a disk, or past a file system's limit such as FAT's 4 GiB. */
static void check_room(u64 size)
{
	off_t start = lseek(out.fd, 0, SEEK_CUR);

	if (start < 0)
		return;
	if (lseek(out.fd, size, SEEK_CUR) < 0 && errno == EINVAL)
		die("%s: %s: the output needs %llu bytes", out.name,
		    strerror(S_ISBLK(out.about.st_mode) ? ENOSPC : EFBIG), size);
	if (lseek(out.fd, start, SEEK_SET) < 0)
		die_of_errno(out.name);
}

/* Returns whether the output is a terminal. */
bool output_open(const struct output *job)
{
	int read_only = 0;
	bool terminal;

	out.name = is_standard(job->path) ? "standard output" : job->path;
	if (is_standard(job->path)) {
		use_descriptor(STDOUT_FILENO);
		protect_key(job, descriptor_path(STDOUT_FILENO));
	} else {
		open_path(job);
	}

	terminal = isatty(out.fd);
	text_only = terminal && job->content == PLAINTEXT;
	if (terminal && job->content == CIPHERTEXT)
		die("will not write ciphertext to a terminal; use -o, or redirect the output");
	if (job->content == NEW_KEY)
		make_private();
	else if (is_stored(&out.about) && same_file(&out.about, &job->input->about))
		refuse_if(true, kind == IN_PLACE ?
			  "cannot be replaced, so the output would be written into the input" :
			  "the output would be written into the input");
	if (S_ISBLK(out.about.st_mode))
		refuse_if(!ioctl(out.fd, BLKROGET, &read_only) && read_only, "is a read-only disk");
	if (kind == DRAFT || S_ISBLK(out.about.st_mode))
		check_room(job->size);
	return terminal;
}

bool output_is_in_place(void)
{
	return kind == IN_PLACE;
}

/* Control characters would garble a terminal, or give it commands. */
static bool is_text(const u8 *p, size_t len)
{
	for (size_t i = 0; i < len; i++)
		if ((p[i] < ' ' && (p[i] < '\t' || p[i] > '\r')) || p[i] == 0x7f)
			return false;
	return true;
}

/* The old content is gone by now, and a part of the new must not pass for the whole. */
static void empty(void)
{
	while (ftruncate(out.fd, 0) && errno == EINTR)
		;
}

void output_write(const void *buf, size_t len)
{
	if (text_only && !is_text(buf, len))
		die("will not write binary data to a terminal; use -o, or redirect the output");
	if (kind == IN_PLACE && !begun) {
		undo_with(empty);
		if (ftruncate(out.fd, 0))
			die_of_errno(out.name);
	}
	write_fully(&out, buf, len);
	if (len) {
		begun = true;
		last_byte = ((const u8 *)buf)[len - 1];
	}
}

/*
 * A loop device whose file system fills up reports a partly stored request as a
 * success. It does report one that it cannot even begin, so the end goes again.
 */
static void confirm_end(void)
{
	off_t end = lseek(out.fd, 0, SEEK_CUR);

	if (begun && pwrite(out.fd, &last_byte, 1, end - 1) < 0)
		die_of_errno(out.name);
	sync_file(&out);
}

void output_commit(void)
{
	sync_file(&out);
	if (kind == DRAFT)
		draft_publish(&out);
	else if (kind == IN_PLACE)
		undo_with(NULL);
	else if (S_ISREG(out.about.st_mode))
		sync_name(&out);
	else if (S_ISBLK(out.about.st_mode))
		confirm_end();
	/* A tape reports its last error here. Standard error must stay open to report one. */
	if (out.fd != STDERR_FILENO && close(out.fd))
		die_of_errno(out.name);
}
