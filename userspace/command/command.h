/* SPDX-License-Identifier: GPL-2.0-only */
/* checkpatch-ignore: PREFER_DEFINED_ATTRIBUTE_MACRO */
/* What the parts of the streamcrypt command share. A call that cannot go on ends in die(). */
#ifndef _SC_COMMAND_H
#define _SC_COMMAND_H

#include <linux/kernel.h>
#include <streamcrypt/streamcrypt.h>
#include <sys/stat.h>

#define __printf(format_at, args_at)	__attribute__((__format__(printf, format_at, args_at)))

/* report.c: standard error */
_Noreturn __printf(1, 2) void die(const char *format, ...);
_Noreturn __printf(1, 2) void die_of_usage(const char *format, ...);
_Noreturn void die_of_errno(const char *subject);
void progress_start(u64 total);
void progress_add(size_t bytes);
void progress_end(void);

/* io.c */
struct file {
	int fd;
	const char *name;
};

bool is_standard(const char *path);
struct file input_open(const char *path);
size_t read_fully(const struct file *in, void *buf, size_t len);
void write_fully(const struct file *out, const void *buf, size_t len);
void random_bytes(void *buf, size_t len);

static inline bool same_file(const struct stat *a, const struct stat *b)
{
	return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

/* output.c: the process's one output */
struct file output_open(const char *path);
struct file output_create_private(const char *path);
void output_commit(const struct file *out);

/* key.c */
void key_generate(const char *path);
void key_read(const struct file *in, u8 key[STREAMCRYPT_KEY_SIZE]);

/* sealed.c */
#define SEALED_ALGORITHM	"loldouble_x4_gcm"
#define SEALED_SALT_SIZE	16

/**
 * struct engine - where SEALED_ALGORITHM runs
 * @set_key: prepares for messages under this key; may be NULL
 * @crypt: seals or opens; returns 0, or a negative error such as -EBADMSG
 */
struct engine {
	void (*set_key)(const u8 key[STREAMCRYPT_KEY_SIZE]);
	int (*crypt)(const struct streamcrypt_msg *msg, bool open);
};

extern const struct engine library_engine;

void seal_file(const struct engine *engine, const u8 key[STREAMCRYPT_KEY_SIZE],
	       const u8 salt[SEALED_SALT_SIZE], const struct file *in, const struct file *out);
void open_file(const struct engine *engine, const u8 key[STREAMCRYPT_KEY_SIZE],
	       const struct file *in, const struct file *out);

/* af_alg.c */
extern const struct engine kernel_engine;

int af_alg_bind(const char *type, const char *name);
int af_alg_restriction(void);
bool af_alg_looked(int error, const char *type);
const char *af_alg_explain(int error, const char *type, const char *name, const char *module);

/* kernel.c: what the running system says of its modules and algorithms */
#define LINE_SIZE	256

enum place { NOWHERE, ON_DISK, BUILT_IN };

struct driver {
	char name[LINE_SIZE], driver[LINE_SIZE], type[LINE_SIZE];
	int priority, iv_size;
};

bool read_line(const char *path, char line[LINE_SIZE]);
bool module_is_loaded(const char *module);
enum place module_place(const char *module);
void loaded_version(const char *module, char version[LINE_SIZE]);
void installed_version(const char *module, char version[LINE_SIZE]);
bool begins_with(const char *text, const char *start);
bool names_our_cipher(const char *text);
size_t chosen_drivers(struct driver **drivers);

/* status.c, and its parts in volumes.c and esp.c */
bool report_status(void);
bool report_volumes(void);
void report_esp(const struct driver *drivers, size_t count);

#endif
