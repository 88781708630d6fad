/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * LOL-DOUBLE in four lanes, and their four GHASHes: see generic/lol_x4.h and
 * generic/x4.h for the layout of the state and the text, and lol_x4.inc for the
 * method.
 *
 * loldouble.inc has the map of the vector registers, and hash.inc that for a
 * hash on its own.  A lane has room for four powers of its key, so its share of
 * SC_X4_CHUNK is one chunk of polyval.inc, and two steps.
 */
#define CHUNK_BLOCKS	4
#define TABLE_IN_USE	x8

#include "asm/arm64/lol_x4.inc"
#include "asm/arm64/hash.inc"

#define LANE_ACC	x13	/* the address of the lane's Y */
#define POWERS		x7	/* and of its h^4, which h^3, h^2 and h follow */

#define H_AT		(16*(CHUNK_BLOCKS-1))

/*
 * XOR the lane's share of \count steps, one or two.  A chunk has two slices more
 * than two steps weave, so one goes before each step.
 */
.macro lane_steps count
.irp odd, 0, 1
.if \odd < \count
	weave
	move_text	ldr, src_0, \odd, 0
	step		\odd, 0
	move_text	str, dst_0, \odd, 0
.endif
.endr
	add		src_0, src_0, #\count * SC_X4_STEP
	add		dst_0, dst_0, #\count * SC_X4_STEP
.endm

/*
 * void loldouble_x4_init_SUFFIX(void *state, const u8 *key, const u8 *iv,
 *				 const u8 *iv_tail);
 *
 * Writes the four lanes' first states.  The key has 32 bytes, and iv and iv_tail
 * 16 each.  A lane's number takes the place of iv_tail[0].
 */
.macro x4_init name
SYM_TYPED_FUNC_START(\name)
	begin_cipher	TO_INIT
	mov		COLUMN, #0
.Llane\@:
	load_key	0
	lsr		w6, COLUMN_32, #4
	mov		s1_0.b[0], w6		// S1 is iv_tail
	initialize	0
	add		state_0, state_0, #16
	next_column	.Llane\@
	ret
SYM_FUNC_END(\name)
.endm

/*
 * void loldouble_x4_xor_SUFFIX(void *state, u8 *dst, const u8 *src, size_t len);
 *
 * XORs len bytes, at least one, with the output of fresh steps.  If len ends
 * inside a step, that step's 128 bytes are left after the state's rows.  dst is
 * src or does not overlap it.
 */
.macro x4_xor name
SYM_TYPED_FUNC_START(\name)
	begin_cipher	TO_TEXT
	each_lane	.Llane\@
	/* As in define_xor, LEN's low bits tell what the turns leave over. */
	subs		LEN, LEN, #2 * SC_X4_STEP
	b.lo		.Lrest\@
.Lturn\@:
	lane_steps	2
	subs		LEN, LEN, #2 * SC_X4_STEP
	b.hs		.Lturn\@
.Lrest\@:
	tst		LEN, #SC_X4_STEP
	b.eq		.Lpartial\@
	lane_steps	1
	store_state	1, 0
	tst		LEN, #SC_X4_STEP - 1
	b.eq		.Lnext\@
	load_state	0			// which puts the registers back in place
.Lpartial\@:
	tst		LEN, #SC_X4_STEP - 1
	b.eq		.Leven\@
	.set		.Lsink, TO_REGISTERS
	step		0, 0
	add		LAST, state_0, #LOL_X4_STATE_SIZE
	move_text	str, LAST, 0, 0
	store_state	1, 0
	b		.Lnext\@
.Leven\@:
	store_state	0, 0
.Lnext\@:
	add		state_0, state_0, #16
	next_column	.Llane\@

	/* The partial step's output is complete now, and in the text's order. */
	add		LAST, state_0, #LOL_X4_STATE_SIZE - SC_X4_ROW
	and		LEN, ALL_LEN, #SC_X4_STEP - 1
	sub		ALL_LEN, ALL_LEN, LEN
	add		dst_0, ALL_DST, ALL_LEN
	add		src_0, ALL_SRC, ALL_LEN
	b		.Ltest\@
.Lblock\@:
	ldr		y0_q, [src_0], #16
	ldr		y1_q, [LAST], #16
	xor		y0, y0, y1
	str		y0_q, [dst_0], #16
