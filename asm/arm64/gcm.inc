/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * The modes of modes/gcm.h, for any cipher of stream.inc, with the Crypto Extensions.
 * \ghash is 1 for GCM, and 0 for 3GPP's NCA4, which hashes with POLYVAL.  With four
 * \lanes, each lane in turn does the whole of GCM on its own blocks.
 *
 * polyval.inc has the hash's method and registers.  Y is in hi between the stages.
 * Ciphertext is hashed from the registers that it passes through, so the source is
 * read only once.
 */
#define KEY_TABLE	(PAIR_KEYS*CHUNK_BLOCKS/2)

/* A flag of our own, beside the caller's: the table of powers is on the stack. */
#define HAS_TABLE	0x80000000

/* The key is new for each message, so its powers are made only for this much of a lane. */
#define WORTH_POWERS	128

/* Blocks in the state of the hash, as offsets from ACC */
#define X4_KEY_AT	(SC_X4_GHASH_KEYS-SC_X4_GHASH_ACC)
#define X4_MASK_AT	(SC_X4_GHASH_MASKS-SC_X4_GHASH_ACC)
#define LAST_KEY_AT	(SC_GCM_HEADER+16-SC_POLYVAL_ACC)
#define MASK_AT		(SC_GCM_MASK-SC_POLYVAL_ACC)

/* Start the sum with \a times \b.  Destroys key. */
.macro multiply a, b
	vext		key, \b, \b, 8
	clmul_low	lo, \a, \b
	clmul_high	hi, \a, \b
	clmul_low	mid, \a, key
	clmul_high	key, \a, key
	xor		mid, mid, key
.endm

/* \d = dot(\a, \b) */
.macro dot d, a, b
	multiply	\a, \b
	reduce		\d
.endm

/* \d = dot(\a, \a), in which the cross terms cancel */
.macro square d, a
	reduce_part	0
	clmul_low	lo, \a, \a
	clmul_high	hi, \a, \a
	fold		lo
	xor		mid, in0, in1
	fold		mid
	reduce_part	3, \d
.endm

/* Make the table for a chunk, and first the lane's powers if it has only its key. */
.macro make_table h1, h2, h3, h4, h5, h6, h7, h8
	cmp		NPOWERS, #CHUNK_BLOCKS
	b.ne		.Lnew\@
	vload		POWERS_END, -128, \h8, \h7, \h6, \h5, \h4, \h3, \h2, \h1
	b		.Lpair\@
.Lnew\@:
	vload		POWERS_END, -16, \h1
	square		\h2, \h1
	dot		\h3, \h2, \h1
	square		\h4, \h2
	dot		\h5, \h3, \h2
	square		\h6, \h3
	dot		\h7, \h4, \h3
	square		\h8, \h4
	vstore		POWERS_END, -128, \h8, \h7, \h6, \h5, \h4, \h3, \h2
	mov		NPOWERS, #CHUNK_BLOCKS
.Lpair\@:
	store_pair_keys	0, \h8, \h7
	store_pair_keys	1, \h6, \h5
	store_pair_keys	2, \h4, \h3
	store_pair_keys	3, \h2, \h1
.endm

/* \sum ^= \a ^ \b, where \sum counts as zero if \first */
.macro accumulate first, sum, a, b
.if \first
	xor		\sum, \a, \b
.else
	xor3		\sum, \sum, \a, \b
.endif
.endm

/*
 * Part 0 to 4 of adding the products of a chunk's pair number \pair to the sum, or
 * of starting the sum if \first.  The pair has been gathered into \lows and \highs.
 * Each part needs the results of the last, so other work belongs between them.
 *
 * These are Karatsuba's products, so mid ^= lo ^ hi must precede the reduction.
 */
.macro pair_part part, pair, first, a=in0, b=in1, lows=lows, highs=highs, key=key
.if \part == 0
	vload		sp, (PAIR_KEYS*\pair+KEY_LOWS), \key
.elseif \part == 1
	clmul_low	\a, \lows, \key
	clmul_high	\b, \lows, \key
	vload		sp, (PAIR_KEYS*\pair+KEY_HIGHS), \key
	xor		\lows, \lows, \highs
.elseif \part == 2
	accumulate	\first, lo, \a, \b	// B.lo * h.lo
	clmul_low	\a, \highs, \key
	clmul_high	\b, \highs, \key
	vload		sp, (PAIR_KEYS*\pair+KEY_SUMS), \key
.elseif \part == 3
	accumulate	\first, hi, \a, \b	// B.hi * h.hi
	clmul_low	\a, \lows, \key
	clmul_high	\b, \lows, \key
.else
	accumulate	\first, mid, \a, \b	// (B.lo ^ B.hi) * (h.lo ^ h.hi)
