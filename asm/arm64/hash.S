/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * POLYVAL, GHASH and NMH as passes of their own, with and without 64-bit PMULL.
 * hash.inc has the registers of the first two.  NMH's are, beside polyval.inc's:
 *
 *	v0, v1		text0, text1		a pair of blocks of input
 *	v2, v4		pad0, pad1		their keystream, and then output
 *	v3, v5		hash_key0, hash_key1	their hash keys
 */
#include "asm/arm64/common.inc"
#include "asm/arm64/polyval.inc"
#include "asm/arm64/hash.inc"

#define LEN		x2
#define NPOWERS		w6
#define NPOWERS_64	x6
#define POWER		x7	/* the address of the next block's power */
#define POWERS_END	x8

/*
 * void sc_polyval_SUFFIX(struct sc_polyval *hash, const u8 *src, size_t len);
 *
 * Hashes len bytes, at least one, padded with zeros to a whole block, and reads
 * no byte past them.  The key is new for each message, so its powers are made
 * only for \worth bytes or more, which repay them.
 */
.macro polyval suffix, worth
SYM_TYPED_FUNC_START(sc_polyval_\suffix)
	mov		HASH, x0
	mov		HASH_SRC, x1
	begin_hash
	vload		HASH, SC_POLYVAL_ACC, acc
	ldr		NPOWERS, [HASH, #SC_POLYVAL_NPOWERS]
	cmp		LEN, #CHUNK
	b.lo		.Lrest\@
	cmp		LEN, #\worth
	ccmp		NPOWERS, #CHUNK_BLOCKS, #2, lo
	b.lo		.Lrest\@		// LEN < \worth && NPOWERS < CHUNK_BLOCKS

	make_powers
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

	/* The rest goes in groups of as many blocks as there are powers. */
.Lrest\@:
	vop		zip1, 2d, pick_lows, pick_lows, pick_highs // for one block
	add		POWERS_END, HASH, #KEY_POWER(0)
.Lgroup\@:
	add		x9, LEN, #15
	lsr		x9, x9, #4
	cmp		x9, NPOWERS_64
	csel		x9, x9, NPOWERS_64, lo		// n = min(blocks left, NPOWERS)
	sub		POWER, POWERS_END, x9, lsl #4	// n blocks start at h^n
	vzero		lo, mid, hi
.Lblock\@:
	cmp		LEN, #16
	b.lo		.Lpartial\@
	ldr		in0_q, [HASH_SRC], #16
	sub		LEN, LEN, #16
.Lloaded\@:
	ldr		in1_q, [POWER], #16
	vtbl		in0, in0, pick_lows
	xor		in0, in0, acc			// only the first block takes in Y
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
	load_partial_block LEN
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
	polyval		neon, worth=(2*CHUNK)
	nmh		neon

	set_level	LEVEL_CE
	polyval		ce, worth=CHUNK
	nmh		ce
