// SPDX-License-Identifier: GPL-2.0-only
/* checkpatch-ignore: VOLATILE */
/*
 * An output file that appears whole or not at all. It is written without a name
 * in the directory where it belongs, so that even SIGKILL leaves nothing, and
 * renamed into place at the end.
 */
#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <limits.h>
#include <linux/limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

#include "command.h"

#define MAX_SYMLINKS	40
#define ACL		"system.posix_acl_access"

/* The file is to be @final, and until then @temporary or nameless, in @directory. */
static int directory = AT_FDCWD;
static const char *final, *temporary;
static volatile sig_atomic_t temporary_exists;

static void discard(void)
{
	if (temporary_exists)
		unlinkat(directory, temporary, 0);
}

static void discard_and_stop(int number)
{
	discard();
	signal(number, SIG_DFL);
	raise(number);
}

static void discard_on_failure(void)
{
	static const int fatal[] = {
		SIGHUP, SIGINT, SIGQUIT, SIGPIPE, SIGALRM, SIGTERM, SIGUSR1, SIGUSR2, SIGXCPU,
	};

	atexit(discard);
	/* Under nohup, a signal is ignored and must stay so. */
	for (size_t i = 0; i < ARRAY_SIZE(fatal); i++)
		if (signal(fatal[i], discard_and_stop) == SIG_IGN)
			signal(fatal[i], SIG_IGN);
}

/* No signal may come between the making of the name and the note that it is ours. */
static int create_temporary(mode_t mode)
{
	sigset_t all, before;
	int fd;

	sigfillset(&all);
	sigprocmask(SIG_BLOCK, &all, &before);
	fd = openat(directory, temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
	temporary_exists = fd >= 0;
	sigprocmask(SIG_SETMASK, &before, NULL);
	return fd;
}

/* Sets @directory and @final to where @path leads: a link is written through, not replaced. */
static void locate(const char *path)
{
	static char place[PATH_MAX], parent[PATH_MAX], name[PATH_MAX];
	ssize_t len = snprintf(place, sizeof(place), "%s", path);

	for (int links = 0; len >= 0; links++) {
		if (len >= PATH_MAX || links > MAX_SYMLINKS)
			die("%s: %s", path, strerror(len >= PATH_MAX ? ENAMETOOLONG : ELOOP));
		if (place[len - 1] == '/')
			die("%s: %s", path, strerror(EISDIR));
		place[len] = 0;
		memcpy(parent, place, len + 1);
		memcpy(name, place, len + 1);
		final = basename(name);
		directory = openat(directory, dirname(parent), O_PATH | O_DIRECTORY | O_CLOEXEC);
		if (directory < 0)
			die_of_errno(path);
		len = readlinkat(directory, final, place, sizeof(place));
	}
}

/* The new file must be readable by nobody who could not read the old one. */
static void inherit_access(int fd, const char *path, const struct stat *old)
{
	static char acl[XATTR_SIZE_MAX];
	ssize_t acl_len = getxattr(path, ACL, acl, sizeof(acl));
	mode_t mode = old->st_mode & 0777;

	/* The directory may have passed an ACL down. */
	fremovexattr(fd, ACL);
	if (fchown(fd, old->st_uid, old->st_gid) && fchown(fd, -1, old->st_gid))
		mode &= 0700;
	else if (acl_len > 0 && fsetxattr(fd, ACL, acl, acl_len, 0))
		mode &= 0700;
	/* If this fails, as on FAT, the file keeps the mode that it was made with. */
	fchmod(fd, mode);
}

static bool is_standard_output(const struct stat *file)
{
	struct stat standard;

	return !fstat(STDOUT_FILENO, &standard) && same_file(file, &standard);
}

/* Standard output, a device or a pipe is written directly. */
struct file output_open(const char *path)
{
	static char random_name[sizeof(".streamcrypt-0123456789abcdef")];
	struct file out = { STDOUT_FILENO, is_standard(path) ? "standard output" : path };
	struct stat old;
	bool exists;
	mode_t mode;
	u64 random;

	if (is_standard(path))
		return out;
	exists = !stat(path, &old);
	if (!exists && errno != ENOENT)
		die_of_errno(path);
	/* /dev/stdout may lead to a file that the shell is appending to. */
	if (exists && is_standard_output(&old))
		return out;
	if (exists && !S_ISREG(old.st_mode)) {
		out.fd = open(path, O_WRONLY | O_CLOEXEC | O_NOCTTY);
		if (out.fd < 0)
			die_of_errno(path);
		return out;
	}
	/* rename() would replace even a file that is protected against writing. */
	if (exists && eaccess(path, W_OK))
		die_of_errno(path);

	locate(path);
	random_bytes(&random, sizeof(random));
	snprintf(random_name, sizeof(random_name), ".streamcrypt-%016llx", random);
	temporary = random_name;
	discard_on_failure();

	mode = exists ? 0600 : 0666;
	out.fd = -1;
	/* NFS and FAT have no nameless files, and naming one takes /proc. */
	if (!access("/proc/self/fd", X_OK))
		out.fd = openat(directory, ".", O_WRONLY | O_TMPFILE | O_CLOEXEC, mode);
	if (out.fd < 0)
		out.fd = create_temporary(mode);
	if (out.fd < 0)
		die_of_errno(path);
	if (exists)
		inherit_access(out.fd, path, &old);
	return out;
}

/* A file that must be new, and that only its owner can read. It is removed on failure. */
struct file output_create_private(const char *path)
{
	struct file out = { .name = path };

	temporary = path;
	discard_on_failure();
	out.fd = create_temporary(0600);
	if (out.fd < 0 && errno == EEXIST)
		die("%s: already exists, and will not be overwritten", path);
	if (out.fd < 0)
		die_of_errno(path);
	return out;
}

void output_commit(const struct file *out)
{
	char self[sizeof("/proc/self/fd/2147483647")];
	sigset_t all;

	/* Else a crash could leave the name on an empty file, and the old one gone. */
	if (temporary && fsync(out->fd))
		die_of_errno(out->name);

	/* The work is done, so from here on a signal is too late. */
	sigfillset(&all);
	sigprocmask(SIG_BLOCK, &all, NULL);
	if (final && !temporary_exists) {
		snprintf(self, sizeof(self), "/proc/self/fd/%d", out->fd);
		if (linkat(AT_FDCWD, self, directory, temporary, AT_SYMLINK_FOLLOW))
			die_of_errno(out->name);
		temporary_exists = true;
	}
	if (close(out->fd) || (final && renameat(directory, temporary, directory, final)))
		die_of_errno(out->name);
	temporary_exists = false;
}
