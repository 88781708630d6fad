/* SPDX-License-Identifier: GPL-2.0-only */
/* How a family's table of algorithms becomes drivers. */
#ifndef _SC_CORE_DRIVER_H
#define _SC_CORE_DRIVER_H

#include <crypto/internal/aead.h>
#include <crypto/internal/hash.h>
#include <crypto/internal/skcipher.h>
#include <linux/list.h>
#include <linux/module.h>

#include "core/cpu.h"
#include "modes/family.h"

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

/* The algorithm behind a transform's skcipher_alg, aead_alg and so on */
#define sc_alg_of(ptr, member) \
	(&container_of(ptr, struct sc_driver, member)->alg)

/* A family, and the drivers registered for it; see SC_MODULE() */
struct sc_module {
	struct sc_family family;
	struct module *owner;
	const char *name;
	struct list_head drivers;
};

int sc_check_fips(const char *module_name);
int sc_module_start(struct sc_module *module);
void sc_module_stop(struct sc_module *module);

static inline bool sc_may_sleep(const struct crypto_async_request *req)
{
	return req->flags & CRYPTO_TFM_REQ_MAY_SLEEP;
}

#endif
