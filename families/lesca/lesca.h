/* SPDX-License-Identifier: GPL-2.0-only */
/* What the files of lesca.ko share. */
#ifndef _SC_FAMILIES_LESCA_LESCA_H
#define _SC_FAMILIES_LESCA_LESCA_H

#include "families/lesca/impls.h"
#include "modes/family.h"
#include "modes/walk.h"

/* crypt.c */
int lesca_module_setup(void);
void lesca_module_teardown(void);
int lesca_start(struct lesca_state *state, const u8 *key, size_t key_len, const u8 *iv);
void lesca_walk(struct lesca_state *state, enum sc_level level, bool may_sleep,
		struct sc_cursor dst, struct sc_cursor src, size_t len);

/* requests.c */
extern const struct sc_mode lesca_mode;

/* selftest.c */
int lesca_selftest(const struct streamcrypt_alg *alg);

#endif
