// SPDX-License-Identifier: GPL-2.0-only
/* Where a path leads: to a name in a folder, or to a descriptor by way of /proc. */
#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <limits.h>
#include <linux/magic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/vfs.h>
#include <unistd.h>

#include "command.h"

#define MAX_SYMLINKS	40

/* The result lasts until the next call. */
const char *descriptor_path(int fd)
{
	static char path[sizeof("/proc/self/fd/-2147483648")];

	snprintf(path, sizeof(path), "/proc/self/fd/%d", fd);
	return path;
}

static bool is_in_proc(int folder)
{
	struct statfs about;

	return !fstatfs(folder, &about) && about.f_type == PROC_SUPER_MAGIC;
}

/*
 * The rule of fs.protected_symlinks, which the kernel cannot apply to the links
 * that we follow ourselves: in a folder like /tmp, anyone could have put one.
 */
static bool is_planted(const struct stat *link, int folder)
{
	struct stat about;

	return fstat(folder, &about) ||
	       ((about.st_mode & S_ISVTX) && (about.st_mode & 0002) &&
		link->st_uid != geteuid() && link->st_uid != about.st_uid);
}

/* Puts the target of the link at @place in @target. Returns false if there is none to follow. */
static bool follow(struct place *place, char target[PATH_MAX])
{
	int fd = openat(place->folder, place->name, O_PATH | O_NOFOLLOW | O_CLOEXEC);
	struct stat about;
	bool is_link = fd >= 0 && !fstat(fd, &about) && S_ISLNK(about.st_mode);
	ssize_t len;

	/* The text of a link in /proc only describes an open file, and may name another. */
	place->in_proc = is_link && is_in_proc(place->folder);
	if (is_link && !place->in_proc) {
		if (is_planted(&about, place->folder))
			die("%s: is another user's link in a shared folder, and will not be followed",
			    place->path);
		len = readlinkat(fd, "", target, PATH_MAX - 1);
		if (len < 0)
			die_of_errno(place->path);
		target[len] = 0;
	}
	if (fd >= 0)
		close(fd);
	return is_link && !place->in_proc;
}

/* Follows links, so that they are written through and not replaced. Call it only once. */
struct place locate(const char *path)
{
	static char rest[PATH_MAX], name[PATH_MAX];
	struct place place = { .path = path, .folder = AT_FDCWD };

	if (strlen(path) >= sizeof(rest))
		die("%s: %s", path, strerror(ENAMETOOLONG));
	memcpy(rest, path, strlen(path) + 1);
	for (;; place.links++) {
		int from = place.folder;

		if (place.links > MAX_SYMLINKS)
			die("%s: %s", path, strerror(ELOOP));
		if (!*rest || rest[strlen(rest) - 1] == '/')
			die("%s: %s", path, strerror(EISDIR));
		memcpy(name, rest, sizeof(name));
		place.name = basename(name);
		place.folder = openat(from, dirname(rest), O_PATH | O_DIRECTORY | O_CLOEXEC);
		if (place.folder < 0)
			die_of_errno(path);
		if (from != AT_FDCWD)
			close(from);
		if (!follow(&place, rest))
			return place;
	}
}

/* The number of the descriptor that a link in /proc stands for, if we have that too; else -1 */
int descriptor_at(const struct place *place, const struct stat *target)
{
	struct stat about;
	char *end;
	int fd = strtol(place->name, &end, 10);

	return !*end && !fstat(fd, &about) && same_file(&about, target) ? fd : -1;
}

/* Makes the name of @file, in the folder at @path from @from, survive a power cut. */
static void sync_folder(const struct file *file, int from, const char *path)
{
	int folder = path ? openat(from, path, O_RDONLY | O_DIRECTORY | O_CLOEXEC) : -1;

	/* A folder may let us add files but not read it. Then we sync its whole file system. */
	if (folder < 0 ? syncfs(file->fd) : fsync(folder) && errno != EINVAL)
		die_of_errno(file->name);
	if (folder >= 0)
		close(folder);
}

void sync_place(const struct file *file, const struct place *place)
{
	sync_folder(file, place->folder, ".");
}

/* For a file that someone else opened, and may have made just now, as the shell's > does */
void sync_name(const struct file *file)
{
	char *path = realpath(descriptor_path(file->fd), NULL);

	if (file->about.st_nlink)
		sync_folder(file, AT_FDCWD, path ? dirname(path) : NULL);
	free(path);
}
