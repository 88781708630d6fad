/* SPDX-License-Identifier: GPL-2.0-only */
/* Per-CPU memory for bit-sliced code, whose state is too large for the stack. */
#ifndef _SC_CORE_SCRATCH_H
#define _SC_CORE_SCRATCH_H

#include <linux/percpu.h>

#define SC_SCRATCH_ALIGN	64

struct sc_scratch;

/* Free the result with free_percpu(). */
struct sc_scratch __percpu *sc_scratch_alloc(size_t size);
void *sc_scratch_get(struct sc_scratch __percpu *scratch);
void sc_scratch_put(struct sc_scratch __percpu *scratch);

#endif
