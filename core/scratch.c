// SPDX-License-Identifier: GPL-2.0-only
#include <linux/bottom_half.h>
#include <linux/export.h>
#include <linux/irqflags.h>
#include <linux/preempt.h>

#include "core/scratch.h"

struct sc_scratch {
	bool busy;
	u8 data[] __aligned(SC_SCRATCH_ALIGN);
};

/**
 * sc_scratch_alloc() - give each CPU a scratch area
 * @size: its size
 *
 * Return: the areas, zeroed, or NULL if memory is short.
 */
struct sc_scratch __percpu *sc_scratch_alloc(size_t size)
{
	return __alloc_percpu(sizeof(struct sc_scratch) + size, SC_SCRATCH_ALIGN);
}
EXPORT_SYMBOL_GPL(sc_scratch_alloc);

/*
 * Softirqs may not be unmasked with interrupts off. On PREEMPT_RT they are
 * threads, and masking them takes a lock that a SIMD section may not.
 */
static bool mask_softirqs(void)
{
	return !IS_ENABLED(CONFIG_PREEMPT_RT) && !in_hardirq() && !irqs_disabled();
}

static void release_cpu(void)
{
	if (mask_softirqs())
		local_bh_enable();
	preempt_enable();
}

/**
 * sc_scratch_get() - take this CPU's area, and mask softirqs
 * @scratch: the areas
 *
 * Context: any. The caller must not sleep until sc_scratch_put().
 * Return: the area, aligned to SC_SCRATCH_ALIGN; or NULL in a hard interrupt
 * that finds it in use, and then there is nothing to put.
 */
void *sc_scratch_get(struct sc_scratch __percpu *scratch)
{
	struct sc_scratch *mine;

	preempt_disable();
	if (mask_softirqs())
		local_bh_disable();
	mine = this_cpu_ptr(scratch);
	if (unlikely(READ_ONCE(mine->busy))) {
		release_cpu();
		return NULL;
	}
	WRITE_ONCE(mine->busy, true);
	barrier();
	return mine->data;
}
EXPORT_SYMBOL_GPL(sc_scratch_get);

/**
 * sc_scratch_put() - give this CPU's area back
 * @scratch: the areas; the caller has wiped what it wrote
 */
void sc_scratch_put(struct sc_scratch __percpu *scratch)
{
	barrier();
	WRITE_ONCE(this_cpu_ptr(scratch)->busy, false);
	release_cpu();
}
EXPORT_SYMBOL_GPL(sc_scratch_put);
