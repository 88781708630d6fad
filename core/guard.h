/* SPDX-License-Identifier: GPL-2.0-only */
/* Checks that refuse a request which would lose or leak data. */
#ifndef _SC_CORE_GUARD_H
#define _SC_CORE_GUARD_H

#include "core/driver.h"

/* What a transform remembers of an IV that it has used. A new key must clear it. */
struct sc_used_iv {
	atomic64_t digest;
};

/* esp() remembers one IV for each value of an IV's last byte. */
#define SC_ESP_IVS	256

int sc_guard_whole(const void *req, struct scatterlist *dst, unsigned int len);
int sc_guard_skcipher(struct skcipher_request *req, struct sc_used_iv *last);
int sc_guard_aead(struct aead_request *req, struct sc_used_iv *last);
int sc_guard_esp(struct aead_request *req, struct sc_used_iv recent[SC_ESP_IVS]);

#endif
