/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef _SC_USER_LINUX_SCATTERLIST_H
#define _SC_USER_LINUX_SCATTERLIST_H

/* A list is an array. */
struct scatterlist {
	void *address;
	unsigned int length;
};

#define sg_virt(sg)	((sg)->address)
#define sg_next(sg)	((sg) + 1)

#endif
