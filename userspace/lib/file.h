/* SPDX-License-Identifier: GPL-2.0-only */
/* What the command needs of the sealed-file code, beyond <streamcrypt/file.h>. */
#ifndef _SC_LIB_FILE_H
#define _SC_LIB_FILE_H

#include <linux/types.h>
#include <streamcrypt/file.h>

#define SC_FILE_ALGORITHM	"loldouble_x4_gcm"
/* A file begins with this, and then the version of its format in decimal. */
#define SC_FILE_STEM		"streamcrypt v"

/* Does what streamcrypt_seal() or, if @open, streamcrypt_open() does for SC_FILE_ALGORITHM. */
typedef int sc_file_crypt(const struct streamcrypt_msg *msg, int open);

/* Like the public calls, but @file then uses @crypt, which may run the cipher in the kernel. */
int sc_file_make_header(struct streamcrypt_file *file, u8 *header, const u8 *key,
			sc_file_crypt *crypt);
int sc_file_check_header(struct streamcrypt_file *file, const u8 *header, size_t len,
			 const u8 *key, sc_file_crypt *crypt);

#endif
