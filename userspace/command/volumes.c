// SPDX-License-Identifier: GPL-2.0-only
/*
 * Finds dm-crypt volumes that repeat keystream. Every IV mode but "random" gives
 * a sector the same IV on each write, and neither cryptsetup nor the kernel
 * refuses to pair that with a stream cipher.
 */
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

static bool is_one_of(const char *word, const char *const *words)
{
	for (; *words; words++)
		if (!strcmp(word, *words))
			return true;
	return false;
}

enum verdict { NOT_OURS, SOUND, UNSAFE };

/*
 * @cipher is CIPHER[:KEYS]-MODE-IV[:OPTION] or capi:NAME-IV[:OPTION], and NAME
 * may be a driver's or nest templates. Its words tell in every form.
 */
static enum verdict judge(const char *cipher)
{
	static const char *const wide_modes[] = { "hbsh", "hctr2", "hctr2_base", "adiantum", NULL };
	static const char *const stream_modes[] = {
		"ctr", "xctr", "ofb", "cfb", "gcm", "gcm_base", "ccm", "ccm_base", NULL
	};
	bool ours = false, stream = false, wide = false;
	const char *iv = strrchr(cipher, '-');
	char copy[LINE_SIZE], *rest = copy;

	snprintf(copy, sizeof(copy), "%s", cipher);
	for (const char *word; (word = strsep(&rest, ":-(),"));) {
		ours |= names_our_cipher(word);
		/* LowMC is our one block cipher. */
		stream |= names_our_cipher(word) && !begins_with(word, "lowmc");
		stream |= is_one_of(word, stream_modes);
		wide |= is_one_of(word, wide_modes);
	}
	if (!ours)
		return NOT_OURS;
	return stream && !wide && !(iv && !strcmp(iv, "-random")) ? UNSAFE : SOUND;
}

/* Adds each dm-crypt target of a device to the count of its verdict. */
static void report_device(int control, const struct dm_name_list *device, unsigned int *counts)
{
	size_t size, offset = 0;
	struct dm_ioctl *table = ask(control, DM_TABLE_STATUS, DM_STATUS_TABLE_FLAG, device->dev,
				     &size);

	if (!table) {
		/* ENXIO: it was removed meanwhile. */
		if (errno != ENXIO)
			printf("  %s: not checked: %m\n", device->name);
		return;
	}
	for (u32 i = 0; i < table->target_count; i++) {
		struct dm_target_spec *target = (void *)table + table->data_start + offset;
		char *cipher = (char *)(target + 1);
		enum verdict verdict;

		offset = target->next;
		if (strcmp(target->target_type, "crypt"))
			continue;
		cipher[strcspn(cipher, " ")] = 0;
		verdict = judge(cipher);
		counts[verdict]++;
		if (verdict == SOUND)
			printf("  %s uses %s\n", device->name, cipher);
		if (verdict == UNSAFE)
			printf("  error: %s uses %s, which repeats keystream on every rewrite\n",
			       device->name, cipher);
	}
	wipe_and_free(table, size);
}

/* Returns false if a volume is unsafe. */
bool report_volumes(void)
{
	unsigned int counts[UNSAFE + 1] = {};
	struct dm_ioctl *list = NULL;
	struct dm_name_list *device;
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
		report_device(control, device, counts);
		if (!device->next)
			break;
	}
	free(list);
	close(control);

	if (counts[UNSAFE])
		puts("  Its IV is the same for each write of a sector. Copy the data to a new volume,\n"
		     "  with a new key: loldouble_x4-hbsh-plain64, or an AEAD with -random IVs.");
	else if (!counts[SOUND])
		puts("  no volume uses our ciphers");
	return !counts[UNSAFE];
}
