/* SPDX-License-Identifier: GPL-2.0-only */
/* checkpatch-ignore: PREFER_DEFINED_ATTRIBUTE_MACRO */
/* What the parts of the streamcrypt command share. A call that cannot go on ends in die(). */
#ifndef _SC_COMMAND_H
#define _SC_COMMAND_H

#include <linux/kernel.h>
#include <streamcrypt/streamcrypt.h>
#include <sys/stat.h>

#include "userspace/lib/file.h"

#define __printf(format_at, args_at)	__attribute__((__format__(printf, format_at, args_at)))

/* report.c: standard error */
_Noreturn __printf(1, 2) void die(const char *format, ...);
_Noreturn __printf(1, 2) void die_of_usage(const char *format, ...);
_Noreturn void die_of_errno(const char *subject);
u64 nanoseconds(void);
void progress_start(u64 total);
void progress_add(size_t bytes);
void progress_end(void);

/* io.c */
struct file {
	int fd;
	const char *name;
	struct stat about;
};

bool is_standard(const char *path);
struct file input_open(const char *path);
size_t read_fully(const struct file *in, void *buf, size_t len);
void write_fully(const struct file *out, const void *buf, size_t len);
void sync_file(const struct file *out);
void random_bytes(void *buf, size_t len);

/* Two nodes in /dev may stand for one disk. */
static inline bool same_file(const struct stat *a, const struct stat *b)
{
	if (S_ISBLK(a->st_mode) && S_ISBLK(b->st_mode))
		return a->st_rdev == b->st_rdev;
	return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

/* Whether this is a plain file or a disk, which can be read twice */
static inline bool is_stored(const struct stat *about)
{
	return S_ISREG(about->st_mode) || S_ISBLK(about->st_mode);
}

/**
 * struct output - what is to be written, and what that must not harm
 * @path: the argument of -o, or NULL
 * @content: what the bytes are; with NEW_KEY, the fields below are unused
 * @input: the file that is being sealed or opened
 * @key_file: where the key came from
 * @key: the key in use
 * @size: how many bytes will be written, or 0 if that is unknown
 */
struct output {
	const char *path;
	enum { CIPHERTEXT, PLAINTEXT, NEW_KEY } content;
	const struct file *input, *key_file;
	const u8 *key;
	u64 size;
};

/* output.c: the process's one output */
bool output_open(const struct output *job);
bool output_is_in_place(void);
void output_write(const void *buf, size_t len);
void output_commit(void);

/**
 * struct place - where a path leads
 * @path: the path as it was given
 * @folder: an O_PATH descriptor of the folder that it ends in
 * @name: the name in that folder, which need not exist
 * @links: how many symbolic links were followed from its last part
 * @in_proc: @name is one of the links in /proc that stand for an open file
 */
struct place {
	const char *path;
	int folder;
	const char *name;
	int links;
	bool in_proc;
};

/* path.c */
struct place locate(const char *path);
const char *descriptor_path(int fd);
int descriptor_at(const struct place *place, const struct stat *target);
void sync_place(const struct file *file, const struct place *place);
void sync_name(const struct file *file);

/* replace.c. A call that returns a descriptor gives -1, with errno set, if it cannot. */
int draft_new(const struct place *where, mode_t mode);
int draft_exclusive(const struct place *where);
int draft_replacement(const struct place *where, const struct file *old);
void draft_publish(const struct file *out);

/* undo.c */
void undo_with(void (*what)(void));
void hold_signals(bool hold);

/* key.c */
#define KEY_DIGITS	(2 * STREAMCRYPT_KEY_SIZE)

void key_generate(char text[KEY_DIGITS + 1]);
const char *key_read(const struct file *in, u8 key[STREAMCRYPT_KEY_SIZE]);

/* sealed.c */
u64 sealed_size(u64 text_size);
u64 opened_size(u64 size);
void seal_file(const struct file *in, const u8 *key, bool kernel);
void open_file(const struct file *in, const u8 *key, bool kernel);

/* af_alg.c */
int af_alg_crypt(const struct streamcrypt_msg *msg, int open);
void af_alg_wipe(void);
int af_alg_bind(const char *type, const char *name);
int af_alg_restriction(void);
bool af_alg_looked(int error, const char *type);
const char *af_alg_explain(int error, const char *type, const char *name, const char *module);

/* kernel.c: what the running system says of its modules and algorithms */
#define LINE_SIZE	256

enum module_place { NOWHERE, ON_DISK, BUILT_IN };

struct driver {
	char name[LINE_SIZE], driver[LINE_SIZE], type[LINE_SIZE];
	int priority, iv_size;
};

bool read_line(const char *path, char line[LINE_SIZE]);
bool module_is_loaded(const char *module);
enum module_place module_place(const char *module);
void loaded_version(const char *module, char version[LINE_SIZE]);
void installed_version(const char *module, char version[LINE_SIZE]);
bool begins_with(const char *text, const char *start);
bool names_our_cipher(const char *text);
size_t chosen_drivers(struct driver **drivers);

/* status.c, and its parts in volumes.c and esp.c */
bool report_status(void);
bool report_volumes(void);
void report_esp(const struct driver *drivers, size_t count);

/* cipher_spec.c and boot.c, for volumes.c */
bool spec_is_ours(const char *spec);
const char *spec_fault(const char *spec, u64 iv_count);
bool spec_counts_sectors(const char *spec);
bool holds_boot(dev_t volume);

/* bench.c */
bool report_bench(char *const *names, size_t name_count);

#endif
