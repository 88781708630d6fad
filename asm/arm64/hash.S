/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * The hashes that the modes' C calls as passes of their own: POLYVAL and GHASH for
 * plain NEON, and NMH with and without 64-bit PMULL.  Beside the registers of
 * polyval.inc and clmul8.inc, POLYVAL and GHASH have:
 *
 *	v0 to v7	lows0, highs0 ...	each pair's gathered words
 *	v21		acc			Y, the hash so far
 *
 * and NMH has:
 *
 *	v0, v1		text0, text1		a pair of blocks of input
 *	v2, v4		pad0, pad1		their keystream, and then output
 *	v3, v5		hash_key0, hash_key1	their hash keys
 */
#include "asm/arm64/common.inc"
#include "asm/arm64/text.inc"
#include "asm/arm64/polyval.inc"
#include "asm/arm64/clmul8.inc"

#define HASH		x0

	name_vectors	0, lows0, highs0, lows1, highs1, lows2, highs2, lows3, highs3
	name_vectors	21, acc

/* Make those of the first \count powers that the lane lacks. */
.macro make_powers count
	b		.Ltest\@
.Lpower\@:
	/*
	 * h^n = dot(h^ceil(n/2), h^floor(n/2)).  Unlike dot(h^(n-1), h), that
	 * seldom waits for the last product.  The powers descend, so index by -n.
	 */
	add		NPOWERS, NPOWERS, #1
	neg		x11, NPOWERS
	asr		x9, x11, #1
	sub		x10, x11, x9
	ldr		in0_q, [POWERS_END, x9, lsl #4]
	ldr		in1_q, [POWERS_END, x10, lsl #4]
	vzero		lo, mid, hi
	add_product
	reduce
	str		hi_q, [POWERS_END, x11, lsl #4]
.Ltest\@:
	cmp		NPOWERS, #\count
	b.lo		.Lpower\@
.endm

/*
 * A sum of byte products fills eight registers, so Karatsuba's three sums are made
 * one after another.  This is one, of the \words of \pairs pairs and the table's
 * \keys.  Pair 0 takes in Y and so waits for the last chunk: it goes last.
 */
.macro sum_third sum, words, keys, pairs
.irp pair, 3, 2, 1, 0
.if \pair < \pairs
	vload		sp, (PAIR_KEYS*\pair+\keys), key
	permute_bytes	\words\pair, key
	byte_products	low, \words\pair, key, (\pair==\pairs-1)
	byte_products	high, \words\pair, key, 0
.endif
.endr
	join_products	\sum
.endm

/* Hash the lane's next \pairs pairs of blocks into acc, with one reduction. */
.macro hash_chunk lanes, pairs
.irp pair, 3, 2, 1, 0
.if \pair < \pairs
	move_blocks	ldr, SRC, \lanes, (2*\pair), in0, in1
	gather_pair	1, lows\pair, highs\pair, in0, in1
.endif
.endr
	add_to_first_block lows0, highs0, acc
	sum_third	lo, lows, KEY_LOWS, \pairs
	sum_third	hi, highs, KEY_HIGHS, \pairs
.irp pair, 3, 2, 1, 0
.if \pair < \pairs
	xor		lows\pair, lows\pair, highs\pair
.endif
.endr
	sum_third	mid, lows, KEY_SUMS, \pairs
	xor3		mid, mid, lo, hi
	reduce		acc
.endm

/*
 * An sc_polyval_fn for a hash of \lanes lanes, whose chunks have \pairs pairs.  The
 * key is new for each message, so its powers are made only for a length that
 * repays them.
 */
#define WORTH_POWERS	256

.macro define_polyval name, lanes, pairs
SYM_TYPED_FUNC_START(\name)
	mov		ALL_SRC, x1
	mov		ALL_LEN, x2
	mov		COLUMN, #0
	address		HASH_CONSTANTS, .Lhash_constants
	load_hash_constant pick_lows, pick_lows
	load_hash_constant pick_highs, pick_highs
.if \lanes == 1
	/* Byte i of a reversed block is byte i ^ 15, so this undoes GHASH's order. */
	ldr		w9, [HASH, #SC_POLYVAL_GHASH]
	sub		w9, w9, #1
	and		w9, w9, #15
	dup		key.16b, w9
	xor		pick_lows, pick_lows, key
	xor		pick_highs, pick_highs, key
.endif
.Llane\@:
	add		SRC, ALL_SRC, COLUMN
	sub		LEN, ALL_LEN, COLUMN
	find_hash	\lanes, HASH
	vload		ACC, 0, acc
.if \lanes > 1
	cbnz		NPOWERS, .Lkeyed\@
	vload		ACC, (SC_X4_GHASH_KEYS-SC_X4_GHASH_ACC), lo
	convert_ghash_key lo
	set_hash_key	lo
.Lkeyed\@:
.endif
	cmp		ALL_LEN, #WORTH_POWERS
	b.lo		.Lrest\@
	make_powers	(2*\pairs)
	open_frame	(PAIR_KEYS*\pairs)
.irp pair, 0, 1, 2, 3
.if \pair < \pairs
	ldp		in0_q, in1_q, [POWERS_END, #32 * (\pair - \pairs)]
	store_pair_keys	\pair, in0, in1
.endif
.endr
.Lchunk\@:
	hash_chunk	\lanes, \pairs
	add		SRC, SRC, #32 * \pairs * \lanes
	sub		LEN, LEN, #32 * \pairs * \lanes
	cmp		LEN, #SPAN(2 * \pairs, \lanes)
	b.ge		.Lchunk\@
	wipe		sp, (PAIR_KEYS*\pairs)
	close_frame	(PAIR_KEYS*\pairs)

.Lrest\@:
	vop		zip1, 2d, lows0, pick_lows, pick_highs	// the order of one block
	b		.Ltest\@
.Lgroup\@:
	begin_group	\lanes
	vzero		lo, mid, hi
.Lblock\@:
	load_block	in0, \lanes
	ldr		in1_q, [POWER], #16
	sub		LEN, LEN, #16 * \lanes
	vtbl		in0, in0, lows0
	xor		in0, in0, acc			// only the first block takes in Y
	vzero		acc
	add_product
	cmp		POWER, POWERS_END
	b.ne		.Lblock\@
	reduce		acc
.Ltest\@:
	cmp		LEN, #0
	b.gt		.Lgroup\@
	vstore		ACC, 0, acc
	next_lane	\lanes, .Llane\@
	store_npowers	\lanes, HASH
	ret
SYM_FUNC_END(\name)
.endm

#define NMH_SUM		x0
#define NMH_SRC		x1
#define NMH_KEYS	x2
#define NMH_LEN		x3
#define NMH_DST		x4
#define NMH_DECRYPT	w5

	name_vectors	0, text0, text1, pad0, hash_key0, pad1, hash_key1

/*
 * sum ^= (M0 ^ K0) * (M1 ^ K1) for each pair of plaintext blocks, and return.
 * To encrypt or decrypt as well, name the registers that then hold M0 and M1.
 */
.macro nmh_loop m0, m1
	load_nmh_sum	NMH_SUM
.Lpair\@:
	vload		NMH_SRC, 0, text0, text1
.ifb \m0
	vload		NMH_KEYS, 0, hash_key0, hash_key1
	add		NMH_KEYS, NMH_KEYS, #32
	xor		in0, text0, hash_key0
	xor		in1, text1, hash_key1
.else
	vload		NMH_KEYS, 0, pad0, hash_key0, pad1, hash_key1
	add		NMH_KEYS, NMH_KEYS, #64
	xor		pad0, pad0, text0
	xor		pad1, pad1, text1
	xor		in0, \m0, hash_key0
	xor		in1, \m1, hash_key1
	vstore		NMH_DST, 0, pad0, pad1
	add		NMH_DST, NMH_DST, #32
.endif
	add		NMH_SRC, NMH_SRC, #32
	add_product
	subs		NMH_LEN, NMH_LEN, #32
	b.ne		.Lpair\@
	store_nmh_sum	NMH_SUM
	ret
.endm

/*
 * void sc_nmh_hash_SUFFIX(u8 sum[32], const u8 *src, const u8 *keys, size_t len);
 * void sc_nmh_crypt_SUFFIX(u8 sum[32], const u8 *src, const u8 *keys, size_t len,
 *			    u8 *dst, bool decrypt);
 *
 * len is a nonzero multiple of 32.  The first hashes src under len bytes of keys.
 * The second reads 2 * len bytes of keys, encrypts or decrypts src, and hashes
 * the plaintext.
 */
.macro nmh suffix
SYM_TYPED_FUNC_START(sc_nmh_hash_\suffix)
	nmh_loop
SYM_FUNC_END(sc_nmh_hash_\suffix)

SYM_TYPED_FUNC_START(sc_nmh_crypt_\suffix)
	tbnz		NMH_DECRYPT, #0, .Ldecrypt\@
	nmh_loop	text0, text1		// the plaintext is the input
.Ldecrypt\@:
	nmh_loop	pad0, pad1		// it is the output
SYM_FUNC_END(sc_nmh_crypt_\suffix)
.endm

	.text

	set_level	LEVEL_NEON
	define_polyval	sc_polyval_neon, lanes=1, pairs=4
	/* Each lane needs powers of its own, so here fewer of them pay. */
	define_polyval	sc_x4_ghash_neon, lanes=SC_X4_LANES, pairs=2
	nmh		neon

	set_level	LEVEL_CE
	nmh		ce