.endif
.endm

/* Go to \label unless the lane has a chunk left, and the table for it. */
.macro unless_chunk lanes, label
	unless_flag	HAS_TABLE, \label
	cmp		LEN, #SPAN(CHUNK_BLOCKS, \lanes)
	b.lt		\label
.endm

/* Move \pointers past a chunk, and go to \loop if the lane has another. */
.macro next_chunk lanes, loop, pointers:vararg
.irp pointer, \pointers
	add		\pointer, \pointer, #16 * CHUNK_BLOCKS * \lanes
.endr
	sub		LEN, LEN, #16 * CHUNK_BLOCKS * \lanes
	cmp		LEN, #SPAN(CHUNK_BLOCKS, \lanes)
	b.ge		\loop
.endm

/*
 * The pairs \one and \one - 1 of a chunk of AAD go side by side, to cover each other's
 * waits.  The second works in the cipher's scratch registers, and Y is in spare1.
 */
.macro two_pairs lanes, ghash, one, first
	move_blocks	ldr, SRC, \lanes, (2*\one), in0, in1
	move_blocks	ldr, SRC, \lanes, (2*\one-2), out0, out1
	gather_pair	\ghash, lows, highs, in0, in1
	pair_part	0, \one
	gather_pair	\ghash, y0, y1, out0, out1
	pair_part	0, (\one-1), key=spare0
.if \one == 1
	add_to_first_block y0, y1, spare1
.endif
.irp part, 1, 2, 3, 4
	pair_part	\part, \one, \first
	pair_part	\part, (\one-1), 0, out0, out1, y0, y1, spare0
.endr
.endm

/*
 * Add the block in in0 to the hash, and take it from LEN.  POWER is POWERS_END
 * between groups.  Destroys x9.
 */
.macro hash_block lanes, ghash
.if \ghash
	load_hash_constant lows, reversal
	vtbl		in0, in0, lows
.endif
	cmp		POWER, POWERS_END
	b.eq		.Lfirst\@
	ldr		in1_q, [POWER], #16
	add_product
	b		.Ladded\@
.Lfirst\@:
	begin_group	\lanes
	ldr		in1_q, [POWER], #16
	xor		in0, in0, hi
	multiply	in0, in1
.Ladded\@:
	cmp		POWER, POWERS_END
	b.ne		.Lhashed\@
	reduce
.Lhashed\@:
	subs		LEN, LEN, #16 * \lanes
.endm

