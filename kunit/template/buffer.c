// SPDX-License-Identifier: GPL-2.0-only
/* Scatterlists of awkward shapes, in memory where every stray access shows. */
#include <linux/cacheflush.h>
#include <linux/highmem.h>
#include <linux/mm.h>
#include <linux/vmalloc.h>

#include "fixture.h"

#define MARGIN		64
#define MEMORY_SIZE	SZ_32K

static_assert(MAX_MESSAGE + SZ_4K + (MAX_SEGMENTS + 2) * 2 * MARGIN <= MEMORY_SIZE);

/*
 * Where there is highmem the buffers lie in it, so that a driver reaches them
 * only by mapping each page. The test has a mapping of its own.
 */
static u8 *alloc_memory(struct kunit *test, struct buffer *buf)
{
	struct page *pages[DIV_ROUND_UP(MEMORY_SIZE, PAGE_SIZE)];

	buf->pages = alloc_pages(GFP_HIGHUSER, get_order(MEMORY_SIZE));
	if (!buf->pages)
		return NULL;
	if (!IS_ENABLED(CONFIG_HIGHMEM))
		return page_address(buf->pages);
	KUNIT_EXPECT_TRUE(test, PageHighMem(buf->pages) || !totalhigh_pages());
	for (int i = 0; i < ARRAY_SIZE(pages); i++)
		pages[i] = buf->pages + i;
	return vmap(pages, ARRAY_SIZE(pages), VM_MAP, PAGE_KERNEL);
}

static void free_memory(struct buffer *buf)
{
	if (IS_ENABLED(CONFIG_HIGHMEM))
		vunmap(buf->memory);
	if (buf->pages)
		__free_pages(buf->pages, get_order(MEMORY_SIZE));
	vfree(buf->guarded);
}

int sc_buffers_alloc(struct fixture *f)
{
	f->src.memory = alloc_memory(f->test, &f->src);
	f->dst.memory = alloc_memory(f->test, &f->dst);
	f->src.image = kunit_kmalloc(f->test, MEMORY_SIZE, GFP_KERNEL);
	f->dst.image = kunit_kmalloc(f->test, MEMORY_SIZE, GFP_KERNEL);
	f->src.start = f->src.memory;
	f->dst.start = f->dst.memory;
	return f->src.memory && f->dst.memory && f->src.image && f->dst.image ?
	       0 : -ENOMEM;
}

void sc_buffers_free(struct fixture *f)
{
	free_memory(&f->src);
	free_memory(&f->dst);
	vfree(f->guarded);
}

/*
 * A scatterlist addresses the linear map, in which a module cannot make holes.
 * But where page_address() is plain arithmetic, a made-up page pointer leads it
 * to a page of vmalloc(), whose neighbours are unmapped. Nothing may follow
 * that pointer, as flush_dcache_page() would for a page that was written to.
 */
static void set_segment(struct buffer *buf, struct scatterlist *sg, u8 *addr,
			unsigned int len)
{
	long pages = ((long)addr >> PAGE_SHIFT) - ((long)buf->memory >> PAGE_SHIFT);

	sg_set_page(sg, buf->pages + pages, len, offset_in_page(addr));
}

/* Where the test sees a segment of @buf */
u8 *sc_buffer_address(const struct buffer *buf, const struct scatterlist *sg)
{
	return buf->memory + (sg_page((struct scatterlist *)sg) - buf->pages) * PAGE_SIZE +
	       sg->offset;
}

/* Prepares for AFTER_HOLE and BEFORE_HOLE, if this kernel allows them. */
bool sc_buffers_can_guard(struct fixture *f)
{
	struct scatterlist sg;

	if (!(IS_ENABLED(CONFIG_FLATMEM) || IS_ENABLED(CONFIG_SPARSEMEM_VMEMMAP)) ||
	    IS_ENABLED(CONFIG_HIGHMEM) || IS_ENABLED(CONFIG_DEBUG_VIRTUAL) ||
	    IS_ENABLED(CONFIG_DEBUG_VM) || IS_ENABLED(CONFIG_KASAN_SW_TAGS) ||
	    IS_ENABLED(CONFIG_KASAN_HW_TAGS))
		return false;
	f->src.guarded = vmalloc(PAGE_SIZE);
	f->dst.guarded = vmalloc(PAGE_SIZE);
	f->guarded = vmalloc(PAGE_SIZE);
	KUNIT_ASSERT_TRUE(f->test, f->src.guarded && f->dst.guarded && f->guarded);

	sg_init_table(&sg, 1);
	set_segment(&f->src, &sg, f->src.guarded, 1);
	return sg_virt(&sg) == f->src.guarded;
}

