/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * loldouble_x4 and its GCM on AVX-512: all four lanes at once.
 *
 * Every block of a register belongs to another lane, with its own hash key, so
 * nothing is summed across a register until the tag. The hash is POLYVAL's form
 * of GHASH (generic/polyval.h), and H below is a row of the four keys.
 *
 * Zen 5 starts a carry-less multiplication only every second cycle, and that
 * bounds GCM. So a step's two rows A and B take three multiplications each, by
 * Karatsuba's method. They are first regrouped into their low words (A.lo, B.lo)
 * and their high words (A.hi, B.hi), so that one XOR gives both middle operands.
 * The powers of H are stored regrouped in the same way, a "pair" to a step:
 *
 *	powers[0, 1]	low and high words of (H^8, H^7)
 *	...
 *	powers[6, 7]	low and high words of (H^2, H^1)
 *
 * A "group" of up to four steps takes the last so many pairs, and is reduced
 * once. The keys are new for each message, so short ones stop at H^4.
 *
 * Registers, beside those of lol_x4.inc:
 *
 *	3 to 5		LO, MID, HI: a group's unreduced sum; then HI is its result
 *	16, 17		ROW0, ROW1: a step's ciphertext
 *	18, 19		WORDS_LO, WORDS_HI: the same, regrouped
 *	20, 21		KEY_LO, KEY_HI: the step's pair of powers
 *	22		ACC: the hashes so far
 *	23		REVERSE: the shuffle from GHASH's byte order
 *	25		HASH_KEY: H
 *	26		MASKS: the tags' masks
 *	%k1, %k2	the bytes that a last, partial step has in each row
 *	%k3, %k4	the words of the lanes that have a block there
 */
#include "asm/x86/lol_x4.inc"
#include "asm/x86/polyval_x4.inc"

#define ROW0		16
#define ROW1		17
#define WORDS_LO	18
#define WORDS_HI	19
#define KEY_LO		20
#define KEY_HI		21
#define ACC		22
#define REVERSE		23
#define HASH_KEY		25
#define MASKS		26

/* Beside STATE, DST, SRC, LEN and HASH, which are the arguments in order */
#define MESSAGE		%rdi
#define PAIR		%r9	/* where the step's pair is, from POWERS_END_X4 */
#define GROUP_LEN	%r10	/* the bytes of text that the pairs serve */

/* A pair is as long as a step, so one count serves for both. */
#define PAIRS_END	(SC_X4_GHASH_POWERS + 8 * SC_X4_ROW)

/* From this length on, H^5 to H^8 save more multiplications than they cost. */
#ifndef LONG_TEXT
#define LONG_TEXT	2048
#endif

/* What a loop does with its text */
#define BARE	0
#define SEAL	1
#define OPEN	2
#define GHASH	3

	.section .rodata
	.balign	64
.Llane_starts:
	.quad	0, 0, 16, 16, 32, 32, 48, 48
	constant .Lsixteen, .quad, 16, 16
	constant .Lrow_mask, .quad, SC_X4_ROW - 1, SC_X4_ROW - 1

	.text

/* Outputs for x4_step. This one XORs the row \at bytes into the text. */
.macro	xor_row g, n, row, at=0
	vload	\at+\row*VL(SRC), T2
	vxor3	\g, \n, T2
	vstore	T2, \at+\row*VL(DST)
.endm

/* The same, leaving the ciphertext in \text */
.macro	crypt_row g, n, offset, job, text
	vload	\offset(SRC), \text
.if \job == SEAL
	vxor3	\g, \n, \text
	vstore	\text, \offset(DST)
.else
	vmov	\text, T2
	vxor3	\g, \n, T2
	vstore	T2, \offset(DST)
.endif
.endm

.macro	gcm_row g, n, row, job, at
.if \row
	crypt_row \g, \n, \at+VL, \job, ROW1
.else
	crypt_row \g, \n, \at, \job, ROW0
.endif
.endm

/* Leaves the keystream in \z0 and \z1. */
.macro	keep_row g, n, row, z0, z1
.if \row
	vxor	\g, \n, \z1
