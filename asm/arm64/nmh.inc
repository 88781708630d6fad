/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * The inner loop of modes/nmh.h, for any cipher of stream.inc, with the Crypto
 * Extensions.
 *
 * NMH adds (M0 ^ K0) * (M1 ^ K1) to its sum for each pair of plaintext blocks.  Each
 * block takes 32 bytes of keystream: a pad to XOR it with, and then its K.
 */
#include "generic/nmh.h"

#define NMH_STATE	x0
#define NMH		x4
#define NMH_DECRYPT	w5

	/* NMH needs no TBL indices, so its text has their registers. */
	name_vectors	25, text_in, text_out

.macro nmh_slot n
.if \n < PRODUCT_PARTS
	product_part	\n
.endif
.endm

/*
 * \plaintext is text_in or text_out.  A pair's product is woven into the next
 * pair's first step, so the last one is left to the caller.
 */
.macro nmh_pairs plaintext
.Lpair\@:
.irp n, 0, 1
	vload		SRC, (16*\n), text_in
	run_step	(.Lstep/32*\n), as_keystream, out0, nmh_slot, (6*\n)
	xor		text_out, text_in, out0
	vstore		DST, (16*\n), text_out
.if .Lstep == 16
	run_step	1, as_keystream, out1
.endif
	xor		in\n, \plaintext, out1	// M ^ K
.endr
	add		SRC, SRC, #32
	add		DST, DST, #32
	subs		LEN, LEN, #32
	b.ne		.Lpair\@
.endm

/* An sc_xor_nmh_fn whose unit is SC_NMH_PAIR */
.macro define_xor_nmh name
SYM_TYPED_FUNC_START(\name)
	begin_cipher
	with_state	0, 0, load_state, NMH_STATE, 1
	add		NMH, NMH, #SC_NMH_SUM
	load_nmh_sum	NMH
	vzero		in0, in1		// the first pair has no product to carry
	tbnz		NMH_DECRYPT, #0, .Ldecrypt\@
	nmh_pairs	text_in
	b		.Ldone\@
.Ldecrypt\@:
	nmh_pairs	text_out
.Ldone\@:
	add_product
	with_state	0, 0, store_state, NMH_STATE, 1
	store_nmh_sum	NMH
	ret
SYM_FUNC_END(\name)
.endm
