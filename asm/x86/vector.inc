/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * One spelling for SSE, AVX2 and AVX-512 instructions, so that one source gives
 * the code of every level. Two assembler variables steer these macros:
 *
 *	LEVEL	the instruction set: AESNI, AVX2 or AVX512
 *	VL	the bytes in a vector: 16, 32 or 64. It may change within a
 *		function. With AVX, a narrow write zeroes the rest of a register.
 *
 * A block is 16 bytes, and a vector is VL bytes. The destination always comes
 * last, as in AT&T syntax: "vreg op, a, b, d" is d = b op a. A vector register's
 * name stands for its number, so that it serves at any width.
 *
 *	0 to 2		T0 to T2, scratch
 *	3 to 5		the hash's sums (polyval.inc), where there is a hash
 *	6 to 15		the cipher's state
 *	16 to 23	AVX-512 only: keystream of a batch (batch.inc), or spare
 *	24		AVX-512 only: T3, scratch
 *	25 to 31	AVX-512 only: constants, which other levels read from memory
 */
#include <linux/cfi_types.h>
#include <linux/linkage.h>

#include "asm/x86/ternlog.h"

#define AESNI	1
#define AVX2	2
#define AVX512	3

/* The bytes in the level's widest vector */
#define WIDEST	(8<<LEVEL)

#define T0	0
#define T1	1
#define T2	2
#define T3	24

/* A named register at a fixed width, for an instruction that is written out */
#define _REGISTER(width, n)	%width##n
#define XMM(name)		_REGISTER(xmm, name)
#define YMM(name)		_REGISTER(ymm, name)
#define ZMM(name)		_REGISTER(zmm, name)

/* A function whose body is one macro. kCFI needs its name at the cpp stage. */
#define SC_FUNC(name, ...) \
	SYM_TYPED_FUNC_START(name); __VA_ARGS__; SYM_FUNC_END(name)

/* Makes \symbol stand for register \n at the present width. */
.macro	vname symbol, n
.if VL == 16
	.set	\symbol, %xmm\n
.elseif VL == 32
	.set	\symbol, %ymm\n
.else
	.set	\symbol, %zmm\n
.endif
.endm

/* MOVDQA or MOVDQU, by \kind, between operands that are written out */
.macro	_move kind, from, to
.if LEVEL == AESNI
	movdq\kind	\from, \to
.elseif LEVEL == AVX2
	vmovdq\kind	\from, \to
.else
	vmovdq\kind\()64	\from, \to
.endif
.endm

/* d = a */
.macro	vmov a, d
.if \a != \d
	vname	.Lfrom, \a
	vname	.Lto, \d
	_move	a, .Lfrom, .Lto
.endif
.endm

/* Loads and stores need no alignment. */
.macro	vload mem, d
	vname	.Lto, \d
	_move	u, \mem, .Lto
.endm

.macro	vstore a, mem
	vname	.Lfrom, \a
	_move	u, .Lfrom, \mem
.endm

/*
 * d = b insn a, where \insn has its SSE name and may take the immediate \imm.
 * \a is itself an immediate, or memory, which must be aligned for SSE.
 */
.macro	vmem insn, a, b, d, imm
	vname	.Lvector_b, \b
	vname	.Lvector_d, \d
.if LEVEL == AESNI
	vmov	\b, \d			// SSE overwrites its second operand
.ifb \imm
	\insn	\a, .Lvector_d
.else
	\insn	$\imm, \a, .Lvector_d
.endif
.else
.ifb \imm
	v\insn	\a, .Lvector_b, .Lvector_d
.else
	v\insn	$\imm, \a, .Lvector_b, .Lvector_d
.endif
.endif
.endm

/*
 * The same, where \a is a register. If it is also \d, SSE's copy of \b would
 * overwrite it, so then the result goes by way of T0.
 */
.macro	vreg insn, a, b, d, imm
	vname	.Lvector_a, \a
.if LEVEL == AESNI && \a == \d && \b != \d
	vmem	\insn, .Lvector_a, \b, T0, \imm
	vmov	T0, \d
.else
	vmem	\insn, .Lvector_a, \b, \d, \imm
.endif
.endm

/* d = a ^ b. XOR commutes, so this never needs T0. */
.macro	vxor a, b, d
.if LEVEL == AVX512
	vreg	pxord, \a, \b, \d
.elseif \a == \d
	vreg	pxor, \b, \a, \d
.else
	vreg	pxor, \a, \b, \d
.endif
.endm

