// SPDX-License-Identifier: GPL-2.0-only
#include <linux/export.h>
#include <linux/log2.h>
#include <linux/string.h>

#include "modes/walk.h"

/* Entering a scatterlist entry takes about as long as this many bytes of a slow cipher. */
#define SEGMENT_COST	16

/* A call to the cipher costs more than copying a run shorter than this. */
#define MIN_RUN		32

const u8 sc_zeros[SC_ZEROS] __aligned(64);
EXPORT_SYMBOL_GPL(sc_zeros);

/*
 * Enters the next scatterlist entry if this one is used up; a byte must remain.
 * That takes time too, so it counts towards the SIMD section unless @simd is NULL.
 */
static __always_inline void refill(struct sc_simd *simd, struct sc_cursor *c)
{
	while (unlikely(!c->run)) {
		*c = sc_cursor_sg(sg_next(c->sg));
		if (simd)
			sc_simd_spend(simd, SEGMENT_COST);
	}
}

static __always_inline void copy(struct sc_simd *simd, struct sc_cursor *c,
				 u8 *buf, size_t len, bool out)
{
	while (len) {
		size_t n;

		refill(simd, c);
		n = min(len, c->run);
		if (!sc_cursor_direct(c)) {
			sc_segment_copy(buf, c->sg, c->sg->length - c->run, n, out);
			sc_cursor_advance(c, n);
		} else if (out) {
			memcpy(c->addr, buf, n);
			sc_cursor_wrote(c, n);
		} else {
			memcpy(buf, c->addr, n);
			sc_cursor_advance(c, n);
		}
		buf += n;
		len -= n;
	}
}

/**
 * sc_cursor_read() - copy bytes from a cursor, and move past them
 * @c: the cursor
 * @buf: where to put them
 * @len: how many
 */
void sc_cursor_read(struct sc_cursor *c, void *buf, size_t len)
{
	copy(NULL, c, buf, len, false);
}
EXPORT_SYMBOL_GPL(sc_cursor_read);

/**
 * sc_cursor_write() - copy bytes to a cursor, and move past them
 * @c: the cursor
 * @buf: the bytes
 * @len: how many
 */
void sc_cursor_write(struct sc_cursor *c, const void *buf, size_t len)
{
	copy(NULL, c, (u8 *)buf, len, true);
}
EXPORT_SYMBOL_GPL(sc_cursor_write);

/**
 * sc_cursor_zero() - clear bytes at a cursor, and move past them
 * @c: the cursor
 * @len: how many
 */
void sc_cursor_zero(struct sc_cursor *c, size_t len)
{
	while (len) {
		size_t n = min_t(size_t, len, SC_ZEROS);

		sc_cursor_write(c, sc_zeros, n);
		len -= n;
	}
}
EXPORT_SYMBOL_GPL(sc_cursor_zero);

/* Copies a piece through the stack, if its entries are tiny, split a stride or are unmapped. */
static noinline void bounce(struct sc_simd *simd, struct sc_cursor *dst,
			    struct sc_cursor *src, size_t len, sc_piece_fn *fn,
			    void *ctx)
{
	u8 buf[SC_MAX_STRIDE] __uninitialized;

	copy(simd, src, buf, len, false);
	fn(ctx, sc_simd_spend(simd, len), dst ? buf : NULL, buf, len);
	if (dst)
		copy(simd, dst, buf, len, true);
	memzero_explicit(buf, len);
}

static size_t whole_strides(size_t len, size_t stride)
{
	return is_power_of_2(stride) ? round_down(len, stride) :
				       rounddown(len, stride);
}

/**
 * sc_walk_pieces() - the general case of sc_walk()
 * @simd: the caller's use of the vector registers
 * @dst: where the output goes, or NULL
 * @src: where the input is
 * @len: how many bytes
 * @stride: what each piece but the last is a multiple of
 * @fn: called for each piece
 * @ctx: passed to @fn
 */
void sc_walk_pieces(struct sc_simd *simd, struct sc_cursor *dst,
		    struct sc_cursor *src, size_t len, size_t stride,
		    sc_piece_fn *fn, void *ctx)
{
	while (len) {
		size_t n = min_t(size_t, len, SC_PIECE);

		refill(simd, src);
		n = min(n, sc_cursor_direct(src));
		if (dst) {
			refill(simd, dst);
			n = min(n, sc_cursor_direct(dst));
		}
		if (n < len)
			n = n < MIN_RUN ? 0 : whole_strides(n, stride);
		if (n) {
			fn(ctx, sc_simd_spend(simd, n), dst ? dst->addr : NULL,
			   src->addr, n);
			sc_cursor_advance(src, n);
			if (dst)
				sc_cursor_wrote(dst, n);
		} else {
			n = min(len, whole_strides(SC_MAX_STRIDE, stride));
			bounce(simd, dst, src, n, fn, ctx);
		}
		len -= n;
	}
}
EXPORT_SYMBOL_GPL(sc_walk_pieces);
