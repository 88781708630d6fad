/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * One spelling for SSE, AVX2 and AVX-512 instructions.
 *
 * LEVEL picks the instruction set and VL the width in bytes. Vector registers
 * are given by number, in AT&T order: "vreg op, a, b, d" is d = b op a.
 *
 * Registers 0 to 2 are scratch and 3 to 5 the hash's; 6 to 15 are the cipher's.
 * AVX-512 keeps constants in 25 to 31, which the other levels read from memory.
 */
#include <linux/cfi_types.h>
#include <linux/linkage.h>

#define AESNI	1
#define AVX2	2
#define AVX512	3

#define T0	0
#define T1	1
#define T2	2
#define T3	24	/* AVX-512 only */

/* The level's widest vector */
#define WIDEST	(8 << LEVEL)

/* A function whose body is one macro. kCFI needs its name at the cpp stage. */
#define SC_FUNC(name, ...) \
	SYM_TYPED_FUNC_START(name); __VA_ARGS__; SYM_FUNC_END(name)

/* Sixteen bytes repeated to fill any vector */
.macro	constant label, directive, values:vararg
	.balign	64
\label:
	.rept	4
	\directive \values
	.endr
.endm

/* Calls a macro with the name of the registers at this width, then its own. */
.macro	sized name, args:vararg
.if VL == 16
	\name	xmm, \args
.elseif VL == 32
	\name	ymm, \args
.else
	\name	zmm, \args
.endif
.endm

.macro	_insn insn, imm, operands:vararg
.ifb \imm
	\insn	\operands
.else
	\insn	$\imm, \operands
.endif
.endm

.macro	_vop w, insn, a, b, d, imm
.if LEVEL == AESNI
	vmov	\b, \d
	_insn	\insn, \imm, \a, %xmm\d
.else
	_insn	v\insn, \imm, \a, %\w\b, %\w\d
.endif
.endm

/* \a is an immediate, or memory that is aligned unless the level has AVX. */
.macro	vmem insn, a, b, d, imm
	sized	_vop, \insn, \a, \b, \d, \imm
.endm

.macro	_vreg w, insn, a, b, d, imm
	_vop	\w, \insn, %\w\a, \b, \d, \imm
.endm

/* On SSE this destroys T0 if \d is \a but not \b. */
.macro	vreg insn, a, b, d, imm
.if LEVEL == AESNI && \a == \d && \b != \d
	_vreg	xmm, \insn, \a, \b, T0, \imm
	vmov	T0, \d
.else
	sized	_vreg, \insn, \a, \b, \d, \imm
.endif
.endm

.macro	_move kind, from, to
.if LEVEL == AESNI
	movdq\kind	\from, \to
.elseif LEVEL == AVX2
	vmovdq\kind	\from, \to
.else
	vmovdq\kind\()64	\from, \to
.endif
.endm

.macro	_vmov w, a, d
	_move	a, %\w\a, %\w\d
.endm

.macro	_vload w, mem, d
	_move	u, \mem, %\w\d
.endm

.macro	_vstore w, a, mem
	_move	u, %\w\a, \mem
.endm

.macro	vmov a, d
.if \a != \d
	sized	_vmov, \a, \d
.endif
.endm

.macro	vload mem, d
	sized	_vload, \mem, \d
.endm

.macro	vstore a, mem
	sized	_vstore, \a, \mem
.endm

/* A constant is its label and its AVX-512 register, and is named as one word. */
#define ZERO	.Lzero, 31

.macro	use_const label, reg
.if LEVEL == AVX512
	vload	\label(%rip), \reg
.endif
.endm

.macro	vconst insn, label, reg, b, d
.if LEVEL == AVX512
	vreg	\insn, \reg, \b, \d
.else
	vmem	\insn, \label(%rip), \b, \d
.endif
.endm

.macro	vxor a, b, d
.if LEVEL == AVX512
	vreg	pxord, \a, \b, \d
.elseif \a == \d
	vreg	pxor, \b, \a, \d
.else
	vreg	pxor, \a, \b, \d
.endif
.endm

/* d ^= a ^ b */
.macro	vxor3 a, b, d
.if LEVEL == AVX512
	vreg	pternlogd, \a, \b, \d, 0x96
.else
	vxor	\a, \d, \d
	vxor	\b, \d, \d
.endif
.endm

/* d ^= constant & mask; may destroy the mask. */
.macro	vxor_masked label, reg, mask, d
.if LEVEL == AVX512
	vreg	pternlogd, \reg, \mask, \d, 0x78
.else
	vmem	pand, \label(%rip), \mask, \mask
	vxor	\mask, \d, \d
.endif
.endm

/* Exchanges two registers, through T0. */
.macro	vswap a, b
	vmov	\a, T0
	vmov	\b, \a
	vmov	T0, \b
.endm

/* Exchanges the halves of a ymm register. */
.macro	vflip a, d
	vperm2i128 $1, %ymm\a, %ymm\a, %ymm\d
.endm

/* Sorts the blocks of \a, then \b, into the even ones and the odd ones. */
.macro	vunzip a, b, even, odd
.if VL == 16
	vmov	\a, \even
	vmov	\b, \odd
.elseif VL == 32
	vreg	perm2i128, \b, \a, \even, 0x20
	vreg	perm2i128, \b, \a, \odd, 0x31
.else
	vreg	shufi64x2, \b, \a, \even, 0x88
	vreg	shufi64x2, \b, \a, \odd, 0xdd
.endif
.endm

/* Sets %k1 to the first \count bytes, a 64-bit register. Destroys %rax. */
.macro	first_bytes count
	mov	$-1, %rax
	bzhi	\count, %rax, %rax
	kmovq	%rax, %k1
.endm

.macro	_vload_masked w, mem, d
	vmovdqu8 \mem, %\w\d{%k1}{z}
.endm

.macro	_vstore_masked w, a, mem
	vmovdqu8 %\w\a, \mem{%k1}
.endm

.macro	vreturn
.if LEVEL != AESNI
	vzeroupper
.endif
	RET
.endm

	.section .rodata
	constant .Lzero, .quad, 0, 0
