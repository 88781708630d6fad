/* SPDX-License-Identifier: GPL-2.0-only */
/* POLYVAL, GHASH and NMH as passes of their own, with and without 64-bit PMULL. */
#include "asm/arm64/common.inc"
#include "asm/arm64/polyval.inc"
#include "asm/arm64/clmul8.inc"

	name_vectors	0, lows0, highs0, lows1, highs1, lows2, highs2, lows3, highs3
	name_vectors	21, acc

/* Two pairs side by side; the second borrows the registers of the NEON code. */
.macro two_pairs one, other, first
.irp part, 0, 1, 2, 3, 4, 5
	pair_part	\part, \one, \first, acc
	pair_part	\part, \other, 0, acc, lows0, highs0, lows1, highs1, lows2
.endr
.endm

/* The pair that waits for the last chunk's result goes last. */
.macro sum_chunk_ce
	two_pairs	3, 2, 1
	two_pairs	1, 0, 0
.endm

/* One of Karatsuba's three sums over the chunk, with keys from \offset on */
.macro sum_third sum, operand, offset
.irp pair, 3, 2, 1, 0
	vload		sp, (PAIR_KEYS*\pair+\offset), key
	permute_bytes	\operand\pair, key
	byte_products	low, \operand\pair, key, (\pair==3)
	byte_products	high, \operand\pair, key, 0
.endr
	join_products	\sum
.endm

.macro sum_chunk_neon
.irp pair, 3, 2, 1, 0
	vload		HASH_SRC, (32*\pair), in0, in1
	vtbl2		lows\pair, in0, in1, pick_lows
	vtbl2		highs\pair, in0, in1, pick_highs
.endr
	add_to_first_block lows0, highs0, acc, in0, in1
	sum_third	lo, lows, 0
	sum_third	hi, highs, 16
.irp pair, 3, 2, 1, 0
	xor		lows\pair, lows\pair, highs\pair
.endr
	sum_third	mid, lows, 32
.endm

#define LEN		x2
#define POWER		x7
#define POWERS_END	x8

/* in0 = the LEN bytes at HASH_SRC, 1 to 15, and zeros.  Reads from the end. */
.macro load_partial_block
	add		x9, HASH_SRC, LEN
	mov		x10, #0
	tbz		LEN, #0, 1f
	ldrb		w10, [x9, #-1]!
1:	tbz		LEN, #1, 2f
	ldrh		w11, [x9, #-2]!
	orr		x10, x11, x10, lsl #16
2:	tbz		LEN, #2, 3f
	ldr		w11, [x9, #-4]
	orr		x10, x11, x10, lsl #32
3:	fmov		in0_d, x10
	tbz		LEN, #3, 4f
	ldr		in0_d, [HASH_SRC]
	mov		in0.d[1], x10
4:
.endm

/* An sc_polyval_fn, which makes the key's powers for \worth bytes or more */
.macro polyval suffix, worth
SYM_TYPED_FUNC_START(sc_polyval_\suffix)
	mov		HASH, x0
	mov		HASH_SRC, x1
	begin_hash
	vload		HASH, SC_POLYVAL_ACC, acc
	ldr		w6, [HASH, #SC_POLYVAL_NPOWERS]
	cmp		LEN, #CHUNK
	b.lo		.Lrest\@
	cmp		LEN, #\worth
	ccmp		w6, #CHUNK_BLOCKS, #2, lo
	b.lo		.Lrest\@

	push_key_table
.Lchunk\@:
	sum_chunk_\suffix
	add		HASH_SRC, HASH_SRC, #CHUNK
	sub		LEN, LEN, #CHUNK
	xor3		mid, mid, lo, hi
	reduce
	vop		mov, 16b, acc, hi
	cmp		LEN, #CHUNK
	b.hs		.Lchunk\@
	pop_key_table
	cbz		LEN, .Ldone\@

	/* The rest goes in groups of as many blocks as there are powers, w6. */
.Lrest\@:
	vop		zip1, 2d, pick_lows, pick_lows, pick_highs
	add		POWERS_END, HASH, #KEY_POWER(0)
.Lgroup\@:
	add		x9, LEN, #15
	lsr		x9, x9, #4
	cmp		x9, x6
	csel		x9, x9, x6, lo
	sub		POWER, POWERS_END, x9, lsl #4
	vzero		lo, mid, hi
.Lblock\@:
	cmp		LEN, #16
	b.lo		.Lpartial\@
	ldr		in0_q, [HASH_SRC], #16
	sub		LEN, LEN, #16
.Lloaded\@:
	ldr		in1_q, [POWER], #16
	vtbl		in0, in0, pick_lows
	xor		in0, in0, acc
	vzero		acc
	add_product
	cmp		POWER, POWERS_END
	b.ne		.Lblock\@
	reduce
	vop		mov, 16b, acc, hi
	cbnz		LEN, .Lgroup\@
.Ldone\@:
	vstore		HASH, SC_POLYVAL_ACC, acc
	ret

.Lpartial\@:
	load_partial_block
	mov		LEN, #0
	b		.Lloaded\@
SYM_FUNC_END(sc_polyval_\suffix)
.endm

#define NMH_SUM		x0
#define NMH_SRC		x1
#define NMH_KEYS	x2
#define NMH_LEN		x3
#define NMH_DST		x4
#define NMH_DECRYPT	w5

	name_vectors	0, text0, text1, pad0, hash_key0, pad1, hash_key1

.macro nmh_hash_pair
	vload		NMH_SRC, 0, text0, text1
	vload		NMH_KEYS, 0, hash_key0, hash_key1
	add		NMH_KEYS, NMH_KEYS, #32
	xor		in0, text0, hash_key0
	xor		in1, text1, hash_key1
.endm

/* \plain0 and \plain1 are the input or the output, whichever is plaintext. */
.macro nmh_crypt_pair plain0, plain1
	vload		NMH_SRC, 0, text0, text1
	vload		NMH_KEYS, 0, pad0, hash_key0, pad1, hash_key1
	add		NMH_KEYS, NMH_KEYS, #64
	xor		pad0, pad0, text0
	xor		pad1, pad1, text1
	xor		in0, \plain0, hash_key0
	xor		in1, \plain1, hash_key1
	vstore		NMH_DST, 0, pad0, pad1
	add		NMH_DST, NMH_DST, #32
.endm

/* Sum the products of the operands that "\pair" leaves in in0 and in1. */
.macro nmh_loop pair, args:vararg
	load_nmh_sum	NMH_SUM
.Lpair\@:
	\pair		\args
	add		NMH_SRC, NMH_SRC, #32
	add_product
	subs		NMH_LEN, NMH_LEN, #32
	b.ne		.Lpair\@
	store_nmh_sum	NMH_SUM
	ret
.endm

.macro nmh suffix
SYM_TYPED_FUNC_START(sc_nmh_hash_\suffix)
	nmh_loop	nmh_hash_pair
SYM_FUNC_END(sc_nmh_hash_\suffix)

SYM_TYPED_FUNC_START(sc_nmh_crypt_\suffix)
	tbnz		NMH_DECRYPT, #0, .Ldecrypt\@
	nmh_loop	nmh_crypt_pair, text0, text1
.Ldecrypt\@:
	nmh_loop	nmh_crypt_pair, pad0, pad1
SYM_FUNC_END(sc_nmh_crypt_\suffix)
.endm

	.text

	set_level	LEVEL_NEON
	polyval		neon, (2*CHUNK)
	nmh		neon

	set_level	LEVEL_CE
	polyval		ce, CHUNK
	nmh		ce
