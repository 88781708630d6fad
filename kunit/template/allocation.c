// SPDX-License-Identifier: GPL-2.0-only
/* The case that watches the allocators' tracepoints during a request. */
#include <linux/module.h>
#include <linux/slab.h>
#include <trace/events/kmem.h>

#include "fixture.h"

static struct task_struct *watched;
static unsigned int allocations;

static void count(void)
{
	if (READ_ONCE(watched) == current && in_task())
		allocations++;
}

static void on_kmalloc(void *data, unsigned long site, const void *ptr,
		       size_t asked, size_t given, gfp_t gfp, int node)
{
	count();
}

static void on_cache_alloc(void *data, unsigned long site, const void *ptr,
			   struct kmem_cache *cache, gfp_t gfp, int node)
{
	count();
}

DEFINE_CASE(requests_allocate_nothing)
{
	static const unsigned int cuts[] = { 7, 40, 0 };
	struct message *msg = &f->msg;
	struct any_request req;
	size_t size;
	int err;

	if (!IS_ENABLED(CONFIG_TRACEPOINTS))
		kunit_skip(f->test, "this kernel has no tracepoints");
	sc_new_message(f, 20, 300);
	size = msg->aad_len + msg->len + msg->tag_len;

	/* The request itself is an allocation, which shows that they are seen. */
	allocations = 0;
	WRITE_ONCE(watched, current);
	err = sc_request_alloc(&req, &f->tfm);
	WRITE_ONCE(watched, NULL);
	KUNIT_ASSERT_EQ(f->test, err, 0);
	KUNIT_EXPECT_GT(f->test, allocations, 0);

	for (unsigned int way = 0; way < 8; way++) {
		struct plan plan = { way & 1 ? CUT : FLAT, cuts };
		struct call call = {
			.src = f->src.sg, .dst = f->src.sg, .iv = f->iv,
			.aad_len = msg->aad_len, .decrypt = way & 2, .may_sleep = way & 4,
		};

		sc_buffer_lay_out(f, &f->src, &plan, size, true);
		sc_buffer_fill(&f->src, call.decrypt ? msg->sealed : msg->plain, size);
		memcpy(f->iv, msg->iv, f->alg->iv_len);
		call.crypt_len = msg->len + (call.decrypt ? msg->tag_len : 0);
		sc_request_set(&req, &call);

		allocations = 0;
		WRITE_ONCE(watched, current);
		err = sc_request_run(&req);
		WRITE_ONCE(watched, NULL);
		KUNIT_EXPECT_EQ(f->test, err, 0);
		/* The first request that may sleep makes the slot for its ticket. */
		if (way != 4 || !f->alg->chaining)
			KUNIT_EXPECT_EQ_MSG(f->test, allocations, 0, "way %u", way);
	}
	sc_request_free(&req);
}

/* Once for all drivers, because each change to a tracepoint waits for RCU. */
static int __init watch_init(void)
{
	int err;

	if (!IS_ENABLED(CONFIG_TRACEPOINTS))
		return 0;
	err = register_trace_kmalloc(on_kmalloc, NULL);
	if (err)
		return err;
	err = register_trace_kmem_cache_alloc(on_cache_alloc, NULL);
	if (err) {
		unregister_trace_kmalloc(on_kmalloc, NULL);
		tracepoint_synchronize_unregister();
	}
	return err;
}
module_init(watch_init);

static void __exit watch_exit(void)
{
	unregister_trace_kmem_cache_alloc(on_cache_alloc, NULL);
	unregister_trace_kmalloc(on_kmalloc, NULL);
	tracepoint_synchronize_unregister();
}
module_exit(watch_exit);