/* d ^= a ^ b. Without AVX-512, \a goes in first: \b should be ready last. */
.macro	vxor3 a, b, d
.if LEVEL == AVX512
	vreg	pternlogd, \a, \b, \d, TERN_XOR3
.else
	vxor	\a, \d, \d
	vxor	\b, \d, \d
.endif
.endm

/* Defines a block of read-only data, repeated to fill any vector. */
.macro	constant label, directive, values:vararg
	.balign	64
\label:
	.rept	4
	\directive \values
	.endr
.endm

/*
 * Only AVX-512 has registers to spare for constants. So a constant's name gives
 * two arguments, its label and its register, and the level decides which is used.
 */
#define ZERO	.Lzero, 31

	.section .rodata
	constant .Lzero, .quad, 0, 0

/* Must precede the constant's first use in a function. */
.macro	use_const label, reg
.if LEVEL == AVX512
	vload	\label(%rip), \reg
.endif
.endm

/* d = b insn constant */
.macro	vconst insn, label, reg, b, d
.if LEVEL == AVX512
	vreg	\insn, \reg, \b, \d
.else
	vmem	\insn, \label(%rip), \b, \d
.endif
.endm

/* d ^= constant & mask; may destroy the mask. */
.macro	vxor_masked label, reg, mask, d
.if LEVEL == AVX512
	vreg	pternlogd, \reg, \mask, \d, TERN_XOR_AND
.else
	vmem	pand, \label(%rip), \mask, \mask
	vxor	\mask, \d, \d
.endif
.endm

/* Loads one block into every block of \d. */
.macro	broadcast mem, d
.if VL == 16
	vload	\mem, \d
.elseif VL == 32
	vbroadcasti128 \mem, %ymm\d
.else
	vbroadcasti32x4 \mem, %zmm\d
.endif
.endm

/* The same for the first block of the register \a */
.macro	spread a, d
.if VL == 16
	vmov	\a, \d
.elseif VL == 32
	vinserti128 $1, %xmm\a, %ymm\a, %ymm\d
.else
	vshufi64x2 $0, %zmm\a, %zmm\a, %zmm\d
.endif
.endm

/*
 * Loads the block at \offset(\base) as two words, into the first block of \d. C has
 * often just written it that way, and one wider load would wait until both of those
 * stores had retired. That would keep one message from overlapping the one before.
 */
.macro	load_words offset, base, d
.if LEVEL == AESNI
	movq	\offset(\base), %xmm\d
	movhps	\offset+8(\base), %xmm\d
.else
	vmovq	\offset(\base), %xmm\d
	vmovhps	\offset+8(\base), %xmm\d, %xmm\d
.endif
.endm

/*
 * Zeroes the bytes from offset \from up to \to, with a vector every \pitch bytes.
 * Destroys T0.
 */
.macro	wipe base, from, to, pitch=VL
	vxor	T0, T0, T0
	.set	.Lwiped, \from
.rept ((\to) - (\from)) / \pitch
	vstore	T0, .Lwiped(\base)
	.set	.Lwiped, .Lwiped + \pitch
.endr
.if .Lwiped < \to
	vstore	T0, \to-VL(\base)
.endif
.endm

/* Exchanges two registers. Destroys T0. */
.macro	vswap a, b
	vmov	\a, T0
	vmov	\b, \a
	vmov	T0, \b
.endm

/* d = (low, high), a ymm register made of two xmm registers */
.macro	join low, high, d
	vinserti128 $1, %xmm\high, %ymm\low, %ymm\d
.endm

/* d = the two blocks of the ymm register a, exchanged */
.macro	vflip a, d
	vperm2i128 $1, %ymm\a, %ymm\a, %ymm\d
.endm

/* Sorts the blocks of a || b by their index. \even must be neither \a nor \b. */
.macro	vunzip a, b, even, odd
.if VL == 16
	vmov	\a, \even
	vmov	\b, \odd
.elseif VL == 32
	vreg	perm2i128, \b, \a, \even, 0x20	// a[0], b[0]
	vreg	perm2i128, \b, \a, \odd, 0x31	// a[1], b[1]
.else
	vreg	shufi64x2, \b, \a, \even, 0x88	// a[0], a[2], b[0], b[2]
	vreg	shufi64x2, \b, \a, \odd, 0xdd	// a[1], a[3], b[1], b[3]
.endif
.endm

/* Returns. Upper halves that are left in use would slow later SSE code. */
.macro	vreturn
.if LEVEL != AESNI
	vzeroupper
.endif
	RET
.endm
