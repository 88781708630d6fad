// SPDX-License-Identifier: GPL-2.0-only
/* Registers a driver for each implementation that passes its self-test. */
#include <linux/delay.h>
#include <linux/slab.h>
#include <linux/string.h>

#include "core/stream.h"
#include "core/version.h"
#include "modes/hbsh.h"

static struct crypto_alg *base_of(struct sc_driver *driver)
{
	switch (driver->alg.mode->type) {
	case SC_SKCIPHER:
		return &driver->skcipher.base;
	case SC_AEAD:
		return &driver->aead.base;
	case SC_SHASH:
		return &driver->shash.base;
	default:
		return &driver->cipher;
	}
}

static int register_driver(struct sc_driver *driver)
{
	switch (driver->alg.mode->type) {
	case SC_SKCIPHER:
		return crypto_register_skcipher(&driver->skcipher);
	case SC_AEAD:
		return crypto_register_aead(&driver->aead);
	case SC_SHASH:
		return crypto_register_shash(&driver->shash);
	default:
		return crypto_register_alg(&driver->cipher);
	}
}

static void unregister_driver(struct sc_driver *driver)
{
	switch (driver->alg.mode->type) {
	case SC_SKCIPHER:
		crypto_unregister_skcipher(&driver->skcipher);
		break;
	case SC_AEAD:
		crypto_unregister_aead(&driver->aead);
		break;
	case SC_SHASH:
		crypto_unregister_shash(&driver->shash);
		break;
	default:
		crypto_unregister_alg(&driver->cipher);
	}
}

/* "ctr(x)" at SC_AVX2 is "ctr-x-avx2". */
static void name_driver(char name[CRYPTO_MAX_ALG_NAME],
			const struct streamcrypt_alg *alg, enum sc_level level)
{
	snprintf(name, CRYPTO_MAX_ALG_NAME, "%.*s-%s",
		 (int)strcspn(alg->name, ")"), alg->name, sc_level_name(level));
	strreplace(name, '(', '-');
}

static int priority(const struct streamcrypt_alg *alg)
{
	/* The kernel gives its own 512-bit drivers this priority on such CPUs. */
	if (sc_alg_demoted(alg, sc_cpu_avoids_zmm()))
		return 1;
	/* Our ctr(x) must beat the kernel's template, which inherits the priority of x. */
	return 100 * (alg->level + 1) +
	       (alg->mode->type != SC_CIPHER && strchr(alg->name, '('));
}

static void describe(struct sc_driver *driver)
{
	const struct sc_mode *mode = driver->alg.mode;

	if (mode->describe)
		mode->describe(driver);
	else if (mode == &sc_hbsh.mode)
		sc_hbsh_describe(driver);
	else if (mode->type == SC_AEAD)
		sc_aead_describe(driver);
	else
		sc_bare_describe(driver);
}

static int add_driver(struct sc_module *module,
		      const struct streamcrypt_alg *alg, enum sc_level level)
{
	struct sc_driver *driver = kzalloc(sizeof(*driver), GFP_KERNEL);
	struct crypto_alg *base;
	int err;

	if (!driver)
		return -ENOMEM;
	driver->alg = *alg;
	driver->alg.level = level;
	base = base_of(driver);
	strscpy(base->cra_name, alg->name, sizeof(base->cra_name));
	name_driver(base->cra_driver_name, alg, level);
	base->cra_priority = priority(&driver->alg);
	base->cra_module = module->owner;
	base->cra_blocksize = 1;
	describe(driver);

	err = register_driver(driver);
	if (err) {
		pr_err("%s: cannot register %s\n", module->name, base->cra_driver_name);
		kfree(driver);
		return err;
	}
	list_add(&driver->node, &module->drivers);

	/*
	 * The crypto manager tests a new driver in a thread, which holds it. A
	 * lookup waits for that, and gives up if the thread could not be started.
	 */
	if (!crypto_has_alg(base->cra_driver_name, 0, CRYPTO_NOLOAD))
		return fatal_signal_pending(current) ? -EINTR : -ETIMEDOUT;
	return 0;
}

