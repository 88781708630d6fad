// SPDX-License-Identifier: GPL-2.0-only
/* Which disks hold /boot. GRUB has none of our ciphers, so it cannot read a volume of ours. */
#include <dirent.h>
#include <limits.h>
#include <mntent.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/sysmacros.h>
#include <unistd.h>

#include "command.h"

/* Btrfs gives its files a device number of its own, so the list of mounts must be asked. */
static dev_t mounted_device(const char *path)
{
	FILE *mounts = setmntent("/proc/self/mounts", "re");
	size_t longest = 0;
	dev_t device = 0;

	for (struct mntent *m; mounts && (m = getmntent(mounts));) {
		size_t len = strlen(m->mnt_dir);
		struct stat about;

		if (len < longest || !begins_with(path, m->mnt_dir) ||
		    (len > 1 && !strchr("/", path[len])))
			continue;
		longest = len;
		device = *m->mnt_fsname == '/' && !stat(m->mnt_fsname, &about) ? about.st_rdev : 0;
	}
	if (mounts)
		endmntent(mounts);
	return device;
}

static dev_t boot_device(void)
{
	char path[PATH_MAX];
	struct stat about;

	if (!realpath("/boot", path) || stat(path, &about))
		return 0;
	return major(about.st_dev) ? about.st_dev : mounted_device(path);
}

/* The number of the device that @entry, in the folder @from of /sys, stands for; or 0 */
static dev_t device_at(const char *from, const char *entry)
{
	char path[3 * LINE_SIZE], line[LINE_SIZE];
	unsigned int high, low;

	snprintf(path, sizeof(path), "%s/%s/dev", from, entry);
	return read_line(path, line) && sscanf(line, "%u:%u", &high, &low) == 2 ?
	       makedev(high, low) : 0;
}

/* Looks down through partitions, LVM and RAID. */
static bool lies_on(dev_t device, dev_t volume)
{
	char path[LINE_SIZE];
	bool found = false;
	DIR *below;

	if (!device || device == volume)
		return device;
	snprintf(path, sizeof(path), "/sys/dev/block/%u:%u/slaves", major(device), minor(device));
	below = opendir(path);
	if (!below) {
		/* A partition has no such folder, and lies inside its disk's. */
		*strrchr(path, '/') = 0;
		return lies_on(device_at(path, ".."), volume);
	}
	for (struct dirent *entry; !found && (entry = readdir(below));)
		found = *entry->d_name != '.' && lies_on(device_at(path, entry->d_name), volume);
	closedir(below);
	return found;
}

bool holds_boot(dev_t volume)
{
	return lies_on(boot_device(), volume);
}
