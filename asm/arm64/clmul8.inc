/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * Carry-less multiplication in constant time from plain NEON's PMULL, which
 * multiplies eight pairs of bytes.
 *
 * The product of two 64-bit words needs every a[i] b[j].  Register prod<d>
 * takes the eight with i ^ j = d, because the REV instructions reorder bytes in
 * just that way and cost less than a TBL.  Three rounds of schoolbook then join
 * them into products of 16, 32 and 64 bits.  Joining is linear, so a sum of many
 * products is joined only once.
 *
 *	v8 to v15	prod0 to prod7	sums of byte products
 *	v16 to v19	a_1, b_2 ...	the operands, with their bytes reordered
 *	v20		spare		scratch
 *
 * No cipher leaves these free, so with plain NEON a hash is a pass of its own.
 * The other registers are those of polyval.inc, which must be included first.
 */
	name_vectors	8, prod0, prod1, prod2, prod3, prod4, prod5, prod6, prod7
	name_vectors	16, a_1, b_2, b_4, b_6, spare

/* Byte i of a_<d> is byte i ^ d of \a, in each half, and likewise for \b. */
.macro permute_bytes a, b
	vop		rev16, 16b, a_1, \a
	vop		rev32, 8h, b_2, \b
	vop		rev64, 4s, b_4, \b
	vop		rev64, 8h, b_6, \b
.endm

/* \d = the eight byte products of the low or the high \half of \a and \b */
.macro clmul8 half, d, a, b
.ifc \half, low
	pmull		\d\().8h, \a\().8b, \b\().8b
.else
	pmull2		\d\().8h, \a\().16b, \b\().16b
.endif
.endm

/* Each of \a and a_1 times each of \b and \c */
.macro four_products half, first, a, b, c, sum0, sum1, sum2, sum3
.if \first
	clmul8		\half, \sum0, \a, \b
	clmul8		\half, \sum1, a_1, \b
	clmul8		\half, \sum2, \a, \c
	clmul8		\half, \sum3, a_1, \c
.else
	clmul8		\half, in0, \a, \b
	clmul8		\half, in1, a_1, \b
	clmul8		\half, lows, \a, \c
	clmul8		\half, highs, a_1, \c
	xor		\sum0, \sum0, in0
	xor		\sum1, \sum1, in1
	xor		\sum2, \sum2, lows
	xor		\sum3, \sum3, highs
.endif
.endm

/*
 * Start the sums, if \first, with the byte products of one half of \a and \b.
 * Otherwise add to them, destroying in0, in1, lows and highs.
 */
.macro byte_products half, a, b, first
	four_products	\half, \first, \a, \b, b_2, prod0, prod1, prod2, prod3
	four_products	\half, \first, \a, b_4, b_6, prod4, prod5, prod6, prod7
.endm

/*
 * Neighbouring elements are the two cross terms of a wider product.  Add them,
 * and leave the sums of \x and then those of \y in \x.
 */
.macro add_cross_terms t, x, y
	vop		uzp1, \t, spare, \x, \y
	vop		uzp2, \t, \x, \x, \y
	xor		\x, \x, spare
.endm

/* Widen those sums and add them in the middle of the elements of \to0 and \to1. */
.macro place_cross_terms wide, half, narrow, bits, x, y, to0, to1
	ushll2		\y\().\wide, \x\().\narrow, #\bits
	ushll		\x\().\wide, \x\().\half, #\bits
	xor		\to1, \to1, \y
	xor		\to0, \to0, \x
.endm

/* \d = the 128-bit sum that prod0 to prod7 stand for.  Destroys them. */
.macro join_products d
	/* Products of 16 bits, in prod0, prod2, prod4 and prod6 */
	add_cross_terms	8h, prod1, prod3
	add_cross_terms	8h, prod5, prod7
	place_cross_terms 4s, 4h, 8h, 8, prod1, prod3, prod0, prod2
	place_cross_terms 4s, 4h, 8h, 8, prod5, prod7, prod4, prod6
	/* Of 32 bits, in prod0 and prod4 */
	add_cross_terms	4s, prod2, prod6
	place_cross_terms 2d, 2s, 4s, 16, prod2, prod6, prod0, prod4
	/* Of 64 bits: prod0 ^ (the sum of prod4's halves) << 32 */
	vext		spare, prod4, prod4, 8
	vop		eor, 8b, spare, spare, prod4
	vext		spare, spare, spare, 12
	xor		\d, prod0, spare
.endm

/* add_product, by Karatsuba's method: three products of words, not four. */
.macro add_product_neon
	permute_bytes	in0, in1
	byte_products	low, in0, in1, first=1
	join_products	lows			// in0.lo * in1.lo
	byte_products	high, in0, in1, first=1
	vext		key, in0, in0, 8
	xor		in0, in0, key		// in0.lo ^ in0.hi
	vext		key, in1, in1, 8
	xor		in1, in1, key		// in1.lo ^ in1.hi
	permute_bytes	in0, in1
	join_products	highs			// in0.hi * in1.hi
	byte_products	low, in0, in1, first=1
	xor		lo, lo, lows
	xor		hi, hi, highs
	xor3		mid, mid, lows, highs
	join_products	key
	xor		mid, mid, key		// with those two, the cross terms
.endm

/* in1 = the low word of \x times x^63 + x^62 + x^57, by shifts */
.macro fold_neon x
	vopi		shl, 2d, prod0, \x, 63
	vopi		ushr, 2d, prod1, \x, 1
	vopi		shl, 2d, prod2, \x, 62
	vopi		ushr, 2d, prod3, \x, 2
	vopi		shl, 2d, prod4, \x, 57
	vopi		ushr, 2d, prod5, \x, 7
	xor3		prod0, prod0, prod2, prod4
	xor3		prod1, prod1, prod3, prod5
	vop		zip1, 2d, in1, prod0, prod1
.endm
