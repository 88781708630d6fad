// SPDX-License-Identifier: GPL-2.0-only
#include <asm/cpufeature.h>
#include <err.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include <sanitizer/asan_interface.h>
#include <valgrind/memcheck.h>

#include "algorithms.h"
#include "trial.h"

#define MAX_BUFFERS	256
#define MARGIN		256	/* checked on each side of a buffer */
#define POISON		0xa5

/*
 * ASan cannot see what assembly touches.  So each buffer has a mapping of its
 * own between unmapped pages, and margins that must keep their poison.
 */
static struct buffer {
	u8 *mapping, *before, *start, *end, *after;
} buffers[MAX_BUFFERS];
static unsigned int buffers_used;

/* SplitMix64 */
u64 random64(u64 *generator)
{
	u64 x = *generator += 0x9e3779b97f4a7c15;

	x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9;
	x = (x ^ x >> 27) * 0x94d049bb133111eb;
	return x ^ x >> 31;
}

void trial_start(struct trial *t, enum sc_level level, enum role role, u64 seed)
{
	t->level = level;
	t->role = role;
	t->shape = random64(&seed);
	t->layout = random64(&seed);
	t->secrets = random64(&seed);
	t->secret_mask = ~0ULL;
	t->ticks = 0;
	t->tainted = false;
	t->recorded = 0;
}

static void check_margin(const u8 *p, const u8 *end, const char *side)
{
	ASAN_UNPOISON_MEMORY_REGION(p, end - p);
	for (; p < end; p++)
		if (*p != POISON)
			errx(1, "write %s buffer %u", side, buffers_used);
}

void trial_finish(void)
{
	while (buffers_used) {
		const struct buffer *b = &buffers[--buffers_used];

		check_margin(b->before, b->start, "before");
		check_margin(b->end, b->after, "after");
	}
}

size_t trial_below(struct trial *t, size_t limit)
{
	return random64(&t->shape) % limit;
}

/*
 * A multiple of @unit from @unit to @max.  Short lengths are as common as long,
 * and round ones are favoured: only they end a main loop at the buffer's end.
 */
size_t trial_length(struct trial *t, size_t unit, size_t max)
{
	size_t limit = max / unit >> 2 * trial_below(t, 4);
	size_t units = 1 + trial_below(t, max_t(size_t, limit, 1));

	if (!trial_below(t, 3)) {
		size_t multiple = 16 << trial_below(t, 5);

		units = round_down(units, multiple) ?: units;
	}
	return unit * units;
}

void trial_choose_build(struct trial *t)
{
	hide_cpu_features = trial_below(t, 2);
}

enum sc_level trial_level(struct trial *t)
{
	if (t->role == ROLE_REFERENCE ||
	    (t->role == ROLE_MIXED && !(random64(&t->layout) % 8)))
		return SC_GENERIC;
	return t->level;
}

size_t trial_piece(struct trial *t, size_t left, size_t unit)
{
	size_t units = left / unit;

	if (t->role == ROLE_REFERENCE || !units || random64(&t->layout) % 2)
		return left;
	if (random64(&t->layout) % 2)
		units = min_t(size_t, units, 8);
	return unit * (1 + random64(&t->layout) % units);
}

size_t trial_segment(struct trial *t, size_t left)
{
	static const size_t limits[] = { 2, 40, 300, 300, 5000, 5000 };
	size_t len = random64(&t->layout) % limits[random64(&t->layout) % ARRAY_SIZE(limits)];

	if (!(random64(&t->layout) % 4))
		len = round_up(len, 64);
	return t->role == ROLE_REFERENCE ? left : min(len, left);
}

static u8 *map_between_guards(void)
{
	size_t page = sysconf(_SC_PAGESIZE);
	u8 *p = mmap(NULL, TRIAL_MAX_BUFFER + 2 * page, PROT_NONE,
		     MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);

	if (p == MAP_FAILED ||
	    mprotect(p + page, TRIAL_MAX_BUFFER, PROT_READ | PROT_WRITE))
		err(1, "cannot map a buffer");
	return p + page;
}

void *trial_buffer(struct trial *t, size_t size, size_t align)
{
	size_t room = TRIAL_MAX_BUFFER - size;
	size_t places[] = { 0, room, room, random64(&t->layout) % (room + 1) };
	size_t offset = round_down(places[random64(&t->layout) % 4], align);
	struct buffer *b;

	assert(size <= TRIAL_MAX_BUFFER && buffers_used < MAX_BUFFERS);
	b = &buffers[buffers_used++];
	if (!b->mapping)
		b->mapping = map_between_guards();
	b->start = b->mapping + offset;
	b->end = b->start + size;
	b->before = b->start - min_t(size_t, offset, MARGIN);
	b->after = b->end + min_t(size_t, room - offset, MARGIN);

	memset(b->before, POISON, b->after - b->before);
	ASAN_POISON_MEMORY_REGION(b->before, b->start - b->before);
	ASAN_POISON_MEMORY_REGION(b->end, b->after - b->end);
	return b->start;
}

void trial_fill_secret(struct trial *t, void *p, size_t size)
{
	for (size_t i = 0; i < size; i += 8) {
		u64 x = random64(&t->secrets) & t->secret_mask;

		if (size - i >= 8)
			memcpy(p + i, &x, 8);
		else
			memcpy(p + i, &x, size - i);
	}
	VALGRIND_MAKE_MEM_UNDEFINED(p, size);
}

void *trial_secret(struct trial *t, size_t size, size_t align)
{
	void *p = trial_buffer(t, size, align);

	trial_fill_secret(t, p, size);
	return p;
}

u8 *trial_destination(struct trial *t, u8 *src, size_t size)
{
	if (t->role != ROLE_REFERENCE && random64(&t->layout) % 2)
		return src;
	return trial_buffer(t, size, 1);
}

void trial_record(struct trial *t, const void *p, size_t size)
{
	assert(size <= sizeof(t->record) - t->recorded);
	memcpy(t->record + t->recorded, p, size);
	t->recorded += size;
	if (!RUNNING_ON_VALGRIND)
		return;
	for (size_t i = 0; i < size && !t->tainted; i++) {
		u8 undefined = 0;

		t->tainted = VALGRIND_GET_VBITS(p + i, &undefined, 1) && undefined;
	}
}