/* Hash the lane's share of this call's AAD. */
.macro hash_aad lanes, ghash
	ldp		SRC, LEN, [PROGRESS, #SC_PROGRESS_AAD]
	add		SRC, SRC, COLUMN
	subs		LEN, LEN, COLUMN
	b.le		.Ldone\@
	unless_chunk	\lanes, .Lblock\@
	vop		mov, 16b, spare1, hi
	/* Pair 0 takes in Y and so waits for the last chunk: it goes last. */
.Lchunk\@:
	two_pairs	\lanes, \ghash, 3, first=1
	two_pairs	\lanes, \ghash, 1, first=0
	xor3		mid, mid, lo, hi
	reduce		spare1
	next_chunk	\lanes, .Lchunk\@, SRC
	vop		mov, 16b, hi, spare1
	load_constants
	cmp		LEN, #0
	b.le		.Ldone\@
.Lblock\@:
	load_block	in0, \lanes
	hash_block	\lanes, \ghash
	b.gt		.Lblock\@
.Ldone\@:
.endm

/*
 * Slot \n of hashing a chunk of text; each pair has six, which follow its gathering.
 * The second half of a chunk's reduction has the first two slots of the next chunk.
 */
.macro chunk_slot n
.if \n == 0
	reduce_part	2
.elseif \n == 1
	reduce_part	3
	pair_part	0, 0
.elseif \n == 2
	add_to_first_block lows, highs, hi
	pair_part	1, 0
.elseif \n < 6
	pair_part	(\n-1), 0, first=1
.elseif \n % 6 < 5
	pair_part	(\n%6), (\n/6), first=0
.endif
.if \n == 22
	reduce_part	0
.elseif \n == 23
	reduce_part	1
	xor3		mid, mid, lo, hi
.endif
.endm

/* When opening, a pair is gathered once it has arrived, and before it is decrypted. */
.macro opening_slot ghash, n
.if \n % 6 == 0
	gather_pair	\ghash, lows, highs, out0, out1
.endif
	chunk_slot	\n
.endm

/* A step passes only the slot's number, so each value of \ghash has a macro. */
.macro opening_slot_0 n
	opening_slot	0, \n
.endm

.macro opening_slot_1 n
	opening_slot	1, \n
.endm

/* XOR a chunk's pair number \pair, and weave in the slots of its pair \hashed. */
.macro crypt_pair lanes, pair, weave=no_weave, hashed=0
	move_blocks	ldr, SRC, \lanes, (2*\pair), out0, out1
	run_pair	\pair, onto_text, \weave, (6*\hashed)
	move_blocks	str, DST, \lanes, (2*\pair), out0, out1
.endm

/* Encrypt or decrypt the lane's whole chunks, at least one, and hash them. */
.macro crypt_chunks lanes, ghash
	vzero		mid, in0, in1		// so the first chunk's slots 0 and 1 keep Y
	unless_flag	SC_DECRYPT, .Lseal\@
.Lopen\@:
.irp pair, 0, 1, 2, 3
	crypt_pair	\lanes, \pair, opening_slot_\ghash, \pair
.endr
	next_chunk	\lanes, .Lopen\@, SRC, DST
	b		.Lreduce\@

	/* When sealing, the hash takes the steps' output, and so runs one pair behind. */
.Lseal\@:
	crypt_pair	\lanes, 0
	b		.Lbegun\@
.Lchunk\@:
	gather_pair	\ghash, lows, highs, out0, out1
	crypt_pair	\lanes, 0, chunk_slot, 3
.Lbegun\@:
.irp pair, 1, 2, 3
	gather_pair	\ghash, lows, highs, out0, out1
	crypt_pair	\lanes, \pair, chunk_slot, (\pair-1)
.endr
	next_chunk	\lanes, .Lchunk\@, SRC, DST
	gather_pair	\ghash, lows, highs, out0, out1
.irp n, 18, 19, 20, 21, 22, 23
	chunk_slot	\n
.endr
.Lreduce\@:
	reduce_part	2
	reduce_part	3
.endm

/* The same for the lane's last LEN bytes, at least one, a block at a time */
.macro crypt_blocks lanes, ghash
	mov		x11, #0			// the blocks so far
.Lblock\@:
.if .Lstep == 32
	vop		mov, 16b, out0, out1
	tbnz		x11, #0, .Lstepped\@
.endif
	tbnz		x11, #.Lstep / 32, .Lodd\@
	run_step	0, as_keystream
	b		.Lstepped\@
.Lodd\@:
	run_step	1, as_keystream
.Lstepped\@:
	add		x11, x11, #1
	cmp		LEN, #16
	b.ge		.Lwhole\@

	/* The hash must see zeros after the text's end, and not keystream. */
	sub		x9, HASH_CONSTANTS, LEN
	ldr		in1_q, [x9, #.Lafter_ones - .Lhash_constants]
	vop		and, 16b, out0, out0, in1
	load_partial_block in0
	xor		out0, out0, in0
	store_partial_block out0
	b		.Lcrypted\@
.Lwhole\@:
	ldr		in0_q, [SRC], #16 * \lanes
	xor		out0, out0, in0
	str		out0_q, [DST], #16 * \lanes
.Lcrypted\@:
	if_flag		SC_DECRYPT, .Lhash\@
	vop		mov, 16b, in0, out0
.Lhash\@:
	hash_block	\lanes, \ghash
	b.gt		.Lblock\@
.endm

/*
 * Start the cipher, draw the header and store it as C does, and leave the hash's key
 * in out0.  The cipher starts out of place if that lets the text begin with an even step.
 */
.macro draw_header lanes, ghash
.if .Lstep == 32
	start_cipher	\lanes, 1, 0
	run_step	1, as_keystream
.elseif \ghash
	start_cipher	\lanes, 0, 0
	run_pair	0, as_keystream
.else
	start_cipher	\lanes, 1, 0
	run_step	1, as_keystream, out0
	run_step	0, as_keystream, out1
	vstore		ACC, LAST_KEY_AT, out1
	run_step	1, as_keystream, out1
.endif
	stp		xzr, xzr, [ACC]
.if \lanes == 1
	vstore		ACC, MASK_AT, out1
	mov		w9, #\ghash
	str		w9, [ACC, #SC_POLYVAL_GHASH - SC_POLYVAL_ACC]
.else
	vstore		ACC, X4_KEY_AT, out0
	vstore		ACC, X4_MASK_AT, out1
.endif
.endm

/* Turn the \bits of a string into those of this lane's share.  Destroys x11 and POWER. */
.macro share_bits bits
	and		x11, \bits, #8 * SC_X4_ROW - 1
	sub		\bits, \bits, x11
	subs		x11, x11, COLUMN, lsl #3
	csel		x11, x11, xzr, gt
	mov		POWER, #128
	cmp		x11, POWER
	csel		x11, x11, POWER, lo		// its bits of the last row
	add		\bits, x11, \bits, lsr #2
.endm

/* Hash the lengths, and make the tag; with four lanes, add this lane's to it. */
.macro make_tag lanes, ghash
	/* In POLYVAL's byte order, both modes have the text's length first. */
.if \lanes == 1
	vload		PROGRESS, SC_PROGRESS_TEXT_BITS, in0
	vload		ACC, MASK_AT, y0
.else
	ldp		x9, x10, [PROGRESS, #SC_PROGRESS_TEXT_BITS]
	share_bits	x9
	share_bits	x10
	fmov		in0_d, x9
	mov		in0.d[1], x10
	vload		ACC, X4_MASK_AT, y0
	cbz		COLUMN, .Lfirst\@
	vload		PROGRESS, SC_PROGRESS_TAG, y1
	xor		y0, y0, y1
.Lfirst\@:
.endif
.if \ghash
	vload		POWERS_END, -16, in1
	load_hash_constant y1, reversal
.else
	vload		ACC, LAST_KEY_AT, in1
.endif
	xor		in0, in0, hi
	dot		hi, in0, in1
.if \ghash
	vtbl		hi, hi, y1
.endif
	xor		hi, hi, y0
	vstore		PROGRESS, SC_PROGRESS_TAG, hi
.endm

/* hash_aad and make_tag each fetch one of these pairs with one load. */
.if SC_PROGRESS_AAD_LEN != SC_PROGRESS_AAD + 8 || SC_PROGRESS_AAD_BITS != SC_PROGRESS_TEXT_BITS + 8
	.error		"the members of struct sc_progress have moved apart"
.endif

/*
 * An sc_crypt_fn.  arm64 has no batches of an AEAD, so SC_HEADER always comes with
 * SC_START.
 */
.macro define_gcm name, lanes, ghash
SYM_TYPED_FUNC_START(\name)
	ldr		FLAGS, [PROGRESS, #SC_PROGRESS_FLAGS]
	open_frame	KEY_TABLE
	address		HASH_CONSTANTS, .Lhash_constants
	begin_cipher
	first_lane
.Llane\@:
	load_member	x9, SC_STREAM_HASH
	find_hash	\lanes, x9
	if_flag		SC_START, .Lstart\@
	resume_cipher	\lanes
.if \lanes == 1
	b		.Lkeyed\@
.else
	cbnz		NPOWERS, .Lkeyed\@
	vload		ACC, X4_KEY_AT, out0	// C drew the header
	b		.Ldrawn\@
.endif
.Lstart\@:
	draw_header	\lanes, \ghash
.Ldrawn\@:
.if \ghash
	convert_ghash_key out0
.endif
	set_hash_key	out0
.Lkeyed\@:
	ldr		x9, [PROGRESS, #SC_PROGRESS_AAD_LEN]
	orr		x9, x9, ALL_LEN
	cmp		x9, #WORTH_POWERS * \lanes	// a power of two, so this tests both
	b.lo		.Laad\@
	make_table	y0, y1, out0, out1, lows, highs, pick_lows, pick_highs
	orr		FLAGS, FLAGS, #HAS_TABLE
.if \ghash
	load_hash_constant pick_lows, pick_lows
	load_hash_constant pick_highs, pick_highs
.endif
.Laad\@:
	vload		ACC, 0, hi
	mov		POWER, POWERS_END
	hash_aad	\lanes, \ghash

	add		DST, ALL_DST, COLUMN
	add		SRC, ALL_SRC, COLUMN
	sub		LEN, ALL_LEN, COLUMN
	unless_chunk	\lanes, .Lrest\@
	crypt_chunks	\lanes, \ghash
.Lrest\@:
	cmp		LEN, #0
	b.le		.Ldone\@
	crypt_blocks	\lanes, \ghash

.Ldone\@:
	if_flag		SC_FINISH, .Lfinish\@
	suspend_cipher	\lanes
	vstore		ACC, 0, hi
	next_lane	\lanes, .Llane\@
	load_member	x9, SC_STREAM_HASH
	store_npowers	\lanes, x9
	b		.Lreturn\@
.Lfinish\@:
	make_tag	\lanes, \ghash
	next_lane	\lanes, .Llane\@
	load_member	x9, SC_STREAM_HASH
.if \lanes == 1
	wipe		x9, SC_GCM_HASH_SIZE
.else
	wipe		x9, (SC_X4_GHASH_NPOWERS+8)
.endif
	forget_cipher	\lanes
.Lreturn\@:
	unless_flag	HAS_TABLE, .Lclean\@
	wipe		sp, KEY_TABLE
.Lclean\@:
	close_frame	KEY_TABLE
	ret
SYM_FUNC_END(\name)
.endm
