// SPDX-License-Identifier: GPL-2.0-only
/* The known-answer test that a stream cipher's driver passes before use. */
#include <linux/slab.h>
#include <linux/string.h>

#include "modes/hbsh.h"

/* Where a message is cut in two. It lies inside a step and a block of every algorithm. */
#define CUT	300

/* Sends the known answer as one scatterlist entry, or as two. @buf has room for all of it. */
static bool message_is_right(const struct streamcrypt_alg *alg, const u8 *key, u8 *buf,
			     bool in_pieces, bool decrypt)
{
	const struct sc_vector *v = alg->kat;
	size_t len = v->plaintext_len, size = v->aad_len + len + v->tag_len;
	size_t cut = in_pieces ? min_t(size_t, CUT, size / 2) : size;
	u8 *text = buf + v->aad_len;
	struct scatterlist sg[2];
	struct sc_message m;

	memcpy(buf, v->aad, v->aad_len);
	memcpy(text, decrypt ? v->ciphertext : v->plaintext, len);
	memcpy(text + len, decrypt ? v->tag : sc_zeros, v->tag_len);
	sg_init_table(sg, 2);
	sg_set_buf(&sg[0], buf, cut);
	sg_set_buf(&sg[1], buf + cut % size, size - cut);

	sc_message_init(&m, alg, key, v->iv, v->aad_len, len, decrypt);
	m.aad = sc_cursor_sg(sg);
	m.src = m.aad;
	sc_cursor_skip(&m.src, v->aad_len);
	m.dst = m.src;
	return !sc_message_run(&m, &m.dst, v->tag_len, false) &&
	       !memcmp(text, decrypt ? v->plaintext : v->ciphertext, len) &&
	       !memcmp(text + len, v->tag, v->tag_len);
}

/* Sends @count copies of the known answer as a batch. Their output follows the jobs. */
static bool batch_is_right(const struct streamcrypt_alg *alg, struct streamcrypt_job *jobs,
			   size_t count, size_t len, bool decrypt)
{
	const struct sc_vector *v = alg->kat;
	u8 *buf = (u8 *)&jobs[SC_BATCH_WIDTH];
	size_t failed;

	for (size_t i = 0; i < count; i++, buf += len + v->tag_len) {
		memset(buf, 0, len + v->tag_len);
		jobs[i].msg = (struct streamcrypt_msg){
			.key = v->key, .key_len = v->key_len,
			.iv = v->iv, .iv_len = v->iv_len,
			.aad = v->aad, .aad_len = v->aad_len,
			.dst = buf, .src = decrypt ? v->ciphertext : v->plaintext, .len = len,
			.tag = decrypt ? (u8 *)v->tag : buf + len,
			.tag_len = v->tag_len,
		};
	}
	failed = sc_batch_run(alg, jobs, count, alg->mode->type == SC_AEAD, decrypt);
	for (size_t i = 0; i < count; i++)
		failed += memcmp(jobs[i].msg.dst, decrypt ? v->plaintext : v->ciphertext, len) ||
			  memcmp(jobs[i].msg.tag, v->tag, v->tag_len);
	return !failed;
}

static bool all_is_right(const struct streamcrypt_alg *alg, void *room, u8 *buf, bool decrypt)
{
	const struct sc_code *code = sc_code_of(alg);
	size_t len = alg->kat->plaintext_len;
	const u8 *key = alg->kat->key;

	if (alg->mode == &sc_hbsh.mode) {
		sc_hbsh_setkey(room, alg, key);
		key = room;
	}
	for (size_t i = 0; i < code->batch_count; i++) {
		const struct sc_batch_code *batch = &code->batches[i];

		if (batch->build != sc_build(alg->level))
			continue;
		/* Bare messages of whole rounds take a path of their own. */
		if (!batch_is_right(alg, room, batch->width, len, decrypt) ||
		    (!alg->kat->tag_len && !batch_is_right(alg, room, batch->width,
							   round_down(len, SC_BATCH_ROUND), decrypt)))
			return false;
	}
	return message_is_right(alg, key, buf, false, decrypt) &&
	       message_is_right(alg, key, buf, true, decrypt);
}

int sc_stream_selftest(const struct streamcrypt_alg *alg)
{
	size_t size = alg->kat->aad_len + alg->kat->plaintext_len + alg->kat->tag_len;
	void *room = kvzalloc(max(SC_BATCH_WIDTH * (sizeof(struct streamcrypt_job) + size),
				  sizeof(struct sc_hbsh_key)), GFP_KERNEL);
	u8 *buf = kmalloc(size, GFP_KERNEL);
	int err = -ENOMEM;

	if (room && buf)
		err = all_is_right(alg, room, buf, false) && all_is_right(alg, room, buf, true) ?
		      0 : -EBADMSG;
	kfree(buf);
	kvfree(room);
	return err;
}