.else
	vxor	\g, \n, \z0
.endif
.endm

/* Sets %k1 and %k2 for LEN bytes, less than a step. Destroys %rax. */
.macro	partial_masks
	first_bytes LEN
	lea	-SC_X4_ROW(LEN), %r11
	mov	%r11, %rax
	not	%rax
	sar	$63, %rax			// all ones if LEN reaches row 1
	bzhi	%r11, %rax, %rax
	kmovq	%rax, %k2
.endm

.macro	load_under mask, mem, d
	vmovdqu8 \mem, %zmm\d{\mask}{z}
.endm

.macro	store_under mask, a, mem
	vmovdqu8 %zmm\a, \mem{\mask}
.endm

/* XORs a partial row with \z. \text becomes its ciphertext, padded with zeros. */
.macro	partial_row job, mask, offset, z, text
	load_under \mask, \offset(SRC), \text
.if \job != GHASH
	vxor	\text, \z, T2
	store_under \mask, T2, \offset(DST)
.endif
.if \job == SEAL
	load_under \mask, %zmm2, \text
.endif
.endm

/* Does the last LEN bytes, less than a step. Leaves its keystream in WORDS_*. */
.macro	partial_step job
	partial_masks
.if \job != GHASH
	x4_step	keep_row, WORDS_LO, WORDS_HI
.endif
	partial_row \job, %k1, 0, WORDS_LO, ROW0
	partial_row \job, %k2, VL, WORDS_HI, ROW1
.endm

/* XORs all the whole steps of LEN. Leaves in it what remains, and tests that. */
.macro	xor_steps
	sub	$2 * SC_X4_STEP, LEN
	jb	.Lodd\@
	.balign	32
.Ltwo\@:
	x4_step	xor_row, 0
	x4_step	xor_row, SC_X4_STEP
	add	$2 * SC_X4_STEP, SRC
	add	$2 * SC_X4_STEP, DST
	sub	$2 * SC_X4_STEP, LEN
	jae	.Ltwo\@
.Lodd\@:
	test	$SC_X4_STEP, %cl
	jz	.Ldone\@
	x4_step	xor_row, 0
	x4_realign
	add	$SC_X4_STEP, SRC
	add	$SC_X4_STEP, DST
.Ldone\@:
	and	$SC_X4_STEP - 1, LEN
.endm

/* void loldouble_x4_init_avx512(state, key, iv, iv_tail): an sc_init_fn */
SYM_TYPED_FUNC_START(loldouble_x4_init_avx512)
	x4_setup
	x4_iv	%rdx
	x4_init	key=%rsi, tail=%rcx
	x4_store STATE
	vreturn
SYM_FUNC_END(loldouble_x4_init_avx512)

/* void loldouble_x4_xor_avx512(state, dst, src, len): an sc_xor_fn */
SYM_TYPED_FUNC_START(loldouble_x4_xor_avx512)
	x4_setup
	x4_load	STATE
	xor_steps
	jz	.Lxor_done
	partial_step BARE
	x4_realign
	vstore	WORDS_LO, LOL_X4_STATE_SIZE(STATE)
	vstore	WORDS_HI, LOL_X4_STATE_SIZE+VL(STATE)
.Lxor_done:
	x4_store STATE
	vreturn
SYM_FUNC_END(loldouble_x4_xor_avx512)

/*
 * void loldouble_x4_whole_avx512(key, dst, src, len, iv, iv_tail): an
 * sc_whole_fn, which is those two with the state never leaving the registers
 */
SYM_TYPED_FUNC_START(loldouble_x4_whole_avx512)
	x4_setup
	x4_iv	%r8
	x4_init	key=%rdi, tail=%r9
	xor_steps
	jz	.Lwhole_done
	partial_step BARE
.Lwhole_done:
	vreturn
SYM_FUNC_END(loldouble_x4_whole_avx512)

/* \d = \a * \b */
.macro	product a, b, d
	multiply \a, \b
	vmov	HI, \d
.endm