static int add_drivers(struct sc_module *module)
{
	for (size_t i = 0; i < module->family.count; i++) {
		const struct streamcrypt_alg *alg = module->family.algs[i];

		for (enum sc_level level = 0; level < SC_LEVELS; level++) {
			int err = alg->passed & BIT(level) ?
				  add_driver(module, alg, level) : 0;

			if (err)
				return err;
		}
	}
	return 0;
}

/*
 * The kernel frees a module whose init fails, whoever holds it. So this waits
 * for the manager's thread and for any user who was quick. The crypto API
 * announces no release.
 */
static void wait_until_unused(struct sc_module *module, struct crypto_alg *base)
{
	for (unsigned int waited = 0; refcount_read(&base->cra_refcnt) > 1; waited++) {
		if (waited == 100)
			pr_warn("%s: waiting for the users of %s\n", module->name,
				base->cra_driver_name);
		msleep(20);
	}
}

static void remove_drivers(struct sc_module *module)
{
	struct sc_driver *driver, *next;

	list_for_each_entry_safe(driver, next, &module->drivers, node) {
		struct crypto_alg *base = base_of(driver);

		/* An older kernel keeps a driver that it finds in use, and warns. */
		wait_until_unused(module, base);
		unregister_driver(driver);
		/* A lookup may have come in between. */
		wait_until_unused(module, base);
		list_del(&driver->node);
		kfree(driver);
	}
}

int sc_check_fips(const char *module_name)
{
	if (!sc_fips_mode())
		return 0;
	pr_err("%s: no algorithm here is FIPS-approved; boot without fips=1 to use them\n",
	       module_name);
	return -EPERM;
}

/* Returns how many drivers failed. */
static unsigned int report_failures(const struct sc_module *module)
{
	char name[CRYPTO_MAX_ALG_NAME];
	unsigned int count = 0;

	for (size_t i = 0; i < module->family.count; i++) {
		const struct streamcrypt_alg *alg = module->family.algs[i];

		for (enum sc_level level = 0; level < SC_LEVELS; level++) {
			if (!(alg->tested & ~alg->passed & BIT(level)))
				continue;
			name_driver(name, alg, level);
			pr_err("%s: %s failed its self-test and is left out\n",
			       module->name, name);
			count++;
		}
	}
	return count;
}

static enum sc_level highest_level(const struct sc_family *family)
{
	enum sc_level level = SC_GENERIC;

	for (size_t i = 0; i < family->count; i++)
		level = max(level, family->algs[i]->level);
	return level;
}

/**
 * sc_module_start() - test and register every driver that this CPU can run
 * @module: the family; each algorithm's level is set to its best
 *
 * Return: 0, -EPERM in FIPS mode, -ELIBBAD if generic code gives a wrong
 * answer, or another error. After an error nothing is registered, and the
 * family's library calls refuse.
 */
int sc_module_start(struct sc_module *module)
{
	const struct sc_family *family = &module->family;
	/* Built in, a family starts even though the core has refused to. */
	int err = sc_check_fips(module->name);
	unsigned int failures;

	if (err)
		return err;

	/* All tests come first: a driver cannot be withdrawn while it is in use. */
	err = sc_family_start(family, sc_cpu_levels(family->needs_vaes), sc_cpu_avoids_zmm());
	failures = report_failures(module);
	if (err)
		goto fail;

	INIT_LIST_HEAD(&module->drivers);
	err = add_drivers(module);
	if (err) {
		remove_drivers(module);
		sc_family_abandon(family);
		goto fail;
	}
	pr_info("%s: version %s, level %s, %sself-tests passed\n", module->name,
		sc_core_version, sc_level_name(highest_level(family)),
		failures ? "the other " : "");
	return 0;

fail:
	pr_err("%s: not started: %pe\n", module->name, ERR_PTR(err));
	return err;
}
EXPORT_SYMBOL_GPL(sc_module_start);

/**
 * sc_module_stop() - undo sc_module_start(), as the module is unloaded
 * @module: the family
 */
void sc_module_stop(struct sc_module *module)
{
	remove_drivers(module);
	if (module->family.teardown)
		module->family.teardown();
}
EXPORT_SYMBOL_GPL(sc_module_stop);
