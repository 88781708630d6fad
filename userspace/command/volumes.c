// SPDX-License-Identifier: GPL-2.0-only
/* Reports the open dm-crypt volumes that use our ciphers, and what is wrong with each. */
#include <errno.h>
#include <fcntl.h>
#include <linux/dm-ioctl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "command.h"

#define CONTROL		"/dev/" DM_DIR "/" DM_CONTROL_NODE

/* A table's line has the key, straight after the cipher. */
static void wipe_and_free(struct dm_ioctl *answer, size_t size)
{
	explicit_bzero(answer, size);
	free(answer);
}

/* Returns the answer and its allocated @size, or NULL with errno set. */
static struct dm_ioctl *ask(int control, unsigned long request, u32 flags, u64 device,
			    size_t *size)
{
	for (*size = 16384; ; *size *= 2) {
		struct dm_ioctl *io = calloc(1, *size);

		if (!io)
			return NULL;
		*io = (struct dm_ioctl){
			.version = { DM_VERSION_MAJOR },
			.data_size = *size, .data_start = sizeof(*io),
			.flags = flags | DM_SECURE_DATA_FLAG, .dev = device,
		};
		if (ioctl(control, request, io)) {
			free(io);
			return NULL;
		}
		if (!(io->flags & DM_BUFFER_FULL_FLAG))
			return io;
		wipe_and_free(io, *size);
	}
}

/* A crypt target. The IVs that it uses are those of the sectors from @iv_start to @iv_end. */
struct target {
	const char *spec, *key;
	u64 iv_start, iv_end, iv_count;
};

struct tally {
	unsigned int volumes, repeating, on_boot;
};

/* The line is "SPEC KEY IV_OFFSET DEVICE OFFSET [COUNT OPTION...]", and is cut into words. */
static struct target parse(struct dm_target_spec *from)
{
	char *rest = (char *)(from + 1), *size;
	struct target target = { .iv_count = from->length };

	target.spec = strsep(&rest, " ");
	target.key = strsep(&rest, " ") ?: "";
	rest = rest ?: "";
	target.iv_start = strtoull(rest, NULL, 10);
	target.iv_end = target.iv_start + from->length;
	size = strstr(rest, " sector_size:");
	if (size && strstr(rest, " iv_large_sectors"))
		target.iv_count /= max(strtoul(strchr(size, ':') + 1, NULL, 10) / 512, 1);
	return target;
}

/* What repeats in @target, alone or together with the targets from @first up to it */
static const char *fault_of(const struct target *target, const struct target *first)
{
	const char *fault = spec_fault(target->spec, target->iv_count);

	for (const struct target *t = first; !fault && t < target; t++)
		if (spec_counts_sectors(t->spec) && !strcmp(t->spec, target->spec) &&
		    t->iv_start < target->iv_end && target->iv_start < t->iv_end &&
		    !strcmp(t->key, target->key))
			fault = "has the same key and tweaks in two parts of the volume";
	return fault;
}

static void report_targets(const struct dm_name_list *device, const struct target *targets,
			   size_t count, struct tally *tally)
{
	for (const struct target *t = targets; t < targets + count; t++) {
		const char *fault = fault_of(t, targets);

		if (fault)
			printf("  error: %s uses %s, which %s\n", device->name, t->spec, fault);
		else
			printf("  %s uses %s\n", device->name, t->spec);
		tally->volumes++;
		tally->repeating += !!fault;
	}
	if (count && holds_boot(device->dev)) {
		printf("  error: /boot lies inside %s, whose cipher GRUB cannot read\n",
		       device->name);
		tally->on_boot++;
	}
}

static void report_device(int control, const struct dm_name_list *device, struct tally *tally)
{
	size_t size, offset = 0, count = 0;
	struct dm_ioctl *table = ask(control, DM_TABLE_STATUS, DM_STATUS_TABLE_FLAG, device->dev,
				     &size);
	struct target *targets;

	if (!table) {
		/* ENXIO: it was removed meanwhile. */
		if (errno != ENXIO)
			printf("  %s: not checked: %m\n", device->name);
		return;
	}
	targets = calloc(table->target_count + 1, sizeof(*targets));
	if (!targets)
		die_of_errno(device->name);
	for (u32 i = 0; i < table->target_count; i++) {
		struct dm_target_spec *target = (void *)table + table->data_start + offset;

		offset = target->next;
		if (strcmp(target->target_type, "crypt"))
			continue;
		targets[count] = parse(target);
		count += spec_is_ours(targets[count].spec);
	}
	report_targets(device, targets, count, tally);
	free(targets);
	wipe_and_free(table, size);
}

/* Returns false if a volume repeats IVs or holds /boot. */
bool report_volumes(void)
{
	struct dm_ioctl *list = NULL;
	struct dm_name_list *device;
	struct tally tally = {};
	int control;
	size_t size;

	puts("dm-crypt");
	/* Opening the control device would load the module, only to find nothing. */
	if (!access("/sys/class", F_OK) && access("/sys/class/misc/device-mapper", F_OK)) {
		puts("  no volume uses our ciphers");
		return true;
	}
	control = open(CONTROL, O_RDWR | O_CLOEXEC);
	if (control >= 0)
		list = ask(control, DM_LIST_DEVICES, 0, 0, &size);
	if (!list) {
		printf("  not checked: %s\n",
		       errno == EACCES || errno == EPERM ? "that needs root" : strerror(errno));
		return true;
	}

	device = (void *)list + list->data_start;
	for (; device->dev; device = (void *)device + device->next) {
		report_device(control, device, &tally);
		if (!device->next)
			break;
	}
	free(list);
	close(control);

	if (tally.repeating)
		puts("  Repeated IVs or tweaks give data away. Copy the data to a new volume, with a\n"
		     "  new key: loldouble_x4-hbsh-plain64, or an AEAD with -random IVs.");
	if (tally.on_boot)
		puts("  Before you reboot, move /boot to a partition outside that volume.");
	if (!tally.volumes)
		puts("  no volume uses our ciphers");
	return !tally.repeating && !tally.on_boot;
}
