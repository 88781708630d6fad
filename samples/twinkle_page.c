// SPDX-License-Identifier: GPL-2.0-only
/*
 * Keeps a page encrypted in memory that someone else can change, as a memory
 * controller would, and signs a pointer. The module loads only if it notices a
 * changed line, a replayed line and a redirected pointer.
 */
#define pr_fmt(fmt) KBUILD_MODNAME ": " fmt

#include <linux/module.h>
#include <linux/random.h>
#include <linux/slab.h>
#include <linux/string.h>
#include <streamcrypt/twinkle.h>

#define LINE_SIZE	64
#define TAG_SIZE	16
#define LINES		(4096 / LINE_SIZE)

struct vault {
	/* Trusted. A version only ever grows, so no IV is used twice. */
	struct twinkle_ae_key key;
	struct twinkle_pa_key pointer_key;
	u64 versions[LINES];
	u8 plain[LINES][LINE_SIZE];

	/* Not trusted */
	u8 lines[LINES][LINE_SIZE];
	u8 tags[LINES][TAG_SIZE];
};

/* The two keys are random over their whole length, and unrelated. */
static int make_keys(struct vault *v)
{
	u8 raw[TWINKLE_KEY_SIZE + LINE_SIZE];
	int err;

	err = get_random_bytes_wait(raw, sizeof(raw)) ?:
	      twinkle_ae_setkey(&v->key, TWINKLE_512B, raw, sizeof(raw));
	get_random_bytes(raw, TWINKLE_KEY_SIZE);
	/* Pointers into the vault share their top 16 bits, so the tag can go there. */
	err = err ?: twinkle_pa_setkey(&v->pointer_key, raw, TWINKLE_KEY_SIZE, 16,
				       (unsigned long)v);
	memzero_explicit(raw, sizeof(raw));
	return err;
}

static void store(struct vault *v, unsigned int first, unsigned int count, u8 fill)
{
	memset(v->plain, fill, sizeof(v->plain));
	for (unsigned int i = first; i < first + count; i++)
		v->versions[i]++;
	twinkle_seal_lines(&v->key, v->lines[first], v->tags[first], (u8 *)v->plain,
			   first * LINE_SIZE, &v->versions[first], count);
}

/* Opens the page into v->plain. Returns the first bad line, or -1. */
static int load(struct vault *v)
{
	bool bad[LINES];

	if (!twinkle_open_lines(&v->key, (u8 *)v->plain, (u8 *)v->tags, (u8 *)v->lines, 0,
				v->versions, LINES, bad))
		return -1;
	return (bool *)memchr(bad, true, sizeof(bad)) - bad;
}

static bool report(bool ok, const char *what)
{
	pr_info("%s: %s\n", what, ok ? "yes" : "NO");
	return ok;
}

static bool show_lines(struct vault *v)
{
	u8 old_line[LINE_SIZE], old_tag[TAG_SIZE];
	bool ok;

	store(v, 0, LINES, 'a');
	memset(v->plain, 0, sizeof(v->plain));
	ok = report(load(v) < 0 && !memchr_inv(v->plain, 'a', sizeof(v->plain)),
		    "the page reads back");

	v->lines[5][17] ^= 1;
	ok &= report(load(v) == 5, "a changed line is detected");
	v->lines[5][17] ^= 1;

	memcpy(old_line, v->lines[9], LINE_SIZE);
	memcpy(old_tag, v->tags[9], TAG_SIZE);
	store(v, 9, 1, 'b');
	ok &= report(load(v) < 0 && v->plain[9][0] == 'b', "a rewritten line reads back");
	memcpy(v->lines[9], old_line, LINE_SIZE);
	memcpy(v->tags[9], old_tag, TAG_SIZE);
	return report(load(v) == 9, "a replayed line is detected") && ok;
}

static bool show_pointer(struct vault *v)
{
	const struct twinkle_pa_key *key = &v->pointer_key;
	/* The context ties the pointer to one use; here, to where it is kept. */
	u64 pointer = (unsigned long)v->lines, slot, context = (unsigned long)&slot;
	unsigned int accepted = 0;
	bool ok;

	slot = twinkle_pa_sign(key, pointer, context);
	ok = report(twinkle_pa_check(key, slot, context) && twinkle_pa_strip(key, slot) == pointer,
		    "a signed pointer is accepted");

	/*
	 * A 16-bit tag is guessed once in 65536 tries, so one of these may pass.
	 * Real code must change the key after the first that does not.
	 */
	for (unsigned int i = 1; i < LINES; i++)
		accepted += twinkle_pa_check(key, slot + i * LINE_SIZE, context);
	return report(accepted <= 2, "a redirected pointer is detected") && ok;
}

static int __init twinkle_page_init(void)
{
	struct vault *v = kzalloc(sizeof(*v), GFP_KERNEL);
	int err;

	if (!v)
		return -ENOMEM;
	err = make_keys(v);
	if (!err && !(show_lines(v) && show_pointer(v)))
		err = -EBADMSG;
	kfree_sensitive(v);
	return err;
}
module_init(twinkle_page_init);

static void __exit twinkle_page_exit(void)
{
}
module_exit(twinkle_page_exit);

MODULE_DESCRIPTION("Sample: an encrypted page and a signed pointer, with Twinkle");
MODULE_LICENSE("GPL");
