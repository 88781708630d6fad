// SPDX-License-Identifier: GPL-2.0-only
/* Commits the fault that kind= names, to show that the test guests notice it. */
#include <linux/module.h>
#include <linux/slab.h>
#include <linux/spinlock.h>

static char *kind = "";
module_param(kind, charp, 0);

/* Not constant, so that the compiler cannot see the faults coming. */
static int size = 32;
module_param(size, int, 0);

static DEFINE_SPINLOCK(lock);

/* Lets a shell panic the kernel without starting a program, which would let others run. */
static int panic_now(const char *value, const struct kernel_param *param)
{
	panic("on purpose");
}
module_param_call(panic, panic_now, NULL, NULL, 0200);

static int takes_nothing(void)
{
	return 0;
}

static noinline void leak(void)
{
	int i;

	/* Many, since a stale pointer on some stack can hide a few. */
	for (i = 0; i < size; i++) {
		void *object = kmalloc(size, GFP_KERNEL);

		OPTIMIZER_HIDE_VAR(object);
	}
}

static int __init fault_init(void)
{
	if (!strcmp(kind, "warn")) {
		WARN_ON(size);
	} else if (!strcmp(kind, "overrun")) {
		u8 *object = kzalloc(size, GFP_KERNEL);

		if (!object)
			return -ENOMEM;
		size = READ_ONCE(object[size]);
		kfree(object);
	} else if (!strcmp(kind, "shift")) {
		size = 1 << size;
	} else if (!strcmp(kind, "sleep")) {
		spin_lock(&lock);
		might_sleep();
		spin_unlock(&lock);
	} else if (!strcmp(kind, "leak")) {
		leak();
	} else if (!strcmp(kind, "prototype")) {
		int (*takes_int)(int value) = (void *)takes_nothing;

		OPTIMIZER_HIDE_VAR(takes_int);
		return takes_int(size);
	}
	return 0;
}
module_init(fault_init);

static void __exit fault_exit(void)
{
}
module_exit(fault_exit);

MODULE_DESCRIPTION("Deliberate faults for testing the test guests");
MODULE_LICENSE("GPL");