/* Stores the pair (\even, \odd), which is \n from the end. */
.macro	store_pair even, odd, n
	vreg	punpcklqdq, \odd, \even, T0
	vreg	punpckhqdq, \odd, \even, T1
	vstore	T0, PAIRS_END-\n*SC_X4_STEP(HASH)
	vstore	T1, PAIRS_END-\n*SC_X4_STEP+VL(HASH)
.endm

/* Stores the pairs that LEN repays, from HASH_KEY, and sets GROUP_LEN. */
.macro	make_pairs
	pairs_in ROW0, ROW1, WORDS_LO, WORDS_HI
.endm

.macro	pairs_in key2, key3, key4, odd
	square	HASH_KEY, \key2
	store_pair \key2, HASH_KEY, 1
	product	HASH_KEY, \key2, \key3
	square	\key2, \key4
	store_pair \key4, \key3, 2
	mov	$2 * SC_X4_STEP, GROUP_LEN
	cmp	$LONG_TEXT, LEN
	jb	.Ldone\@
	product	\key2, \key3, \odd
	square	\key3, \key2
	store_pair \key2, \odd, 3		// (H^6, H^5)
	product	\key3, \key4, \odd
	square	\key4, \key2
	store_pair \key2, \odd, 4		// (H^8, H^7)
	mov	$4 * SC_X4_STEP, GROUP_LEN
.Ldone\@:
.endm

/* \sum = or ^= the products of the low words of \a and \b and of the high */
.macro	two_products a, b, sum, first
.if \first
	vreg	pclmulqdq, \a, \b, \sum, 0x00
	vreg	pclmulqdq, \a, \b, T1, 0x11
	vxor	T1, \sum, \sum
.else
	vreg	pclmulqdq, \a, \b, T0, 0x00
	vreg	pclmulqdq, \a, \b, T1, 0x11
	vxor3	T0, T1, \sum
.endif
.endm

/* Adds ROW0 and ROW1 times their keys to the group. Its \first step takes in ACC. */
.macro	hash_step first
	vreg	pshufb, REVERSE, ROW0, ROW0
	vreg	pshufb, REVERSE, ROW1, ROW1
.if \first
	vxor	ACC, ROW0, ROW0
.endif
	vreg	punpcklqdq, ROW1, ROW0, WORDS_LO
	vreg	punpckhqdq, ROW1, ROW0, WORDS_HI
	two_products KEY_LO, WORDS_LO, LO, \first
	two_products KEY_HI, WORDS_HI, HI, \first
	vxor	WORDS_HI, WORDS_LO, WORDS_LO
	vxor	KEY_HI, KEY_LO, KEY_LO
	two_products KEY_LO, WORDS_LO, MID, \first
.endm

/* HI = the group's sum, reduced */
.macro	end_group
	vxor3	LO, HI, MID			// Karatsuba's middle term
	reduce
.endm

/* Does the next two steps, whose pairs begin \pairs from the last. */
.macro	gcm_chunk job, first, pairs:vararg
.irp at, 0, SC_X4_STEP
.if \job == GHASH
	vload	\at(SRC), ROW0
	vload	\at+VL(SRC), ROW1
.else
	x4_step	gcm_row, \job, \at
.endif
	vmovdqu64 \at+\pairs, ZMM(KEY_LO)
	vmovdqu64 \at+VL+\pairs, ZMM(KEY_HI)
	hash_step first=(\first&&!\at)
.endr
	add	$SC_X4_CHUNK, SRC
.if \job != GHASH
	add	$SC_X4_CHUNK, DST
.endif
	sub	$SC_X4_CHUNK, LEN
.endm

/* Does all the whole chunks of LEN, two to a group if it can. Leaves the rest. */
.macro	gcm_chunks job
	jmp	.Lnext\@
	.balign	32
.Lgroup\@:
	cmp	GROUP_LEN, LEN
	jae	.Lfull\@
	mov	$SC_X4_CHUNK, GROUP_LEN
