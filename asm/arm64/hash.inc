/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * POLYVAL's pieces for a pass of its own, where no cipher needs the registers.
 * Include polyval.inc first, which has the method and v22 to v31.
 *
 *	v0 to v7	lows0, highs0 ...	each pair's gathered words
 *	v8 to v20				clmul8.inc's
 *	v21		acc			Y, the hash so far
 */
#include "asm/arm64/clmul8.inc"

	name_vectors	0, lows0, highs0, lows1, highs1, lows2, highs2, lows3, highs3
	name_vectors	21, acc

#if CHUNK_PAIRS == 4
#define PAIRS_DESCENDING	3, 2, 1, 0
#else
#define PAIRS_DESCENDING	1, 0
#endif

/* Two pairs side by side, to cover each other's waits; the second works in v0 to v4. */
.macro two_pairs one, other, first
.irp part, 0, 1, 2, 3, 4, 5
	pair_part	\part, \one, \first, acc
	pair_part	\part, \other, 0, acc, lows0, highs0, lows1, highs1, lows2
.endr
.endm

/*
 * sum_chunk_ce and sum_chunk_neon sum the products of the chunk at HASH_SRC.
 * Pair 0 takes in Y and so waits for the last chunk: it goes last.
 */
.macro sum_chunk_ce
.if CHUNK_PAIRS == 4
	two_pairs	3, 2, first=1
.endif
	two_pairs	1, 0, first=(CHUNK_PAIRS==2)
.endm

/*
 * A sum of byte products fills eight registers, so plain NEON makes Karatsuba's
 * three sums one after another.  This is one, of \words and the table's \keys.
 */
.macro sum_third sum, words, keys
.irp pair, PAIRS_DESCENDING
	vload		TABLE_IN_USE, (PAIR_KEYS*\pair+\keys), key
	permute_bytes	\words\pair, key
	byte_products	low, \words\pair, key, (\pair==CHUNK_PAIRS-1)
	byte_products	high, \words\pair, key, 0
.endr
	join_products	\sum
.endm

.macro sum_chunk_neon
.irp pair, PAIRS_DESCENDING
	move_blocks	ldr, HASH_SRC, (2*\pair), in0, in1
	vtbl2		lows\pair, in0, in1, pick_lows
	vtbl2		highs\pair, in0, in1, pick_highs
.endr
	add_to_first_block lows0, highs0, acc, in0, in1
	sum_third	lo, lows, KEY_LOWS
	sum_third	hi, highs, KEY_HIGHS
.irp pair, PAIRS_DESCENDING
	xor		lows\pair, lows\pair, highs\pair
.endr
	sum_third	mid, lows, KEY_SUMS
.endm

/*
 * in0 = the \len bytes at HASH_SRC, 1 to 15, and zeros.  They may end at a page's
 * end, so they are read backwards, in pieces.  Destroys x9 to x11.
 */
.macro load_partial_block len
	add		x9, HASH_SRC, \len
	mov		x10, #0			// the last \len % 8 bytes
	tbz		\len, #0, 1f
	ldrb		w10, [x9, #-1]!
1:	tbz		\len, #1, 2f
	ldrh		w11, [x9, #-2]!
	orr		x10, x11, x10, lsl #16
2:	tbz		\len, #2, 3f
	ldr		w11, [x9, #-4]
	orr		x10, x11, x10, lsl #32
3:	fmov		in0_d, x10
	tbz		\len, #3, 4f
	ldr		in0_d, [HASH_SRC]	// a whole word comes before them
	mov		in0.d[1], x10
4:
.endm
