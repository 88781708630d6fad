// SPDX-License-Identifier: GPL-2.0-only
/* The cases for AEAD drivers. */
#include "fixture.h"

#define AAD_SWEEP_END	300

DEFINE_CASE(tag_sizes)
{
	for (unsigned int len = 0; len <= 2 * MAX_TAG + 1; len++) {
		if (!range_has(&f->alg->tag, len)) {
			KUNIT_ASSERT_EQ_MSG(f->test, crypto_aead_setauthsize(f->tfm.aead, len),
					    -EINVAL, "for a tag of %u bytes", len);
			continue;
		}
		f->msg.tag_len = len;
		sc_use_key(f, &f->tfm);
		sc_use_key(f, &f->generic);
		sc_new_message(f, upto(f, 40), upto(f, 100));
		sc_check_both_ways(f, (struct plan){ RANDOM });
	}
	/* A refusal leaves the size as it was. */
	sc_check_both_ways(f, (struct plan){ FLAT });
}

DEFINE_CASE(every_aad_length)
{
	const struct sc_test_range *range = &f->alg->aad;
	/* Without text, the AAD is the message. */
	unsigned int end = min(range->max, f->alg->len.max ? AAD_SWEEP_END : 1100U);

	for (unsigned int len = range->min; len <= end; len = sc_sweep_next(f, len, range)) {
		sc_new_message(f, len, upto(f, 40));
		sc_check_both_ways(f, (struct plan){ FLAT });
	}
	/* The hash must find the text behind the AAD, in whichever list it lies. */
	sc_new_message(f, 20, 40);
	sc_check_all_ways(f, (struct plan){ FLAT });
}

/* Decrypting this is decrypting a lone tag, into a list that may be empty. */
DEFINE_CASE(empty_text)
{
	for (unsigned int aad_len = 0; aad_len <= 13; aad_len += 13) {
		sc_new_message(f, aad_len, 0);
		sc_check_all_ways(f, (struct plan){ FLAT });
		sc_check_all_ways(f, (struct plan){ RANDOM, .may_sleep = true });
	}
}

static void check_flipped(struct fixture *f, u8 *byte, enum placing placing,
			  bool in_place)
{
	u8 bit = BIT(upto(f, 7));

	*byte ^= bit;
	sc_check(f, (struct plan){ placing, .decrypt = true, .in_place = in_place,
				   .may_sleep = upto(f, 1), .error = -EBADMSG });
	*byte ^= bit;
}

DEFINE_CASE(flipped_tags)
{
	struct message *msg = &f->msg;

	msg->tag_len = f->alg->tag.max;
	sc_use_key(f, &f->tfm);
	sc_use_key(f, &f->generic);
	sc_new_message(f, 20, 40);
	for (unsigned int i = 0; i < msg->tag_len; i++)
		check_flipped(f, &msg->sealed[msg->aad_len + msg->len + i], FLAT, i % 2);
	sc_check(f, (struct plan){ FLAT, .decrypt = true });
}

/* With NMH, a rejected plaintext gives away enough to forge. */
DEFINE_CASE(forgeries_leave_nothing)
{
	struct message *msg = &f->msg;

	for (unsigned int i = 0; i < trials(f, 40); i++) {
		enum placing placing = i % 4 == 3 ? FLAT : RANDOM;
		unsigned int covered;

		sc_new_key(f);
		sc_new_message(f, 1 + upto(f, 60), 1 + upto(f, i % 8 == 1 ? 9000 : 400));
		covered = msg->aad_len - f->alg->aad_ignored;
		for (int in_place = 0; in_place < 2; in_place++) {
			if (msg->len)
				check_flipped(f, &msg->sealed[msg->aad_len + upto(f, msg->len - 1)],
					      placing, in_place);
			if (covered && in_place == i % 2)
				check_flipped(f, &msg->sealed[upto(f, covered - 1)], placing,
					      in_place);
		}
		check_flipped(f, &msg->iv[upto(f, f->alg->iv_len - 1)], placing, !(i % 2));
	}
}