.Lfull\@:
	lea	PAIRS_END(HASH), PAIR
	sub	GROUP_LEN, PAIR
	gcm_chunk \job, 1, 0(PAIR)
	cmp	$SC_X4_CHUNK, GROUP_LEN
	je	.Lend\@
	gcm_chunk \job, 0, SC_X4_CHUNK(PAIR)
.Lend\@:
	end_group
	vmov	HI, ACC
.Lnext\@:
	cmp	$SC_X4_CHUNK, LEN
	jae	.Lgroup\@
.endm

/* Sets %k3 and %k4 for \len bytes, less than a step. Destroys %rax and %r11. */
.macro	lane_masks len
	lea	15(\len), %r11
	shr	$4, %r11d
	add	%r11d, %r11d			// two words to a block
	mov	$-1, %eax
	bzhi	%r11d, %eax, %eax
	kmovw	%eax, %k3
.endm

.macro	copy_under mask, a, d
	vmovdqa64 %zmm\a, %zmm\d{\mask}
.endm

/*
 * Hashes what partial_step left. A lane with two blocks takes (H^2, H^1), a lane
 * with one takes H^1 for it, and a lane with none keeps its ACC.
 */
.macro	hash_partial_step
	lane_masks LEN
	kshiftrw $8, %k3, %k4
	vreg	punpcklqdq, HASH_KEY, HASH_KEY, KEY_LO
	vreg	punpckhqdq, HASH_KEY, HASH_KEY, KEY_HI
	vmovdqu64 PAIRS_END-SC_X4_STEP(HASH), %zmm20{%k4}
	vmovdqu64 PAIRS_END-SC_X4_STEP+VL(HASH), %zmm21{%k4}
	hash_step first=1
	end_group
	copy_under %k3, HI, ACC
.endm

/* Takes up a hash in progress, and makes the pairs unless it has enough. */
.macro	resume_hash
	vload	.Lreverse(%rip), REVERSE
	vload	SC_X4_GHASH_ACC(HASH), ACC
	vload	SC_X4_GHASH_KEYS(HASH), HASH_KEY
	ghash_key HASH_KEY
	mov	SC_X4_GHASH_NPOWERS(HASH), GROUP_LEN
	shl	$6, GROUP_LEN			// a row of text to a power
	jz	.Lmake\@
	cmp	$LONG_TEXT, LEN
	jb	.Lhave\@
	cmp	$4 * SC_X4_STEP, GROUP_LEN
	je	.Lhave\@
.Lmake\@:
	make_pairs
	mov	GROUP_LEN, %rax
	shr	$6, %rax
	mov	%rax, SC_X4_GHASH_NPOWERS(HASH)
.Lhave\@:
.endm

/*
 * Hashes the \len bytes at \src, at least one, a row at a time. That needs only
 * HASH_KEY, which suits the AAD of a packet or a sector. Destroys \len and \src.
 */
.macro	hash_rows src, len
.Lrow\@:
	mov	$SC_X4_ROW, %r11d
	cmp	%r11, \len
	cmovb	\len, %r11
	first_bytes %r11
	lane_masks %r11
	load_under %k1, (\src), T0
	vreg	pshufb, REVERSE, T0, T0
	vxor	ACC, T0, T0
	multiply T0, HASH_KEY
	copy_under %k3, HI, ACC
	add	$SC_X4_ROW, \src
	sub	$SC_X4_ROW, \len
	ja	.Lrow\@
.endm

/* void loldouble_x4_ghash_avx512(hash, src, len): an sc_x4_ghash_fn */
SYM_TYPED_FUNC_START(loldouble_x4_ghash_avx512)
	mov	%rdx, LEN
	mov	%rsi, SRC
	mov	%rdi, HASH
	cmp	$SC_X4_CHUNK, LEN
	jae	.Lghash_steps
	vload	.Lreverse(%rip), REVERSE
	vload	SC_X4_GHASH_ACC(HASH), ACC
	vload	SC_X4_GHASH_KEYS(HASH), HASH_KEY
	ghash_key HASH_KEY
	jmp	.Lghash_rows
.Lghash_steps:
	resume_hash
	gcm_chunks GHASH
	test	LEN, LEN
	jz	.Lghash_done
