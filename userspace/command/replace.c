// SPDX-License-Identifier: GPL-2.0-only
/*
 * A plain file that appears whole or not at all. Its draft is written in the
 * folder where it belongs, and gets the real name at the end. Where the file
 * system allows, the draft has no name until then, so even SIGKILL leaves nothing.
 */
#include <errno.h>
#include <fcntl.h>
#include <linux/limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/syscall.h>
#include <sys/xattr.h>
#include <unistd.h>

#include "command.h"

#define ACL		"system.posix_acl_access"

/* From statx(2), which not every C library declares */
#define APPEND_ONLY	0x20
#define MOUNT_ROOT	0x2000

static char random_name[sizeof(".streamcrypt-0123456789abcdef")];
static struct place place;
/* The draft's name in place.folder, once it has one */
static const char *draft;

static void remove_draft(void)
{
	unlinkat(place.folder, draft, 0);
}

static void note_draft(const char *name)
{
	draft = name;
	undo_with(remove_draft);
}

static int create_named(const char *name, mode_t mode)
{
	int fd;

	hold_signals(true);
	fd = openat(place.folder, name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
	if (fd >= 0)
		note_draft(name);
	hold_signals(false);
	return fd;
}

static bool has_attribute(const char *name, u64 attribute)
{
	struct {
		u32 mask, block_size;
		u64 attributes, rest[30];
	} about = {};

	return !syscall(SYS_statx, place.folder, name, 0, 0, &about) &&
	       (about.attributes & attribute);
}

/*
 * rmdir() cannot remove a plain file. But it first makes the checks that rename()
 * would, of the folder's permissions, sticky bit and flags, and only then says
 * ENOTDIR. A file that is itself mounted, as in containers, cannot be replaced.
 */
static bool is_replaceable(void)
{
	return unlinkat(place.folder, place.name, AT_REMOVEDIR) && errno == ENOTDIR &&
	       !has_attribute(place.name, MOUNT_ROOT);
}

/*
 * FAT and others forbid some characters, but say so only when a name is made.
 * So try it now, in a scratch folder where nobody will take it for the result.
 */
static void try_name(void)
{
	char path[sizeof(random_name) + PATH_MAX];
	int fd, error = 0;

	snprintf(path, sizeof(path), "%s/%s", random_name, place.name);
	hold_signals(true);
	if (!mkdirat(place.folder, random_name, 0700)) {
		fd = openat(place.folder, path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
		error = fd < 0 ? errno : 0;
		if (fd >= 0)
			close(fd);
		unlinkat(place.folder, path, 0);
		unlinkat(place.folder, random_name, AT_REMOVEDIR);
	}
	hold_signals(false);
	if (error == EINVAL || error == ENOENT || error == EILSEQ || error == ENAMETOOLONG)
		die("%s: its file system does not allow that name", place.path);
}

static int create_draft(mode_t mode, bool is_new)
{
	u64 random;
	int fd = -1;

	random_bytes(&random, sizeof(random));
	snprintf(random_name, sizeof(random_name), ".streamcrypt-%016llx", random);
	/* NFS and FAT have no nameless files, and naming one takes /proc. */
	if (!access(descriptor_path(place.folder), F_OK))
		fd = openat(place.folder, ".", O_WRONLY | O_TMPFILE | O_CLOEXEC, mode);
	if (fd >= 0)
		return fd;
	if (has_attribute(".", APPEND_ONLY))
		die("%s: its folder is append-only, so a failure could not be undone", place.path);
	if (is_new)
		try_name();
	return create_named(random_name, mode);
}

/* The new file must be open to nobody who could not use the old one. */
static void inherit_access(int fd, const struct file *old)
{
	static char acl[XATTR_SIZE_MAX];
	ssize_t acl_len = fgetxattr(old->fd, ACL, acl, sizeof(acl));
	mode_t mode = old->about.st_mode & 0777;

	/* The folder may have passed an ACL down. */
	if (fremovexattr(fd, ACL) && fgetxattr(fd, ACL, NULL, 0) > 0)
		mode &= 0700;
	if (fchown(fd, old->about.st_uid, old->about.st_gid) && fchown(fd, -1, old->about.st_gid))
		mode &= 0700;
	else if (acl_len > 0 && fsetxattr(fd, ACL, acl, acl_len, 0))
		mode &= 0700;
	/* This fails on FAT, where the mount's options set every file's mode. */
	fchmod(fd, mode);
}

/* Returns the draft of a file that does not exist yet. */
int draft_new(const struct place *where, mode_t mode)
{
	place = *where;
	return create_draft(mode, true);
}

/* Returns a private draft that has its real name already, so that it can replace nothing. */
int draft_exclusive(const struct place *where)
{
	place = *where;
	return create_named(place.name, 0600);
}

/* Returns a draft to take the place of @old, or -1 if that may be written but not replaced. */
int draft_replacement(const struct place *where, const struct file *old)
{
	int fd;

	place = *where;
	if (!is_replaceable())
		return -1;
	fd = create_draft(0600, false);
	/* ENOENT is how /proc refuses a new file. */
	if (fd < 0 && errno != EACCES && errno != EPERM && errno != ENOENT)
		die_of_errno(place.path);
	if (fd >= 0)
		inherit_access(fd, old);
	return fd;
}

static int link_as(const struct file *out, const char *name)
{
	return linkat(AT_FDCWD, descriptor_path(out->fd), place.folder, name, AT_SYMLINK_FOLLOW);
}

/* Gives the draft its real name for good. Its content must be on the disk already. */
void draft_publish(const struct file *out)
{
	/* The work is done, so from here on a signal is too late. */
	hold_signals(true);
	/* A link cannot replace a file, so that takes a rename. */
	if (!draft && link_as(out, place.name)) {
		if (errno != EEXIST || link_as(out, random_name))
			die_of_errno(out->name);
		note_draft(random_name);
	}
	if (draft == random_name && renameat(place.folder, draft, place.folder, place.name))
		die_of_errno(out->name);
	undo_with(NULL);
	/* FAT keeps a file's size and position beside its name, so the file is synced again. */
	sync_file(out);
	sync_place(out, &place);
}
