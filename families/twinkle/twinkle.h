/* SPDX-License-Identifier: GPL-2.0-only */
/* What the files of twinkle.ko share. */
#ifndef _SC_FAMILIES_TWINKLE_TWINKLE_H
#define _SC_FAMILIES_TWINKLE_TWINKLE_H

#include "core/ctr.h"
#include "core/scratch.h"
#include "families/common.h"
#include "families/twinkle/impls.h"
#include "generic/twinkle/modes.h"

/* What &streamcrypt_alg.cipher points to. The two sizes are 0 except in the AEADs. */
struct twinkle_params {
	enum twinkle_prf prf;
	unsigned int line_size;
	unsigned int tag_size;
};

/* The AEADs come first, in the order of enum twinkle_ae_variant. */
enum { TWINKLE_PA = TWINKLE_1024C + 1, TWINKLE_CTR128, TWINKLE_CTR256, TWINKLE_ALGS };

/* twinkle_glue.c */
extern struct streamcrypt_alg *const twinkle_algs[TWINKLE_ALGS];

/* crypt.c */
extern struct sc_scratch __percpu *twinkle_scratch;
extern unsigned int twinkle_scratch_size;

int twinkle_module_setup(void);
void twinkle_module_teardown(void);
void twinkle_expand_key(void *key, const struct streamcrypt_alg *alg, const u8 *raw);
int twinkle_setkey(void *key, const struct streamcrypt_alg *alg, const u8 *raw, size_t len);
u32 twinkle_pa_tag(const struct twinkle_key *key, u64 pointer, u64 context);
sc_ctr_xor_fn twinkle_ctr_xor;
int twinkle_run_lines(const struct twinkle_ae_key *key, struct twinkle_lines *lines,
		      size_t count, enum twinkle_action action);
int twinkle_finish_prepared(struct twinkle_prepared_line *prepared,
			    const struct twinkle_lines *line, bool seal);

/* requests.c */
extern const struct sc_mode twinkle_ae_mode, twinkle_pa_mode;
extern const struct sc_ctr_mode twinkle_ctr_mode;

/* selftest.c */
int twinkle_selftest(const struct streamcrypt_alg *alg);

#endif
