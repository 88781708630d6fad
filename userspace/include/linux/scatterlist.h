/* SPDX-License-Identifier: GPL-2.0-only */
/* Programs pass flat buffers only. The self-tests and the fuzzer make these lists. */
#ifndef _SC_USER_LINUX_SCATTERLIST_H
#define _SC_USER_LINUX_SCATTERLIST_H

#include <linux/types.h>

/* A list is an array. @unmapped stands for high memory, which has no address. */
struct scatterlist {
	u8 *bytes;
	unsigned int length;
	bool unmapped;
};

#define sg_init_table(sg, count)	do {} while (0)

static inline void sg_set_buf(struct scatterlist *sg, void *buf, unsigned int length)
{
	*sg = (struct scatterlist){ buf, length };
}

static inline struct scatterlist *sg_next(struct scatterlist *sg)
{
	return sg + 1;
}

static inline void *sg_virt(struct scatterlist *sg)
{
	return sg->unmapped ? NULL : sg->bytes;
}

#endif
