/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * Twinkle on one state with NEON. Each lane has a register, in the form that
 * asm/common/twinkle.inc describes.
 */
#include "asm/arm64/twinkle/vector.inc"
#include "asm/common/twinkle.inc"

#define KEY	x0
#define IV	x1
#define OUT	x2
#define COUNT	w3	/* half rounds left */
#define RC	x4
#define TABLES	x5	/* moves through .Ltables */

/* The rounds: S, and the shuffles for rotations by 0 to 9 bytes */
	name_vectors	0, LANE0, LANE1, LANE2, LANE3, LANE4, LANE5, LANE6, LANE7
	name_vectors	8, LANE8, LANE9, LANE10, LANE11, LANE12, LANE13, LANE14, LANE15
	name_vectors	16, TURN0, TURN1, TURN2, TURN3, TURN4, TURN5, TURN6, TURN7, TURN8, TURN9
	name_vectors	26, TMP0, TMP1, TMP2, TMP3, TMP4
/* Expand: the transposed IV of each step, and before there are lanes, the means to them */
	name_vectors	16, STEP1, STEP3, STEP5, STEP7, EIGHT, SOURCE, LEFT, RIGHT
	name_vectors	0, MASK0, MASK1, MASK2, ORDER, DIFFER
	name_vectors	0, LOW_NIBBLES, HIGH_NIBBLES, FROM_LOW, FROM_HIGH
/* The output: the lanes become slices, and those 16-byte pieces of S */
	name_vectors	28, SWAP0, SWAP1, EVEN1, EVEN2
	name_vectors	16, ZIP0, ZIP1, ZIP2, ZIP3
	name_vectors	20, PIECE0, PIECE1, PIECE2, PIECE3, PIECE4
	name_vectors	25, PIECE5, PIECE6, PIECE7, PIECE8, PIECE9
	name_vectors	0, OUTPUT

#define LANES	0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15

	.section .rodata
	.p2align 4

/* Read from start to end, once per call */
.Ltables:
	.quad	DIAGONAL7, DIAGONAL14, DIAGONAL28, 0
	iv_order	1
	iv_nibble_tables

/* For each lane of Expand(IV): the source of each byte, and the left shift of its rotation */
.irp p, LANES
.irp part, 0, 1
.irp m, 0, 1, 2, 3, 4, 0, 0, 0, 5, 6, 7, 8, 9, 0, 0, 0
	expand_byte	\p, \m
.if \part == 0
	.byte	.Lsource
.else
	.byte	8 - .Lturn
.endif
.endr
.endr
.endr

/* TURN0 to TURN9 */
.irp bytes, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9
	rotation_shuffle (8 * \bytes)
.endr

/* STEP1, STEP3, STEP5 and STEP7 = the transposed IVs */
.macro	transpose_iv
	ld4r		{MASK0.2d-ORDER.2d}, [TABLES], #32
	ldp		STEP1_d, STEP3_d, [IV]
	ldr		ORDER_q, [TABLES], #16
	vop		zip1, 2d, STEP1, STEP1, STEP3
	vtbl		STEP1, STEP1, ORDER
.irp i, 0, 1, 2
	/* A step of sc_transpose_bits() on each half */
	vopi		ushr, 2d, DIFFER, STEP1, (7 << \i)
	xor		DIFFER, DIFFER, STEP1
	vop		and, 16b, DIFFER, DIFFER, MASK\i
	xor		STEP1, STEP1, DIFFER
	vopi		shl, 2d, DIFFER, DIFFER, (7 << \i)
	xor		STEP1, STEP1, DIFFER
.endr
	movi		LOW_NIBBLES.16b, #0x0f
	vopi		ushr, 16b, HIGH_NIBBLES, STEP1, 4
	vop		and, 16b, LOW_NIBBLES, LOW_NIBBLES, STEP1
.irp step, 3, 5, 7
	ldp		FROM_LOW_q, FROM_HIGH_q, [TABLES], #32
	vtbl		FROM_LOW, FROM_LOW, LOW_NIBBLES
	vtbl		FROM_HIGH, FROM_HIGH, HIGH_NIBBLES
	vop		orr, 16b, STEP\step, FROM_LOW, FROM_HIGH
.endr
.endm