/* Mostly a few bytes or a few blocks; now and then nothing, or much */
static unsigned int random_cut(struct fixture *f, unsigned int left)
{
	const unsigned int limits[] = { 3, 17, 17, 70, 70, 300, left / 2, left };
	unsigned int cut = upto(f, min(limits[upto(f, ARRAY_SIZE(limits) - 1)], left));

	/* The kernel's own walk, which a template may use, dislikes empty ones. */
	return f->alg->instance ? min(max(cut, 1U), left) : cut;
}

static void lay_out_segments(struct fixture *f, struct buffer *buf,
			     const struct plan *plan, size_t len)
{
	const unsigned int *cuts = plan->cuts;
	unsigned int count = 1, n = 0;
	size_t at = 0;

	buf->start = buf->memory;
	if (plan->placing == RANDOM) {
		count += upto(f, MAX_SEGMENTS - 1);
		/* Cross a page boundary early, or offer more than is needed. */
		if (!upto(f, 3))
			buf->start += SZ_4K - MARGIN * (2 + upto(f, 3));
		if (!upto(f, 3))
			len += upto(f, MARGIN);
	} else if (plan->placing == CUT) {
		while (cuts[count - 1])
			count++;
	}

	do {
		size_t cut = len;

		if (n + 1 < count)
			cut = plan->placing == CUT ? min_t(size_t, cuts[n], len) :
						     random_cut(f, len);
		at += MARGIN + (plan->placing == FLAT ? 0 : upto(f, MARGIN - 1));
		set_segment(buf, &buf->sg[n++], buf->start + at, cut);
		at += cut;
		len -= cut;
	} while (len);
	sg_mark_end(&buf->sg[n - 1]);
	buf->used = at + MARGIN;
}

/* Makes @buf a list of @len bytes of poison; @written if the driver may write. */
void sc_buffer_lay_out(struct fixture *f, struct buffer *buf,
		       const struct plan *plan, size_t len, bool written)
{
	sg_init_table(buf->sg, MAX_SEGMENTS);
	if (plan->placing < AFTER_HOLE || !len ||
	    (written && ARCH_IMPLEMENTS_FLUSH_DCACHE_PAGE)) {
		lay_out_segments(f, buf, plan, len);
	} else {
		buf->used = len + MARGIN;
		buf->start = buf->guarded;
		if (plan->placing == BEFORE_HOLE)
			buf->start += PAGE_SIZE - buf->used;
		set_segment(buf, buf->sg,
			    buf->start + (plan->placing == BEFORE_HOLE ? MARGIN : 0), len);
		sg_mark_end(buf->sg);
	}
	memset(buf->start, POISON, buf->used);
	memset(buf->image, POISON, buf->used);
}

/* Says that the list should hold @data from @offset on; NULL means zeros. */
void sc_buffer_expect(struct buffer *buf, size_t offset, const u8 *data, size_t len)
{
	for (struct scatterlist *sg = buf->sg; len; sg = sg_next(sg)) {
		size_t skip = min_t(size_t, offset, sg->length);
		size_t n = min(len, sg->length - skip);
		u8 *to = buf->image + (sc_buffer_address(buf, sg) - buf->start) + skip;

		if (data) {
			memcpy(to, data, n);
			data += n;
		} else {
			memset(to, 0, n);
		}
		offset -= skip;
		len -= n;
	}
}

void sc_buffer_fill(struct buffer *buf, const u8 *data, size_t len)
{
	sc_buffer_expect(buf, 0, data, len);
	memcpy(buf->start, buf->image, buf->used);
}
