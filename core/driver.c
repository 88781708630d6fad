// SPDX-License-Identifier: GPL-2.0-only
/* Registers a driver for each implementation that passes its self-test. */
#define pr_fmt(fmt) KBUILD_MODNAME ": " fmt

#include <linux/fips.h>
#include <linux/slab.h>
#include <linux/string.h>

#include "core/driver.h"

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
			const struct streamcrypt_alg *alg)
{
	snprintf(name, CRYPTO_MAX_ALG_NAME, "%.*s-%s",
		 (int)strcspn(alg->name, ")"), alg->name,
		 sc_level_name(alg->level));
	strreplace(name, '(', '-');
}

static int add_driver(struct sc_module *module,
		      const struct streamcrypt_alg *alg)
{
	struct sc_driver *driver = kzalloc(sizeof(*driver), GFP_KERNEL);
	struct crypto_alg *base;
	int err;

	if (!driver)
		return -ENOMEM;
	driver->alg = *alg;
	base = base_of(driver);
	strscpy(base->cra_name, alg->name, sizeof(base->cra_name));
	name_driver(base->cra_driver_name, alg);
	/* Above a template's instance, which inherits its cipher's priority */
	base->cra_priority = 100 * (alg->level + 1) +
			     (alg->mode->type != SC_CIPHER && strchr(alg->name, '('));
	base->cra_module = module->owner;
	base->cra_blocksize = 1;
	alg->mode->describe(driver);

	err = register_driver(driver);
	if (err)
		kfree(driver);
	else
		list_add(&driver->node, &module->drivers);
	return err;
}

/* Returns BIT() of each level that passes, or an error. */
static int test_algorithm(const struct streamcrypt_alg *alg)
{
	struct streamcrypt_alg trial = *alg;
	char name[CRYPTO_MAX_ALG_NAME];
	int levels = 0, err;

	for (trial.level = 0; trial.level < SC_LEVELS; trial.level++) {
		if (!sc_cpu_has(trial.level) || !alg->mode->exists(&trial))
			continue;
		err = alg->mode->selftest(&trial);
		if (err == -ENOMEM)
			return err;
		if (!err) {
			levels |= BIT(trial.level);
			continue;
		}
		name_driver(name, &trial);
		pr_err("%s failed its self-test and is left out\n", name);
		/* Every other driver falls back to this one. */
		if (trial.level == SC_GENERIC)
			return -ELIBBAD;
	}
	return levels;
}

static int add_algorithm(struct sc_module *module, struct streamcrypt_alg *alg,
			 int levels)
{
	int err = 0;

	for (enum sc_level level = 0; level < SC_LEVELS && !err; level++) {
		if (levels & BIT(level)) {
			alg->level = level;
			err = add_driver(module, alg);
		}
	}
	return err;
}

int sc_check_fips(void)
{
	if (!fips_enabled)
		return 0;
	pr_err("no algorithm here is FIPS-approved; boot without fips=1 to use them\n");
	return -EPERM;
}

/**
 * sc_register() - test and register every driver that this CPU can run
 * @module: the algorithms; each one's level is set to its best
 *
 * Return: 0, -EPERM in FIPS mode, -ELIBBAD if generic code gives a wrong
 * answer, or the crypto API's error. After an error nothing is registered.
 */
int sc_register(struct sc_module *module)
{
	/* Built in, a family starts even though the core has refused to. */
	int *levels, err = sc_check_fips();

	if (err)
		return err;
	levels = kcalloc(module->count, sizeof(*levels), GFP_KERNEL);
	if (!levels)
		return -ENOMEM;

	/* All tests come first: a driver cannot be withdrawn while it is in use. */
	for (size_t i = 0; i < module->count && !err; i++) {
		levels[i] = test_algorithm(module->algs[i]);
		err = min(levels[i], 0);
	}
	for (size_t i = 0; i < module->count && !err; i++)
		err = add_algorithm(module, module->algs[i], levels[i]);
	if (err)
		sc_unregister(module);
	kfree(levels);
	return err;
}
EXPORT_SYMBOL_GPL(sc_register);

/**
 * sc_unregister() - undo sc_register()
 * @module: the algorithms
 */
void sc_unregister(struct sc_module *module)
{
	struct sc_driver *driver, *next;

	list_for_each_entry_safe(driver, next, &module->drivers, node) {
		unregister_driver(driver);
		list_del(&driver->node);
		kfree(driver);
	}
}
EXPORT_SYMBOL_GPL(sc_unregister);