/* XORs the lanes at \base onto four of S, whose slots are consecutive. */
.macro	add_four	base, p0, p1, p2, p3
	ldp		TMP0_q, TMP1_q, [\base, #16 * TWINKLE_SLOT(\p0)]
	ldp		TMP2_q, TMP3_q, [\base, #16 * TWINKLE_SLOT(\p2)]
	xor		LANE\p0, LANE\p0, TMP0
	xor		LANE\p1, LANE\p1, TMP1
	xor		LANE\p2, LANE\p2, TMP2
	xor		LANE\p3, LANE\p3, TMP3
.endm

/* S ^= the sixteen lanes at \base */
.macro	add_lanes	base
	add_four	\base, 0, 8, 4, 12
	add_four	\base, 1, 9, 5, 13
	add_four	\base, 2, 10, 6, 14
	add_four	\base, 3, 11, 7, 15
.endm

/* Lane \p = \from, rotated by the whole bytes of ROT0[p] or ROT1[p], as \rot says */
.macro	rotate_bytes	rot, p, from
	rotations	\p
.irp bytes, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9
.if \bytes == (.Lrot\rot >> 3)
	vtbl		LANE\p, \from, TURN\bytes
.endif
.endr
.endm

/* Lanes \p0 .. \p3 = \from0 .. \from3, rotated by ROT0 or ROT1 */
.macro	rotate	rot, p0, p1, p2, p3, from0, from1, from2, from3
	rotate_bytes	\rot, \p0, \from0
	rotate_bytes	\rot, \p1, \from1
	rotate_bytes	\rot, \p2, \from2
	rotate_bytes	\rot, \p3, \from3
.irp p, \p0, \p1, \p2, \p3
	rotations	\p
.if .Lrot\rot & 7
	vopi		ushr, 2d, LANE\p, LANE\p, (.Lrot\rot & 7)
.endif
.endr
.endm

/* Lanes \a .. \d = Rotate(Sub(those), ROT0) */
.macro	sub_and_rotate	a, b, c, d
	sbox_gates	LANE\a, LANE\b, LANE\c, LANE\d, TMP0, TMP1, TMP2, TMP3
	rotate		0, \a, \b, \c, \d, TMP0, TMP1, TMP2, TMP3
.endm

/*
 * \sum0 .. \sum3 = lane p ^ lane (p + 4) ^ lane (p + 11), for the lanes \p0 .. \p3,
 * which are four apart; \far0 .. \far3 are those plus 11. The first three sums may
 * replace their own lanes, since the last is begun first.
 */
.macro	mix	sum0, sum1, sum2, sum3, p0, p1, p2, p3, far0, far1, far2, far3
	xor		\sum3, LANE\p3, LANE\p0
	xor		\sum0, LANE\p0, LANE\p1
	xor		\sum1, LANE\p1, LANE\p2
	xor		\sum2, LANE\p2, LANE\p3
	xor		\sum3, \sum3, LANE\far3
	xor		\sum0, \sum0, LANE\far0
	xor		\sum1, \sum1, LANE\far1
	xor		\sum2, \sum2, LANE\far2
.endm

/* Lanes \p0 .. \p3 = those of Rotate(Mix(S), ROT1) */
.macro	mix_and_rotate	p0, p1, p2, p3, far:vararg
	mix		LANE\p0, LANE\p1, LANE\p2, TMP4, \p0, \p1, \p2, \p3, \far
	rotate		1, \p0, \p1, \p2, \p3, LANE\p0, LANE\p1, LANE\p2, TMP4
.endm

/* Interleaves the units of \first and \second into \low and \high. */
.macro	unpack	units, low, high, first, second
	vop		zip1, \units, \low, \first, \second
	vop		zip2, \units, \high, \first, \second
.endm

/*
 * \d0 .. \d4 = slices 0 to 39 in order if \zip is zip1, or 40 to 79 if it is zip2.
 * Byte m of register 8h + t is byte h of slice 8m + t, so this zips the two bytes
 * of each slice, and then runs of one, two and four slices.
 */
.macro	gather_pieces	zip, d0, d1, d2, d3, d4
	/* t = 0 to 3 */
	vop		\zip, 16b, ZIP0, LANE0, LANE8
	vop		\zip, 16b, ZIP1, LANE1, LANE9
	unpack		8h, ZIP2, \d0, ZIP0, ZIP1
	vop		\zip, 16b, ZIP0, LANE2, LANE10
	vop		\zip, 16b, ZIP1, LANE3, LANE11
	unpack		8h, ZIP3, \d1, ZIP0, ZIP1
	unpack		4s, \d2, \d3, ZIP2, ZIP3
	vop		zip1, 4s, \d4, \d0, \d1
	/* t = 4 to 7 */
	vop		\zip, 16b, ZIP0, LANE4, LANE12
	vop		\zip, 16b, ZIP1, LANE5, LANE13
	unpack		8h, ZIP2, \d0, ZIP0, ZIP1
	vop		\zip, 16b, ZIP0, LANE6, LANE14
	vop		\zip, 16b, ZIP1, LANE7, LANE15
	unpack		8h, ZIP3, \d1, ZIP0, ZIP1
	unpack		4s, ZIP0, ZIP1, ZIP2, ZIP3
	vop		zip1, 4s, ZIP2, \d0, \d1
	/* Both */
	unpack		2d, \d0, \d1, \d2, ZIP0
	unpack		2d, \d2, \d3, \d3, ZIP1
	vop		zip1, 2d, \d4, \d4, ZIP2
.endm

/* Piece \i of the output = the key's mask ^ pieces i and i + 1 of S */
.macro	output_piece	i, next
	ldr		OUTPUT_q, [KEY, #TWINKLE_KEY_MASK + 16 * \i]
	xor		OUTPUT, OUTPUT, PIECE\i
	xor		OUTPUT, OUTPUT, PIECE\next
	str		OUTPUT_q, [OUT, #16 * \i]
.endm

	.text

/*
 * void twinkle_prf_neon(const struct twinkle_key *key, const u8 iv[16], u8 out[144],
 *			 unsigned int half_rounds);
 *
 * out = PRF(K, iv), and may be iv. half_rounds is 2 to 37.
 */
SYM_TYPED_FUNC_START(twinkle_prf_neon)
	address		TABLES, .Ltables
	address		RC, twinkle_rc

	/* S = Expand(IV) ^ K. No instruction rotates bytes, but USHL shifts them either way. */
	transpose_iv
	movi		EIGHT.16b, #8
.irp p, LANES
	ldp		SOURCE_q, LEFT_q, [TABLES], #32
	tbl		SOURCE.16b, {STEP1.16b-STEP7.16b}, SOURCE.16b
	vop		sub, 16b, RIGHT, LEFT, EIGHT
	vop		ushl, 16b, LEFT, SOURCE, LEFT
	vop		ushl, 16b, RIGHT, SOURCE, RIGHT
	vop		orr, 16b, LANE\p, LEFT, RIGHT
.endr
	add_lanes	KEY

	ld1		{TURN0.16b-TURN3.16b}, [TABLES], #64
	ld1		{TURN4.16b-TURN7.16b}, [TABLES], #64
	ld1		{TURN8.16b-TURN9.16b}, [TABLES]

.Lround:
	/* S = Rotate(Sub(S), ROT0) */
	sub_and_rotate	0, 1, 2, 3
	sub_and_rotate	4, 5, 6, 7
	sub_and_rotate	8, 9, 10, 11
	sub_and_rotate	12, 13, 14, 15
	subs		COUNT, COUNT, #2
	b.lo		.Loutput

	/*
	 * S = Rotate(Mix(S), ROT1). Lanes 0, 4, 8 and 12 are needed to the end, so
	 * their sums wait in TMP0 to TMP3.
	 */
	mix		TMP0, TMP1, TMP2, TMP3, 0, 4, 8, 12, 11, 15, 3, 7
	mix_and_rotate	3, 7, 11, 15, 14, 2, 6, 10
	mix_and_rotate	2, 6, 10, 14, 13, 1, 5, 9
	mix_and_rotate	1, 5, 9, 13, 12, 0, 4, 8
	rotate		1, 0, 4, 8, 12, TMP0, TMP1, TMP2, TMP3
	add_lanes	RC				// S ^= RC[i]
	add		RC, RC, #LANES_SIZE
	b.ne		.Lround				// by the flags of the SUBS above

.Loutput:
	/* From lanes to slices */
	load_swap_masks
	transpose_bits	LANE0, LANE1, LANE2, LANE3, LANE4, LANE5, LANE6, LANE7
	transpose_bits	LANE8, LANE9, LANE10, LANE11, LANE12, LANE13, LANE14, LANE15
	gather_pieces	zip1, PIECE0, PIECE1, PIECE2, PIECE3, PIECE4
	gather_pieces	zip2, PIECE5, PIECE6, PIECE7, PIECE8, PIECE9

	/* Output byte j = S byte j ^ S byte (j + 16) ^ the key's mask */
	output_piece	0, 1
	output_piece	1, 2
	output_piece	2, 3
	output_piece	3, 4
	output_piece	4, 5
	output_piece	5, 6
	output_piece	6, 7
	output_piece	7, 8
	output_piece	8, 9
	ret
SYM_FUNC_END(twinkle_prf_neon)