.Lghash_rows:
	hash_rows SRC, LEN
.Lghash_done:
	vstore	ACC, SC_X4_GHASH_ACC(HASH)
	vreturn
SYM_FUNC_END(loldouble_x4_ghash_avx512)

/* void loldouble_x4_{seal,open}_avx512(state, dst, src, len, hash): sc_x4_crypt_fn */
.macro	gcm_piece job
	x4_setup
	x4_load	STATE
	resume_hash
	gcm_chunks \job
	x4_store STATE
	vstore	ACC, SC_X4_GHASH_ACC(HASH)
	vreturn
.endm

SC_FUNC(loldouble_x4_seal_avx512, gcm_piece SEAL)
SC_FUNC(loldouble_x4_open_avx512, gcm_piece OPEN)

/*
 * T0 = the lanes' last blocks: the bits in their shares of the text, then of the
 * AAD. Of n bytes, lane i has n / 64 * 16, and up to 16 of n % 64 - 16 * i.
 */
.macro	lengths_row
	vpbroadcastq SC_X4_MESSAGE_LEN(MESSAGE), %zmm0
	vpbroadcastq SC_X4_MESSAGE_AAD_LEN(MESSAGE), %zmm1
	vreg	punpcklqdq, T1, T0, T0
	vmem	pandq, .Lrow_mask(%rip), T0, T1		// n % 64
	vxor	T1, T0, T0
	vmem	psubusw, .Llane_starts(%rip), T1, T1
	vmem	pminuw, .Lsixteen(%rip), T1, T1
	vmem	psllq, $3, T1, T1
	vreg	paddq, T0, T0, T0			// 8 * (n / 64 * 16)
	vreg	paddq, T1, T0, T0
.endm

/* void loldouble_x4_{seal,open}_whole_avx512(message, dst, src, len, hash): sc_x4_whole_fn */
.macro	gcm_whole job
	x4_setup
	mov	SC_X4_MESSAGE_IV(MESSAGE), %rax
	mov	SC_X4_MESSAGE_KEY(MESSAGE), %r9
	mov	SC_X4_MESSAGE_IV_TAIL(MESSAGE), %r10
	x4_iv	%rax
	x4_init	key=%r9, tail=%r10
	x4_step	keep_row, HASH_KEY, MASKS
	x4_realign
	vload	.Lreverse(%rip), REVERSE
	ghash_key HASH_KEY
	vxor	ACC, ACC, ACC
	mov	SC_X4_MESSAGE_AAD_LEN(MESSAGE), %r10
	test	%r10, %r10
	jz	.Ltext\@
	mov	SC_X4_MESSAGE_AAD(MESSAGE), %r9
	hash_rows %r9, %r10
.Ltext\@:
	make_pairs
	gcm_chunks \job
	test	LEN, LEN
	jz	.Ltag\@
.Lpartial\@:
	mov	LEN, %r9
	sub	$SC_X4_STEP, %r9		// what will be left
	mov	$SC_X4_STEP, %eax
	cmova	%rax, LEN
	partial_step \job
	x4_realign
	hash_partial_step
	add	$SC_X4_STEP, SRC
	add	$SC_X4_STEP, DST
	mov	%r9, LEN
	test	LEN, LEN
	jg	.Lpartial\@
.Ltag\@:
	lengths_row
	vxor	ACC, T0, T0
	multiply T0, HASH_KEY
	vreg	pshufb, REVERSE, HI, HI
	vxor	MASKS, HI, HI
.irp row, 0, 1, 2, 3, 4, 5, 6, 7
	vmovdqu64 %zmm31, SC_X4_GHASH_POWERS + \row * VL(HASH)
.endr
	sum_blocks HI, HI
	mov	SC_X4_MESSAGE_TAG(MESSAGE), %rax
	vstore	HI, (%rax)
	vreturn
.endm

SC_FUNC(loldouble_x4_seal_whole_avx512, gcm_whole SEAL)
SC_FUNC(loldouble_x4_open_whole_avx512, gcm_whole OPEN)
