/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * What the arm64 assembly shares: names for vector registers, and short forms of
 * instructions that take those names.
 *
 * The destination comes first, as in Arm's syntax; only loads and stores
 * begin with the address, since they take any number of registers. A block is 16
 * bytes. Like any code in a kernel NEON section, ours does not preserve v8 to v15.
 *
 * A function is one macro, which is assembled once for each level that it serves.
 */
#include <linux/cfi_types.h>
#include <linux/linkage.h>

#define LEVEL_NEON	0	/* no more than Advanced SIMD */
#define LEVEL_CE	1	/* AES and 64-bit PMULL */
#define LEVEL_SHA3	2	/* those, EOR3 and BCAX */

#define IS_NEON		(.Llevel == LEVEL_NEON)
#define HAS_SHA3	(.Llevel == LEVEL_SHA3)

/* The assembler then refuses any instruction that the level does not have. */
.macro set_level level
	.set		.Llevel, \level
.if IS_NEON
	.arch		armv8-a
.elseif HAS_SHA3
	.arch		armv8.2-a+crypto+sha3
.else
	.arch		armv8-a+crypto
.endif
.endm

/*
 * Give v\first and those after it \names. NAME_q and NAME_d are the same register
 * as a 128-bit and a 64-bit scalar. The .irp turns \first, a sum, into digits.
 */
.macro name_vectors first, name, names:vararg
.irp n, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31
.if \n == \first
	\name		.req v\n
	\name\()_q	.req q\n
	\name\()_d	.req d\n
.endif
.endr
.ifnb \names
	name_vectors	(\first+1), \names
.endif
.endm

.macro address reg, symbol
	adrp		\reg, \symbol
	add		\reg, \reg, :lo12:\symbol
.endm

/* An instruction whose operands all have the arrangement \t */
.macro vop op, t, d, n, m
.ifb \m
	\op		\d\().\t, \n\().\t
.else
	\op		\d\().\t, \n\().\t, \m\().\t
.endif
.endm

/* The same, with an immediate */
.macro vopi op, t, d, n, imm
	\op		\d\().\t, \n\().\t, #\imm
.endm

/* \d = the 16 bytes of \n || \m that start at byte \bytes */
.macro vext d, n, m, bytes
	ext		\d\().16b, \n\().16b, \m\().16b, #\bytes
.endm

/* \d[i] = \n[\index[i]], byte by byte */
.macro vtbl d, n, index
	tbl		\d\().16b, {\n\().16b}, \index\().16b
.endm

/* The same from \n0 || \n1, which must be neighbouring registers */
.macro vtbl2 d, n0, n1, index
	tbl		\d\().16b, {\n0\().16b, \n1\().16b}, \index\().16b
.endm

.macro vzero v, more:vararg
	movi		\v\().2d, #0
.ifnb \more
	vzero		\more
.endif
.endm

/* Load or store consecutive blocks, starting at \base + \offset. */
.macro vload base, offset, v, more:vararg
	ldr		\v\()_q, [\base, #\offset]
.ifnb \more
	vload		\base, (\offset+16), \more
.endif
.endm

.macro vstore base, offset, v, more:vararg
	str		\v\()_q, [\base, #\offset]
.ifnb \more
	vstore		\base, (\offset+16), \more
.endif
.endm

.macro xor d, a, b
	vop		eor, 16b, \d, \a, \b
.endm

/*
 * \d = \a ^ \b ^ \c. Without EOR3 that is two instructions, so \c must not be \d,
 * and should be the operand that is ready last.
 */
.macro xor3 d, a, b, c
.if HAS_SHA3
	eor3		\d\().16b, \a\().16b, \b\().16b, \c\().16b
.else
	xor		\d, \a, \b
	xor		\d, \d, \c
.endif
.endm
