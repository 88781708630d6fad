// SPDX-License-Identifier: GPL-2.0-only
/* The case of a message in as many segments as it has bytes. */
#include "modes/simd.h"
#include "fixture.h"

/* Flat, this much fits one section. */
#define LEN		2048

/* About 20 microseconds of walking, where a segment takes 50 nanoseconds */
#define SECTION_SEGMENTS	400

DEFINE_CASE(one_byte_segments)
{
	struct message *msg = &f->msg;
	struct call call = { .iv = f->iv };
	unsigned int size, sections;
	struct scatterlist *sg;
	u8 *buf;

	sc_new_message(f, f->alg->len.max ? 20 : LEN, LEN);
	size = msg->aad_len + msg->len + msg->tag_len;
	sg = kunit_kmalloc_array(f->test, size, sizeof(*sg), GFP_KERNEL);
	buf = kunit_kmalloc(f->test, size, GFP_KERNEL);
	KUNIT_ASSERT_TRUE(f->test, sg && buf);
	memcpy(buf, msg->plain, size);
	sg_init_table(sg, size);
	for (unsigned int i = 0; i < size; i++)
		sg_set_buf(&sg[i], buf + i, 1);
	memcpy(f->iv, msg->iv, f->alg->iv_len);
	call.src = sg;
	call.dst = sg;
	call.aad_len = msg->aad_len;
	call.crypt_len = msg->len;

	sc_test_veto_begin(0);
	KUNIT_ASSERT_EQ(f->test, sc_transform_call(&f->tfm, &call), 0);
	sections = sc_test_veto_end();
	KUNIT_EXPECT_EQ(f->test, memcmp(buf, msg->sealed, size), 0);
	if (f->level != SC_GENERIC)
		KUNIT_EXPECT_GE(f->test, sections, LEN / SECTION_SEGMENTS);
}
