/* SPDX-License-Identifier: GPL-2.0-only */
/* checkpatch-ignore: MULTISTATEMENT_MACRO_USE_DO_WHILE TRAILING_SEMICOLON */
/*
 * How a cipher module's table of algorithms becomes drivers. Everything named
 * sc_* is private to streamcrypt's own modules and may change at any time.
 */
#ifndef _SC_CORE_DRIVER_H
#define _SC_CORE_DRIVER_H

#include <crypto/internal/aead.h>
#include <crypto/internal/hash.h>
#include <crypto/internal/skcipher.h>
#include <linux/list.h>
#include <linux/module.h>

#include "core/compat.h"
#include "core/cpu.h"
#include "modes/kat.h"

/**
 * struct streamcrypt_alg - an algorithm at one level
 * @name: its name in the crypto API
 * @mode: the code that it shares with others of its kind
 * @cipher: whatever @mode needs to know about the primitive
 * @kat: the known answer for the self-test
 * @level: in a module's table, the best level that passed; a copy may name any
 *	   level that @mode->exists() allows
 */
struct streamcrypt_alg {
	const char *name;
	const struct sc_mode *mode;
	const void *cipher;
	const struct sc_vector *kat;
	enum sc_level level;
};

/* One algorithm at one level, as the crypto API knows it */
struct sc_driver {
	struct streamcrypt_alg alg;
	struct list_head node;
	union {
		struct skcipher_alg skcipher;
		struct aead_alg aead;
		struct shash_alg shash;
		struct crypto_alg cipher;
	};
};

enum sc_type { SC_SKCIPHER, SC_AEAD, SC_SHASH, SC_CIPHER };

/**
 * struct sc_mode - a kind of algorithm
 * @type: which member of &struct sc_driver's union it uses
 * @exists: whether there is code for @alg->level, which the CPU is known to have
 * @selftest: returns 0, -ENOMEM, or another error if the answer was wrong
 * @describe: fills in the sizes and entry points; not the names, priority or
 *	      owner. The block size is 1 unless it sets another.
 */
struct sc_mode {
	enum sc_type type;
	bool (*exists)(const struct streamcrypt_alg *alg);
	int (*selftest)(const struct streamcrypt_alg *alg);
	void (*describe)(struct sc_driver *driver);
};

/* The algorithm behind a transform's skcipher_alg, aead_alg and so on */
#define sc_alg_of(ptr, member) \
	(&container_of(ptr, struct sc_driver, member)->alg)

/* A module's algorithms, and the drivers registered for them */
struct sc_module {
	struct module *owner;
	struct streamcrypt_alg *const *algs;
	size_t count;
	struct list_head drivers;
};

#define SC_MODULE(name, table)						\
	struct sc_module name = {					\
		.owner = THIS_MODULE,					\
		.algs = table,						\
		.count = ARRAY_SIZE(table),				\
		.drivers = LIST_HEAD_INIT((name).drivers),		\
	}

int sc_check_fips(void);
int sc_register(struct sc_module *module);
void sc_unregister(struct sc_module *module);

/* Aliases for the SIMD drivers of every family, and for those that need AES */
#if defined(SC_X86)
#define SC_SIMD_ALIASES(stem)						\
	MODULE_ALIAS_CRYPTO(stem "-avx2");				\
	MODULE_ALIAS_CRYPTO(stem "-avx512");
#define SC_AES_ALIAS(stem)	MODULE_ALIAS_CRYPTO(stem "-aesni");
#elif defined(SC_ARM64)
#define SC_SIMD_ALIASES(stem)	MODULE_ALIAS_CRYPTO(stem "-neon");
#define SC_AES_ALIAS(stem)	MODULE_ALIAS_CRYPTO(stem "-ce");
#else
#define SC_SIMD_ALIASES(stem)
#define SC_AES_ALIAS(stem)
#endif

/* Lets a request for an algorithm, or a driver named after @stem, load the module. */
#define SC_ALIASES(name, stem)						\
	SC_SIMD_ALIASES(stem)						\
	MODULE_ALIAS_CRYPTO(stem "-generic");				\
	MODULE_ALIAS_CRYPTO(name)

#endif
