/* SPDX-License-Identifier: GPL-2.0-only */
/* POLYVAL and GHASH on their own: sc_polyval_fn of generic/polyval.h. */
#include "asm/x86/vector.inc"
#include "asm/x86/polyval.inc"

#define HASH	%rdi
#define SRC	%rsi
#define LEN	%rdx
#define LEFT	%rcx	/* bytes left in this group of blocks */
#define KEY	%r8	/* the next block's power */
#define CARRY	6	/* the hash so far, until a block has taken it in */

/* Up to here, one multiplication after another beats computing powers. */
#define SHORT	48

	.text

/* Shifts in \size bytes below the rest if LEFT has that bit. %rax is their end. */
.macro	prepend size, insn
	test	$\size, %cl
	jz	.Lskip\@
	sub	$\size, %rax
	vmem	pslldq, $\size, T0, T0
	vmem	\insn, (%rax), T0, T0, 0
.Lskip\@:
.endm

/* Loads LEFT bytes, but at most 16, into T0. */
.macro	load_block
	cmp	$16, LEFT
	jae	.Lwhole\@
.if LEVEL == AVX512
	first_bytes LEFT
	sized	_vload_masked, (SRC), T0
.else
	lea	(SRC, LEFT), %rax
	vxor	T0, T0, T0
	prepend	1, pinsrb
	prepend	2, pinsrw
	prepend	4, pinsrd
	prepend	8, pinsrq
.endif
	jmp	.Ldone\@
.Lwhole\@:
	vload	(SRC), T0
.Ldone\@:
.endm

/* Adds T0 times T1 at full width; a narrower load has zeroed the rest. */
.macro	absorb
	.set	VL, WIDEST
	vmem	pshufb, (ORDER), T0, T0
	vxor	CARRY, T0, T0
	vxor	CARRY, CARRY, CARRY
	clmul_add
.endm

/* Hashes LEFT bytes, for which there are enough powers, with one reduction. */
.macro	hash_group
	lea	15(LEFT), %rax
	and	$-16, %rax
	lea	POWERS_END(HASH), KEY
	sub	%rax, KEY
	.set	VL, WIDEST
	vmov	LO, CARRY
	clmul_clear
	jmp	.Ltest\@
.Lvector\@:
	vload	(SRC), T0
	vload	(KEY), T1
	absorb
	add	$VL, SRC
	add	$VL, KEY
	sub	$VL, LEFT
.Ltest\@:
	cmp	$VL, LEFT
	jae	.Lvector\@
	test	LEFT, LEFT
	jz	.Lreduce\@
.if LEVEL == AVX512
	first_bytes LEFT
	sized	_vload_masked, (SRC), T0
	add	$15, LEFT
	and	$-16, LEFT
	first_bytes LEFT
	sized	_vload_masked, (KEY), T1
	absorb
.else
.Lblock\@:
	.set	VL, 16
	load_block
	vload	(KEY), T1
	absorb
	add	$16, SRC
	add	$16, KEY
	sub	$16, LEFT
	ja	.Lblock\@
.endif
.Lreduce\@:
	reduce
	sum_blocks HI, LO
.endm

.macro	polyval level
	.set	LEVEL, \level
	cmp	$SHORT, LEN
	ja	.Llong\@
	hash_load HASH
	vload	POWERS_END-16(HASH), T1
	mov	LEN, LEFT
.Lblock\@:
	load_block
	vmem	pshufb, (ORDER), T0, T0
	vxor	LO, T0, T0
	multiply T0, T1
	vmov	HI, LO
	add	$16, SRC
	sub	$16, LEFT
	ja	.Lblock\@
	hash_store HASH
	RET

.Llong\@:
	powers_for_vector HASH
	cmp	$3 * WIDEST, LEN
	jb	.Lload\@
	powers_for_chunk HASH
.Lload\@:
	hash_load HASH
	cmp	$CHUNK, LEN
	jb	.Lgroup\@
	.balign	32
.Lchunk\@:
.irp i, 0, 1, 2, 3
	hash_vector HASH, SRC, \i
.endr
	add	$CHUNK, SRC
	sub	$CHUNK, LEN
	cmp	$CHUNK, LEN
	jae	.Lchunk\@
	test	LEN, LEN
	jz	.Ldone\@
.Lgroup\@:
	mov	SC_POLYVAL_NPOWERS(HASH), %ecx
	shl	$4, %ecx
	cmp	LEN, LEFT
	cmova	LEN, LEFT
	sub	LEFT, LEN
	hash_group
	test	LEN, LEN
	jnz	.Lgroup\@
.Ldone\@:
	hash_store HASH
	vreturn
.endm

SC_FUNC(sc_polyval_aesni, polyval AESNI)
SC_FUNC(sc_polyval_avx2, polyval AVX2)
SC_FUNC(sc_polyval_avx512, polyval AVX512)
