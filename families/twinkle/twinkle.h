/* SPDX-License-Identifier: GPL-2.0-only */
/* What the files of twinkle.ko share. */
#ifndef _SC_FAMILIES_TWINKLE_TWINKLE_H
#define _SC_FAMILIES_TWINKLE_TWINKLE_H

#include "core/driver.h"
#include "core/scratch.h"
#include "generic/twinkle/modes.h"

/* What &streamcrypt_alg.cipher points to. Only the AEADs have lines. */
struct twinkle_params {
	enum twinkle_prf prf;
	unsigned int line_size;
	unsigned int tag_size;
};

/* The AEADs come first, in the order of enum twinkle_ae_variant. */
enum { TWINKLE_PA = TWINKLE_1024C + 1, TWINKLE_CTR128, TWINKLE_CTR256, TWINKLE_ALGS };

/* twinkle_glue.c */
extern struct streamcrypt_alg *const twinkle_algs[TWINKLE_ALGS];

/* families/twinkle/crypt.c */
extern struct sc_scratch __percpu *twinkle_scratch;
extern unsigned int twinkle_scratch_size;

int twinkle_crypt_init(void);
void twinkle_crypt_exit(void);
bool twinkle_exists(const struct streamcrypt_alg *alg);
int twinkle_set_prf_key(struct twinkle_key *key, const struct streamcrypt_alg *alg,
			const u8 *raw, size_t len);
int twinkle_set_ae_key(struct twinkle_ae_key *key, const struct streamcrypt_alg *alg,
		       const u8 *raw, size_t len);
u32 twinkle_pa_tag(const struct twinkle_key *key, u64 pointer, u64 context);
void twinkle_ctr_piece(const struct twinkle_key *key, enum sc_level level, u8 *dst,
		       const u8 *src, size_t len, struct twinkle_position *at);
int twinkle_run_lines(const struct twinkle_ae_key *key, struct twinkle_lines *lines,
		      size_t count, bool seal);

/* families/twinkle/selftest.c */
int twinkle_ae_selftest(const struct streamcrypt_alg *alg);
int twinkle_pa_selftest(const struct streamcrypt_alg *alg);
int twinkle_ctr_selftest(const struct streamcrypt_alg *alg);

#endif
