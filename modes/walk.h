/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * Walks over flat buffers and scatterlists alike. The kernel's skcipher_walk
 * may allocate when a block lies across two scatterlist entries, and these drivers
 * never do. The code calls such an entry a segment.
 */
#ifndef _SC_MODES_WALK_H
#define _SC_MODES_WALK_H

#include <linux/kernel.h>
#include <linux/scatterlist.h>

#include "modes/simd.h"

/* A stride is the unit in which a walk may cut a message. This is the longest. */
#define SC_MAX_STRIDE	160

/* Encrypting these yields bare keystream. */
#define SC_ZEROS	512
extern const u8 sc_zeros[SC_ZEROS];

/**
 * struct sc_cursor - a position in a flat buffer or a scatterlist
 * @addr: the next byte; meaningless in a segment that is not mapped
 * @run: bytes left in this segment
 * @sg: this segment, or NULL in a flat buffer
 */
struct sc_cursor {
	u8 *addr;
	size_t run;
	struct scatterlist *sg;
};

static inline struct sc_cursor sc_cursor_flat(const void *buf)
{
	return (struct sc_cursor){ .addr = (u8 *)buf, .run = SIZE_MAX };
}

/* A request without data may have no list. */
static inline struct sc_cursor sc_cursor_sg(struct scatterlist *sg)
{
	if (unlikely(!sg || !sg->length))
		return (struct sc_cursor){ .sg = sg };
	return (struct sc_cursor){ sg_virt(sg), sg->length, sg };
}

/* Returns how many bytes can be reached through c->addr. */
static inline size_t sc_cursor_direct(const struct sc_cursor *c)
{
	if (c->sg && c->run && !sc_segment_is_mapped(c->sg))
		return 0;
	return c->run;
}

/* Moves over @len bytes of the current segment. */
static inline void sc_cursor_advance(struct sc_cursor *c, size_t len)
{
	c->addr += len;
	c->run -= len;
}

/* Moves over @len bytes that have just been written through c->addr. */
static inline void sc_cursor_wrote(struct sc_cursor *c, size_t len)
{
	if (c->sg)
		sc_segment_flush(c->addr, len);
	sc_cursor_advance(c, len);
}

/* Moves over @len bytes, and into the segment that has the next, which must exist. */
static inline void sc_cursor_skip(struct sc_cursor *c, size_t len)
{
	while (unlikely(len >= c->run)) {
		len -= c->run;
		*c = sc_cursor_sg(sg_next(c->sg));
	}
	sc_cursor_advance(c, len);
}

void sc_cursor_read(struct sc_cursor *c, void *buf, size_t len);
void sc_cursor_write(struct sc_cursor *c, const void *buf, size_t len);
void sc_cursor_zero(struct sc_cursor *c, size_t len);

/* Does one piece of a walk at @level. @dst is NULL if the walk has none. */
typedef void sc_piece_fn(void *ctx, enum sc_level level, u8 *dst, const u8 *src,
			 size_t len);

void sc_walk_pieces(struct sc_simd *simd, struct sc_cursor *dst,
		    struct sc_cursor *src, size_t len, size_t stride,
		    sc_piece_fn *fn, void *ctx);

/*
 * Hands @len bytes to @fn in contiguous pieces of 1 to SC_PIECE bytes, and
 * moves both cursors past them. Every piece but the last is a multiple of
 * @stride, which is at most SC_MAX_STRIDE. @dst may be NULL. Short segments are
 * gathered, so that @fn's cost for a call is spread over many bytes.
 */
static __always_inline void sc_walk(struct sc_simd *simd, struct sc_cursor *dst,
				    struct sc_cursor *src, size_t len,
				    size_t stride, sc_piece_fn *fn, void *ctx)
{
	if (!len)
		return;
	if (len > SC_PIECE || len > sc_cursor_direct(src) ||
	    (dst && len > sc_cursor_direct(dst))) {
		sc_walk_pieces(simd, dst, src, len, stride, fn, ctx);
		return;
	}
	fn(ctx, sc_simd_spend(simd, len), dst ? dst->addr : NULL, src->addr, len);
	sc_cursor_advance(src, len);
	if (dst)
		sc_cursor_wrote(dst, len);
}

#endif
