/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * POLYVAL and GHASH as a pass of their own, for associated data and for what the
 * ciphers' loops leave over. polyval.inc has the method and the other registers.
 */
#include "asm/x86/vector.inc"
#include "asm/x86/polyval.inc"

#define HASH	%rdi
#define SRC	%rsi
#define LEN	%rdx
#define LEFT	%rcx	/* bytes left before the next reduction */
#define LEFT_32	%ecx
#define LEFT_8	%cl
#define POWER	%r8	/* the address of the next block's power */
#define CARRY	6	/* Y until a block has taken it in, and then zero */

/*
 * The key is new for each message, so its powers are made anew too. Up to this
 * many bytes, they would cost more than one multiplication after another.
 */
#define SHORT	48

	.text

/*
 * If LEFT has the bit \size, reads that many bytes, which end at %rax, and
 * shifts them into the bottom of T0.
 */
.macro	prepend size, insn
	test	$\size, LEFT_8
	jz	.Lskip\@
	sub	$\size, %rax
	vmem	pslldq, $\size, T0, T0
	vmem	\insn, (%rax), T0, T0, 0
.Lskip\@:
.endm

/* T0 = the block at SRC, or if LEFT is less, that many bytes and then zeros */
.macro	load_block
	cmp	$16, LEFT
	jae	.Lwhole\@
.if LEVEL == AVX512
	first_bytes LEFT
	vload_masked (SRC), T0
.else
	/* The text may end at a page's end, so read it backwards, in pieces. */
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

/*
 * sum ^= (T0 ^ CARRY) * T1. A narrow write would zero the rest of the sum, so
 * this works at full width; narrow loads have zeroed the rest of T0 and T1.
 */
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
	lea	POWERS_END(HASH), POWER
	sub	%rax, POWER			// n blocks start at h^n
	.set	VL, WIDEST
	vmov	LO, CARRY
	clmul_clear
	jmp	.Ltest\@
.Lvector\@:
	vload	(SRC), T0
	vload	(POWER), T1
	absorb
	add	$VL, SRC
	add	$VL, POWER
	sub	$VL, LEFT
.Ltest\@:
	cmp	$VL, LEFT
	jae	.Lvector\@

	/* Less than a vector is left. */
	test	LEFT, LEFT
	jz	.Lreduce\@
.if LEVEL == AVX512
	first_bytes LEFT
	vload_masked (SRC), T0
	add	$15, LEFT			// a short block needs its whole power
	and	$-16, LEFT
	first_bytes LEFT
	vload_masked (POWER), T1
	absorb
.else
.Lblock\@:
	.set	VL, 16
	load_block
	vload	(POWER), T1
	absorb
	add	$16, SRC
	add	$16, POWER
	sub	$16, LEFT
	ja	.Lblock\@
.endif
.Lreduce\@:
	reduce
	sum_blocks HI, LO			// the new Y
.endm

/*
 * void sc_polyval_LEVEL(struct sc_polyval *hash, const u8 *src, size_t len);
 *
 * Hashes len bytes, at least one, padded with zeros to a whole block. Reads no
 * byte past them. May add to the hash's powers.
 */
.macro	polyval level
	.set	LEVEL, \level
	cmp	$SHORT, LEN
	ja	.Llong\@

	hash_load HASH
	vload	POWERS_END-16(HASH), T1		// h
	mov	LEN, LEFT
.Lblock\@:
	load_block
	vmem	pshufb, (ORDER), T0, T0
	vxor	LO, T0, T0
	multiply T0, T1
	vmov	HI, LO				// Y = dot(Y ^ B, h)
	add	$16, SRC
	sub	$16, LEFT
	ja	.Lblock\@
	hash_store HASH
	RET					// only xmm registers were written

.Llong\@:
	/* A chunk's powers take three more multiplications, so short text does without. */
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

	/* The rest goes in groups of as many blocks as there are powers. */
.Lgroup\@:
	mov	SC_POLYVAL_NPOWERS(HASH), LEFT_32
	shl	$4, LEFT_32
	cmp	LEN, LEFT
	cmova	LEN, LEFT			// LEFT = min(16 * npowers, LEN)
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
