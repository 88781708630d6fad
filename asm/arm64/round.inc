/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * The parts that LOL and SNOW are made of: the AES round without a key,
 *
 *	R(x) = MixColumns(ShiftRows(SubBytes(x)))
 *
 * and the LFSRs' multiplication by x in each 16-bit cell,
 *
 *	mul(v) = v << 1 ^ (the cell's polynomial, if v's top bit is set)
 *
 * With the Crypto Extensions, a cipher's constants stay in registers.  Plain
 * NEON looks the S-box up in registers, so that no address depends on a secret.
 * That takes 16 of them, so it loads each constant when needed.
 *
 *	v14, v15	k0, k1		plain NEON: constants, for a moment
 *	v16 to v31			plain NEON: the S-box
 *	anywhere	t0 to t3	scratch, which each cipher names
 *	x15		CONSTANTS	the address of .Lconstants
 *	x16				scratch
 */
#define CONSTANTS	x15

	name_vectors	14, k0, k1

/* The S-box comes first.  A cipher's own constants follow these. */
	.section	.rodata
	.balign		16
.Lconstants:
	.byte		0x63, 0x7c, 0x77, 0x7b, 0xf2, 0x6b, 0x6f, 0xc5
	.byte		0x30, 0x01, 0x67, 0x2b, 0xfe, 0xd7, 0xab, 0x76
	.byte		0xca, 0x82, 0xc9, 0x7d, 0xfa, 0x59, 0x47, 0xf0
	.byte		0xad, 0xd4, 0xa2, 0xaf, 0x9c, 0xa4, 0x72, 0xc0
	.byte		0xb7, 0xfd, 0x93, 0x26, 0x36, 0x3f, 0xf7, 0xcc
	.byte		0x34, 0xa5, 0xe5, 0xf1, 0x71, 0xd8, 0x31, 0x15
	.byte		0x04, 0xc7, 0x23, 0xc3, 0x18, 0x96, 0x05, 0x9a
	.byte		0x07, 0x12, 0x80, 0xe2, 0xeb, 0x27, 0xb2, 0x75
	.byte		0x09, 0x83, 0x2c, 0x1a, 0x1b, 0x6e, 0x5a, 0xa0
	.byte		0x52, 0x3b, 0xd6, 0xb3, 0x29, 0xe3, 0x2f, 0x84
	.byte		0x53, 0xd1, 0x00, 0xed, 0x20, 0xfc, 0xb1, 0x5b
	.byte		0x6a, 0xcb, 0xbe, 0x39, 0x4a, 0x4c, 0x58, 0xcf
	.byte		0xd0, 0xef, 0xaa, 0xfb, 0x43, 0x4d, 0x33, 0x85
	.byte		0x45, 0xf9, 0x02, 0x7f, 0x50, 0x3c, 0x9f, 0xa8
	.byte		0x51, 0xa3, 0x40, 0x8f, 0x92, 0x9d, 0x38, 0xf5
	.byte		0xbc, 0xb6, 0xda, 0x21, 0x10, 0xff, 0xf3, 0xd2
	.byte		0xcd, 0x0c, 0x13, 0xec, 0x5f, 0x97, 0x44, 0x17
	.byte		0xc4, 0xa7, 0x7e, 0x3d, 0x64, 0x5d, 0x19, 0x73
	.byte		0x60, 0x81, 0x4f, 0xdc, 0x22, 0x2a, 0x90, 0x88
	.byte		0x46, 0xee, 0xb8, 0x14, 0xde, 0x5e, 0x0b, 0xdb
	.byte		0xe0, 0x32, 0x3a, 0x0a, 0x49, 0x06, 0x24, 0x5c
	.byte		0xc2, 0xd3, 0xac, 0x62, 0x91, 0x95, 0xe4, 0x79
	.byte		0xe7, 0xc8, 0x37, 0x6d, 0x8d, 0xd5, 0x4e, 0xa9
	.byte		0x6c, 0x56, 0xf4, 0xea, 0x65, 0x7a, 0xae, 0x08
	.byte		0xba, 0x78, 0x25, 0x2e, 0x1c, 0xa6, 0xb4, 0xc6
	.byte		0xe8, 0xdd, 0x74, 0x1f, 0x4b, 0xbd, 0x8b, 0x8a
	.byte		0x70, 0x3e, 0xb5, 0x66, 0x48, 0x03, 0xf6, 0x0e
	.byte		0x61, 0x35, 0x57, 0xb9, 0x86, 0xc1, 0x1d, 0x9e
	.byte		0xe1, 0xf8, 0x98, 0x11, 0x69, 0xd9, 0x8e, 0x94
	.byte		0x9b, 0x1e, 0x87, 0xe9, 0xce, 0x55, 0x28, 0xdf
	.byte		0x8c, 0xa1, 0x89, 0x0d, 0xbf, 0xe6, 0x42, 0x68
	.byte		0x41, 0x99, 0x2d, 0x0f, 0xb0, 0x54, 0xbb, 0x16
