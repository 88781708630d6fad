/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * An algorithm, and the table of them that makes a family. Everything named
 * sc_* is private to streamcrypt and may change at any time.
 */
#ifndef _SC_MODES_FAMILY_H
#define _SC_MODES_FAMILY_H

#include <linux/errno.h>
#include <sc/platform.h>

#include "generic/level.h"
#include "modes/kat.h"

struct sc_driver;

/**
 * struct streamcrypt_alg - an algorithm at one level
 * @name: its name in the crypto API
 * @mode: the code that it shares with others of its kind
 * @cipher: whatever @mode needs to know about the primitive
 * @kat: the known answer for the self-test
 * @no_zmm: set if its code at SC_AVX512 leaves the 512-bit registers alone,
 *	    batches apart
 * @avoid_zmm: set on a CPU that those registers slow down, so other code is preferred
 * @refused: set once its family has failed to start; see sc_alg_check()
 * @level: in a family's table, the level chosen; a copy may name any level
 *	   that @mode->exists() allows
 * @tested: BIT() of each level that has been through the self-test
 * @passed: those of them that gave the right answers
 */
struct streamcrypt_alg {
	const char *name;
	const struct sc_mode *mode;
	const void *cipher;
	const struct sc_vector *kat;
	bool no_zmm, avoid_zmm, refused;
	enum sc_level level;
	unsigned int tested, passed;
};

enum sc_type { SC_SKCIPHER, SC_AEAD, SC_SHASH, SC_CIPHER };

/**
 * struct sc_mode - a kind of algorithm
 * @type: what the crypto API takes it for
 * @exists: whether there is code for @alg->level, which the CPU is known to have
 * @selftest: returns 0, -ENOMEM, or another error if the answer was wrong. It
 *	      reaches every assembly entry point of that level, in both directions.
 * @describe: fills in a driver's sizes and entry points; not the names, priority
 *	      or owner. The block size is 1 unless it sets another. NULL in the
 *	      modes of this folder, whose requests core/ handles.
 */
struct sc_mode {
	enum sc_type type;
	bool (*exists)(const struct streamcrypt_alg *alg);
	int (*selftest)(const struct streamcrypt_alg *alg);
	void (*describe)(struct sc_driver *driver);
};

/**
 * struct sc_family - a module's algorithms
 * @algs: the algorithms
 * @count: how many
 * @setup: optional; runs before the self-tests, and may fail
 * @teardown: optional; undoes a @setup that succeeded
 * @needs_vaes: set if its code at SC_AVX2 also needs VAES and VPCLMULQDQ
 */
struct sc_family {
	struct streamcrypt_alg *const *algs;
	size_t count;
	int (*setup)(void);
	void (*teardown)(void);
	bool needs_vaes;
};

int sc_family_start(const struct sc_family *family, unsigned int levels,
		    bool avoid_zmm);
void sc_family_abandon(const struct sc_family *family);
void sc_family_refuse(const struct sc_family *family);

/*
 * Every library call that takes a key begins with this. When the code is built into
 * the kernel, those calls can be made even if their family failed its self-test.
 */
static inline int sc_alg_check(const struct streamcrypt_alg *alg)
{
	return unlikely(alg->refused || sc_fips_mode()) ? -EPERM : 0;
}

/* Returns whether @alg->level is to be used only when its driver is asked for by name. */
static inline bool sc_alg_demoted(const struct streamcrypt_alg *alg,
				  bool avoid_zmm)
{
	return avoid_zmm && alg->level == SC_AVX512 && !alg->no_zmm;
}

#endif
