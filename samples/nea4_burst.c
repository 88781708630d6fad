// SPDX-License-Identifier: GPL-2.0-only
/*
 * Ciphers a burst of one bearer's packets with 256-NEA4, as a base station's
 * PDCP layer would. One call takes them all, so that the CPU can work on several
 * at once. The receiver then deciphers them one at a time.
 */
#define pr_fmt(fmt) KBUILD_MODNAME ": " fmt

#include <linux/module.h>
#include <linux/slab.h>
#include <linux/string.h>
#include <streamcrypt/snow.h>

#define BURST	16
#define MTU	1500

struct packet {
	size_t len;
	u8 data[MTU];
};

/* Jobs are too large for the stack: keep them with the queue that they serve. */
struct bearer {
	u8 key[STREAMCRYPT_KEY_SIZE];
	u32 count;
	struct packet packets[BURST];
	struct streamcrypt_3gpp ids[BURST];
	struct streamcrypt_job jobs[BURST];
};

static struct streamcrypt_msg in_place(const struct bearer *b, struct packet *p)
{
	return (struct streamcrypt_msg){
		.key = b->key, .key_len = sizeof(b->key),
		.dst = p->data, .src = p->data, .len = p->len,
	};
}

/* This neither sleeps nor allocates, so a NAPI poll function could call it. */
static int cipher_burst(struct bearer *b)
{
	for (int i = 0; i < BURST; i++) {
		/* A COUNT used twice would repeat keystream: change the key first. */
		if (b->count == U32_MAX)
			return -EKEYEXPIRED;
		b->ids[i] = (struct streamcrypt_3gpp){
			.count = b->count++, .bearer = 5, .direction = 1,
		};
		b->jobs[i].msg = in_place(b, &b->packets[i]);
	}

	/* A job that failed is still plaintext, and its status says why. */
	if (streamcrypt_3gpp_batch(STREAMCRYPT_NEA4, b->ids, b->jobs, BURST))
		return -EINVAL;
	return 0;
}

static int receive(const struct bearer *b, const struct streamcrypt_3gpp *id, struct packet *p)
{
	struct streamcrypt_msg msg = in_place(b, p);
	int err;

	pr_info("COUNT %u: %zu bytes, ending in %16phN\n", id->count, p->len,
		p->data + p->len - 16);
	err = streamcrypt_nea4(id, &msg);
	if (!err && memchr_inv(p->data, 'x', p->len))
		err = -EBADMSG;
	return err;
}

static int __init nea4_burst_init(void)
{
	struct bearer *b = kzalloc(sizeof(*b), GFP_KERNEL);
	int err;

	if (!b)
		return -ENOMEM;
	/* Fixed, so that the log can be checked. A real key comes from 5G-AKA. */
	memset(b->key, 'k', sizeof(b->key));
	for (int i = 0; i < BURST; i++) {
		b->packets[i].len = MTU - 97 * i;
		memset(b->packets[i].data, 'x', b->packets[i].len);
	}

	err = cipher_burst(b);
	for (int i = 0; i < BURST && !err; i++)
		err = receive(b, &b->ids[i], &b->packets[i]);
	if (!err)
		pr_info("%d packets ciphered in one batch and deciphered\n", BURST);
	kfree_sensitive(b);
	return err;
}
module_init(nea4_burst_init);

/* Without one, the module could not be unloaded. */
static void __exit nea4_burst_exit(void)
{
}
module_exit(nea4_burst_exit);

MODULE_DESCRIPTION("Sample: 256-NEA4 over a burst of packets");
MODULE_LICENSE("GPL");
