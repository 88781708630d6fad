/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * Reading and writing a message's text. Include vector.inc first.
 *
 * A cipher's step hands each part of its keystream to a macro that it is given,
 * as "\out a, b, at". That part is a ^ b, of which \a is ready last, and \at is its
 * offset in the keystream since the top of the loop. The macro may destroy T2.
 */
#include "generic/stream.h"

/* The arguments of an sc_crypt_fn */
#define PROGRESS	%rdi
#define DST		%rsi
#define SRC		%rdx
#define LEN		%rcx
#define FLAGS		SC_PROGRESS_FLAGS(PROGRESS)

/* What a macro's \job is with the text */
#define BARE		0
#define SEAL		1
#define OPEN		2
#define HASH_ONLY	3

	.section .rodata
	.balign	64
	.fill	32, 1, 0xff
.Lones_end:
	.zero	32

	.text

/* An output for a step, which XORs the input with the keystream and writes the result */
.macro	to_text a, b, at
	vload	\at(SRC), T2
	vxor3	\b, \a, T2
	vstore	T2, \at(DST)
.endm

/* Moves past \bytes of text, and takes them from \len, which sets the flags. */
.macro	advance bytes, len=LEN, src=SRC, job=BARE
	add	$\bytes, \src
.if \job != HASH_ONLY
	add	$\bytes, DST
.endif
	sub	$\bytes, \len
.endm

/*
 * AVX-512 only: sets %k1 to select the first \count bytes of a vector, or all of it.
 * \count is a 64-bit register. Destroys %rax.
 */
.macro	first_bytes count
	mov	$-1, %rax
	cmp	$64, \count
	jae	.Lall\@
	bzhi	\count, %rax, %rax
.Lall\@:
	kmovq	%rax, %k1
.endm

/* If \len has the bit \size, shifts that many bytes, which end at %rax, into T0. */
.macro	load_piece size, insn, len
	test	$\size, \len
	jz	.Lskip\@
	sub	$\size, %rax
	vmem	pslldq, $\size, T0, T0
	vmem	\insn, (%rax), T0, T0, 0
.Lskip\@:
.endm

/* The reverse: shifts them out of \x, and writes them at %rax. */
.macro	store_piece size, insn, len, x
	test	$\size, \len
	jz	.Lskip\@
.if LEVEL == AESNI
	\insn	$0, %xmm\x, (%rax)
.else
	v\insn	$0, %xmm\x, (%rax)
.endif
	vmem	psrldq, $\size, \x, \x
	add	$\size, %rax
.Lskip\@:
.endm

/*
 * Without AVX-512: T0 = the \len bytes at \src, fewer than VL, and then zeros. The
 * text may end at a page's end, so it is read backwards, in pieces.
 */
.macro	load_part src, len
	.set	.Lpart_width, VL
	.set	VL, 16
	lea	(\src, \len), %rax
	vxor	T0, T0, T0
	load_piece 1, pinsrb, \len
	load_piece 2, pinsrw, \len
	load_piece 4, pinsrd, \len
	load_piece 8, pinsrq, \len
	.set	VL, .Lpart_width
.if VL == 32
	test	$16, \len
	jz	.Ldone\@
	vmovdqu	(\src), XMM(T2)
	join	T2, T0, T0
.Ldone\@:
.endif
.endm

/* The reverse, to DST. Destroys \x. */
.macro	store_part x, len
	mov	DST, %rax
.if VL == 32
	test	$16, \len
	jz	.Lblock\@
	vmovdqu	%xmm\x, (%rax)
	vextracti128 $1, %ymm\x, %xmm\x
	add	$16, %rax
.Lblock\@:
.endif
	.set	.Lpart_width, VL
	.set	VL, 16
	store_piece 8, pextrq, \len, \x
	store_piece 4, pextrd, \len, \x
	store_piece 2, pextrw, \len, \x
	store_piece 1, pextrb, \len, \x
	.set	VL, .Lpart_width
.endm

/*
 * XORs the vector at \at(\src) with the keystream in \z, which it destroys, and
 * writes the result at \at(DST). It leaves the ciphertext in T0, so the hash sees
 * exactly what was encrypted or decrypted. HASH_ONLY just loads T0.
 */
.macro	crypt_vector job, src, at, z
	vload	\at(\src), T0
.if \job == SEAL
	vxor	\z, T0, T0
	vstore	T0, \at(DST)
.elseif \job != HASH_ONLY
	vxor	T0, \z, \z
	vstore	\z, \at(DST)
.endif
.endm

/*
 * The same for the first \len bytes if there are fewer than VL, and then the rest
 * of T0 is zero. \len is at least 1. Destroys %rax, T2 and %k1.
 */
.macro	crypt_bytes job, src, len, z
.if LEVEL == AVX512
	first_bytes \len
	vname	.Ltext, T0
	vmovdqu8 (\src), .Ltext{%k1}{z}
.if \job != HASH_ONLY
	vxor	T0, \z, \z
	vname	.Lresult, \z
	vmovdqu8 .Lresult, (DST){%k1}
.if \job == SEAL
	vmovdqu8 .Lresult, .Ltext{%k1}{z}
.endif
.endif
.else
	cmp	$VL, \len
	jb	.Lpart\@
	crypt_vector \job, \src, 0, \z
	jmp	.Ldone\@
.Lpart\@:
	load_part \src, \len
.if \job != HASH_ONLY
	vxor	T0, \z, \z
.if \job == SEAL
	lea	.Lones_end(%rip), %rax
	sub	\len, %rax
	vload	(%rax), T0
	vreg	pand, \z, T0, T0
.endif
	store_part \z, \len
.endif
.Ldone\@:
.endif
.endm

/* XORs LEN bytes, at least one, with the keystream at \from. Destroys all three pointers. */
.macro	xor_from_memory from
.Lnext\@:
	vload	(\from), T1
	crypt_bytes BARE, SRC, LEN, T1
	add	$VL, \from
	advance	VL
	ja	.Lnext\@
.endm