.Lshift_rows:
	.byte		0, 5, 10, 15, 4, 9, 14, 3, 8, 13, 2, 7, 12, 1, 6, 11
.Lnext_row:
	.byte		1, 2, 3, 0, 5, 6, 7, 4, 9, 10, 11, 8, 13, 14, 15, 12

.macro load_constant v, name
	ldr		\v\()_q, [CONSTANTS, #.L\name - .Lconstants]
.endm

/* Load each constant into the register of the same name. */
.macro keep_constants names:vararg
.irp name, \names
	load_constant	\name, \name
.endr
.endm

/* Run "\insn \args, K", where K is a register that holds the constant \name. */
.macro with_constant name, insn, args:vararg
.if IS_NEON
	load_constant	k0, \name
	\insn		\args, k0
.else
	\insn		\args, \name
.endif
.endm

/*
 * The second term of mul(\x) comes in two parts, so that other work can go
 * between.  This marks the cells whose top bit is set.  BCAX complements its
 * mask, so for it the marks are zeros.
 */
.macro find_overflow mask, x
.if HAS_SHA3
	vopi		cmge, 8h, \mask, \x, 0
.else
	vopi		cmlt, 8h, \mask, \x, 0
.endif
.endm

/* \d = \x ^ the constant \poly in the marked cells.  Destroys \mask. */
.macro xor_overflow d, x, mask, poly
.if HAS_SHA3
	bcax		\d\().16b, \x\().16b, \poly\().16b, \mask\().16b
.else
	with_constant	\poly, vop, and, 16b, \mask, \mask
	xor		\d, \x, \mask
.endif
.endm

/* \x = R(\x ^ \y).  Cores run these two as one, but only if they are adjacent. */
.macro aes_round x, y
	aese		\x\().16b, \y\().16b
	aesmc		\x\().16b, \x\().16b
.endm

.macro load_sbox
	mov		x16, CONSTANTS
	ld1		{v16.16b-v19.16b}, [x16], #64
	ld1		{v20.16b-v23.16b}, [x16], #64
	ld1		{v24.16b-v27.16b}, [x16], #64
	ld1		{v28.16b-v31.16b}, [x16]
.endm

/*
 * Plain NEON computes R of two blocks at once, since each instruction of one has
 * to wait for the one before.  begin_rounds reads the inputs, which may then be
 * overwritten, and finish_rounds writes the results.  t0, t1 and k1 must survive
 * from one to the other; t2, t3 and k0 are destroyed too.
 */
.macro begin_rounds a, b
	load_constant	k0, shift_rows
	movi		k1.16b, #64
	vtbl		t0, \a, k0		// ShiftRows, which commutes with SubBytes
	vtbl		t1, \b, k0
.endm

/* Look up the next 64 bytes of the S-box; TBX skips an index outside them. */
.macro sbox_quarter a, b, first, last
	vop		sub, 16b, t0, t0, k1
	vop		sub, 16b, t1, t1, k1
	tbx		\a\().16b, {\first\().16b-\last\().16b}, t0.16b
	tbx		\b\().16b, {\first\().16b-\last\().16b}, t1.16b
.endm

.macro finish_rounds a, b
	/* SubBytes */
	tbl		\a\().16b, {v16.16b-v19.16b}, t0.16b
	tbl		\b\().16b, {v16.16b-v19.16b}, t1.16b
	sbox_quarter	\a, \b, v20, v23
	sbox_quarter	\a, \b, v24, v27
	sbox_quarter	\a, \b, v28, v31

	/*
	 * MixColumns makes row r of x into 2 x[r] + 3 x[r+1] + x[r+2] + x[r+3].
	 * With w[r] = 2 x[r] + x[r+2], that is w[r] + (w + x)[r+1].
	 */
	movi		k1.16b, #0x1b
	load_constant	k0, next_row
	vop		rev32, 8h, t0, \a	// x[r+2]
	vop		rev32, 8h, t1, \b
	vop		add, 16b, t2, \a, \a	// x << 1
	vop		add, 16b, t3, \b, \b
	xor		t0, t0, t2
	xor		t1, t1, t3
	vopi		cmlt, 16b, t2, \a, 0
	vopi		cmlt, 16b, t3, \b, 0
	vop		and, 16b, t2, t2, k1	// 0x1b where that overflowed
	vop		and, 16b, t3, t3, k1
	xor		t0, t0, t2		// w
	xor		t1, t1, t3
	xor		\a, \a, t0
	xor		\b, \b, t1
	vtbl		\a, \a, k0		// (w + x)[r+1]
	vtbl		\b, \b, k0
	xor		\a, \a, t0
	xor		\b, \b, t1
.endm