.Ltest\@:
	subs		LEN, LEN, #16
	b.hs		.Lblock\@
	xor_short_block
	ret
SYM_FUNC_END(\name)
.endm

/* Set POWERS and LANE_ACC for the lane of COLUMN. */
.macro find_lane_hash
	add		POWERS, HASH, #SC_X4_GHASH_POWERS
	add		POWERS, POWERS, COLUMN, lsl #2	// four blocks to a lane
	add		LANE_ACC, HASH, #SC_X4_GHASH_ACC
	add		LANE_ACC, LANE_ACC, COLUMN
.endm

/*
 * Set HASH_CONSTANTS and GHASH's TBL indices.  Make each lane's h, and if LEN has
 * a chunk, h^2 to h^4.  hash->npowers says how many a lane has already.
 */
.macro begin_x4_hash
	address		HASH_CONSTANTS, .Lhash_constants
	vload		HASH_CONSTANTS, PICKS_AT, pick_lows, pick_highs
	movi		key.16b, #15		// byte i of a reversed block is byte i ^ 15
	xor		pick_lows, pick_lows, key
	xor		pick_highs, pick_highs, key
	ldr		x6, [HASH, #SC_X4_GHASH_NPOWERS]
	cbnz		x6, .Lhave_keys\@

	/* h = GHASH's key, its bytes reversed, times x: see generic/polyval.h. */
	mov		COLUMN, #0
.Lkey\@:
	find_lane_hash
	add		x8, HASH, COLUMN
	ldp		x9, x10, [x8, #SC_X4_GHASH_KEYS]
	rev		x9, x9			// the high word
	rev		x10, x10		// the low word
	extr		x8, x10, x9, #63	// the top bit comes round as the modulus's 1
	extr		x10, x9, x10, #63
	mov		x11, #0xc200000000000000
	and		x11, x11, x9, asr #63
	eor		x10, x10, x11
	stp		x8, x10, [POWERS, #H_AT]
	next_column	.Lkey\@
	mov		x6, #1
.Lhave_keys\@:
	cmp		LEN, #SC_X4_CHUNK
	b.lo		.Ldone\@
	cmp		x6, #CHUNK_BLOCKS
	b.eq		.Ldone\@

	/* h^(n+1) = dot(h^n, h).  Lanes are the inner loop, so that products overlap. */
.Lpower\@:
	mov		COLUMN, #0
.Llane\@:
	find_lane_hash
	sub		x8, POWERS, x6, lsl #4
	vload		x8, (H_AT+16), in0	// h^n
	vload		POWERS, H_AT, in1
	vzero		lo, mid, hi
	add_product
	reduce
	vstore		x8, H_AT, hi
	next_column	.Llane\@
	add		x6, x6, #1
	cmp		x6, #CHUNK_BLOCKS
	b.ne		.Lpower\@
.Ldone\@:
	str		x6, [HASH, #SC_X4_GHASH_NPOWERS]
.endm

/*
 * void loldouble_x4_ghash_SUFFIX(struct sc_x4_ghash *hash, const u8 *src,
 *				  size_t len);
 *
 * Deals len bytes, at least one, padded with zeros to a whole block, and hashes
 * each lane's share.  Reads no byte past them.
 */
.macro x4_ghash name, sum_chunk
SYM_TYPED_FUNC_START(\name)
	mov		HASH, x0
	mov		LEN, x2
	begin_x4_hash
	mov		HASH_SRC, x1
	cmp		LEN, #SC_X4_CHUNK
	b.lo		.Lrest\@

	mov		COLUMN, #0
.Ltable\@:
	find_lane_hash
	push_key_table	POWERS, 0
	next_column	.Ltable\@

	/*
	 * A lane's chunk waits for its last one, and here there is no cipher to fill
	 * the wait.  So the lanes take turns at every chunk.
	 */
.Lchunk\@:
	add		TABLE_IN_USE, sp, #SC_X4_LANES * KEY_TABLE
	add		LANE_ACC, HASH, #SC_X4_GHASH_ACC
.Llane\@:
	sub		TABLE_IN_USE, TABLE_IN_USE, #KEY_TABLE	// lane 0's was pushed first
	vload		LANE_ACC, 0, acc
	\sum_chunk
	add		HASH_SRC, HASH_SRC, #16
	xor3		mid, mid, lo, hi
	reduce
	vstore		LANE_ACC, 0, hi
	add		LANE_ACC, LANE_ACC, #16
	cmp		sp, TABLE_IN_USE
	b.ne		.Llane\@
	add		HASH_SRC, HASH_SRC, #SC_X4_CHUNK - SC_X4_ROW
	sub		LEN, LEN, #SC_X4_CHUNK
	cmp		LEN, #SC_X4_CHUNK
	b.hs		.Lchunk\@
.rept SC_X4_LANES
	pop_key_table
.endr
	cbz		LEN, .Ldone\@

	/* The rest goes block by block, and neighbours are in different lanes' hashes. */
.Lrest\@:
	vop		zip1, 2d, pick_lows, pick_lows, pick_highs // for one block
	mov		COLUMN, #0
.Lblock\@:
	cmp		LEN, #16
	b.lo		.Lpartial\@
	ldr		in0_q, [HASH_SRC], #16
.Lloaded\@:
	find_lane_hash
	vload		LANE_ACC, 0, acc
	vload		POWERS, H_AT, in1
	vtbl		in0, in0, pick_lows
	xor		in0, in0, acc
	vzero		lo, mid, hi
	add_product
	reduce
	vstore		LANE_ACC, 0, hi		// Y = dot(Y ^ B, h)
	add		COLUMN, COLUMN, #16
	and		COLUMN, COLUMN, #SC_X4_ROW - 1
	subs		LEN, LEN, #16
	b.hi		.Lblock\@
.Ldone\@:
	ret

.Lpartial\@:
	load_partial_block LEN
	b		.Lloaded\@
SYM_FUNC_END(\name)
.endm

/*
 * void loldouble_x4_seal_SUFFIX(void *state, u8 *dst, const u8 *src, size_t len,
 *				 struct sc_x4_ghash *hash);
 * void loldouble_x4_open_SUFFIX(the same);
 *
 * XORs len bytes, a nonzero multiple of SC_X4_CHUNK, and hashes the ciphertext.
 * dst is src or does not overlap it.  They need the Crypto Extensions.
 *
 * The hash is woven into the steps.  When \sealing, its input is their output,
 * so it runs one chunk behind them.
 */
.macro x4_crypt name, sealing
SYM_TYPED_FUNC_START(\name)
	begin_x4_hash
	begin_cipher	TO_TEXT
	each_lane	.Llane\@
	find_lane_hash
	push_key_table	POWERS, 0
	mov		TABLE_IN_USE, sp
	vload		LANE_ACC, 0, hi
.if \sealing
	mov		HASH_SRC, dst_0
	lane_steps	2
	subs		LEN, LEN, #SC_X4_CHUNK
	b.eq		.Llast\@
.else
	mov		HASH_SRC, src_0
.endif
.Lchunk\@:
	begin_weaving	CHUNK_SLICES
	lane_steps	2
	end_weaving
	add		HASH_SRC, HASH_SRC, #SC_X4_CHUNK
	subs		LEN, LEN, #SC_X4_CHUNK
	b.ne		.Lchunk\@
.if \sealing
.Llast\@:
	begin_weaving	CHUNK_SLICES
.rept CHUNK_SLICES
	weave
.endr
.endif
	store_state	0, 0
	vstore		LANE_ACC, 0, hi
	pop_key_table
	add		state_0, state_0, #16
	next_column	.Llane\@
	ret
SYM_FUNC_END(\name)
.endm

	.text

	set_level	LEVEL_NEON
	x4_init		loldouble_x4_init_neon
	x4_xor		loldouble_x4_xor_neon
	x4_ghash	loldouble_x4_ghash_neon, sum_chunk_neon

	set_level	LEVEL_CE
	x4_init		loldouble_x4_init_ce
	x4_xor		loldouble_x4_xor_ce
	x4_ghash	loldouble_x4_ghash_ce, sum_chunk_ce
	x4_crypt	loldouble_x4_seal_ce, sealing=1
	x4_crypt	loldouble_x4_open_ce, sealing=0

	set_level	LEVEL_SHA3
	x4_init		loldouble_x4_init_sha3
	x4_xor		loldouble_x4_xor_sha3
	x4_crypt	loldouble_x4_seal_sha3, sealing=1
	x4_crypt	loldouble_x4_open_sha3, sealing=0
